//! A study of our models and of Python's, on the same folds.

mod outside;

use std::{path::PathBuf, sync::Arc};

use effort::{
    datasets::Store,
    report::Report,
    sheets::Roles,
    study::{
        ComparedModel, Design, Folder, Folding, Plan, Prediction, Progress, Question, Results, Run, Share, Work,
        default_datasets, file_checksum, suite_datasets,
    },
};
use effort_core::{Catalogue, Seed};
use pyo3::prelude::*;
use serde_json::{Value, json};

use self::outside::{Estimated, Regressor};
use crate::{
    catalogue::{CATALOGUE, specified},
    error::{Error, Result},
    options::{self, Options},
    output::{Answer, Frame, Holds, Series, frame},
    table::Source,
    work::{self, Watch},
};

/// What `effort study` answers, with `outside` regressors beside the catalogue's models.
#[pyfunction]
pub fn study(py: Python, sources: Vec<Source>, roles: &str, options: &str, outside: Vec<Regressor>) -> Result<String> {
    let (roles, mut given) = (options::roles(roles)?, Options::new(options)?);
    let question = Question { reference: given.parse("reference")?, rope: given.parse("rope")?.unwrap_or_default() };
    let (out, code): (Option<PathBuf>, Option<PathBuf>) = (given.take("out")?, given.take("code")?);
    let are_named = given.has("models");
    let mut plan = work::run(py, "reading the datasets", move |_| plan(sources, roles, given))?;
    if !outside.iter().any(|regressor| question.names(&regressor.0)) {
        plan.question = question.clone();
    }
    plan.check()?;

    // The user's own code is the likeliest to fail, so it runs before the long work.
    let estimated = outside.iter().map(|regressor| regressor.estimate(py, &plan)).collect::<Result<Vec<_>>>()?;
    work::run(py, "studying", move |watch| {
        let plan = match code.filter(|_| out.is_some()) {
            Some(code) => plan.built_by(file_checksum(&code)?),
            None => plan,
        };
        let folder = out.map(|path| Folder::claim(path, &plan, Share::All)).transpose()?;
        let results = results(&plan, folder.as_ref(), estimated, question, watch)?;
        watch.tell("writing the report".into());
        answer(&results, folder.as_ref(), are_named)?.to_json()
    })
}

fn plan(mut sources: Vec<Source>, roles: Roles, mut given: Options) -> Result<Plan> {
    let store = Store::from_env().offline(given.take("offline")?.unwrap_or_default());
    let seed = Seed(given.take("seed")?.unwrap_or_default());
    let folding = match (given.parse::<Folding>("split")?, given.take::<PathBuf>("folds")?) {
        (Some(_), Some(_)) => return Err(Error::invalid("give `split` or `folds`, but not both")),
        (None, Some(path)) if path.as_os_str() == "reference" => Some(Folding::Reference),
        (split, folds) => split.or(folds.map(Folding::File)),
    };
    let time = folding.as_ref().and_then(Folding::time_column).map(str::to_owned).or(roles.time.clone());
    let training = given.take("trains_on_last")?.unwrap_or(false).then(|| sources.pop()).flatten();
    let design = Design {
        folding: Folding::with_windows(folding, given.parse("warm_up")?, given.parse("step")?, Vec::new())?,
        train_on: training.map(|source| source.dataset(&store, &roles)).transpose()?,
        ..Design::default()
    };

    let roles = Roles { time, ..roles };
    let (mut datasets, mut notices) = match sources.is_empty() {
        true => default_datasets(&store, &roles, &design)?,
        false => Default::default(),
    };
    for source in &sources {
        let (found, said) = match source.suite() {
            Some(suite) => suite_datasets(suite, &store, &roles, &design)?,
            None => (vec![source.dataset(&store, &roles)?], Vec::new()),
        };
        datasets.extend(found);
        notices.extend(said);
    }
    let tasks = design.tasks(&datasets, seed)?;
    let models: Catalogue = match given.take::<Vec<Value>>("models")? {
        Some(models) => models.iter().map(|model| Ok(specified(&model.to_string())?.0)).collect::<Result<_>>()?,
        None => effort::without_idle_models(&CATALOGUE, &tasks),
    };
    let mut plan = Plan::new(tasks, models, seed);
    plan.provenance.level = given.parse("level")?.unwrap_or_default();
    plan.provenance.notices = notices;
    Ok(if given.take("intervals")?.unwrap_or(false) { plan.with_intervals() } else { plan })
}

