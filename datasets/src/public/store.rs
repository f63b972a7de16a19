//! Where the public files are found: a mirror, then the cache, then the network.

use std::{
    panic::resume_unwind,
    path::{Path, PathBuf},
    thread,
};

use effort_core::{Seed, names};
use effort_files::write_whole;

#[cfg(feature = "download")]
use super::download::fetch;
use super::{Manifest, Suite, manifest, manifests, sip};
use crate::{Dataset, Error, Format, Portfolio, Result, Roles, Sheet};

/// A portfolio is the same under its name, whatever the seed of the study.
const PORTFOLIO_SEED: Seed = Seed(1981);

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
    /// The address of a folder to download from, in the place of the pinned addresses.
    server: Option<String>,
}

/// The datasets of a suite.
#[derive(Clone, Debug)]
pub struct Defaults {
    /// Its public datasets, as far as they could be had; else the synthetic portfolios.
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
        Self { mirror: folder("EFFORT_DATA_MIRROR"), cache, ..Self::default() }
    }

    /// Searches this folder first. One that does not exist is skipped.
    pub fn mirror(self, folder: impl Into<PathBuf>) -> Self {
        Self { mirror: Some(folder.into()), ..self }
    }

    /// Keeps downloads in this folder.
    pub fn cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(folder.into()), ..self }
    }

    /// Downloads each file from under this address, in the place of its pinned one.
    pub fn server(self, url: impl Into<String>) -> Self {
        Self { server: Some(url.into()), ..self }
    }

    /// Forbids downloads, or allows them.
    pub fn offline(self, offline: bool) -> Self {
        Self { offline, ..self }
    }

    /// A public or synthetic dataset, with its own roles.
    pub fn load(&self, name: &str) -> Result<Dataset> {
        self.named(name, &Roles::default())
    }

    /// The raw cells of a public or synthetic dataset, with every column.
    pub fn sheet(&self, name: &str) -> Result<Sheet> {
        match Portfolio::named(name) {
            Some(portfolio) => portfolio.sheet(portfolio.rows(), PORTFOLIO_SEED),
            None => self.sheet_of(manifest(name).ok_or_else(|| unknown(name))?),
        }
    }

    /// A dataset by its name, or else a user's file. `roles` apply to both; write `./china` for a file of that name.
    pub fn open(&self, name_or_path: impl AsRef<Path>, roles: &Roles) -> Result<Dataset> {
        let path = name_or_path.as_ref();
        if Self::is_name(path) {
            return self.named(&path.to_string_lossy(), roles);
        }
        Ok(effort_sheets::open(&[path], roles)?.history(roles)?.into())
    }

    /// Whether [`open`](Self::open) takes this for the name of a dataset, and not for a file.
    pub fn is_name(name_or_path: &Path) -> bool {
        let name = name_or_path.to_string_lossy();
        let is_bare = name_or_path.extension().is_none() && name_or_path.components().count() == 1;
        manifest(&name).is_some() || Portfolio::named(&name).is_some() || (is_bare && !name_or_path.exists())
    }

    /// The datasets of the default study, with `roles` applied to each.
    pub fn defaults(&self, roles: &Roles) -> Result<Defaults> {
        self.suite(Suite::Projects, roles)
    }

    /// The datasets of a suite that can be had, with `roles` applied to each. If none can, the synthetic portfolios stand
    /// in for the projects, and nothing does for the tickets.
    pub fn suite(&self, suite: Suite, roles: &Roles) -> Result<Defaults> {
        let (mut datasets, mut missing) = (Vec::new(), Vec::new());
        for found in self.each_named(suite.manifests().map(|manifest| manifest.name), roles) {
            match found {
                Ok(dataset) => datasets.push(dataset),
                Err(error @ Error::Unavailable { .. }) => missing.push(error),
                Err(error) => return Err(error),
            }
        }
        let synthetic = datasets.is_empty();
        if synthetic && suite == Suite::Points {
            return Err(missing.swap_remove(0));
        }
        if synthetic {
            datasets =
                Portfolio::ALL.iter().map(|portfolio| self.named(portfolio.name(), roles)).collect::<Result<_>>()?;
        }
        Ok(Defaults { datasets, synthetic, missing })
    }

    /// Where a public dataset's file lies on this machine, if it does.
    pub fn path(&self, manifest: &Manifest) -> Option<PathBuf> {
        [&self.mirror, &self.cache].into_iter().find_map(|folder| within(folder.as_deref(), manifest))
    }

    /// Fetches the datasets side by side, so that a machine with no network waits for one time-out and not for each.
    fn each_named<'a>(&self, names: impl Iterator<Item = &'a str>, roles: &Roles) -> Vec<Result<Dataset>> {
        thread::scope(|scope| {
            let threads: Vec<_> = names.map(|name| scope.spawn(move || self.named(name, roles))).collect();
            threads.into_iter().map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
        })
    }

    fn named(&self, name: &str, roles: &Roles) -> Result<Dataset> {
        let sheet = self.sheet(name)?;
        if let Some(portfolio) = Portfolio::named(name) {
            return portfolio.dataset(&sheet, roles);
        }
        let manifest = manifest(name).ok_or_else(|| unknown(name))?;
        let dataset = match manifest.name {
            sip::NAME => sip::dataset(manifest, &sheet, &self.sheet_of(&sip::dates_file(manifest))?, roles)?,
            _ => Dataset::from(sheet.known_history(&manifest.schema, roles)?),
        };
        Ok(Dataset { citation: Some(manifest.citation.into()), manifest: Some(manifest), ..dataset })
    }

    fn sheet_of(&self, manifest: &Manifest) -> Result<Sheet> {
        Ok(Sheet::from_bytes(manifest.name, &self.bytes(manifest)?, &Format::default(), &[])?)
    }

    fn bytes(&self, manifest: &Manifest) -> Result<Vec<u8>> {
        let read = |path: PathBuf| verified(manifest, &path.display().to_string(), effort_sheets::contents(&path)?);
        if let Some(path) = within(self.mirror.as_deref(), manifest) {
            return read(path);
        }
        // The cache is ours to mend: a damaged copy is fetched again, and reported only if that fails.
        match within(self.cache.as_deref(), manifest).map(read) {
            Some(cached) => cached.or_else(|damage| self.download(manifest).map_err(|_| damage)),
            None => self.download(manifest),
        }
    }

    fn download(&self, manifest: &Manifest) -> Result<Vec<u8>> {
        let unavailable = |reason: String| Error::Unavailable { name: manifest.name.into(), reason };
        let url = self
            .server
            .as_ref()
            .map_or(manifest.url.into(), |server| format!("{}/{}", server.trim_end_matches('/'), manifest.file));
        if self.offline {
            return Err(unavailable(format!(
                "downloads are off; put {url} in the folder that EFFORT_DATA_MIRROR names"
            )));
        }
        let bytes = fetch(&url).map_err(|error| unavailable(format!("downloading {url} failed: {error}")))?;
        // A captive portal answers every address with its own page, which is as good as no network.
        let bytes = verified(manifest, &url, bytes).map_err(|error| unavailable(error.to_string()))?;
        if let Some(cache) = &self.cache {
            // A cache that cannot be written costs only another download.
            let _ = std::fs::create_dir_all(cache).and_then(|()| write_whole(&cache.join(manifest.file), &bytes));
        }
        Ok(bytes)
    }
}

