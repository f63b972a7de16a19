//! One named column of a table.

use std::sync::{Arc, OnceLock};

use super::Content;
use crate::{
    Cells,
    cells::tidied,
    vocabulary::{Meaning, Words, unwrapped},
};

/// A column's name, what that name says, and its cells.
#[derive(Clone, Debug)]
pub(crate) struct Heading {
    /// The name, with a number after it if an earlier column has it too.
    pub(crate) name: String,
    pub(crate) cells: Arc<Cells>,
    pub(crate) declared: Declared,
    pub(crate) words: Words,
    pub(super) meaning: Option<Meaning>,
    /// The first column of those that the file gives this name, if there are several.
    pub(super) namesake: Option<usize>,
    /// The address of a number that is merged over several rows, if there is one.
    pub(crate) merged_number: Option<String>,
    pub(super) judged: Judged,
}

/// What has been found out about a column's cells.
#[derive(Clone, Debug, Default)]
pub(super) struct Judged {
    pub(super) content: OnceLock<Content>,
    pub(super) filled_and_distinct: OnceLock<(usize, usize)>,
}

/// What the file itself says that a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Declared {
    Nothing,
    Numbers,
}

impl Heading {
    /// `place` counts the columns from 0, and names one that has no name.
    pub(crate) fn new(name: &str, place: usize, cells: Cells) -> Self {
        let name =
            Some(tidy_name(name)).filter(|name| !name.is_empty()).unwrap_or_else(|| format!("column {}", place + 1));
        let words = Words::of(unwrapped(&name));
        let (meaning, namesake, merged_number, judged) = Default::default();
        Self { name, cells: cells.into(), declared: Declared::Nothing, words, meaning, namesake, merged_number, judged }
    }

    /// This column with other cells.
    pub(super) fn holding(&self, cells: Cells) -> Self {
        Self { cells: cells.into(), judged: Judged::default(), ..self.clone() }
    }
}

/// A name on one line, with single spaces.
pub(super) fn tidy_name(name: &str) -> String {
    let name = tidied(name);
    let words: Vec<&str> =
        name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    let name = words.join(" ");
    // Some research files mark a number with `$` and a goal with `<` or `>`.
    let marked = name.strip_prefix('$').map(|rest| rest.trim_start_matches(['<', '>']));
    marked.filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(&name).to_owned()
}
