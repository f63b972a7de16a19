//! Results on their way to Python.

use std::{io, path::PathBuf};

use effort_core::{
    Column, Values,
    exhibit::{Cell, Table},
};
use pyo3::{prelude::*, types::PyByteArray};
use serde::Serialize;
use serde_json::{Value, json};

use crate::error::Result;

/// Writes a file whole or not at all.
#[pyfunction]
pub fn write(path: PathBuf, text: &str) -> Result<()> {
    let named = |error: io::Error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()));
    Ok(effort_files::write_whole(&path, text).map_err(named)?)
}

/// Numbers as memory that NumPy can wrap.
pub fn floats<'py>(py: Python<'py>, values: &[f64]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, size_of_val(values), |memory| {
        let (places, _) = memory.as_chunks_mut();
        places.iter_mut().zip(values).for_each(|(place, value)| *place = value.to_ne_bytes());
        Ok(())
    })
}

/// What a column of a data frame holds.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Holds {
    Numbers,
    Counts,
    Texts,
    Labels,
    Tags,
    /// Days since the start of 1970.
    Dates,
}

/// A column of a data frame.
#[derive(Serialize)]
pub struct Series {
    name: String,
    kind: Holds,
    cells: Vec<Value>,
}

pub type Frame = Vec<Series>;

impl Series {
    pub fn new(name: impl Into<String>, kind: Holds, cells: impl IntoIterator<Item: Serialize>) -> Self {
        Self { name: name.into(), kind, cells: cells.into_iter().map(|cell| json!(cell)).collect() }
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(Value::is_null)
    }
}

impl From<&Column> for Series {
    fn from(column: &Column) -> Self {
        let (name, texts) = (&column.name, (0..column.len()).map(|row| column.text(row)));
        match &column.values {
            Values::Number(cells) => Self::new(name, Holds::Numbers, cells),
            Values::Date(cells) => Self::new(name, Holds::Dates, cells),
            Values::Tags(cells) => Self::new(name, Holds::Tags, cells),
            Values::Rating(_) | Values::Category(_) => Self::new(name, Holds::Labels, texts),
            Values::Text(_) => Self::new(name, Holds::Texts, texts),
        }
    }
}

/// A report's table as a frame. A percentage stays a fraction.
pub fn frame(table: &Table) -> Frame {
    let series = |(place, name): (usize, &String)| {
        let cells = || table.rows.iter().map(|row| row.get(place).unwrap_or(&Cell::Empty));
        let number = |cell: &Cell| match *cell {
            Cell::Number(number) | Cell::Percent(number) => Some(number),
            Cell::Count(count) => Some(count as f64),
            Cell::Empty | Cell::Text(_) => None,
        };
        if cells().any(|cell| matches!(cell, Cell::Text(_))) {
            Series::new(name, Holds::Texts, cells().map(|cell| (*cell != Cell::Empty).then(|| cell.to_string())))
        } else if cells().all(|cell| matches!(cell, Cell::Count(_))) {
            Series::new(name, Holds::Counts, cells().map(|cell| number(cell).map(|count| count as u64)))
        } else {
            Series::new(name, Holds::Numbers, cells().map(number))
        }
    };
    table.header.iter().enumerate().map(series).collect()
}

/// A data frame with its report.
#[derive(Default, Serialize)]
pub struct Answer {
    pub table: Frame,
    pub tables: Vec<(&'static str, Frame)>,
    pub summary: String,
    pub notes: Vec<String>,
    /// What the frame alone would hide, which Python raises as warnings.
    pub warnings: Vec<String>,
    pub html: String,
    pub data: Value,
}

impl Answer {
    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string(self)?)
    }
}
