//! The cells of a file, before it is known which row is the header.

use crate::{Error, Result, limits};

/// Rows of text in one buffer, so that a cell costs no allocation. Cells are trimmed, and empty rows are not kept.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) file: String,
    text: String,
    /// Where each cell begins in `text`, and where the last one ends.
    bounds: Vec<u32>,
    rows: Vec<Row>,
    width: usize,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    first_cell: usize,
    /// The cells up to the last that is filled.
    cells: usize,
    /// The cells as written, empty ones included.
    written: usize,
    line: usize,
}

impl Grid {
    pub(crate) fn new(file: impl Into<String>) -> Self {
        Self { file: file.into(), text: String::new(), bounds: vec![0], rows: Vec::new(), width: 0 }
    }

    /// Adds the row that stands on `line` of the file.
    pub(crate) fn push(&mut self, line: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let mut row = Row { first_cell: self.bounds.len() - 1, cells: 0, written: 0, line };
        for cell in cells {
            let cell = trimmed(cell.as_ref());
            row.written += 1;
            if cell.is_empty() {
                continue;
            }
            self.within("columns", row.written, limits::COLUMNS)?;
            self.within("bytes of text", self.text.len() + cell.len(), limits::BYTES)?;
            self.bounds.resize(row.first_cell + row.written, self.text.len() as u32);
            self.text.push_str(cell);
            self.bounds.push(self.text.len() as u32);
            row.cells = row.written;
        }
        if row.cells > 0 {
            self.width = self.width.max(row.cells);
            self.within("rows", self.rows.len(), limits::ROWS)?;
            self.within("cells", self.rows.len() * self.width, limits::CELLS)?;
            self.rows.push(row);
        }
        Ok(())
    }

    fn within(&self, what: &str, found: usize, limit: usize) -> Result<()> {
        if found > limit {
            Err(self.error(format_args!("it has more {what} than the limit of {limit}")))
        } else {
            Ok(())
        }
    }

    pub(crate) fn error(&self, problem: impl std::fmt::Display) -> Error {
        Error::file(&self.file, problem)
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn line(&self, row: usize) -> usize {
        self.rows[row].line
    }

    /// How many cells a row was written with.
    pub(crate) fn written(&self, row: usize) -> usize {
        self.rows[row].written
    }

    /// A cell, which is empty past the end of its row.
    pub(crate) fn cell(&self, row: usize, column: usize) -> &str {
        let row = &self.rows[row];
        if column >= row.cells {
            return "";
        }
        let at = row.first_cell + column;
        &self.text[self.bounds[at] as usize..self.bounds[at + 1] as usize]
    }

    /// A row's cells, up to the last that is filled.
    pub(crate) fn row(&self, row: usize) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.rows[row].cells).map(move |column| self.cell(row, column))
    }

    /// A row's filled cells.
    pub(crate) fn filled(&self, row: usize) -> impl Iterator<Item = &str> + Clone {
        self.row(row).filter(|cell| !cell.is_empty())
    }
}

fn trimmed(cell: &str) -> &str {
    match (cell.as_bytes().first(), cell.as_bytes().last()) {
        (Some(first), Some(last)) if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
        _ => cell.trim_matches(|c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | '\u{200b}')),
    }
}
