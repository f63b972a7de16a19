//! Bayesian linear regression with heavy-tailed noise, by Gibbs sampling.
//!
//! The noise is Student's t, written as a normal with a weight for each row (Geweke 1993). An input's effect is none,
//! small, medium or large, and the shares of these four among the inputs are learned with the effects (Erbe and others
//! 2012). So the fit acts as a ridge where many inputs matter a little, and as a selection where few matter much.

use effort_core::{Seed, summary};
use rand::RngExt;
use rand_distr::{Gamma, StandardNormal};
use serde::{Deserialize, Serialize};

/// The degrees of freedom of the noise.
const FREEDOM: f64 = 8.0;
/// The standard deviations of the four sizes of effect, as shares of what there is to explain.
const SIZES: [f64; 4] = [0.0, 0.1, 0.3, 0.8];
/// An indicator varies less than a standardised number, so a level needs a larger effect to matter as much.
const LEVEL_WIDENING: f64 = 1.5;
/// The noise is at least this, which keeps a history that a law fits exactly from dividing by zero.
const MIN_NOISE: f64 = 1e-4;

/// A normal distribution. With a deviation of zero it is a single value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Normal {
    pub mean: f64,
    pub deviation: f64,
}

impl Normal {
    pub const fn around_zero(deviation: f64) -> Self {
        Self { mean: 0.0, deviation }
    }

    /// The prior of an effect that is `share` as strong. Less is known about how much weaker it is.
    pub fn weakened(self, share: f64) -> Self {
        Self { mean: self.mean * share, deviation: self.deviation * share.sqrt() }
    }

    /// This prior times the likelihood exp(pull·b - precision·b²/2), and the logarithm of their integral.
    fn given(self, &Evidence { precision, pull }: &Evidence) -> (Self, f64) {
        let (variance, surplus) = (self.deviation.powi(2), pull - precision * self.mean);
        let narrowing = 1.0 + precision * variance;
        let posterior =
            Self { mean: self.mean + variance * surplus / narrowing, deviation: (variance / narrowing).sqrt() };
        let at_mean = self.mean * (pull + surplus) / 2.0;
        (posterior, at_mean + (surplus * surplus * variance / narrowing - narrowing.ln()) / 2.0)
    }
}

/// What the rows say about one coefficient, given all the others.
#[derive(Clone, Copy, Default)]
struct Evidence {
    precision: f64,
    pull: f64,
}

/// One input of the regression.
#[derive(Clone, Copy)]
pub(crate) enum Term<'a> {
    /// A number, which has one coefficient.
    Number(&'a [f64]),
    /// Each row's level, and the count of levels, which have one coefficient each. Any other level has no effect.
    Levels(&'a [usize], usize),
}

impl Term<'_> {
    fn width(self) -> usize {
        if let Self::Levels(_, count) = self { count } else { 1 }
    }

    fn add_to(self, sums: &mut [f64], coefficients: &[f64]) {
        match self {
            _ if coefficients.iter().all(|&coefficient| coefficient == 0.0) => {}
            Self::Number(x) => sums.iter_mut().zip(x).for_each(|(sum, x)| *sum += coefficients[0] * x),
            Self::Levels(levels, _) => {
                sums.iter_mut().zip(levels).for_each(|(sum, &level)| *sum += coefficients.get(level).unwrap_or(&0.0));
            }
        }
    }

    /// Σ w·x² and Σ w·x·r for each coefficient.
    fn evidence(self, weights: &[f64], residuals: &[f64]) -> Vec<Evidence> {
        let mut sums = vec![Evidence::default(); self.width()];
        let add = |sum: &mut Evidence, x: f64, weight: f64, residual: f64| {
            sum.precision += weight * x * x;
            sum.pull += weight * x * residual;
        };
        match self {
            Self::Number(x) => {
                // Separate sums for every fourth row do not wait for each other.
                let [(x, x_rest), (w, w_rest), (r, r_rest)] = [x, weights, residuals].map(<[f64]>::as_chunks::<4>);
                let mut lanes = [Evidence::default(); 4];
                for ((x, w), r) in x.iter().zip(w).zip(r) {
                    (0..4).for_each(|i| add(&mut lanes[i], x[i], w[i], r[i]));
                }
                (0..x_rest.len()).for_each(|i| add(&mut lanes[i], x_rest[i], w_rest[i], r_rest[i]));
                sums[0].precision = lanes.iter().map(|lane| lane.precision).sum();
                sums[0].pull = lanes.iter().map(|lane| lane.pull).sum();
            }
            Self::Levels(levels, _) => {
                for ((&level, &weight), &residual) in levels.iter().zip(weights).zip(residuals) {
                    sums.get_mut(level).into_iter().for_each(|sum| add(sum, 1.0, weight, residual));
                }
            }
        }
        sums
    }
}

