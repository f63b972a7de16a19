//! Random forests, extra trees and gradient boosting for software effort.
//!
//! [`Forest`] and [`Boosting`] are the estimators. Under them, a [`Growth`] grows [`Trees`] on plain arrays.
//!
//! ```
//! use effort_forest::{Forest, prelude::*};
//!
//! let sizes = [2.0, 3.0, 5.0, 8.0, 13.0, 21.0, 34.0, 55.0];
//! let history = Projects::new(Inputs::new([Column::size("kloc", sizes)])?, sizes.map(|kloc| 3.0 * kloc))?;
//! let model = Forest::default().trees(100).fit(&history, Seed(7))?;
//! let estimates = model.predict(&Inputs::new([Column::size("kloc", [10.0])])?)?;
//! assert!((15.0..40.0).contains(&estimates.effort[0]));
//! # Ok::<(), Error>(())
//! ```

mod boosting;
mod cuts;
mod draws;
mod estimator;
mod grower;
mod growth;
mod sample;
mod tree;
mod trees;

pub use boosting::{BoostedTrees, Boosting};
use effort_core::Entry;
pub use effort_core::prelude;
pub use estimator::Forest;
pub use growth::{Cuts, Growth};
pub use trees::Trees;

/// What the models' parameters are.
const PARAMETERS: &[(&str, &str)] = &[
    ("trees", "The number of trees"),
    ("depth", "The most cuts from the root to a leaf, if there is a limit"),
    ("features", "The share of the features that each node tries"),
    ("leaf", "The fewest projects in a leaf"),
    ("cuts", "`best`, or `random` as in extra trees"),
    ("bootstrap", "Whether a tree draws its projects, rather than taking them all"),
    ("rounds", "The number of trees"),
    ("rate", "The share of each tree's prediction that is added"),
];

/// The models of this crate.
pub fn entries() -> Vec<Entry> {
    let entries = [
        Entry::new("forest", "Random forest on log effort", Forest::default()),
        Entry::new("boosting", "Gradient boosting of small trees on log effort", Boosting::default())
            .member_of("forest"),
    ];
    entries.map(|entry| entry.explaining(PARAMETERS)).into()
}
