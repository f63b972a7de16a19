//! `effort estimate`.

use std::path::PathBuf;

use anyhow::{Error, Result, anyhow};
use effort_core::{Target, exhibit::Exhibit};
use effort_sheets::{Roles, Sheet};

use super::{
    answer::{AnswerArgs, ReportArgs, note},
    columns::flag,
    learn::LearnArgs,
    progress,
};
use crate::{AnswerError, EstimateOptions};

const TRY_PLAN: &str = "`effort plan` gives finish dates from the dates alone";

/// Learn from the finished rows of a sheet, and estimate the rest
#[derive(clap::Args)]
#[command(after_help = "Examples:
  effort estimate projects.xlsx
  effort estimate projects.csv --target hours --explain
  effort estimate jira.csv --chances 50,85,95 --by \"Issue Type\"
  effort estimate projects.csv --rate 95 --currency EUR --margin 20% --report estimate.html")]
pub struct Args {
    /// Past and upcoming work, one piece a row. What is upcoming has an open status or an empty effort
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Say how far the team's own estimates run over, for each value of this column
    #[arg(long, value_name = "COL")]
    by: Option<String>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    learn: LearnArgs,
    #[command(flatten)]
    answer: AnswerArgs,
}

pub fn run(args: Args) -> Result<()> {
    let options = EstimateOptions {
        name: None,
        roles: args.learn.roles(),
        model: Some(args.learn.entry()?),
        seed: args.learn.seed(),
        question: args.answer.question(),
        by: args.by.clone(),
    };
    args.report.check("Estimates for ")?;
    let sheet = args.learn.sheet(&args.files)?;
    let estimate = progress::during("fitting and estimating", || crate::estimate(&sheet, &options));
    let estimate = estimate.map_err(|error| match error {
        AnswerError::Sheet(error @ effort_sheets::Error::NoHistory { .. })
            if has_finish_dates(&sheet, &options.roles) =>
        {
            anyhow!("{}; {TRY_PLAN}", error.worded(flag))
        }
        error => worded(error, &args.learn, &sheet),
    })?;

    args.learn.tell(&estimate.notes);
    if estimate.forecast.target == Target::Duration {
        note(TRY_PLAN);
    }
    args.report.write(&estimate.brief)?;
    // The page folds the columns and the errors away, but in a terminal they are how a misread file is noticed.
    let details = estimate.record.as_ref().map(|record| {
        let (mut section, said) = (record.section(&estimate.left_out), Exhibit::Text(record.held().join(" ")));
        section.exhibits.retain(|exhibit| *exhibit != said);
        section
    });
    args.answer.print(&estimate.forecast, &estimate.brief, details)
}

fn has_finish_dates(sheet: &Sheet, roles: &Roles) -> bool {
    sheet.tickets(roles).is_ok_and(|(tickets, _)| tickets.iter().any(|ticket| ticket.resolved.is_some()))
}

/// The error, with the way forward in the command's words.
pub fn worded(error: AnswerError, learn: &LearnArgs, sheet: &Sheet) -> Error {
    match &error {
        AnswerError::Sheet(error) => anyhow!(error.worded(flag)),
        AnswerError::Forecast(error) => anyhow!("{}: {error}", sheet.name()),
        AnswerError::NoOwnEstimates => anyhow!("{error}: name their column with --expert, or leave out --by"),
        AnswerError::NothingToEstimate { notes, .. } => {
            learn.tell(notes);
            anyhow!(
                "{}: {error}. Leave that cell empty, not 0, for an upcoming project; for projects in another sheet or file, \
                 use `effort fit` and `effort predict`",
                sheet.name()
            )
        }
    }
}
