//! Logs of dated tasks, for `effort estimate` and its peer.

use std::path::Path;

use anyhow::{Context, Result};
use effort_core::{Clock, Column, Inputs, Kind, Projects, Role, Seed, calendar};
use rand::RngExt;
use rand_distr::StandardNormal;

/// The latest tasks of a saved log, which are to be estimated.
const UPCOMING: usize = 175;

/// Ten years of made-up tasks, with an estimate whose bias depends on the project and whose spread depends on the kind.
pub fn synthetic(tasks: usize, seed: Seed) -> Result<Projects> {
    const KINDS: [&str; 4] = ["Bug", "Feature", "Support", "Research"];
    let mut rng = seed.rng();
    let mut levels = |count: u8| Vec::from_iter((0..tasks).map(|_| rng.random_range(0..count)));
    let (projects, kinds, priorities, sizes) = (levels(20), levels(4), levels(5), levels(7));
    let estimates = Vec::from_iter(sizes.iter().map(|&size| 0.5 * f64::from(size).exp2()));
    let overrun = |task: usize| {
        let (bias, spread) = (0.3 * f64::from(projects[task]).sin(), 0.3 + 0.2 * f64::from(kinds[task]));
        (bias + spread * rng.sample::<f64, _>(StandardNormal)).exp()
    };
    let hours =
        (0..tasks).map(overrun).zip(&estimates).map(|(overrun, estimate)| (100.0 * overrun * estimate).ceil() / 100.0);
    let hours: Vec<f64> = hours.collect();
    let created = Vec::from_iter((0..tasks).map(|task| 16_000.0 + (3650 * task / tasks) as f64));
    let resolved = created.iter().zip(&hours).map(|(created, hours)| created + (hours / 4.0).ceil());
    let inputs = Inputs::new([
        Column::numbers("estimate", estimates).with_role(Role::Expert),
        Column::numbers("priority", priorities.iter().map(|&priority| f64::from(priority + 1))),
        Column::categories("product", projects.iter().map(|project| format!("Synthetic {project}"))),
        Column::categories("kind", kinds.iter().map(|&kind| KINDS[usize::from(kind)])),
    ])?;
    Ok(Projects::new(inputs.with_times(created.clone(), Clock::Calendar)?, hours.clone())?.with_ends(resolved)?)
}

/// Writes `tasks` as a sheet, oldest first and without their titles. The latest have no `resolved` and no `hours`.
pub fn save(tasks: &Projects, path: &Path) -> Result<()> {
    let (created, resolved) = tasks.times().zip(tasks.ends()).context("the tasks have no dates")?;
    let columns = Vec::from_iter(tasks.inputs().columns().iter().filter(|column| column.kind() != Kind::Text));
    let names = columns.iter().map(|column| if column.role == Role::Expert { "estimate" } else { &column.name });
    let mut sheet = csv::Writer::from_path(path)?;
    sheet.write_record(names.chain(["created", "resolved", "hours"]))?;

    let mut order = Vec::from_iter(0..tasks.len());
    order.sort_by(|&a, &b| created[a].total_cmp(&created[b]));
    for (place, &task) in order.iter().enumerate() {
        let is_past = place + UPCOMING < tasks.len();
        let outcome = [calendar::text(resolved[task]), tasks.effort()[task].to_string()];
        let cells = columns.iter().map(|column| column.text(task).unwrap_or_default());
        sheet.write_record(cells.chain([calendar::text(created[task])]).chain(if is_past {
            outcome
        } else {
            Default::default()
        }))?;
    }
    Ok(sheet.flush()?)
}
