//! Least squares from cross products, so that trying a model takes no pass over the rows.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};

/// The cross products of the centred columns and outcome.
pub(super) struct Moments {
    pub means: Array1<f64>,
    pub outcome_mean: f64,
    xx: Array2<f64>,
    xy: Array1<f64>,
    yy: f64,
}

impl Moments {
    pub fn new(x: ArrayView2<f64>, y: ArrayView1<f64>) -> Self {
        let means = x.mean_axis(Axis(0)).unwrap_or_else(|| Array1::zeros(x.ncols()));
        let outcome_mean = y.mean().unwrap_or_default();
        let (x, y) = (&x - &means, &y - outcome_mean);
        Self { xx: x.t().dot(&x), xy: x.t().dot(&y), yy: y.dot(&y), means, outcome_mean }
    }

    /// The model that has the intercept alone.
    pub fn intercept(&self) -> Basis<'_> {
        Basis { moments: self, columns: Vec::new(), factor: Vec::new(), effects: Vec::new() }
    }
}

/// A model's independent columns, with the Cholesky factor L of their cross products.
#[derive(Clone)]
pub(super) struct Basis<'a> {
    moments: &'a Moments,
    pub columns: Vec<usize>,
    /// The rows of L, one after another, each up to its diagonal.
    factor: Vec<f64>,
    /// L⁻¹Xᵀy, whose squares are the sequential sums of squares.
    effects: Vec<f64>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Basis<'_> {
    /// L⁻¹v, where `v` gives the value for each of the model's columns.
    fn whiten(&self, v: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut solved = Vec::with_capacity(self.columns.len() + 1);
        for (i, &column) in self.columns.iter().enumerate() {
            let row = &self.factor[i * (i + 1) / 2..][..=i];
            solved.push((v(column) - dot(row, &solved)) / row[i]);
        }
        solved
    }

    /// This model with `columns` too, but for those that add no direction.
    pub fn with(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        let Moments { xx, xy, .. } = self.moments;
        for new in columns {
            let row = self.whiten(|column| xx[[new, column]]);
            let left = xx[[new, new]] - dot(&row, &row);
            // Less than this is how a column that was computed from the others was rounded.
            if left > 1e-6 * xx[[new, new]] {
                self.effects.push((xy[new] - dot(&row, &self.effects)) / left.sqrt());
                self.factor.extend(row.into_iter().chain([left.sqrt()]));
                self.columns.push(new);
            }
        }
        self
    }

    /// The residual sum of squares. Its floor keeps rounding from deciding between exact fits.
    pub fn rss(&self) -> f64 {
        (self.moments.yy - dot(&self.effects, &self.effects)).max(1e-12 * self.moments.yy).max(f64::MIN_POSITIVE)
    }

    /// The combination vᵀb of the coefficients, and its variance over that of the residuals.
    pub fn combination(&self, v: impl Fn(usize) -> f64) -> (f64, f64) {
        let whitened = self.whiten(v);
        (dot(&whitened, &self.effects), dot(&whitened, &whitened))
    }
}
