//! Synthetic histories whose truth is known. Each gives its past projects and its upcoming ones.

use effort_auto::prelude::*;
use effort_core::{Clock, Role};
use rand::{RngExt, seq::IndexedRandom};
use rand_distr::{Exp1, StandardNormal};

pub type Random = rand_chacha::ChaCha8Rng;
pub type History = (Projects, Projects);

fn normal(random: &mut Random, deviation: f64) -> f64 {
    deviation * random.sample::<f64, _>(StandardNormal)
}

fn many<T>(count: usize, each: impl FnMut(usize) -> T) -> Vec<T> {
    (0..count).map(each).collect()
}

fn sizes(random: &mut Random, count: usize) -> Vec<f64> {
    many(count, |_| (4.0 + normal(random, 0.8)).exp().round().max(1.0))
}

fn task_sizes(random: &mut Random, count: usize) -> Vec<f64> {
    many(count, |_| *[1.0, 2.0, 3.0, 5.0, 8.0, 13.0, 21.0, 40.0].choose(random).unwrap())
}

/// Eight hours a point, times the exponential of `noise`.
fn hours(points: &[f64], mut noise: impl FnMut(usize) -> f64) -> Vec<f64> {
    many(points.len(), |row| 8.0 * points[row] * noise(row).exp())
}

fn projects(points: Vec<f64>, others: Vec<Column>, hours: Vec<f64>) -> Projects {
    Projects::new(Inputs::new([Column::size("points", points)].into_iter().chain(others)).unwrap(), hours).unwrap()
}

fn dated(projects: Projects, days: &[f64]) -> Projects {
    projects.with_inputs(projects.inputs().clone().with_times(days.iter().copied(), Clock::Calendar).unwrap()).unwrap()
}

/// The projects before `past`, and the rest.
fn split(all: &Projects, past: usize) -> History {
    let rows = many(all.len(), |row| row);
    (all.select(&rows[..past]), all.select(&rows[past..]))
}

/// A cost that is a constant times `noise`.
pub fn plain(random: &mut Random, past: usize, upcoming: usize, noise: fn(&mut Random) -> f64) -> History {
    let points = sizes(random, past + upcoming);
    let hours = hours(&points, |_| noise(random));
    split(&projects(points, Vec::new(), hours), past)
}

pub fn even(random: &mut Random) -> f64 {
    normal(random, 0.5)
}

pub fn overruns(random: &mut Random) -> f64 {
    random.sample::<f64, _>(Exp1) / 2.0
}

/// Six years of `past` projects whose logarithm of cost follows `level` of the years, and 20 projects of the seventh.
pub fn drifting(random: &mut Random, past: usize, level: impl Fn(f64) -> f64) -> History {
    let years =
        many(past + 20, |row| if row < past { 6.0 * row as f64 / past as f64 } else { 6.0 + random.random::<f64>() });
    let points = sizes(random, years.len());
    let hours = hours(&points, |row| level(years[row]) + normal(random, 0.25));
    split(&dated(projects(points, Vec::new(), hours), &many(years.len(), |row| 365.0 * years[row])), past)
}

/// A cost that wanders at random from month to month.
pub fn wandering(random: &mut Random, past: usize) -> History {
    let mut level = 0.0;
    let months = many(85, |_| {
        level += normal(random, 0.04);
        level
    });
    drifting(random, past, |years| months[(12.0 * years) as usize])
}

/// Tasks share their project's luck, and the upcoming ones belong to a new project. If `in_turn`, the projects follow
/// one another in time.
pub fn new_project(random: &mut Random, known: usize, tasks: usize, in_turn: bool) -> History {
    let (count, luck) = ((known + 1) * tasks, many(known + 1, |_| normal(random, 0.5)));
    let points = task_sizes(random, count);
    let hours = hours(&points, |row| luck[row / tasks] + normal(random, 0.25));
    let all =
        projects(points, vec![Column::categories("project", many(count, |row| format!("P{}", row / tasks)))], hours);
    split(&if in_turn { dated(all, &many(count, |row| row as f64)) } else { all }, known * tasks)
}

/// Small tasks are noisier than large ones, and all the upcoming ones have one size.
pub fn noisier_when_small(random: &mut Random, past: usize, upcoming_points: f64) -> History {
    let points = [task_sizes(random, past), vec![upcoming_points; 20]].concat();
    let hours = hours(&points, |row| normal(random, 0.9 / points[row].sqrt()));
    split(&projects(points, Vec::new(), hours), past)
}

/// Research is noisier than other kinds of task, and all the upcoming ones are of one kind.
pub fn noisier_by_kind(random: &mut Random, upcoming_kind: &str) -> History {
    let kinds = many(260, |row| if row < 240 { ["research", "feature", "chore"][row % 3] } else { upcoming_kind });
    let points = sizes(random, 260);
    let hours = hours(&points, |row| normal(random, if kinds[row] == "research" { 0.8 } else { 0.2 }));
    split(&projects(points, vec![Column::categories("kind", kinds)], hours), 240)
}

pub fn pasted_twice(random: &mut Random) -> History {
    let points = sizes(random, 60);
    let hours = hours(&points, |_| normal(random, 0.45));
    let mut count = |name, most: u32| Column::numbers(name, many(60, |_| f64::from(random.random_range(1..=most))));
    let (past, upcoming) = split(&projects(points, vec![count("team", 9), count("screens", 40)], hours), 40);
    (past.select(&many(80, |row| row % 40)), upcoming)
}

/// Every past project has a close guess in a column of this `role`, and no upcoming one does.
pub fn guess_missing(random: &mut Random, past: usize, role: Role) -> History {
    let points = sizes(random, past + 20);
    let hours = hours(&points, |_| normal(random, 0.45));
    let guesses = many(past + 20, |row| (row < past).then(|| hours[row] * normal(random, 0.15).exp()));
    split(&projects(points, vec![Column::numbers("guess", guesses).with_role(role)], hours), past)
}

/// The upcoming projects are about four times as large as the largest past one, and the law bends a little out there.
pub fn far_larger(random: &mut Random) -> History {
    let points =
        many(100, |row| if row < 80 { random.random_range(2.0..5.0f64) } else { random.random_range(6.0..6.8) }.exp());
    let bend = normal(random, 0.15);
    let hours = hours(&points, |row| bend * (points[row].ln() - 5.0).max(0.0) + normal(random, 0.3));
    split(&projects(points, Vec::new(), hours), 80)
}
