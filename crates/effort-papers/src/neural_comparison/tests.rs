use approx::assert_abs_diff_eq;
use effort_core::{Seed, Target, measures::Measure, summary};
use effort_datasets::Store;
use effort_neural::Shape;
use effort_study::Work;
use itertools::Itertools;

use super::{
    benchmark::{Benchmark, Leaks},
    grid::{Extent, SearchFamily, kelm_points},
    method::{MEASURES, Method, Point, Reading},
    optima::Optima,
    printed,
    run::{best_of, run_all},
    search::{Forests, Networks, Search},
};
use crate::{Paper, Quantity, Reproduction, Request, Row, Verdict, Verdicts};

fn request(data: &[&str], models: &[&str]) -> Request {
    let [data, models] = [data, models].map(|names| names.iter().map(|&name| name.to_owned()).collect());
    Request { data, models, seeds: 2.try_into().ok(), ..Request::new(Store::from_env().offline(true)) }
}

fn reproduce(request: &Request) -> Reproduction {
    let results = Paper::NeuralComparison.plan(request).unwrap().run().unwrap();
    Paper::NeuralComparison.reproduce(request, &results, &Work::default()).unwrap()
}

const SYNTHETIC: &str = "synthetic-function-points";

fn synthetic() -> Benchmark {
    Benchmark::all(&request(&[SYNTHETIC], &[])).unwrap().remove(0)
}

/// A small search with every kind of parameter.
fn small(shape: Shape) -> Search {
    let readings = vec![Reading::HiddenLayer, Reading::Outputs];
    let forests = Forests { trees: vec![2, 5], depths: vec![2, 9], seeds: vec![21, 42], readings };
    Search::Networks(Networks { shape, alone: vec![2, 4], hybrid: vec![1, 2], forests })
}

#[test]
fn the_full_grid_has_the_papers_counts() {
    let families = SearchFamily::all(&synthetic(), Extent::Full, |_| true);
    let count = |method, reading| families.iter().map(|family| family.points(method, reading)).sum::<usize>();
    for (method, expected) in Method::ALL.into_iter().zip([100, 100, 60, 100, 20_000, 20_000, 12_000, 2000]) {
        assert!(method.readings().iter().all(|&reading| count(method, reading) == expected), "{method}");
    }
    assert!(families.iter().all(|family| family.searches.iter().map(Search::name).all_unique()));
    assert_eq!(printed::scores().len(), 4 * Method::ALL.len() * MEASURES.len());
    let ranges = printed::ranges();
    assert_eq!(ranges.iter().map(|line| (&line.dataset, line.model)).unique().count(), 4 * Method::ALL.len());
    assert_eq!(ranges[0].estimates, [[1472.383, 24_444.827, 3366.847], [4.786, 20.541, 8.681]]);
}

#[test]
fn each_measure_keeps_its_own_best_point() {
    let (mut optima, method, reading) = (Optima::default(), Method::Mlp, Reading::Outputs);
    let point = |width| Point { width: Some(width), ..Point::default() };
    // Errors of (0, 0, 3) have the smaller mean, and (1, 1, 2) the smaller squares.
    optima.try_point(method, reading, point(1), &[1.0, 2.0, 3.0], &[vec![1.0, 2.0, 6.0]]);
    optima.try_point(method, reading, point(2), &[1.0, 2.0, 3.0], &[vec![2.0, 3.0, 5.0]]);
    let winners =
        [Measure::Mae, Measure::Rmse, Measure::R2].map(|measure| optima.by(method, reading, measure).unwrap());
    assert_eq!(winners.map(|winner| winner.point), [point(1), point(2), point(2)]);
    assert_eq!(winners[2].score, -2.0);
}

#[test]
fn a_best_point_alone_gives_what_it_gave_in_the_shared_search() {
    let benchmark = synthetic();
    let arrays = benchmark.arrays(&benchmark.fold, Leaks::ALL);
    let shapes = [Shape::mlp(8).with_latent(), Shape::dfcnn(8).with_latent(), Shape::fractal(2)];
    let networks = shapes.into_iter().map(small);
    let Search::Networks(Networks { forests, .. }) = small(shapes[0]) else { unreachable!() };
    for search in networks.chain([Search::Elm { width: 9, forests }]) {
        let shared = run_all(std::slice::from_ref(&search), &arrays, Seed(1));
        assert!(shared.failures.is_empty() && shared.best.len() >= 2 * MEASURES.len());
        for best in shared.best {
            let alone = run_all(&[search.narrowed_to(best.point, best.reading)], &arrays, Seed(1));
            assert_eq!(best.estimates.len(), 2, "it has estimates of duration too");
            assert_eq!(alone.by(best.method, best.reading, best.measure), Some(&best));
        }
    }
}

#[test]
fn each_epoch_count_has_its_own_start() {
    let benchmark = synthetic();
    let arrays = benchmark.arrays(&benchmark.fold, Leaks::ALL);
    // Both counts lie past the plateau on which the MLP stops, so only another start can change its estimates.
    let estimates = |epochs| {
        let (shape, forests) = (Shape::mlp(20), Forests::default());
        let search = Search::Networks(Networks { shape, alone: vec![epochs], hybrid: Vec::new(), forests });
        run_all(&[search], &arrays, Seed(1)).best.remove(0).estimates
    };
    assert_ne!(estimates(900), estimates(1000));
}

