//! The forest against calculations by hand, an exhaustive search and its own separate fits.

mod oracle;
mod peer;

use effort_core::{Learner, Recipe, Seed, Training, conformance};
use effort_forest::{Boosting, Forest, Growth, Trees, entries};
use ndarray::{Array1, Array2, ArrayView1, Axis, array, s};
use rand::RngExt;

const ONE_TREE: Growth = Growth { trees: 1, bootstrap: false, ..Growth::RANDOM_FOREST };

/// Synthetic rows, in which every other feature has only four values.
fn rows(count: usize, seed: u64) -> (Array2<f64>, Array1<f64>) {
    let mut rng = Seed(seed).rng();
    let x = Array2::from_shape_fn((count, 11), |(_, k)| f64::from(rng.random_range(0..[4096, 4][k % 2])) / 4096.0);
    let y = x.map_axis(Axis(1), |row| 4.0 * row[0] + 900.0 * row[1] + rng.random::<f64>());
    (x, y)
}

#[test]
fn every_model_conforms() {
    entries().iter().for_each(conformance::check);
    conformance::check(&effort_core::Entry::new("extra", "", Forest::extra_trees().trees(20).leaf([1, 3])));
}

#[test]
fn a_stump_cuts_midway_and_predicts_each_mean() {
    let (x, y) = (array![[1.0], [2.0], [4.0], [8.0], [9.0]], array![1.0, 2.0, 3.0, 8.0, 9.0]);
    let stump = Growth { depth: Some(1), ..ONE_TREE }.grow(x.view(), y.view(), Seed(1)).unwrap();
    assert_eq!(stump.values(array![[6.0], [6.01]].view()), array![2.0, 8.5]);
}

/// CART by trying every cut anew at every node. It writes each row's prediction.
fn exhaustive(x: &Array2<f64>, y: ArrayView1<f64>, rows: &[usize], depth: usize, leaf: usize, out: &mut [f64]) {
    let error = |rows: &[usize]| y.select(Axis(0), rows).var(0.0) * rows.len() as f64;
    let cuts = (0..x.ncols()).flat_map(|k| rows.iter().map(move |&at| (k, x[[at, k]])));
    let sides = cuts.map(|(k, at)| rows.iter().partition::<Vec<usize>, _>(|&&row| x[[row, k]] <= at));
    let allowed = sides.filter(|(left, right)| depth > 0 && left.len().min(right.len()) >= leaf);
    match allowed.map(|(a, b)| (error(&a) + error(&b), [a, b])).min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, sides)) => sides.iter().for_each(|side| exhaustive(x, y, side, depth - 1, leaf, out)),
        None => rows.iter().for_each(|&row| out[row] = y.select(Axis(0), rows).mean().unwrap()),
    }
}

#[test]
fn a_tree_equals_an_exhaustive_search() {
    for (seed, depth, leaf) in [(1, 3, 1), (2, 5, 1), (3, 30, 4), (4, 30, 1)] {
        let (x, y) = rows(70, seed);
        let mut expected = vec![0.0; 70];
        exhaustive(&x, y.view(), &Vec::from_iter(0..70), depth, leaf, &mut expected);
        let tree = Growth { depth: Some(depth), leaf, ..ONE_TREE }.grow(x.view(), y.view(), Seed(seed)).unwrap();
        approx::assert_abs_diff_eq!(tree.values(x.view()).as_slice().unwrap(), &expected[..], epsilon = 1e-6);
    }
}

#[test]
fn chance_decides_between_features_that_cut_alike() {
    let (x, y) = rows(40, 5);
    let twins = ndarray::stack![Axis(1), x.column(0), -&x.column(0)];
    let forest = Growth::RANDOM_FOREST.grow(twins.view(), y.view(), Seed(1)).unwrap();
    assert!((0.35..0.65).contains(&forest.importances()[0]), "{:?}", forest.importances());
}

#[test]
fn extra_trees_interpolate_linearly_between_two_rows() {
    let (x, y) = (array![[0.0], [1.0]], array![0.0, 1.0]);
    let forest = Growth { trees: 4000, ..Growth::EXTRA_TREES }.grow(x.view(), y.view(), Seed(1)).unwrap();
    approx::assert_abs_diff_eq!(forest.values(array![[0.3]].view())[0], 0.3, epsilon = 0.03);
}

