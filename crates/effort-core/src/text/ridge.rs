//! Ridge regression on sparse rows, for several responses at once.

use std::array;

use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::SparseRows;
use crate::{Error, Fold, Result, Seed, summary};

/// The responses that one pass over the rows fits, side by side in a vector register.
pub(super) const LANES: usize = 8;
/// The kernel of the constant feature, which lets the intercept move from the mean response.
const CONSTANT: f32 = 0.3;
/// The passes go on until the error has fallen by at least e to this power.
const PRECISION: f32 = 4.0;
const MAX_PASSES: usize = 200;

/// What one regression is fitted to.
#[derive(Clone, Debug)]
pub struct Response {
    /// The value of each row.
    pub values: Vec<f32>,
    /// The weight of each row. A row of weight zero is left out.
    pub weights: Vec<f32>,
}

impl Response {
    fn mean(&self) -> f64 {
        let pairs = || self.values.iter().zip(&self.weights).map(|(&y, &weight)| (f64::from(y), f64::from(weight)));
        let total: f64 = pairs().map(|(_, weight)| weight).sum();
        pairs().map(|(y, weight)| y * weight).sum::<f64>() / total.max(f64::MIN_POSITIVE)
    }
}

/// A linear function of a sparse row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    intercept: f64,
    /// Each feature's coefficient is a whole multiple of this, which keeps a model file small.
    unit: f64,
    multiples: Vec<i16>,
}

impl Line {
    fn new(intercept: f64, coefficients: impl Iterator<Item = f32> + Clone) -> Self {
        let unit = coefficients.clone().map(f32::abs).fold(1e-20, f32::max) / f32::from(i16::MAX);
        let multiples = coefficients.map(|coefficient| (coefficient / unit + 0.5f32.copysign(coefficient)) as i16);
        Self { intercept, unit: unit.into(), multiples: multiples.collect() }
    }

    /// Its value at a row. Features that it does not have count for nothing.
    pub fn at(&self, row: &[(u32, f32)]) -> f64 {
        let multiple = |feature: u32| self.multiples.get(feature as usize).copied().unwrap_or_default();
        let sum: f64 = row.iter().map(|&(feature, value)| f64::from(multiple(feature)) * f64::from(value)).sum();
        self.intercept + self.unit * sum
    }

    /// Refuses a loaded line unless it has `width` features and gives finite values.
    pub fn check(&self, width: usize) -> Result<()> {
        Error::unless_sound(self.multiples.len() == width, "its features and their coefficients do not match")?;
        Error::unless_sound(self.intercept.abs().max(self.unit.abs()) < 1e40, "a coefficient is out of range")
    }
}

/// For each response, the line that minimises Σ weight · (value − line)² + `penalty` · |coefficients|².
///
/// This is kernel ridge regression with the kernel a·b, solved by coordinate ascent on its dual (Shalev-Shwartz and
/// Zhang 2013). No kernel matrix is formed, and the number of passes does not depend on the number of rows.
///
/// ```
/// use effort_core::text::{Response, SparseRows, ridge};
/// let mut x = SparseRows::new(2);
/// x.push([(0, 1.0)]);
/// x.push([(1, 1.0)]);
/// let lines = ridge(&x, &[Response { values: vec![-1.0, 1.0], weights: vec![1.0; 2] }], 1.0);
/// assert!((lines[0].at(x.row(1)) - 0.5).abs() < 1e-3);
/// ```
///
/// # Panics
/// If a response has fewer values or weights than there are rows.
pub fn ridge(x: &SparseRows, responses: &[Response], penalty: f32) -> Vec<Line> {
    let solve = |responses| pulp::Arch::new().dispatch(Problem { x, responses, penalty });
    responses.par_chunks(LANES).flat_map_iter(solve).collect()
}

/// The arguments of [`solve`]. A closure as long as that would not be compiled for the widest vector instructions.
struct Problem<'a> {
    x: &'a SparseRows,
    responses: &'a [Response],
    penalty: f32,
}

impl pulp::WithSimd for Problem<'_> {
    type Output = Vec<Line>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Vec<Line> {
        solve(self.x, self.responses, self.penalty)
    }
}

type Lanes = [f32; LANES];

