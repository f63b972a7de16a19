//! `auto` on six real logs of tasks, each forecast from its own past, beside the better of two peers.
//!
//! Each of a log's last five tenths is forecast from the tasks that were resolved before that tenth's first was created.
//! `EFFORT_TENTHS=2,3,4` scores earlier tenths instead, on which settings may be chosen.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use effort_auto::{Auto, prelude::*};
use effort_core::{Clock, Role, calendar, intervals::Level, summary};
use effort_forecast::Calibrated;

/// Each log's log error and interval score by the better of quantile LightGBM, conformalised, and the person's estimate
/// with the past ratios to it.
const PEERS: [(&str, f64, f64); 6] = [
    ("cesaw-461", 0.6219, 3.1179),
    ("cesaw-612", 0.5781, 3.0989),
    ("cesaw-613", 0.5938, 3.2778),
    ("cesaw-617", 0.7261, 3.7594),
    ("spring", 0.5636, 3.3928),
    ("sip", 0.4157, 2.5428),
];

type Record = HashMap<String, String>;

fn mirror() -> PathBuf {
    std::env::var_os("EFFORT_DATA_MIRROR").unwrap().into()
}

fn records(path: &Path) -> Vec<Record> {
    let mut reader = csv::Reader::from_path(path).unwrap();
    let header = reader.headers().unwrap().clone();
    let cell = |(name, cell): (&str, &[u8])| (name.to_owned(), String::from_utf8_lossy(cell).into_owned());
    reader.byte_records().map(|row| header.iter().zip(&row.unwrap()).map(cell).collect()).collect()
}

/// The tasks of `records`, by the names of their title, estimate, effort, creation and resolution.
fn tasks(records: &[Record], names: [&str; 5], categories: &[&str], day: fn(&str) -> f64) -> Projects {
    let cells = |name: &str| records.iter().map(|record| record[name].as_str()).collect::<Vec<_>>();
    let numbers = |name| cells(name).into_iter().map(|cell| cell.parse::<f64>().unwrap());
    let has = |name: &&str| records[0].contains_key(*name);
    let [title, estimate, effort, created, resolved] = names;
    let mut columns = vec![Column::numbers(estimate, numbers(estimate)).with_role(Role::Expert)];
    columns.extend(categories.iter().copied().filter(has).map(|name| Column::categories(name, cells(name))));
    columns.extend(Some(title).filter(has).map(|name| Column::texts(name, cells(name))));
    let inputs = Inputs::new(columns).unwrap().with_times(cells(created).into_iter().map(day), Clock::Calendar);
    Projects::new(inputs.unwrap(), numbers(effort)).unwrap().with_ends(cells(resolved).into_iter().map(day)).unwrap()
}

/// SiP's finished tasks that have an estimate, hours and dates, each once.
fn sip() -> Projects {
    let day = |text: &str| calendar::days(jiff::civil::Date::strptime("%d-%b-%y", text).unwrap());
    let dates = records(&mirror().join("est-act-dates.csv"));
    let dates: HashMap<&str, &Record> = dates.iter().map(|record| (record["TaskNumber"].as_str(), record)).collect();
    let (mut seen, mut finished) = (HashSet::new(), Vec::new());
    for mut record in records(&mirror().join("Sip-task-info.csv")) {
        let has_hours =
            ["HoursEstimate", "HoursActual"].iter().all(|name| record[*name].parse().is_ok_and(|v: f64| v > 0.0));
        let is_done = ["FINISHED", "COMPLETED", "RELEASED"].contains(&record["StatusCode"].as_str());
        let Some(&dates) = dates.get(record["TaskNumber"].as_str()) else { continue };
        if has_hours && is_done && seen.insert(record["TaskNumber"].clone()) {
            record.extend(dates.clone());
            finished.push(record);
        }
    }
    finished.sort_by_cached_key(|record| day(&record["EstimateOn"]) as i64);
    let categories =
        ["Priority", "RaisedByID", "AssignedToID", "ProjectCode", "ProjectBreakdownCode", "Category", "SubCategory"];
    tasks(&finished, ["Summary", "HoursEstimate", "HoursActual", "EstimateOn", "CompletedOn"], &categories, day)
}

