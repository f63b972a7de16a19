//! smartcore's regression tree and random forest.

use effort_core::prelude::*;
use serde::{Deserialize, Serialize};
use smartcore::{
    ensemble::random_forest_regressor::{RandomForestRegressor, RandomForestRegressorParameters},
    tree::decision_tree_regressor::{DecisionTreeRegressor, DecisionTreeRegressorParameters},
};

use crate::{Regressor, Rows, Trained};

/// A saved forest takes about 100 bytes for each leaf.
const MAX_LEAVES: usize = 5_000_000;

fn validate_tree(leaf: usize, depth: Option<u16>) -> Result<()> {
    Error::unless_in("leaf", leaf, 1..=1_000_000)?;
    depth.map_or(Ok(()), |depth| Error::unless_in("depth", depth, 1..=1000))
}

/// smartcore's depth counts the levels of nodes, which are one more than the cuts.
fn levels(depth: Option<u16>) -> Option<u16> {
    depth.map(|cuts| cuts + 1)
}

/// One regression tree on log effort (Breiman, Friedman, Olshen and Stone 1984), whose size is set by its leaves.
///
/// ```
/// use effort_adapters::{Adapted, Cart, prelude::*};
/// let history = Projects::new(Inputs::new([Column::size("kloc", [1.0, 2.0, 50.0, 60.0])])?, [2.0, 8.0, 90.0, 99.0])?;
/// let model = Adapted(Cart { leaf: 2.into(), ..Cart::default() }).fit(&history, Seed(7))?;
/// assert!((model.predict(history.inputs())?.effort[0] - 4.0).abs() < 1e-6);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cart {
    /// The fewest projects in a leaf.
    pub leaf: Choice<usize>,
    /// The most cuts from the root to a leaf, if there is a limit.
    pub depth: Option<u16>,
}

impl Default for Cart {
    fn default() -> Self {
        Self { leaf: [5, 2, 10, 20].into(), depth: None }
    }
}

impl Regressor for Cart {
    fn validate(&self) -> Result<()> {
        validate_tree(self.leaf.value(), self.depth)
    }

    fn grid(&self) -> Vec<Self> {
        self.leaf.each().map(|leaf| Self { leaf, ..*self }).collect()
    }

    fn train(&self, rows: Rows, seed: Seed) -> Result<Trained> {
        let parameters = DecisionTreeRegressorParameters {
            max_depth: levels(self.depth),
            min_samples_leaf: self.leaf.value(),
            min_samples_split: 2 * self.leaf.value(),
            seed: Some(seed.0),
        };
        rows.smartcore_trees(|x, y| DecisionTreeRegressor::fit(x, y, parameters))
    }
}

/// A random forest on log effort (Breiman 2001), with scikit-learn's defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SmartcoreForest {
    /// The number of trees.
    pub trees: usize,
    /// The share of the features that each node tries.
    pub features: Choice<f64>,
    /// The fewest draws of projects in a leaf.
    pub leaf: Choice<usize>,
    /// The most cuts from the root to a leaf, if there is a limit.
    pub depth: Option<u16>,
}

impl Default for SmartcoreForest {
    fn default() -> Self {
        Self { trees: 100, features: 1.0.into(), leaf: 1.into(), depth: None }
    }
}

impl Regressor for SmartcoreForest {
    fn validate(&self) -> Result<()> {
        Error::unless_in("trees", self.trees, 1..=10_000)?;
        Error::unless_positive("features", self.features.value())?;
        Error::unless_in("features", self.features.value(), 0.0..=1.0)?;
        validate_tree(self.leaf.value(), self.depth)
    }

    fn grid(&self) -> Vec<Self> {
        let with_leaves = |share: f64| self.leaf.each().map(move |leaf| Self { features: share.into(), leaf, ..*self });
        self.features.values().flat_map(with_leaves).collect()
    }

    fn train(&self, rows: Rows, seed: Seed) -> Result<Trained> {
        let (count, features) = rows.x.dim();
        Error::unless_within("leaves of a forest", count / self.leaf.value() * self.trees, MAX_LEAVES)?;
        let tries = (self.features.value() * features as f64).round() as usize;
        let parameters = RandomForestRegressorParameters {
            max_depth: levels(self.depth),
            min_samples_leaf: self.leaf.value(),
            min_samples_split: 2 * self.leaf.value(),
            n_trees: self.trees,
            m: tries.max(1).into(),
            oob_score: false,
            seed: Some(seed.0),
        };
        rows.smartcore_trees(|x, y| RandomForestRegressor::fit(x, y, parameters))
    }
}
