//! Least squares from cross products, so that trying a model takes no pass over the rows.

use faer::{
    Accum, Mat, Par,
    linalg::matmul::triangular::{BlockStructure, matmul},
};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis, Zip, s};

use super::LinearFit;
use crate::{Error, Result};

/// The rows that are centred and multiplied at a time, so that they stay in the cache.
const BLOCK: usize = 256;

/// The cross products of the centred columns and target: all that a linear fit needs to know of the rows.
///
/// ```
/// use effort_core::{linear::Moments, ndarray::array};
/// let x = array![[0.0, 0.0], [1.0, 2.0], [2.0, 4.0]];
/// let moments = Moments::new(x.view(), array![1.0, 3.0, 5.0].view())?;
/// // The second column is twice the first, and adds nothing.
/// let basis = moments.basis().with([0, 1]);
/// assert_eq!(basis.columns(), [0]);
/// assert!((basis.coefficient(0).0 - 2.0).abs() < 1e-12);
/// # Ok::<(), effort_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Moments {
    /// The mean of each column.
    pub means: Array1<f64>,
    /// The mean of the target.
    pub target_mean: f64,
    /// XᵀX.
    pub xx: Array2<f64>,
    /// Xᵀy.
    pub xy: Array1<f64>,
    /// yᵀy.
    pub yy: f64,
}

impl Moments {
    /// Sums the products of the rows of `x` and their targets `y`.
    pub fn new(x: ArrayView2<f64>, y: ArrayView1<f64>) -> Result<Self> {
        let (means, target_mean) = means(x, y)?;
        let p = x.ncols();
        // The target is one more column.
        let (mut centred, mut products) = (Mat::zeros(BLOCK.min(y.len()), p + 1), Mat::zeros(p + 1, p + 1));
        for (x, y) in x.axis_chunks_iter(Axis(0), BLOCK).zip(y.axis_chunks_iter(Axis(0), BLOCK)) {
            let columns = x.columns().into_iter().zip(means.iter().copied()).chain([(y.view(), target_mean)]);
            for (j, (column, mean)) in columns.enumerate() {
                let cells = &mut centred.col_as_slice_mut(j)[..y.len()];
                Zip::from(cells).and(column).for_each(|cell, value| *cell = value - mean);
            }
            let block = centred.subrows(0, y.len());
            let (lower, whole) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
            matmul(&mut products, lower, Accum::Add, block.transpose(), whole, block, whole, 1.0, Par::Seq);
        }
        let xx = Array2::from_shape_fn((p, p), |(i, j)| products[(i.max(j), i.min(j))]);
        let xy = Array1::from_shape_fn(p, |j| products[(p, j)]);
        Ok(Self { means, target_mean, xx, xy, yy: products[(p, p)] })
    }

    /// The model that has the intercept alone.
    pub fn basis(&self) -> Basis<'_> {
        Basis { moments: self, columns: Vec::new(), factor: Vec::new(), effects: Vec::new() }
    }

    /// The fit with these slopes that passes through the means.
    pub fn fit(&self, coefficients: Vec<f64>) -> LinearFit {
        LinearFit { intercept: self.target_mean - self.means.dot(&ArrayView1::from(&coefficients)), coefficients }
    }

    /// Least squares on all columns, unless they are so nearly dependent that it would keep under nine digits.
    pub(super) fn solve(&self) -> Option<LinearFit> {
        const MAX_CONDITION: f64 = 1e7;
        let p = self.means.len();
        let basis = Some(self.basis().with(0..p)).filter(|basis| basis.columns.len() == p)?;
        let (slopes, variances): (Vec<f64>, Vec<f64>) = (0..p).map(|column| basis.coefficient(column)).unzip();
        // A trace bounds the largest eigenvalue. The means count too, as centring leaves rounding errors of their size.
        let trace = self.xx.diag().sum() + self.means.dot(&self.means);
        let trace_of_inverse: f64 = variances.iter().sum();
        (trace * trace_of_inverse < MAX_CONDITION).then(|| self.fit(slopes))
    }
}

/// The mean of each column, and that of the target.
pub(super) fn means(x: ArrayView2<f64>, y: ArrayView1<f64>) -> Result<(Array1<f64>, f64)> {
    /// Up to so many columns, adding a row to the sums costs more than a pass down each column.
    const NARROW: usize = 4;
    let Some(target_mean) = y.mean().filter(|_| x.nrows() == y.len()) else {
        return Err(Error::Invalid("a regression needs at least one row, and one target for each".into()));
    };
    let sums = if x.ncols() <= NARROW && x.is_standard_layout() {
        x.columns().into_iter().map(|column| column.fold(0.0, |sum, value| sum + value)).collect()
    } else {
        x.sum_axis(Axis(0))
    };
    Ok((sums / y.len() as f64, target_mean))
}

