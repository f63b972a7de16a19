//! Names and labels as users write them: when two are the same, how to print one, and the nearest to a misspelt one.

/// What a column's name or a category's label is known by: it without letter case or padding.
///
/// ```
/// assert_eq!(effort_core::label_key(" Web "), "web");
/// ```
pub fn label_key(label: &str) -> String {
    label.trim().to_lowercase()
}

/// Whether two names have one [`label_key`].
pub fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    if a.is_ascii() && b.is_ascii() { a.eq_ignore_ascii_case(b) } else { label_key(a) == label_key(b) }
}

/// `text` on one line, with a space for each control character, so that it cannot move a terminal's cursor.
pub fn printable(text: &str) -> String {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_plain { text.to_owned() } else { text.replace(char::is_control, " ") }
}

/// A message from serde, with plain words for Rust's types of number.
pub fn without_rust_types(message: &str) -> String {
    let plain = [("usize", "a whole number"), ("u64", "a whole number"), ("f64", "a number")];
    let replace = |text: String, (own, words)| text.replace(&format!("expected {own}"), &format!("expected {words}"));
    plain.into_iter().fold(message.to_owned(), replace)
}

/// The candidate that `name` most likely stands for, if any is close.
///
/// ```
/// assert_eq!(effort_core::names::nearest("Efort", ["size", "effort"]), Some("effort"));
/// assert_eq!(effort_core::names::nearest("team", ["size", "effort"]), None);
/// ```
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let scored = candidates.into_iter().map(|other| (strsim::jaro_winkler(&name, &other.to_lowercase()), other));
    scored.filter(|(score, _)| *score > 0.75).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, other)| other)
}

/// "; did you mean …?" for the end of a message, or nothing if no candidate is close.
pub fn hint<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, candidates).map_or_default(|other| format!("; did you mean `{other}`?"))
}
