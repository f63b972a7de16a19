//! ε-SVR (Vapnik 1995) on plain arrays.

use effort_core::{Encoder, Predictor, Setting, prelude::*};
use linfa::{DatasetBase, traits::Fit};
use linfa_svm::Svm;
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use crate::{Kernel, chunks};

/// The most rows of a fit. At worst the solver holds the kernel value of every pair, which takes 200 MB at this count.
pub const MAX_ROWS: usize = 5_000;
/// The solver's stopping rule, which is libsvm's.
pub(crate) const TOLERANCE: f64 = 1e-3;
/// The solver is given up to this many rows at once, and more in chunks.
const WHOLE_ROWS: usize = 500;

/// The problem of minimising |w|² / 2 + C·Σ max(0, |y - f(x)| - ε). Nothing is scaled.
///
/// ```
/// use effort_core::ndarray::array;
/// use effort_svr::{Kernel, Machine};
/// let x = array![[0.0], [1.0], [2.0], [3.0], [4.0]];
/// let machine = Machine { c: 1000.0, epsilon: 0.5, ..Machine::new(Kernel::Linear) };
/// let fit = machine.fit(x.view(), array![1.0, 3.0, 5.0, 7.0, 9.0].view())?;
/// assert!((fit.values(array![[10.0]].view())[0] - 19.0).abs() < 1e-3);
/// # Ok::<(), effort_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Machine {
    /// The kernel.
    pub kernel: Kernel,
    /// The cost of an error past ε.
    pub c: f64,
    /// The error that costs nothing.
    pub epsilon: f64,
    /// The kernel's γ.
    pub gamma: f64,
}

impl Machine {
    /// C = 1, ε = 0.1 and γ = 1.
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, c: 1.0, epsilon: 0.1, gamma: 1.0 }
    }

    pub(crate) fn check(&self) -> Result<()> {
        Error::unless_in("c", self.c, 1e-6..=1e4)?;
        Error::unless_in("epsilon", self.epsilon, 1e-9..=1e9)?;
        Error::unless_in("gamma", self.gamma, 1e-9..=1e3)
    }

    /// Solves the problem for the rows of `x`.
    pub fn fit(&self, x: ArrayView2<f64>, y: ArrayView1<f64>) -> Result<SupportVectors> {
        self.check()?;
        Error::unless_enough("support vector regression", x.nrows(), 1)?;
        Error::unless_within("projects", x.nrows(), MAX_ROWS)?;
        if x.nrows() != y.len() || !x.iter().chain(y.iter()).all(|value| value.is_finite()) {
            return Err(Error::Invalid("a regression needs finite numbers, and one target for each row".into()));
        }
        let in_chunks = if y.len() > WHOLE_ROWS { chunks::solve(self, x.view(), y.view())? } else { None };
        let Solution { weights, intercept } = in_chunks.map_or_else(|| self.solve_whole(x.view(), y.view()), Ok)?;
        let (weights, vectors) = match self.kernel {
            Kernel::Linear => (vec![1.0], vec![weights.dot(&x).to_vec()]),
            Kernel::Quadratic | Kernel::Cubic | Kernel::Rbf => {
                let rows = weights.iter().zip(x.rows()).filter(|(weight, _)| **weight != 0.0);
                rows.map(|(weight, row)| (*weight, row.to_vec())).unzip()
            }
        };
        Ok(SupportVectors { kernel: self.kernel, gamma: self.gamma, intercept, weights, vectors })
    }

    /// One call of linfa-svm.
    pub(crate) fn solve_whole(&self, x: ArrayView2<f64>, y: ArrayView1<f64>) -> Result<Solution> {
        let problem = Svm::<f64, f64>::params().c_svr(self.c, Some(self.epsilon)).eps(TOLERANCE).shrinking(false);
        let problem = match self.kernel {
            Kernel::Linear => problem.linear_kernel(),
            Kernel::Quadratic => problem.polynomial_kernel(1.0, 2.0),
            Kernel::Cubic => problem.polynomial_kernel(1.0, 3.0),
            Kernel::Rbf => problem.gaussian_kernel(1.0),
        };
        // linfa's polynomial kernel has no γ. Rows scaled by its root give it to every kernel.
        let rows = DatasetBase::new(&x * self.gamma.sqrt(), y.iter().copied().collect::<Array1<f64>>());
        let solved = problem.fit(&rows).map_err(|error| Error::Numerical(error.to_string()))?;
        Ok(Solution { weights: solved.alpha.into(), intercept: -solved.rho })
    }
}

