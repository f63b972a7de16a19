//! `effort study`, and what it shares with `compare` and `reproduce`.

pub mod design;
pub mod errors;
mod file;
pub mod invocation;
pub mod launch;
pub mod publish;
mod slurm;
mod sources;

use std::path::PathBuf;

use anyhow::{Context, Result};
use effort_core::{Catalogue, Seed, intervals::Level};
use effort_study::{Plan, restrictions, unknown_ends};

use self::{
    design::{DesignArgs, QuestionArgs},
    file::{Source, StudyFile},
    invocation::Invocation,
    launch::{Launch, LaunchArgs},
    sources::Reader,
};
use crate::cli::{columns::ColumnArgs, progress};

const EXAMPLES: &str = "\
Examples:
  effort study
  effort study --data china --data maxwell --models median,lasso,forest --split kfold:5x3
  effort study --data projects.csv --target hours --split time:start --intervals
  effort study --data sip --models median,lasso,auto --reference expert --step 500 --window 1000,all
  effort study --data china --models power-law,forest --learning-curve --drop-each-input
  effort study --data nasa60 --train-on nasa93 --models power-law,cocomo-calibrated
  effort study --data points
  effort study --plan study.toml --slurm 8";

/// Compare models on held-out projects, and write a report
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a dataset's name, or the suite `projects` or `points`; repeat it for several [default: projects]
    #[arg(long, value_name = "NAME|FILE")]
    data: Vec<PathBuf>,
    /// The models to compare [default: all that `effort models` lists; for `points`, those for tickets]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    models: Vec<String>,
    /// Fix a parameter, or give the values to tune it over
    #[arg(long, value_name = "MODEL.PARAM=VALUE")]
    set: Vec<String>,
    /// Give every model's estimates intervals, which takes 5 to 10 more fits a fold
    #[arg(long)]
    intervals: bool,
    /// The share of projects that an interval is to hold [default: 0.8]
    #[arg(long)]
    level: Option<Level>,
    /// The seed of the folds and the models [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A study described in TOML; other options take precedence
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    design: DesignArgs,
    #[command(flatten)]
    launch: LaunchArgs,
    #[command(flatten)]
    columns: ColumnArgs,
}

pub fn run(args: Args, invocation: &Invocation) -> Result<()> {
    let launch = Launch::new(&args.launch, invocation)?;
    let plan = launch.signed(args.plan()?);
    let folder = launch.claim(&launch.folder("study", &plan)?, &plan)?;
    let mut notices = [plan.provenance.notices.clone(), restrictions(&plan.tasks)].concat();
    notices.extend(unknown_ends(&plan.tasks));
    publish::notices(&notices);
    let Some(folder) = launch.here_or_slurm(folder)? else { return Ok(()) };
    let work = folder.work()?;
    progress::announce(progress::during("timing a few fits", || plan.workload(&work)));
    let outcome = plan.run_with(&progress::shown(work));
    let Some(mut results) = launch.if_whole(outcome)? else { return launch.end_in_part(&folder) };
    folder.recall_outside(&mut results)?;
    publish::ranking(&publish::write(&folder, &results, Vec::new())?, &notices, folder.path())
}

impl Args {
    fn plan(&self) -> Result<Plan> {
        let file = self.plan.as_deref().map(StudyFile::read).transpose()?.unwrap_or_default();
        let models = self.models(&file)?;
        let are_named = !self.models.is_empty() || !file.models().is_empty();
        let seed = Seed(self.seed.or(file.seed).unwrap_or_default());

        let mut reader = Reader { store: self.launch.store(), roles: self.columns.roles(), time: None };
        let design = self.design.design(&file, &mut reader)?;
        let sources: Vec<Source> = if self.data.is_empty() {
            file.data.clone()
        } else {
            self.data.iter().cloned().map(Source::from).collect()
        };
        let (datasets, notices) = progress::during("reading the data", || reader.open_all(&sources, &design))?;
        let tasks = progress::during("making the folds", || design.tasks(&datasets, seed)).map_err(errors::worded)?;
        let names_datasets = sources.iter().any(|source| source.suite().is_none());
        for task in tasks.iter().filter(|task| task.is_main() && names_datasets) {
            self.columns
                .first_of(&task.about.notes)
                .iter()
                .for_each(|text| publish::note(format_args!("{}: {text}", task.name)));
        }

        let models = if are_named { models } else { crate::without_idle_models(&models, &tasks) };
        let mut plan = Plan::new(tasks, models, seed);
        plan.question = self.question.over(file.question());
        plan.provenance.title = file.title.unwrap_or(plan.provenance.title);
        plan.provenance.level = self.level.or(file.level).unwrap_or_default();
        plan.provenance.notices = notices;
        Ok(if self.intervals || file.intervals { plan.with_intervals() } else { plan })
    }

    fn models(&self, file: &StudyFile) -> Result<Catalogue> {
        let all = file.catalogue(crate::catalogue())?;
        let names = if self.models.is_empty() { file.models() } else { self.models.clone() };
        let mut models = if names.is_empty() { all } else { all.select(names)? };
        for assignment in &self.set {
            if let Some((model, _)) = assignment.split_once('=').and_then(|(name, _)| name.split_once('.')) {
                models.get(model).with_context(|| format!("--set {assignment}, among the models of this study"))?;
            }
            models.set(assignment).with_context(|| format!("--set {assignment}"))?;
        }
        Ok(models)
    }
}
