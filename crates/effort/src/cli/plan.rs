//! `effort plan`.

use std::path::PathBuf;

use anyhow::Result;
use effort_forecast::{
    Chance,
    plan::{Date, Obstacle},
};

use super::{
    answer::{Format, ReportArgs, aside, note, positive, print_json, print_sections, print_with, share},
    estimate::worded,
    learn::LearnArgs,
    progress,
};
use crate::PlanOptions;

/// Say when the open tickets will be done, from the dates on which past ones were finished
#[derive(clap::Args)]
#[command(after_help = "Examples:
  effort plan jira.csv --report plan.html
  effort plan jira.csv --deadline 2027-03-31 --chances 50,85,95
  effort plan jira.csv --items 40 --as-of 2026-06-30
  effort plan jira.csv --people 4 --available 60%")]
pub struct Args {
    /// Finished and open tickets, one a row. The open ones are worked in the order of their rank, or else of their rows
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Plan for any N more tickets, and not for the open ones
    #[arg(long, value_name = "N")]
    items: Option<usize>,
    /// The chances to give dates for, as percentages or fractions [default: 50,85,95]
    #[arg(long, value_name = "CHANCE,...", value_delimiter = ',')]
    chances: Vec<Chance>,
    /// Give the chance of being done by this day, such as 2027-03-31, and what has to be cut
    #[arg(long, value_name = "DATE")]
    deadline: Option<Date>,
    /// Schedule the forecast hours for N people, if the history has hours
    #[arg(long, value_name = "N", value_parser = positive)]
    people: Option<f64>,
    /// The share of those people's time that the open tickets get [default: 70%]
    #[arg(long, value_name = "SHARE", value_parser = share, requires = "people")]
    available: Option<f64>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    learn: LearnArgs,
}

pub fn run(args: Args) -> Result<()> {
    let options = PlanOptions {
        name: None,
        roles: args.learn.roles(),
        items: args.items,
        chances: args.chances.clone(),
        deadline: args.deadline,
        people: args.people,
        available: args.available,
        model: Some(args.learn.entry()?),
        seed: args.learn.seed(),
    };
    args.report.check("Plan for ")?;
    let sheet = args.learn.sheet(&args.files)?;
    let planned = progress::during("planning", || crate::plan(&sheet, &options));
    let planned = planned.map_err(|error| worded(error, &args.learn, &sheet))?;

    args.learn.tell(&planned.notes);
    match planned.plan.obstacle {
        Some(Obstacle::NothingOpen | Obstacle::NotShrinking) => note("--items N gives the dates of any N more tickets"),
        Some(Obstacle::TooLittleHistory { .. }) if args.people.is_none() && args.items.is_none() => {
            note("if the file has hours, --people N schedules those instead");
        }
        _ => {}
    }
    args.report.write(&planned.brief)?;
    if args.format != Format::Table {
        aside(&[planned.brief.opening()]);
    }
    match args.format {
        Format::Table => print_sections(&planned.brief.sections()),
        Format::Csv => print_with(|out| planned.plan.write_csv(out)),
        Format::Json => print_json(&planned.plan),
    }
}
