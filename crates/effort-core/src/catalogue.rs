//! Estimators by name, with their types erased.

use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, Estimator, Model, Projects, Result, Seed, names};

/// A fitted model of any type.
pub trait AnyModel: Model {
    /// Its state, which [`Entry::load`] reads back.
    fn state(&self) -> Result<Value>;
}

impl<M: Model + Serialize> AnyModel for M {
    fn state(&self) -> Result<Value> {
        serde_json::to_value(self).map_err(|error| Error::Invalid(format!("the model cannot be saved: {error}")))
    }
}

trait AnyEstimator: fmt::Debug + Send + Sync {
    fn parameters(&self) -> Value;
    fn with_parameters(&self, parameters: Value) -> serde_json::Result<Arc<dyn AnyEstimator>>;
    fn check_any(&self) -> Result<()>;
    fn applies_any(&self, history: &Projects) -> Result<()>;
    fn fit_any(&self, history: &Projects, seed: Seed) -> Result<Box<dyn AnyModel>>;
    fn load(&self, state: &Value) -> serde_json::Result<Box<dyn AnyModel>>;
}

impl<E: Estimator> AnyEstimator for E {
    fn parameters(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    fn with_parameters(&self, parameters: Value) -> serde_json::Result<Arc<dyn AnyEstimator>> {
        Ok(Arc::new(E::deserialize(parameters)?))
    }

    fn check_any(&self) -> Result<()> {
        self.check()
    }

    fn applies_any(&self, history: &Projects) -> Result<()> {
        self.applies(history)
    }

    fn fit_any(&self, history: &Projects, seed: Seed) -> Result<Box<dyn AnyModel>> {
        Ok(Box::new(self.fit(history, seed)?))
    }

    fn load(&self, state: &Value) -> serde_json::Result<Box<dyn AnyModel>> {
        Ok(Box::new(E::Model::deserialize(state)?))
    }
}

/// A family of related models. A study compares families through one model of each.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Family(pub String);

impl From<&str> for Family {
    fn from(name: &str) -> Self {
        Self(name.to_owned())
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// What a study needs to know about a model, and records of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelInfo {
    /// The name that commands and files use.
    pub name: String,
    /// One line on what it is.
    pub summary: String,
    /// Its family, which is its own name unless set.
    pub family: Family,
    /// Whether it stands for its family in tests across datasets. This is decided before any result is seen.
    pub leads_family: bool,
    /// Whether it is one of the trivial baselines that every model has to beat.
    pub trivial: bool,
    /// Whether a study gives its estimates intervals without being asked.
    pub intervals: bool,
    /// The datasets that its built-in constants were fitted to, on which its results are not held out.
    pub has_seen: Vec<String>,
}

impl ModelInfo {
    /// A model in a family of its own.
    pub fn new(name: &str, summary: &str) -> Self {
        Self {
            name: name.to_owned(),
            summary: summary.to_owned(),
            family: name.into(),
            leads_family: true,
            trivial: false,
            intervals: false,
            has_seen: Vec::new(),
        }
    }
}

/// A named estimator. It has the fields of its [`ModelInfo`], such as `entry.name`.
#[derive(Clone, Debug)]
pub struct Entry {
    info: ModelInfo,
    estimator: Arc<dyn AnyEstimator>,
    /// Each parameter's name, and what it is.
    meanings: Vec<(&'static str, &'static str)>,
}

impl Deref for Entry {
    type Target = ModelInfo;

    fn deref(&self) -> &ModelInfo {
        &self.info
    }
}

impl DerefMut for Entry {
    fn deref_mut(&mut self) -> &mut ModelInfo {
        &mut self.info
    }
}

impl Entry {
    /// An estimator in a family of its own.
    pub fn new(name: &str, summary: &str, estimator: impl Estimator) -> Self {
        Self { info: ModelInfo::new(name, summary), estimator: Arc::new(estimator), meanings: Vec::new() }
    }

    /// Makes it a member of `family`.
    pub fn member_of(self, family: impl Into<Family>) -> Self {
        Self { info: ModelInfo { family: family.into(), leads_family: false, ..self.info }, ..self }
    }

    /// Makes it the model that stands for `family`.
    pub fn leader_of(self, family: impl Into<Family>) -> Self {
        Self { info: ModelInfo { family: family.into(), leads_family: true, ..self.info }, ..self }
    }

    /// Marks it as a trivial baseline.
    pub fn as_trivial(self) -> Self {
        Self { info: ModelInfo { trivial: true, ..self.info }, ..self }
    }

    /// Gives its estimates intervals in every study.
    pub fn with_intervals(self) -> Self {
        Self { info: ModelInfo { intervals: true, ..self.info }, ..self }
    }

    /// Names the datasets that its built-in constants were fitted to.
    pub fn having_seen(self, datasets: &[&str]) -> Self {
        let has_seen = datasets.iter().map(|&name| name.to_owned()).collect();
        Self { info: ModelInfo { has_seen, ..self.info }, ..self }
    }

