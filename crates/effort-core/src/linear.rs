//! Least squares, and the choice of inputs by it.

use std::ops::Range;

use faer::{Mat, MatRef};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use crate::{Error, Predictor, Result};

/// A copy of `array` for faer to work on.
pub fn to_faer(array: ArrayView2<f64>) -> Mat<f64> {
    Mat::from_fn(array.nrows(), array.ncols(), |i, j| array[[i, j]])
}

/// A row-major copy of one of faer's matrices.
pub fn from_faer(matrix: MatRef<f64>) -> Array2<f64> {
    Array2::from_shape_fn((matrix.nrows(), matrix.ncols()), |(i, j)| matrix[(i, j)])
}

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
        Ok(Regression::new(x, y, 0.0)?.fit)
    }

    /// The value at each row of `x`.
    pub fn values(&self, x: ArrayView2<f64>) -> Array1<f64> {
        let value = |row: ArrayView1<f64>| row.iter().zip(&self.coefficients).map(|(x, b)| x * b).sum::<f64>();
        x.rows().into_iter().map(|row| self.intercept + value(row)).collect()
    }
}

impl Predictor for LinearFit {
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
        let (Some(x_mean), Some(y_mean)) = (x.mean_axis(Axis(0)), y.mean()) else {
            return Err(Error::Invalid("a regression needs at least one row".into()));
        };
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

/// Forward selection of columns by the mean squared leave-one-out error of least squares.
///
/// ```
/// use effort_core::{linear::Selection, ndarray::array};
/// let x = array![[1.0, 0.0], [0.0, 1.0], [1.0, 2.0], [0.0, 3.0], [1.0, 4.0]];
/// let y = array![0.1, 1.0, 2.1, 2.9, 4.0];
/// assert_eq!(Selection { most: 1, gain: 0.05 }.columns(x.view(), y.view(), None), [1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Selection {
    /// The most columns to take, the first included.
    pub most: usize,
    /// The share by which a column must lower the error to be taken.
    pub gain: f64,
}

impl Selection {
    /// The chosen columns in the order of their choice, starting with `first`, which is usually the size.
    pub fn columns(self, x: ArrayView2<f64>, y: ArrayView1<f64>, first: Option<usize>) -> Vec<usize> {
        let singles: Vec<Range<usize>> = (0..x.ncols()).map(|column| column..column + 1).collect();
        self.groups(x, y, &singles, first)
    }

    /// As [`columns`](Self::columns), where each of `groups` enters whole. The result indexes `groups`.
    pub fn groups(
        self,
        x: ArrayView2<f64>,
        y: ArrayView1<f64>,
        groups: &[Range<usize>],
        first: Option<usize>,
    ) -> Vec<usize> {
        // Gram-Schmidt: every column is kept orthogonal to those taken, so a trial costs one pass over the rows.
        let mut left = x.t().as_standard_layout().into_owned();
        let norms: Vec<f64> = left.rows().into_iter().map(|column| column.dot(&column)).collect();
        let n = x.nrows() as f64;
        let mut fit = Projection { residuals: y.to_owned(), leverages: Array1::zeros(x.nrows()), added: Vec::new() };
        fit.add(Array1::ones(x.nrows()), n);
        let mut chosen = Vec::new();
        while chosen.len() < self.most {
            for direction in fit.added.drain(..) {
                left.rows_mut().into_iter().for_each(|mut column| remove(&mut column, &direction));
            }
            let trial = |group: usize| {
                let mut trial = fit.clone();
                groups[group].clone().for_each(|column| trial.add(left.row(column).to_owned(), norms[column]));
                (group, trial.error(), trial)
            };
            let next = match first.filter(|_| chosen.is_empty()) {
                Some(group) => Some(trial(group)),
                None => (0..groups.len())
                    .filter(|group| !chosen.contains(group))
                    .map(trial)
                    .filter(|(_, error, trial)| !trial.added.is_empty() && *error < (1.0 - self.gain) * fit.error())
                    .min_by(|a, b| a.1.total_cmp(&b.1)),
            };
            let Some((group, _, better)) = next else { break };
            chosen.push(group);
            fit = better;
        }
        chosen
    }
}

/// A least squares fit that grows by one column at a time.
#[derive(Clone)]
struct Projection {
    residuals: Array1<f64>,
    leverages: Array1<f64>,
    /// The unit directions that the other columns have not yet been made orthogonal to.
    added: Vec<Array1<f64>>,
}

impl Projection {
    /// Adds a column, unless next to nothing is left of its original squared `norm`.
    fn add(&mut self, mut column: Array1<f64>, norm: f64) {
        self.added.iter().for_each(|direction| remove(&mut column.view_mut(), direction));
        let left = column.dot(&column);
        if left > 1e-16 * norm {
            column /= left.sqrt();
            remove(&mut self.residuals.view_mut(), &column);
            self.leverages.zip_mut_with(&column, |leverage, q| *leverage += q * q);
            self.added.push(column);
        }
    }

    fn error(&self) -> f64 {
        press(self.residuals.iter().copied().zip(self.leverages.iter().copied()))
    }
}

fn remove(vector: &mut ndarray::ArrayViewMut1<f64>, direction: &Array1<f64>) {
    let along = vector.dot(direction);
    vector.scaled_add(-along, direction);
}
