//! The hidden layer of an extreme learning machine (Huang, Zhu and Siew 2006).

use effort_core::{Error, Result, Seed};
use ndarray::{Array2, ArrayView2, s};
use rand::RngExt;
use serde::{Deserialize, Serialize};

const MAX_UNITS: usize = 20_000;

/// tanh(x·W + b), with weights that are drawn once and never trained.
///
/// ```
/// use effort_core::{Seed, ndarray::array};
/// let layer = effort_kernel::RandomLayer::new(2, 50, 1.0, Seed(7))?;
/// assert_eq!(layer.features(array![[0.2, 0.9]].view()).dim(), (1, 50));
/// # Ok::<(), effort_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RandomLayer {
    /// One row for each unit: its bias, then its weights.
    #[serde(with = "crate::arrays::rows")]
    units: Array2<f64>,
}

impl RandomLayer {
    /// Refuses a width that no layer may have.
    pub fn validate(width: usize) -> Result<()> {
        Error::unless_in("width", width, 1..=MAX_UNITS)
    }

    /// Draws `width` units, with weights and biases uniform within ±`reach`.
    pub fn new(inputs: usize, width: usize, reach: f64, seed: Seed) -> Result<Self> {
        Self::validate(width)?;
        Error::unless_positive("reach", reach)?;
        let mut rng = seed.rng();
        Ok(Self { units: Array2::from_shape_simple_fn((width, 1 + inputs), || reach * rng.random_range(-1.0..1.0)) })
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.units.ncols().saturating_sub(1)
    }

    /// The number of units.
    pub fn width(&self) -> usize {
        self.units.nrows()
    }

    /// The units' outputs for each row of `x`, which are NaN unless `x` has as many columns as the layer has inputs.
    pub fn features(&self, x: ArrayView2<f64>) -> Array2<f64> {
        if x.ncols() + 1 != self.units.ncols() {
            return Array2::from_elem((x.nrows(), self.units.nrows()), f64::NAN);
        }
        (x.dot(&self.units.slice(s![.., 1..]).t()) + self.units.column(0)).mapv_into(f64::tanh)
    }
}
