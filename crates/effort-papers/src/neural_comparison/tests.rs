use effort_core::{Seed, measures::Measure};
use effort_datasets::Store;
use effort_neural::Shape;
use effort_study::Work;
use itertools::iproduct;

use super::{
    benchmark::Benchmark,
    grid::{Grid, kelm_points},
    leaks::{self, Leaks},
    method::{MEASURES, Method, Point},
    optima::Optima,
    search::{Forests, Search},
    tables::printed,
};
use crate::{Paper, Request};

fn request(data: &[&str], models: &[&str]) -> Request {
    let [data, models] = [data, models].map(|names| names.iter().map(|&name| name.to_owned()).collect());
    Request { data, models, ..Request::new(Store::from_env().offline(true)) }
}

const SYNTHETIC: &str = "synthetic-function-points";

fn synthetic() -> Benchmark {
    Benchmark::all(&request(&[SYNTHETIC], &[])).unwrap().remove(0)
}

#[test]
fn the_full_grid_has_the_papers_counts() {
    let count = |search: Search| {
        let of_forests = |forests: Forests| forests.trees.len() * forests.depths.len() * forests.seeds.len();
        match search {
            Search::Network { alone, hybrid, forests, .. } => alone.len() + hybrid.len() * of_forests(forests),
            Search::Kernel(points) => points.len(),
            Search::Elm { forests, .. } => of_forests(forests),
        }
    };
    let total = |wanted: &dyn Fn(Method) -> bool| Grid::full().searches(wanted).into_iter().map(count).sum::<usize>();
    let counts = Method::ALL.map(|method| total(&|other| other == method));
    assert_eq!(counts, [100, 100, 60, 100, 20_000, 20_000, 12_000, 2000]);
    assert_eq!(4 * total(&|_| true), 217_440);
    assert!(itertools::Itertools::all_unique(&mut Grid::full().searches(|_| true).iter().map(Search::name)));
    assert_eq!(printed().len(), 4 * Method::ALL.len() * MEASURES.len());
}

#[test]
fn each_measure_keeps_its_own_best_point() {
    let mut optima = Optima::default();
    let point = |width| Point { width: Some(width), ..Point::default() };
    // Errors of (0, 0, 3) have the smaller mean, and (1, 1, 2) the smaller squares.
    optima.try_point(point(1), &[1.0, 2.0, 3.0], &[1.0, 2.0, 6.0]);
    optima.try_point(point(2), &[1.0, 2.0, 3.0], &[2.0, 3.0, 5.0]);
    let winners = [Measure::Mae, Measure::Rmse, Measure::R2].map(|measure| optima.by(measure).unwrap().point);
    assert_eq!(winners, [point(1), point(2), point(2)]);
    assert_eq!(optima.score(Measure::R2), Some(-2.0));
}

#[test]
fn a_shared_search_finds_what_separate_fits_do() {
    let benchmark = synthetic();
    for shape in [Shape::mlp(8).with_latent(), Shape::dfcnn(8).with_latent(), Shape::fractal(2)] {
        let run = |alone: &[usize], hybrid: &[usize], trees: &[usize], depths: &[usize], seeds: &[usize]| {
            let forests = Forests { trees: trees.into(), depths: depths.into(), seeds: seeds.into() };
            let search = Search::Network { shape, alone: alone.into(), hybrid: hybrid.into(), forests };
            search.run(&benchmark, Seed(1)).optima
        };
        let shared = run(&[2, 4], &[1, 2], &[2, 5], &[2, 9], &[21, 42]);
        let plain = [2, 4].map(|epochs| run(&[epochs], &[], &[], &[], &[]));
        let hybrids = iproduct!([1, 2], [21, 42], [2, 5], [2, 9]).map(|(e, r, s, d)| run(&[], &[e], &[s], &[d], &[r]));
        let mut separate = std::collections::BTreeMap::<Method, Optima>::new();
        for (method, optima) in plain.into_iter().chain(hybrids).flatten() {
            separate.entry(method).or_default().merge(optima);
        }
        assert_eq!(shared.values().map(|optima| optima.tried).sum::<usize>(), 18);
        assert_eq!(shared, separate);
    }
}

#[test]
fn without_the_leaks_no_test_row_changes_another_ones_estimate() {
    let (original, mut changed) = (synthetic(), synthetic());
    let row = changed.fold.test[0];
    changed.x.row_mut(row).fill(5.0);
    changed.y.row_mut(row).fill(-5.0);
    let others = |benchmark, leaks| leaks::predictions(benchmark, leaks).unwrap().remove(50).split_off(1);
    assert_eq!(others(&original, Leaks::NONE), others(&changed, Leaks::NONE));
    assert_ne!(others(&original, Leaks::ALL), others(&changed, Leaks::ALL));
}

#[test]
fn another_dataset_has_no_printed_figures_and_shares_its_test_rows() {
    let (paper, request) = (Paper::NeuralComparison, request(&[SYNTHETIC], &["kelm", "median"]));
    let results = paper.plan(&request).unwrap().run().unwrap();
    let reproduction = paper.reproduce(&request, &results, &Work::default()).unwrap();
    assert_eq!(reproduction.rows.len(), MEASURES.len());
    for row in &reproduction.rows {
        assert!(row.printed.is_none() && row.as_published.is_some() && row.leak_free.is_some(), "{row:?}");
    }
    let trial = results.trial(SYNTHETIC, "kelm").unwrap();
    let tested: Vec<usize> = trial.of(effort_core::Target::Effort).map(|prediction| prediction.row).collect();
    assert_eq!(tested, reproduction.splits[0].test);
}

/// `kelm-grid.csv` was computed with NumPy.
#[test]
#[ignore = "needs the public datasets"]
fn all_500_kelm_points_equal_numpy() {
    let benchmarks = Benchmark::all(&request(&[], &[])).unwrap();
    let reader = csv::Reader::from_reader(include_str!("kelm-grid.csv").as_bytes());
    let expected: Vec<(String, f64, f64, [f64; 5])> = reader.into_deserialize().map(Result::unwrap).collect();
    assert_eq!(expected.len(), 500);
    for run in expected.chunks(100) {
        let name = run[0].0.trim_end_matches("-without-derived");
        let benchmark = benchmarks.iter().find(|benchmark| benchmark.name() == name).unwrap();
        let predictions = leaks::predictions(benchmark, Leaks { derived: name == run[0].0, ..Leaks::ALL }).unwrap();
        for ((point, predicted), (run, gamma, lambda, scores)) in kelm_points().iter().zip(predictions).zip(run) {
            assert_eq!((point.gamma, point.lambda), (*gamma, *lambda));
            for (measure, score) in MEASURES.into_iter().zip(scores) {
                let found = measure.of(&benchmark.actual(), &predicted).unwrap();
                assert!((found - score).abs() < 1e-6, "{run} {point:?}: {measure} is {found}, not {score}");
            }
        }
    }
}

#[test]
#[ignore = "needs the public datasets"]
fn kelm_gives_the_printed_row_on_kemerer() {
    let (paper, request) = (Paper::NeuralComparison, request(&["kemerer"], &["kelm"]));
    let results = paper.plan(&request).unwrap().run().unwrap();
    let rows = paper.reproduce(&request, &results, &Work::default()).unwrap().rows;
    assert_eq!(rows.len(), MEASURES.len());
    rows.iter().for_each(|row| assert!((row.printed.unwrap() - row.as_published.unwrap()).abs() < 1.1e-4, "{row:?}"));
}
