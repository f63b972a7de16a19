//! The one error type of reading projects.

use std::fmt::{self, Display};

use crate::{Setting, Spell};

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why projects could not be read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The file as a whole, or one of its lines or columns, cannot be used.
    File {
        /// The file, as the user named it.
        file: String,
        /// What is wrong.
        problem: String,
        /// The setting that would help.
        remedy: Option<Setting>,
    },
    /// One cell cannot be used.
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
        /// The setting that would help.
        remedy: Option<Setting>,
    },
    /// The file has no finished work to learn from.
    NoHistory {
        /// The file, as the user named it.
        file: String,
        /// What it lacks.
        problem: String,
        /// The setting that would help.
        remedy: Option<Setting>,
    },
    /// Two settings give one column two roles.
    Conflict {
        /// The file, as the user named it.
        file: String,
        /// The column.
        column: String,
        /// The settings.
        settings: [Setting; 2],
    },
    /// Projects that belong to no file could not be built.
    Projects(effort_core::Error),
}

impl Error {
    /// An error about a file as a whole.
    pub fn file(file: impl Display, problem: impl Display) -> Self {
        Self::File { file: file.to_string(), problem: problem.to_string(), remedy: None }
    }

    /// This error with a way forward, unless it has one.
    pub(crate) fn or_try(mut self, setting: Setting) -> Self {
        if let Self::File { remedy, .. } | Self::Cell { remedy, .. } | Self::NoHistory { remedy, .. } = &mut self {
            remedy.get_or_insert(setting);
        }
        self
    }

    /// The message, with each setting written as the caller writes it.
    ///
    /// ```
    /// use effort_sheets::{Roles, Sheet};
    /// let error = Sheet::new("plan", ["a", "b"], [["1", "2"]])?.history(&Roles::default()).unwrap_err();
    /// assert!(error.worded(|setting| format!("{}=", setting.name())).ends_with("name the effort with target="));
    /// # Ok::<(), effort_sheets::Error>(())
    /// ```
    pub fn worded(&self, spell: Spell) -> String {
        match self {
            Self::File { file, problem, remedy } | Self::NoHistory { file, problem, remedy } => {
                Setting::advise(*remedy, format!("{file}: {problem}"), spell)
            }
            Self::Cell { file, row, line, column, problem, remedy } => {
                // The rows of a data frame stand on no lines.
                let line = if line == row { String::new() } else { format!(" (line {line})") };
                let message = format!("{file}: row {row}{line}, column {}: {problem}", quoted(column));
                let has_advice = remedy.is_some() || problem.contains(';');
                if has_advice { Setting::advise(*remedy, message, spell) } else { message + "; correct the cell" }
            }
            Self::Conflict { file, column, settings: [first, second] } => {
                format!("{file}: {} cannot be both {} and {}", quoted(column), spell(*first), spell(*second))
            }
            Self::Projects(error) => error.to_string(),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Setting::field))
    }
}

impl std::error::Error for Error {}

impl From<effort_core::Error> for Error {
    fn from(error: effort_core::Error) -> Self {
        Self::Projects(error)
    }
}

/// A user's text for a message: in backticks, on one line, and short.
pub(crate) fn quoted(text: &str) -> String {
    const MAX_LENGTH: usize = 60;
    let shown: String = text.chars().take(MAX_LENGTH).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(MAX_LENGTH).is_some() { "…" } else { "" })
}

/// The first few items, and a count of the rest.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    const MAX_SHOWN: usize = 12;
    let mut items = items.into_iter();
    let shown = items.by_ref().take(MAX_SHOWN).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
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

/// The first few of a user's texts, each [`quoted`].
pub(crate) fn all_quoted(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    listed(texts.into_iter().map(|text| quoted(text.as_ref())))
}
