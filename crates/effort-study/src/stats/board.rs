//! All models on one dataset.

use effort_core::{
    Seed, Target,
    measures::Measure,
    summary::{mean, median},
};

use super::{
    Comparison, Sample, Scores,
    contest::{compare, settled},
    effect_against_guessing,
};
use crate::{Contender, Origin, Results, Task, Trial};

/// How a model's prediction intervals did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coverage {
    /// The share of them that held the actual value.
    pub share: f64,
    /// The median of the upper bound over the lower one.
    pub width: f64,
}

impl Coverage {
    fn of(trial: &Trial, target: Target) -> Option<Self> {
        let bounded = || trial.of(target).filter_map(|prediction| Some((prediction.actual, prediction.interval?)));
        let share = mean(bounded().map(|(actual, bounds)| f64::from((bounds.lower..=bounds.upper).contains(&actual))));
        let width = median(bounded().map(|(_, bounds)| bounds.upper / bounds.lower));
        share.is_finite().then_some(Self { share, width })
    }
}

/// One model on a [`Board`].
#[derive(Clone, Debug)]
pub struct Place<'a> {
    /// The model.
    pub model: &'a Contender,
    /// Its predictions.
    pub trial: &'a Trial,
    /// Whether its built-in constants were fitted to these projects, so that its scores are not held out.
    pub has_seen: bool,
    /// Its scores, with their intervals.
    pub scores: Scores,
    /// Each project's absolute error, averaged over the repeats.
    pub errors: Vec<f64>,
    /// The effect size of its SA.
    pub effect: Option<f64>,
    /// How it compares with the others, project by project.
    pub comparison: Comparison,
    /// How its intervals did, if it has any.
    pub coverage: Option<Coverage>,
}

impl Place<'_> {
    /// Its score in one measure, if that is defined.
    pub fn score(&self, measure: Measure) -> Option<f64> {
        self.scores.get(&measure).map(|score| score.value)
    }
}

/// The models that estimated one target on one dataset.
#[derive(Clone, Debug)]
pub struct Board<'a> {
    /// The dataset.
    pub task: &'a Task,
    /// What was estimated.
    pub target: Target,
    /// The number of projects that were tested.
    pub projects: usize,
    /// At least one model, from the smallest MAE.
    pub places: Vec<Place<'a>>,
    /// The first of `places` whose scores are held out, and that is not the expert.
    pub best: Option<usize>,
    /// The first of `places` that is a trivial baseline.
    pub baseline: Option<usize>,
}

impl<'a> Board<'a> {
    pub(super) fn of(results: &'a Results, task: &'a Task, target: Target, seed: Seed) -> Option<Self> {
        let estimated = results.models.iter().filter_map(|model| {
            let trial = results.trial(&task.name, &model.name)?;
            let (actual, predicted) = trial.pairs(target);
            let mae = Measure::Mae.of(&actual, &predicted).unwrap_or(f64::INFINITY);
            (!predicted.is_empty()).then_some((model, trial, predicted, mae))
        });
        let mut estimated: Vec<_> = estimated.collect();
        estimated.sort_by(|a, b| a.3.total_cmp(&b.3));
        let sample = Sample::new(estimated.first()?.1.of(target).map(|one| (one.index, one.actual)));
        let predicted: Vec<&[f64]> = estimated.iter().map(|(_, _, predicted, _)| &predicted[..]).collect();
        let errors = settled(predicted.iter().map(|predicted| sample.errors(predicted)).collect());
        let best = estimated.iter().position(|(model, ..)| !model.has_seen(task) && model.origin != Origin::Expert);
        let baseline = estimated.iter().position(|(model, ..)| model.trivial);
        let (scores, comparisons) =
            rayon::join(|| sample.scores(&predicted, seed), || compare(&errors, best, baseline));
        let rows = estimated.iter().zip(scores).zip(errors).zip(comparisons);
        let places = rows.map(|(((&(model, trial, _, mae), scores), errors), comparison)| Place {
            model,
            trial,
            has_seen: model.has_seen(task),
            scores,
            errors,
            effect: effect_against_guessing(sample.outcomes(), mae),
            comparison,
            coverage: Coverage::of(trial, target),
        });
        Some(Self { task, target, projects: sample.outcomes().len(), places: places.collect(), best, baseline })
    }

    /// The place of the model of that name.
    pub fn place(&self, model: &str) -> Option<&Place<'a>> {
        self.places.iter().find(|place| place.model.name == model)
    }
}
