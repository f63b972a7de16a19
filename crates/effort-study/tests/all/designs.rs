//! The tasks that each design makes.

use effort_core::{Fold, Split, prelude::*};
use effort_study::{Change, Design, Error, Folding, Task, Window};

use crate::{dataset, refused};

/// Projects 0, 1, 2 and so on, in that order, with two inputs.
fn history(count: usize) -> Projects {
    let numbers = || (0..count).map(|index| 1.0 + index as f64);
    let inputs = Inputs::new([Column::size("size", numbers()), Column::numbers("team", numbers())]).unwrap();
    Projects::new(inputs, numbers().map(|number| 10.0 * number)).unwrap().with_times(numbers()).unwrap()
}

fn tasks(projects: Projects, design: Design) -> Result<Vec<Task>, Error> {
    design.tasks(&[dataset("ours", projects)], Seed(1))
}

fn windows(warm_up: &str, step: &str, lengths: &[Window]) -> Design {
    let folding = Folding::with_windows(None, warm_up.parse().ok(), step.parse().ok(), lengths.to_vec());
    Design { folding: folding.unwrap(), ..Design::default() }
}

fn parts(task: &Task) -> Vec<(Vec<usize>, Vec<usize>)> {
    task.folds.iter().map(|fold| (fold.train.clone(), fold.test.clone())).collect()
}

fn tests(task: &Task) -> Vec<&Vec<usize>> {
    task.folds.iter().map(|fold| &fold.test).collect()
}

#[test]
fn a_window_grows_or_moves_by_the_chosen_step() {
    let [moving, growing] = &tasks(history(8), windows("1", "3", &[Window::Latest(3), Window::All])).unwrap()[..]
    else {
        panic!("two windows")
    };
    // The warm-up lasts until the window is full.
    assert_eq!(parts(moving), [(vec![0, 1, 2], vec![3, 4, 5]), (vec![3, 4, 5], vec![6, 7])]);
    assert_eq!(parts(growing), [(vec![0, 1, 2], vec![3, 4, 5]), (vec![0, 1, 2, 3, 4, 5], vec![6, 7])]);
    assert_eq!((moving.change(), growing.change()), (None, Some(&Change::Window(Window::All))));

    let once = &tasks(history(12), windows("80%", "100%", &[])).unwrap()[0];
    assert_eq!(parts(once), [((0..9).collect(), vec![9, 10, 11])]);
}

#[test]
fn a_window_holds_the_projects_that_ended_last_and_none_that_is_still_running() {
    let projects = history(6).with_ends([5.5, 2.0, 3.0, 4.0, 9.0, 9.0]).unwrap();
    let task = &tasks(projects.clone(), windows("4", "1", &[Window::Latest(3)])).unwrap()[0];
    assert_eq!(parts(task), [(vec![1, 2, 3], vec![4]), (vec![0, 2, 3], vec![5])]);
    let too_long = tasks(projects, windows("", "", &[Window::Latest(5)]));
    std::assert_matches!(too_long, Err(Error::WindowTooLong { window: 5, history: 4, .. }));
    std::assert_matches!(tasks(crate::projects(), windows("", "1", &[])), Err(Error::NoTimes { .. }));
}

#[test]
fn each_repeat_of_a_holdout_draws_anew() {
    let design = Design { folding: "holdout:0.25x3".parse().ok(), ..Design::default() };
    let task = &tasks(history(40), design).unwrap()[0];
    assert_eq!(
        Vec::from_iter(task.folds.iter().map(|fold| (fold.repeat, fold.test.len()))),
        [(1, 10), (2, 10), (3, 10)]
    );
    assert!(task.folds[0].test != task.folds[1].test && task.folds[1].test != task.folds[2].test);
    assert_eq!(task.folds[..1], Task::new("ours", history(40), &Split::Holdout(0.25), Seed(1)).unwrap().folds);
}

#[test]
fn a_learning_curve_adds_whole_groups_and_keeps_the_test_rows() {
    let paired = history(60).with_groups((0..60).map(|index| index / 2)).unwrap();
    let design = Design { learning_curve: Some(Vec::new()), ..Design::default() };
    let [main, ten, twenty] = &tasks(paired, design).unwrap()[..] else { panic!("24 groups allow 10 and 20") };
    assert!(tests(main) == tests(ten) && tests(main) == tests(twenty));
    let is_within = |small: &Fold, large: &Fold| small.train.iter().all(|index| large.train.contains(index));
    for ((all, ten), twenty) in main.folds.iter().zip(&ten.folds).zip(&twenty.folds) {
        assert_eq!((ten.train.len(), twenty.train.len()), (20, 40));
        assert!(is_within(ten, twenty) && is_within(twenty, all));
    }
}

#[test]
fn each_input_is_dropped_once_on_the_same_folds() {
    let tasks = tasks(history(10), Design { drop_each_input: true, ..Design::default() }).unwrap();
    let names = |task: &Task| Vec::from_iter(task.projects.inputs().columns().iter().map(|column| column.name.clone()));
    assert_eq!(Vec::from_iter(tasks.iter().map(names)), [vec!["size", "team"], vec!["team"], vec!["size"]]);
    assert!(tasks.iter().all(|task| task.folds == tasks[0].folds && task.projects.times().is_some()));
}

#[test]
fn another_company_is_tested_on_the_same_rows_and_learns_from_none_of_ours() {
    // The first ten of their thirty projects are ours.
    let design = Design { cross_company: Some(dataset("theirs", history(30))), ..windows("7", "2", &[]) };
    let [own, other] = &tasks(history(10), design).unwrap()[..] else { panic!("two tasks") };
    assert_eq!((tests(own), tests(other)), (vec![&vec![7, 8], &vec![9]], vec![&vec![7, 8, 9]]));
    assert_eq!(other.projects.select(&other.folds[0].train).effort(), &history(30).effort()[10..]);
}

#[test]
fn a_fold_needs_three_projects_to_learn_from() {
    let split = |text: &str| Design { folding: text.parse().ok(), ..Design::default() };
    refused(tasks(history(15), split("holdout:0.99")), "would train on only 1 project, and a study needs at least 3");
    refused(tasks(history(3), split("loo")), "only 2 projects");
    assert!(tasks(history(4), split("loo")).is_ok());
    refused(tasks(history(12).with_groups((0..12).map(|index| index / 4)).unwrap(), split("loo")), "only 2 groups");
    refused(tasks(history(12), windows("", "", &[Window::All, Window::Latest(2)])), "ours-window-2: a fold");
    refused(tasks(history(12), Design { learning_curve: Some(vec![2]), ..Design::default() }), "allow from 3 to 9");
}

#[test]
fn the_target_is_no_order_in_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ours.csv");
    let rows = (1..=20).map(|row| format!("{},{},{}\n", 7 * row, 1990 + row, 90 * row + 11 * (row % 4)));
    std::fs::write(&path, format!("size,year,effort\n{}", String::from_iter(rows))).unwrap();
    let by = |column: &str, design: Design| {
        let roles = effort_datasets::Roles { time: Some(column.into()), ..Default::default() };
        design.tasks(&[effort_datasets::Store::default().offline(true).open(&path, &roles).unwrap()], Seed(1))
    };
    let named = Design { folding: "time:effort".parse().ok(), ..Design::default() };
    refused(by("effort", named), "cannot go by the effort");
    refused(by("effort", windows("", "2", &[])), "cannot go by the effort");
    assert!(by("year", windows("", "2", &[])).is_ok());
}
