//! The weights of an average, from its parts' held-out errors.

use effort_core::Seed;
use rand::RngExt;

const STEPS: usize = 3_000;

/// The posterior mean of the weights, which sum to 1, by the Metropolis method. `errors` has each part's errors on the
/// same rows. The average's own errors are taken to be Laplace with an unknown scale, as suits a median.
/// The prior is Dirichlet with these `counts`, whose shares the weights keep until the history tells the parts apart.
pub(crate) fn weights(errors: &[Vec<f64>], counts: &[f64], seed: Seed) -> Vec<f64> {
    let (parts, rows) = (errors.len(), errors.first().map_or(0, Vec::len));
    let mut weights: Vec<f64> = counts.iter().map(|count| count / counts.iter().sum::<f64>()).collect();
    if parts < 2 || rows == 0 {
        return weights;
    }
    let fit = |absolute_sum: f64| -(rows as f64) * (absolute_sum + 1e-9).ln();
    let at_start = |row: usize| errors.iter().zip(&weights).map(|(part, weight)| weight * part[row]).sum();
    let mut blended: Vec<f64> = (0..rows).map(at_start).collect();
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
            let prior = |part: usize, weight: f64| (counts[part] - 1.0) * (weight / weights[part]).ln();
            if rng.random::<f64>().ln() < proposed - current + prior(from, less) + prior(to, more) {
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
        assert_abs_diff_eq!(
            weights(&[noise(2000, 1.0, 1), noise(2000, 2.0, 2)], &[1.0; 2], Seed(0))[0],
            0.8,
            epsilon = 0.03
        );
    }

    #[test]
    fn parts_that_agree_keep_the_priors_shares() {
        let found = weights(&vec![noise(10, 1.0, 1); 3], &[1.0, 1.0, 3.0], Seed(0));
        found.iter().zip([0.2, 0.2, 0.6]).for_each(|(found, share)| assert_abs_diff_eq!(*found, share, epsilon = 0.06));
    }
}
