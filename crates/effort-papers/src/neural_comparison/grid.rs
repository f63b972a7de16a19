//! The paper's grid, and the part of it that a short run searches.

use std::{cmp::Reverse, collections::BTreeMap};

use effort_kernel::KelmPoint;
use effort_neural::Shape;
use effort_study::Work;
use itertools::{Itertools, iproduct};

use super::{
    benchmark::Benchmark,
    method::Method,
    optima::Optima,
    search::{Forests, Search, methods_of},
};
use crate::{Request, Result};

/// All 100 points of KELM.
pub(super) fn kelm_points() -> Vec<KelmPoint> {
    let gammas = [0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 10.0, 50.0];
    let lambdas = [0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 10.0, 50.0, 100.0, 500.0];
    iproduct!(gammas, lambdas).map(|(gamma, lambda)| KelmPoint { gamma, lambda }).collect()
}

/// The first `count` multiples of `step`.
fn steps(step: usize, count: usize) -> Vec<usize> {
    (1..=count).map(|multiple| multiple * step).collect()
}

/// The values that differ between the whole grid and its short part. Both have every epoch count, tree count and depth.
pub(super) struct Grid {
    dfcnn_widths: Vec<usize>,
    filters: Vec<usize>,
    hybrid_widths: Vec<usize>,
    seeds: Vec<usize>,
}

impl Grid {
    pub fn full() -> Self {
        let (filters, seeds) = (vec![8, 16, 32, 64, 128, 256], vec![21, 42, 84, 168]);
        Self { dfcnn_widths: steps(20, 10), filters, hybrid_widths: steps(100, 10), seeds }
    }

    /// The narrow end of every range, since the cost grows with the square of the width.
    pub fn short() -> Self {
        Self { dfcnn_widths: steps(20, 5), filters: vec![8, 16, 32], hybrid_widths: steps(100, 2), seeds: vec![21] }
    }

    pub fn of(request: &Request) -> Self {
        if request.full_grid { Self::full() } else { Self::short() }
    }

    pub fn describe(&self) -> String {
        let [dfcnn, filters, hybrid, seeds] =
            [&self.dfcnn_widths, &self.filters, &self.hybrid_widths, &self.seeds].map(|list| list.iter().join(", "));
        format!("DFCNN widths {dfcnn}; filters {filters}; hybrid widths {hybrid}; forest seeds {seeds}")
    }

    /// The searches that cover the grid on one dataset, for the `wanted` methods.
    pub fn searches(&self, wanted: impl Fn(Method) -> bool) -> Vec<Search> {
        let forests = Forests { trees: steps(80, 10), depths: vec![4, 8, 16, 32, 64], seeds: self.seeds.clone() };
        let network = |shape: Shape, alone: bool, hybrid: bool| {
            let [plain, cascade] = methods_of(shape.architecture);
            let alone = if alone && wanted(plain) { steps(100, 10) } else { Vec::new() };
            let hybrid = if hybrid && wanted(cascade) { steps(50, 10) } else { Vec::new() };
            let any = !alone.is_empty() || !hybrid.is_empty();
            any.then(|| Search::Network { shape, alone, hybrid, forests: forests.clone() })
        };
        let mut searches = Vec::new();
        searches.extend(steps(20, 10).into_iter().map(|width| network(Shape::mlp(width), true, false)));
        searches.extend(self.dfcnn_widths.iter().map(|&width| network(Shape::dfcnn(width), true, false)));
        // A fractal network is the same alone and in its hybrid, so one run serves both.
        searches.extend(self.filters.iter().map(|&filters| network(Shape::fractal(filters), true, true)));
        searches.push(wanted(Method::Kelm).then(|| Search::Kernel(kelm_points())));
        for &width in &self.hybrid_widths {
            searches.extend([Shape::mlp, Shape::dfcnn].map(|shape| network(shape(width).with_latent(), false, true)));
            searches.push(wanted(Method::ElmRf).then(|| Search::Elm { width, forests: forests.clone() }));
        }
        searches.into_iter().flatten().collect()
    }
}

/// What the grid gave on one dataset.
#[derive(Default)]
pub(super) struct Searched {
    pub optima: BTreeMap<Method, Optima>,
    /// The searches that ended early, each with its reason.
    pub failures: Vec<String>,
}

/// Searches the request's grid on each benchmark.
pub(super) fn search(benchmarks: &[Benchmark], request: &Request, work: &Work) -> Result<Vec<Searched>> {
    let searches = Grid::of(request).searches(|method| request.wants_model(&method.to_string()));
    let mut pieces: Vec<(usize, usize)> = iproduct!(0..benchmarks.len(), 0..searches.len()).collect();
    pieces.sort_by_key(|&(data, search)| Reverse(searches[search].cost(&benchmarks[data])));
    let name = |&(data, search): &(usize, usize)| format!("{} {}", benchmarks[data].name(), searches[search].name());
    let run = |&(data, search): &(usize, usize)| {
        searches[search].run(&benchmarks[data], request.seed.nth(benchmarks[data].rows.len()))
    };
    let found = work.run("the paper's grid", &pieces, name, run)?;

    let mut searched: Vec<Searched> = benchmarks.iter().map(|_| Searched::default()).collect();
    for (piece, found) in pieces.iter().zip(found).sorted_by_key(|(piece, _)| **piece) {
        let Searched { optima, failures } = &mut searched[piece.0];
        found.optima.into_iter().for_each(|(method, found)| optima.entry(method).or_default().merge(found));
        failures.extend(found.failure.map(|failure| format!("{}: {failure}", name(piece))));
    }
    Ok(searched)
}
