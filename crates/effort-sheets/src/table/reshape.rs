//! New tables from old ones.

use effort_core::names::label_key;
use foldhash::HashMap;

use super::{Heading, Row, Sheet};
use crate::{Cells, Note, Result, limits};

impl Sheet {
    /// The table with only these rows, which keep their numbers.
    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        let mut sheet = self.clone();
        sheet.rows = rows.iter().map(|&row| self.rows[row]).collect();
        sheet.headings.iter_mut().for_each(|heading| heading.judged = Default::default());
        sheet
    }

    /// The table with other cells in some columns, and with further columns. Each has a cell for every row.
    pub(crate) fn rewritten(&self, changed: Vec<(usize, Cells)>, added: Vec<Heading>) -> Self {
        let mut changed: HashMap<usize, Cells> = changed.into_iter().collect();
        let heading = |column: usize| match changed.remove(&column) {
            Some(cells) => Heading { merged_number: None, ..self.as_written(column).holding(cells) },
            None => self.as_written(column).holding(self.cells(column).collect()),
        };
        let headings = self.columns().map(heading).chain(added).collect();
        let rows = self.rows.iter().zip(0..).map(|(&row, index)| Row { index, ..row }).collect();
        self.lend(Self::assemble(&self.source, headings, rows))
    }

    /// The table with one more column, which has a cell for every row and cannot be found by its name.
    pub(crate) fn with_column(&self, heading: Heading) -> Self {
        let mut cells = Cells::default();
        self.rows
            .iter()
            .enumerate()
            .for_each(|(place, row)| _ = cells.put(row.index as usize, heading.cells.get(place)));
        let mut sheet = self.clone();
        sheet.headings.push(heading.holding(cells));
        sheet
    }

    /// A column under the name that its file gives it.
    pub(crate) fn as_written(&self, column: usize) -> Heading {
        let name = self.header(self.namesake(column).unwrap_or(column)).to_owned();
        Heading { name, namesake: None, ..self.headings[column].clone() }
    }

    /// `other`, with what is known of this table's file.
    pub(super) fn lend(&self, mut other: Self) -> Self {
        (other.parts, other.notes, other.sha256) = (self.parts.clone(), self.notes.clone(), self.sha256.clone());
        (other.favours_point, other.is_frame) = (self.favours_point, self.is_frame);
        other.with_format(&self.format)
    }

    /// The rows of several tables, one under another. A column that a table lacks is empty in its rows.
    pub(crate) fn stacked(mut sheets: Vec<Self>) -> Result<Self> {
        if sheets.len() == 1 {
            return Ok(sheets.remove(0));
        }
        let (mut places, mut columns) = (HashMap::default(), Vec::new());
        let (mut parts, mut rows, mut notes, mut bytes) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for sheet in &sheets {
            for column in sheet.columns() {
                let place = *places.entry(label_key(sheet.header(column))).or_insert_with(|| {
                    columns.push((sheet.as_written(column), Cells::default()));
                    columns.len() - 1
                });
                bytes += sheet.headings[column].cells.bytes();
                limits::check(&sheet.source, rows.len() + sheet.len(), columns.len(), bytes)?;
                let (heading, cells) = &mut columns[place];
                heading.merged_number = heading.merged_number.take().or(sheet.headings[column].merged_number.clone());
                (rows.len()..).zip(sheet.cells(column)).for_each(|(row, cell)| _ = cells.put(row, cell));
            }
            for row in &sheet.rows {
                let index = rows.len() as u32;
                rows.push(Row { index, number: index + 1, part: row.part + parts.len() as u32, line: row.line });
            }
            parts.extend(sheet.parts.iter().cloned());
            notes.extend(sheet.notes_by_part());
        }
        let headings = columns.into_iter().map(|(heading, cells)| heading.holding(cells)).collect();
        let mut all = sheets[0].lend(Self::assemble(&sheets[0].source, headings, rows));
        notes.insert(0, Note::Stacked(parts.clone()));
        (all.parts, all.notes) = (parts, notes);
        Ok(all)
    }

    /// The notes, as they read beside those of other tables.
    pub(crate) fn notes_by_part(&self) -> Vec<Note> {
        let mut notes = self.notes.clone();
        notes.retain(|note| !matches!(note, Note::Stacked(_)));
        for note in &mut notes {
            if let Note::Lines { part, .. } = note {
                part.get_or_insert_with(|| self.parts[0].clone());
            }
        }
        notes
    }

    /// Names the sheet of a workbook that this table was found in.
    #[cfg(feature = "workbooks")]
    pub(crate) fn in_tab(mut self, tab: &str) -> Self {
        self.parts = vec![format!("{} [{tab}]", self.source)];
        self
    }

    /// The file and any sheet that the first rows come from.
    pub(crate) fn origin(&self) -> &str {
        &self.parts[0]
    }
}
