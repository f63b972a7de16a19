//! Effect sizes.

use effort_core::{
    measures::guessing_error,
    summary::{deviation, ranks},
};

/// Vargha and Delaney's Â₁₂: the chance that a value of `first` exceeds one of `second`, a tie counting half.
///
/// ```
/// assert_eq!(effort_study::stats::a12(&[2.0, 3.0], &[1.0, 2.0]), 0.875);
/// ```
pub fn a12(first: &[f64], second: &[f64]) -> f64 {
    let (m, n) = (first.len() as f64, second.len() as f64);
    let rank_sum: f64 = ranks(&[first, second].concat())[..first.len()].iter().sum();
    (rank_sum / m - (m + 1.0) / 2.0) / n
}

/// The effect size of standardised accuracy, Glass's Δ = (MAE₀ - MAE) / s₀ (Shepperd and MacDonell 2012).
///
/// MAE₀ and s₀ are the exact mean and standard deviation of a guess's error, |yᵢ - yⱼ| over all i ≠ j. There is no
/// answer if that error never varies.
///
/// ```
/// // The guesses miss by 1, 5 and 6: their mean is 4, and their variance 14 / 3.
/// let delta = effort_study::stats::effect_against_guessing(&[1.0, 2.0, 7.0], 1.0).unwrap();
/// assert!((delta - 3.0 / (14.0f64 / 3.0).sqrt()).abs() < 1e-12);
/// ```
pub fn effect_against_guessing(actual: &[f64], mae: f64) -> Option<f64> {
    let n = actual.len() as f64;
    let guessing = guessing_error(actual);
    // The mean of (yᵢ - yⱼ)² over i ≠ j is twice the sample variance.
    let variance = 2.0 * deviation(actual).powi(2) * n / (n - 1.0) - guessing.powi(2);
    (actual.len() > 2 && guessing > 0.0).then(|| (guessing - mae) / variance.sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a12_is_mann_and_whitneys_u_over_the_pairs() {
        // scipy.stats.mannwhitneyu gives 7 for these 20 pairs.
        approx::assert_relative_eq!(a12(&[1.0, 2.0, 2.0, 3.0, 5.0], &[2.0, 3.0, 3.0, 4.0]), 0.35);
        assert_eq!(a12(&[4.0; 3], &[4.0; 5]), 0.5);
    }

    #[test]
    fn guesses_that_never_vary_give_no_effect_size() {
        assert_eq!(effect_against_guessing(&[0.1; 7], 1.0), None);
        assert_eq!(effect_against_guessing(&[1.0, 3.0], 1.0), None);
    }
}
