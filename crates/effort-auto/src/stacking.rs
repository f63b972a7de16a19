//! The weights of an average, from its parts' held-out errors.

use effort_core::Seed;
use rand::Rng;

/// The Dirichlet prior's count for each part. It holds the weights near equal until the history is long.
const PRIOR_COUNT: f64 = 2.0;
/// Held-out errors come from overlapping fits and are not independent, so each counts as this share of one.
const WORTH: f64 = 0.5;
const STEPS: usize = 3_000;

/// The posterior mean of the weights, which sum to 1, by the Metropolis method. `errors` has each part's errors on the
/// same rows. The average's own errors are taken to be Laplace with an unknown scale, as suits a median.
pub(crate) fn weights(errors: &[Vec<f64>], seed: Seed) -> Vec<f64> {
    let (parts, rows) = (errors.len(), errors.first().map_or(0, Vec::len));
    let mut weights = vec![1.0 / parts as f64; parts];
    if parts < 2 || rows == 0 {
        return weights;
    }
    let fit = |absolute_sum: f64| -WORTH * rows as f64 * (absolute_sum + 1e-9).ln();
    let mut blended: Vec<f64> = (0..rows).map(|row| errors.iter().map(|part| part[row] / parts as f64).sum()).collect();
    let mut current = fit(blended.iter().map(|error| error.abs()).sum());
    let (mut rng, mut sums) = (seed.rng(), vec![0.0; parts]);
    for step in 0..STEPS {
        let from = rng.random_range(0..parts);
        let to = (from + rng.random_range(1..parts)) % parts;
        // Moves of every scale suit both a flat posterior and a sharp one.
        let moved = rng.random_range(-4.0..0.0f64).exp() * rng.random_range(-1.0..1.0) * (weights[from] + weights[to]);
        let (less, more) = (weights[from] - moved, weights[to] + moved);
        if less > 0.0 && more > 0.0 {
            let changes = || errors[to].iter().zip(&errors[from]).map(|(to, from)| moved * (to - from));
            let proposed = fit(blended.iter().zip(changes()).map(|(error, change)| (error + change).abs()).sum());
            let prior = (PRIOR_COUNT - 1.0) * (less * more / (weights[from] * weights[to])).ln();
            if rng.random::<f64>().ln() < proposed - current + prior {
                blended.iter_mut().zip(changes()).for_each(|(error, change)| *error += change);
                (weights[from], weights[to], current) = (less, more, proposed);
            }
        }
        if step >= STEPS / 5 {
            sums.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += weight);
        }
    }
    let total: f64 = sums.iter().sum();
    sums.iter().map(|sum| sum / total).collect()
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    fn noise(rows: usize, scale: f64, seed: u64) -> Vec<f64> {
        let mut rng = Seed(seed).rng();
        (0..rows).map(|_| scale * rng.sample::<f64, _>(rand_distr::StandardNormal)).collect()
    }

    #[test]
    fn a_long_history_gives_weights_inverse_to_the_variances() {
        assert_abs_diff_eq!(weights(&[noise(2000, 1.0, 1), noise(2000, 2.0, 2)], Seed(0))[0], 0.8, epsilon = 0.03);
    }

    #[test]
    fn parts_that_agree_share_the_weight() {
        weights(&vec![noise(10, 1.0, 1); 4], Seed(0))
            .iter()
            .for_each(|w| assert_abs_diff_eq!(*w, 0.25, epsilon = 0.05));
    }
}
