//! The columns of an array or a data frame, as the typed table.

use std::{path::PathBuf, sync::Arc};

use effort::{
    datasets::{Dataset, Store, Suite},
    sheets::{self, Cell, Cells, Roles, Sheet},
};
use pyo3::{
    buffer::PyBuffer,
    prelude::*,
    types::{PyFloat, PyInt, PyList, PyString},
};

use crate::error::{Error, Result};

/// A table that Python holds.
#[pyclass(frozen, module = "effort._native")]
pub struct Table(pub Arc<Sheet>);

#[pymethods]
impl Table {
    /// Each column is its name, what it holds and its cells. `describe` says the same of one unusual object.
    #[new]
    fn new(name: &str, columns: Vec<(String, String, Bound<PyAny>)>, describe: Bound<PyAny>) -> Result<Self> {
        let typed =
            |(name, holds, given): (String, String, Bound<PyAny>)| Ok((name, cells(&holds, &given, &describe)?));
        let columns: Vec<(String, Cells)> = columns.into_iter().map(typed).collect::<Result<_>>()?;
        Ok(Self(Arc::new(Sheet::from_columns(name, columns)?)))
    }
}

impl Table {
    /// Its rows of work, read as those of a file are.
    fn work(&self, roles: &Roles) -> Result<Sheet> {
        // In a lone column, such as the days on which tickets were finished, a missing cell is open work and no empty row.
        let sheet = if self.0.headers().len() > 1 { self.0.without_footers()? } else { Sheet::clone(&self.0) };
        Ok(sheet.with_format(&roles.format))
    }
}

/// The numbers of a NumPy array of floats.
pub fn floats(array: &Bound<PyAny>) -> PyResult<Vec<f64>> {
    PyBuffer::get(array)?.to_vec(array.py())
}

fn cells(holds: &str, given: &Bound<PyAny>, describe: &Bound<PyAny>) -> Result<Cells> {
    Ok(match holds {
        "numbers" => Cells::numbers(floats(given)?),
        "dates" => floats(given)?.into_iter().map(Cell::Date).collect(),
        "hours" => floats(given)?.into_iter().map(Cell::Hours).collect(),
        "labels" => {
            let (codes, names): (PyBuffer<i64>, Vec<String>) = given.extract()?;
            let label = |code: i64| usize::try_from(code).ok().and_then(|code| names.get(code));
            let cell = |code| label(code).map_or(Cell::Empty, |name| Cell::Label(name));
            codes.to_vec(given.py())?.into_iter().map(cell).collect()
        }
        "label-texts" => {
            let mut cells = Cells::default();
            for label in given.cast::<PyList>().map_err(PyErr::from)? {
                let text = label.cast::<PyString>().ok().map(|text| text.to_string_lossy());
                cells.push(text.as_deref().map_or(Cell::Empty, Cell::Label));
            }
            cells
        }
        _ => {
            let mut cells = Cells::default();
            for object in given.cast::<PyList>().map_err(PyErr::from)? {
                push(&mut cells, &object, describe)?;
            }
            cells
        }
    })
}

fn push(cells: &mut Cells, object: &Bound<PyAny>, describe: &Bound<PyAny>) -> Result<()> {
    let number = |value: &Bound<PyAny>| value.extract().map_err(|error: PyErr| Error::invalid(error.value(value.py())));
    if object.is_none() {
        cells.push(Cell::Empty);
    } else if let Ok(text) = object.cast::<PyString>() {
        cells.push(Cell::Text(&text.to_string_lossy()));
    } else if object.is_instance_of::<PyFloat>() || object.is_instance_of::<PyInt>() {
        cells.push(Cell::Number(number(object)?));
    } else {
        let (holds, value): (String, Bound<PyAny>) = describe.call1((object,))?.extract()?;
        match holds.as_str() {
            "dates" => cells.push(Cell::Date(number(&value)?)),
            "hours" => cells.push(Cell::Hours(number(&value)?)),
            "tags" => cells.push(Cell::Tags(&value.extract::<Vec<String>>()?.join("\n"))),
            _ => cells.push(Cell::Number(number(&value)?)),
        }
    }
    Ok(())
}

/// Where some projects come from.
#[derive(FromPyObject)]
pub enum Source {
    Table(Py<Table>),
    /// A file, or a dataset's name.
    Path(PathBuf),
}

impl Source {
    /// The one table that several files or frames make together.
    pub fn sheet(sources: &[Self], roles: &Roles) -> Result<Sheet> {
        let path = |source: &Self| if let Self::Path(path) = source { Some(path.clone()) } else { None };
        let table = |source: &Self| if let Self::Table(table) = source { Some(table.get().work(roles)) } else { None };
        let paths: Vec<PathBuf> = sources.iter().filter_map(path).collect();
        let mut tables: Vec<Sheet> = sources.iter().filter_map(table).collect::<Result<_>>()?;
        match (paths.len(), tables.len()) {
            (0, 1) => Ok(tables.remove(0)),
            (0, 2..) => Ok(Sheet::combine(tables, roles)?),
            (1.., 0) => Ok(sheets::open(&paths, roles)?),
            _ => Err(Error::invalid("give one or more data frames, or one or more files, but not both")),
        }
    }

    /// The suite of public datasets that it names, if any.
    pub fn suite(&self) -> Option<Suite> {
        match self {
            Self::Path(name) if !name.is_file() => Suite::named(name.to_str()?),
            _ => None,
        }
    }

    pub fn dataset(&self, store: &Store, roles: &Roles) -> Result<Dataset> {
        Ok(match self {
            Self::Table(table) => table.get().work(roles)?.history(roles)?.into(),
            Self::Path(path) => store.open(path, roles)?,
        })
    }
}
