//! The search for weights by interval halving.

use effort_core::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::Design;

/// When the search stops.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Search {
    /// It stops once no candidate's cost changes by this much from one iteration to the next (equation 39).
    pub tolerance: f64,
    /// The most iterations.
    pub iterations: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self { tolerance: 0.01, iterations: 30 }
    }
}

/// One pass over the array.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Iteration {
    /// Each weight's levels, ascending.
    pub levels: Vec<Vec<f64>>,
    /// Each candidate's cost.
    pub costs: Vec<f64>,
    /// The cheapest candidate, counted from 0.
    pub winner: usize,
}

impl Search {
    pub(crate) fn check(&self) -> Result<()> {
        Error::unless_in("tolerance", self.tolerance, 0.0..=1e6)?;
        // After 53 halvings an interval is narrower than the rounding of its ends.
        Error::unless_in("iterations", self.iterations, 1..=60)
    }

    /// The last iteration's winning weights under `cost`, and every iteration.
    ///
    /// ```
    /// use effort_taguchi::{Design, Search};
    /// let (weights, trace) = Search::default().run(&Design::l9(), |w| w.iter().map(|w| (w - 0.5).abs()).sum())?;
    /// assert!(weights.iter().all(|w| (w - 0.5).abs() < 0.01));
    /// assert_eq!(trace[0].levels[0], [-1.0, 0.0, 1.0]);
    /// # Ok::<(), effort_core::Error>(())
    /// ```
    pub fn run(&self, design: &Design, cost: impl Fn(&[f64]) -> f64) -> Result<(Vec<f64>, Vec<Iteration>)> {
        self.check()?;
        design.check()?;
        let (columns, counts) = (design.assignment(), design.array.levels());
        let level_indices = |row: &Vec<u8>| columns.iter().map(|&column| usize::from(row[column] - 1)).collect();
        let candidates: Vec<Vec<usize>> = design.array.rows().iter().map(level_indices).collect();
        let mut levels: Vec<Vec<f64>> = columns.iter().map(|&column| spread(-1.0, 2.0, counts[column])).collect();
        let mut trace: Vec<Iteration> = Vec::new();
        loop {
            let weights = |candidate: &Vec<usize>| -> Vec<f64> {
                candidate.iter().zip(&levels).map(|(&level, levels)| levels[level]).collect()
            };
            let costs: Vec<f64> = candidates.iter().map(|candidate| cost(&weights(candidate))).collect();
            let winner = cheapest(&costs);
            let close = |(before, now): (&f64, &f64)| (before - now).abs() < self.tolerance;
            let settled = trace.last().is_some_and(|last| last.costs.iter().zip(&costs).all(close));
            trace.push(Iteration { levels: levels.clone(), costs: costs.clone(), winner });
            if settled || trace.len() == self.iterations {
                return Ok((weights(&candidates[winner]), trace));
            }
            for (weight, levels) in levels.iter_mut().enumerate() {
                // Equations 30 and 31: a level costs the sum over the candidates that have it.
                let mut sums = vec![0.0; levels.len()];
                candidates.iter().zip(&costs).for_each(|(candidate, cost)| sums[candidate[weight]] += cost);
                *levels = halved(levels, cheapest(&sums));
            }
        }
    }
}

/// `count` evenly spaced levels from `low`.
fn spread(low: f64, width: f64, count: usize) -> Vec<f64> {
    (0..count).map(|level| low + width * level as f64 / (count - 1) as f64).collect()
}

/// Equation 32: the levels of the half of the interval that lies as nearly as it can around level `best`.
fn halved(levels: &[f64], best: usize) -> Vec<f64> {
    let (low, half) = (levels[0], (levels[levels.len() - 1] - levels[0]) / 2.0);
    spread((levels[best] - half / 2.0).clamp(low, low + half), half, levels.len())
}

/// The first of the least costs. Symmetric candidates tie, and rounding must not decide between them.
fn cheapest(costs: &[f64]) -> usize {
    let least = effort_core::summary::range(costs.iter().copied()).0;
    costs.iter().position(|&cost| cost <= least + 1e-9 * least.abs()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_halves_toward_its_cheapest_level() {
        let three = [0, 1, 2].map(|best| halved(&[-1.0, 0.0, 1.0], best));
        assert_eq!(three, [[-1.0, -0.5, 0.0], [-0.5, 0.0, 0.5], [0.0, 0.5, 1.0]]);
        assert_eq!([0, 1].map(|best| halved(&[-1.0, 1.0], best)), [[-1.0, 0.0], [0.0, 1.0]]);
    }

    #[test]
    fn it_stops_once_no_cost_changes_by_the_tolerance() {
        // The lowest level of W1 goes -1, 0, 1/2, 3/4, …, so iteration k ≥ 2 changes a cost by 2^(2 - k) at most.
        let (weights, trace) = Search::default().run(&Design::l9(), |w| 1.0 - w[0]).unwrap();
        assert_eq!((trace.len(), weights[0], trace[8].winner), (9, 1.0, 6));
        let (_, trace) = Search { iterations: 3, ..Search::default() }.run(&Design::l9(), |w| 1.0 - w[0]).unwrap();
        assert_eq!(trace[2].levels[0], [0.5, 0.75, 1.0]);
    }
}
