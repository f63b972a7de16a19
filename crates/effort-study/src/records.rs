//! CSV that a program wrote, read by the names of its columns.

use std::{fmt::Display, path::Path};

use csv::StringRecord;
use effort_core::{names, same_name};

use crate::{Error, Result, text::from_cell};

/// One line of a file.
pub(crate) struct Record<'a> {
    path: &'a Path,
    header: &'a StringRecord,
    cells: &'a StringRecord,
}

/// Calls `each` on every line below the header, which has to name the `required` columns.
pub(crate) fn read(path: &Path, required: &[&str], mut each: impl FnMut(Record) -> Result<()>) -> Result<()> {
    let unreadable = |error| Error::content(path, error);
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(path).map_err(unreadable)?;
    let header = reader.headers().map_err(unreadable)?.clone();
    if let Some(name) = required.iter().find(|name| !header.iter().any(|found| same_name(found, name))) {
        let (all, hint) = (required.join(","), names::hint(name, &header));
        return Err(Error::content(path, format_args!("there is no column `{name}` (it needs {all}){hint}")));
    }
    let (mut cells, mut empty) = (StringRecord::new(), true);
    while reader.read_record(&mut cells).map_err(unreadable)? {
        each(Record { path, header: &header, cells: &cells })?;
        empty = false;
    }
    if empty { Err(Error::content(path, "there is nothing below the header")) } else { Ok(()) }
}

impl Record<'_> {
    /// An error about this line's cell in `column`.
    pub(crate) fn error(&self, column: &str, problem: impl Display) -> Error {
        let line = self.cells.position().map_or(0, csv::Position::line);
        Error::content(self.path, format_args!("line {line}, column `{column}`: {problem}"))
    }

    /// The cell, unless it is empty or there is no such column.
    pub(crate) fn text(&self, column: &str) -> Option<&str> {
        let cell = self.cells.get(self.header.iter().position(|name| name.eq_ignore_ascii_case(column))?)?;
        (!cell.is_empty()).then(|| from_cell(cell))
    }

    /// The cell as a finite number, unless it is empty or R's `NA`.
    pub(crate) fn number(&self, column: &str) -> Result<Option<f64>> {
        let parse = |text: &str| {
            let number = text.parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| self.error(column, format_args!("`{text}` is not a finite number")))
        };
        self.text(column).filter(|&text| text != "NA").map(parse).transpose()
    }

    /// The cell as a whole number from 1, which a data frame may have written as `3.0`.
    pub(crate) fn count(&self, column: &str) -> Result<usize> {
        match self.number(column)? {
            Some(number) if number >= 1.0 && number.fract() == 0.0 => Ok(number as usize),
            Some(number) => Err(self.error(column, format_args!("{number} is not a whole number counted from 1"))),
            None => Err(self.error(column, "the cell is empty")),
        }
    }
}
