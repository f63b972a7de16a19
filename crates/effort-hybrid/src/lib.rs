//! Effort estimators that grow a forest on a network's features.
//!
//! One [`Cascade`] is generic over its [`Extractor`], and the four hybrids are its instances.
//!
//! ```
//! use effort_hybrid::{Elm, ElmRf, prelude::*};
//!
//! let kloc: Vec<f64> = (1..=40).map(f64::from).collect();
//! let history = Projects::new(Inputs::new([Column::size("kloc", kloc.clone())])?, kloc.iter().map(|kloc| 3.0 * kloc))?;
//! let model = ElmRf::default().extractor(Elm::default().width(50)).fit(&history, Seed(7))?;
//! let estimates = model.predict(&Inputs::new([Column::size("kloc", [20.0])])?)?;
//! assert!((estimates.effort[0] - 60.0).abs() < 3.0);
//! # Ok::<(), Error>(())
//! ```

mod cascade;
mod elm;
mod extractor;

pub use cascade::{Cascade, CascadeFit};
use effort_core::Entry;
pub use effort_core::prelude;
pub use effort_forest::Forest;
pub use effort_kernel::RandomLayer;
pub use effort_neural::{Dfcnn, Fractal, Mlp};
pub use elm::{Elm, ElmFeatures, ElmFit};
pub use extractor::{Extractor, Features};

/// A forest on the latent layer of a multilayer perceptron.
pub type MlpRf = Cascade<Mlp>;
/// A forest on the latent layer of a deep fully connected network.
pub type DfcnnRf = Cascade<Dfcnn>;
/// A forest on the dense layer of a fractal network.
pub type FractalRf = Cascade<Fractal>;
/// A forest on the outputs of an extreme learning machine.
pub type ElmRf = Cascade<Elm>;

/// What the models' parameters are.
const PARAMETERS: &[(&str, &str)] =
    &[("extractor", "The parameters of the first stage"), ("forest", "The parameters of the forest")];

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<Entry> {
    const FAMILY: &str = "hybrid";
    let entries = [
        Entry::new("mlp-rf", "Random forest on the latent layer of an MLP", MlpRf::default()).member_of(FAMILY),
        Entry::new("dfcnn-rf", "Random forest on the latent layer of a DFCNN", DfcnnRf::default()).member_of(FAMILY),
        // The paper's own proposal, and its winner on two of its four datasets.
        Entry::new("fractal-rf", "Random forest on the dense layer of a fractal network", FractalRf::default())
            .leader_of(FAMILY),
        Entry::new("elm-rf", "Random forest on an extreme learning machine's outputs", ElmRf::default())
            .member_of(FAMILY),
    ];
    entries.map(|entry| entry.explaining(PARAMETERS)).into()
}
