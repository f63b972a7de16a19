//! A study described in TOML.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, FromArgMatches};
use effort_core::{Catalogue, Entry, intervals::Level};
use effort_datasets::Roles;
use effort_study::{Amount, Folding, Question, Rope, Window};
use serde::Deserialize;
use serde_json::Value;

use crate::cli::columns::ColumnArgs;

/// Values by the names of parameters.
type Parameters = BTreeMap<String, Value>;

/// What the options of `effort study` say, and two things that they cannot: each dataset's own roles, and variants.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct StudyFile {
    pub title: Option<String>,
    pub data: Vec<Source>,
    models: Vec<String>,
    pub split: Option<Parsed<Folding>>,
    pub folds: Option<PathBuf>,
    pub train_on: Option<Source>,
    pub warm_up: Option<Parsed<Amount>>,
    pub step: Option<Parsed<Amount>>,
    window: Option<OneOrMore<Window>>,
    learning_curve: Option<LearningCurve>,
    pub drop_each_input: bool,
    pub cross_company: Option<Source>,
    reference: Option<String>,
    rope: Option<Parsed<Rope>>,
    pub intervals: bool,
    pub level: Option<Level>,
    pub seed: Option<u64>,
    set: BTreeMap<String, Parameters>,
    variants: BTreeMap<String, Variant>,
}

/// A value that is read as its option is, from text or from a number.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "toml::Value", bound = "T: FromStr<Err = effort_study::Error>")]
pub struct Parsed<T>(pub T);

impl<T: FromStr> TryFrom<toml::Value> for Parsed<T> {
    type Error = T::Err;

    fn try_from(value: toml::Value) -> Result<Self, T::Err> {
        value.as_str().map_or(value.to_string(), str::to_owned).parse().map(Self)
    }
}

/// One such value, or a list of them.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value", bound = "T: FromStr<Err = effort_study::Error>")]
struct OneOrMore<T>(Vec<T>);

impl<T: FromStr> TryFrom<toml::Value> for OneOrMore<T> {
    type Error = T::Err;

    fn try_from(value: toml::Value) -> Result<Self, T::Err> {
        let values = if let toml::Value::Array(values) = value { values } else { vec![value] };
        values.into_iter().map(|value| Ok(Parsed::<T>::try_from(value)?.0)).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a learning curve is `true`, or a list of numbers of projects")]
enum LearningCurve {
    Usual(bool),
    Sizes(Vec<usize>),
}

/// A model with other parameters, under a name of its own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Variant {
    model: String,
    #[serde(default)]
    set: Parameters,
}

impl StudyFile {
    /// Reads the file, whose paths start from its own folder.
    pub fn read(path: &Path) -> Result<Self> {
        let parse = || -> Result<Self> {
            let file: Self = toml::from_str(&fs::read_to_string(path)?)?;
            let designs = [file.split.is_some(), file.folds.is_some(), file.train_on.is_some()];
            ensure!(designs.iter().filter(|&&given| given).count() <= 1, "give only one of split, folds and train-on");
            Ok(file)
        };
        let mut file = parse().with_context(|| path.display().to_string())?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let sources = file
            .data
            .iter_mut()
            .chain(&mut file.train_on)
            .chain(&mut file.cross_company)
            .map(|source| &mut source.name_or_path);
        for name_or_path in sources.chain(&mut file.folds) {
            let is_bare = name_or_path.extension().is_none() && name_or_path.components().count() == 1;
            let beside = folder.join(&name_or_path);
            let is_ours =
                name_or_path == "reference" || effort_datasets::manifest(&name_or_path.to_string_lossy()).is_some();
            if !is_ours && (!is_bare || beside.exists()) {
                *name_or_path = beside;
            }
        }
        Ok(file)
    }

