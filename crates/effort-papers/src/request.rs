//! What a user asks of a reproduction.

use effort_core::{Catalogue, Entry, Seed, same_name};
use effort_datasets::{Dataset, Roles, Store};

use crate::Result;

/// What a user asks of a reproduction.
#[derive(Clone, Debug)]
pub struct Request {
    /// Where the public datasets are found.
    pub store: Store,
    /// The names or paths of the datasets to use. None means the paper's own.
    pub data: Vec<String>,
    /// The roles of the columns in those datasets. A public dataset takes none: a paper reads it in its own way.
    pub roles: Roles,
    /// The names of the models to run. None means all of the paper's.
    pub models: Vec<String>,
    /// Whether to search the paper's whole grid, however long that takes.
    pub full_grid: bool,
    /// The seed.
    pub seed: Seed,
}

impl Request {
    /// A paper's own datasets and models, on the short grid.
    pub fn new(store: Store) -> Self {
        let (data, roles, models, seed) = Default::default();
        Self { store, data, roles, models, full_grid: false, seed }
    }

    /// Refuses roles for a public dataset. The printed and as-published figures would be of other columns than the
    /// leak-free one beside them.
    pub(crate) fn check(&self) -> Result<()> {
        let public = match self.data.iter().find(|name| effort_datasets::manifest(name).is_some()) {
            _ if self.roles == Roles::default() => return Ok(()),
            Some(name) => name,
            None if self.data.is_empty() => "its own datasets",
            None => return Ok(()),
        };
        let problem = format!(
            "a paper fixes how it reads {public}, so column and file options are only for your own files. \
             `effort study` takes them for any dataset"
        );
        Err(effort_core::Error::Invalid(problem).into())
    }

    /// The datasets that were asked for, or else the paper's `own`.
    pub fn datasets(&self, own: &[&str]) -> Result<Vec<Dataset>> {
        let datasets: effort_datasets::Result<_> = match self.data.is_empty() {
            true => own.iter().map(|name| self.store.open(name, &self.roles)).collect(),
            false => self.data.iter().map(|name| self.store.open(name, &self.roles)).collect(),
        };
        Ok(datasets?)
    }

    /// Whether one of the paper's own datasets is to be used.
    pub fn wants_dataset(&self, name: &str) -> bool {
        among(&self.data, name)
    }

    /// Whether one of the paper's models is to be run.
    pub fn wants_model(&self, name: &str) -> bool {
        among(&self.models, name)
    }

    /// Those of the paper's `own` models that are to be run. Add variants under other names afterwards.
    pub fn models(&self, own: impl IntoIterator<Item = Entry>) -> Catalogue {
        own.into_iter().filter(|entry| self.wants_model(&entry.name)).collect()
    }
}

fn among(asked: &[String], name: &str) -> bool {
    asked.is_empty() || asked.iter().any(|asked| same_name(asked, name))
}
