//! Random guessing, the benchmark of Shepperd and MacDonell (2012): a project is given the outcome of another.

use effort_core::{
    Seed,
    summary::{deviation, mean, quantile},
};
use rand::RngExt;

use super::{ALPHA, Sample};

/// The runs of guessing from which its quantile is taken, as in the paper.
const RUNS: usize = 1000;

/// How well guessing does on a dataset. A guess is never of the project's own unit.
///
/// ```
/// use effort_study::stats::{Guessing, Sample};
/// // The guesses miss by 1, 5 and 6: their mean is 4, and their variance 14 / 3.
/// let guessing = Guessing::of(&Sample::new([(1, 1.0), (2, 2.0), (3, 7.0)]), effort_core::Seed(1)).unwrap();
/// assert_eq!(guessing.mae, 4.0);
/// assert!((guessing.effect(1.0).unwrap() - 3.0 / (14.0f64 / 3.0).sqrt()).abs() < 1e-12);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guessing {
    /// The exact mean of a guess's absolute error, MAE₀.
    pub mae: f64,
    /// The exact standard deviation of that error, s₀.
    pub deviation: f64,
    /// The MAE that only one run of guessing in twenty gets below. A model that does not is no better than luck.
    pub lucky_mae: f64,
}

impl Guessing {
    /// Nothing, unless there are two units with different outcomes.
    pub fn of(sample: &Sample, seed: Seed) -> Option<Self> {
        let mae = Gaps::new(sample).mean(|_| 1.0);
        if !(mae > 0.0 && mae.is_finite()) {
            return None;
        }
        let mut rng = seed.rng();
        let lucky_mae = quantile((0..RUNS).map(|_| run(&sample.outcomes, &mut rng)), ALPHA);
        Some(Self { mae, deviation: (mean_square(&sample.outcomes) - mae * mae).max(0.0).sqrt(), lucky_mae })
    }

    /// The effect size of a model's standardised accuracy, Glass's Δ = (MAE₀ - MAE) / s₀, if a guess's error varies.
    pub fn effect(&self, mae: f64) -> Option<f64> {
        (self.deviation > 1e-6 * self.mae).then(|| (self.mae - mae) / self.deviation)
    }

    /// The standardised accuracy of [`lucky_mae`](Self::lucky_mae).
    pub fn lucky_sa(&self) -> f64 {
        1.0 - self.lucky_mae / self.mae
    }
}

/// The MAE of one run, in which each unit is given an outcome of another.
fn run(units: &[Vec<f64>], rng: &mut impl RngExt) -> f64 {
    mean(units.iter().enumerate().map(|(unit, outcomes)| {
        let other = &units[(unit + rng.random_range(1..units.len())) % units.len()];
        // A fraction takes as much of the generator's stream whatever the size of the unit.
        let guess = other[(rng.random::<f64>() * other.len() as f64) as usize];
        mean(outcomes.iter().map(|outcome| (outcome - guess).abs()))
    }))
}

/// The mean of (yᵢ - yⱼ)² between units: twice the sample variance of their means, and twice the variance within them.
fn mean_square(units: &[Vec<f64>]) -> f64 {
    let count = units.len() as f64;
    let means: Vec<f64> = units.iter().map(|outcomes| mean(outcomes.iter().copied())).collect();
    let between = deviation(&means).powi(2) * count / (count - 1.0);
    let within = mean(units.iter().map(|outcomes| deviation(outcomes).powi(2)));
    2.0 * (between + within)
}

/// The gaps |yᵢ - yⱼ| between the projects of a sample.
pub(super) struct Gaps<'a> {
    sample: &'a Sample,
    /// For each unit, the mean gap over all ordered pairs of its own projects.
    within: Vec<f64>,
}

impl<'a> Gaps<'a> {
    pub(super) fn new(sample: &'a Sample) -> Self {
        let within = |own: &Vec<f64>| sum_of_gaps(own.iter().map(|&outcome| (outcome, 1.0 / own.len() as f64)), 1.0);
        Self { sample, within: sample.outcomes.iter().map(within).collect() }
    }

    /// The mean gap between different units, in a resample that has each unit as often as `copies` says. Two copies of
    /// one unit are no pair.
    pub(super) fn mean(&self, copies: impl Fn(usize) -> f64) -> f64 {
        let units = self.within.len() as f64;
        let weighted = self.sample.projects.iter().map(|one| (one.outcome, one.share * copies(one.unit)));
        let (mut gaps, mut pairs) = (sum_of_gaps(weighted, units), units * units);
        for (unit, within) in self.within.iter().enumerate() {
            gaps -= copies(unit).powi(2) * within;
            pairs -= copies(unit).powi(2);
        }
        gaps / pairs
    }
}

/// Σ wᵢ wⱼ |yᵢ - yⱼ| over the ascending (y, w), whose weights add up to `total`. Each step between neighbours is part of
/// the gap of every pair that it parts.
fn sum_of_gaps(ascending: impl Iterator<Item = (f64, f64)>, total: f64) -> f64 {
    let (mut sum, mut below, mut previous) = (0.0, 0.0, 0.0);
    for (outcome, weight) in ascending.filter(|&(_, weight)| weight > 0.0) {
        sum += (outcome - previous) * below * (total - below);
        (below, previous) = (below + weight, outcome);
    }
    2.0 * sum
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;

    #[test]
    fn a_guess_is_of_another_group() {
        // Between {1, 3} and {10} the gaps are 9 and 7, between {1, 3} and {20} 19 and 17, and the last is 10.
        let sample = Sample::grouped([(0, 0, 1.0), (1, 0, 3.0), (2, 1, 10.0), (3, 2, 20.0)]);
        let guessing = Guessing::of(&sample, Seed(1)).unwrap();
        assert_relative_eq!(guessing.mae, (8.0 + 18.0 + 10.0) / 3.0);
        assert_relative_eq!(guessing.deviation.powi(2), (65.0 + 325.0 + 100.0) / 3.0 - 144.0, max_relative = 1e-12);
    }

    #[test]
    fn the_lucky_run_is_at_the_normal_quantile_of_many_projects() {
        // For outcomes spread evenly over 0 to 1, MAE₀ is 1/3, and given its project a guess's error has a mean
        // variance of 1/6 - 7/60 = 1/20.
        let sample = Sample::new((0..400).map(|index| (index, index as f64 / 400.0)));
        let expected = 1.0 / 3.0 - 1.645 * (0.05f64 / 400.0).sqrt();
        assert_relative_eq!(Guessing::of(&sample, Seed(1)).unwrap().lucky_mae, expected, epsilon = 0.003);
    }

    #[test]
    fn guesses_that_never_vary_give_no_effect_size() {
        assert_eq!(Guessing::of(&Sample::new((0..7).map(|index| (index, 0.1))), Seed(1)), None);
        assert_eq!(Guessing::of(&Sample::new([(1, 1.0), (2, 3.0)]), Seed(1)).unwrap().effect(1.0), None);
    }
}