    /// `catalogue` with this file's parameters and variants. A variant starts from its model's defaults, and is a family
    /// of its own, so that it is in every comparison of families.
    pub fn catalogue(&self, defaults: Catalogue) -> Result<Catalogue> {
        let changed = |model: &str, parameters: &Parameters| -> Result<Entry> {
            let mut entry = defaults.get(model)?.clone();
            parameters.iter().try_for_each(|(name, value)| set(&mut entry, name, value))?;
            Ok(entry)
        };
        let mut catalogue = defaults.clone();
        for (model, parameters) in &self.set {
            catalogue = catalogue.with(changed(model, parameters).with_context(|| format!("[set.{model}]"))?);
        }
        for (name, Variant { model, set }) in &self.variants {
            ensure!(catalogue.get(name).is_err(), "[variants.{name}]: there is a model of that name already");
            let mut entry = changed(model, set).with_context(|| format!("[variants.{name}]"))?;
            entry.name = name.clone();
            catalogue = catalogue.with(entry.leader_of(name.as_str()));
        }
        Ok(catalogue)
    }

    pub fn windows(&self) -> Vec<Window> {
        self.window.as_ref().map_or_default(|windows| windows.0.clone())
    }

    /// The sizes, as [`effort_study::Design`] takes them.
    pub fn learning_curve(&self) -> Option<Vec<usize>> {
        match self.learning_curve.as_ref()? {
            LearningCurve::Usual(is_wanted) => is_wanted.then(Vec::new),
            LearningCurve::Sizes(sizes) => Some(sizes.clone()),
        }
    }

    pub fn question(&self) -> Question {
        Question { reference: self.reference.clone(), rope: self.rope.map_or_default(|rope| rope.0) }
    }

    /// The names of the models and the variants, or none if the file takes every model.
    pub fn models(&self) -> Vec<String> {
        self.models.iter().chain(self.variants.keys().filter(|_| !self.models.is_empty())).cloned().collect()
    }
}

/// A table for a parameter that has parts changes those that it names, and keeps the rest.
fn set(entry: &mut Entry, name: &str, value: &Value) -> effort_core::Result<()> {
    let pointer = format!("/{}", name.replace('.', "/").replace('-', "_"));
    let known = entry.parameters();
    let is_part = |part: &String| known.pointer(&pointer).and_then(|parts| parts.get(part.replace('-', "_"))).is_some();
    match value {
        Value::Object(parts) if parts.keys().all(is_part) => {
            parts.iter().try_for_each(|(part, value)| set(entry, &format!("{name}.{part}"), value))
        }
        _ => entry.set(name, value.clone()),
    }
}

/// A dataset: its name or path, or a table of that as `source` and of the options for its columns.
#[derive(Clone, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Source {
    pub name_or_path: PathBuf,
    /// Its own roles, if it is a table.
    pub roles: Option<Roles>,
}

impl From<PathBuf> for Source {
    fn from(name_or_path: PathBuf) -> Self {
        Self { name_or_path, roles: None }
    }
}

impl TryFrom<toml::Value> for Source {
    type Error = anyhow::Error;

    fn try_from(value: toml::Value) -> Result<Self> {
        let toml::Value::Table(mut table) = value else { return Ok(PathBuf::deserialize(value)?.into()) };
        let source = table.remove("source").context("a dataset's table needs a `source`: its name or its file")?;
        // The keys are the command's options, so the command's parser reads them.
        let mut options = Vec::new();
        for (key, value) in table {
            let values = if let toml::Value::Array(values) = value { values } else { vec![value] };
            for value in values {
                options.push(format!("--{key}={}", value.as_str().with_context(|| format!("`{key}` takes text"))?));
            }
        }
        let parser = ColumnArgs::augment_args(clap::Command::new("data").no_binary_name(true).disable_help_flag(true));
        let columns = parser.try_get_matches_from(options).and_then(|matches| ColumnArgs::from_arg_matches(&matches));
        let columns = columns.map_err(|error| {
            anyhow!("{}", error.to_string().lines().next().unwrap_or_default().replace("error: ", "").replace("--", ""))
        })?;
        Ok(Self { name_or_path: PathBuf::deserialize(source)?, roles: Some(columns.roles()) })
    }
}
