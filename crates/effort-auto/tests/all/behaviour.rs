//! What `auto` does with the histories that people have. All of them are synthetic, so the true law is known.

use effort_auto::{Auto, AutoModel, prelude::*};
use effort_core::{
    Role,
    conformance::{self, Ratings},
    summary::mean,
};
use rand::RngExt;
use rand_distr::StandardNormal;

/// `count` factors whose logarithms are normal with the deviation `spread`.
fn factors(count: usize, spread: f64, seed: u64) -> Vec<f64> {
    let mut rng = Seed(seed).rng();
    (0..count).map(|_| (spread * rng.sample::<f64, _>(StandardNormal)).exp()).collect()
}

fn times(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

fn projects(columns: impl IntoIterator<Item = Column>, effort: &[f64]) -> Projects {
    Projects::new(Inputs::new(columns).unwrap(), effort.iter().copied()).unwrap()
}

fn fit(history: &Projects) -> AutoModel {
    Auto::default().fit(history, Seed(3)).unwrap()
}

fn estimate(model: &AutoModel, columns: impl IntoIterator<Item = Column>) -> Vec<f64> {
    model.predict(&Inputs::new(columns).unwrap()).unwrap().effort
}

fn log_error(estimates: &[f64], actual: &[f64]) -> f64 {
    mean(estimates.iter().zip(actual).map(|(estimate, actual)| (estimate / actual).ln().abs()))
}

/// The mean miss in logs on the projects after the first `past`, of a model of those.
fn miss(all: &Projects, past: usize) -> f64 {
    let rows: Vec<usize> = (0..all.len()).collect();
    let test = all.select(&rows[past..]);
    log_error(&fit(&all.select(&rows[..past])).predict(test.inputs()).unwrap().effort, test.effort())
}

#[test]
fn it_conforms() {
    conformance::check(&effort_auto::entries()[0]);
}

#[test]
fn it_conforms_with_an_expert_who_skips_some_projects() {
    let sample = conformance::sample(Ratings::None, 36, Seed(1));
    let guesses = times(sample.effort(), &factors(36, 0.2, 2)).into_iter().enumerate();
    let expert = Column::numbers("guess", guesses.map(|(row, guess)| (row % 4 > 0).then_some(guess)));
    let columns = sample.inputs().columns().iter().cloned().chain([expert.with_role(Role::Expert)]);
    conformance::check_on(&effort_auto::entries()[0], &sample.with_inputs(Inputs::new(columns).unwrap()).unwrap());
}

#[test]
fn three_projects_are_enough_and_one_gives_a_rate() {
    let three = fit(&projects([Column::size("size", [10.0, 30.0, 100.0])], &[110.0, 280.0, 1050.0]));
    assert!(log_error(&estimate(&three, [Column::size("size", [50.0, 300.0])]), &[500.0, 3000.0]) < 0.15);
    let one = fit(&projects([Column::size("size", [10.0])], &[100.0]));
    let estimates = estimate(&one, [Column::size("size", [10.0, 20.0])]);
    assert!((estimates[0] - 100.0).abs() < 1.0 && (150.0..=200.0).contains(&estimates[1]), "{estimates:?}");
}

#[test]
fn it_extends_the_law_far_beyond_the_history() {
    let sizes = factors(60, 1.0, 1);
    for exponent in [0.6, 1.0, 1.3] {
        let effort = times(&sizes.iter().map(|size| size.powf(exponent)).collect::<Vec<_>>(), &factors(60, 0.15, 2));
        // Unmarked, the size has to be recognised.
        for column in [Column::size("size", sizes.clone()), Column::numbers("size", sizes.clone())] {
            let far = estimate(&fit(&projects([column], &effort)), [Column::size("size", [20.0, 100.0, 1000.0])]);
            assert!(far.is_sorted() && (far[1] / 100f64.powf(exponent)).ln().abs() < 0.4, "{exponent}: {far:?}");
        }
    }
}

#[test]
fn a_missing_size_is_estimated_from_another_count() {
    let sizes = factors(80, 1.2, 1);
    let known = sizes.iter().enumerate().map(|(row, &size)| (row < 50 && row % 5 > 0).then_some(size));
    let columns = [Column::size("size", known), Column::numbers("screens", times(&sizes, &factors(80, 0.1, 2)))];
    assert!(miss(&projects(columns, &times(&sizes, &factors(80, 0.1, 3))), 50) < 0.2);
}

#[test]
fn sizes_in_steps_extend_to_a_step_never_seen() {
    let steps = [Rating::Low, Rating::Nominal, Rating::High].repeat(6);
    let effort = times(&[10.0, 30.0, 90.0].repeat(6), &factors(18, 0.1, 1));
    let model = fit(&projects([Column::ratings("shirt", steps).with_role(Role::Size(None))], &effort));
    let estimates = estimate(&model, [Column::ratings("shirt", [Rating::Low, Rating::VeryHigh])]);
    assert!(log_error(&estimates, &[10.0, 270.0]) < 0.15, "{estimates:?}");
}

#[test]
fn without_a_size_it_learns_every_level_of_a_wide_category_and_ignores_identifiers() {
    let (rates, count) = (factors(80, 1.0, 1), 800);
    let columns = [
        Column::categories("client", (0..count).map(|row| format!("client {}", row % 80))),
        Column::categories("ticket", (0..count).map(|row| format!("ticket {row}"))),
    ];
    // The noise alone misses by 0.2 · √(2/π) = 0.16.
    let found = miss(&projects(columns, &times(&rates.repeat(10), &factors(count, 0.2, 2))), 640);
    assert!(found < 0.19, "{found}");
}

#[test]
fn a_good_expert_is_followed_and_a_bad_one_is_not() {
    let sizes = factors(240, 1.0, 1);
    let effort = times(&sizes, &factors(240, 0.5, 2));
    let with_expert = |spread, bias: f64| {
        let guesses: Vec<f64> = times(&effort, &factors(240, spread, 3)).iter().map(|guess| guess * bias).collect();
        let expert = Column::numbers("guess", guesses.clone()).with_role(Role::Expert);
        let own = log_error(&guesses[40..], &effort[40..]);
        (miss(&projects([Column::size("size", sizes.clone()), expert], &effort), 40), own)
    };
    let alone = miss(&projects([Column::size("size", sizes.clone())], &effort), 40);
    let [good, biased, bad] = [with_expert(0.1, 1.0), with_expert(0.1, 0.5), with_expert(2.0, 1.0)];
    assert!(good.0 < 1.1 * good.1, "{good:?}");
    assert!(biased.0 < 1.1 * good.1, "{biased:?}");
    assert!(bad.0 < 1.1 * alone, "{bad:?} against {alone}");
}

#[test]
fn a_project_without_an_experts_estimate_gets_the_unaided_one() {
    let sizes = factors(30, 1.0, 1);
    let (size, effort) = (Column::size("size", sizes.clone()), times(&sizes, &factors(30, 0.3, 2)));
    let aided =
        fit(&projects([size.clone(), Column::numbers("guess", effort.clone()).with_role(Role::Expert)], &effort));
    let new = || [Column::size("size", [2.0]), Column::numbers("guess", [None])];
    assert_eq!(estimate(&aided, new()), estimate(&fit(&projects([size], &effort)), new()));
}

#[test]
fn cocomos_multipliers_are_recognised_where_they_hold() {
    // The multipliers of COCOMO 81 for RELY and ACAP, from very low to very high.
    let ratings = [Rating::VeryLow, Rating::Low, Rating::Nominal, Rating::High, Rating::VeryHigh];
    let (rely, acap) = ([0.75, 0.88, 1.0, 1.15, 1.4], [1.46, 1.19, 1.0, 0.86, 0.71]);
    let sizes = factors(10, 1.0, 1);
    let effort: Vec<f64> = (0..10).map(|row| sizes[row] * rely[row % 5] * acap[row / 2]).collect();
    let history = projects(
        [
            Column::size("kloc", sizes),
            Column::ratings("rely", (0..10).map(|row| ratings[row % 5])),
            Column::ratings("acap", (0..10).map(|row| ratings[row / 2])),
            Column::ratings("modp", [Rating::Nominal; 10]),
        ],
        &effort,
    );
    let shown = |auto: Auto| auto.fit(&history, Seed(0)).unwrap().settings();
    let exponent = |auto| shown(auto).into_iter().find(|setting| setting.name.contains("COCOMO"));
    assert!((exponent(Auto::default()).unwrap().value.parse::<f64>().unwrap() - 1.0).abs() < 0.05);
    assert_eq!(exponent(Auto::default().cocomo(false)), None);
}

#[test]
fn duration_follows_its_own_law() {
    let sizes = factors(20, 1.0, 1);
    let duration = times(&sizes.iter().map(|size| 6.0 * size.powf(0.35)).collect::<Vec<_>>(), &factors(20, 0.1, 2));
    let model = fit(&projects([Column::size("size", sizes.clone())], &sizes).with_duration(duration).unwrap());
    let estimates = model.predict(&Inputs::new([Column::size("size", [1.0, 20.0])]).unwrap()).unwrap();
    assert!(log_error(&estimates.duration.unwrap(), &[6.0, 6.0 * 20f64.powf(0.35)]) < 0.1);
}
