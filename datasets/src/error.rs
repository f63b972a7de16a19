//! The one error type of finding and reading projects.

use std::fmt::Display;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why projects could not be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file as a whole, or one of its lines or columns, cannot be used.
    #[error("{file}: {problem}")]
    File {
        /// The file, as the user named it.
        file: String,
        /// What is wrong.
        problem: String,
    },
    /// One cell cannot be used.
    #[error("{file}: row {row} (line {line}), column `{column}`: {problem}")]
    Cell {
        /// The file, as the user named it.
        file: String,
        /// The data row, counted from 1.
        row: usize,
        /// The line that an editor or a spreadsheet shows it on.
        line: usize,
        /// The column.
        column: String,
        /// What is wrong.
        problem: String,
    },
    /// A name is neither a dataset's nor a file's.
    #[error("`{name}` is neither a file nor a dataset{hint}")]
    Unknown {
        /// The name.
        name: String,
        /// The nearest dataset, as the end of the sentence.
        hint: String,
    },
    /// A public dataset is not on this machine, and could not be downloaded.
    #[error("the dataset `{name}` is not in the mirror or the cache, and {reason}")]
    Unavailable {
        /// The dataset.
        name: String,
        /// Why it was not downloaded.
        reason: String,
    },
    /// A public file is not the one that its manifest pins.
    #[error("{source_name} has the SHA-256 {found}, but the dataset's is {expected}")]
    Checksum {
        /// The path or address that the file came from.
        source_name: String,
        /// The pinned checksum.
        expected: String,
        /// The file's checksum.
        found: String,
    },
    /// Projects that belong to no file could not be built.
    #[error(transparent)]
    Projects(#[from] effort_core::Error),
}

impl Error {
    pub(crate) fn file(file: impl Display, problem: impl Display) -> Self {
        Self::File { file: file.to_string(), problem: problem.to_string() }
    }
}

/// A user's text for a message: in backticks, on one line, and short.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}

/// The first few items, and a count of the rest.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    const MOST: usize = 12;
    let mut items = items.into_iter();
    let shown = items.by_ref().take(MOST).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}

/// "row 4", or "2 rows (4, 9)". `noun` is the singular.
pub(crate) fn numbered(noun: &str, numbers: impl IntoIterator<Item = usize>) -> String {
    match numbers.into_iter().collect::<Vec<_>>().as_slice() {
        [only] => format!("{noun} {only}"),
        many => format!("{} {noun}s ({})", many.len(), listed(many)),
    }
}