#[inline(always)]
fn solve(x: &SparseRows, responses: &[Response], penalty: f32) -> Vec<Line> {
    let means: Vec<f64> = responses.iter().map(Response::mean).collect();
    let lanes = |of: &dyn Fn(usize, usize) -> f32| -> Vec<Lanes> {
        let of_row = |row| array::from_fn(|lane| if lane < responses.len() { of(lane, row) } else { 0.0 });
        (0..x.len()).map(of_row).collect()
    };
    let values = lanes(&|lane, row| responses[lane].values[row] - means[lane] as f32);
    let weights = lanes(&|lane, row| responses[lane].weights[row]);
    let square = |row: &[(u32, f32)]| CONSTANT + row.iter().map(|(_, value)| value * value).sum::<f32>();
    let squares: Vec<f32> = x.rows().map(square).collect();
    // The error falls by at least a factor of e in every (1 + |row|² / penalty) passes.
    let mean_square = squares.iter().sum::<f32>() / x.len() as f32;
    let passes = ((PRECISION * (1.0 + mean_square / penalty)).ceil() as usize).min(MAX_PASSES);

    let mut duals = vec![[0.0; LANES]; x.len()];
    let (mut coefficients, mut intercepts) = (vec![[0.0; LANES]; x.width()], [0.0; LANES]);
    // The order of the rows changes how soon the one solution is reached, and not what it is, so it needs no seed.
    let (mut order, mut rng) = (Vec::from_iter(0..x.len()), Seed::default().rng());
    for _ in 0..passes {
        order.shuffle(&mut rng);
        for &row in &order {
            let mut fitted = intercepts;
            for &(feature, value) in x.row(row) {
                add(&mut fitted, &coefficients[feature as usize], value);
            }
            let step: Lanes = array::from_fn(|lane| {
                let (weight, error) = (weights[row][lane], values[row][lane] - fitted[lane]);
                (weight * error - penalty * duals[row][lane]) / (weight * squares[row] + penalty)
            });
            add(&mut duals[row], &step, 1.0);
            add(&mut intercepts, &step, CONSTANT);
            for &(feature, value) in x.row(row) {
                add(&mut coefficients[feature as usize], &step, value);
            }
        }
    }
    let line = |(lane, mean): (usize, &f64)| {
        Line::new(mean + f64::from(intercepts[lane]), coefficients.iter().map(|lanes| lanes[lane]))
    };
    means.iter().enumerate().map(line).collect()
}

#[inline(always)]
fn add(sum: &mut Lanes, lanes: &Lanes, factor: f32) {
    *sum = array::from_fn(|lane| sum[lane] + factor * lanes[lane]);
}

/// A ridge regression of a response less its mean, with what it makes of rows that it has not seen.
#[derive(Clone, Debug)]
pub struct HeldOutFit {
    /// The fit to all rows.
    pub line: Line,
    /// For each row that a fold tests, the value of the fit to that fold's training rows. Zero for any other row.
    pub scores: Vec<f64>,
    /// Whether those scores follow the response more closely than chance would have them.
    pub is_informative: bool,
}

impl HeldOutFit {
    /// The penalty that suits rows of [`Words`](super::Words).
    pub const PENALTY: f32 = 1.5;
    /// Scores that say nothing pass this value of Student's t about one time in forty.
    const MIN_T: f64 = 2.0;
    /// Fewer held-out rows than this cannot tell a score from chance.
    const MIN_TESTED: usize = 20;

    /// Fits `y` on all rows, and on the training rows of each fold.
    ///
    /// # Panics
    /// If `y` has no value for a row, or a fold names a row that is out of range.
    pub fn new(x: &SparseRows, y: &[f64], folds: &[Fold]) -> Self {
        let on = |rows: &[usize]| {
            let mean = if rows.is_empty() { 0.0 } else { summary::mean(rows.iter().map(|&row| y[row])) };
            let mut weights = vec![0.0; y.len()];
            rows.iter().for_each(|&row| weights[row] = 1.0);
            Response { values: y.iter().map(|value| (value - mean) as f32).collect(), weights }
        };
        let mut responses: Vec<Response> = folds.iter().map(|fold| on(&fold.train)).collect();
        responses.push(on(&Vec::from_iter(0..y.len())));
        let mut lines = ridge(x, &responses, Self::PENALTY);

        let mut scores = vec![0.0; y.len()];
        for (fold, line) in folds.iter().zip(&lines) {
            fold.test.iter().for_each(|&row| scores[row] = line.at(x.row(row)));
        }
        let tested = folds.iter().flat_map(|fold| &fold.test);
        let (found, actual): (Vec<f64>, Vec<f64>) = tested.map(|&row| (scores[row], y[row])).unzip();
        let r = summary::pearson(&found, &actual);
        let t = r * ((found.len() as f64 - 2.0) / (1.0 - r * r)).sqrt();
        let is_informative = found.len() >= Self::MIN_TESTED && t > Self::MIN_T;
        Self { line: lines.swap_remove(folds.len()), scores, is_informative }
    }
}
