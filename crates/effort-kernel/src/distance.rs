//! Distances between rows.

use faer::Mat;
use ndarray::{ArrayView1, ArrayView2};

/// Rows stored feature by feature, so that the distances to all of them are a few passes over contiguous memory.
///
/// The differences are taken directly: |a|² - 2a·b + |b|² would cancel for the near rows, which matter most.
pub(crate) struct Points(Mat<f64>);

impl Points {
    pub fn new(x: ArrayView2<f64>) -> Self {
        Self(effort_core::linear::to_faer(x))
    }

    /// Writes the squared distances from `row` to the last `out.len()` points.
    pub fn squared_distances(&self, row: ArrayView1<f64>, out: &mut [f64]) {
        out.fill(0.0);
        let first = self.0.nrows() - out.len();
        for (feature, &value) in (0..self.0.ncols()).zip(row) {
            let column = &self.0.col_as_slice(feature)[first..];
            out.iter_mut().zip(column).for_each(|(sum, other)| *sum += (other - value) * (other - value));
        }
    }
}

/// e^-`exponent`, or zero where that is lost in a sum with 1. Products of such numbers would be denormal, and slow.
pub(crate) fn decay(exponent: f64) -> f64 {
    if exponent > 40.0 { 0.0 } else { (-exponent).exp() }
}
