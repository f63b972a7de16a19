//! The lasso of Tibshirani (1996), by the coordinate descent of Friedman, Hastie and Tibshirani (2010).

use effort_core::{
    Learner, Predictor, Training,
    linear::{LinearFit, Moments},
    prelude::*,
};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Zip};
use serde::{Deserialize, Serialize};

use crate::{Equation, MAX_FEATURES};

/// The descent stops when the duality gap is this share of the target's variance.
const TOLERANCE: f64 = 1e-5;
const MAX_SWEEPS: usize = 10_000;

/// Least squares on standardised logs, with a penalty on the absolute coefficients that drops weak inputs.
///
/// ```
/// use effort_baselines::{Lasso, prelude::*};
/// assert!(Lasso::default().alpha([0.01, 0.1]).check().is_ok());
/// assert!(Lasso::default().alpha(0.0).check().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lasso {
    alpha: Choice<f64>,
}

impl Default for Lasso {
    fn default() -> Self {
        Self { alpha: [0.3, 0.2, 0.1, 0.07, 0.05, 0.03, 0.02, 0.01, 0.005, 0.002].into() }
    }
}

impl Lasso {
    /// The weight of the penalty. At 1 or above, every coefficient is zero.
    pub fn alpha(self, alpha: impl Into<Choice<f64>>) -> Self {
        Self { alpha: alpha.into() }
    }
}

impl Learner for Lasso {
    type Fitted = Equation;

    fn validate(&self) -> Result<()> {
        Error::unless_positive("alpha", self.alpha.value())
    }

    fn grid(&self) -> Vec<Self> {
        self.alpha.each().map(|alpha| Self { alpha }).collect()
    }

    fn learn(&self, data: &Training, _: Seed) -> Result<Equation> {
        Ok(Equation(Descent::new(data.x(), data.target())?.to(self.alpha.value())))
    }

    fn predict_grid(grid: &[Self], data: &Training, x: ArrayView2<f64>, _: Seed) -> Vec<Result<Array2<f64>>> {
        let alphas: Vec<f64> = grid.iter().map(|point| point.alpha.value()).collect();
        match lasso_path(data.x(), data.target(), &alphas) {
            Ok(fits) => fits.iter().map(|fit| Ok(fit.predict(x))).collect(),
            Err(error) => vec![Err(error); grid.len()],
        }
    }
}

/// For each α, the fit that minimises |y - a - x·b|² / 2n + α·|b|₁. Each starts from the one before, so a falling
/// order is quickest.
///
/// ```
/// use effort_core::ndarray::array;
/// let fits = effort_baselines::lasso_path(array![[-1.0], [1.0]].view(), array![1.0, 5.0].view(), &[3.0, 0.5])?;
/// assert_eq!([fits[0].coefficients[0], fits[1].coefficients[0]], [0.0, 1.5]);
/// # Ok::<(), effort_core::Error>(())
/// ```
pub fn lasso_path(x: ArrayView2<f64>, y: ArrayView1<f64>, alphas: &[f64]) -> Result<Vec<LinearFit>> {
    alphas.iter().try_for_each(|&alpha| Error::unless_positive("alpha", alpha))?;
    let mut descent = Descent::new(x, y)?;
    Ok(alphas.iter().map(|&alpha| descent.to(alpha)).collect())
}

/// Coordinate descent on the cross products, so that a sweep costs nothing for each row.
struct Descent {
    moments: Moments,
    rows: f64,
    slopes: Array1<f64>,
    /// Each column's product with the residuals.
    xr: Array1<f64>,
}

impl Descent {
    fn new(x: ArrayView2<f64>, y: ArrayView1<f64>) -> Result<Self> {
        Error::unless_within("features", x.ncols(), MAX_FEATURES)?;
        let moments = Moments::new(x, y)?;
        Ok(Self { rows: y.len() as f64, slopes: Array1::zeros(x.ncols()), xr: moments.xy.clone(), moments })
    }

    fn to(&mut self, alpha: f64) -> LinearFit {
        let penalty = alpha * self.rows;
        for _ in 0..MAX_SWEEPS {
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || self.sweep(penalty),
            );
            if self.gap(penalty) <= TOLERANCE * self.moments.yy {
                break;
            }
        }
        self.moments.fit(self.slopes.to_vec())
    }

    #[inline(always)]
    fn sweep(&mut self, penalty: f64) {
        let contiguous = "a new array is contiguous";
        let (xx, xr) = (self.moments.xx.as_slice().expect(contiguous), self.xr.as_slice_mut().expect(contiguous));
        for (j, (slope, products)) in self.slopes.iter_mut().zip(xx.chunks_exact(xr.len().max(1))).enumerate() {
            let free = xr[j] + products[j] * *slope;
            let shrunk = if free.abs() > penalty { (free - penalty.copysign(free)) / products[j] } else { 0.0 };
            if shrunk != *slope {
                let step = *slope - shrunk;
                xr.iter_mut().zip(products).for_each(|(sum, product)| *sum += step * product);
                *slope = shrunk;
            }
        }
    }

    /// A bound on how far the objective is above its minimum: the dual point is the residuals, scaled to be feasible.
    fn gap(&self, penalty: f64) -> f64 {
        let (mut fitted_y, mut fitted_r, mut absolute_sum, mut largest) = (0.0, 0.0, 0.0, penalty);
        Zip::from(&self.slopes).and(&self.moments.xy).and(&self.xr).for_each(|slope, xy, xr| {
            fitted_y += slope * xy;
            fitted_r += slope * xr;
            absolute_sum += slope.abs();
            largest = if xr.abs() > largest { xr.abs() } else { largest };
        });
        let ry = self.moments.yy - fitted_y;
        let (rr, scale) = (ry - fitted_r, penalty / largest);
        0.5 * rr * (1.0 + scale * scale) + penalty * absolute_sum - scale * ry
    }
}

#[cfg(test)]
mod tests {
    use effort_core::conformance::{Ratings, sample};

    use super::*;

    #[test]
    fn it_finds_the_coefficients_of_scikit_learn() -> Result<()> {
        let x = Array2::from_shape_fn((20, 4), |(i, j)| ((i * i + 3 * i * j + 7 * j) % 13) as f64);
        let y = Array1::from_shape_fn(20, |i| 2.0 * x[[i, 0]] - x[[i, 2]] + (i * 5 % 7) as f64);
        let fit = &lasso_path(x.view(), y.view(), &[1.5])?[0];
        for (found, expected) in
            fit.coefficients.iter().chain([&fit.intercept]).zip([1.9624, 0.0000, -0.5653, 0.0000, 1.2266])
        {
            approx::assert_abs_diff_eq!(*found, expected, epsilon = 1e-3);
        }
        Ok(())
    }

    #[test]
    fn the_path_equals_separate_fits() -> Result<()> {
        let grid = Lasso::default().grid();
        let data = Training::new(grid[0].recipe(), &sample(Ratings::Cocomo81, 60, Seed(1)))?;
        for (point, shared) in grid.iter().zip(Lasso::predict_grid(&grid, &data, data.x(), Seed(0))) {
            let difference = point.learn(&data, Seed(0))?.predict(data.x()) - shared?;
            assert!(difference.iter().all(|difference| difference.abs() < 1e-3), "{point:?}");
        }
        Ok(())
    }
}
