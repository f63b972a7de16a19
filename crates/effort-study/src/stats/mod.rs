//! The statistics of a study: tests, effect sizes and intervals.
//!
//! The unit of every test is the project or the dataset, never the repeat of a split.

mod bootstrap;
mod effect;
mod friedman;
mod resample;
mod scott_knott;
mod wilcoxon;

pub use bootstrap::{RESAMPLES, Sample, Score, Scores, mean_with_interval};
pub use effect::{a12, effect_against_guessing};
pub use friedman::{Friedman, critical_difference, friedman};
pub use scott_knott::{scott_knott, scott_knott_of_means};
pub use wilcoxon::{EXACT_PAIRS, Wilcoxon, holm, wilcoxon};

/// The level of significance of every test. Intervals are at 1 - `ALPHA`.
pub const ALPHA: f64 = 0.05;

/// Σ (t³ - t) over the runs of t equal values, by which ties shrink the variance of ranks.
fn tie_term(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted.chunk_by(|a, b| a == b).map(|run| (run.len() as f64).powi(3) - run.len() as f64).sum()
}