/// The fit of least norm through all rows, unless they are nearly dependent. Its slopes are Xᵀw, where XXᵀw = y.
pub(super) fn interpolating(x: ArrayView2<f64>, y: ArrayView1<f64>) -> Result<Option<LinearFit>> {
    let (means, target_mean) = means(x, y)?;
    // Centred rows sum to zero, so a fit through the others passes through the last too.
    let (rows, targets) = (&x.slice(s![..-1, ..]) - &means, &y.slice(s![..-1]) - target_mean);
    let of_rows = Moments {
        // `solve` allows for the rounding that centring leaves, by the size of these.
        means: Array1::from_elem(targets.len(), means.dot(&means).sqrt()),
        target_mean,
        xx: rows.dot(&rows.t()),
        yy: targets.dot(&targets),
        xy: targets,
    };
    Ok(of_rows.solve().map(|weights| {
        let slopes = rows.t().dot(&ArrayView1::from(&weights.coefficients));
        LinearFit { intercept: target_mean - means.dot(&slopes), coefficients: slopes.to_vec() }
    }))
}

/// A least squares fit that grows a column at a time: its independent columns, and the Cholesky factor L of their
/// cross products.
#[derive(Clone, Debug)]
pub struct Basis<'a> {
    moments: &'a Moments,
    columns: Vec<usize>,
    /// The rows of L, one after another, each up to its diagonal.
    factor: Vec<f64>,
    /// L⁻¹Xᵀy, whose squares are the sequential sums of squares.
    effects: Vec<f64>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Basis<'_> {
    /// The columns of the fit, in the order in which they joined.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// L⁻¹v, where `v` gives the value for each of the fit's columns.
    fn forward_solve(&self, v: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut solved = Vec::with_capacity(self.columns.len() + 1);
        for (i, &column) in self.columns.iter().enumerate() {
            let row = &self.factor[i * (i + 1) / 2..][..=i];
            solved.push((v(column) - dot(row, &solved)) / row[i]);
        }
        solved
    }

    /// This fit with `columns` too, but for those that add no direction.
    pub fn with(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        let Moments { xx, xy, .. } = self.moments;
        for new in columns {
            let row = self.forward_solve(|column| xx[[new, column]]);
            let unexplained = xx[[new, new]] - dot(&row, &row);
            // Less than this is how a column that was computed from the others was rounded.
            if unexplained > 1e-6 * xx[[new, new]] {
                self.effects.push((xy[new] - dot(&row, &self.effects)) / unexplained.sqrt());
                self.factor.extend(row.into_iter().chain([unexplained.sqrt()]));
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
        let solved = self.forward_solve(v);
        (dot(&solved, &self.effects), dot(&solved, &solved))
    }

    /// The coefficient of one column, and its variance over that of the residuals.
    pub fn coefficient(&self, column: usize) -> (f64, f64) {
        self.combination(|other| f64::from(other == column))
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn it_finds_an_exact_law_across_blocks_and_declines_dependent_columns() -> Result<()> {
        let mut x = Array2::from_shape_fn((2 * BLOCK + 20, 3), |(i, j)| ((i * i + 3 * i * j + 7 * j) % 13) as f64);
        let y = x.dot(&array![2.0, 0.0, -1.0]) + 5.0;
        let fit = Moments::new(x.view(), y.view())?.solve().unwrap();
        for (found, expected) in fit.coefficients.iter().chain([&fit.intercept]).zip([2.0, 0.0, -1.0, 5.0]) {
            approx::assert_abs_diff_eq!(*found, expected, epsilon = 1e-12);
        }
        let twin = &x.column(0) + 1e-5 * &x.column(1);
        x.column_mut(1).assign(&twin);
        assert_eq!(Moments::new(x.view(), y.view())?.solve(), None);
        Ok(())
    }

    #[test]
    fn with_fewer_rows_than_columns_it_finds_the_fit_of_least_norm() -> Result<()> {
        // The two rows differ by (3, 4, 0) and their targets by 25, so the shortest slopes are that difference.
        let fit = interpolating(array![[1.0, 1.0, 7.0], [4.0, 5.0, 7.0]].view(), array![10.0, 35.0].view())?.unwrap();
        for (found, expected) in fit.coefficients.iter().chain([&fit.intercept]).zip([3.0, 4.0, 0.0, 3.0]) {
            approx::assert_abs_diff_eq!(*found, expected, epsilon = 1e-12);
        }
        let twins = array![[1.0, 2.0, 3.0], [1.0, 2.0, 3.0], [0.0, 5.0, 1.0]];
        assert_eq!(interpolating(twins.view(), array![1.0, 2.0, 3.0].view())?, None);
        Ok(())
    }
}
