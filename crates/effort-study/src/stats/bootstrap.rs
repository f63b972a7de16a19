//! Percentile bootstrap intervals of every measure, from resamples of whole projects.

use effort_core::{
    Seed,
    intervals::Interval,
    measures::{Measure, guessing_error},
    summary::{mean, quantile},
};
use rand::Rng;
use rayon::prelude::*;

use super::{
    ALPHA,
    resample::{LANES, Lanes, Resamples, Terms},
};

/// The number of bootstrap resamples.
pub const RESAMPLES: usize = 1000;

/// A figure and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The figure.
    pub value: f64,
    /// Its 95% bootstrap interval, unless it is undefined in most resamples.
    pub interval: Option<Interval>,
}

impl Score {
    fn new(value: f64, draws: impl Iterator<Item = f64>) -> Self {
        let draws: Vec<f64> = draws.filter(|draw| draw.is_finite()).collect();
        let at = |fraction| quantile(draws.iter().copied(), fraction);
        let interval = Interval { lower: at(ALPHA / 2.0), upper: at(1.0 - ALPHA / 2.0) };
        Self { value, interval: (2 * draws.len() > RESAMPLES).then_some(interval) }
    }
}

/// One model's score in each measure that is defined for it.
pub type Scores = std::collections::BTreeMap<Measure, Score>;

/// The mean of `values`, with the interval from resampling them.
pub fn mean_with_interval(values: &[f64], seed: Seed) -> Score {
    let mut rng = seed.rng();
    let draw = |_| mean(values.iter().map(|_| values[rng.random_range(0..values.len())]));
    Score::new(mean(values.iter().copied()), (0..if values.len() > 1 { RESAMPLES } else { 0 }).map(draw))
}

/// The held-out estimates that every model makes of a dataset: one for each project in each repeat that tests it.
///
/// ```
/// use effort_core::{Seed, measures::Measure};
/// let sample = effort_study::stats::Sample::new([(1, 10.0), (2, 20.0), (1, 10.0), (2, 20.0)]);
/// let estimates = [11.0, 24.0, 13.0, 20.0];
/// assert_eq!(sample.errors(&estimates), [2.0, 2.0]);
/// assert_eq!(sample.scores(&[&estimates], Seed(1))[0][&Measure::Sa].value, 0.8);
/// ```
#[derive(Clone, Debug)]
pub struct Sample {
    /// For each estimate, its project's index in `outcomes`.
    pub(super) project: Vec<usize>,
    pub(super) actual: Vec<f64>,
    /// Each project's outcome, ascending.
    pub(super) outcomes: Vec<f64>,
}

impl Sample {
    /// From the row and the actual value that each estimate is of.
    pub fn new(estimated: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let estimated: Vec<(usize, f64)> = estimated.into_iter().collect();
        let order = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0));
        let mut projects = estimated.clone();
        projects.sort_unstable_by(order);
        projects.dedup();
        Self {
            project: estimated.iter().map(|one| projects.partition_point(|other| order(other, one).is_lt())).collect(),
            actual: estimated.iter().map(|one| one.1).collect(),
            outcomes: projects.iter().map(|project| project.1).collect(),
        }
    }

    /// The actual value of each project, once, in ascending order.
    pub fn outcomes(&self) -> &[f64] {
        &self.outcomes
    }

    /// The absolute error of each project of [`outcomes`](Self::outcomes), averaged over the repeats.
    pub fn errors(&self, predicted: &[f64]) -> Vec<f64> {
        let mut totals = vec![(0.0, 0.0); self.outcomes.len()];
        for ((&project, actual), predicted) in self.project.iter().zip(&self.actual).zip(predicted) {
            totals[project] = (totals[project].0 + (actual - predicted).abs(), totals[project].1 + 1.0);
        }
        totals.into_iter().map(|(sum, count)| sum / count).collect()
    }

    /// A measure of the pooled estimates. A guess for SA is never of the same project in another repeat.
    pub fn score(&self, measure: Measure, predicted: &[f64]) -> Option<f64> {
        match measure {
            Measure::Sa => Some(1.0 - self.score(Measure::Mae, predicted)? / guessing_error(&self.outcomes)),
            _ => measure.of(&self.actual, predicted),
        }
        .filter(|score| score.is_finite())
    }

    /// Every measure of each model's estimates, on the same resamples for all. A project is drawn with all its repeats.
    pub fn scores(&self, models: &[&[f64]], seed: Seed) -> Vec<Scores> {
        let prepared: Vec<Terms> = models.par_iter().map(|predicted| Terms::new(self, predicted)).collect();
        let blocks = if self.outcomes.len() > 1 { RESAMPLES / LANES } else { 0 };
        let block = |block| {
            let resamples = Resamples::new(self, self.draw(seed.nth(block)));
            prepared.iter().map(|terms| terms.score(&resamples)).collect::<Vec<_>>()
        };
        let blocks: Vec<_> = (0..blocks).into_par_iter().map(block).collect();
        let scores = |(model, predicted): (usize, &&[f64])| {
            let scored = Measure::ALL.into_iter().enumerate().filter_map(|(index, measure)| {
                let draws = blocks.iter().flat_map(|block| block[model][index]);
                Some((measure, Score::new(self.score(measure, predicted)?, draws)))
            });
            scored.collect()
        };
        models.par_iter().enumerate().map(scores).collect()
    }

    pub(super) fn draw(&self, seed: Seed) -> Vec<Lanes> {
        let (mut rng, projects) = (seed.rng(), self.outcomes.len());
        let mut drawn = vec![[0.0; LANES]; projects];
        (0..projects * LANES).for_each(|draw| drawn[rng.random_range(0..projects)][draw % LANES] += 1.0);
        drawn
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn the_interval_is_scipys_however_often_the_split_is_repeated() {
        // scipy.stats.bootstrap, with the percentile method and 400,000 resamples, gives 10.075 to 15.375. A bound from
        // 1,000 resamples has a standard error of 0.12.
        let errors: Vec<f64> = (0..40).map(|i| f64::from(i * i * 7 % 31 + 1)).collect();
        let mut found = vec![mean_with_interval(&errors, Seed(1))];
        for repeats in [1, 10] {
            let sample = Sample::new((0..40 * repeats).map(|i| (i % 40, 100.0)));
            let predicted: Vec<f64> = (0..40 * repeats).map(|i| 100.0 + errors[i % 40]).collect();
            found.push(sample.scores(&[&predicted], Seed(1))[0][&Measure::Mae]);
        }
        for interval in found.iter().map(|score| score.interval.unwrap()) {
            assert_abs_diff_eq!([interval.lower, interval.upper][..], [10.075, 15.375][..], epsilon = 0.36);
        }
    }

    #[test]
    fn what_is_undefined_is_left_out() {
        let scores = &Sample::new([(1, 5.0)]).scores(&[&[4.0]], Seed(1))[0];
        assert_eq!(scores[&Measure::Mae], Score { value: 1.0, interval: None });
        assert!(!scores.contains_key(&Measure::Sa) && !scores.contains_key(&Measure::Pearson));
        assert!(Sample::new([]).scores(&[&[]], Seed(1))[0].is_empty());
    }
}
