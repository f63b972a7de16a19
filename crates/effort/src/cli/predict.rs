//! `effort predict`.

use std::path::{Path, PathBuf};

use crate::{
    ModelFile,
    forecast::{Forecast, ignored},
};
use anyhow::{Context, Result, bail, ensure};
use effort_core::{Field, Inputs, names, same_name};
use effort_sheets::{Roles, Sheet};

use crate::cli::{answer::AnswerArgs, columns::FormatArgs, progress};

/// Estimate new projects with a saved model
#[derive(clap::Args)]
#[command(after_help = "Examples:
  effort predict model.json upcoming.csv
  effort predict model.json upcoming.xlsx --level 0.9 --format csv
  effort predict model.json points=240 language=Java --explain
  effort predict model.json upcoming.csv --rate 95 --budget 400000")]
pub struct Args {
    /// A model that `effort fit` saved
    model: PathBuf,
    /// A file of projects, or one project's values
    #[arg(value_name = "FILE|COLUMN=VALUE", required = true)]
    projects: Vec<PathBuf>,
    /// The column of the effort so far, for rows that are under way [default: found by name]
    #[arg(long, value_name = "COL")]
    target: Option<String>,
    /// The column that puts the rows in order, as in the history [default: found by name]
    #[arg(long, value_name = "COL")]
    time: Option<String>,
    /// Statuses that mean finished, beside the usual ones
    #[arg(long, value_name = "STATUS,...")]
    finished: Vec<String>,
    #[command(flatten)]
    answer: AnswerArgs,
    #[command(flatten)]
    file: FormatArgs,
}

pub fn run(args: Args) -> Result<()> {
    let file = load(&args.model).with_context(|| args.model.display().to_string())?;
    let (upcoming, source) = match args.projects.as_slice() {
        [path] if path.exists() || !path.to_string_lossy().contains('=') => {
            (from_file(&file, path, &args)?, path.display().to_string())
        }
        pairs => (from_pairs(&file, pairs, &args)?, "the project".to_owned()),
    };
    let forecast = progress::during("estimating", || Forecast::new(&file, &upcoming, &args.answer.question()));
    let forecast = forecast.with_context(|| format!("cannot estimate {source}"))?;
    args.answer.print(&forecast, &effort_report::Brief::of_forecast(&source, &forecast), None)
}

fn load(path: &Path) -> Result<ModelFile> {
    Ok(progress::during("loading the model", || ModelFile::load(path, &crate::catalogue()))?)
}

/// The history's columns, without those that are not `given` and that the model can do without.
fn fields(file: &ModelFile, given: impl Fn(&str) -> bool) -> Vec<Field> {
    let fields = file.history.inputs().fields().into_iter().zip(ignored(&*file.model, file.history.inputs()));
    fields.filter(|(field, is_ignored)| !is_ignored || given(&field.name)).map(|(field, _)| field).collect()
}

fn from_file(file: &ModelFile, path: &Path, args: &Args) -> Result<Inputs> {
    let columns: Vec<&str> = file.history.inputs().columns().iter().map(|column| column.name.as_str()).collect();
    let sheet = progress::during("reading", || effort_sheets::read_with(path, &args.file.format(), &columns))?;
    // The reader passes over a setting that names no column, which here is a slip.
    args.target.iter().chain(&args.time).try_for_each(|name| sheet.labels(name).map(drop))?;
    typed(file, &sheet, &fields(file, |name| sheet.has(name)), args)
}

fn typed(file: &ModelFile, sheet: &Sheet, fields: &[Field], args: &Args) -> Result<Inputs> {
    let (target, time, finished) = (args.target.clone(), args.time.clone(), args.finished.clone());
    let (upcoming, notes) =
        sheet.upcoming(fields, &file.history, &Roles { target, time, finished, ..Roles::default() })?;
    args.file.tell(&notes);
    Ok(upcoming)
}

fn from_pairs(file: &ModelFile, arguments: &[PathBuf], args: &Args) -> Result<Inputs> {
    let known: Vec<&str> = file.history.inputs().columns().iter().map(|column| column.name.as_str()).collect();
    let mut pairs = Vec::new();
    for argument in arguments {
        let Some((name, value)) = argument.to_str().and_then(|text| text.split_once('=')) else {
            bail!("`{}` is not COLUMN=VALUE: give one file, or the values of one project", argument.display());
        };
        ensure!(
            known.iter().any(|other| same_name(name, other)),
            "the model has no input `{name}` (it has: {}){}",
            known.join(", "),
            names::hint(name, known.iter().copied())
        );
        pairs.push((name, value));
    }
    let given = |name: &str| pairs.iter().any(|(other, _)| same_name(name, other));
    let fields = fields(file, given);
    let absent: Vec<_> = fields.iter().filter(|field| !given(&field.name)).map(|field| (&*field.name, "")).collect();
    typed(file, &Sheet::from_pairs(pairs.into_iter().chain(absent))?.with_format(&args.file.format()), &fields, args)
}
