//! smartcore's fitted trees, which it shows only through serde.
//!
//! The types here follow its private ones. If a new version changes those, the conformance tests fail and these have to
//! follow; saved files stay as they are.

use effort_core::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::portable::{Node, Portable};

#[derive(Deserialize)]
struct Model {
    tree_regressor: Option<Tree>,
    forest_regressor: Option<Forest>,
}

#[derive(Deserialize)]
struct Forest {
    trees: Vec<Tree>,
}

#[derive(Deserialize)]
struct Tree {
    nodes: Vec<TheirNode>,
}

#[derive(Deserialize)]
enum TheirNode {
    Inner { split_feature: usize, split_value: f64, true_child: usize },
    Leaf { output: f64 },
}

/// The trees of a `DecisionTreeRegressor` or a `RandomForestRegressor`.
pub(crate) fn portable(model: &impl Serialize) -> Result<Portable> {
    let read: Model = serde_json::to_vec(model)
        .and_then(|json| serde_json::from_slice(&json))
        .map_err(|error| Error::Invalid(format!("smartcore's trees cannot be read: {error}")))?;
    let node = |node| match node {
        TheirNode::Inner { split_feature, split_value, true_child } => {
            Node::Cut { feature: split_feature, at_most: split_value, next: true_child }
        }
        TheirNode::Leaf { output } => Node::Leaf(output),
    };
    let trees =
        read.tree_regressor.into_iter().chain(read.forest_regressor.into_iter().flat_map(|forest| forest.trees));
    Ok(Portable::Trees(trees.map(|tree| tree.nodes.into_iter().map(node).collect()).collect()))
}
