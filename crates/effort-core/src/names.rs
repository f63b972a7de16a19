//! The nearest match for a misspelt name.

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
    nearest(name, candidates).map(|other| format!("; did you mean `{other}`?")).unwrap_or_default()
}
