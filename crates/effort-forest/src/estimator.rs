//! The forest as an estimator.

use effort_core::{Choice, Learner, Projects, Result, Seed, Training};
use ndarray::{Array2, ArrayView1, ArrayView2, Axis, s};
use serde::{Deserialize, Serialize};

use crate::{Cuts, Growth, Trees};

/// A random forest on log effort, or extra trees.
///
/// ```
/// use effort_forest::Forest;
/// let tuned = Forest::default().features([0.33, 1.0]).depth([Some(4), None]);
/// assert_eq!(effort_core::Learner::grid(&tuned).len(), 4);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forest {
    trees: Choice<usize>,
    depth: Choice<Option<usize>>,
    features: Choice<f64>,
    leaf: Choice<usize>,
    cuts: Cuts,
    bootstrap: bool,
}

impl Default for Forest {
    fn default() -> Self {
        Growth { trees: 300, ..Growth::RANDOM_FOREST }.into()
    }
}

impl From<Growth> for Forest {
    fn from(Growth { trees, cuts, bootstrap, features, leaf, depth }: Growth) -> Self {
        Self { trees: trees.into(), depth: depth.into(), features: features.into(), leaf: leaf.into(), cuts, bootstrap }
    }
}

impl Forest {
    /// Where the listing of a grid stops: one point more than a fit accepts, and long before the memory is full.
    pub const GRID_CAP: usize = 100_001;

    /// Extra trees: random cuts, and all rows for every tree.
    pub fn extra_trees() -> Self {
        Self { cuts: Cuts::Random, bootstrap: false, ..Self::default() }
    }

    /// Sets the number of trees.
    pub fn trees(self, trees: impl Into<Choice<usize>>) -> Self {
        Self { trees: trees.into(), ..self }
    }

    /// Sets the most cuts from the root to a leaf, or no limit.
    pub fn depth(self, depth: impl Into<Choice<Option<usize>>>) -> Self {
        Self { depth: depth.into(), ..self }
    }

    /// Sets the share of the features that each node tries.
    pub fn features(self, features: impl Into<Choice<f64>>) -> Self {
        Self { features: features.into(), ..self }
    }

    /// Sets the fewest distinct rows in a leaf.
    pub fn leaf(self, leaf: impl Into<Choice<usize>>) -> Self {
        Self { leaf: leaf.into(), ..self }
    }

    /// This point of the grid, for plain arrays.
    pub fn growth(&self) -> Growth {
        Growth {
            trees: self.trees.value(),
            cuts: self.cuts,
            bootstrap: self.bootstrap,
            features: self.features.value(),
            leaf: self.leaf.value(),
            depth: self.depth.value(),
        }
    }

    /// What each point of `grid` predicts for `test`, as one column. Neighbours that differ only in their tree count and
    /// depth share one forest.
    pub fn predict_points(
        grid: &[Self],
        training: (ArrayView2<f64>, ArrayView1<f64>),
        test: ArrayView2<f64>,
        seed: Seed,
    ) -> Vec<Result<Array2<f64>>> {
        let grid: Vec<Growth> = grid.iter().map(Self::growth).collect();
        let mut predictions = Vec::with_capacity(grid.len());
        for points in grid.chunk_by(|a, b| *a == Growth { trees: a.trees, depth: a.depth, ..*b }) {
            let (trees, of_trees) = distinct(points.iter().map(|point| point.trees));
            let (depths, of_depth) = distinct(points.iter().map(|point| point.depth));
            let nested = points[0].predict_nested(training, test, &trees, &depths, seed);
            predictions.extend(of_trees.into_iter().zip(of_depth).map(|(trees, depth)| {
                let nested = nested.as_ref().map_err(Clone::clone)?;
                Ok(nested.slice(s![trees, depth, ..]).insert_axis(Axis(1)).to_owned())
            }));
        }
        predictions
    }
}

/// The distinct values, and each value's index among them.
fn distinct<T: Ord + Copy>(values: impl Iterator<Item = T> + Clone) -> (Vec<T>, Vec<usize>) {
    let sorted = Vec::from_iter(values.clone().collect::<std::collections::BTreeSet<T>>());
    let indices = values.map(|value| sorted.partition_point(|other| *other < value)).collect();
    (sorted, indices)
}

impl Learner for Forest {
    type Fitted = Trees;

    fn validate(&self) -> Result<()> {
        self.growth().validate()
    }

    fn needs(&self, history: &Projects) -> Result<()> {
        self.grid().iter().try_for_each(|point| point.growth().fits(history.len()))
    }

    fn grid(&self) -> Vec<Self> {
        let points = itertools::iproduct!(self.features.each(), self.leaf.each(), self.trees.each(), self.depth.each());
        points
            .take(Self::GRID_CAP)
            .map(|(features, leaf, trees, depth)| Self { trees, depth, features, leaf, ..*self })
            .collect()
    }

    fn learn(&self, data: &Training, seed: Seed) -> Result<Trees> {
        self.growth().grow(data.x(), data.target(), seed)
    }

    fn predict_grid(grid: &[Self], data: &Training, x: ArrayView2<f64>, seed: Seed) -> Vec<Result<Array2<f64>>> {
        Self::predict_points(grid, (data.x(), data.target()), x, seed)
    }
}
