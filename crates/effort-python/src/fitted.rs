//! A fitted model, behind every Python estimator.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use effort::{
    ModelFile,
    forecast::{Distribution, ignored},
    sheets::{Note, Roles, Sheet},
};
use effort_core::{AnyModel, Entry, Inputs, Projects, Seed, intervals::Level};
use pyo3::{
    prelude::*,
    types::{PyByteArray, PyType},
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{
    catalogue::{CATALOGUE, specified},
    error::{Error, Result, parameter},
    options, output,
    table::{self, Table},
    work,
};

/// A model that is not calibrated until that is needed. Calibrating takes some ten more fits, which a search over
/// parameters has no use for.
struct Fit {
    entry: Entry,
    seed: Seed,
    history: Projects,
    model: Box<dyn AnyModel>,
    calibrated: OnceLock<ModelFile>,
}

#[allow(clippy::large_enum_variant, reason = "it is made once, behind an `Arc`")]
enum State {
    Fitted(Fit),
    Loaded(ModelFile),
}

/// A [`State`] in a pickle.
#[derive(Serialize, Deserialize)]
enum Pickled<History> {
    Fitted { name: String, parameters: Map<String, Value>, seed: Seed, history: History, state: Value },
    File(String),
}

impl State {
    fn parts(&self) -> (&dyn AnyModel, &Projects) {
        match self {
            Self::Fitted(fit) => (&*fit.model, &fit.history),
            Self::Loaded(file) => (&*file.model, &file.history),
        }
    }

    fn calibrated(&self) -> Result<&ModelFile> {
        let fit = match self {
            Self::Loaded(file) => return Ok(file),
            Self::Fitted(fit) => fit,
        };
        if let Some(file) = fit.calibrated.get() {
            return Ok(file);
        }
        let copy = fit.entry.load(&fit.model.state()?)?;
        let file = ModelFile::from_model(copy, &fit.entry, fit.history.clone(), fit.seed)?;
        Ok(fit.calibrated.get_or_init(|| file))
    }

    /// The table's rows, typed as the history was. It may lack the columns that the model does without.
    fn upcoming(&self, sheet: &Sheet, roles: &Roles) -> Result<Inputs> {
        let (model, history) = self.parts();
        let mut fields = history.inputs().fields();
        if !fields.iter().all(|field| sheet.has(&field.name)) {
            let mut is_ignored = ignored(model, history.inputs()).into_iter();
            fields.retain(|field| is_ignored.next() == Some(false) || sheet.has(&field.name));
        }
        Ok(sheet.upcoming(&fields, history, roles)?.0)
    }

    /// The model's name, and those of its parameters that differ from the catalogue's.
    fn changes(&self) -> Result<(&str, Map<String, Value>, Seed)> {
        let (name, parameters, seed) = match self {
            Self::Fitted(fit) => (&fit.entry.name, fit.entry.parameters(), fit.seed),
            Self::Loaded(file) => (&file.name, file.parameters.clone(), file.seed),
        };
        let defaults = CATALOGUE.get(name)?.parameters();
        let mut changed = parameters.as_object().cloned().unwrap_or_default();
        changed.retain(|name, value| defaults.get(name).is_some_and(|default| default != value));
        Ok((name, changed, seed))
    }
}

/// A fitted model that Python holds.
#[pyclass(frozen, module = "effort._native")]
pub struct Fitted(Arc<State>);

impl Fitted {
    /// The numbers that `work` makes of a table's rows.
    fn answer<'py>(
        &self,
        table: &Bound<'py, Table>,
        roles: &str,
        work: impl FnOnce(&State, &Inputs) -> Result<Vec<f64>> + Send + 'static,
    ) -> Result<Bound<'py, PyByteArray>> {
        let (state, sheet, roles) = (self.0.clone(), table.get().0.clone(), options::roles(roles)?);
        let values = work::run(table.py(), "estimating", move |_| work(&state, &state.upcoming(&sheet, &roles)?))?;
        Ok(output::floats(table.py(), &values)?)
    }
}

fn distribution(state: &State, upcoming: &Inputs) -> Result<Distribution> {
    Ok(state.calibrated()?.distribution(upcoming)?)
}

