//! The paper's grid, and the part of it that a short run searches.

use effort_kernel::KelmPoint;
use effort_neural::Shape;
use itertools::iproduct;

use super::{
    benchmark::Benchmark,
    method::{Method, Reading},
    search::{Forests, Networks, Search},
};

/// The short grid has the narrowest widths of a family that take so many seconds together, and at least one.
const SHORT_SECONDS: f64 = 4.0;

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

/// How much of the paper's grid is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    /// Every epoch count, tree count and depth, but one seed of the forest, and only the widths that are cheap.
    Short,
    Full,
}

/// The searches of one kind of first stage, from the narrowest to the widest.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SearchFamily {
    pub name: &'static str,
    pub searches: Vec<Search>,
}

impl SearchFamily {
    /// The families that cover the `wanted` methods on one dataset.
    pub fn all(benchmark: &Benchmark, extent: Extent, wanted: impl Fn(Method) -> bool) -> Vec<Self> {
        let forests = |readings: &[Reading]| Forests {
            trees: steps(80, 10),
            depths: vec![4, 8, 16, 32, 64],
            seeds: if extent == Extent::Full { vec![21, 42, 84, 168] } else { vec![21] },
            readings: readings.into(),
        };
        let networks = |shape: Shape, as_plain: bool, as_hybrid: bool| {
            let [_, cascade] = Method::of(shape.architecture);
            let alone = if as_plain { steps(100, 10) } else { Vec::new() };
            let hybrid = if as_hybrid { steps(50, 10) } else { Vec::new() };
            Search::Networks(Networks { shape, alone, hybrid, forests: forests(cascade.readings()) })
        };
        let family = |name, widths: Vec<usize>, search: &dyn Fn(usize) -> Search| Self {
            name,
            searches: widths.into_iter().map(search).collect(),
        };
        let elm = |width, reading| Search::Elm { width, forests: forests(&[reading]) };
        let shortened = |family: Self| if extent == Extent::Short { family.shortened(benchmark) } else { family };

        let whole = [
            family("mlp", steps(20, 10), &|width| networks(Shape::mlp(width), true, false)),
            Self { name: "kelm", searches: vec![Search::Kernel(kelm_points())] },
            family("trained elm", steps(100, 10), &|width| elm(width, Reading::Outputs)),
        ];
        let costly = [
            family("dfcnn", steps(20, 10), &|width| networks(Shape::dfcnn(width), true, false)),
            // A fractal network is the same alone and in its hybrid, so one run serves both.
            family("fractal", vec![8, 16, 32, 64, 128, 256], &|filters| networks(Shape::fractal(filters), true, true)),
            family("mlp-rf", steps(100, 10), &|width| networks(Shape::mlp(width).with_latent(), false, true)),
            family("dfcnn-rf", steps(100, 10), &|width| networks(Shape::dfcnn(width).with_latent(), false, true)),
            family("untrained elm", steps(100, 10), &|width| elm(width, Reading::HiddenLayer)),
        ];
        let is_wanted = |family: &Self| family.readings().any(|(method, _)| wanted(method));
        whole.into_iter().chain(costly.map(shortened)).filter(is_wanted).collect()
    }

    fn shortened(mut self, benchmark: &Benchmark) -> Self {
        let totals = self.searches.iter().scan(0.0, |total, search| {
            *total += search.seconds(benchmark);
            Some(*total)
        });
        let affordable = totals.take_while(|&total| total <= SHORT_SECONDS).count();
        self.searches.truncate(affordable.max(1));
        self
    }

    /// How many configurations of `method` it tries in that `reading`.
    pub fn points(&self, method: Method, reading: Reading) -> usize {
        self.searches.iter().map(|search| search.points(method, reading)).sum()
    }

    /// The methods that it searches, in each of their readings.
    pub fn readings(&self) -> impl Iterator<Item = (Method, Reading)> {
        Method::in_each_reading().filter(|&(method, reading)| self.points(method, reading) > 0)
    }

    pub fn seconds(&self, benchmark: &Benchmark) -> f64 {
        self.searches.iter().map(|search| search.seconds(benchmark)).sum()
    }
}
