//! `effort reproduce`.

use std::{num::NonZeroUsize, path::Path};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use effort_core::{Catalogue, Seed, exhibit::Section, same_name};
use effort_papers::{Error, Paper, Reproduction, Request, write_comparison};
use effort_study::{Folder, Plan};

use crate::cli::{
    columns::ColumnArgs,
    progress,
    study::{
        invocation::Invocation,
        launch::{Launch, LaunchArgs},
        publish::{self, note},
    },
};

const EXAMPLES: &str = "\
Examples:
  effort reproduce cocomo-network
  effort reproduce neural-comparison --data kemerer --models kelm
  effort reproduce neural-comparison --full-grid --slurm 16
  effort reproduce all --out papers";

/// Reproduce a paper as published and without its leaks, and say which of its results are reached
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The paper
    #[arg(value_parser = papers())]
    paper: Papers,
    /// A dataset's name or a file; repeat it for several [default: the paper's]
    #[arg(long, value_name = "NAME|FILE")]
    data: Vec<String>,
    /// The models to run [default: the paper's]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    models: Vec<String>,
    /// Search the paper's whole grid, which may take hours
    #[arg(long)]
    full_grid: bool,
    /// The first seed of whatever the paper leaves to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// From how many seeds to repeat that [default: 10, or fewer for a costly search]
    #[arg(long, value_name = "COUNT")]
    seeds: Option<NonZeroUsize>,
    #[command(flatten)]
    launch: LaunchArgs,
    #[command(flatten)]
    columns: ColumnArgs,
}

#[derive(Clone, Copy)]
enum Papers {
    One(Paper),
    All,
}

fn papers() -> impl TypedValueParser<Value = Papers> {
    let names = Paper::ALL.map(Paper::name).into_iter().chain(["all"]);
    PossibleValuesParser::new(names).map(|name| name.parse().map_or(Papers::All, Papers::One))
}

pub fn run(args: Args, invocation: &Invocation) -> Result<()> {
    let launch = Launch::new(&args.launch, invocation)?;
    let request = Request {
        store: args.launch.store(),
        data: args.data.clone(),
        roles: args.columns.roles(),
        models: args.models.clone(),
        full_grid: args.full_grid,
        seed: Seed(args.seed),
        seeds: args.seeds,
    };
    let plans = plans(args.paper, &request, &launch)?;
    match (args.paper, plans.as_slice()) {
        (Papers::One(paper), [(_, plan)]) => {
            let folder = launch.claim(&launch.folder(paper.name(), plan)?, plan)?;
            let Some(folder) = launch.here_or_slurm(folder)? else { return Ok(()) };
            match one(paper, plan, &request, &launch, &folder)? {
                Some(reproduction) => publish::sections(&reproduction.sections, folder.path()),
                None => launch.end_in_part(&folder),
            }
        }
        _ => all(&plans, &request, &launch),
    }
}

/// The plans of the papers for which the request has something.
fn plans(papers: Papers, request: &Request, launch: &Launch) -> Result<Vec<(Paper, Plan)>> {
    let (mut plans, mut passed_over) = (Vec::new(), Vec::new());
    for paper in Paper::ALL.into_iter().filter(|&paper| !matches!(papers, Papers::One(other) if other != paper)) {
        match progress::during("reading the data", || paper.plan(request)) {
            Ok(plan) => plans.push((paper, launch.signed(plan))),
            Err(Error::Core(effort_core::Error::NotApplicable(reason))) => passed_over.push(reason),
            Err(error @ Error::FixedColumns(_)) => bail!(
                "{paper}: {error}, so column and file options are only for your own files. \
                 `effort study` takes them for any dataset"
            ),
            Err(error) => return Err(error).context(paper),
        }
    }
    let planned = || plans.iter().flat_map(|(_, plan)| plan.models.entries());
    for name in request.models.iter().filter(|name| !planned().any(|entry| same_name(&entry.name, name))) {
        crate::catalogue().get(name)?;
        if !plans.is_empty() {
            note(format_args!("no paper of this run has the model `{name}`"));
        }
    }
    if plans.is_empty() {
        bail!("there is nothing to reproduce: {}", passed_over.join("; "));
    }
    if request.full_grid && !plans.iter().any(|(paper, _)| paper.has_grid()) {
        note(format_args!("--full-grid changes no figure here: only {} searches a grid", Paper::NeuralComparison));
    }
    let has_paper = |paper| plans.iter().any(|(planned, _)| *planned == paper);
    if !request.full_grid && has_paper(Paper::NeuralComparison) {
        note(format_args!("{} searches a part of its grid: --full-grid searches all of it", Paper::NeuralComparison));
    }
    if request.data.is_empty() && has_paper(Paper::NeuroFuzzy) {
        note(format_args!("{} runs on your ISBSG export if you give it with --data FILE", Paper::NeuroFuzzy));
    }
    passed_over.iter().for_each(|reason| note(format_args!("a paper is passed over: {reason}")));
    Ok(plans)
}

