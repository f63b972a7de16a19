//! Least squares by the normal equations, where they are safe.

use effort_core::{Result, linear::LinearFit};
use faer::{
    Accum, Mat, Par, Side,
    linalg::{
        matmul::matmul,
        solvers::{DenseSolveCore, Solve},
    },
};
use ndarray::{ArrayView1, ArrayView2};

/// The normal equations lose at most this factor of precision, which leaves nine digits.
const WORST_CONDITION: f64 = 1e7;

/// [`LinearFit::least_squares`], but several times as fast where the columns are far from dependent.
pub(crate) fn least_squares(x: ArrayView2<f64>, y: ArrayView1<f64>) -> Result<LinearFit> {
    well_conditioned(x, y).map_or_else(|| LinearFit::least_squares(x, y), Ok)
}

/// Solves XᵀXb = Xᵀy for the centred X and y, by Cholesky factorisation.
fn well_conditioned(x: ArrayView2<f64>, y: ArrayView1<f64>) -> Option<LinearFit> {
    let (n, p) = x.dim();
    if n <= p {
        return None;
    }
    let (mut centred, mut means) = (Mat::zeros(n, p + 1), Vec::new());
    for (j, column) in x.columns().into_iter().chain([y.view()]).enumerate() {
        let mean = column.mean()?;
        ndarray::Zip::from(centred.col_as_slice_mut(j)).and(column).for_each(|cell, value| *cell = value - mean);
        means.push(mean);
    }
    let mut products = Mat::zeros(p + 1, p + 1);
    matmul(&mut products, Accum::Replace, centred.transpose(), &centred, 1.0, Par::Seq);
    let factors = products.get(..p, ..p).llt(Side::Lower).ok()?;
    // A trace bounds the largest eigenvalue. The means count too, as centring leaves rounding errors of their size.
    let size: f64 = (0..p).map(|j| products[(j, j)] + means[j] * means[j]).sum();
    let condition = size * factors.inverse().diagonal().column_vector().sum();
    (condition < WORST_CONDITION).then(|| {
        let coefficients = factors.solve(products.get(..p, p..)).col_as_slice(0).to_vec();
        let intercept = means[p] - means.iter().zip(&coefficients).map(|(x, b)| x * b).sum::<f64>();
        LinearFit { intercept, coefficients }
    })
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, array};

    use super::*;

    #[test]
    fn it_finds_an_exact_law_and_declines_dependent_columns() {
        let mut x = Array2::from_shape_fn((20, 3), |(i, j)| ((i * i + 3 * i * j + 7 * j) % 13) as f64);
        let y = x.dot(&array![2.0, 0.0, -1.0]) + 5.0;
        let fit = well_conditioned(x.view(), y.view()).unwrap();
        for (found, expected) in fit.coefficients.iter().chain([&fit.intercept]).zip([2.0, 0.0, -1.0, 5.0]) {
            approx::assert_abs_diff_eq!(*found, expected, epsilon = 1e-12);
        }
        let twin = &x.column(0) + 1e-5 * &x.column(1);
        x.column_mut(1).assign(&twin);
        assert_eq!(well_conditioned(x.view(), y.view()), None);
    }
}
