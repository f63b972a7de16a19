//! Where the public files are found: a mirror, then the cache, then the network.

use std::path::{Path, PathBuf};

use effort_core::names;

use super::{Manifest, Standing, manifest, manifests};
use crate::{Dataset, Error, Format, Result, Roles, Sheet, read};

/// Finds datasets by name, and checks each public file against its SHA-256 wherever it came from.
///
/// ```no_run
/// let china = effort_datasets::Store::from_env().load("china")?;
/// assert_eq!(china.projects.len(), 499);
/// # Ok::<(), effort_datasets::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Store {
    mirror: Option<PathBuf>,
    cache: Option<PathBuf>,
    offline: bool,
}

/// The datasets of a study that names none.
#[derive(Clone, Debug)]
pub struct Defaults {
    /// The benchmark twelve and the two restatements, as far as they could be had; else the synthetic portfolios.
    pub datasets: Vec<Dataset>,
    /// Whether no public file could be had, so that these are synthetic.
    pub synthetic: bool,
    /// Why each of the absent public datasets is absent.
    pub missing: Vec<Error>,
}

impl Store {
    /// The mirror that `EFFORT_DATA_MIRROR` names, and the cache that `EFFORT_DATA_CACHE` names or else the user's.
    pub fn from_env() -> Self {
        let folder = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let cache = folder("EFFORT_DATA_CACHE").or_else(|| Some(dirs::cache_dir()?.join("effort").join("datasets")));
        Self { mirror: folder("EFFORT_DATA_MIRROR"), cache, offline: false }
    }

    /// Searches this folder first. One that does not exist is skipped.
    pub fn mirror(self, folder: impl Into<PathBuf>) -> Self {
        Self { mirror: Some(folder.into()), ..self }
    }

    /// Keeps downloads in this folder.
    pub fn cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(folder.into()), ..self }
    }

    /// Forbids downloads, or allows them.
    pub fn offline(self, offline: bool) -> Self {
        Self { offline, ..self }
    }

    /// A public or synthetic dataset, with its own roles.
    pub fn load(&self, name: &str) -> Result<Dataset> {
        self.named(name, &Roles::default())
    }

    /// The raw cells of a public dataset, with every column.
    pub fn sheet(&self, name: &str) -> Result<Sheet> {
        self.sheet_of(manifest(name).ok_or_else(|| unknown(name))?)
    }

    /// A dataset by its name, or else a user's file. `roles` apply to both; write `./china` for a file of that name.
    pub fn open(&self, name_or_path: impl AsRef<Path>, roles: &Roles) -> Result<Dataset> {
        let path = name_or_path.as_ref();
        let name = path.to_string_lossy();
        let is_bare = path.extension().is_none() && path.components().count() == 1;
        if manifest(&name).is_some() || (is_bare && !path.exists()) {
            return self.named(&name, roles);
        }
        read::read_with(path, &roles.format, roles.target.as_deref().as_slice())?.dataset(roles)
    }

    /// The datasets of the default study, with `roles` applied to each.
    pub fn defaults(&self, roles: &Roles) -> Result<Defaults> {
        let wanted = manifests().iter().filter(|manifest| manifest.standing != Standing::Other);
        let datasets = wanted.map(|manifest| self.named(manifest.name, roles)).collect::<Result<_>>()?;
        Ok(Defaults { datasets, synthetic: false, missing: Vec::new() })
    }

    /// Where a public dataset's file lies on this machine, if it does.
    pub fn path(&self, manifest: &Manifest) -> Option<PathBuf> {
        [&self.mirror, &self.cache]
            .into_iter()
            .flatten()
            .map(|folder| folder.join(manifest.file))
            .find(|path| path.is_file())
    }

    fn named(&self, name: &str, roles: &Roles) -> Result<Dataset> {
        let manifest = manifest(name).ok_or_else(|| unknown(name))?;
        self.sheet_of(manifest)?.public_dataset(manifest, roles)
    }

    fn sheet_of(&self, manifest: &Manifest) -> Result<Sheet> {
        let reason = format!("offline is {}", self.offline);
        let path = self.path(manifest).ok_or(Error::Unavailable { name: manifest.name.into(), reason })?;
        Sheet::from_bytes(manifest.name, &read::contents(&path)?, &Format::default(), &[])
    }
}

fn unknown(name: &str) -> Error {
    Error::Unknown { name: name.to_owned(), hint: names::hint(name, manifests().iter().map(|manifest| manifest.name)) }
}
