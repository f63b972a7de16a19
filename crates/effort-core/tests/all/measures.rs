//! The measures, against calculations by hand.

use approx::assert_relative_eq;
use effort_core::measures::{Measure, guessing_error};
use proptest::{collection::vec, prelude::*};

#[test]
fn each_measure_matches_a_calculation_by_hand() {
    // The errors are 20, 50, 0 and 400; relative to the actual values, 0.2, 0.25, 0 and 0.5.
    let (actual, predicted) = ([100.0, 200.0, 400.0, 800.0], [120.0, 150.0, 400.0, 400.0]);
    let log = |ratio: f64| ratio.ln().abs();
    let msle = (log(121.0 / 101.0).powi(2) + log(151.0 / 201.0).powi(2) + log(401.0 / 801.0).powi(2)) / 4.0;
    let expected = [
        (Measure::Mae, 117.5),
        (Measure::Sa, 1.0 - 117.5 / (2300.0 / 6.0)),
        (Measure::Mdae, 35.0),
        (Measure::Rmse, (162_900.0f64 / 4.0).sqrt()),
        (Measure::R2, 1.0 - 162_900.0 / 287_500.0),
        (Measure::Msle, msle),
        (Measure::Mmre, 0.2375),
        (Measure::Mdmre, 0.225),
        (Measure::Mmer, 0.375),
        (Measure::Pred20, 0.5),
        (Measure::Pred25, 0.75),
        (Measure::Pred30, 0.75),
        (Measure::Pred50, 1.0),
        (Measure::Pearson, 120_750.0 / (287_500.0f64 * 70_675.0).sqrt()),
        (Measure::Spearman, 4.5 / (5.0f64 * 4.5).sqrt()),
        (Measure::Malr, (log(1.2) + log(0.75) + log(0.5)) / 4.0),
    ];
    assert_eq!(expected.map(|(measure, _)| measure), Measure::ALL);
    for (measure, value) in expected {
        assert_relative_eq!(measure.of(&actual, &predicted).unwrap(), value, max_relative = 1e-12);
    }
}

#[test]
fn the_two_relative_errors_are_not_confused() {
    assert_eq!(Measure::Mmre.of(&[100.0, 200.0], &[50.0, 300.0]), Some(0.5));
    assert_relative_eq!(Measure::Mmer.of(&[100.0, 200.0], &[50.0, 300.0]).unwrap(), 2.0 / 3.0);
}

#[test]
fn an_undefined_score_is_none() {
    assert!(Measure::ALL.iter().all(|measure| measure.of(&[], &[]).is_none()));
    for measure in [Measure::Sa, Measure::R2, Measure::Pearson, Measure::Spearman] {
        assert_eq!(measure.of(&[0.1; 3], &[1.0, 2.0, 3.0]), None, "{measure}");
    }
}

#[test]
fn files_name_measures_in_lower_case() {
    assert_eq!([Measure::R2, Measure::Pred25].map(|measure| measure.to_string()), ["r2", "pred25"]);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn guessing_is_the_mean_over_all_pairs(values in vec(0.1..1e4f64, 2..40)) {
        let sum: f64 = values.iter().flat_map(|a| values.iter().map(move |b| (a - b).abs())).sum();
        assert_relative_eq!(guessing_error(&values), sum / (values.len() * (values.len() - 1)) as f64, max_relative = 1e-9);
    }

    #[test]
    fn no_estimate_beats_the_truth_and_order_does_not_count(pairs in vec((0.1..1e4f64, 0.1..1e4f64), 3..40)) {
        let (actual, predicted): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
        let (back_actual, back_predicted): (Vec<f64>, Vec<f64>) = pairs.iter().rev().copied().unzip();
        for measure in Measure::ALL {
            let (score, best) = (measure.of(&actual, &predicted).unwrap(), measure.of(&actual, &actual).unwrap());
            let shortfall = if measure.higher_is_better() { best - score } else { score - best };
            prop_assert!(shortfall >= -1e-12);
            assert_relative_eq!(measure.of(&back_actual, &back_predicted).unwrap(), score, epsilon = 1e-9, max_relative = 1e-9);
        }
    }
}
