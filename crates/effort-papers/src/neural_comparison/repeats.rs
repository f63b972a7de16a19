//! Table 9: the MLP against each hybrid on Kemerer, over ten runs.

use effort_core::{
    Seed,
    exhibit::{Exhibit, Section, Table},
    measures::Measure,
    summary,
};
use effort_neural::Shape;
use effort_study::{Work, stats::wilcoxon};
use itertools::iproduct;

use super::{
    benchmark::{Benchmark, Leaks},
    method::{ForestPoint, MEASURES, Method, Reading, beats},
    optima::Optima,
    run::run_all,
    search::{Forests, Networks, Search},
};
use crate::{OverSeeds, Printed, Quantity, Request, Result, Row};

const DATASET: &str = "kemerer";
const RUNS: usize = 10;

/// The printed p-values, by [`MEASURES`].
const PRINTED: [(Method, [f64; 5]); 4] = [
    (Method::MlpRf, [0.0013, 0.0012, 0.0014, 0.0015, 0.0019]),
    (Method::DfcnnRf, [0.0014, 0.0005, 0.0013, 0.0017, 0.0017]),
    (Method::FractalRf, [0.0019, 0.0007, 0.0010, 0.0020, 0.0015]),
    (Method::ElmRf, [0.0023, 0.0024, 0.0022, 0.0024, 0.0023]),
];

const NOTE: &str = "Each method runs ten times, at the parameters to which the paper gives its least MAE on Kemerer, and \
    that experiment is repeated from each seed. The test is Wilcoxon's, and exact. On ten pairs it cannot go below \
    0.00195, or 0.00098 if one-sided. All runs share four test projects: the test shows how starts vary, and says \
    nothing about other projects.";

/// Each method at the configuration to which Tables A1 and A5 to A8 give the least MAE.
fn configurations() -> [(Method, Search); 5] {
    let forest =
        |trees, depth, seed| Forests::at(ForestPoint { trees, depth, seed }, &[Reading::HiddenLayer, Reading::Outputs]);
    let shape = Shape::mlp(40);
    let mlp = Networks { shape, alone: vec![200], hybrid: Vec::new(), forests: Forests::default() };
    let hybrid = |shape: Shape, epochs, forests| {
        Search::Networks(Networks { shape: shape.with_latent(), alone: Vec::new(), hybrid: vec![epochs], forests })
    };
    [
        (Method::Mlp, Search::Networks(mlp)),
        (Method::MlpRf, hybrid(Shape::mlp(200), 50, forest(400, 16, 42))),
        (Method::DfcnnRf, hybrid(Shape::dfcnn(200), 350, forest(240, 16, 21))),
        (Method::FractalRf, hybrid(Shape::fractal(16), 300, forest(240, 8, 42))),
        (Method::ElmRf, Search::Elm { width: 500, forests: forest(480, 64, 168) }),
    ]
}

/// For each seed, the ten runs of every method.
#[derive(Default)]
pub(super) struct Repeats(Vec<Vec<Optima>>);

impl Repeats {
    /// Makes the runs, if the request has Kemerer and the MLP.
    pub fn run(benchmarks: &[Benchmark], request: &Request, work: &Work) -> Result<Self> {
        let wanted = |method: Method| request.wants_model(&method.to_string());
        let kemerer = benchmarks.iter().find(|benchmark| benchmark.is_own && benchmark.name() == DATASET);
        let Some(benchmark) = kemerer.filter(|_| wanted(Method::Mlp)) else { return Ok(Self::default()) };
        let searches: Vec<Search> =
            configurations().into_iter().filter_map(|(method, search)| wanted(method).then_some(search)).collect();
        let arrays = benchmark.arrays(&benchmark.fold, Leaks::ALL);
        let ten_runs = |(_, seed): &(usize, Seed)| {
            (0..RUNS).map(|run| run_all(&searches, &arrays, seed.split("ten runs").nth(run))).collect()
        };
        let pieces: Vec<(usize, Seed)> = request.each_seed().into_iter().enumerate().collect();
        Ok(Self(work.run("ten runs on Kemerer", &pieces, |(repeat, _)| format!("seed {repeat}"), ten_runs)?))
    }

    /// For each seed, the scores of the MLP's runs and of the hybrid's.
    fn pairs(&self, hybrid: Method, reading: Reading, measure: Measure) -> Vec<(Vec<f64>, Vec<f64>)> {
        let of_seed = |runs: &Vec<Optima>| {
            let pair = |run: &Optima| {
                Some((run.by(Method::Mlp, Reading::Outputs, measure)?.score, run.by(hybrid, reading, measure)?.score))
            };
            runs.iter().map(pair).collect()
        };
        self.0.iter().filter_map(of_seed).collect()
    }

    /// The p-values, in each reading of a hybrid and of the test.
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for (hybrid, printed) in PRINTED {
            for (&reading, (measure, printed)) in iproduct!(hybrid.readings(), MEASURES.into_iter().zip(printed)) {
                let pairs = self.pairs(hybrid, reading, measure);
                if pairs.is_empty() {
                    continue;
                }
                let tests: Vec<_> = pairs.iter().map(|(mlp, other)| wilcoxon(mlp, other)).collect();
                let favours_mlp = |above: f64, below: f64| beats(measure, above, below);
                let one_sided = tests.iter().map(|test| match favours_mlp(test.above, test.below) {
                    true => test.p / 2.0,
                    false => 1.0 - test.p / 2.0,
                });
                let sides: [(_, OverSeeds); 2] =
                    [("two-sided", tests.iter().map(|test| test.p).collect()), ("one-sided", one_sided.collect())];
                rows.extend(sides.map(|(sides, p)| {
                    Row::new(9, DATASET, &hybrid.to_string(), Quantity::P)
                        .subset(format!("{measure} against mlp"))
                        .variant(format!("forest on the {reading}, {sides}"))
                        .printed(Printed::new(format!("{hybrid}, {}", measure.label()), printed, 4))
                        .as_published(p)
                }));
            }
        }
        rows
    }

    /// Who wins those runs, if there are any.
    pub fn section(&self) -> Option<Section> {
        let header = ["hybrid", "forest on", "mean MAE, mlp", "mean MAE, hybrid", "runs that mlp wins", "runs"];
        let mut table = Table::new("The runs behind Table 9", header);
        for (hybrid, reading) in Method::in_each_reading().filter(|(method, _)| method.readings().len() > 1) {
            let pairs = self.pairs(hybrid, reading, Measure::Mae);
            let runs: Vec<(f64, f64)> = pairs.into_iter().flat_map(|(mlp, other)| mlp.into_iter().zip(other)).collect();
            let means = [summary::mean(runs.iter().map(|run| run.0)), summary::mean(runs.iter().map(|run| run.1))];
            let wins = runs.iter().filter(|(mlp, other)| mlp < other).count();
            if !runs.is_empty() {
                let names = [hybrid.to_string().into(), reading.to_string().into()];
                table.push(names.into_iter().chain([means[0].into(), means[1].into(), wins.into(), runs.len().into()]));
            }
        }
        let has_runs = !table.rows.is_empty();
        let exhibits = vec![Exhibit::Text(NOTE.to_owned()), table.into()];
        has_runs.then(|| Section { title: "The MLP against the hybrids".to_owned(), exhibits })
    }
}
