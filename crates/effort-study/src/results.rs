//! What a study found: one long table that everything else reads.

use effort_core::{
    Entry, Family, Seed, Setting, Target,
    exhibit::Exhibit,
    intervals::{Interval, Level},
    measures::Measure,
};
use serde::{Deserialize, Serialize};

use crate::Task;

/// Everything that a study found.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// How to run it again.
    pub provenance: Provenance,
    /// The datasets with their folds, in the plan's order.
    pub tasks: Vec<Task>,
    /// The models, in the plan's order; then the expert, if a dataset has one; then those from outside.
    pub models: Vec<Contender>,
    /// One run for each task and model, task by task. The expert, and a model from outside, have none on a dataset that
    /// they did not estimate.
    pub runs: Vec<Run>,
}

impl Results {
    /// The task of that name.
    pub fn task(&self, dataset: &str) -> Option<&Task> {
        self.tasks.iter().find(|task| task.name == dataset)
    }

    /// The model of that name.
    pub fn model(&self, name: &str) -> Option<&Contender> {
        self.models.iter().find(|model| model.name == name)
    }

    /// What became of a model on a dataset.
    pub fn run(&self, dataset: &str, model: &str) -> Option<&Run> {
        self.runs.iter().find(|run| run.dataset == dataset && run.model == model)
    }

    /// A model's predictions on a dataset, if it ran there.
    pub fn trial(&self, dataset: &str, model: &str) -> Option<&Trial> {
        self.run(dataset, model)?.trial()
    }

    /// A model's score on a dataset's pooled held-out predictions, if it ran there and the measure is defined.
    pub fn score(&self, dataset: &str, model: &str, target: Target, measure: Measure) -> Option<f64> {
        self.trial(dataset, model)?.score(target, measure)
    }
}

/// How a study was run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// What the study is called.
    pub title: String,
    /// The command that runs it again, which is empty for a study made in Rust.
    pub command: String,
    /// The release that ran it.
    pub version: String,
    /// The seed.
    pub seed: Seed,
    /// The level of its intervals.
    pub level: Level,
    /// What a reader must know before anything else, such as that synthetic data stood in for the public files.
    pub notices: Vec<String>,
}

/// Where a model's predictions come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// The study fitted it.
    Fitted,
    /// They are a person's estimates, recorded in the dataset.
    Expert,
    /// Another program made them, on the study's folds.
    Outside,
}

/// A model as a study records it: an [`Entry`] without its estimator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contender {
    /// Its name.
    pub name: String,
    /// One line on what it is.
    pub summary: String,
    /// Its family.
    pub family: Family,
    /// Whether it stands for its family in tests across datasets.
    pub leads_family: bool,
    /// Whether it is one of the trivial baselines that every model has to beat.
    pub trivial: bool,
    /// Whether the study gave its estimates intervals.
    pub intervals: bool,
    /// The datasets that its built-in constants were fitted to.
    pub has_seen: Vec<String>,
    /// Its parameters as a JSON object, or null unless the study fitted it.
    pub parameters: serde_json::Value,
    /// Where its predictions come from.
    pub origin: Origin,
}

impl Contender {
    /// The name under which a dataset's recorded estimates are scored.
    pub const EXPERT: &str = "expert";

    /// A model that the study does not fit, in a family of its own.
    pub fn given(name: &str, summary: &str, origin: Origin) -> Self {
        Self {
            name: name.to_owned(),
            summary: summary.to_owned(),
            family: name.into(),
            leads_family: origin == Origin::Outside,
            trivial: false,
            intervals: false,
            has_seen: Vec::new(),
            parameters: serde_json::Value::Null,
            origin,
        }
    }

    /// Whether its built-in constants were fitted to the task's test projects, so that its results are not held out.
    pub fn has_seen(&self, task: &Task) -> bool {
        self.has_seen.contains(&task.about.tested)
    }
}

