//! `auto` on long, synthetic logs of tasks.

use effort_auto::{Auto, prelude::*};
use effort_core::{Role, Target, conformance, summary};
use rand::RngExt;
use rand_distr::StandardNormal;

/// Dated tasks. Ann takes exactly her estimate, and Bo twice his, with noise of 0.2. A title that says "legacy" adds
/// `of_legacy` to the logarithm of Bo's hours.
fn tasks(count: usize, of_legacy: f64) -> Projects {
    let mut rng = Seed(4).rng();
    let (is_ann, is_legacy) = (|row: usize| row.is_multiple_of(3), |row: usize| row % 4 == 1);
    let estimates: Vec<f64> = (0..count).map(|_| f64::from(rng.random_range(1..20u8))).collect();
    let mut overrun =
        |row| 2.0 * (f64::from(is_legacy(row)) * of_legacy + 0.2 * rng.sample::<f64, _>(StandardNormal)).exp();
    let hours: Vec<f64> = (0..count).map(|row| estimates[row] * if is_ann(row) { 1.0 } else { overrun(row) }).collect();
    let columns = [
        Column::numbers("estimate", estimates).with_role(Role::Expert),
        Column::categories("person", (0..count).map(|row| if is_ann(row) { "Ann" } else { "Bo" })),
        Column::texts(
            "title",
            (0..count)
                .map(|row| format!("mend the {} form {}", if is_legacy(row) { "legacy" } else { "new" }, row % 7)),
        ),
    ];
    Projects::new(Inputs::new(columns).unwrap(), hours).unwrap().with_times((0..count).map(|row| row as f64)).unwrap()
}

fn upcoming(person: &str, title: &str) -> Inputs {
    let columns =
        [Column::numbers("estimate", [7.0]), Column::categories("person", [person]), Column::texts("title", [title])];
    Inputs::new(columns).unwrap()
}

#[test]
fn it_conforms() {
    // The suite changes the unit of the effort and not that of the estimates, so no task here takes exactly its estimate.
    let history = tasks(450, 0.5);
    let inexact = history.effort().iter().zip(0..).map(|(hours, row)| hours * (1.01 + 0.0001 * f64::from(row)));
    conformance::check_on(&effort_auto::entries()[0], &history.with_effort(inexact).unwrap());
}

#[test]
fn each_task_gets_its_own_distribution_and_an_exact_estimate_stays_exact() {
    let model = Auto::default().fit(&tasks(1_500, 0.0), Seed(1)).unwrap();
    let quantiles =
        |person| model.quantiles(&upcoming(person, "mend the new form"), &[0.1, 0.5, 0.9]).unwrap().unwrap();
    assert_eq!(quantiles("Ann").row(0).to_vec(), [7.0; 3]);
    for (found, z) in quantiles("Bo").into_iter().zip([-1.28, 0.0, 1.28]) {
        approx::assert_relative_eq!(found, 14.0 * f64::exp(0.2 * z), max_relative = 0.08);
    }
}

#[test]
fn titles_count_on_long_and_short_histories() {
    for count in [200, 1_500] {
        let model = Auto::default().fit(&tasks(count, 0.7), Seed(1)).unwrap();
        let hours = |title| model.predict(&upcoming("Bo", title)).unwrap().effort[0];
        let found = (hours("mend the legacy form 3") / hours("mend the new form 3")).ln();
        assert!((0.45..0.9).contains(&found), "{count} tasks: {found}");
    }
}

#[test]
fn the_backtest_does_not_see_the_outcomes_that_it_estimates() {
    let history = tasks(1_000, 0.0);
    let last_tenth_tripled =
        history.effort().iter().enumerate().map(|(row, hours)| if row < 900 { *hours } else { 3.0 * hours });
    let estimates = |history: &Projects| {
        Auto::default().fit(history, Seed(1)).unwrap().backtest(Target::Effort).unwrap().estimates[400..].to_vec()
    };
    let (before, after) = (estimates(&history), estimates(&history.with_effort(last_tenth_tripled).unwrap()));
    // The borders of the forest's bins are taken from the whole history, and they alone can move an estimate.
    let shift = summary::mean(before.iter().zip(&after).map(|(before, after)| (after / before).ln()));
    assert!(before.len() == 100 && shift.abs() < 0.02, "{shift}");
}