#[test]
fn without_the_leaks_no_test_row_changes_another_ones_estimate() {
    let (original, mut changed) = (synthetic(), synthetic());
    let row = changed.fold.test[0];
    changed.x.row_mut(row).fill(5.0);
    changed.y.row_mut(row).fill(-0.5);
    for search in [Search::Kernel(kelm_points()), small(Shape::fractal(2))] {
        let others = |benchmark, leaks| {
            let best = best_of(std::slice::from_ref(&search), benchmark, leaks, Seed(1)).best;
            assert!(!best.is_empty());
            Vec::from_iter(best.into_iter().map(|best| (best.point, best.estimates[0][1..].to_vec())))
        };
        assert_eq!(others(&original, Leaks::NONE), others(&changed, Leaks::NONE));
        assert_ne!(others(&original, Leaks::ALL), others(&changed, Leaks::ALL));
    }
}

#[test]
fn another_dataset_has_all_three_figures_of_both_targets_and_no_printed_one() {
    let Reproduction { rows, sections, .. } = reproduce(&request(&[SYNTHETIC], &["kelm", "median"]));
    assert!(rows.iter().all(|row| row.printed.is_none()) && sections[0].title != "Scorecard");
    for target in [Target::Effort, Target::Duration] {
        let scores =
            rows.iter().filter(|row| row.target == Some(target) && matches!(row.measure, Quantity::Measure(_)));
        let seeds = Vec::from_iter(scores.map(|row| row.ours().map(|figure| figure.values().len())));
        assert_eq!(seeds, [[1, 2, 2]; MEASURES.len()]);
    }
}

#[test]
#[ignore = "needs the public datasets"]
fn the_test_rows_have_the_means_of_tables_6_and_7() {
    let printed = [[3417.624, 9.132], [4488.476, 9.666], [209.15, 19.75], [10_412.81, 19.125]];
    for (benchmark, means) in Benchmark::all(&request(&[], &[])).unwrap().iter().zip(printed) {
        for (target, mean) in means.into_iter().enumerate() {
            let found = benchmark.units[target].invert(summary::mean(benchmark.actual(target)));
            assert_abs_diff_eq!(found, mean, epsilon = 0.005);
        }
    }
}

/// `kelm-grid.csv` was computed with NumPy.
#[test]
#[ignore = "needs the public datasets"]
fn all_500_kelm_points_equal_numpy() {
    let benchmarks = Benchmark::all(&request(&[], &[])).unwrap();
    let reader = csv::Reader::from_reader(include_str!("kelm-grid.csv").as_bytes());
    let expected: Vec<(String, f64, f64, [f64; 5])> = reader.into_deserialize().map(Result::unwrap).collect();
    assert_eq!(expected.len(), 500);
    for (point, (run, gamma, lambda, scores)) in kelm_points().into_iter().cycle().zip(expected) {
        let name = run.trim_end_matches("-without-derived");
        let benchmark = benchmarks.iter().find(|benchmark| benchmark.name() == name).unwrap();
        let leaks = Leaks { derived: name == run, ..Leaks::ALL };
        let optima = best_of(&[Search::Kernel(vec![point])], benchmark, leaks, Seed(0));
        assert_eq!((point.gamma, point.lambda), (gamma, lambda));
        for (measure, score) in MEASURES.into_iter().zip(scores) {
            let found = optima.by(Method::Kelm, Reading::Outputs, measure).unwrap().score;
            assert!((found - score).abs() < 1e-6, "{run} {point:?}: {measure} is {found}, not {score}");
        }
    }
}

/// A method's main rows of Table 8.
fn table_8<'a>(rows: &'a [Row], model: &'a str) -> impl Iterator<Item = &'a Row> {
    rows.iter().filter(move |row| row.table == "8" && row.model == model && row.variant.is_empty())
}

#[test]
#[ignore = "needs the public datasets"]
fn kelm_gives_the_printed_row_on_kemerer() {
    let rows = reproduce(&request(&["kemerer"], &["kelm"])).rows;
    let verdicts = Verdicts::of(&rows);
    assert_eq!(Vec::from_iter(table_8(&rows, "kelm").map(|row| verdicts.on(row))), [Some(Verdict::Matched); 5]);
}

#[test]
#[ignore = "needs the public datasets"]
fn the_papers_best_figures_are_reached() {
    // The printed MAEs are 0.0046 and 0.0173, and each is one draw.
    for (dataset, model, seeds, bound) in [("china", "elm-rf", 1, 0.007), ("kemerer", "mlp", 5, 0.03)] {
        let rows = reproduce(&Request { seeds: seeds.try_into().ok(), ..request(&[dataset], &[model]) }).rows;
        let error = table_8(&rows, model).next().unwrap().as_published.median().unwrap();
        assert!(error <= bound, "{model} has {error} on {dataset}");
    }
}
