//! What each leak is worth, shown on KELM, which has no randomness.

use effort_core::{
    Result, Seed, Split,
    exhibit::{Cell, Exhibit, Section, Table},
};
use effort_kernel::KelmPoint;
use effort_study::Results;
use ndarray::{Array2, ArrayView1, Axis};

use super::{
    benchmark::{Benchmark, MinMax, scaled_by},
    grid::kelm_points,
    leak_free,
    method::{MEASURES, Method, Point},
    optima::Optima,
};

const INNER_FOLDS: usize = 3;

/// The leaks that a run keeps.
#[derive(Clone, Copy)]
pub(super) struct Leaks {
    /// Inputs are derived from the effort.
    pub derived: bool,
    /// The scaler sees the test rows.
    pub scaler: bool,
    /// The test rows choose the grid point.
    pub choice: bool,
}

impl Leaks {
    pub const ALL: Self = Self { derived: true, scaler: true, choice: true };
    pub const NONE: Self = Self { derived: false, scaler: false, choice: false };
}

/// What each point of the paper's grid, fitted to the `train` rows, predicts for the `test` rows.
fn predict(x: &Array2<f64>, y: ArrayView1<f64>, train: &[usize], test: &[usize]) -> Result<Vec<Vec<f64>>> {
    let ([x, test], y) = ([train, test].map(|rows| x.select(Axis(0), rows)), y.select(Axis(0), train));
    let predictions = KelmPoint::predict_all(&kelm_points(), x.view(), y.view(), test.view())?;
    predictions.into_iter().map(|predicted| Ok(predicted?.to_vec())).collect()
}

/// The inputs of a run, and the map from the paper's scale of effort to the run's.
fn prepare(benchmark: &Benchmark, leaks: Leaks) -> (Array2<f64>, MinMax) {
    let x = if leaks.derived { benchmark.x.clone() } else { benchmark.x.select(Axis(1), &benchmark.known) };
    let seen = if leaks.scaler { (0..x.nrows()).collect() } else { benchmark.fold.train.clone() };
    (scaled_by(&x, &seen), MinMax::of(seen.iter().map(|&row| benchmark.effort()[row])))
}

/// What each point predicts for the test rows, on the paper's scale.
pub(super) fn predictions(benchmark: &Benchmark, leaks: Leaks) -> Result<Vec<Vec<f64>>> {
    let (x, scale) = prepare(benchmark, leaks);
    let y = benchmark.effort().mapv(|effort| scale.apply(effort));
    let mut predictions = predict(&x, y.view(), &benchmark.fold.train, &benchmark.fold.test)?;
    predictions.iter_mut().flatten().for_each(|predicted| *predicted = scale.invert(*predicted));
    Ok(predictions)
}

/// The actual values, and what each point predicts, in a cross-validation within the training rows.
fn cross_validate(benchmark: &Benchmark, leaks: Leaks, seed: Seed) -> Result<(Vec<f64>, Vec<Vec<f64>>)> {
    let ((x, scale), train) = (prepare(benchmark, leaks), &benchmark.fold.train);
    let (x, y) = (x.select(Axis(0), train), benchmark.effort().select(Axis(0), train).mapv(|y| scale.apply(y)));
    let (mut actual, mut pooled) = (Vec::new(), vec![Vec::new(); kelm_points().len()]);
    for fold in (Split::KFold { folds: INNER_FOLDS, repeats: 1 }).indices(train.len(), None, seed)? {
        actual.extend(fold.test.iter().map(|&row| y[row]));
        let predictions = predict(&x, y.view(), &fold.train, &fold.test)?;
        pooled.iter_mut().zip(predictions).for_each(|(pooled, predicted)| pooled.extend(predicted));
    }
    Ok((actual, pooled))
}

/// For each measure, the test rows' score at the point that is chosen by that measure.
pub(super) fn scores(benchmark: &Benchmark, leaks: Leaks, seed: Seed) -> Result<[Option<f64>; 5]> {
    let (actual, predictions) = (benchmark.actual(), predictions(benchmark, leaks)?);
    let (judged, candidates) =
        if leaks.choice { (actual.clone(), predictions.clone()) } else { cross_validate(benchmark, leaks, seed)? };
    let points: Vec<Point> = kelm_points().into_iter().map(Point::from).collect();
    let mut optima = Optima::default();
    points.iter().zip(&candidates).for_each(|(&point, predicted)| optima.try_point(point, &judged, predicted));
    Ok(MEASURES.map(|measure| {
        let chosen = optima.by(measure)?.point;
        measure.of(&actual, &predictions[points.iter().position(|&point| point == chosen)?])
    }))
}

pub(super) fn section(benchmarks: &[Benchmark], results: &Results, seed: Seed) -> Section {
    let header = ["dataset", "protocol"].into_iter().chain(MEASURES.map(|measure| measure.label()));
    let mut table = Table::new("KELM, with the leaks removed one at a time", header);
    let mut exhibits = Vec::new();
    for benchmark in benchmarks {
        let mut push = |protocol: &str, scores: [Option<f64>; 5]| {
            table.push([benchmark.name(), protocol].map(Cell::from).into_iter().chain(scores.map(Cell::from)));
        };
        let has_derived = benchmark.known.len() < benchmark.x.ncols();
        let protocols = [
            Some(("as published", Leaks::ALL)),
            has_derived.then_some(("no inputs derived from the effort", Leaks { derived: false, ..Leaks::ALL })),
            Some(("scaled by the training rows", Leaks { scaler: false, ..Leaks::ALL })),
            Some(("tuned on the training rows", Leaks { choice: false, ..Leaks::ALL })),
            Some(("none of the leaks", Leaks::NONE)),
        ];
        let each = protocols.into_iter().flatten().try_for_each(|(protocol, leaks)| {
            scores(benchmark, leaks, seed.split("inner folds")).map(|scores| push(protocol, scores))
        });
        exhibits.extend(each.err().map(|error| Exhibit::Text(format!("On {}: {error}.", benchmark.name()))));
        let model = Method::Kelm.to_string();
        push("default mode", MEASURES.map(|measure| leak_free::score(results, benchmark.name(), &model, measure)));
    }
    let text = "Every row is scored on the same test rows and scale. Tuning on the training rows is a three-fold \
        cross-validation over the paper's 100 points, by each measure in turn. The default mode also works on logs, with \
        its own grid and the dataset's usual inputs.";
    exhibits.splice(0..0, [Exhibit::Text(text.to_owned()), table.into()]);
    Section { title: "What each leak is worth".to_owned(), exhibits }
}
