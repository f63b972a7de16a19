//! Projects are checked once, and preprocessing is learned from the training rows alone.

use approx::assert_relative_eq;
use effort_core::{Encoder, Recipe, Scaling, TargetScale, ndarray::array, prelude::*};
use proptest::{collection::vec, prelude::*};

fn history(columns: impl IntoIterator<Item = Column>) -> Projects {
    let inputs = Inputs::new(columns).unwrap();
    let effort: Vec<f64> = (1..=inputs.len()).map(|row| row as f64).collect();
    Projects::new(inputs, effort).unwrap()
}

#[test]
fn a_value_that_is_not_finite_is_named_by_row_and_column() {
    let error = Inputs::new([Column::numbers("team", [3.0, f64::INFINITY])]).unwrap_err();
    assert_eq!(error.to_string(), "row 2, column `team`: the number is not finite");
    for effort in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        std::assert_matches!(Projects::new(Inputs::blank(2), [1.0, effort]), Err(Error::Cell { row: 2, .. }));
    }
}

#[test]
fn new_rows_take_the_training_scale_median_and_shares() {
    let recipe = Recipe { log_inputs: false, scaling: Scaling::MinMax, ..Recipe::default() };
    let columns = [Column::size("size", [10.0, 20.0, 20.0, 50.0]), Column::categories("os", ["a", "A ", "a", "b"])];
    let encoder = Encoder::fit(recipe, &history(columns));
    let upcoming = [Column::categories("OS", ["B", "new"]), Column::numbers("Size", [Some(90.0), None])];
    assert_eq!(encoder.encode(&Inputs::new(upcoming).unwrap()).unwrap(), array![[2.0, 0.0, 1.0], [0.25, 0.75, 0.25]]);
}

#[test]
fn training_rows_with_gaps_are_encoded_as_new_ones_would_be() {
    let sizes = Column::size("size", [Some(1.0), None, Some(9.0), Some(4.0)]);
    let history = history([sizes, Column::categories("os", ["a", "", "b", "A"])]);
    let (encoder, x) = Encoder::fit_encode(Recipe::default(), &history);
    assert_eq!(x, encoder.encode(history.inputs()).unwrap());
}

#[test]
fn without_a_marked_size_the_closest_number_stands_in() {
    let columns = [Column::numbers("a", [3.0, 1.0, 4.0, 2.0]), Column::numbers("b", [10.0, 20.0, 30.0, 40.0])];
    let encoder = Encoder::fit(Recipe::default(), &history(columns));
    assert_eq!(encoder.features()[encoder.size().unwrap()].column, "b");
}

#[test]
fn a_missing_or_retyped_column_is_named() {
    let encoder = Encoder::fit(Recipe::default(), &history([Column::size("points", [1.0, 2.0])]));
    let message = |column| encoder.encode(&Inputs::new([column]).unwrap()).unwrap_err().to_string();
    assert_eq!(message(Column::numbers("pionts", [1.0])), "there is no column `points`; did you mean `pionts`?");
    assert_eq!(
        message(Column::categories("points", ["many"])),
        "column `points` holds categories, but the model learned it as numbers"
    );
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn scalers_standardise_and_invert(values in vec(-10.0..1e5f64, 2..50), log_inputs: bool) {
        let history = history([Column::size("size", values.clone())]);
        for scaling in [Scaling::Standard, Scaling::MinMax] {
            let (encoder, x) = Encoder::fit_encode(Recipe { log_inputs, scaling, ..Recipe::default() }, &history);
            prop_assert_eq!(&x, &encoder.encode(history.inputs()).unwrap());
            if scaling == Scaling::Standard {
                prop_assert!(x.mean().unwrap().abs() < 1e-9 && (x.std(0.0) - 1.0).abs() < 1e-9);
            } else {
                prop_assert_eq!(effort_core::summary::range(x.iter().copied()), (0.0, 1.0));
            }
            for (scaled, value) in x.iter().zip(&values) {
                assert_relative_eq!(encoder.features()[0].to_user(*scaled), value, epsilon = 1e-8, max_relative = 1e-9);
            }
        }
    }

    #[test]
    fn target_scales_invert_and_give_positive_estimates(values in vec(1e-3..1e6f64, 1..50), wild in -1e300..1e300f64) {
        for scale in [TargetScale::log(&values), TargetScale::raw(&values)] {
            for &value in &values {
                assert_relative_eq!(scale.to_user(scale.from_user(value)).unwrap(), value, max_relative = 1e-8);
            }
            prop_assert!(scale.to_user(wild).is_ok_and(|estimate| estimate.is_finite() && estimate > 0.0));
        }
    }
}
