//! A dataset with its folds.

use std::collections::{BTreeSet, HashSet};

use effort_core::{Fold, Projects, Seed, Split, Target};
use effort_datasets::{Dataset, manifests};
use serde::{Deserialize, Serialize};

use crate::{About, Change, DatasetKind, Error, Folding, Prediction, Result, Window, folding};

/// A dataset with its folds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", from = "Stored")]
pub struct Task {
    /// The dataset's name.
    pub name: String,
    /// Its projects.
    pub projects: Projects,
    /// Its folds, by repeat and number.
    pub folds: Vec<Fold>,
    /// What a report says about it.
    pub about: About,
}

impl Task {
    /// A user's own projects, split by `split`.
    pub fn new(name: &str, projects: Projects, split: &Split, seed: Seed) -> Result<Self> {
        let folds = split.folds(&projects, Self::seed(&projects, seed).split("folds"));
        let folds = folds.map_err(|error| Error::invalid(format_args!("{name}: {error}")))?;
        let mut task = Self::with_folds(name, projects, folds, &split.to_string());
        task.about.window = matches!(split, Split::Time(_)).then_some(Window::All);
        Ok(task)
    }

    /// A user's own projects, with folds that were made as `split` tells a reader.
    pub fn with_folds(name: &str, projects: Projects, mut folds: Vec<Fold>, split: &str) -> Self {
        folds.sort_by_key(|fold| (fold.repeat, fold.fold));
        let about = About { tested: name.to_owned(), split: split.to_owned(), ..About::default() };
        Self { name: name.to_owned(), projects, folds, about }
    }

    /// A dataset as it was read, with its citation, checksum and kind.
    pub fn of(dataset: &Dataset, folding: &Folding, seed: Seed) -> Result<Self> {
        let Self { name, projects, mut about, .. } = Self::unsplit(dataset);
        let given = |folds, split: &str| Self::with_folds(&name, projects.clone(), folds, split);
        let task = match folding {
            Folding::Split(split) => Self::new(&name, projects.clone(), split, seed)?,
            Folding::Reference => given(folding::reference(dataset)?, "the reference folds"),
            Folding::Given(folds, split) => given(folds.clone(), split),
            &Folding::RepeatedHoldout { share, repeats } => {
                let seed = Self::seed(&projects, seed).split("folds");
                given(
                    folding::repeated_holdout(&projects, share, repeats, seed)?,
                    &format!("holdout:{share}x{repeats}"),
                )
            }
            Folding::Windows(windows) => {
                let window = windows.first();
                let mut task = given(windows.folds(&name, &projects, window)?, &windows.describe(window));
                task.about.window = Some(window);
                task
            }
            Folding::File(path) => {
                let path = &if path.is_dir() { path.join(format!("{name}.csv")) } else { path.clone() };
                let folds = folding::read(path, &projects)?;
                let tested = folds.iter().flat_map(|fold| &fold.test).collect::<HashSet<_>>().len();
                if tested < projects.len() {
                    about.notes.push(format!("the folds test only {tested} of the {} projects", projects.len()));
                }
                given(folds, &format!("the folds of {}", path.display()))
            }
        };
        Ok(Self { about: About { split: task.about.split, window: task.about.window, ..about }, ..task })
    }

    /// A dataset that has no folds yet.
    pub(crate) fn unsplit(dataset: &Dataset) -> Self {
        let Dataset { name, projects, manifest, .. } = dataset;
        let kind = match manifest.map(|manifest| manifest.usage) {
            _ if dataset.synthetic => DatasetKind::Synthetic,
            Some(effort_datasets::Usage::Benchmark) => DatasetKind::Benchmark,
            Some(effort_datasets::Usage::Restatement) => DatasetKind::Restatement,
            Some(effort_datasets::Usage::Other) => DatasetKind::Supplement,
            None => DatasetKind::Own,
        };
        let others = manifests().iter().filter(|other| other.name != name);
        let overlapping = others.filter(|other| manifest.is_some_and(|manifest| manifest.overlaps(other)));
        let about = About {
            summary: manifest.map_or_default(|manifest| manifest.about.to_owned()),
            citation: dataset.citation.clone(),
            restrictions: Vec::from_iter(manifest.filter(|manifest| manifest.forbids_sharing()).map(|manifest| {
                format!("This study's folder may not be shared: it holds a changed copy of {name}. {}", manifest.terms)
            })),
            sha256: Some(dataset.sha256.clone()),
            kind,
            overlaps: overlapping.map(|other| other.name.to_owned()).collect(),
            notes: dataset.notes.clone(),
            tested: name.clone(),
            ..About::default()
        };
        Self { name: name.clone(), projects: projects.clone(), folds: Vec::new(), about }
    }

    /// A dataset's part of the study's seed. It goes by the count of projects and not by the name, so that renaming a
    /// file changes no result.
    pub(crate) fn seed(projects: &Projects, study: Seed) -> Seed {
        study.nth(projects.len())
    }

    /// Whether a program made the projects up.
    pub fn is_synthetic(&self) -> bool {
        self.about.kind == DatasetKind::Synthetic
    }

    /// Whether the models are ranked on it, as they are not on a variation.
    pub fn is_main(&self) -> bool {
        self.about.variation.is_none()
    }

    /// Whether its folds are steps in time.
    pub(crate) fn is_in_time(&self) -> bool {
        self.about.window.is_some()
    }

