//! Table 9: the MLP against each hybrid on Kemerer, over ten runs.

use effort_core::{
    exhibit::{Exhibit, Section, Table},
    summary,
};
use effort_neural::Shape;
use effort_study::{Work, stats::wilcoxon};
use itertools::iproduct;

use super::{
    benchmark::Benchmark,
    method::{MEASURES, Method, beats},
    optima::Optima,
    search::{Forests, Search},
};
use crate::{Quantity, Request, Result, Row};

const DATASET: &str = "kemerer";
const RUNS: usize = 10;

/// The printed p-values, by [`MEASURES`].
const PRINTED: [(Method, [f64; 5]); 4] = [
    (Method::MlpRf, [0.0013, 0.0012, 0.0014, 0.0015, 0.0019]),
    (Method::DfcnnRf, [0.0014, 0.0005, 0.0013, 0.0017, 0.0017]),
    (Method::FractalRf, [0.0019, 0.0007, 0.0010, 0.0020, 0.0015]),
    (Method::ElmRf, [0.0023, 0.0024, 0.0022, 0.0024, 0.0023]),
];

/// Each method at the configuration to which Tables A1 and A5 to A8 give the least MAE.
fn configurations() -> [(Method, Search); 5] {
    let forest = |trees, depth, seed| Forests { trees: vec![trees], depths: vec![depth], seeds: vec![seed] };
    let hybrid = |shape: Shape, epochs, forests| Search::Network {
        shape: shape.with_latent(),
        alone: Vec::new(),
        hybrid: vec![epochs],
        forests,
    };
    let mlp =
        Search::Network { shape: Shape::mlp(40), alone: vec![200], hybrid: Vec::new(), forests: Forests::default() };
    [
        (Method::Mlp, mlp),
        (Method::MlpRf, hybrid(Shape::mlp(200), 50, forest(400, 16, 42))),
        (Method::DfcnnRf, hybrid(Shape::dfcnn(200), 350, forest(240, 16, 21))),
        (Method::FractalRf, hybrid(Shape::fractal(16), 300, forest(240, 8, 42))),
        (Method::ElmRf, Search::Elm { width: 500, forests: forest(480, 64, 168) }),
    ]
}

/// The scores of each method's runs.
pub(super) struct Repeats(Vec<(Method, Optima)>);

impl Repeats {
    /// Makes the runs, if the request has Kemerer and the MLP.
    pub fn run(benchmarks: &[Benchmark], request: &Request, work: &Work) -> Result<Self> {
        let wanted = |method: Method| request.wants_model(&method.to_string());
        let kemerer = benchmarks.iter().find(|benchmark| benchmark.is_own && benchmark.name() == DATASET);
        let Some(benchmark) = kemerer.filter(|_| wanted(Method::Mlp)) else { return Ok(Self(Vec::new())) };
        let configurations = configurations();
        let pieces: Vec<_> = iproduct!(configurations.iter().filter(|(method, _)| wanted(*method)), 0..RUNS).collect();
        let runs = work.run(
            "ten runs on Kemerer",
            &pieces,
            |((method, _), run)| format!("{method} {run}"),
            |((method, search), run)| {
                let mut found = search.run(benchmark, request.seed.split("ten runs").nth(*run));
                (*method, found.optima.remove(method).unwrap_or_default())
            },
        )?;
        Ok(Self(runs))
    }

    /// The comparison's rows, and their section if there are any.
    pub fn compare(&self) -> (Vec<Row>, Option<Section>) {
        let header = ["hybrid", "measure", "mean, mlp", "mean, hybrid", "runs that mlp wins", "printed p", "exact p"];
        let (mut rows, mut table) = (Vec::new(), Table::new("Table 9", header));
        for ((hybrid, printed), (index, measure)) in iproduct!(PRINTED, MEASURES.into_iter().enumerate()) {
            let scores = |method: Method| -> Vec<f64> {
                self.0.iter().filter(|run| run.0 == method).filter_map(|(_, optima)| optima.score(measure)).collect()
            };
            let (mlp, other) = (scores(Method::Mlp), scores(hybrid));
            if mlp.len() < RUNS || other.len() < RUNS {
                continue;
            }
            let (p, name) = (wilcoxon(&mlp, &other).p, hybrid.to_string());
            let wins = mlp.iter().zip(&other).filter(|(mlp, other)| beats(measure, **mlp, **other)).count();
            let [mlp, other] = [mlp, other].map(|scores| summary::mean(scores).into());
            let row = Row::new(9, DATASET, &name, Quantity::Other("p")).variant(format_args!("{measure} against mlp"));
            rows.push(row.printed(printed[index]).as_published(p));
            table.push([name.into(), measure.label().into(), mlp, other, wins.into(), printed[index].into(), p.into()]);
        }
        let text = "Each method runs from ten seeds, at the parameters to which the paper gives its least MAE on Kemerer. \
            The test is Wilcoxon's, exact and two-sided. On ten pairs it cannot go below 0.00195, or 0.00098 if one-sided, \
            so the printed 0.0005 and 0.0007 cannot come from it. All runs share four test projects: the test shows how \
            seeds vary, and says nothing about other projects.";
        let exhibits = vec![Exhibit::Text(text.to_owned()), table.into()];
        let section = (!rows.is_empty()).then(|| Section { title: "The MLP against the hybrids".to_owned(), exhibits });
        (rows, section)
    }
}
