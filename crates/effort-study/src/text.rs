//! A user's text in places where it could be taken for something else.

use effort_files::escape_formula;
use sha2::{Digest, Sha256};

/// The text that [`escape_formula`] made `cell` of.
pub(crate) fn from_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| escape_formula(text) == cell).unwrap_or(cell)
}

/// `name` as one harmless part of a path, without an extension. A name that has to change gets a checksum, so that two
/// never become one.
///
/// ```
/// use effort_study::file_stem;
/// assert_eq!(file_stem("nasa93-dem"), "nasa93-dem");
/// assert!(file_stem("../a b").starts_with("___a_b-"));
/// ```
pub fn file_stem(name: &str) -> String {
    let harmless = |(place, letter): (usize, char)| match letter {
        '-' if place > 0 => letter,
        _ if letter.is_ascii_alphanumeric() => letter,
        _ => '_',
    };
    let stem: String = name.chars().take(60).enumerate().map(harmless).collect();
    if stem == name && !name.is_empty() { stem } else { format!("{stem}-{}", hex::encode(&Sha256::digest(name)[..4])) }
}
