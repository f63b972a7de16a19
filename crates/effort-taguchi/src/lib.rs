//! Effort networks trained by Taguchi's orthogonal arrays.
//!
//! Each row of an [`OrthogonalArray`] is a candidate network. The [`Search`] halves every weight's interval toward its
//! cheapest level, with no gradient. A [`BandNetwork`] is that on plain arrays, and [`Taguchi`] is the estimator, with
//! one network for each band of predicted effort.
//!
//! ```
//! use effort_taguchi::{Activation, Taguchi, prelude::*};
//!
//! let sizes: Vec<f64> = (1..=30).map(|step| 20.0 * f64::from(step)).collect();
//! let hours: Vec<f64> = sizes.iter().map(|size| 8.0 * size).collect();
//! let history = Projects::new(Inputs::new([Column::size("points", sizes)])?, hours)?;
//!
//! let model = Taguchi::l27().activation(Activation::Tanh).fit(&history, Seed(7))?;
//! let estimates = model.predict(&Inputs::new([Column::size("points", [350.0])])?)?;
//! assert!((2500.0..3200.0).contains(&estimates.effort[0]));
//! # Ok::<(), Error>(())
//! ```

mod activation;
mod array;
mod band;
mod bands;
mod design;
mod estimator;
mod exhibits;
mod network;
mod paper_inputs;
mod search;
#[cfg(test)]
mod tests;

pub use activation::Activation;
pub use array::OrthogonalArray;
pub use band::{BandNetwork, relative_error};
pub use bands::{Bands, members, quantile_cuts};
pub use design::Design;
use effort_core::Entry;
pub use effort_core::prelude;
pub use estimator::{Cost, InputChoice, Taguchi, TaguchiModel, Within};
pub use exhibits::convergence;
pub use network::{Bias, Wiring};
pub use paper_inputs::PaperInputs;
pub use search::{Iteration, Search};

/// What the models' parameters are.
const PARAMETERS: &[(&str, &str)] = &[
    ("activation", "The units' activation"),
    ("inputs", "The `papers` inputs where they exist, or always `selected` ones"),
    ("bands", "The most bands of effort"),
    ("projects_per_band", "There is at most one band for so many projects"),
    ("cost", "What the search minimises; `mre` is the papers' cost"),
    ("within", "What estimates within a band: its `network`, or its `median`"),
    ("search", "When the search stops"),
    ("design", "The orthogonal array, the network's wiring, and each weight's column"),
];

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<Entry> {
    let entry = |array: &str, estimator: Taguchi| {
        let wiring = &estimator.design.wiring;
        let layers: Vec<String> = wiring.layers.iter().map(usize::to_string).collect();
        let summary = format!("A {} network for each band of effort, trained by the array {array}", layers.join("-"));
        // A network of three inputs takes E and PEM, which come from COCOMO's constants.
        let seen: &[&str] = if wiring.inputs() == 3 { &["cocomo81", "cocomo81-dem"] } else { &[] };
        let name = format!("taguchi-{}", array.to_lowercase());
        Entry::new(&name, &summary, estimator).member_of("taguchi").having_seen(seen).explaining(PARAMETERS)
    };
    vec![
        entry("L9", Taguchi::l9()),
        entry("L12", Taguchi::l12()),
        entry("L16", Taguchi::l16()),
        entry("L18", Taguchi::l18()),
        entry("L27", Taguchi::l27()).leader_of("taguchi"),
        entry("L36", Taguchi::l36()),
        entry("L36-prime", Taguchi::l36_prime()),
    ]
}