fn results(
    plan: &Plan,
    folder: Option<&Folder>,
    estimated: Vec<Estimated>,
    question: Question,
    watch: &Watch,
) -> Result<Results> {
    let own = watch.clone();
    let tell = move |Progress { stage, done, to_do, .. }: Progress| own.tell(format!("{done} of {to_do} {stage}"));
    let work = folder.map_or_else(|| Ok(Work::default()), Folder::work)?;
    let mut results = plan.run_with(&work.watched_by(tell).stopped_by(Arc::clone(&watch.stop)))?;
    folder.iter().try_for_each(|folder| folder.recall_outside(&mut results))?;
    for Estimated { name, tasks } in estimated {
        results.add_model(&name, tasks)?;
        folder.iter().try_for_each(|folder| folder.keep_outside(&results, &name))?;
    }
    results.check_question(&question)?;
    results.question = question;
    folder.iter().try_for_each(|folder| folder.keep_question(&results.question))?;
    Ok(results)
}

/// A model that ran on no dataset gets a warning, if the models `are_named` by the user.
fn answer(results: &Results, folder: Option<&Folder>, are_named: bool) -> Result<Answer> {
    let report = Report::new(results);
    if let Some(folder) = folder {
        results.write_predictions(&folder.path().join("predictions.csv"))?;
        report.write(folder.path(), [])?;
    }
    let notes =
        results.main_tasks().flat_map(|task| task.about.notes.iter().map(|note| format!("{}: {note}", task.name)));
    let skipped = |run: &Run| Some(format!("{} on {}: {}", run.model, run.dataset, run.outcome.skip_reason()?));
    let never_ran = |model: &ComparedModel| {
        let reasons: Option<Vec<String>> =
            results.runs.iter().filter(|run| run.model == model.name).map(skipped).collect();
        Some(format!("the ranking lacks {}", reasons?.first()?))
    };
    Ok(Answer {
        warnings: results.models.iter().filter(|_| are_named).filter_map(never_ran).collect(),
        table: report.main_ranking().as_ref().map_or_default(frame),
        tables: vec![
            ("comparison", frame(&report.answer())),
            ("scores", frame(&report.scores())),
            ("predictions", predictions(results)),
        ],
        summary: report.notices().into_iter().chain(report.headline()).collect::<Vec<_>>().join("\n"),
        notes: notes.chain(results.runs.iter().filter_map(skipped)).collect(),
        html: report.page([]).html(),
        data: json!(results.provenance),
    })
}

/// The columns of `predictions.csv`.
fn predictions(results: &Results) -> Frame {
    let trials = results.runs.iter().filter_map(|run| Some((run, run.trial()?)));
    let rows: Vec<(&Run, &Prediction)> =
        trials.flat_map(|(run, trial)| trial.predictions.iter().map(move |one| (run, one))).collect();
    let each = || rows.iter().map(|(_, prediction)| prediction);
    vec![
        Series::new("dataset", Holds::Texts, rows.iter().map(|(run, _)| &run.dataset)),
        Series::new("model", Holds::Texts, rows.iter().map(|(run, _)| &run.model)),
        Series::new("repeat", Holds::Counts, each().map(|it| it.repeat)),
        Series::new("fold", Holds::Counts, each().map(|it| it.fold)),
        Series::new("row", Holds::Counts, each().map(|it| it.row)),
        Series::new("target", Holds::Texts, each().map(|it| it.target)),
        Series::new("actual", Holds::Numbers, each().map(|it| it.actual)),
        Series::new("predicted", Holds::Numbers, each().map(|it| it.predicted)),
        Series::new("lower", Holds::Numbers, each().map(|it| Some(it.interval?.lower))),
        Series::new("upper", Holds::Numbers, each().map(|it| Some(it.interval?.upper))),
    ]
}
