//! Measures of accuracy. Score pooled held-out predictions; do not average the scores of folds.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::summary::{mean, median, pearson, spearman};

/// A measure of accuracy. Ratios are fractions, not percentages.
///
/// ```
/// use effort_core::measures::Measure;
/// assert_eq!(Measure::Mmre.of(&[100.0, 200.0], &[50.0, 300.0]), Some(0.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// Mean absolute error.
    Mae,
    /// Standardised accuracy: 1 - MAE / [`guessing_error`].
    Sa,
    /// Median absolute error.
    Mdae,
    /// Root mean squared error.
    Rmse,
    /// The coefficient of determination, 1 - RSS / TSS.
    R2,
    /// Mean squared error of ln(1 + y).
    Msle,
    /// Mean error relative to the actual value. It rewards underestimates.
    Mmre,
    /// Median error relative to the actual value.
    Mdmre,
    /// Mean error relative to the estimate.
    Mmer,
    /// The share of estimates within 20% of the actual value.
    Pred20,
    /// The share within 25%.
    Pred25,
    /// The share within 30%.
    Pred30,
    /// The share within 50%.
    Pred50,
    /// Pearson's correlation.
    Pearson,
    /// Spearman's rank correlation.
    Spearman,
    /// Mean absolute log ratio, |ln(estimate / actual)|.
    Malr,
}

impl Measure {
    /// Every measure, in the order of a table's columns.
    pub const ALL: [Self; 16] = {
        use Measure::*;
        [Mae, Sa, Mdae, Rmse, R2, Msle, Mmre, Mdmre, Mmer, Pred20, Pred25, Pred30, Pred50, Pearson, Spearman, Malr]
    };

    /// The score, or `None` where it is undefined: no rows, a division by zero, or a correlation with a constant.
    pub fn of(self, actual: &[f64], predicted: &[f64]) -> Option<f64> {
        if actual.len() != predicted.len() {
            return None;
        }
        let pairs = || actual.iter().zip(predicted);
        let errors = || pairs().map(|(y, p)| (y - p).abs());
        let relative = || pairs().map(|(y, p)| (y - p).abs() / y.abs());
        // The slack lets an error of exactly the bound count, whichever way its division rounds.
        let pred = |bound: f64| mean(relative().map(|error| f64::from(error <= bound + 1e-12)));
        let score = match self {
            Self::Mae => mean(errors()),
            Self::Sa => 1.0 - mean(errors()) / guessing_error(actual),
            Self::Mdae => median(errors()),
            Self::Rmse => mean(errors().map(|error| error * error)).sqrt(),
            Self::R2 if actual.iter().all(|y| *y == actual[0]) => f64::NAN,
            Self::R2 => 1.0 - mean(errors().map(|error| error * error)) / crate::summary::deviation(actual).powi(2),
            Self::Msle => mean(pairs().map(|(y, p)| (y.ln_1p() - p.ln_1p()).powi(2))),
            Self::Mmre => mean(relative()),
            Self::Mdmre => median(relative()),
            Self::Mmer => mean(pairs().map(|(y, p)| (y - p).abs() / p.abs())),
            Self::Pred20 => pred(0.2),
            Self::Pred25 => pred(0.25),
            Self::Pred30 => pred(0.3),
            Self::Pred50 => pred(0.5),
            Self::Pearson => pearson(actual, predicted),
            Self::Spearman => spearman(actual, predicted),
            Self::Malr => mean(pairs().map(|(y, p)| (p / y).ln().abs())),
        };
        score.is_finite().then_some(score)
    }

    /// Whether a larger score is a better one.
    pub fn higher_is_better(self) -> bool {
        use Measure::*;
        matches!(self, Sa | R2 | Pred20 | Pred25 | Pred30 | Pred50 | Pearson | Spearman)
    }

    /// The name as the literature prints it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Mae => "MAE",
            Self::Sa => "SA",
            Self::Mdae => "MdAE",
            Self::Rmse => "RMSE",
            Self::R2 => "R²",
            Self::Msle => "MSLE",
            Self::Mmre => "MMRE",
            Self::Mdmre => "MdMRE",
            Self::Mmer => "MMER",
            Self::Pred20 => "PRED(20)",
            Self::Pred25 => "PRED(25)",
            Self::Pred30 => "PRED(30)",
            Self::Pred50 => "PRED(50)",
            Self::Pearson => "Pearson",
            Self::Spearman => "Spearman",
            Self::Malr => "MALR",
        }
    }
}

/// The lower-case name that files use, such as `pred25`.
impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The MAE of guessing another project's value: the exact mean of |yᵢ - yⱼ| over all i ≠ j.
///
/// ```
/// assert_eq!(effort_core::measures::guessing_error(&[1.0, 2.0, 7.0]), 4.0);
/// ```
pub fn guessing_error(actual: &[f64]) -> f64 {
    let mut sorted = actual.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let n = sorted.len() as f64;
    // The gap above the kth smallest value lies between k(n - k) pairs.
    let gaps = sorted
        .array_windows()
        .zip(1u32..)
        .map(|([lower, upper], k)| (upper - lower) * f64::from(k) * (n - f64::from(k)));
    2.0 * gaps.sum::<f64>() / (n * (n - 1.0))
}
