//! Every model's fit and predict.

use anyhow::{Context, Result};
use effort_benches::{Agreement, Job, Outcome, Row, Step, Synthetic};
use effort_core::{
    Entry, Projects,
    conformance::{Ratings, sample},
    measures::Measure,
};
use serde_json::{Value, json};

use crate::bench::Bench;

/// The parameters that make a model's fit one fit that its peer can repeat, if it has a peer. Other models keep their
/// defaults, tuning included.
fn like_its_peer(name: &str, projects: usize) -> Option<(Value, Agreement)> {
    // Early stopping would give the two sides different numbers of steps.
    let network = json!({ "networks": 1, "stopping": "never", "epochs": (5000 / projects).clamp(2, 50) });
    Some(match name {
        "median" | "power-law" | "atlm" | "lp4ee" => (json!({}), Agreement::Exact),
        "analogy" => (json!({ "k": 3, "weighting": "equal" }), Agreement::Exact),
        "lasso" => (json!({ "alpha": 0.02 }), Agreement::Exact),
        "svr-linear" => (json!({ "c": 1.0, "gamma": 1.0 }), Agreement::Exact),
        "svr-quadratic" | "svr-cubic" | "svr-rbf" => (json!({ "c": 2.0, "gamma": 0.1 }), Agreement::Exact),
        "kelm" => (json!({ "gamma": 0.01, "lambda": 0.1 }), Agreement::Exact),
        "grnn" => (json!({ "spread": 0.7, "inputs": "all" }), Agreement::Exact),
        "forest" => (json!({ "trees": 100 }), Agreement::Random),
        "boosting" => (json!({ "rounds": 100 }), Agreement::Random),
        "elm-rf" => (json!({}), Agreement::Random),
        "mlp" | "dfcnn" | "fractal" => (network, Agreement::Random),
        "mlp-rf" | "dfcnn-rf" | "fractal-rf" => {
            let nested = network.as_object()?.iter().map(|(name, value)| (format!("extractor.{name}"), value.clone()));
            (nested.collect(), Agreement::Random)
        }
        _ => return None,
    })
}

/// `entry` with the parameters of a JSON object.
pub fn with(entry: &Entry, parameters: &Value) -> Result<Entry> {
    let mut entry = entry.clone();
    for (name, value) in parameters.as_object().into_iter().flatten() {
        entry.set(name, value.clone())?;
    }
    Ok(entry)
}

pub fn run(bench: &mut Bench) -> Result<Vec<Row>> {
    let session = bench.session;
    let all = effort::catalogue();
    let models = if session.models.is_empty() { all } else { all.select(&session.models)? };
    let mut rows = Vec::new();
    for columns in [5, 30] {
        for &projects in session.either(&[15, 100, 500, 5000][..], &[15, 100]) {
            let (size, seed) = (format!("{projects} × {columns}"), bench.seed(&format!("{projects}x{columns}")));
            let sets = Synthetic::pair(projects, projects, columns, seed);
            let data = Synthetic::save(&sets, &session.folder, &format!("models-{projects}x{columns}"))?;
            // A COCOMO model needs its own ratings, whose number is nearer the wider size.
            let rated = |ratings| ["training", "test"].map(|name| sample(ratings, projects, seed.split(name)));
            let mut candidates = vec![[sets[0].projects()?, sets[1].projects()?]];
            candidates.extend([Ratings::Cocomo2, Ratings::Cocomo81].map(rated).into_iter().filter(|_| columns > 5));

            for entry in models.entries() {
                let peer = like_its_peer(&entry.name, projects);
                let entry = with(entry, peer.as_ref().map_or(&Value::Null, |(parameters, _)| parameters))?;
                let usable = candidates.iter().find(|[history, _]| entry.applies(history).is_ok());
                let outcomes = match (usable, entry.applies(&candidates[0][0])) {
                    (Some(pair), _) => time(bench, &entry, &size, pair).context(format!("{} on {size}", entry.name))?,
                    (None, refusal) => {
                        let reason = Outcome::Skipped(refusal.err().map_or_default(|error| error.to_string()));
                        vec![(Step::Fit, reason.clone()), (Step::Predict, reason)]
                    }
                };
                for (step, ours) in outcomes {
                    let mut row = Row { step: Some(step), ..Row::new(&entry.name, &size, ours) };
                    if let (Some((_, agreement)), Some(_)) = (&peer, usable) {
                        // With fewer projects than columns, a linear fit has many solutions that are equally good.
                        let checked = step == Step::Predict && projects > columns;
                        let (name, parameters, data) = (entry.name.clone(), entry.parameters(), data.clone());
                        let agreement = if checked { *agreement } else { Agreement::Unchecked };
                        row = row.against(Job::Model { name, parameters, step, data }, agreement);
                    }
                    rows.push(row);
                }
            }
        }
    }
    Ok(rows)
}

fn time(bench: &mut Bench, entry: &Entry, size: &str, [history, test]: &[Projects; 2]) -> Result<Vec<(Step, Outcome)>> {
    let (name, seed) = (format!("{}/{size}", entry.name), bench.seed("fit"));
    let Some(fit) = bench.try_time(&format!("{name}/fit"), || entry.fit(history, seed))? else { return Ok(Vec::new()) };
    let predict = bench.try_time(&format!("{name}/predict"), || fit.output.predict(test.inputs()))?;
    let predict = predict.map(|timed| timed.outcome(Measure::Malr.of(test.effort(), &timed.output.effort)));
    Ok([(Step::Fit, fit.outcome(None))].into_iter().chain(predict.map(|outcome| (Step::Predict, outcome))).collect())
}
