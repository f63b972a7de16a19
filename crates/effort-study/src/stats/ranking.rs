//! Models across datasets.

use std::cmp::Reverse;

use effort_core::{
    Seed,
    measures::Measure,
    summary::{mean, ranks},
};

use super::{
    Board, Comparison, Friedman, Place, Score,
    contest::{compare, settled},
    friedman, mean_with_interval,
};
use crate::{Contender, Origin, Standing, Task};

/// Why a dataset has no part in a ranking across datasets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exclusion<'a> {
    /// It shares projects with this one, which counts.
    Overlaps(&'a Task),
    /// It is synthetic, and others are real.
    Synthetic,
    /// Its test projects do not differ, so SA is undefined.
    NoSpread,
}

/// One model in a [`Ranking`].
#[derive(Clone, Debug)]
pub struct Ranked<'a> {
    /// The model.
    pub model: &'a Contender,
    /// Its place on each dataset that counts.
    pub places: Vec<&'a Place<'a>>,
    /// Its mean SA, with the interval from resampling the datasets.
    pub sa: Score,
    /// Its mean rank by MAE among the ranked models.
    pub mean_rank: f64,
    /// How it compares with the others, dataset by dataset.
    pub comparison: Comparison,
}

impl Ranked<'_> {
    /// Whether its built-in constants were fitted to one of the datasets.
    pub fn has_seen(&self) -> bool {
        self.places.iter().any(|place| place.has_seen)
    }

    /// The mean over the datasets of a figure that each of them has.
    pub fn mean(&self, figure: impl Fn(&Place) -> Option<f64>) -> Option<f64> {
        self.places.iter().map(|place| figure(place)).collect::<Option<Vec<f64>>>().map(mean)
    }
}

/// The models that ran on every dataset that counts.
#[derive(Clone, Debug)]
pub struct Ranking<'a> {
    /// The datasets that count. No two share a project.
    pub boards: Vec<&'a Board<'a>>,
    /// The other datasets.
    pub excluded: Vec<(&'a Board<'a>, Exclusion<'a>)>,
    /// The models, from the highest mean SA.
    pub models: Vec<Ranked<'a>>,
    /// The first of `models` whose scores are all held out, and that is not the expert.
    pub best: Option<usize>,
    /// The first of `models` that is a trivial baseline.
    pub baseline: Option<usize>,
}

impl<'a> Ranking<'a> {
    /// Ranks by mean SA on those of `boards` that count. Of datasets that share projects, an original goes before a
    /// restatement, and then the largest.
    pub fn of(boards: impl IntoIterator<Item = &'a Board<'a>>, seed: Seed) -> Self {
        let (boards, excluded) = count(boards.into_iter().collect());
        let everywhere = boards.iter().take(1).flat_map(|board| &board.places).filter_map(|first| {
            let places: Vec<_> = boards.iter().map(|board| board.place(&first.model.name)).collect::<Option<_>>()?;
            let sa: Vec<f64> = places.iter().map(|place| place.score(Measure::Sa)).collect::<Option<_>>()?;
            Some((first.model, places, mean_with_interval(&sa, seed)))
        });
        let mut rows: Vec<_> = everywhere.collect();
        rows.sort_by(|a, b| b.2.value.total_cmp(&a.2.value));
        let errors = settled(rows.iter().map(|(_, places, _)| relative_errors(places)).collect());
        let ranks: Vec<Vec<f64>> = by_dataset(&errors).iter().map(|errors| ranks(errors)).collect();
        let best = rows.iter().position(|(model, places, _)| {
            model.origin != Origin::Expert && places.iter().all(|place| !place.has_seen)
        });
        let baseline = rows.iter().position(|(model, ..)| model.trivial);
        let models = rows.into_iter().zip(compare(&errors, best, baseline)).enumerate();
        let models = models.map(|(row, ((model, places, sa), comparison))| Ranked {
            model,
            places,
            sa,
            mean_rank: mean(ranks.iter().map(|ranks| ranks[row])),
            comparison,
        });
        Self { models: models.collect(), boards, excluded, best, baseline }
    }

    /// The row of the model of that name, if it is ranked.
    pub fn position(&self, model: &str) -> Option<usize> {
        self.models.iter().position(|ranked| ranked.model.name == model)
    }

    /// Friedman's test of the ranked models that lead their families, if there are two of them and two datasets.
    pub fn families(&self) -> Option<(Vec<&Ranked<'a>>, Friedman)> {
        let leaders: Vec<_> = self.models.iter().filter(|ranked| ranked.model.leads_family).collect();
        let errors = settled(leaders.iter().map(|ranked| relative_errors(&ranked.places)).collect());
        Some((leaders, friedman(&by_dataset(&errors))?))
    }
}

/// MAE over the error of guessing, which has one scale on all datasets.
fn relative_errors(places: &[&Place]) -> Vec<f64> {
    places.iter().filter_map(|place| place.score(Measure::Sa)).map(|sa| 1.0 - sa).collect()
}

fn by_dataset(by_model: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let datasets = by_model.first().map_or(0, Vec::len);
    (0..datasets).map(|dataset| by_model.iter().map(|errors| errors[dataset]).collect()).collect()
}

/// The boards that count and those that do not, each in the given order.
fn count<'a>(boards: Vec<&'a Board<'a>>) -> (Vec<&'a Board<'a>>, Vec<(&'a Board<'a>, Exclusion<'a>)>) {
    let any_real = boards.iter().any(|board| !board.task.is_synthetic());
    let share_projects = |a: &Task, b: &Task| {
        let (a, b) = (&a.about, &b.about);
        a.tested == b.tested || a.overlaps.contains(&b.tested) || b.overlaps.contains(&a.tested)
    };
    let mut order: Vec<usize> = (0..boards.len()).collect();
    order.sort_by_key(|&at| (boards[at].task.about.standing == Standing::Supplement, Reverse(boards[at].projects)));
    let (mut counted, mut exclusions) = (Vec::<&Task>::new(), vec![None; boards.len()]);
    for at in order {
        let Board { task, places, .. } = boards[at];
        exclusions[at] = if task.is_synthetic() && any_real {
            Some(Exclusion::Synthetic)
        } else if places.iter().all(|place| place.score(Measure::Sa).is_none()) {
            Some(Exclusion::NoSpread)
        } else {
            counted.iter().find(|other| share_projects(task, other)).map(|other| Exclusion::Overlaps(other))
        };
        counted.extend(exclusions[at].is_none().then_some(task));
    }
    let judged = || boards.iter().copied().zip(exclusions.iter().copied());
    let kept = judged().filter(|(_, exclusion)| exclusion.is_none()).map(|(board, _)| board);
    (kept.collect(), judged().filter_map(|(board, exclusion)| Some((board, exclusion?))).collect())
}
