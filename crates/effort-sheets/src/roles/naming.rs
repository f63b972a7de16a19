//! The column that names the projects.

use effort_core::names::printable;

use super::layout::Layout;
use crate::{Cell, Sheet, table::Content, vocabulary::Meaning};

impl Layout<'_> {
    /// Among the columns that `may_name`: a title, or one that is called a name, or the first text, or an identifier.
    pub(super) fn find_name(&self, may_name: impl Fn(usize) -> bool) -> Option<usize> {
        let sheet = self.sheet;
        let rank = |column: usize| {
            let (words, meaning, content) = (sheet.words(column), sheet.meaning(column), sheet.content(column));
            let is_key = self.marks.key == Some(column);
            let is_first_text = || {
                column <= 1
                    && !words.is_free_text()
                    && !words.is_afterwards()
                    && !words.is_status()
                    && !words.is_person()
            };
            match (meaning, content) {
                (_, Content::Empty) => None,
                (Some(Meaning::Title), _) => Some(0),
                (Some(Meaning::Task), Content::Text) if !is_key => Some(1),
                (None, Content::Text) if !is_key && words.name_rank().is_some() => {
                    words.name_rank().map(|rank| rank + 2)
                }
                (None, Content::Text) if !is_key && is_first_text() && !words.is_identifier() => Some(5),
                _ if is_key => Some(6),
                (None | Some(Meaning::Task), Content::Numbers) if words.name_rank().is_some() => Some(7),
                (None, Content::Numbers | Content::Text)
                    if words.is_identifier() && (column == 0 || content == Content::Text) =>
                {
                    Some(7)
                }
                _ => None,
            }
        };
        let is_candidate = |&column: &usize| may_name(column) && sheet.meaning(column) != Some(Meaning::Bookkeeping);
        let ranked = sheet.columns().filter(is_candidate).filter_map(|column| Some((rank(column)?, column)));
        ranked.min().map(|(_, column)| column)
    }
}

/// A cell as a name on one line, if it has one.
pub(super) fn name_in(cell: Cell) -> Option<String> {
    (!cell.is_missing()).then(|| printable(&cell.shown()))
}

/// The name of every row. A row without one goes by its number.
pub(super) fn read(sheet: &Sheet, column: usize) -> Vec<String> {
    let name = |(row, cell): (usize, Cell)| name_in(cell).unwrap_or_else(|| format!("row {}", sheet.number(row)));
    sheet.cells(column).enumerate().map(name).collect()
}
