//! The statistics of a study: tests, effect sizes and intervals.
//!
//! An [`Analysis`] applies them to a study's results; the functions take plain slices.
//! The unit of every test is the project or the dataset, never the repeat of a split.

mod analysis;
mod board;
mod bootstrap;
mod contest;
mod effect;
mod friedman;
mod ranking;
mod resample;
mod scott_knott;
mod wilcoxon;

pub use analysis::Analysis;
pub use board::{Board, Coverage, Place};
pub use bootstrap::{RESAMPLES, Sample, Score, Scores, mean_with_interval};
pub use contest::{Comparison, Contrast, ROUNDING, Verdict, can_tell_apart};
pub use effect::{a12, effect_against_guessing};
pub use friedman::{Friedman, critical_difference, friedman};
pub use ranking::{Exclusion, Ranked, Ranking};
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
