//! The leak screen on seeded, synthetic histories that have upcoming rows. Each column's name says nothing.

use effort_core::{Column, Role, Seed};
use effort_sheets::screen::{Leak, Presumption, Suspect, screen};
use rand::RngExt;
use rand_distr::StandardNormal;

const SEEDS: u64 = 20;
const EMPTY: f64 = f64::NAN;

/// A task's true figures.
struct Task {
    is_past: bool,
    /// Its place among the past tasks, or among the upcoming ones.
    place: usize,
    points: f64,
    team: f64,
    rate: f64,
    /// A standard normal draw for a column's own noise.
    noise: f64,
    /// A uniform draw from 0 to 1.
    share: f64,
    /// Eight hours a point, times noise.
    hours: f64,
}

impl Task {
    /// A count that rises with the hours.
    fn count(&self) -> f64 {
        (self.hours / 10.0 * (0.15 * self.noise).exp()).round()
    }

    /// The hours, or the planned hours while they are not known.
    fn booked(&self) -> f64 {
        if self.is_past { self.hours } else { 8.0 * self.points }
    }

    fn then(&self, past: f64, upcoming: f64) -> f64 {
        if self.is_past { past } else { upcoming }
    }
}

type Formula = fn(&Task) -> f64;

/// A history with the inputs `points`, `team`, `rate`, `parts` and `role`, and the column `x` that a test is about.
#[derive(Clone, Copy)]
struct History {
    past: usize,
    upcoming: usize,
    x: Formula,
    role: Role,
    hours: Formula,
    /// Which tasks may be upcoming.
    is_ahead: fn(&Task) -> bool,
}

impl History {
    fn with(x: Formula) -> Self {
        Self { past: 100, upcoming: 20, x, role: Role::Input, hours: |it| it.hours, is_ahead: |_| true }
    }

    fn screen(&self, seed: u64) -> Vec<(String, Leak)> {
        let mut rng = Seed(seed).rng();
        let mut tasks: Vec<Task> = Vec::new();
        let mut parts = Vec::new();
        while tasks.len() < self.past + self.upcoming {
            let [size, luck, noise, spread] = std::array::from_fn(|_| rng.sample::<f64, _>(StandardNormal));
            let points = (4.0 + 0.8 * size).exp().round().max(1.0);
            let task = Task {
                is_past: tasks.len() < self.past,
                place: tasks.len().checked_sub(self.past).unwrap_or(tasks.len()),
                points,
                team: rng.random_range(2..=9).into(),
                rate: rng.random_range(60..=140).into(),
                noise,
                share: rng.random(),
                hours: 8.0 * points * (0.45 * luck).exp(),
            };
            if task.is_past || (self.is_ahead)(&task) {
                tasks.push(task);
                parts.push((30.0 * (0.6 * spread).exp()).round());
            }
        }
        let numbers = |name: &str, formula: Formula| Column::numbers(name, tasks.iter().map(formula));
        let columns = [
            numbers("points", |it| it.points).with_role(Role::Size(None)),
            numbers("team", |it| it.team),
            numbers("rate", |it| it.rate),
            Column::numbers("parts", parts),
            Column::categories("role", tasks.iter().map(|it| ["a", "b", "c"][it.place % 3])),
            numbers("x", self.x).with_role(self.role),
        ];
        let presumption =
            |column: &Column| if column.role == Role::Input { Presumption::Open } else { Presumption::Foreseen };
        let suspects: Vec<Suspect> =
            columns.iter().map(|column| Suspect { column, presumption: presumption(column) }).collect();
        let hours = tasks.iter().map(|it| it.is_past.then(|| ((self.hours)(it) * 10.0).round() / 10.0));
        let rows: Vec<usize> = (0..tasks.len()).collect();
        let found = screen(&suspects, &hours.collect::<Vec<_>>(), &rows[..self.past], &rows[self.past..]);
        found.into_iter().map(|finding| (columns[finding.suspect].name.clone(), finding.leak)).collect()
    }
}

