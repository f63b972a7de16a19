//! Roughly how long a search takes on one core.
//!
//! This is a fixed formula and no timing, so every machine searches the same points.

use effort_neural::Architecture;
use itertools::Itertools;

use super::{
    benchmark::Benchmark,
    method::Reading,
    search::{Forests, Networks, Search},
};

/// The seconds of a training step before any arithmetic, for each layer.
const LAYER_STEP: f64 = 3e-6;
/// What Adam adds for each weight.
const WEIGHT_STEP: f64 = 0.5e-9;
/// What each weight adds for each row, and for each position of a convolution.
const WEIGHT_ROW: f64 = 0.04e-9;
/// The seconds of a tree for each row and feature.
const TREE_CELL: f64 = 33e-9;
/// The rest of a tree's work, in features.
const TREE_OVERHEAD: usize = 4;
/// A run that stops on a plateau does so within about so many epochs.
const PLATEAU_EPOCHS: usize = 50;
/// Keras's batch.
const BATCH: usize = 32;

impl Networks {
    /// The seconds of training alone.
    fn training_seconds(&self, benchmark: &Benchmark) -> f64 {
        let (rows, inputs) = (benchmark.fold.train.len(), benchmark.x.ncols());
        let (layers, positions) = match self.shape.architecture {
            Architecture::Mlp => (2, 1),
            Architecture::Dfcnn => (11, 1),
            Architecture::Fractal => (17, inputs),
        };
        let weights = self.shape.weights(inputs, benchmark.y.ncols()) as f64;
        let step = f64::from(layers) * LAYER_STEP + weights * WEIGHT_STEP;
        let epoch = rows.div_ceil(BATCH) as f64 * step + weights * (rows * positions) as f64 * WEIGHT_ROW;
        let last_epoch = if self.settings().stop_on_plateau { PLATEAU_EPOCHS } else { usize::MAX };
        let counts = self.alone.iter().merge(&self.hybrid).dedup().map(|&epochs| epochs.min(last_epoch));
        counts.sum::<usize>() as f64 * epoch
    }
}

impl Forests {
    /// The seconds of all the forests on one first stage, whose hidden layer has so many `units`.
    fn seconds(&self, benchmark: &Benchmark, units: usize) -> f64 {
        let features = |&reading| TREE_OVERHEAD + if reading == Reading::Outputs { benchmark.y.ncols() } else { units };
        let trees = self.seeds.len() * self.trees.iter().max().unwrap_or(&0);
        (trees * benchmark.fold.train.len() * self.readings.iter().map(features).sum::<usize>()) as f64 * TREE_CELL
    }
}

impl Search {
    /// The seconds of the whole search.
    pub fn seconds(&self, benchmark: &Benchmark) -> f64 {
        match self {
            Self::Networks(networks) => {
                let forests = networks.forests.seconds(benchmark, networks.shape.latent_units());
                networks.training_seconds(benchmark) + networks.hybrid.len() as f64 * forests
            }
            Self::Kernel(points) => points.len() as f64 * (benchmark.fold.train.len() as f64).powi(3) * 1e-11,
            Self::Elm { width, forests } => forests.seconds(benchmark, *width),
        }
    }
}
