//! The array layer, against finite differences, calculations by hand and Jang's benchmark.

use approx::assert_relative_eq;
use effort_anfis::{
    learning::{Conclusion, FuzzyCMeans, Hybrid, Rows, SubtractiveClustering, WangMendel, grid, premise_gradient},
    mackey_glass,
    system::{Conclusions, Firing, Membership, Operator, Premises, Shape, System},
};
use effort_core::{Seed, linear::Regression};
use ndarray::{Array1, Array2, array};

const H: f64 = 1e-6;

#[test]
fn each_shape_has_the_gradient_of_finite_differences() {
    for set in Shape::ALL.map(|shape| shape.around(1.0, 2.0)).into_iter().chain([Membership::Bell([1.5, 0.7, 2.0])]) {
        for x in (0..40).map(|step| -4.013 + 0.27 * f64::from(step)) {
            for parameter in 0..set.parameters().len() {
                let moved = |by: f64| {
                    let mut set = set;
                    set.parameters_mut()[parameter] += by;
                    set.degree(x)
                };
                assert_relative_eq!(set.gradient(x)[parameter], (moved(H) - moved(-H)) / (2.0 * H), epsilon = 1e-7);
            }
        }
    }
}

#[test]
fn each_shape_is_a_half_at_its_half_width() {
    for set in Shape::ALL.map(|shape| shape.around(1.0, 2.0)) {
        assert_relative_eq!(&[-1.0, 1.0, 3.0].map(|x| set.degree(x))[..], &[0.5, 1.0, 0.5][..], epsilon = 1e-12);
    }
}

/// Sizes and teams within the ranges of the fixtures, and a curved function of them.
fn examples(count: usize) -> (Array2<f64>, Array1<f64>) {
    let spread = |row: usize, step: f64| ((row + 1) as f64 * step.sqrt()).fract();
    let x = Array2::from_shape_fn((count, 2), |(i, j)| [300.0 * spread(i, 2.0), 1.0 + 14.0 * spread(i, 3.0)][j]);
    let y = x.rows().into_iter().map(|row| 3.0 * row[0].powf(1.1) + row[0] * row[1].sin()).collect();
    (x, y)
}

#[test]
fn the_error_has_the_gradient_of_finite_differences_with_every_operator() {
    let (x, y) = examples(30);
    let operators = [
        (Operator::Product, Operator::ProbabilisticOr),
        (Operator::Min, Operator::Max),
        (Operator::Min, Operator::Sum),
    ];
    for (and, or) in operators {
        let mut system: System = crate::fixture("sugeno.fis").parse().unwrap();
        (system.premises.and, system.premises.or) = (and, or);
        let Conclusions::WeightedMean(equations) = &system.conclusions else { panic!("the fixture is Sugeno's") };
        let gradient = premise_gradient(&system.premises, equations, Rows::new(&x, &y).unwrap());
        for (partials, (input, set)) in gradient.iter().zip([(0, 0), (0, 1), (1, 0), (1, 1)]) {
            let count = system.premises.inputs[input].sets[set].membership.parameters().len();
            for (parameter, partial) in partials.iter().enumerate().take(count) {
                let error = |by: f64| {
                    let mut system = system.clone();
                    system.premises.inputs[input].sets[set].membership.parameters_mut()[parameter] += by;
                    (system.values(x.view()) - &y).pow2().sum()
                };
                assert_relative_eq!(*partial, (error(H) - error(-H)) / (2.0 * H), max_relative = 1e-4, epsilon = 1e-2);
            }
        }
    }
}

