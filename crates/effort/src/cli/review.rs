//! `effort review`.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use effort_core::Error;
use effort_forecast::{file::MAX_BYTES, review::Saved};
use effort_report::Brief;
use serde::Serialize;

use super::{
    answer::{ReportArgs, print_json, print_sections},
    columns::ColumnArgs,
    progress,
};

/// Say how a saved forecast or plan fared, from a later export
#[derive(clap::Args)]
#[command(after_help = "Examples:
  effort estimate march.csv --format json > forecast.json
  effort review forecast.json june.csv --report review.html")]
pub struct Args {
    /// What `estimate`, `predict` or `plan` printed with --format json
    #[arg(value_name = "FORECAST.json")]
    saved: PathBuf,
    /// The same work, exported later
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    columns: ColumnArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
}

pub fn run(args: Args) -> Result<()> {
    args.report.check("Review of the ")?;
    let saved = args.load().with_context(|| args.saved.display().to_string())?;
    let (sheet, roles) = (args.columns.sheet(&args.files)?, args.columns.roles());
    match saved {
        Saved::Forecast(saved) => {
            let later = progress::during("finding the columns' roles", || sheet.history(&roles))?;
            args.columns.tell(&later.notes);
            let review = saved.review(&later.projects, &later.upcoming).with_context(|| sheet.name().to_owned())?;
            args.show(&review, &Brief::of_estimate_review(sheet.name(), &review))
        }
        Saved::Plan(saved) => {
            let (later, notes) = crate::tickets(&sheet, &roles)?;
            args.columns.tell(&notes);
            let review = saved.review(&later, roles.as_of);
            args.show(&review, &Brief::of_plan_review(sheet.name(), &review))
        }
    }
}

impl Args {
    fn load(&self) -> Result<Saved> {
        Error::unless_within("bytes", fs::metadata(&self.saved)?.len() as usize, MAX_BYTES)?;
        // Windows PowerShell saves what a command prints as UTF-16.
        let bytes = fs::read(&self.saved)?;
        Ok(Saved::from_json(&encoding_rs::UTF_8.decode(&bytes).0)?)
    }

    fn show(&self, review: &impl Serialize, brief: &Brief) -> Result<()> {
        self.report.write(brief)?;
        match self.format {
            Format::Table => print_sections(&brief.sections()),
            Format::Json => print_json(review),
        }
    }
}
