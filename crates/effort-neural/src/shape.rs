//! Which layers a network has.

use effort_core::{Error, Result};
use serde::{Deserialize, Serialize};

/// The positions that a convolution sees: an input and its two neighbours.
pub(crate) const TAPS: usize = 3;
/// The depth of the fractal block.
pub(crate) const FRACTAL_DEPTH: usize = 4;
const DFCNN_LAYERS: usize = 10;
const FRACTAL_DENSE_UNITS: usize = 64;
const LATENT_UNITS: usize = 32;

/// The most weights that a network may have. Training keeps three numbers of four bytes for each.
pub const MAX_WEIGHTS: usize = 50_000_000;

/// The kind of network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Architecture {
    /// One hidden layer.
    Mlp,
    /// Ten hidden layers of one width.
    Dfcnn,
    /// A fractal block of convolutions along the inputs, and a dense layer of 64 units.
    Fractal,
}

/// A network's layers, but for the numbers of inputs and outputs, which the data give.
///
/// ```
/// use effort_neural::Shape;
/// assert_eq!(Shape::mlp(140).weights(13, 2), 14 * 140 + 141 * 2);
/// assert_eq!(Shape::mlp(140).with_latent().latent_units(), 32);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// The kind of network.
    pub architecture: Architecture,
    /// The units in each hidden layer, or the filters in each convolution.
    pub width: usize,
    /// Whether a layer of 32 units stands before the outputs. A fractal network's dense layer serves instead.
    pub latent: bool,
}

/// The dimensions of one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    /// The input units, or channels.
    pub inputs: usize,
    /// The output units, or filters.
    pub outputs: usize,
    /// 1 for a dense layer.
    pub taps: usize,
}

impl Extent {
    /// The values that each output is a weighted sum of.
    pub fn fan_in(self) -> usize {
        self.inputs.saturating_mul(self.taps)
    }
}

/// The convolutions in a fractal block: one of its own, and those of two blocks a level down.
pub(crate) const fn convolutions(depth: usize) -> usize {
    (1 << depth) - 1
}

impl Shape {
    /// A multilayer perceptron with one hidden layer.
    pub const fn mlp(width: usize) -> Self {
        Self { architecture: Architecture::Mlp, width, latent: false }
    }

    /// A deep fully connected network with ten hidden layers.
    pub const fn dfcnn(width: usize) -> Self {
        Self { architecture: Architecture::Dfcnn, width, latent: false }
    }

    /// A fractal network of depth four.
    pub const fn fractal(filters: usize) -> Self {
        Self { architecture: Architecture::Fractal, width: filters, latent: false }
    }

    /// The same with a narrow last hidden layer, for a forest to read. A fractal network has one already.
    pub const fn with_latent(self) -> Self {
        Self { latent: !matches!(self.architecture, Architecture::Fractal), ..self }
    }

    /// The units of the last hidden layer.
    pub const fn latent_units(self) -> usize {
        match self.architecture {
            Architecture::Fractal => FRACTAL_DENSE_UNITS,
            _ if self.latent => LATENT_UNITS,
            _ => self.width,
        }
    }

    /// The weights and biases of a network with these numbers of inputs and outputs.
    pub fn weights(self, inputs: usize, outputs: usize) -> usize {
        let of_layer = |layer: Extent| layer.fan_in().saturating_add(1).saturating_mul(layer.outputs);
        self.layers(inputs, outputs).into_iter().map(of_layer).fold(0, usize::saturating_add)
    }

    /// Refuses a width of zero, or one past the limit.
    pub fn check(self) -> Result<()> {
        match self.architecture {
            Architecture::Mlp => Error::unless_in("width", self.width, 1..=10_000),
            Architecture::Dfcnn => Error::unless_in("width", self.width, 1..=2000),
            Architecture::Fractal => Error::unless_in("filters", self.width, 1..=512),
        }
    }

    /// Refuses a network that is empty or too large.
    pub(crate) fn check_for(self, inputs: usize, outputs: usize) -> Result<()> {
        self.check()?;
        if inputs == 0 || outputs == 0 {
            return Err(Error::Invalid("a network needs at least one input and one output".into()));
        }
        Error::unless_within("weights", self.weights(inputs, outputs), MAX_WEIGHTS)
    }

    /// The layers in order. A fractal block lists its own convolution, then its first and its second half.
    pub(crate) fn layers(self, inputs: usize, outputs: usize) -> Vec<Extent> {
        let width = self.width;
        let (mut layers, mut units) = match self.architecture {
            Architecture::Mlp => (Vec::new(), vec![inputs, width]),
            Architecture::Dfcnn => (Vec::new(), [&[inputs][..], &[width; DFCNN_LAYERS]].concat()),
            Architecture::Fractal => {
                // One convolution of each level reads the network's inputs, which are a single channel.
                let channels = |index| if index < FRACTAL_DEPTH { 1 } else { width };
                let convolution = |index| Extent { inputs: channels(index), outputs: width, taps: TAPS };
                let block = (0..convolutions(FRACTAL_DEPTH)).map(convolution);
                (block.collect(), vec![inputs.saturating_mul(width), FRACTAL_DENSE_UNITS])
            }
        };
        if self.latent && self.architecture != Architecture::Fractal {
            units.push(LATENT_UNITS);
        }
        units.push(outputs);
        layers.extend(units.array_windows().map(|&[inputs, outputs]| Extent { inputs, outputs, taps: 1 }));
        layers
    }
}