#[test]
fn the_equations_are_the_ridge_solution_with_few_rows_or_many() {
    // Twelve coefficients: 9 rows take the dual form, and 600 take three blocks of the primal.
    for count in [9, 600] {
        let (x, y) = examples(count);
        let rows = Rows::new(&x, &y).unwrap();
        let premises = grid(rows, &[2, 2], Shape::Bell).unwrap();
        let trained = Hybrid { epochs: 1, ridge: 50.0, ..Hybrid::default() }.train(&premises, rows, None).unwrap();

        // The same by singular values. Rows of both signs have mean zero, so that regression's intercept is zero.
        let mut firing = Firing::new(&premises);
        let means = x.mean_axis(ndarray::Axis(0)).unwrap();
        let design = Array2::from_shape_fn((2 * count, 12), |(i, k)| {
            let (row, sign) = (x.row(i / 2), [1.0, -1.0][i % 2]);
            let share = firing.fire(row).strengths()[k / 3] / firing.total();
            sign * share * [1.0, row[0] - means[0], row[1] - means[1]][k % 3]
        });
        let residuals = &y - &trained.trend.values(x.view());
        let both = Array1::from_shape_fn(2 * count, |i| [1.0, -1.0][i % 2] * residuals[i / 2]);
        let expected = Regression::new(design.view(), both.view(), 100.0).unwrap().residuals;
        for (row, value) in trained.system.values(x.view()).iter().enumerate() {
            assert_relative_eq!(y[row] - value, expected[2 * row], epsilon = 1e-6);
        }
    }
}

#[test]
fn the_checking_rows_choose_the_epoch() {
    let (x, y) = examples(60);
    let (rows, other) = (Rows::new(&x, &y).unwrap(), y.mapv(|y| y * 1.1));
    let start = grid(rows, &[2, 3], Shape::Gaussian).unwrap();
    let trained =
        Hybrid { step: 0.5, ..Hybrid::default() }.train(&start, rows, Some(Rows::new(&x, &other).unwrap())).unwrap();
    let error = (trained.system.values(x.view()) - &other).pow2().mean().unwrap().sqrt();
    assert_relative_eq!(error, trained.checking.iter().copied().fold(f64::INFINITY, f64::min), max_relative = 1e-6);
    assert!(trained.training[29] < 0.9 * trained.training[0]);
}

#[test]
fn anfis_reaches_the_published_error_on_mackey_glass() {
    // Until t = 17 the delayed term is constant, and x falls exponentially toward its balance.
    let balance = 2.0 * 1.2 / (1.0 + 1.2f64.powi(10));
    assert_relative_eq!(mackey_glass::series(17)[17], balance + (1.2 - balance) * (-1.7f64).exp(), epsilon = 1e-9);
    let task = mackey_glass::Task::new();
    let error = task.test_error(&task.train(500).unwrap().system);
    assert!(error <= 0.002, "{error}");
}

fn centres(premises: &Premises) -> Vec<f64> {
    let mut centres: Vec<f64> = premises.inputs[0].sets.iter().map(|set| set.membership.centre()).collect();
    centres.sort_by(f64::total_cmp);
    centres
}

#[test]
fn both_clusterings_find_two_clumps() {
    let y = array![0.0, 1.0, 2.0, 98.0, 99.0, 100.0];
    let x = y.clone().insert_axis(ndarray::Axis(1));
    let rows = Rows::new(&x, &y).unwrap();
    let subtractive = SubtractiveClustering::default().premises(rows, Shape::Gaussian).unwrap();
    assert_relative_eq!(&centres(&subtractive)[..], &[1.0, 99.0][..], epsilon = 1e-9);
    assert_relative_eq!(subtractive.inputs[0].sets[0].membership.parameters()[0], 50.0 / 8f64.sqrt(), epsilon = 1e-9);
    let c_means = FuzzyCMeans::new(2).premises(rows, Shape::Gaussian, Seed(1)).unwrap();
    assert_relative_eq!(&centres(&c_means)[..], &[1.0, 99.0][..], epsilon = 0.01);
}

#[test]
fn wang_and_mendel_keep_the_strongest_row_of_each_cell() {
    // The rows at 0 and 2 share the first cell and disagree. The first has degree 1, and the second 0.6.
    let (x, y) = (array![[0.0], [2.0], [10.0]], array![0.0, 100.0, 50.0]);
    let learner = WangMendel { levels: 3, conclusion: Conclusion::Strongest, ridge: 0.0 };
    let system = learner.learn(Rows::new(&x, &y).unwrap(), &[3]).unwrap();
    assert_eq!(system.premises.rules.len(), 2);
    // At 5 no rule fires, for the middle cell has none, and the first of the two nearest stands in.
    let values = system.values(array![[0.0], [10.0], [5.0], [1e9]].view());
    assert_relative_eq!(&values.to_vec()[..], &[0.0, 50.0, 0.0, 50.0][..], epsilon = 1e-9);
}
