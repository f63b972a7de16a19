//! The Bayesian signed-rank test with a region of practical equivalence (Benavoli, Corani, Demšar and Zaffalon 2017).

use effort_core::Seed;
use rand::RngExt;
use rand_distr::{Exp1, StandardNormal};

/// The draws from the posterior, which make a chance good to about half a percent.
pub const DRAWS: usize = 10_000;

/// The chances of three statements about a model against a reference. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// Its error is smaller, by more than the region of practical equivalence.
    pub better: f64,
    /// The difference lies within that region.
    pub equivalent: f64,
    /// Its error is larger, by more than that region.
    pub worse: f64,
}

/// The Bayesian signed-rank test of `differences`, each a model's error less the reference's. Those within ±`rope` are
/// of no practical account.
///
/// The prior is a Dirichlet process of strength ½ at zero. Each draw from the posterior weighs the means of all pairs of
/// differences, and a chance is the share of the draws in which its region has the most weight, as in `baycomp`.
///
/// ```
/// let chances = effort_study::stats::bayesian_signed_rank(&[0.01, -0.02, 0.0, 0.01], 0.05, effort_core::Seed(1));
/// assert_eq!(chances.equivalent, 1.0);
/// ```
pub fn bayesian_signed_rank(differences: &[f64], rope: f64, seed: Seed) -> Chances {
    let mut values = differences.to_vec();
    values.sort_unstable_by(f64::total_cmp);
    let prior = values.partition_point(|&value| value < 0.0);
    values.insert(prior, 0.0);
    let (left, right) = (Edge::new(&values, -rope), Edge::new(&values, rope));

    let mut rng = seed.rng();
    let mut wins = [0; 3];
    // Gamma variates in proportion to a Dirichlet draw, as running sums from 0.
    let mut running = vec![0.0; values.len() + 1];
    for _ in 0..DRAWS {
        for index in 0..values.len() {
            let weight: f64 =
                if index == prior { rng.sample::<f64, _>(StandardNormal).powi(2) / 2.0 } else { rng.sample(Exp1) };
            running[index + 1] = running[index] + weight;
        }
        let (better, not_worse) = (left.weight_below(&running), right.weight_below(&running));
        let (equivalent, worse) = (not_worse - better, running[values.len()].powi(2) - not_worse);
        wins[if equivalent >= better.max(worse) {
            1
        } else if better > worse {
            0
        } else {
            2
        }] += 1;
    }
    let [better, equivalent, worse] = wins.map(|wins| f64::from(wins) / DRAWS as f64);
    Chances { better, equivalent, worse }
}

/// For each of the ascending values, how many partners give a pair's mean below an edge, and how many at most at it.
struct Edge(Vec<(usize, usize)>);

impl Edge {
    fn new(ascending: &[f64], edge: f64) -> Self {
        let partners = |own: &f64| {
            let below = ascending.partition_point(|other| own + other < 2.0 * edge);
            (below, ascending.partition_point(|other| own + other <= 2.0 * edge))
        };
        Self(ascending.iter().map(partners).collect())
    }

    /// Σ wᵢ wⱼ over the pairs below the edge, from the running sums of the weights. A pair on the edge counts half.
    fn weight_below(&self, running: &[f64]) -> f64 {
        let weights = running.array_windows().map(|[before, after]| after - before);
        weights.zip(&self.0).map(|(weight, &(below, up_to))| weight * (running[below] + running[up_to]) / 2.0).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected chances are those of `baycomp.SignedRankTest.probs`, from 200,000 draws.
    fn check(differences: &[f64], rope: f64, expected: [f64; 3]) {
        let Chances { better, equivalent, worse } = bayesian_signed_rank(differences, rope, Seed(1));
        approx::assert_abs_diff_eq!([better, equivalent, worse][..], expected[..], epsilon = 0.015);
    }

    #[test]
    fn agrees_with_baycomp() {
        check(&[-0.21, -0.08, 0.03, -0.12, 0.15, -0.02, -0.3, 0.06, -0.05, 0.01, -0.11], 0.05, [0.5974, 0.3956, 0.007]);
        check(&[0.02, -0.04, 0.09, 0.01, 0.12, 0.05, -0.01, 0.08], 0.05, [0.0, 0.7839, 0.2161]);
        check(&[-2.0, 1.0, 1.0, 0.0, 3.0, -1.0, -2.0, 2.0], 1.0, [0.031, 0.8418, 0.1273]);
        check(&[-0.4, -0.3], 0.05, [0.9644, 0.0356, 0.0]);
    }
}
