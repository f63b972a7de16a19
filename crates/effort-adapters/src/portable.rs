//! A fit in a form of our own, whose file opens whatever later versions of its library do.

use effort_core::{Error, Predictor, Result, linear::LinearFit};
use ndarray::{Array1, ArrayView1, ArrayView2};
use serde::{Deserialize, Serialize};

/// What the catalogue's adapted models are saved as.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Portable {
    Line(LinearFit),
    /// The mean of these trees, each with its root first.
    Trees(Vec<Vec<Node>>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Node {
    /// A row whose `feature` is `at_most` so much goes to the node `next`, and any other to the node after that.
    Cut {
        feature: usize,
        at_most: f64,
        next: usize,
    },
    Leaf(f64),
}

impl Portable {
    /// Refuses a loaded fit that would read past its `features`, or whose walk down a tree would not end in a leaf.
    pub(crate) fn check(&self, features: usize) -> Result<()> {
        let trees = match self {
            Self::Line(line) => return line.check(features, 1),
            Self::Trees(trees) => trees,
        };
        let is_sound = |nodes: &Vec<Node>| {
            let leads_on = |(place, node): (usize, &Node)| match *node {
                Node::Cut { feature, next, .. } => feature < features && place < next && next < nodes.len() - 1,
                Node::Leaf(_) => true,
            };
            !nodes.is_empty() && nodes.iter().enumerate().all(leads_on)
        };
        Error::unless_sound(!trees.is_empty() && trees.iter().all(is_sound), "its trees do not match its features")
    }

    pub(crate) fn values(&self, x: ArrayView2<f64>) -> Array1<f64> {
        match self {
            Self::Line(line) => line.values(x),
            Self::Trees(trees) => {
                let mean = |row| trees.iter().map(|nodes| leaf(nodes, row)).sum::<f64>() / trees.len() as f64;
                x.rows().into_iter().map(mean).collect()
            }
        }
    }
}

fn leaf(nodes: &[Node], row: ArrayView1<f64>) -> f64 {
    let mut place = 0;
    loop {
        match nodes[place] {
            Node::Cut { feature, at_most, next } => place = if row[feature] <= at_most { next } else { next + 1 },
            Node::Leaf(value) => return value,
        }
    }
}
