//! A small feed-forward network: its wiring, and the forward pass.

use effort_core::{Error, Result};
use ndarray::{Array1, Array2, ArrayView2};
use serde::{Deserialize, Serialize};

const MOST_LAYERS: usize = 16;
const MOST_UNITS: usize = 256;

/// The function of every hidden and output unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activation {
    /// 1 / (1 + e⁻ˣ).
    #[default]
    Sigmoid,
    /// (eˣ - e⁻ˣ) / (eˣ + e⁻ˣ).
    Tanh,
}

impl Activation {
    /// The unit's output for the net input `x`.
    pub fn of(self, x: f64) -> f64 {
        match self {
            Self::Sigmoid => 1.0 / (1.0 + (-x).exp()),
            // The same function, at a fraction of the cost of `f64::tanh`.
            Self::Tanh => 2.0 / (1.0 + (-2.0 * x).exp()) - 1.0,
        }
    }
}

impl std::fmt::Display for Activation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// Which units have a bias.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bias {
    /// No unit.
    None,
    /// The output.
    #[default]
    Output,
    /// Every hidden unit, and the output.
    All,
}

/// Fully connected layers that end in one output.
///
/// Weights are numbered layer by layer, and within a layer input by input, with the biases last: the order of the
/// activation paper's equations 8 to 18.
///
/// ```
/// use effort_taguchi::{Bias, Wiring};
/// assert_eq!(Wiring { layers: vec![3, 4, 2, 1], bias: Bias::Output }.weights(), 23);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wiring {
    /// The number of inputs, of units in each hidden layer, and 1 for the output.
    pub layers: Vec<usize>,
    /// Which units have a bias.
    #[serde(default)]
    pub bias: Bias,
}

impl Wiring {
    pub(crate) fn check(&self) -> Result<()> {
        Error::unless_within("layers", self.layers.len(), MOST_LAYERS)?;
        if !matches!(self.layers[..], [_, .., 1]) {
            return Err(Error::parameter("layers", "must begin with the number of inputs and end with 1, as 3,3,1"));
        }
        self.layers.iter().try_for_each(|&units| Error::unless_in("layers", units, 1..=MOST_UNITS))
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.layers.first().copied().unwrap_or(0)
    }

    /// The number of weights.
    pub fn weights(&self) -> usize {
        self.steps().map(|(inputs, units, biased)| (inputs + usize::from(biased)) * units).sum()
    }

    /// Each layer's inputs and units, and whether those have a bias.
    fn steps(&self) -> impl Iterator<Item = (usize, usize, bool)> {
        self.layers.windows(2).zip(2..).map(|(pair, end)| {
            (pair[0], pair[1], self.bias == Bias::All || self.bias == Bias::Output && end == self.layers.len())
        })
    }

    /// The output for each project. `signals` has one *input* a row, so that a unit's sum runs along memory.
    pub(crate) fn forward(&self, activation: Activation, weights: &[f64], signals: ArrayView2<f64>) -> Array1<f64> {
        let mut weights = weights.iter();
        let mut signals = ndarray::CowArray::from(signals);
        for (_, units, biased) in self.steps() {
            let mut sums = Array2::zeros((units, signals.ncols()));
            for input in signals.rows() {
                sums.rows_mut().into_iter().zip(&mut weights).for_each(|(mut sum, &w)| sum.scaled_add(w, &input));
            }
            if biased {
                sums.rows_mut().into_iter().zip(&mut weights).for_each(|(mut sum, &w)| sum += w);
            }
            signals = sums.mapv_into(|sum| activation.of(sum)).into();
        }
        signals.row(0).to_owned()
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;
    use crate::Design;

    /// The expected outputs are equations 8 to 11 and 12 to 18, written out term by term in Python.
    #[test]
    fn l27_and_l36_follow_the_papers_equations() {
        let weights: Vec<f64> = (1..=23).map(|k| f64::from(k * 7 % 11 - 5) / 5.0).collect();
        let x = array![[0.2], [0.7], [0.45]];
        for (design, activation, expected) in [
            (Design::l27(), Activation::Sigmoid, 0.3743666494166085),
            (Design::l36(), Activation::Sigmoid, 0.4280839139454118),
            (Design::l27(), Activation::Tanh, 0.5098428481824286),
            (Design::l36(), Activation::Tanh, 0.6751958611436121),
        ] {
            assert_abs_diff_eq!(design.wiring.forward(activation, &weights, x.view())[0], expected, epsilon = 1e-12);
        }
    }

    #[test]
    fn hidden_biases_follow_their_layer() {
        let wiring = Wiring { layers: vec![1, 1, 1], bias: Bias::All };
        let output = wiring.forward(Activation::Tanh, &[0.5, 0.1, -2.0, 0.3], array![[0.8]].view());
        assert_abs_diff_eq!(output[0], (-2.0 * 0.5_f64.tanh() + 0.3).tanh(), epsilon = 1e-12);
    }
}