#[cfg(not(feature = "download"))]
fn fetch(_: &str) -> Result<Vec<u8>, &'static str> {
    Err("this build has no `download` feature")
}

fn within(folder: Option<&Path>, manifest: &Manifest) -> Option<PathBuf> {
    Some(folder?.join(manifest.file)).filter(|path| path.is_file())
}

fn verified(manifest: &Manifest, source: &str, bytes: Vec<u8>) -> Result<Vec<u8>> {
    match effort_sheets::sha256(&bytes) {
        found if found == manifest.sha256 => Ok(bytes),
        found => Err(Error::Checksum { source_name: source.to_owned(), expected: manifest.sha256.into(), found }),
    }
}

fn unknown(name: &str) -> Error {
    let known = manifests().iter().map(|manifest| manifest.name).chain(Portfolio::ALL.map(Portfolio::name));
    if let Some(suite) = Suite::named(name) {
        let first = suite.manifests().next().map_or_default(|manifest| manifest.name);
        let hint = format!(", but a suite of datasets for a study; name one of them, such as `{first}`");
        return Error::Unknown { name: name.to_owned(), hint };
    }
    let known = known.chain(Suite::ALL.map(Suite::name));
    Error::Unknown { name: name.to_owned(), hint: names::hint(name, known) }
}

#[cfg(all(test, feature = "download"))]
mod tests;