fn log(name: &str) -> Projects {
    if name == "sip" {
        return sip();
    }
    let records = records(&mirror().join(format!("../logs/hours/{name}.csv")));
    let day = |text: &str| calendar::days(text.parse::<jiff::civil::DateTime>().unwrap());
    tasks(
        &records,
        ["title", "estimate", "effort", "created", "resolved"],
        &["assignee", "type", "component", "priority"],
        day,
    )
}

/// How the forecast of one task fared.
struct Scored {
    /// The person's estimate.
    size: f64,
    log_error: f64,
    /// The width of the 80% interval plus ten times its miss, on natural logarithms.
    interval_score: f64,
    held: f64,
}

/// Each task's scores, and whether each total of 50 tasks in a row held.
fn replay(all: &Projects, tenths: &[usize]) -> (Vec<Scored>, Vec<f64>) {
    let (mut tasks, mut totals) = (Vec::new(), Vec::new());
    for &tenth in tenths {
        let rows: Vec<usize> = (all.len() * tenth / 10..all.len() * (tenth + 1) / 10).collect();
        let today = all.times().unwrap()[rows[0]];
        let past = all.select(&Vec::from_iter((0..all.len()).filter(|&row| all.ends().unwrap()[row] < today)));
        let upcoming = all.select(&rows);
        let forecast =
            Calibrated::fit(&Auto::default(), past, Seed(0)).unwrap().distribution(upcoming.inputs()).unwrap();
        for (row, &actual) in upcoming.effort().iter().enumerate() {
            let bounds = forecast.interval(row, Level::default()).unwrap();
            let miss = (bounds.lower / actual).max(actual / bounds.upper).ln().max(0.0);
            tasks.push(Scored {
                size: upcoming.inputs().columns()[0].number(row).unwrap(),
                log_error: (actual / forecast.estimate(row)).ln().abs(),
                interval_score: (bounds.upper / bounds.lower).ln() + 10.0 * miss,
                held: f64::from((bounds.lower..=bounds.upper).contains(&actual)),
            });
        }
        for rows in Vec::from_iter(0..rows.len()).as_chunks::<50>().0 {
            let bounds = forecast.total(rows).interval(Level::default()).unwrap();
            totals.push(f64::from(
                (bounds.lower..=bounds.upper).contains(&rows.iter().map(|&row| upcoming.effort()[row]).sum()),
            ));
        }
    }
    (tasks, totals)
}

#[test]
#[ignore = "needs the task logs"]
fn forecasts_of_real_tasks_are_sharp_and_hold() {
    let tenths = std::env::var("EFFORT_TENTHS").unwrap_or_else(|_| "5,6,7,8,9".into());
    let tenths: Vec<usize> = tenths.split(',').map(|tenth| tenth.parse().unwrap()).collect();
    let (mut figures, mut quarters) = (Vec::new(), Vec::new());
    for (name, peers_error, peers_score) in PEERS {
        let (mut tasks, totals) = replay(&log(name), &tenths);
        let mean = |tasks: &[Scored], of: fn(&Scored) -> f64| summary::mean(tasks.iter().map(of));
        let (score, error) =
            (mean(&tasks, |task| task.interval_score) / peers_score, mean(&tasks, |task| task.log_error) / peers_error);
        let (held, totals_held) = (mean(&tasks, |task| task.held), summary::mean(totals.iter().copied()));
        tasks.sort_by(|a, b| a.size.total_cmp(&b.size));
        quarters = tasks.chunks(tasks.len().div_ceil(4)).map(|quarter| mean(quarter, |task| task.held)).collect();
        println!(
            "{name:10} score {score:.3}  error {error:.3}  held {held:.3}  {} totals {totals_held:.2}  by size {quarters:.2?}",
            totals.len()
        );
        figures.push([score.ln(), error.ln(), held, totals_held]);
    }
    let [score, error, held, totals] = std::array::from_fn(|k| summary::mean(figures.iter().map(|log| log[k])));
    println!("all        score {:.3}  error {:.3}  held {held:.3}  totals {totals:.3}", score.exp(), error.exp());
    assert!(score.exp() <= 0.94 && error.exp() <= 0.99);
    assert!((0.76..=0.84).contains(&held) && (0.75..=0.9).contains(&totals));
    assert!(quarters.iter().all(|&held| held >= 0.72), "SiP's quarters by size");
}
