//! Any linfa or smartcore regressor as an estimator of software effort.
//!
//! Implement [`Regressor`] for a value of parameters, and wrap it in [`Adapted`]. It then has the preprocessing, nested
//! tuning and model file of every other estimator. [`Cart`], [`SmartcoreForest`] and [`ElasticNet`] are made this way.
//!
//! ```
//! use effort_adapters::{Adapted, Regressor, Rows, Trained, prelude::*};
//! use smartcore::linear::ridge_regression::{RidgeRegression, RidgeRegressionParameters};
//!
//! #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
//! struct Ridge {
//!     alpha: f64,
//! }
//!
//! impl Regressor for Ridge {
//!     fn train(&self, rows: Rows, _: Seed) -> Result<Trained> {
//!         rows.smartcore(|x, y| RidgeRegression::fit(x, y, RidgeRegressionParameters::default().with_alpha(self.alpha)))
//!     }
//! }
//!
//! let history = Projects::new(Inputs::new([Column::size("kloc", [1.0, 4.0, 16.0])])?, [3.0, 12.0, 48.0])?;
//! let model = Adapted(Ridge { alpha: 1e-9 }).fit(&history, Seed(7))?;
//! let estimates = model.predict(&Inputs::new([Column::size("kloc", [10.0])])?)?;
//! assert!((estimates.effort[0] - 30.0).abs() < 1e-6);
//! # Ok::<(), Error>(())
//! ```

mod adapted;
mod elastic_net;
mod portable;
mod regressor;
mod smartcore_trees;
mod trees;

pub use adapted::{Adapted, AdaptedFit};
use effort_core::Entry;
pub use effort_core::prelude;
pub use elastic_net::ElasticNet;
pub use regressor::{Regressor, Rows, Trained};
pub use trees::{Cart, SmartcoreForest};

/// What the models' parameters are.
const PARAMETERS: &[(&str, &str)] = &[
    ("depth", "The most cuts from the root to a leaf, if there is a limit"),
    ("features", "The share of the features that each node tries"),
    ("leaf", "The fewest projects in a leaf"),
    ("trees", "The number of trees"),
    ("alpha", "The weight of the penalty"),
    ("l1_ratio", "The lasso's share of the penalty; the rest is the ridge's"),
];

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<Entry> {
    let entries = [
        Entry::new("cart", "One regression tree, by smartcore", Adapted(Cart::default())).member_of("forest"),
        Entry::new("smartcore-forest", "Random forest, by smartcore", Adapted(SmartcoreForest::default()))
            .member_of("forest"),
        Entry::new("elastic-net", "Lasso and ridge penalties together, by linfa", Adapted(ElasticNet::default()))
            .member_of("lasso"),
    ];
    entries.map(|entry| entry.explaining(PARAMETERS)).into()
}
