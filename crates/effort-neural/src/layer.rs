//! One layer, y = Wᵀx + b, forward and back. A convolution is such a layer on unfolded inputs.

use rand::RngExt;

use crate::{
    adam::{Moments, Step},
    matrix::Matrix,
    shape::Extent,
};

/// A gradient is made and used this many values at a time, so that it never leaves the cache.
const BAND: usize = 16 * 1024;
/// More weights than this have left the cache since they were last used.
const COLD: usize = 50_000;
/// A batch this narrow is cheap to transpose.
const NARROW: usize = 64;

/// The weights, with one row for each input and one column for each output, and the biases.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub weights: Matrix,
    pub biases: Vec<f32>,
}

/// What the optimiser remembers of a layer.
#[derive(Clone, Debug)]
pub(crate) struct Memory {
    weights: Moments,
    biases: Moments,
}

impl Layer {
    /// Uniform weights within ±√(6 / (fan in + fan out)) (Glorot and Bengio 2010).
    pub fn random(extent: Extent, random_biases: bool, rng: &mut impl RngExt) -> Self {
        let bound = (6.0 / ((extent.inputs + extent.outputs) * extent.taps) as f32).sqrt();
        let mut draw = |count: usize| (0..count).map(|_| bound * (2.0 * rng.random::<f32>() - 1.0)).collect();
        let weights = Matrix::new(extent.fan_in(), extent.outputs, draw(extent.fan_in() * extent.outputs));
        Self { weights, biases: if random_biases { draw(extent.outputs) } else { vec![0.0; extent.outputs] } }
    }

    pub fn memory(&self) -> Memory {
        Memory { weights: Moments::new(self.weights.values().len()), biases: Moments::new(self.biases.len()) }
    }

    /// max(Wᵀx + b, floor): a floor of zero is ReLU.
    pub fn forward(&self, x: &Matrix, floor: f32) -> Matrix {
        // The usual product walks down the columns of W a few values at a time. (xᵀW)ᵀ reads whole cache lines.
        let mut y = if x.columns() <= NARROW && self.weights.values().len() > COLD {
            x.transposed().view().times(self.weights.view()).transposed()
        } else {
            self.weights.t().times(x.view())
        };
        y.add_bias(&self.biases, floor);
        y
    }

    /// ∂L/∂x = W δ, where δ is the gradient with respect to Wᵀx + b.
    pub fn backward(&self, delta: &Matrix) -> Matrix {
        self.weights.view().times(delta.view())
    }

    /// One step along ∂L/∂W = x δᵀ and ∂L/∂b = Σ δ. Biases have no penalty.
    pub fn update(&mut self, x: &Matrix, delta: &Matrix, memory: &mut Memory, mut step: Step) {
        let (inputs, outputs) = (self.weights.rows(), self.weights.columns());
        let (transposed, rows) = (delta.transposed(), BAND.div_ceil(outputs));
        for start in (0..inputs).step_by(rows) {
            let gradient = x.band(start..inputs.min(start + rows)).times(transposed.view());
            step.apply(self.weights.values_mut(), &mut memory.weights, start * outputs, gradient.values());
        }
        step.decay = 0.0;
        step.apply(&mut self.biases, &mut memory.biases, 0, &delta.row_sums());
    }
}