/// A term with its prior: one of these equally likely distributions, or if there are none, one of the four sizes.
pub(crate) type Belief<'a> = (Term<'a>, Vec<Normal>);

/// The posterior means of a regression.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Regression {
    intercept: f64,
    /// Those of each term.
    pub coefficients: Vec<Vec<f64>>,
}

impl Regression {
    /// Fits `y`, which is centred. `unexplained` is the deviation of what the terms without a prior have to explain.
    pub fn fit(beliefs: &[Belief], y: &[f64], unexplained: f64, sweeps: usize, seed: Seed) -> Self {
        let ones = vec![1.0; y.len()];
        let level = (Term::Number(&ones), vec![Normal::around_zero(10.0)]);
        let beliefs: Vec<&Belief> = std::iter::once(&level).chain(beliefs).collect();
        let unexplained = unexplained.max(MIN_NOISE);
        // However many inputs there are, about one is expected to have a large effect and two or three a medium one.
        let open = beliefs.iter().filter(|(_, prior)| prior.is_empty()).count() as f64;
        let expected = [0.5 + open / 6.0, 0.5 + open / 6.0, 1.0, 0.3];

        let mut chain = Chain { rng: seed.rng(), residuals: y.to_vec(), weights: vec![unexplained.powi(-2); y.len()] };
        let mut draws: Vec<Vec<f64>> = beliefs.iter().map(|(term, _)| vec![0.0; term.width()]).collect();
        let (mut means, mut shares, mut variance) = (draws.clone(), expected, unexplained.powi(2));
        let warm_up = sweeps / 5;
        for sweep in 0..warm_up + sweeps {
            let (mut counts, kept) = (expected, if sweep < warm_up { 0.0 } else { 1.0 / sweeps as f64 });
            for ((&(term, prior), draw), mean) in beliefs.iter().zip(&mut draws).zip(&mut means) {
                if prior.is_empty() {
                    let scale = unexplained * if let Term::Levels(..) = term { LEVEL_WIDENING } else { 1.0 };
                    let sizes = SIZES.map(|size| Normal::around_zero(size * scale));
                    counts[chain.draw(*term, &sizes, &shares, draw, (mean, kept))] += 1.0;
                } else {
                    chain.draw(*term, prior, &[1.0; 4], draw, (mean, kept));
                }
            }
            shares = counts.map(|count| chain.gamma(count));
            variance = chain.draw_noise(variance, unexplained);
        }
        Self { intercept: means.remove(0)[0], coefficients: means }
    }

    /// The value at each of `count` rows.
    pub fn values<'a>(&self, terms: impl IntoIterator<Item = Term<'a>>, count: usize) -> Vec<f64> {
        let mut values = vec![self.intercept; count];
        terms
            .into_iter()
            .zip(&self.coefficients)
            .for_each(|(term, coefficients)| term.add_to(&mut values, coefficients));
        values
    }
}

struct Chain<R> {
    rng: R,
    residuals: Vec<f64>,
    /// The precision of each row's noise.
    weights: Vec<f64>,
}

impl<R: RngExt> Chain<R> {
    fn gamma(&mut self, shape: f64) -> f64 {
        Gamma::new(shape, 1.0).map_or(shape, |gamma| self.rng.sample(gamma)).max(f64::MIN_POSITIVE)
    }

