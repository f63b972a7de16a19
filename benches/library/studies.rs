//! A study from end to end: reading its file, nested tuning, the statistics and the report.

use std::{hint::black_box, slice};

use anyhow::Result;
use effort::{
    datasets::{self, Roles},
    report::Report,
    study::{
        Plan, Task,
        stats::{self, Sample},
    },
};
use effort_benches::{Agreement, Job, Row, Synthetic};
use effort_core::{Catalogue, Entry, Split, Target, measures::Measure, summary::mean};
use serde_json::json;

use crate::{
    bench::{Bench, Timed},
    models::with,
};

pub fn csv(bench: &mut Bench) -> Result<Vec<Row>> {
    let file = Synthetic::new(100_000, 7, bench.seed("data")).save_csv(&bench.session.folder, "large")?;
    let into_columns = || {
        let sheet = datasets::read(&file)?;
        let numbers: Vec<_> = sheet.headers().skip(2).map(|name| sheet.numbers(name)).collect::<Result<_, _>>()?;
        black_box((sheet.texts("project")?, sheet.labels("language")?));
        anyhow::Ok(mean(numbers.last().into_iter().flatten().flatten().copied()))
    };
    let into_projects = || {
        let history = datasets::read(&file)?.history(&Roles::with_effort("effort"))?;
        anyhow::Ok(mean(history.projects.effort().iter().copied()))
    };
    let timed = [
        ("Reading a CSV file into typed columns", bench.try_time("columns", into_columns)?),
        ("Reading it into projects, with roles and the leak screen", bench.try_time("projects", into_projects)?),
    ];
    let row = |(work, timed): (&str, Option<Timed<f64>>)| {
        let row = Row::new(work, "100000 × 10", timed.map(|timed| timed.outcome(timed.output))?);
        Some(row.against(Job::Csv { file: file.clone() }, Agreement::Exact))
    };
    Ok(timed.into_iter().filter_map(row).collect())
}

pub fn nested(bench: &mut Bench) -> Result<Vec<Row>> {
    let session = bench.session;
    let (mut tasks, mut datasets) = (Vec::new(), Vec::new());
    for &(projects, columns) in session.either(&[(60, 5), (150, 30)][..], &[(40, 5)]) {
        let name = format!("nested-{projects}x{columns}");
        let set = Synthetic::new(projects, columns, bench.seed(&name));
        let task = Task::new(&name, set.projects()?, &Split::default(), bench.seed("folds"))?;
        let tests = task.folds.iter().map(|fold| fold.test.clone()).collect();
        datasets.push((Synthetic::save(slice::from_ref(&set), &session.folder, &name)?, tests));
        tasks.push(task);
    }
    let (trees, epochs) = session.either(([50, 100, 200], [100, 200, 300]), ([5, 10, 20], [10, 20, 30]));
    let network = json!({ "width": [20, 100], "epochs": epochs, "batch": 200, "networks": 1, "stopping": "never", "rate": 0.003 });
    let grids = [
        ("lasso", json!({})),
        ("forest", json!({ "trees": trees, "depth": [4, 16] })),
        ("kelm", json!({})),
        ("mlp", network),
    ];

    let mut rows = Vec::new();
    for (name, grid) in grids {
        let entry = with(effort::catalogue().get(name)?, &grid)?;
        let job = Job::Nested { name: name.into(), parameters: entry.parameters(), datasets: datasets.clone() };
        let plan = Plan::new(tasks.clone(), Catalogue::default().with(entry), bench.seed("fit"));
        let Some(timed) = bench.try_time(name, || plan.run())? else { continue };
        let errors = tasks.iter().map(|task| timed.output.score(&task.name, name, Target::Effort, Measure::Malr));
        let error = errors.collect::<Option<Vec<f64>>>().map(mean);
        anyhow::ensure!(error.is_some(), "`{name}` failed in the nested study");
        // The inner folds are each side's own draw.
        rows.push(Row::new("A nested study", name, timed.outcome(error)).against(job, Agreement::Random));
    }
    Ok(rows)
}

