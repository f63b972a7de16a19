//! Percentile bootstrap intervals of every measure, from resamples of whole units.

use effort_core::{
    Seed,
    intervals::Interval,
    measures::Measure,
    summary::{mean, quantile},
};
use rand::RngExt;
use rayon::prelude::*;

use super::{
    ALPHA, Sample,
    guessing::Gaps,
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

impl Sample {
    /// A measure of the estimates, in which each unit counts once.
    pub fn score(&self, measure: Measure, predicted: &[f64]) -> Option<f64> {
        let score = if measure == Measure::Sa {
            Some(1.0 - mean(self.errors(predicted)) / Gaps::new(self).mean(|_| 1.0))
        } else if self.weight.iter().all(|&weight| weight == 1.0) {
            measure.of(&self.actual, predicted)
        } else {
            let each_once = Resamples::new(self, &Gaps::new(self), &vec![[1.0; LANES]; self.units()]);
            let scores = Measure::ALL.into_iter().zip(Terms::new(self, predicted).score(&each_once));
            scores.filter(|&(other, _)| other == measure).map(|(_, lanes)| lanes[0]).next()
        };
        score.filter(|score| score.is_finite())
    }

    /// Every measure of each model's estimates, on the same resamples for all. A unit is drawn with all its estimates.
    pub fn scores(&self, models: &[&[f64]], seed: Seed) -> Vec<Scores> {
        let prepared: Vec<Terms> = models.par_iter().map(|predicted| Terms::new(self, predicted)).collect();
        let (blocks, gaps) = (if self.units() > 1 { RESAMPLES / LANES } else { 0 }, Gaps::new(self));
        let block = |block| {
            let resamples = Resamples::new(self, &gaps, &self.draw(seed.nth(block)));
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

    /// How often each unit is drawn, in each of [`LANES`] resamples.
    pub(super) fn draw(&self, seed: Seed) -> Vec<Lanes> {
        let (mut rng, units) = (seed.rng(), self.units());
        let mut drawn = vec![[0.0; LANES]; units];
        (0..units * LANES).for_each(|draw| drawn[rng.random_range(0..units)][draw % LANES] += 1.0);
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