/// Checks that each history loses just the `expected` columns, on all seeds but one.
fn check(expected: &[&str], cases: impl IntoIterator<Item = (&'static str, History)>) {
    let failure = |(kind, history): (&str, History)| {
        let is_right = |found: &Vec<(String, Leak)>| found.iter().map(|(name, _)| name).eq(expected);
        let wrong: Vec<_> = (0..SEEDS).map(|seed| history.screen(seed)).filter(|found| !is_right(found)).collect();
        let History { past, upcoming, .. } = history;
        (wrong.len() > 1).then(|| format!("{kind}, {past} + {upcoming} rows: {} seeds, as {:?}", wrong.len(), wrong[0]))
    };
    let failures: Vec<String> = cases.into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Each case with each count of past and upcoming rows.
fn sized(sizes: &[(usize, usize)], cases: &[(&'static str, History)]) -> Vec<(&'static str, History)> {
    let resized = |&(past, upcoming)| cases.iter().map(move |&(kind, it)| (kind, History { past, upcoming, ..it }));
    sizes.iter().flat_map(resized).collect()
}

#[test]
fn what_is_filled_in_later_goes() {
    let plain = [
        ("zero ahead", History::with(|it| it.then(it.count(), 0.0))),
        ("empty ahead", History::with(|it| it.then(it.count(), EMPTY))),
        ("starts at one", History::with(|it| it.then(it.count(), 1.0))),
        ("just begun", History::with(|it| it.then(it.count(), (it.count() * it.share / 10.0).round()))),
    ];
    check(&["x"], sized(&[(100, 20), (30, 4), (100, 1)], &plain));
    let mixed = [
        ("one cell ahead", History::with(|it| it.then(it.count(), if it.place == 0 { 2.0 } else { EMPTY }))),
        ("empty or zero", History::with(|it| it.then(it.count(), if it.share < 0.5 { 0.0 } else { EMPTY }))),
        ("half not begun", History::with(|it| it.then(it.count(), if it.place % 2 == 0 { 0.0 } else { it.count() }))),
        ("under way", History::with(|it| it.then(it.count(), (it.count() * (0.05 + 0.55 * it.share)).round()))),
        ("often zero", History::with(|it| it.then((it.hours / 300.0 * (0.6 * it.noise).exp()).floor(), 0.0))),
        ("loosely tied", History::with(|it| it.then((it.hours.sqrt() * (0.6 * it.noise).exp()).round(), 0.0))),
    ];
    check(&["x"], sized(&[(100, 20), (600, 100)], &mixed));
}

#[test]
fn a_formula_of_several_columns_goes_and_its_terms_stay() {
    let formulas = [
        ("burn", History::with(|it| (it.booked() * it.rate / it.team).round())),
        ("of four", History::with(|it| (100.0 * it.booked() * it.rate / it.team / it.points).round() / 100.0)),
        ("coarse", History::with(|it| (100.0 * it.booked() / it.team / it.points).round() / 10.0)),
        ("with a power", History::with(|it| it.booked() * it.rate / it.team.sqrt())),
        ("cost and fees", History::with(|it| (it.booked() * it.rate + 4000.0 * it.team).round())),
        ("margin", History::with(|it| (1000.0 * it.points - it.booked() * it.rate).round())),
        ("sum", History::with(|it| (it.booked() + 40.0 * it.team + 3.0 * it.rate).round())),
        ("loaded rate", History::with(|it| (it.booked() * (it.rate + 10.0 * it.team)).round())),
        ("hours and more", History::with(|it| ((it.booked() + it.rate) * it.team).round())),
        ("rate by role", History::with(|it| (it.booked() * [60.0, 95.0, 140.0][it.place % 3]).round())),
    ];
    check(&["x"], sized(&[(100, 20), (100, 0), (30, 2)], &formulas));
    let untidy = [
        ("mistyped", History::with(|it| it.booked() * it.rate / it.team * if it.place % 25 == 3 { 3.0 } else { 1.0 })),
        ("gaps", History::with(|it| if it.share < 0.15 { EMPTY } else { it.booked() * it.rate / it.team })),
    ];
    check(&["x"], untidy);
}

#[test]
fn a_planned_figure_that_the_actual_one_replaces_goes() {
    let cases = [
        ("billed", History::with(|it| (it.booked() * it.then((0.1 * it.noise).exp(), 1.0)).round())),
        ("burn", History::with(|it| it.booked() * it.then((0.05 * it.noise).exp(), 1.0) * it.rate / it.team)),
    ];
    check(&["x"], cases);
}

#[test]
fn an_estimate_that_often_equals_the_actual_stays() {
    fn guess(it: &Task, right: f64, error: f64) -> f64 {
        (10.0 * it.hours * if it.share < right { 1.0 } else { (0.4 * error).exp() }).round() / 10.0
    }
    let cases = [
        ("in two rows of five", History::with(|it| guess(it, 0.4, it.noise))),
        ("in four of five", History::with(|it| guess(it, 0.8, it.noise))),
        ("or is overrun", History::with(|it| guess(it, 0.5, -it.noise.abs()))),
        ("close", History::with(|it| (it.hours * (0.05 * it.noise).exp()).round())),
    ];
    check(&[], sized(&[(100, 20), (40, 3)], &cases));
}

#[test]
fn a_missing_estimate_stays() {
    let estimate = |x| History { role: Role::Expert, ..History::with(x) };
    check(
        &[],
        [("empty", estimate(|it| it.then(it.count(), EMPTY))), ("zero", estimate(|it| it.then(it.count(), 0.0)))],
    );
    check(
        &[],
        [("a third of an input", History::with(|it| if it.is_past || it.share > 0.33 { it.count() } else { EMPTY }))],
    );
}

#[test]
fn upcoming_work_may_differ_from_past_work() {
    let ahead = |x, is_ahead| History { is_ahead, ..History::with(x) };
    let cases = [
        ("all alike", ahead(Task::count, |_| true)),
        ("all small", ahead(Task::count, |it| it.points < 15.0)),
        ("all small by this input", ahead(Task::count, |it| it.count() < 10.0)),
        ("all large", ahead(Task::count, |it| it.points > 200.0)),
        ("small enough to have none", ahead(|it| (it.count() / 40.0).floor(), |it| it.points < 20.0)),
        ("one small team", ahead(|it| it.noise, |it| it.team == 2.0)),
        (
            "a flag that is off",
            History {
                hours: |it| it.hours * if it.share < 0.6 { 2.0 } else { 1.0 },
                ..ahead(|it| f64::from(it.share < 0.6), |it| it.share >= 0.6)
            },
        ),
        (
            "a new team with no experience",
            History {
                hours: |it| it.hours * (-it.share).exp(),
                ..ahead(|it| (12.0 * it.share).floor(), |it| it.share < 0.08)
            },
        ),
        (
            "the lowest step of a scale",
            History {
                hours: |it| it.hours * (1.0 + (4.0 * it.share).floor()),
                ..ahead(|it| (4.0 * it.share).floor(), |it| it.share < 0.25)
            },
        ),
    ];
    check(&[], sized(&[(100, 20), (300, 100)], &cases));
}

#[test]
fn true_inputs_that_give_the_effort_closely_stay() {
    fn racks(it: &Task) -> f64 {
        (2.0 + 39.0 * it.share).floor()
    }
    let giving = |hours| History { hours, ..History::with(racks) };
    let cases = [
        ("a product", giving(|it| 3.0 * it.points * racks(it) * (0.04 * it.noise).exp())),
        ("a closer product", giving(|it| it.rate * racks(it) * (0.02 * it.noise).exp())),
        ("with few steps", giving(|it| it.points * it.team * (0.04 * it.noise).exp())),
        ("of three", giving(|it| it.points * racks(it) * it.team * (0.03 * it.noise).exp())),
        ("a quotient", giving(|it| 40.0 * it.points / racks(it) * (0.04 * it.noise).exp())),
        ("a sum", giving(|it| (4.0 * it.points + 20.0 * racks(it)) * (0.04 * it.noise).exp())),
    ];
    check(&[], sized(&[(60, 3), (60, 0), (20, 5), (300, 20)], &cases));
    check(&[], [("alone", giving(|it| 30.0 * racks(it) * (0.04 * it.noise).exp()))]);
}

#[test]
fn a_finding_names_its_evidence() {
    let reason = |x| History::with(x).screen(1).remove(0).1.to_string();
    assert_eq!(reason(|it| it.booked() * it.rate / it.team), "it is computed from the effort, `rate` and `team`");
    assert!(reason(|it| it.then(it.count(), 1.0)).contains("than past rows of the same `points`"));
}

#[test]
fn odd_columns_are_no_trouble() {
    let odd: [Formula; 4] = [|_| EMPTY, |_| 0.0, |it| 1e300 * it.noise, |it| 1e-300 * it.share];
    for (past, upcoming) in [(0, 0), (0, 3), (1, 1), (2, 30), (30, 0), (30, 30)] {
        for x in odd {
            let found = History { past, upcoming, ..History::with(x) }.screen(3);
            assert!(found.iter().all(|(_, leak)| *leak == Leak::EmptyAhead), "{past} + {upcoming} rows: {found:?}");
        }
    }
}