/// The numbers of models and datasets in the default study.
const MODELS: usize = 37;
const DATASETS: usize = 14;

pub fn statistics(bench: &mut Bench) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for &projects in bench.session.either(&[15, 100, 500, 5000][..], &[100]) {
        let size = format!("{projects} projects, {MODELS} models");
        let set = Synthetic::new(projects, MODELS, bench.seed(&size));
        let actual = set.projects()?.effort().to_vec();
        let estimates = |noise: ndarray::ArrayView1<f64>| -> Vec<f64> {
            actual.iter().zip(noise).map(|(actual, noise)| actual * (0.4 * noise).exp()).collect()
        };
        let models: Vec<Vec<f64>> = set.logs.columns().into_iter().map(estimates).collect();
        let absolute = |model: &Vec<f64>| model.iter().zip(&actual).map(|(p, a)| (p - a).abs()).collect();
        let errors: Vec<Vec<f64>> = models.iter().map(absolute).collect();

        let tests = || mean(errors[1..].iter().map(|other| stats::wilcoxon(&errors[0], other).statistic()));
        if let Some(timed) = bench.time(&format!("wilcoxon/{projects}"), tests) {
            let row = Row::new("Wilcoxon's test against each model", &size, timed.outcome(timed.output));
            rows.push(row.against(Job::Wilcoxon { errors, exact: projects <= stats::EXACT_PAIRS }, Agreement::Exact));
        }

        let (slices, seed) = (Vec::from_iter(models.iter().map(Vec::as_slice)), bench.seed("resamples"));
        let intervals = || Sample::new(actual.iter().copied().enumerate()).scores(&slices, seed);
        if let Some(timed) = bench.time(&format!("bootstrap/{projects}"), intervals) {
            let intervals = timed.output.iter().filter_map(|scores| scores[&Measure::Mae].interval);
            let width = mean(intervals.map(|interval| interval.upper - interval.lower));
            let row = Row::new("Bootstrap intervals (16 measures; the peer 4)", &size, timed.outcome(width));
            rows.push(row.against(Job::Bootstrap { actual, models, resamples: stats::RESAMPLES }, Agreement::Random));
        }
    }

    let size = format!("{DATASETS} datasets, {MODELS} models");
    let table = Synthetic::new(DATASETS, MODELS, bench.seed(&size)).logs;
    let errors: Vec<Vec<f64>> = table.rows().into_iter().map(|row| row.to_vec()).collect();
    if let Some(timed) = bench.time("friedman", || stats::friedman(&errors)) {
        let row = Row::new("Friedman's test", &size, timed.outcome(timed.output.as_ref().map(|test| test.statistic)));
        rows.push(row.against(Job::Friedman { errors }, Agreement::Exact));
    }

    let results = study_of_cheap_models(bench)?.run()?;
    let timed = bench.time("report", || Report::new(&results).page([]).html());
    rows.extend(timed.map(|timed| Row::new("A study's statistics and HTML report", size, timed.outcome(None))));
    Ok(rows)
}

/// A study of the default one's dimensions that takes no time to run.
fn study_of_cheap_models(bench: &Bench) -> Result<Plan> {
    let task = |index: usize| -> Result<Task> {
        let (name, seed) = (format!("synthetic-{index}"), bench.seed("report").nth(index));
        Ok(Task::new(&name, Synthetic::new(15 + 14 * index, 5, seed).projects()?, &Split::default(), seed)?)
    };
    let lasso = effort::catalogue().get("lasso")?.clone();
    let model = |index: usize| -> Result<Entry> {
        let mut entry = with(&lasso, &json!({ "alpha": 0.01 * (index + 1) as f64 }))?;
        entry.name = format!("lasso-{index}");
        Ok(entry.leader_of(&*format!("family-{index}")))
    };
    let tasks = (0..DATASETS).map(task).collect::<Result<Vec<Task>>>()?;
    Ok(Plan::new(tasks, (0..MODELS).map(model).collect::<Result<_>>()?, bench.seed("fit")))
}
