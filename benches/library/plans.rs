//! A plan from 50,000 tickets, with its backtests.

use anyhow::Result;
use effort::forecast::plan::{Plan, PlanQuestion, State, Ticket, date_at};
use effort_benches::Row;
use rand::RngExt;

use crate::bench::Bench;

/// The day of the plan, and the days before it over which the tickets arrive.
const TODAY: f64 = 20_000.0;
const DAYS: f64 = 730.0;

pub fn run(bench: &mut Bench) -> Result<Vec<Row>> {
    let (count, mut rng) = (bench.session.either(50_000, 2_000), bench.seed("tickets").rng());
    let ticket = |index: usize| {
        let created = TODAY - DAYS * (1.0 - index as f64 / count as f64);
        let resolved = Some(created - 75.0 * (1.0 - rng.random::<f64>()).ln()).filter(|&resolved| resolved <= TODAY);
        Ticket {
            row: index + 1,
            key: Some(format!("T-{index}")),
            title: Some(format!("Synthetic ticket {index}")),
            state: if resolved.is_some() { State::Done } else { State::Open },
            created: Some(date_at(created)),
            resolved: resolved.map(date_at),
            size: Some(rng.random_range(1..=8).into()),
            parent: Some(format!("E-{}", index / 40)),
            release: Some(format!("R-{}", index / 2000)),
        }
    };
    let tickets: Vec<Ticket> = (0..count).map(ticket).collect();
    let question = PlanQuestion { deadline: Some(date_at(TODAY + 120.0)), ..PlanQuestion::default() };
    let timed = bench.try_time("open-tickets", || Plan::new(&tickets, &question))?;
    let row = |outcome| Row::new("A plan with its backtests", format!("{count} tickets"), outcome).under(1.0);
    Ok(timed.map(|timed| row(timed.outcome(None))).into_iter().collect())
}