#[test]
fn a_bootstrap_leaves_a_row_out_of_a_quarter_of_the_trees_on_two_rows() {
    let (x, y) = (array![[0.0], [1.0]], array![0.0, 1.0]);
    let forest = Growth { trees: 4000, ..Growth::RANDOM_FOREST }.grow(x.view(), y.view(), Seed(1)).unwrap();
    approx::assert_abs_diff_eq!(forest.values(array![[0.0]].view())[0], 0.25, epsilon = 0.03);
}

#[test]
fn nested_predictions_equal_separate_fits() {
    let ((x, y), (test, _)) = (rows(90, 6), rows(13, 7));
    let (counts, depths) = ([20, 3], [Some(2), None, Some(6)]);
    for growth in [Growth::RANDOM_FOREST, Growth { features: 0.4, ..Growth::RANDOM_FOREST }, Growth::EXTRA_TREES] {
        let nested = growth.predict_nested((x.view(), y.view()), test.view(), &counts, &depths, Seed(8)).unwrap();
        for ((i, trees), (j, depth)) in
            itertools::iproduct!(counts.into_iter().enumerate(), depths.into_iter().enumerate())
        {
            let alone = Growth { trees, depth, ..growth }.grow(x.view(), y.view(), Seed(8)).unwrap();
            assert_eq!(nested.slice(s![i, j, ..]), alone.values(test.view()));
        }
    }
}

#[test]
fn a_shared_grid_equals_separate_fits() {
    let history = conformance::sample(conformance::Ratings::None, 40, Seed(1));
    let data = Training::new(Recipe::default(), &history).unwrap();
    let grid = Forest::default().trees([9, 4]).depth([None, Some(2)]).features([0.5, 1.0]).leaf([1, 3]).grid();
    for (point, shared) in grid.iter().zip(Forest::predict_grid(&grid, &data, data.x(), Seed(2))) {
        assert_eq!(shared.unwrap().column(0), point.learn(&data, Seed(2)).unwrap().values(data.x()));
    }
}

#[test]
fn shared_rounds_of_boosting_equal_separate_fits() {
    let history = conformance::sample(conformance::Ratings::None, 40, Seed(1));
    let data = Training::new(Recipe::default(), &history).unwrap();
    let grid = Boosting::default().rounds([4, 9, 2]).depth([1, 3]).grid();
    let shared = Boosting::predict_grid(&grid, &data, data.x(), Seed(2));
    assert_eq!(shared.len(), 6);
    for (point, shared) in grid.iter().zip(shared) {
        assert_eq!(shared.unwrap().column(0), point.learn(&data, Seed(2)).unwrap().values(data.x()));
    }
}

#[test]
fn the_saved_form_is_fixed_and_damage_is_refused() {
    let load = |tree: &str| serde_json::from_str::<Trees>(&format!(r#"{{"importances":[1.0],"trees":["{tree}"]}}"#));
    // Feature 0 at 0.5, then leaves of 1 and 2.
    let stump = load("AAAAAAA///8AAIA///8AAABA").unwrap();
    assert_eq!(stump.values(array![[0.0], [1.0]].view()), array![1.0, 2.0]);
    for damaged in ["", "AAAAAAA///8AAIA/", "AQAAAAA///8AAIA///8AAABA", "//8AAIA///8AAABA", "not Base64"] {
        assert!(load(damaged).is_err(), "{damaged}");
    }
}

#[test]
fn bad_input_is_refused() {
    let (x, y) = rows(2000, 1);
    let refusal = |growth: Growth, y: ArrayView1<f64>| growth.grow(x.view(), y, Seed(1)).unwrap_err().to_string();
    assert!(refusal(Growth { trees: 0, ..ONE_TREE }, y.view()).contains("`trees`"));
    assert!(refusal(Growth { features: 3.0, ..ONE_TREE }, y.view()).contains("`features`"));
    assert!(refusal(Growth { trees: 100_000, ..ONE_TREE }, y.view()).contains("over the limit"));
    assert!(refusal(ONE_TREE, y.slice(s![1..])).contains("1999 targets"));
    assert!(refusal(ONE_TREE, (&y / 0.0).view()).contains("finite"));
}
