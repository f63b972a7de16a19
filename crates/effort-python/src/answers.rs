//! Datasets, estimates and plans, each as a frame with its report.

use effort::{
    EstimateOptions, PlanOptions,
    datasets::Store,
    forecast::{
        AtMost, Chance, Forecast, Project, Question, Range,
        plan::{Finish, Plan},
    },
    sheets::Note,
};
use effort_core::{Role, calendar};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::{
    catalogue::specified,
    error::{Result, parameter},
    options::{self, Options},
    output::{Answer, Frame, Holds, Series},
    table::Source,
    work,
};

fn worded(notes: &[Note]) -> Vec<String> {
    notes.iter().map(|note| note.worded(parameter)).collect()
}

/// A dataset's inputs and then its effort.
#[pyfunction]
pub fn load_dataset(py: Python, name: String, offline: bool) -> Result<String> {
    work::run(py, &format!("loading {name}"), move |_| {
        let dataset = Store::from_env().offline(offline).load(&name)?;
        let (projects, inputs) = (&dataset.projects, dataset.projects.inputs());
        let mut table: Frame = inputs.columns().iter().map(Series::from).collect();
        table.push(Series::new(&dataset.effort_column, Holds::Numbers, projects.effort()));

        let expert = inputs.columns().iter().find(|column| column.role == Role::Expert);
        let [size, expert] = [inputs.size(), expert].map(|column| column.map(|column| &column.name));
        let mut roles = json!({
            "size": size, "size_unit": inputs.size_unit(), "expert": expert, "effort_unit": projects.effort_unit(),
        });
        roles.as_object_mut().into_iter().for_each(|roles| roles.retain(|_, value| !value.is_null()));
        let kind = if dataset.synthetic { "SYNTHETIC projects, which a program made up" } else { "projects" };
        let credit = dataset.citation.as_ref().map_or_default(|work| format!(" Cite: {work}"));
        Answer {
            table,
            summary: format!("{}: {} {kind}.{credit}", dataset.name, projects.len()),
            data: json!({
                "name": dataset.name, "target": dataset.effort_column, "roles": roles,
                "citation": dataset.citation, "synthetic": dataset.synthetic,
            }),
            notes: dataset.notes.clone(),
            ..Answer::default()
        }
        .to_json()
    })
}

/// What `effort estimate` answers.
#[pyfunction]
pub fn estimate(py: Python, sources: Vec<Source>, roles: &str, options: &str) -> Result<String> {
    let mut given = Options::new(options)?;
    let (model, seed) = specified(&given.take::<Value>("model")?.unwrap_or_default().to_string())?;
    let question = Question {
        level: given.parse("level")?,
        rate: given.take("rate")?,
        budget: given.take("budget")?,
        explain: given.take("explain")?.unwrap_or_default(),
        chances: given.list("chances")?,
        margin: given.take("margin")?,
        currency: given.take("currency")?,
    };
    let (roles, by) = (options::roles(roles)?, given.parse("by")?);
    let options = EstimateOptions { name: None, roles, model: Some(model), seed, question, by };
    work::run(py, "estimating", move |_| {
        let estimate = effort::estimate(&Source::sheet(&sources, &options.roles)?, &options)?;
        Answer {
            table: projects(&estimate.forecast),
            tables: Vec::new(),
            summary: estimate.headline(),
            notes: worded(&estimate.notes),
            warnings: Vec::new(),
            html: estimate.html(),
            data: serde_json::to_value(&estimate.forecast)?,
        }
        .to_json()
    })
}

