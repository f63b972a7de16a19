//! Effect sizes.

use effort_core::summary::ranks;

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a12_is_mann_and_whitneys_u_over_the_pairs() {
        // scipy.stats.mannwhitneyu gives 7 for these 20 pairs.
        approx::assert_relative_eq!(a12(&[1.0, 2.0, 2.0, 3.0, 5.0], &[2.0, 3.0, 3.0, 4.0]), 0.35, max_relative = 1e-12);
        assert_eq!(a12(&[4.0; 3], &[4.0; 5]), 0.5);
    }
}
