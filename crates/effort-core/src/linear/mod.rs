//! Least squares, and the choice of inputs by it.
//!
//! Every linear fit starts from the [`Moments`] of its rows. Dependent columns, a ridge and the diagnostics of single
//! rows take the singular values instead, in [`Regression`].

mod moments;
mod selection;

use faer::Mat;
pub use moments::{Basis, Moments};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
pub use selection::Selection;
use serde::{Deserialize, Serialize};

use crate::{Error, Predictor, Result};

/// y = intercept + x · coefficients.
///
/// ```
/// use effort_core::{linear::LinearFit, ndarray::array};
/// let fit = LinearFit::least_squares(array![[0.0], [1.0], [2.0]].view(), array![1.0, 3.0, 5.0].view())?;
/// assert!((fit.intercept - 1.0).abs() < 1e-12 && (fit.coefficients[0] - 2.0).abs() < 1e-12);
/// # Ok::<(), effort_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinearFit {
    /// The value at x = 0.
    pub intercept: f64,
    /// One slope for each column.
    pub coefficients: Vec<f64>,
}

impl LinearFit {
    /// Ordinary least squares. Where columns are dependent, it is the solution of least norm.
    pub fn least_squares(x: ArrayView2<f64>, y: ArrayView1<f64>) -> Result<Self> {
        let quick = if x.nrows() > x.ncols() { Moments::new(x, y)?.solve() } else { moments::interpolating(x, y)? };
        quick.map_or_else(|| Ok(Regression::new(x, y, 0.0)?.fit), Ok)
    }

    /// The value at each row of `x`.
    pub fn values(&self, x: ArrayView2<f64>) -> Array1<f64> {
        let value = |row: ArrayView1<f64>| row.iter().zip(&self.coefficients).map(|(x, b)| x * b).sum::<f64>();
        x.rows().into_iter().map(|row| self.intercept + value(row)).collect()
    }
}

impl Predictor for LinearFit {
    fn check(&self, features: usize, targets: usize) -> Result<()> {
        Error::unless_sound(self.coefficients.len() == features && targets == 1, "its slopes do not match its features")
    }

    fn predict(&self, x: ArrayView2<f64>) -> Array2<f64> {
        self.values(x).insert_axis(Axis(1))
    }
}

/// A linear fit with its diagnostics.
#[derive(Clone, Debug)]
pub struct Regression {
    /// The fit.
    pub fit: LinearFit,
    /// Actual less fitted, for each row.
    pub residuals: Array1<f64>,
    /// The diagonal of the hat matrix.
    pub leverages: Array1<f64>,
    /// The number of independent columns, the intercept aside.
    pub rank: usize,
}

impl Regression {
    /// Minimises |y - a - x·b|² + ridge·|b|², through the singular values of the centred `x`.
    pub fn new(x: ArrayView2<f64>, y: ArrayView1<f64>, ridge: f64) -> Result<Self> {
        let (n, p) = x.dim();
        let (x_mean, y_mean) = moments::means(x, y)?;
        let mut coefficients = vec![0.0; p];
        let mut residuals = &y - y_mean;
        let mut leverages = Array1::from_elem(n, 1.0 / n as f64);
        let mut rank = 0;
        if p > 0 {
            let centred = Mat::from_fn(n, p, |i, j| x[[i, j]] - x_mean[j]);
            let svd = centred.thin_svd().map_err(|_| Error::Numerical("least squares did not converge".into()))?;
            let (u, s, v) = (svd.U(), svd.S().column_vector(), svd.V());
            // Centring a constant column leaves rounding errors the size of its mean, which are no direction.
            let least = 1e-10 * s[0].max(1e-3 * x_mean.fold(0.0, |most, mean| mean.abs().max(most)));
            rank = s.iter().filter(|&&value| value > least).count();
            for k in 0..rank {
                let along: f64 = (0..n).map(|i| u[(i, k)] * (y[i] - y_mean)).sum();
                let kept = s[k] * s[k] / (s[k] * s[k] + ridge);
                coefficients.iter_mut().enumerate().for_each(|(j, b)| *b += v[(j, k)] * kept * along / s[k]);
                for i in 0..n {
                    residuals[i] -= u[(i, k)] * kept * along;
                    leverages[i] += u[(i, k)] * u[(i, k)] * kept;
                }
            }
        }
        let intercept = y_mean - x_mean.iter().zip(&coefficients).map(|(x, b)| x * b).sum::<f64>();
        Ok(Self { fit: LinearFit { intercept, coefficients }, residuals, leverages, rank })
    }

    /// The residual sum of squares.
    pub fn rss(&self) -> f64 {
        self.residuals.dot(&self.residuals)
    }

    /// The mean squared leave-one-out error. It is infinite if some row alone decides a coefficient.
    pub fn leave_one_out(&self) -> f64 {
        press(self.residuals.iter().copied().zip(self.leverages.iter().copied()))
    }
}

/// The mean of (residual / (1 - leverage))².
fn press(rows: impl Iterator<Item = (f64, f64)>) -> f64 {
    crate::summary::mean(rows.map(|(e, h)| if h < 1.0 - 1e-9 { (e / (1.0 - h)).powi(2) } else { f64::INFINITY }))
}