    /// The name of its main task, which is its own unless it is a variation.
    pub fn main_name(&self) -> &str {
        self.about.variation.as_ref().map_or(&self.name, |variation| &variation.of)
    }

    /// What it changes, if it is a variation.
    pub fn change(&self) -> Option<&Change> {
        self.about.variation.as_ref().map(|variation| &variation.change)
    }

    /// The projects' own target, and then duration if they record that too.
    pub fn targets(&self) -> impl Iterator<Item = Target> + use<> {
        [self.projects.target()].into_iter().chain(self.projects.duration().map(|_| Target::Duration))
    }

    /// The group of the project at `index`, or else that index.
    pub(crate) fn unit(&self, index: usize) -> usize {
        self.projects.groups().map_or(index, |groups| groups[index])
    }

    /// The estimate of one project in `fold`, unless that outcome is not recorded.
    pub(crate) fn prediction(&self, fold: &Fold, index: usize, target: Target, predicted: f64) -> Option<Prediction> {
        let (row, actual) = (*self.projects.inputs().rows().get(index)?, self.projects.outcome(target, index)?);
        let (&Fold { repeat, fold, .. }, group) = (fold, self.projects.groups().map(|groups| groups[index]));
        Some(Prediction { repeat, fold, index, row, group, target, actual, predicted, interval: None })
    }

    /// Refuses folds that would leak, or count a project twice in a repeat.
    pub fn check(&self) -> Result<()> {
        if self.folds.is_empty() {
            return Err(Error::invalid(format_args!("{} has no folds", self.name)));
        }
        let rows = self.projects.inputs().rows();
        let (mut numbers, mut tested) = (HashSet::new(), HashSet::new());
        for Fold { repeat, fold, train, test } in &self.folds {
            let refuse = |problem: &str| {
                Err(Error::invalid(format_args!("{}: fold {fold} of repeat {repeat} {problem}", self.name)))
            };
            if train.is_empty() || test.is_empty() {
                return refuse(if test.is_empty() { "tests no project" } else { "leaves no project to train on" });
            }
            if !numbers.insert((repeat, fold)) {
                return refuse("is given twice");
            }
            if train.iter().chain(test).any(|&index| index >= self.projects.len()) {
                return refuse("has a project that does not exist");
            }
            if let Some(&index) = test.iter().find(|&&index| !tested.insert((repeat, index))) {
                return refuse(&format!("tests row {}, which this repeat has tested already", rows[index]));
            }
            let held: HashSet<usize> = test.iter().map(|&index| self.unit(index)).collect();
            if let Some(&index) = train.iter().find(|&&index| held.contains(&self.unit(index))) {
                let what = if test.contains(&index) { "it" } else { "others of its group" };
                return refuse(&format!("trains on row {} and tests on {what}", rows[index]));
            }
        }
        Ok(())
    }

    /// Whether `fold` trains on every project that it does not test.
    pub(crate) fn trains_on_rest(&self, fold: &Fold) -> bool {
        fold.train.len() + fold.test.len() == self.projects.len() && fold.train.is_sorted() && fold.test.is_sorted()
    }
}

/// A sentence for each dataset of `tasks` whose licence forbids sharing the study's folder.
pub fn restrictions(tasks: &[Task]) -> Vec<String> {
    let distinct: BTreeSet<&String> = tasks.iter().flat_map(|task| &task.about.restrictions).collect();
    distinct.into_iter().cloned().collect()
}

/// A notice of those of `tasks` that are split in time without the projects' ends, if any are.
pub fn unknown_ends(tasks: &[Task]) -> Option<String> {
    let open = tasks.iter().filter(|task| task.is_main() && task.is_in_time() && task.projects.ends().is_none());
    let names = Vec::from_iter(open.map(|task| task.name.as_str())).join(", ");
    (!names.is_empty()).then(|| {
        format!(
            "No ends are known for {names}, so the split in time may train on projects that were still running when \
             a tested one started. The models may then look more accurate than they would have been."
        )
    })
}

/// A task on disk. Training rows are left out where they are all the rest, or leave-one-out would take n² numbers.
#[derive(Serialize, Deserialize)]
struct Stored {
    name: String,
    about: About,
    projects: Projects,
    folds: Vec<StoredFold>,
}

#[derive(Serialize, Deserialize)]
struct StoredFold {
    repeat: usize,
    fold: usize,
    test: Vec<usize>,
    train: Option<Vec<usize>>,
}

impl From<Task> for Stored {
    fn from(task: Task) -> Self {
        let store = |fold: &Fold| StoredFold {
            repeat: fold.repeat,
            fold: fold.fold,
            test: fold.test.clone(),
            train: (!task.trains_on_rest(fold)).then(|| fold.train.clone()),
        };
        let folds = task.folds.iter().map(store).collect();
        Self { name: task.name, about: task.about, projects: task.projects, folds }
    }
}

impl From<Stored> for Task {
    fn from(Stored { name, about, projects, folds }: Stored) -> Self {
        let restore = |StoredFold { repeat, fold, test, train }| match train {
            Some(train) => Fold { repeat, fold, train, test },
            None => Fold::holding_out(repeat, fold, test, projects.len()),
        };
        Self { folds: folds.into_iter().map(restore).collect(), name, projects, about }
    }
}