    /// Draws which of `priors` a term has, with its coefficients integrated out, and then the coefficients. Their
    /// expected values, which vary less than the draws, are added to `mean` with the weight `kept`.
    fn draw(
        &mut self,
        term: Term,
        priors: &[Normal],
        shares: &[f64],
        coefficients: &mut [f64],
        (mean, kept): (&mut [f64], f64),
    ) -> usize {
        let mut evidence = term.evidence(&self.weights, &self.residuals);
        evidence.iter_mut().zip(&*coefficients).for_each(|(sum, own)| sum.pull += sum.precision * own);
        let fit = |prior: &Normal| evidence.iter().map(|evidence| prior.given(evidence).1).sum::<f64>();
        let mut odds: Vec<f64> = priors.iter().map(fit).collect();
        let best = summary::range(odds.iter().copied()).1;
        odds.iter_mut().zip(shares).for_each(|(odds, share)| *odds = share * (*odds - best).exp());
        let mut left = self.rng.random::<f64>() * odds.iter().sum::<f64>();
        let is_drawn = |odds: &f64| {
            left -= odds;
            left < 0.0
        };
        let chosen = odds.iter().position(is_drawn).unwrap_or(0);

        let mut changes = Vec::with_capacity(coefficients.len());
        for ((coefficient, mean), evidence) in coefficients.iter_mut().zip(mean).zip(&evidence) {
            let posterior = priors[chosen].given(evidence).0;
            let drawn = posterior.mean + posterior.deviation * self.rng.sample::<f64, _>(StandardNormal);
            *mean += kept * posterior.mean;
            changes.push(std::mem::replace(coefficient, drawn) - drawn);
        }
        term.add_to(&mut self.residuals, &changes);
        chosen
    }

    /// Draws each row's weight, and then the variance of the noise, whose prior counts as one row.
    fn draw_noise(&mut self, variance: f64, unexplained: f64) -> f64 {
        let Ok(gamma) = Gamma::new((FREEDOM + 1.0) / 2.0, 2.0) else { return variance };
        let mut squares = unexplained.powi(2) / 2.0;
        for (weight, residual) in self.weights.iter_mut().zip(&self.residuals) {
            *weight = self.rng.sample(gamma) / (FREEDOM + residual * residual / variance);
            squares += *weight * residual * residual;
        }
        let variance = squares / (2.0 * self.gamma((self.weights.len() + 1) as f64 / 2.0));
        self.weights.iter_mut().for_each(|weight| *weight /= variance);
        variance
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn a_normal_prior_is_updated_as_by_hand() {
        // N(1, 1) and one observation of 3 with unit variance: the likelihood is exp(3b - b²/2).
        let (posterior, integral) = Normal { mean: 1.0, deviation: 1.0 }.given(&Evidence { precision: 1.0, pull: 3.0 });
        assert_abs_diff_eq!(posterior.mean, 2.0);
        assert_abs_diff_eq!(posterior.deviation, 0.5f64.sqrt());
        assert_abs_diff_eq!(integral, 3.5 - 2f64.ln() / 2.0, epsilon = 1e-12);
    }

    #[test]
    fn it_finds_the_true_effects_among_idle_inputs_and_an_outlier() {
        let mut rng = Seed(1).rng();
        let x: Vec<Vec<f64>> = (0..12).map(|_| (0..200).map(|_| rng.sample(StandardNormal)).collect()).collect();
        let levels: Vec<usize> = (0..200).map(|row| row % 2).collect();
        let mut y: Vec<f64> = (0..200).map(|i| 0.8 * x[0][i] + 0.5 * levels[i] as f64 + 0.1 * x[11][i]).collect();
        y[0] += 30.0;
        let terms = x[..11].iter().map(|x| Term::Number(x)).chain([Term::Levels(&levels, 2)]);
        let beliefs: Vec<Belief> = terms.map(|term| (term, Vec::new())).collect();
        let found = Regression::fit(&beliefs, &y, 1.0, 300, Seed(2)).coefficients;
        assert_abs_diff_eq!(found[0][0], 0.8, epsilon = 0.03);
        assert_abs_diff_eq!(found[11][1] - found[11][0], 0.5, epsilon = 0.05);
        assert!(found[1..11].iter().all(|idle| idle[0].abs() < 0.015), "{found:?}");
    }
}
