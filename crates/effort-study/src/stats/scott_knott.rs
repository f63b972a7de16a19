//! Scott and Knott's (1974) division of means into groups that do not overlap.

use std::f64::consts::PI;

use effort_core::summary::{mean, ranks};
use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};

use super::ALPHA;

/// Each model's group, from 1. `errors` has a row for each model, from the best of a ranking to the worst, with one
/// error for each block: a unit or a dataset. The groups are cuts of that ranking, so they never contradict it.
///
/// Errors are far from normal, so they are replaced by Blom's normal scores, as Mittas and Angelis (2013) do. The
/// variance is the residual one of models and blocks.
///
/// ```
/// let errors = [vec![1.0, 2.0, 3.0, 4.0], vec![2.0, 1.0, 4.0, 3.0], vec![50.0, 60.0, 70.0, 80.0]];
/// assert_eq!(effort_study::stats::scott_knott(&errors), [1, 1, 2]);
/// ```
pub fn scott_knott(errors: &[Vec<f64>]) -> Vec<usize> {
    let blocks = errors.first().map_or(0, Vec::len);
    if errors.len() < 2 || blocks < 2 || errors.iter().any(|row| row.len() != blocks) {
        return vec![1; errors.len()];
    }
    let count = (errors.len() * blocks) as f64;
    let blom = |rank: f64| Normal::standard().inverse_cdf((rank - 0.375) / (count + 0.25));
    let scores: Vec<f64> = ranks(&errors.concat()).into_iter().map(blom).collect();
    let of_model: Vec<f64> = scores.chunks(blocks).map(|row| mean(row.iter().copied())).collect();
    let of_block: Vec<f64> = (0..blocks).map(|block| mean(scores.chunks(blocks).map(|row| row[block]))).collect();
    let overall = mean(of_model.iter().copied());
    let residual = |(at, score): (usize, &f64)| score - of_model[at / blocks] - of_block[at % blocks] + overall;
    let freedom = ((errors.len() - 1) * (blocks - 1)) as f64;
    let variance = scores.iter().enumerate().map(|score| residual(score).powi(2)).sum::<f64>() / freedom;
    scott_knott_of_means(&of_model, variance / blocks as f64, freedom)
}

/// Each mean's group, from 1, given the variance of a mean and its degrees of freedom. The means are in the order of a
/// ranking, which is cut only where those before the cut are the smaller on average.
pub fn scott_knott_of_means(means: &[f64], variance: f64, freedom: f64) -> Vec<usize> {
    let (mut starts, mut open) = (Vec::new(), vec![(0, means.len())]);
    while let Some((start, end)) = open.pop() {
        if let Some((cut, _)) = best_cut(&means[start..end], variance, freedom).filter(|&(_, p)| p < ALPHA) {
            starts.push(start + cut);
            open.extend([(start, start + cut), (start + cut, end)]);
        }
    }
    (0..means.len()).map(|rank| 1 + starts.iter().filter(|&&start| start <= rank).count()).collect()
}

/// The cut of k ranked means with the largest sum of squares between its sides, B₀, and its p-value:
/// λ = π B₀ / (2 (π - 2) σ²) is χ² with k / (π - 2) degrees of freedom.
fn best_cut(ranked: &[f64], variance: f64, freedom: f64) -> Option<(usize, f64)> {
    let (k, centre) = (ranked.len() as f64, mean(ranked.iter().copied()));
    let excess = |side: &[f64]| mean(side.iter().copied()) - centre;
    let squares = |side: &[f64]| side.len() as f64 * excess(side).powi(2);
    // Means that differ by rounding alone are equal, however small the variance.
    let cuts = (1..ranked.len()).filter(|&cut| excess(&ranked[cut..]) > 1e-12 * centre.abs().max(1.0));
    let between = cuts.map(|cut| (cut, squares(&ranked[..cut]) + squares(&ranked[cut..])));
    let (cut, between) = between.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let sigma2 = (ranked.iter().map(|mean| (mean - centre).powi(2)).sum::<f64>() + freedom * variance) / (k + freedom);
    let lambda = PI / (2.0 * (PI - 2.0)) * between / sigma2;
    Some((cut, ChiSquared::new(k / (PI - 2.0)).ok()?.sf(lambda)))
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;
    use rand::RngExt;

    use super::*;

    #[test]
    fn seven_means_fall_into_two_groups() {
        // By hand, the first cut has B₀ = 267.14, σ² = 20.682 and λ = 17.773, and the next B₀ = 84.27, σ² = 14.389 and
        // λ = 8.058. The p-values are those of scipy.stats.chi2.
        let (means, variance) = ([49.6, 58.1, 61.0, 61.5, 67.6, 71.2, 71.3], 79.64 / 6.0);
        for (group, cut, p) in [(&means[..], 4, 0.007471), (&means[..4], 1, 0.06497)] {
            let found = best_cut(group, variance, 30.0).unwrap();
            assert_eq!(found.0, cut);
            assert_relative_eq!(found.1, p, max_relative = 2e-3);
        }
        assert_eq!(scott_knott_of_means(&means, variance, 30.0), [1, 1, 1, 1, 2, 2, 2]);
    }

    #[test]
    fn blocks_are_taken_out_of_the_variance() {
        // Each model is a little worse than the last on every project, though the projects differ far more.
        let model = |factor: f64| (1..=30).map(|project| factor * 1.5f64.powi(project)).collect::<Vec<_>>();
        assert_eq!(scott_knott(&[model(1.0), model(1.0), model(1.2), model(1.4)]), [1, 1, 2, 3]);
    }

    #[test]
    fn a_model_that_is_last_by_one_disaster_is_not_put_before_the_others() {
        let model = |factor: f64| (1..=30).map(|project| factor * f64::from(project)).collect::<Vec<_>>();
        let mut disastrous = model(1.0);
        disastrous[29] = 1e6;
        assert_eq!(scott_knott(&[model(1.0), model(3.0), disastrous]), [1, 2, 2]);
    }

    #[test]
    fn equally_good_models_are_seldom_parted() {
        let is_parted = |trial: &u64| {
            let mut rng = effort_core::Seed(*trial).rng();
            let mut model = || (1..=15).map(|size| rng.random::<f64>() * 1.3f64.powi(size)).collect::<Vec<_>>();
            let mut models: Vec<Vec<f64>> = (0..10).map(|_| model()).collect();
            models.sort_by(|a, b| a.iter().sum::<f64>().total_cmp(&b.iter().sum()));
            scott_knott(&models).contains(&2)
        };
        // At the 5% level, at most 50 of 1,000 are expected, with a standard deviation of 7.
        let parted = (0..1000).filter(is_parted).count();
        assert!(parted <= 70, "{parted}");
    }

    #[test]
    fn equal_or_lone_models_are_one_group() {
        assert_eq!(scott_knott(&vec![vec![1.0, 5.0, 2.0]; 3]), [1, 1, 1]);
        assert_eq!(scott_knott(&[vec![1.0], vec![9.0]]), [1, 1]);
        assert!(scott_knott(&[]).is_empty());
    }
}
