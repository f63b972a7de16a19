//! The paper's tables, from the outcomes.

use effort_core::measures::Measure::{Mae, Mmre, Pearson, Pred25, Pred30, Pred50, R2, Sa, Spearman};
use effort_taguchi::Activation;

use super::{BANDS, NETWORKS, printed};
use crate::{
    Row,
    presentation::percent,
    taguchi_bands::{BAND_CONSTANT, Method, Outcome, band_mean, constant_left_out},
};

/// Each table's number or name, and its title.
pub(super) const TITLES: [(&str, &str); 7] = [
    ("5", "Table 5: MMRE in each band, and the mean over bands"),
    ("6", "Table 6: sigmoid against tanh, by the mean MMRE over bands"),
    ("7", "Table 7: correlation of actual and estimated effort"),
    ("8", "Table 8: PRED"),
    ("9", "Table 9: support vector regression"),
    ("text", "Iterations"),
    ("accuracy", "MAE and standardised accuracy, which the paper does not report"),
];

/// The rows of every table that one outcome gives.
pub(super) fn rows(outcome: &Outcome) -> Vec<Row> {
    let mut rows = match &outcome.rival.method {
        Method::Network(estimator) => network(outcome, estimator.activation),
        Method::Svr { .. } => return svr(outcome),
        Method::Constant | Method::Entry => [outcome.mean("5")].into_iter().chain(left_out(outcome)).collect(),
    };
    if outcome.phase.name != "training" {
        rows.extend([Mae, Sa].map(|measure| outcome.pooled("accuracy", measure)));
    }
    rows
}

fn network(outcome: &Outcome, activation: Activation) -> Vec<Row> {
    let phase = printed::PHASES.iter().position(|&phase| phase == outcome.phase.name);
    let network = NETWORKS.iter().position(|(name, _)| *name == outcome.rival.contestant.model);
    let place = phase.zip(network).filter(|_| outcome.experiment.is_papers);
    let mean = place.map(|(p, n)| percent(printed::MEAN_MMRE[p][n][usize::from(activation == Activation::Tanh)]));
    let (mut rows, iterations) = (vec![outcome.mean("6").printed(mean)], outcome.iterations("text", &BANDS));
    if activation == Activation::Tanh {
        return [rows, iterations].concat();
    }
    for (band, row) in outcome.bands("5", &BANDS).into_iter().enumerate() {
        rows.push(row.printed(place.map(|(p, n)| percent(printed::BAND_MMRE[p][n][band]))));
    }
    rows.push(outcome.mean("5").printed(mean));
    for (column, measure) in [Pearson, Spearman].into_iter().enumerate() {
        rows.push(outcome.pooled("7", measure).printed(place.map(|(p, n)| printed::CORRELATION[p][n][column])));
    }
    for (column, measure) in [Pred25, Pred30, Pred50].into_iter().enumerate() {
        rows.push(outcome.pooled("8", measure).printed(place.map(|(p, n)| percent(printed::PRED[p][n][column]))));
    }
    let in_training = place.is_some_and(|(phase, _)| phase == 0);
    rows.extend(iterations.into_iter().zip(printed::ITERATIONS).map(|(row, n)| row.printed(in_training.then_some(n))));
    rows
}

fn svr(outcome: &Outcome) -> Vec<Row> {
    let found = printed::SVR.iter().find(|(name, ..)| *name == outcome.rival.contestant.model);
    let figures = match outcome.phase.name {
        "training" => found.filter(|_| outcome.experiment.is_papers),
        "testing" => None,
        _ => return Vec::new(),
    };
    vec![
        outcome.pooled("9", R2).printed(figures.map(|figures| figures.1)),
        outcome.pooled("9", Mmre).printed(figures.map(|figures| percent(figures.2))),
    ]
}

/// The band's constant over the whole dataset, each project left out of its own.
fn left_out(outcome: &Outcome) -> Option<Row> {
    let experiment = outcome.experiment;
    (outcome.rival.contestant.model == BAND_CONSTANT && outcome.phase.name == experiment.phases[0].name).then(|| {
        let (actual, predicted) = constant_left_out(experiment.dataset.projects.effort(), &experiment.cuts);
        outcome.mean("5").subset("leave-one-out").as_published(band_mean(&actual, &predicted, &experiment.cuts))
    })
}