/// Reproduces one paper in its folder, or does a shard of that.
fn one(paper: Paper, plan: &Plan, request: &Request, launch: &Launch, folder: &Folder) -> Result<Option<Reproduction>> {
    publish::notices(&plan.provenance.notices);
    let work = progress::shown(folder.work()?);
    let results = launch.if_whole(plan.run_with(&work))?;
    let outcome = match &results {
        Some(results) => paper.reproduce(request, results, &work).map(Some),
        None => paper.long_work(request, &work).map(|()| None),
    };
    let reproduction = match outcome {
        Err(Error::Study(error)) => launch.if_whole(Err(error))?,
        outcome => outcome?,
    };
    let (Some(mut results), Some(reproduction)) = (results, reproduction) else { return Ok(None) };
    folder.recall_outside(&mut results)?;
    folder.keep_sections(&reproduction.sections)?;
    reproduction.write(paper, folder.path())?;
    publish::write(folder, &results, reproduction.sections.clone())?;
    Ok(Some(reproduction))
}

/// Reproduces each paper in a folder of its own, beside one comparison and one report of them all.
fn all(plans: &[(Paper, Plan)], request: &Request, launch: &Launch) -> Result<()> {
    let mut whole = launch.signed(Plan::new([], Catalogue::default(), request.seed));
    whole.provenance.title = "Papers reproduced".to_owned();
    whole.context = plans.iter().map(|(_, plan)| plan.fingerprint()).collect::<Result<_, _>>()?;
    let folder = launch.claim(&launch.folder("papers", &whole)?, &whole)?;
    let Some(folder) = launch.here_or_slurm(folder)? else { return Ok(()) };

    let mut done = Vec::new();
    for &(paper, ref plan) in plans {
        let own = launch.claim(&folder.path().join(paper.name()), plan)?;
        done.extend(one(paper, plan, request, launch, &own).context(paper)?.map(|reproduction| (paper, reproduction)));
    }
    if done.len() < plans.len() {
        return launch.end_in_part(&folder);
    }
    let rows = done.iter().map(|(paper, reproduction)| (*paper, reproduction.rows.as_slice()));
    write_comparison(&folder.path().join("comparison.csv"), rows)?;
    overview(folder.path(), &whole.provenance.title, plans, done)
}

fn overview(folder: &Path, title: &str, plans: &[(Paper, Plan)], done: Vec<(Paper, Reproduction)>) -> Result<()> {
    let notices = plans.iter().flat_map(|(_, plan)| &plan.provenance.notices);
    let sections = done.into_iter().flat_map(|(paper, reproduction)| {
        let titled = move |section: Section| Section { title: format!("{paper}: {}", section.title), ..section };
        reproduction.sections.into_iter().map(titled)
    });
    let sections: Vec<Section> = sections.collect();
    let page = notices.fold(effort_report::Page::new(title), |page, notice| page.notice(notice));
    page.with(sections.clone()).write(folder)?;
    publish::sections(&sections, folder)
}