    /// Says what its parameters are, each by its name. Names that it does not have are passed over.
    ///
    /// `effort models` and Python's docstrings show these.
    pub fn explaining(mut self, meanings: &[(&'static str, &'static str)]) -> Self {
        self.meanings.extend(meanings);
        self
    }

    /// What a parameter is, if that was said.
    pub fn meaning(&self, parameter: &str) -> Option<&'static str> {
        self.meanings.iter().find(|(name, _)| *name == parameter).map(|(_, meaning)| *meaning)
    }

    /// Its parameters, as a JSON object.
    pub fn parameters(&self) -> Value {
        self.estimator.parameters()
    }

    /// Fixes a parameter, or gives a tuned one another list of values. A dot reaches into a nested parameter.
    pub fn set(&mut self, parameter: &str, value: Value) -> Result<()> {
        let full_name = format!("{}.{parameter}", self.name);
        let mut parameters = self.parameters();
        let mut slot = &mut parameters;
        for part in parameter.split('.') {
            let known: Vec<String> = slot.as_object().into_iter().flat_map(|fields| fields.keys().cloned()).collect();
            let found = known.iter().find(|name| name.replace('_', "-") == part.replace('_', "-"));
            let Some(found) = found else {
                let list = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
                let hint = names::hint(part, known.iter().map(String::as_str));
                return Err(Error::parameter(full_name, format_args!("does not exist (there are: {list}){hint}")));
            };
            slot = &mut slot[found];
        }
        let is_list = value.is_array();
        *slot = value;
        let explain = |error: serde_json::Error| match error.to_string() {
            cause if is_list && cause.starts_with("invalid type: sequence") => "takes one value, not a list".to_owned(),
            cause => format!("is wrong: {}", names::without_rust_types(&cause)),
        };
        let changed = self.estimator.with_parameters(parameters);
        let changed = changed.map_err(|error| Error::parameter(full_name, explain(error)))?;
        changed.check_any()?;
        self.estimator = changed;
        Ok(())
    }

    /// See [`Estimator::applies`].
    pub fn applies(&self, history: &Projects) -> Result<()> {
        self.estimator.applies_any(history)
    }

    /// See [`Estimator::fit`].
    pub fn fit(&self, history: &Projects, seed: Seed) -> Result<Box<dyn AnyModel>> {
        self.estimator.fit_any(history, seed)
    }

    /// The model whose [`AnyModel::state`] this is.
    pub fn load(&self, state: &Value) -> Result<Box<dyn AnyModel>> {
        let model = self.estimator.load(state);
        let model = model.map_err(|error| Error::Invalid(format!("this is no `{}` model: {error}", self.name)))?;
        model.check()?;
        Ok(model)
    }
}

/// Estimators with distinct names, in a fixed order.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    entries: Vec<Entry>,
}

impl Catalogue {
    /// Adds an entry, in the place of any that has its name.
    pub fn with(mut self, entry: Entry) -> Self {
        match self.entries.iter_mut().find(|other| other.name == entry.name) {
            Some(other) => *other = entry,
            None => self.entries.push(entry),
        }
        self
    }

    /// The entries.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn position(&self, name: &str) -> Result<usize> {
        self.entries.iter().position(|entry| crate::same_name(&entry.name, name)).ok_or_else(|| {
            let hint = names::hint(name, self.entries.iter().map(|entry| entry.name.as_str()));
            Error::Invalid(format!("there is no model `{name}`{hint}"))
        })
    }

    /// The entry of that name, or an error with the nearest name.
    pub fn get(&self, name: &str) -> Result<&Entry> {
        Ok(&self.entries[self.position(name)?])
    }

    /// The entries of those names, in that order.
    pub fn select(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        names.into_iter().map(|name| self.get(name.as_ref()).cloned()).collect()
    }

    /// Applies `MODEL.PARAM=VALUE`. The value is JSON, a bare word, or values parted by commas.
    pub fn set(&mut self, assignment: &str) -> Result<()> {
        let parts = assignment.split_once('=').and_then(|(name, value)| Some((name.split_once('.')?, value)));
        let ((model, parameter), text) =
            parts.ok_or_else(|| Error::Invalid(format!("`{assignment}` is not of the form MODEL.PARAM=VALUE")))?;
        let one = |text: &str| {
            let text = text.trim();
            let number = || text.parse().ok().and_then(serde_json::Number::from_f64).map(Value::Number);
            serde_json::from_str(text).ok().or_else(number).unwrap_or_else(|| text.into())
        };
        let value = match one(text) {
            Value::String(_) if text.contains(',') && !text.starts_with('"') => text.split(',').map(one).collect(),
            value => value,
        };
        let position = self.position(model)?;
        self.entries[position].set(parameter.trim(), value)
    }
}

impl FromIterator<Entry> for Catalogue {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        entries.into_iter().fold(Self::default(), Self::with)
    }
}
