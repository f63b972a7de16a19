//! The options and the steps that `fit` and `estimate` share.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{Entry, ModelFile, forecast::TrackRecord};
use anyhow::{Context, Result, ensure};
use effort_core::{
    Seed,
    exhibit::{Exhibit, Section},
};
use effort_datasets::{Dataset, Store};
use effort_sheets::{Note, Roles, Sheet};

use crate::cli::{answer::note, columns::ColumnArgs, progress};

/// Which model to fit, and how to read the history.
#[derive(clap::Args)]
pub struct LearnArgs {
    /// The model; `effort models` lists them
    #[arg(long, value_name = "NAME", default_value = "auto")]
    model: String,
    /// Fix a parameter, which is then not tuned
    #[arg(long, value_name = "MODEL.PARAM=VALUE")]
    set: Vec<String>,
    /// The seed of all randomness
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Never download a dataset
    #[arg(long)]
    offline: bool,
    #[command(flatten)]
    columns: ColumnArgs,
}

impl LearnArgs {
    /// The model, with its parameters set.
    pub fn entry(&self) -> Result<Entry> {
        let mut catalogue = crate::catalogue();
        let name = catalogue.get(&self.model)?.name.clone();
        for assignment in &self.set {
            catalogue.set(assignment)?;
            let is_own = assignment.split_once('.').is_some_and(|(model, _)| effort_core::same_name(model, &name));
            ensure!(is_own, "`--set {assignment}` has no effect, because the model is `{name}`: add --model");
        }
        Ok(catalogue.get(&name)?.clone())
    }

    /// The seed of all randomness.
    pub fn seed(&self) -> Seed {
        Seed(self.seed)
    }

    /// What the user says about the columns.
    pub fn roles(&self) -> Roles {
        self.columns.roles()
    }

    /// The one table that these files make.
    pub fn sheet(&self, files: &[PathBuf]) -> Result<Sheet> {
        self.columns.sheet(files)
    }

    /// Says how the files were read.
    pub fn tell(&self, notes: &[Note]) {
        self.columns.tell(notes);
    }

    /// Reads the history from files or from a named dataset, and says how.
    pub fn read(&self, sources: &[PathBuf]) -> Result<Dataset> {
        if let [name] = sources
            && Store::is_name(name)
        {
            let store = Store::from_env().offline(self.offline);
            let dataset = progress::during("reading", || store.open(name, &self.roles()))?;
            dataset.notes.iter().for_each(note);
            return Ok(dataset);
        }
        let sheet = self.sheet(sources)?;
        let history = progress::during("finding the columns' roles", || sheet.history(&self.roles()))?;
        self.tell(&history.notes);
        Ok(history.into())
    }

    /// Fits the model, and sums up how well it does.
    pub fn fit(&self, entry: &Entry, dataset: &Dataset) -> Result<(ModelFile, Section)> {
        let context = || format!("cannot fit `{}` to {}", entry.name, dataset.name);
        let file = progress::during("fitting", || ModelFile::fit(entry, dataset.projects.clone(), self.seed()));
        let file = file.with_context(context)?;
        let record = progress::during("scoring the baselines", || TrackRecord::new(&file));
        let mut record = record.with_context(context)?.section(&dataset.left_out);
        if dataset.synthetic {
            record.exhibits.insert(0, Exhibit::Text("These projects are synthetic.".into()));
        }
        if dataset.manifest.is_some() && entry.has_seen.contains(&dataset.name) {
            let caveat = "COCOMO's constants were fitted to these projects, so this error flatters the model.";
            record.exhibits.push(Exhibit::Text(caveat.into()));
        }
        Ok((file, record))
    }
}

/// Refuses, before any work, an output that cannot be written or that would replace a file of another kind.
/// `signature` is text that the start of every file of this kind holds.
pub fn check_output(path: &Path, kind: &str, signature: &str) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "cannot write {}: there is no folder {}", path.display(), folder.display());
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    if path.is_file() {
        let mut start = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| io::Read::read_to_end(&mut io::Read::take(file, 512), &mut start));
        read.with_context(|| format!("cannot replace {}", path.display()))?;
        let is_ours = start.is_empty() || String::from_utf8_lossy(&start).contains(signature);
        ensure!(is_ours, "{} exists and is not {kind}: give another name, or remove it first", path.display());
    }
    Ok(())
}