impl From<&Entry> for Contender {
    fn from(entry: &Entry) -> Self {
        Self {
            family: entry.family.clone(),
            leads_family: entry.leads_family,
            trivial: entry.trivial,
            intervals: entry.intervals,
            has_seen: entry.has_seen.clone(),
            parameters: entry.parameters(),
            ..Self::given(&entry.name, &entry.summary, Origin::Fitted)
        }
    }
}

/// One model on one dataset.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// The task's name.
    pub dataset: String,
    /// The model's name.
    pub model: String,
    /// What became of it.
    pub outcome: Outcome,
}

impl Run {
    /// The predictions, if the model ran.
    pub fn trial(&self) -> Option<&Trial> {
        if let Outcome::Done(trial) = &self.outcome { Some(trial) } else { None }
    }
}

/// What became of some work. A model that fails on one fold has failed on the dataset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome<T = Trial> {
    /// It ran.
    Done(T),
    /// The dataset lacks what the model needs, or is past its limits. The text continues "not applicable, because".
    NotApplicable(String),
    /// The model gave an error, panicked or returned estimates that are not positive numbers.
    Failed(String),
}

impl<T> Outcome<T> {
    /// Why there are no predictions, as a clause for people to read.
    pub fn excuse(&self) -> Option<String> {
        match self {
            Self::Done(_) => None,
            Self::NotApplicable(reason) => Some(format!("not applicable, because {reason}")),
            Self::Failed(reason) => Some(format!("failed: {reason}")),
        }
    }
}

/// A model's held-out predictions on every fold of a dataset.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial {
    /// In the order of repeat, fold, target and project. All models that predict a target on a dataset have the same
    /// rows for it, in the same order.
    pub predictions: Vec<Prediction>,
    /// One for each fold. There are none unless the study fitted the model.
    pub fits: Vec<Fit>,
    /// What the model fitted on the first fold has to show.
    pub exhibits: Vec<Exhibit>,
}

impl Trial {
    /// The predictions of one target.
    pub fn of(&self, target: Target) -> impl Iterator<Item = &Prediction> + Clone {
        self.predictions.iter().filter(move |prediction| prediction.target == target)
    }

    /// The actual and the predicted values of one target, pooled over folds and repeats.
    pub fn pairs(&self, target: Target) -> (Vec<f64>, Vec<f64>) {
        self.of(target).map(|prediction| (prediction.actual, prediction.predicted)).unzip()
    }

    /// The score of the pooled predictions, as in the report.
    pub fn score(&self, target: Target, measure: Measure) -> Option<f64> {
        let sample = crate::stats::Sample::new(self.of(target).map(|prediction| (prediction.row, prediction.actual)));
        sample.score(measure, &self.pairs(target).1)
    }

    /// The mean seconds of one fit, tuning included, if the study fitted the model.
    pub fn seconds(&self) -> Option<f64> {
        (!self.fits.is_empty()).then(|| effort_core::summary::mean(self.fits.iter().map(|fit| fit.seconds)))
    }
}

/// One fit on one fold.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    /// The repeat, counted from 1.
    pub repeat: usize,
    /// The fold, counted from 1.
    pub fold: usize,
    /// The seconds that it took, with tuning and without intervals.
    pub seconds: f64,
    /// What it decided for itself.
    pub settings: Vec<Setting>,
}

/// One held-out estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// The repeat, counted from 1.
    pub repeat: usize,
    /// The fold, counted from 1.
    pub fold: usize,
    /// The project's place in its task's projects, counted from 0.
    pub index: usize,
    /// Its place among the file's data rows, counted from 1.
    pub row: usize,
    /// What is estimated.
    pub target: Target,
    /// The outcome.
    pub actual: f64,
    /// The estimate. It is finite, and positive unless it was made outside.
    pub predicted: f64,
    /// Its bounds, if the model has intervals.
    pub interval: Option<Interval>,
}