/// The weight of every row's kernel, and the intercept.
pub(crate) struct Solution {
    pub weights: Array1<f64>,
    pub intercept: f64,
}

/// A solved [`Machine`]: f(x) = intercept + Σ weight · kernel(x, vector).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SupportVectors {
    kernel: Kernel,
    gamma: f64,
    intercept: f64,
    weights: Vec<f64>,
    /// Those of a linear kernel are summed into one.
    vectors: Vec<Vec<f64>>,
}

impl SupportVectors {
    /// The value at each row of `x`, which is NaN unless `x` has the columns of the fit.
    pub fn values(&self, x: ArrayView2<f64>) -> Array1<f64> {
        match Array2::from_shape_vec((self.weights.len(), x.ncols()), self.vectors.concat()) {
            Ok(vectors) => {
                self.kernel.sums(self.gamma, x, vectors.view(), ArrayView1::from(&self.weights)) + self.intercept
            }
            Err(_) => Array1::from_elem(x.nrows(), f64::NAN),
        }
    }
}

impl Predictor for SupportVectors {
    fn check(&self, features: usize, targets: usize) -> Result<()> {
        let has_vectors = self.vectors.len() == self.weights.len() && self.vectors.iter().all(|z| z.len() == features);
        Error::unless_sound(has_vectors && targets == 1, "its support vectors do not match its features")
    }

    fn predict(&self, x: ArrayView2<f64>) -> Array2<f64> {
        self.values(x).insert_axis(Axis(1))
    }

    fn settings(&self, _: &Encoder) -> Vec<Setting> {
        Vec::from_iter((self.kernel != Kernel::Linear).then(|| Setting::new("support vectors", self.vectors.len())))
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;

    #[test]
    fn the_flattest_line_within_the_tube_is_found() -> Result<()> {
        let x = array![[0.0], [1.0], [2.0], [3.0], [4.0]];
        let machine = Machine { c: 1000.0, epsilon: 0.5, ..Machine::new(Kernel::Linear) };
        let values = machine.fit(x.view(), (2.0 * &x.column(0) + 1.0).view())?.values(x.view());
        values.iter().zip(&x).for_each(|(value, x)| assert_abs_diff_eq!(*value, 1.75 * x + 1.5, epsilon = 1e-3));
        Ok(())
    }

    #[test]
    fn every_kernel_agrees_with_libsvm() -> Result<()> {
        let x = Array2::from_shape_fn((20, 3), |(i, j)| ((i * i + 3 * i * j + 7 * j) % 13) as f64 / 6.0 - 1.0);
        let y = Array1::from_shape_fn(20, |i| x[[i, 0]] * x[[i, 1]] - x[[i, 2]] + (i * 5 % 7) as f64 / 7.0);
        let peers =
            [(Kernel::Linear, 0.1322), (Kernel::Quadratic, -0.2477), (Kernel::Cubic, -0.2546), (Kernel::Rbf, 0.0581)];
        for (kernel, expected) in peers {
            let fit = Machine { kernel, c: 2.0, epsilon: 0.1, gamma: 0.5 }.fit(x.view(), y.view())?;
            assert_abs_diff_eq!(fit.values(array![[0.3, -0.6, 0.9]].view())[0], expected, epsilon = 5e-3);
        }
        Ok(())
    }

    #[test]
    fn too_many_rows_are_refused() {
        let (x, y) = (Array2::zeros((MAX_ROWS + 1, 1)), Array1::zeros(MAX_ROWS + 1));
        std::assert_matches!(Machine::new(Kernel::Rbf).fit(x.view(), y.view()), Err(Error::OverLimit { .. }));
    }
}
