//! The unit of every score, test and interval is the group.

use approx::assert_relative_eq;
use effort_core::{Catalogue, Split, Target, prelude::*};
use effort_study::{
    FoldEstimates, Plan, Results, Task,
    stats::{Analysis, Conclusion, Sample, Verdict, Versus, wilcoxon},
};
use rand::RngExt;
use rand_distr::StandardNormal;

/// For each row its group, its effort, and the estimates of two models that are equally good. Most of a model's error
/// is common to the rows of a group.
fn rows(groups: usize, size: impl Fn(usize) -> usize, noise: f64, seed: Seed) -> Vec<(usize, f64, [f64; 2])> {
    let mut rng = seed.rng();
    let mut factor = |spread: f64| (spread * rng.sample::<f64, _>(StandardNormal)).exp();
    let mut rows = Vec::new();
    for group in 0..groups {
        let (effort, errors) = (100.0 * factor(1.0), [factor(0.5), factor(0.5)]);
        for _ in 0..size(group) {
            let effort = effort * factor(noise);
            rows.push((group, effort, errors.map(|error| effort * error * factor(noise))));
        }
    }
    rows
}

fn study(rows: &[(usize, f64, [f64; 2])]) -> Results {
    let projects = Projects::new(Inputs::blank(rows.len()), rows.iter().map(|row| row.1)).unwrap();
    let projects = projects.with_groups(rows.iter().map(|row| row.0)).unwrap();
    let task = Task::new("rows", projects, &Split::default(), Seed(1)).unwrap();
    let mut results = Plan::new([task.clone()], Catalogue::default(), Seed(1)).run().unwrap();
    for (model, name) in ["a", "b"].into_iter().enumerate() {
        let estimates = |test: &[usize]| test.iter().map(|&index| rows[index].2[model]).collect();
        let folds =
            task.folds.iter().map(|fold| FoldEstimates { estimates: estimates(&fold.test), ..Default::default() });
        results.add_model(name, vec![(task.name.clone(), folds.collect())]).unwrap();
    }
    results
}

#[test]
fn repeating_rows_within_their_groups_changes_no_figure() {
    let figures = |size: &dyn Fn(usize) -> usize| {
        let once = rows(25, |_| 1, 0.0, Seed(3));
        let results = study(&Vec::from_iter(once.iter().flat_map(|row| vec![*row; size(row.0)])));
        let analysis = Analysis::of(&results);
        let (board, versus) = (&analysis.boards[0], analysis.answer(Target::Effort).unwrap().models[0].versus);
        let (guessing, second) = (board.guessing.unwrap(), &board.scorecards[1]);
        let bounds = second.scores.values().map(|score| (score.value, score.interval.unwrap()));
        let mut figures: Vec<f64> = bounds.flat_map(|(value, bounds)| [value, bounds.lower, bounds.upper]).collect();
        figures.extend([second.comparison.with_best.unwrap().p, guessing.lucky_mae, guessing.deviation]);
        figures.extend([versus.ratio.interval().unwrap().upper, versus.chances.unwrap().worse]);
        figures
    };
    let once = figures(&|_| 1);
    assert_relative_eq!(once[..], figures(&|_| 10)[..], max_relative = 1e-9);
    assert_relative_eq!(once[..], figures(&|group| 1 + group % 7)[..], max_relative = 1e-9);
}

#[test]
fn equal_models_on_grouped_rows_are_told_apart_in_at_most_7_percent_of_runs() {
    const RUNS: usize = 2000;
    for groups in [12, 40, 150] {
        let (mut by_wilcoxon, mut by_interval, mut by_chances, mut by_row) = (0, 0, 0, 0);
        for run in 0..RUNS {
            let rows = rows(groups, |group| 1 + group % 9, 0.1, Seed(groups as u64).nth(run));
            let errors = |sample: Sample| {
                [0, 1].map(|model| sample.errors(&Vec::from_iter(rows.iter().map(|row| row.2[model]))))
            };
            let [a, b] = errors(Sample::grouped(rows.iter().enumerate().map(|(index, row)| (index, row.0, row.1))));
            let versus = Versus::on_units(&a, &b, Default::default());
            let interval = versus.ratio.interval().unwrap();
            by_wilcoxon += usize::from(wilcoxon(&a, &b).p < 0.05);
            by_interval += usize::from(interval.upper < 1.0 || interval.lower > 1.0);
            by_chances += usize::from(matches!(versus.conclusion(), Conclusion::Better | Conclusion::Worse));
            if groups == 40 {
                let [a, b] = errors(Sample::new(rows.iter().map(|row| row.1).enumerate()));
                by_row += usize::from(wilcoxon(&a, &b).p < 0.05);
            }
        }
        println!(
            "{groups} groups: Wilcoxon {by_wilcoxon}, interval {by_interval}, chances {by_chances}, by row {by_row}"
        );
        assert!(by_wilcoxon.max(by_interval).max(by_chances) <= RUNS * 7 / 100, "{groups} groups");
        // The simulation does fool a test that takes the rows for independent.
        assert!(groups != 40 || by_row > RUNS / 4);
    }
}

#[test]
fn a_whole_analysis_of_equal_models_seldom_finds_a_difference() {
    let differs = |run: &usize| {
        let results = study(&rows(12, |group| 1 + group % 4, 0.1, Seed(9).nth(*run)));
        let comparison = Analysis::of(&results).boards[0].scorecards[1].comparison;
        comparison.with_best.unwrap().verdict != Verdict::NotSignificant
    };
    assert!((0..100).filter(differs).count() <= 7);
}
