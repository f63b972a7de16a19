//! `effort compare`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use effort_study::{Error, Folder};

use crate::cli::study::{
    design::QuestionArgs,
    errors,
    publish::{self, note},
};

const EXAMPLES: &str = "\
A file has the columns dataset,model,repeat,fold,row,predicted and, if you like, target,actual,lower,upper.
lower and upper are at the study's level; lower_90 and upper_90 are at 90%, and so on.
The projects and folds to predict are in DIR/datasets.

Examples:
  effort compare results boosting.csv
  effort compare results --reference forest";

/// Add predictions made elsewhere to a finished study, and make its report again
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder of a finished study or reproduction
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Predictions on the study's folds
    #[arg(value_name = "PREDICTIONS.csv")]
    predictions: Vec<PathBuf>,
    #[command(flatten)]
    question: QuestionArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (folder, path) = (Folder::open(&args.folder)?, args.folder.display());
    let mut results =
        super::progress::during("reading the study", || folder.results()).map_err(|error| match error {
            Error::Unfinished { .. } => anyhow!("{path}: the study is not finished, as {error}: run its command again"),
            error => error.into(),
        })?;
    ensure!(!results.tasks.is_empty(), "{path} holds several reproductions: name the folder of one paper in it");
    let sections = folder.sections()?;
    let earlier = results.models.clone();
    let added = results.add_outside(&args.predictions)?;
    let question = args.question.over(results.question.clone());
    if question != results.question {
        results.check_question(&question).map_err(errors::worded)?;
        folder.keep_question(&question)?;
        results.question = question;
    }
    for model in added {
        folder.keep_outside(&results, &model)?;
        if earlier.iter().any(|other| other.name == model) {
            note(format_args!("these predictions of `{model}` take the place of the earlier ones"));
        }
        let covered = results.main_tasks().filter(|task| results.run(&task.name, &model).is_some()).count();
        let datasets = results.main_tasks().count();
        if covered < datasets {
            note(format_args!("`{model}` has predictions on {covered} of the {datasets} datasets"));
        }
    }
    publish::ranking(&publish::write(&folder, &results, sections)?, &[], folder.path())
}