#[pymethods]
impl Fitted {
    /// The fitted model, the notes on how the table was read, and the suspected leaks.
    #[staticmethod]
    fn fit(
        model: &str,
        table: &Bound<Table>,
        y: &Bound<PyAny>,
        roles: &str,
    ) -> Result<(Self, Vec<String>, Vec<String>)> {
        let ((entry, seed), roles) = (specified(model)?, options::roles(roles)?);
        let (sheet, efforts) = (table.get().0.clone(), table::floats(y)?);
        work::run(y.py(), &format!("fitting {}", entry.name), move |_| {
            let (history, notes) = sheet.projects(&efforts, &roles)?;
            let model = entry.fit(&history, seed).map_err(|error| with_shape(error, &history))?;
            let is_leak = |note: &&Note| matches!(note, Note::Suspected { .. });
            let leaks = notes.iter().filter(is_leak).map(|note| note.worded(parameter)).collect();
            let fit = Fit { entry, seed, history, model, calibrated: OnceLock::new() };
            Ok((Self(Arc::new(State::Fitted(fit))), notes.iter().map(|note| note.worded(parameter)).collect(), leaks))
        })
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> Result<Self> {
        work::run(py, "loading", move |_| Ok(Self(Arc::new(State::Loaded(ModelFile::load(path, &CATALOGUE)?)))))
    }

    fn save(&self, py: Python, path: PathBuf) -> Result<()> {
        let state = self.0.clone();
        let text = work::run(py, "calibrating", move |_| Ok(state.calibrated()?.to_json()?))?;
        output::write(path, &text)
    }

    /// The model's name, changed parameters, seed and columns, as JSON.
    fn description(&self) -> Result<String> {
        let (name, changed, seed) = self.0.changes()?;
        let columns: Vec<&str> = self.0.parts().1.inputs().columns().iter().map(|column| &*column.name).collect();
        Ok(json!({ "name": name, "changed": changed, "seed": seed, "columns": columns }).to_string())
    }

    fn settings(&self) -> Vec<(String, String)> {
        self.0.parts().0.settings().into_iter().map(|setting| (setting.name, setting.value)).collect()
    }

    fn predict<'py>(&self, table: &Bound<'py, Table>, roles: &str) -> Result<Bound<'py, PyByteArray>> {
        self.answer(table, roles, |state, upcoming| {
            if upcoming.spent().is_none_or(|spent| spent.iter().all(Option::is_none)) {
                return Ok(state.parts().0.predict(upcoming)?.effort);
            }
            let distribution = distribution(state, upcoming)?;
            Ok((0..distribution.len()).map(|row| distribution.estimate(row)).collect())
        })
    }

    fn intervals<'py>(&self, table: &Bound<'py, Table>, roles: &str, level: f64) -> Result<Bound<'py, PyByteArray>> {
        let level = Level::new(level)?;
        self.answer(table, roles, move |state, upcoming| {
            let intervals = distribution(state, upcoming)?.intervals(level)?;
            Ok(intervals.into_iter().flat_map(|interval| [interval.lower, interval.upper]).collect())
        })
    }

    fn quantiles<'py>(
        &self,
        table: &Bound<'py, Table>,
        roles: &str,
        chances: Vec<f64>,
    ) -> Result<Bound<'py, PyByteArray>> {
        if chances.is_empty() || !chances.iter().all(|&chance| chance > 0.0 && chance < 1.0) {
            return Err(Error::invalid("give one or more quantiles, each above 0 and below 1"));
        }
        self.answer(table, roles, move |state, upcoming| {
            let distribution = distribution(state, upcoming)?;
            let cells = (0..distribution.len()).flat_map(|row| chances.iter().map(move |&chance| (row, chance)));
            cells.map(|(row, chance)| Ok(distribution.quantile(row, chance)?)).collect()
        })
    }

    #[new]
    fn unpickle(text: &str) -> Result<Self> {
        Ok(Self(Arc::new(match serde_json::from_str(text)? {
            Pickled::File(text) => State::Loaded(ModelFile::from_json(&text, &CATALOGUE)?),
            Pickled::Fitted { name, parameters, seed, history, state } => {
                let (entry, _) = specified(&json!({ "name": name, "parameters": parameters }).to_string())?;
                State::Fitted(Fit { model: entry.load(&state)?, entry, seed, history, calibrated: OnceLock::new() })
            }
        })))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyType>, (String,))> {
        let pickled = match &*self.0 {
            State::Fitted(fit) if fit.calibrated.get().is_none() => {
                let (name, parameters, seed) = self.0.changes()?;
                Pickled::Fitted {
                    name: name.to_owned(),
                    parameters,
                    seed,
                    history: &fit.history,
                    state: fit.model.state()?,
                }
            }
            state => Pickled::File(state.calibrated()?.to_json()?),
        };
        Ok((py.get_type::<Self>(), (serde_json::to_string(&pickled)?,)))
    }
}

/// A refusal of too little data, with the data's shape in scikit-learn's terms.
fn with_shape(error: effort_core::Error, history: &Projects) -> Error {
    match error {
        effort_core::Error::NotApplicable(ref reason) if history.effort_unit().is_none() && reason.contains("unit") => {
            Error::Invalid(format!("{error}; give `effort_unit=`, such as 'person-months'"))
        }
        effort_core::Error::TooFewProjects { .. } | effort_core::Error::NotApplicable(_) => Error::Invalid(format!(
            "{error} (n_samples={}, n_features={})",
            history.len(),
            history.inputs().columns().len()
        )),
        other => other.into(),
    }
}