/// A row for each project, without the columns that none has a value in.
fn projects(forecast: &Forecast) -> Frame {
    let all = || forecast.projects.iter();
    let range = |name: &str, of: fn(&Project) -> Option<&Range>| {
        [
            Series::new(name, Holds::Numbers, all().map(|it| Some(of(it)?.estimate))),
            Series::new(format!("{name}_lower"), Holds::Numbers, all().map(|it| of(it)?.lower)),
            Series::new(format!("{name}_upper"), Holds::Numbers, all().map(|it| of(it)?.upper)),
        ]
    };
    let listed = |items: &[String]| (!items.is_empty()).then(|| items.join("; "));
    let mut frame = vec![
        Series::new("row", Holds::Counts, all().map(|it| it.row)),
        Series::new("key", Holds::Texts, all().map(|it| &it.key)),
        Series::new("name", Holds::Texts, all().map(|it| &it.name)),
    ];
    frame.retain(|series| !series.is_blank());
    frame.extend(range("effort", |it| Some(&it.effort)));

    let mut further = Frame::new();
    further.push(Series::new("spent", Holds::Numbers, all().map(|it| it.spent)));
    further.extend(range("remaining", |it| it.remaining.as_ref()));
    further.extend(range("duration", |it| it.duration.as_ref()));
    further.extend(range("cost", |it| it.cost.as_ref()));
    further.push(Series::new("chance_within_budget", Holds::Numbers, all().map(|it| it.chance_within_budget)));
    for (place, first) in all().take(1).flat_map(|first| &first.at_most).enumerate() {
        let at_most = |what: &str, of: fn(&AtMost) -> Option<f64>| {
            Series::new(named(what, first.chance), Holds::Numbers, all().map(|it| of(it.at_most.get(place)?)))
        };
        further.push(at_most("effort_at_most", |it| Some(it.effort)));
        further.extend([at_most("cost_at_most", |it| it.cost), at_most("price", |it| it.price)]);
    }
    further.push(Series::new("outside", Holds::Texts, all().map(|it| listed(&it.outside))));
    further.push(Series::new("missing", Holds::Texts, all().map(|it| listed(&it.missing))));
    frame.extend(further.into_iter().filter(|series| !series.is_blank()));
    frame
}

/// The name of a column for one chance, as in the command's CSV.
fn named(what: &str, chance: Chance) -> String {
    format!("{what}_{chance}").replace('%', "")
}

/// A column of dates for each of the plan's chances, and a row for each of `finishes`.
fn done_by<'a>(plan: &Plan, finishes: impl Iterator<Item = &'a Vec<Finish>> + Clone) -> Frame {
    let column = |(place, finish): (usize, &Finish)| {
        let dates = finishes.clone().map(|own| Some(calendar::days(own.get(place)?.date?)));
        Series::new(named("done_by", finish.chance), Holds::Dates, dates)
    };
    plan.finish.iter().enumerate().map(column).collect()
}

/// When each open ticket will be done, and each release and epic.
fn parts(plan: &Plan) -> Vec<(&'static str, Frame)> {
    let mut tickets = vec![
        Series::new("row", Holds::Counts, plan.tickets.iter().map(|it| it.row)),
        Series::new("key", Holds::Texts, plan.tickets.iter().map(|it| &it.key)),
        Series::new("name", Holds::Texts, plan.tickets.iter().map(|it| &it.name)),
    ];
    tickets.extend(done_by(plan, plan.tickets.iter().map(|it| &it.finish)));
    let mut groups = vec![
        Series::new("kind", Holds::Texts, plan.groups.iter().map(|it| it.kind)),
        Series::new("name", Holds::Texts, plan.groups.iter().map(|it| &it.name)),
    ];
    groups.extend(done_by(plan, plan.groups.iter().map(|it| &it.finish)));
    vec![("tickets", tickets), ("groups", groups)]
}

/// What `effort plan` answers.
#[pyfunction]
pub fn plan(py: Python, sources: Vec<Source>, roles: &str, options: &str) -> Result<String> {
    let mut given = Options::new(options)?;
    let options = PlanOptions {
        roles: options::roles(roles)?,
        items: given.take("items")?,
        chances: given.list("chances")?,
        deadline: given.date("deadline")?,
        people: given.take("people")?,
        available: given.take("available")?,
        ..PlanOptions::default()
    };
    work::run(py, "planning", move |_| {
        let planned = effort::plan(&Source::sheet(&sources, &options.roles)?, &options)?;
        let finish = || planned.plan.finish.iter();
        Answer {
            table: vec![
                Series::new("chance", Holds::Numbers, finish().map(|it| it.chance)),
                Series::new("date", Holds::Dates, finish().map(|it| it.date.map(calendar::days))),
            ],
            tables: parts(&planned.plan),
            summary: planned.headline(),
            notes: worded(&planned.notes),
            warnings: Vec::from_iter(planned.plan.obstacle.map(|_| planned.headline())),
            html: planned.html(),
            data: serde_json::to_value(&planned.plan)?,
        }
        .to_json()
    })
}
