//! What is read from a distribution. The histories are synthetic: ten hours a point, times a lognormal error.

use approx::assert_relative_eq;
use effort_baselines::PowerLaw;
use effort_core::{Clock, intervals::Level, prelude::*, summary};
use effort_forecast::{Calibrated, Forecast, ModelFile, Question, TrackRecord};
use rand::RngExt;
use rand_distr::StandardNormal;

type Fitted = Calibrated<<PowerLaw as Estimator>::Model>;

/// The standard deviation of the errors' logarithms.
const NOISE: f64 = 0.5;

fn history(count: usize) -> Projects {
    let mut rng = Seed(1).rng();
    let points: Vec<f64> = (0..count).map(|_| rng.random_range(2.0..4.0f64).exp()).collect();
    let hours = points.iter().map(|points| 10.0 * points * (NOISE * rng.sample::<f64, _>(StandardNormal)).exp());
    Projects::new(Inputs::new([Column::size("points", points.clone())]).unwrap(), hours).unwrap()
}

fn fit(history: Projects) -> Fitted {
    Calibrated::fit(&PowerLaw::default(), history, Seed(2)).unwrap()
}

/// Projects of 20 points, whose median is 200 hours.
fn upcoming(count: usize) -> Inputs {
    Inputs::new([Column::size("points", vec![20.0; count])]).unwrap()
}

#[test]
fn quantiles_chances_and_draws_are_those_of_the_true_lognormal() {
    let effort = fit(history(3_000)).distribution(&upcoming(1)).unwrap();
    let draws = effort.draws(&[0], 20_000);
    for (chance, z) in [(0.1, -1.2816), (0.5, 0.0), (0.85, 1.0364), (0.95, 1.6449)] {
        let truth = 200.0 * f64::exp(NOISE * z);
        assert_relative_eq!(effort.quantile(0, chance).unwrap(), truth, max_relative = 0.05);
        assert_relative_eq!(effort.chance_within(0, truth), chance, epsilon = 0.025);
        assert_relative_eq!(summary::quantile(draws.iter().copied(), chance), truth, max_relative = 0.05);
    }
}

#[test]
fn a_total_is_the_sum_of_the_joint_draws() {
    let (effort, rows) = (fit(history(3_000)).distribution(&upcoming(200)).unwrap(), Vec::from_iter(0..200));
    let total = effort.total(&rows);
    // The mean of a lognormal is its median times exp(σ²/2).
    assert_relative_eq!(total.median(), 200.0 * 200.0 * (NOISE * NOISE / 2.0).exp(), max_relative = 0.04);
    let draws = effort.draws(&rows, total.draws().len());
    assert_relative_eq!(
        summary::median(draws.rows().into_iter().map(|draw| draw.sum())),
        total.median(),
        epsilon = 1e-6
    );
}

#[test]
fn work_under_way_takes_at_least_what_it_has_spent() {
    let under_way = upcoming(3).with_spent([Some(200.0), Some(3_000.0), None]).unwrap();
    let question = Question { budget: Some(2_000.0), ..Question::default() };
    let forecast = Forecast::new(&fit(history(3_000)), &under_way, &question).unwrap();
    let [halfway, runaway, fresh] = &forecast.projects[..] else { panic!("three projects") };
    // Past the median, the middle of what is left is the upper quartile.
    assert_relative_eq!(halfway.effort.estimate, 200.0 * (0.6745 * NOISE).exp(), max_relative = 0.05);
    assert_eq!(halfway.remaining.unwrap().estimate, halfway.effort.estimate - 200.0);
    assert!(runaway.effort.lower > Some(3_000.0) && runaway.effort.upper > Some(runaway.effort.estimate));
    assert_eq!((runaway.chance_within_budget, fresh.remaining), (Some(0.0), None));
    let total = forecast.total.unwrap();
    assert!(total.effort.lower > Some(3_200.0));
    assert_eq!((total.spent, total.chance_within_budget), (Some(3_200.0), Some(0.0)));
}

#[test]
fn a_parent_of_open_children_gets_a_subtotal_and_is_not_counted_twice() {
    let tickets = upcoming(5).with_keys(["EPIC", "STORY", "A", "B", "C"]).unwrap();
    let tickets = tickets.with_parents(["", "EPIC", "STORY", "epic", ""]).unwrap();
    let forecast = Forecast::new(&fit(history(50)), &tickets, &Question::default()).unwrap();
    assert_eq!(Vec::from_iter(forecast.projects.iter().map(|project| project.row)), [3, 4, 5]);
    let subtotals = forecast.subtotals.iter().map(|subtotal| (&*subtotal.key, subtotal.row, &subtotal.children[..]));
    assert_eq!(Vec::from_iter(subtotals), [("STORY", Some(2), &[3][..]), ("EPIC", Some(1), &[3, 4])]);
    assert_relative_eq!(forecast.total.unwrap().sum_of_estimates, 3.0 * forecast.projects[0].effort.estimate);
}

#[test]
fn projects_that_are_each_others_parents_stay_in_the_total() {
    let circle = upcoming(2).with_keys(["A", "B"]).unwrap().with_parents(["B", "A"]).unwrap();
    let forecast = Forecast::new(&fit(history(50)), &circle, &Question::default()).unwrap();
    assert_eq!((forecast.projects.len(), forecast.subtotals.len()), (2, 0));
}

#[test]
fn a_short_history_refuses_the_chances_that_it_cannot_show() {
    let effort = fit(history(4)).distribution(&upcoming(1)).unwrap();
    assert!(effort.quantile(0, 0.9).is_ok() && effort.quantile(0, 0.95).is_err() && effort.quantile(0, 1.0).is_err());
    assert_relative_eq!(effort.chance_within(0, 1e9), 0.9);
}

#[test]
fn a_typed_model_and_the_catalogues_read_one_file() {
    let (model, folder) = (fit(history(60)), tempfile::tempdir().unwrap());
    let path = folder.path().join("model.json");
    model.save(&path).unwrap();
    let expected = model.distribution(&upcoming(2)).unwrap();
    assert_eq!(Fitted::load(&path).unwrap().distribution(&upcoming(2)).unwrap(), expected);
    let file = ModelFile::load(&path, &effort_baselines::entries().into_iter().collect()).unwrap();
    assert_eq!((&*file.name, file.distribution(&upcoming(2)).unwrap()), ("power-law", expected));
}

#[test]
fn a_dated_historys_track_record_is_a_backtest_of_projects_and_totals() {
    let plain = history(2_000);
    let dated =
        plain.with_inputs(plain.inputs().clone().with_times((0..2_000).map(f64::from), Clock::Calendar).unwrap());
    let record = TrackRecord::at(&fit(dated.unwrap()), Level::new(0.9).unwrap()).unwrap();
    assert_eq!((&record.own.indices, record.median.len()), (&Vec::from_iter(1_000..2_000), 1_000));
    // The first of the five steps has no earlier errors to make intervals from.
    assert_eq!((record.replay.projects.len(), record.replay.totals.len()), (800, 16));
    assert!((690..=750).contains(&record.replay.projects_held()) && record.replay.totals_held() >= 12);
    assert!(record.held().last().unwrap().contains("of 16 totals of 50 in a row"));
}
