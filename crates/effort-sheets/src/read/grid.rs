//! The cells of a file, before it is known which row is the header.

use std::fmt::Display;

use crate::{Cell, Cells, Error, Result, limits};

/// The filled rows of a file or of a workbook's sheet. Empty rows and columns cost nothing.
#[derive(Debug)]
pub(super) struct Grid {
    pub(super) file: String,
    columns: Vec<Cells>,
    /// How many of the columns hold anything.
    used: usize,
    rows: Vec<Row>,
    bytes: usize,
    /// The lines that a workbook hides, in order.
    pub(super) hidden: Vec<usize>,
    /// Each number that is merged over several rows, by its column and its address.
    pub(super) merged_numbers: Vec<(usize, String)>,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    /// The cells up to the last that is filled.
    cells: usize,
    /// The cells as written, empty ones included. A workbook's rows have no end.
    written: Option<usize>,
    line: usize,
}

impl Grid {
    /// Excel's last column.
    pub(super) const MAX_PLACES: usize = 16_384;

    pub(super) fn new(file: &str) -> Self {
        let (columns, used, rows, bytes, hidden, merged_numbers) = Default::default();
        Self { file: file.into(), columns, used, rows, bytes, hidden, merged_numbers }
    }

    /// Adds the row that stands on `line`, from its cells and their places in rising order.
    #[inline]
    pub(super) fn push<'a>(
        &mut self,
        line: usize,
        written: Option<usize>,
        cells: impl IntoIterator<Item = (usize, Cell<'a>)>,
    ) -> Result<()> {
        let (index, mut end) = (self.rows.len(), 0);
        for (place, cell) in cells {
            if matches!(cell, Cell::Empty | Cell::Text("")) || place < end {
                continue;
            }
            if place >= self.columns.len() {
                limits::check(&self.file, 0, if place < Self::MAX_PLACES { 0 } else { place }, 0)?;
                self.columns.resize_with(place + 1, Cells::default);
            }
            let column = &mut self.columns[place];
            let (was_empty, before) = (column.is_empty(), column.bytes());
            if !column.put(index, cell) {
                continue;
            }
            self.used += usize::from(was_empty);
            self.bytes += column.bytes() - before;
            end = place + 1;
            // One row of a workbook may repeat a long text thousands of times.
            if self.bytes > limits::BYTES {
                break;
            }
        }
        if end > 0 {
            // The header is no row of the table.
            limits::check(&self.file, index, self.used, self.bytes)?;
            self.rows.push(Row { cells: end, written, line });
        }
        Ok(())
    }

    pub(super) fn error(&self, problem: impl Display) -> Error {
        Error::file(&self.file, problem)
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    /// The number of columns that hold anything.
    pub(super) fn used(&self) -> usize {
        self.used
    }

    pub(super) fn width(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn is_blank(&self, place: usize) -> bool {
        self.columns[place].is_empty()
    }

    pub(super) fn line(&self, row: usize) -> usize {
        self.rows[row].line
    }

    /// How many cells a row was written with.
    pub(super) fn written(&self, row: usize) -> usize {
        self.rows[row].written.unwrap_or(self.width())
    }

    /// A cell, which is empty past the end of its row.
    #[inline]
    pub(super) fn cell(&self, row: usize, place: usize) -> Cell<'_> {
        self.columns.get(place).map_or(Cell::Empty, |column| column.get(row))
    }

    /// A row's cells, up to the last that is filled.
    pub(super) fn row(&self, row: usize) -> impl ExactSizeIterator<Item = Cell<'_>> + Clone {
        (0..self.rows[row].cells).map(move |place| self.cell(row, place))
    }

    /// A row's filled cells.
    pub(super) fn filled(&self, row: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        self.row(row).filter(|cell| !cell.is_empty())
    }

    /// Takes a column's cells away.
    pub(super) fn take(&mut self, place: usize) -> Cells {
        self.columns.get_mut(place).map_or_default(std::mem::take)
    }
}
