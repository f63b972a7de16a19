//! What is known about projects before they start.

use std::collections::HashSet;

use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};

use super::{Column, Field, Kind, Role, SizeUnit, Values, pick, same_name};
use crate::{Error, Result, names};

/// Columns of one length, with no outcome among them. This is all that a model sees when it predicts.
///
/// ```
/// use effort_core::{Column, Inputs};
/// let inputs = Inputs::new([Column::size("points", [120.0, 300.0]), Column::categories("team", ["web", "core"])])?;
/// assert_eq!(inputs.select(&[1]).rows(), [2]);
/// # Ok::<(), effort_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    columns: Vec<Column>,
    rows: Vec<usize>,
    names: Option<Vec<String>>,
}

impl Inputs {
    /// Checks that the columns have one length, distinct names, finite numbers and at most one size.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Result<Self> {
        let columns: Vec<Column> = columns.into_iter().collect();
        Self::blank(columns.first().map_or(0, Column::len)).with_columns(columns)
    }

    /// Projects about which nothing is known.
    pub fn blank(count: usize) -> Self {
        Self { columns: Vec::new(), rows: (1..=count).collect(), names: None }
    }

    /// One project a row, with the columns named `x1`, `x2` and so on. NaN is a missing cell.
    pub fn from_array(array: ArrayView2<f64>) -> Result<Self> {
        let columns = array.columns().into_iter().zip(1..);
        let columns = columns.map(|(cells, number)| Column::numbers(format!("x{number}"), cells.iter().copied()));
        Self::blank(array.nrows()).with_columns(columns)
    }

    /// The same projects described by other columns.
    pub fn with_columns(&self, columns: impl IntoIterator<Item = Column>) -> Result<Self> {
        let columns: Vec<Column> = columns.into_iter().collect();
        let mut seen = HashSet::new();
        for column in &columns {
            self.check_length(&format!("column `{}`", column.name), column.len())?;
            if !seen.insert(column.name.trim().to_lowercase()) {
                return Err(Error::Invalid(format!("two columns are named `{}`", column.name)));
            }
            if column.role != Role::Input && column.kind() == Kind::Category {
                return Err(Error::Invalid(format!("`{}` must hold numbers to be a size or an estimate", column.name)));
            }
            if let Values::Number(cells) = &column.values
                && let Some(row) = cells.iter().position(|cell| cell.is_some_and(|value| !value.is_finite()))
            {
                return Err(self.cell_error(row, &column.name, "the number is not finite"));
            }
        }
        if columns.iter().filter(|column| matches!(column.role, Role::Size(_))).count() > 1 {
            return Err(Error::Invalid("only one column can be the size".into()));
        }
        Ok(Self { columns, rows: self.rows.clone(), names: self.names.clone() })
    }

    /// Records where each project stands among its file's data rows, counted from 1.
    pub fn with_rows(self, rows: Vec<usize>) -> Result<Self> {
        self.check_length("the list of rows", rows.len())?;
        Ok(Self { rows, ..self })
    }

    /// Names the projects. A name is shown to people, and is never an input.
    pub fn with_names(self, names: Vec<String>) -> Result<Self> {
        self.check_length("the list of names", names.len())?;
        Ok(Self { names: Some(names), ..self })
    }

    pub(super) fn check_length(&self, what: &str, length: usize) -> Result<()> {
        if length == self.len() {
            return Ok(());
        }
        Err(Error::Invalid(format!("{what} has {length} values, but there are {} projects", self.len())))
    }

    /// An error about the cell of the project at `index`, which names its row in the file.
    pub fn cell_error(&self, index: usize, column: &str, problem: impl std::fmt::Display) -> Error {
        let row = self.rows.get(index).copied().unwrap_or(index + 1);
        Error::Cell { row, column: column.to_owned(), problem: problem.to_string() }
    }

    /// The number of projects.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no projects.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Each project's row in its file, counted from 1.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// Each project's name, if they have names.
    pub fn names(&self) -> Option<&[String]> {
        self.names.as_deref()
    }

    /// The columns.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The columns without their cells.
    pub fn fields(&self) -> Vec<Field> {
        self.columns.iter().map(Column::field).collect()
    }

    /// The column of that name, in any letter case.
    pub fn column(&self, name: &str) -> Option<&Column> {
        let columns = || self.columns.iter();
        columns().find(|column| column.name == name).or_else(|| columns().find(|column| same_name(&column.name, name)))
    }

    /// The column of that name and type, or an error. A column of missing cells passes for any type.
    pub fn require(&self, name: &str, expected: Kind) -> Result<&Column> {
        let column = self.column(name).ok_or_else(|| Error::MissingColumn {
            name: name.to_owned(),
            hint: names::hint(name, self.columns.iter().map(|column| column.name.as_str())),
        })?;
        if column.kind() != expected && !(0..column.len()).all(|row| column.is_missing(row)) {
            return Err(Error::ColumnKind { name: column.name.clone(), expected, found: column.kind() });
        }
        Ok(column)
    }

    /// The column that is marked as the size.
    pub fn size(&self) -> Option<&Column> {
        self.columns.iter().find(|column| matches!(column.role, Role::Size(_)))
    }

    /// The unit of the size, if it is known.
    pub fn size_unit(&self) -> Option<SizeUnit> {
        self.size().and_then(|column| if let Role::Size(unit) = column.role { unit } else { None })
    }

    /// The projects at `indices`, counted from 0, in that order.
    ///
    /// # Panics
    /// If an index is out of range.
    pub fn select(&self, indices: &[usize]) -> Self {
        Self {
            columns: self.columns.iter().map(|column| column.select(indices)).collect(),
            rows: pick(&self.rows, indices),
            names: self.names.as_ref().map(|names| pick(names, indices)),
        }
    }
}
