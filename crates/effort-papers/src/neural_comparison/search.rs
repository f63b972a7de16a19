//! A part of the grid whose configurations share their work.

use std::collections::BTreeMap;

use effort_core::{Result, Seed};
use effort_forest::Growth;
use effort_kernel::{KelmPoint, RandomLayer};
use effort_neural::{Architecture, Settings, Shape, Trainer};
use itertools::{Itertools, iproduct};
use ndarray::{Array2, s};
use serde::{Deserialize, Serialize};

use super::{
    benchmark::Benchmark,
    method::{Method, Point},
    optima::Optima,
};

/// The forests that are grown on each set of features.
#[derive(Clone, Debug, Default)]
pub(super) struct Forests {
    pub trees: Vec<usize>,
    pub depths: Vec<usize>,
    pub seeds: Vec<usize>,
}

/// Configurations that share their work.
#[derive(Clone, Debug)]
pub(super) enum Search {
    /// One training run, which predicts after each count of `alone` epochs, and feeds forests after each of `hybrid`.
    Network { shape: Shape, alone: Vec<usize>, hybrid: Vec<usize>, forests: Forests },
    /// KELM at these points.
    Kernel(Vec<KelmPoint>),
    /// Forests on a random layer, which is drawn anew for each of their seeds.
    Elm { width: usize, forests: Forests },
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Found {
    pub optima: BTreeMap<Method, Optima>,
    /// Why it ended early.
    pub failure: Option<String>,
}

/// The method that is a network alone, and its hybrid.
pub(super) fn methods_of(architecture: Architecture) -> [Method; 2] {
    match architecture {
        Architecture::Mlp => [Method::Mlp, Method::MlpRf],
        Architecture::Dfcnn => [Method::Dfcnn, Method::DfcnnRf],
        Architecture::Fractal => [Method::Fractal, Method::FractalRf],
    }
}

impl Search {
    /// What tells it from the other searches on a dataset.
    pub fn name(&self) -> String {
        match self {
            Self::Network { shape, .. } => {
                format!("{} {}", methods_of(shape.architecture)[usize::from(shape.latent)], shape.width)
            }
            Self::Kernel(_) => Method::Kelm.to_string(),
            Self::Elm { width, .. } => format!("{} {width}", Method::ElmRf),
        }
    }

    /// Roughly its multiply-adds, to start the long ones first.
    pub fn cost(&self, benchmark: &Benchmark) -> usize {
        /// What one row and feature of a tree costs, and what Adam adds to an epoch, in rows.
        const TREE: usize = 200;
        const ADAM: usize = 32;
        let (rows, inputs) = (benchmark.fold.train.len(), benchmark.x.ncols());
        let of_forests = |forests: &Forests, features: usize| {
            forests.seeds.len() * forests.trees.iter().max().unwrap_or(&0) * rows * features * TREE
        };
        match self {
            Self::Network { shape, alone, hybrid, forests } => {
                let positions = if shape.architecture == Architecture::Fractal { inputs } else { 1 };
                let epochs = alone.iter().chain(hybrid).max().unwrap_or(&0);
                epochs * (rows + ADAM) * positions * shape.weights(inputs, benchmark.y.ncols())
                    + hybrid.len() * of_forests(forests, shape.latent_units())
            }
            Self::Kernel(points) => points.len() * rows.pow(3) / 10,
            Self::Elm { width, forests } => of_forests(forests, *width),
        }
    }

    pub fn run(&self, benchmark: &Benchmark, seed: Seed) -> Found {
        let ([x, test], [y, _]) = (benchmark.split(&benchmark.x), benchmark.split(&benchmark.y));
        let seed = seed.split(self.name());
        let mut run = Run { x, y, test, actual: benchmark.actual(), seed, optima: BTreeMap::new() };
        let outcome = match self {
            Self::Network { shape, alone, hybrid, forests } => run.network(*shape, alone, hybrid, forests),
            Self::Kernel(points) => run.kernel(points),
            Self::Elm { width, forests } => run.elm(*width, forests),
        };
        Found { optima: run.optima, failure: outcome.err().map(|error| error.to_string()) }
    }
}

/// A search under way.
struct Run {
    x: Array2<f64>,
    y: Array2<f64>,
    test: Array2<f64>,
    actual: Vec<f64>,
    seed: Seed,
    optima: BTreeMap<Method, Optima>,
}

impl Run {
    fn score(&mut self, method: Method, point: Point, predicted: &[f64]) {
        self.optima.entry(method).or_default().try_point(point, &self.actual, predicted);
    }

    fn network(&mut self, shape: Shape, alone: &[usize], hybrid: &[usize], forests: &Forests) -> Result<()> {
        // scikit-learn's MLP has no layer to read, so the hybrid's is taken to be one of Keras.
        let settings = if shape.latent { Settings::KERAS } else { Settings::published(shape) };
        let [plain, cascade] = methods_of(shape.architecture);
        let mut trainer = Trainer::new(shape, settings, self.x.view(), self.y.view(), self.seed)?;
        for &epochs in alone.iter().merge(hybrid).dedup() {
            let network = trainer.train_to(epochs)?;
            let point = Point { epochs: Some(epochs), width: Some(shape.width), ..Point::default() };
            if alone.contains(&epochs) {
                self.score(plain, point, &network.predict(self.test.view()).column(0).to_vec());
            }
            if hybrid.contains(&epochs) {
                let features = [&self.x, &self.test].map(|x| network.latent(x.view()));
                forests.seeds.iter().try_for_each(|&seed| self.forest(cascade, point, &features, forests, seed))?;
            }
        }
        Ok(())
    }

    fn kernel(&mut self, points: &[KelmPoint]) -> Result<()> {
        let predictions = KelmPoint::predict_all(points, self.x.view(), self.y.column(0), self.test.view())?;
        for (&point, predicted) in points.iter().zip(predictions) {
            self.score(Method::Kelm, point.into(), &predicted?.to_vec());
        }
        Ok(())
    }

    fn elm(&mut self, width: usize, forests: &Forests) -> Result<()> {
        forests.seeds.iter().try_for_each(|&seed| {
            let layer = RandomLayer::new(self.x.ncols(), width, 1.0, self.seed.nth(seed).split("layer"))?;
            let features = [&self.x, &self.test].map(|x| layer.features(x.view()));
            self.forest(Method::ElmRf, Point { width: Some(width), ..Point::default() }, &features, forests, seed)
        })
    }

    /// Scores every tree count and depth from one forest. The paper scores no duration, so none is grown for it.
    fn forest(
        &mut self,
        method: Method,
        point: Point,
        [train, test]: &[Array2<f64>; 2],
        Forests { trees, depths, .. }: &Forests,
        seed: usize,
    ) -> Result<()> {
        let (training, limits) = ((train.view(), self.y.column(0)), Vec::from_iter(depths.iter().copied().map(Some)));
        let nested =
            Growth::RANDOM_FOREST.predict_nested(training, test.view(), trees, &limits, self.seed.nth(seed))?;
        for (i, j) in iproduct!(0..trees.len(), 0..depths.len()) {
            let point = Point { forest: Some((trees[i], depths[j], seed)), ..point };
            self.score(method, point, &nested.slice(s![i, j, ..]).to_vec());
        }
        Ok(())
    }
}
