//! Three neural networks for software effort and duration, trained on burn's CPU backend by one loop.
//!
//! [`Mlp`], [`Dfcnn`] and [`Fractal`] are estimators. They work on standardised logs, learn effort and duration together
//! where both are recorded, and stop early on training rows held aside. [`Trainer`] is the loop on plain arrays.
//! [`Burn`] makes such an estimator of a burn `Module` of your own.
//!
//! ```
//! use effort_neural::{Mlp, prelude::*};
//!
//! let kloc: Vec<f64> = (1..=40).map(|size| 2.5 * f64::from(size)).collect();
//! let effort: Vec<f64> = kloc.iter().map(|kloc| 3.0 * kloc.powf(1.1)).collect();
//! let history = Projects::new(Inputs::new([Column::size("kloc", kloc)])?, effort)?;
//!
//! let model = Mlp::default().fit(&history, Seed(7))?;
//! let estimates = model.predict(&Inputs::new([Column::size("kloc", [32.0])])?)?;
//! assert!((estimates.effort[0] / (3.0 * 32f64.powf(1.1)) - 1.0).abs() < 0.1);
//! # Ok::<(), Error>(())
//! ```

mod adam;
mod ensemble;
mod estimators;
mod layer;
mod matrix;
mod module;
mod network;
mod pass;
mod shape;
mod stopping;
mod trainer;

use effort_core::Entry;
pub use effort_core::prelude;
pub use ensemble::Ensemble;
pub use estimators::{Dfcnn, Fractal, Mlp, Neural};
pub use module::{Burn, ModuleConfig, TrainedModule};
pub use network::Network;
pub use shape::{Architecture, MAX_WEIGHTS, Shape};
pub use stopping::Stopping;
pub use trainer::{MAX_EPOCHS, Settings, Trainer};

/// What the models' parameters are.
const PARAMETERS: &[(&str, &str)] = &[
    ("width", "The units in each hidden layer"),
    ("filters", "The filters in each convolution"),
    ("epochs", "The most epochs"),
    ("l2", "The penalty on the squared weights"),
    ("rate", "Adam's learning rate"),
    ("batch", "The projects in each step"),
    ("networks", "The networks that are averaged"),
    ("stopping", "What ends a run early: `held-out` projects, a `plateau` of the loss, or `never`"),
    ("patience", "The epochs without a gain that end a run"),
];

/// This crate's models, for a catalogue.
pub fn entries() -> Vec<Entry> {
    const FAMILY: &str = "neural";
    let entries = [
        Entry::new("mlp", "Multilayer perceptron with one hidden layer", Mlp::default()).leader_of(FAMILY),
        Entry::new("dfcnn", "Fully connected network with ten hidden layers", Dfcnn::default()).member_of(FAMILY),
        Entry::new("fractal", "Fractal network of convolutions along the inputs", Fractal::default()).member_of(FAMILY),
    ];
    entries.map(|entry| entry.explaining(PARAMETERS)).into()
}
