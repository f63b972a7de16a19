//! Tables 7 to 9, with each error on logarithms and in real units.

use effort_core::{
    exhibit::{Cell, Exhibit, Section, Table},
    measures::Measure,
};
use effort_study::{Results, Task};

use super::experiment::{Experiment, MEASURES, Method, PRINTED_R2};
use crate::{PublishedRun, Quantity, Request, Row};

/// What an error is taken on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Logarithms,
    RealUnits,
}

impl Scale {
    const BOTH: [Self; 2] = [Self::Logarithms, Self::RealUnits];

    fn name(self) -> &'static str {
        if self == Self::Logarithms { "on logarithms" } else { "in real units" }
    }

    pub fn variant(self, experiment: Experiment) -> String {
        format!("{} {}", experiment.name(), self.name())
    }

    /// A measure, from the logarithms of the actual and the predicted values.
    pub fn score(self, measure: Measure, actual: &[f64], predicted: &[f64]) -> Option<f64> {
        let pairs = actual.iter().copied().zip(predicted.iter().copied());
        let (actual, predicted): (Vec<f64>, Vec<f64>) = match self {
            Self::RealUnits => pairs.map(|(actual, predicted)| (actual.exp(), predicted.exp())).unzip(),
            // A value of 1 has the logarithm 0, and no error is relative to that.
            Self::Logarithms => match measure {
                Measure::Mmre | Measure::Pred20 => pairs.filter(|(actual, _)| actual.abs() > 1e-9).unzip(),
                Measure::Mmer => pairs.filter(|(_, predicted)| predicted.abs() > 1e-9).unzip(),
                _ => pairs.unzip(),
            },
        };
        measure.of(&actual, &predicted)
    }
}

/// The rows of one experiment on one task.
pub(super) fn rows(
    experiment: Experiment,
    task: &Task,
    runs: &[(Method, PublishedRun)],
    results: &Results,
    request: &Request,
) -> Vec<Row> {
    let mut rows = Vec::new();
    for (method, printed) in experiment.printed().into_iter().filter(|(method, _)| request.wants_model(method.parent()))
    {
        let published = runs.iter().find(|(other, _)| *other == method).map(|(_, run)| run);
        let leak_free = results.trial(&task.name, &experiment.leak_free_name(method)).map(|trial| {
            let (actual, predicted) = trial.pairs(experiment.target());
            [actual, predicted].map(|values| values.into_iter().map(f64::ln).collect::<Vec<_>>())
        });
        let r2 =
            ((experiment, method) == (Experiment::Duration, Method::AnfisGrid)).then_some((Measure::R2, PRINTED_R2));
        for scale in Scale::BOTH {
            rows.extend(MEASURES.into_iter().zip(printed).chain(r2).map(|(measure, printed)| {
                Row::new(experiment.table(), &task.name, method.name(), measure)
                    .variant(scale.variant(experiment))
                    .target(experiment.target())
                    .printed((scale == Scale::Logarithms && !task.is_synthetic()).then_some(printed))
                    .as_published(published.and_then(|run| scale.score(measure, &run.actual, &run.predicted)))
                    .leak_free(
                        leak_free.as_ref().and_then(|[actual, predicted]| scale.score(measure, actual, predicted)),
                    )
            }));
        }
    }
    rows
}

/// An experiment's rows as two tables, with a line for each dataset and model.
pub(super) fn section(experiment: Experiment, rows: &[Row], synthetic: bool) -> Option<Section> {
    let label = if synthetic { ", on SYNTHETIC projects" } else { "" };
    let title = format!("Table {}: {} from {}{label}", experiment.table(), experiment.target(), experiment.name());
    let mut exhibits: Vec<Exhibit> = Scale::BOTH.map(|scale| table(experiment, scale, rows).into()).into();
    if experiment == Experiment::Duration && !synthetic {
        let text = format!(
            "The paper also gives ANFIS an R² of {PRINTED_R2}, by a formula that it prints upside down. Ours, \
            1 - RSS / TSS, is in comparison.csv. The printed MMRE of 38.02 is probably a percentage."
        );
        exhibits.push(Exhibit::Text(text));
    }
    (!rows.is_empty()).then_some(Section { title, exhibits })
}

fn table(experiment: Experiment, scale: Scale, rows: &[Row]) -> Table {
    let pairs = MEASURES.into_iter().flat_map(|measure| [measure.label(), "leak-free"]);
    let title = format!("Errors {}: each as published, then leak-free", scale.name());
    let mut table = Table::new(title, ["dataset", "model"].into_iter().chain(pairs));
    let variant = scale.variant(experiment);
    let is_shown = |row: &&Row| row.variant == variant && row.measure != Quantity::Measure(Measure::R2);
    let shown: Vec<&Row> = rows.iter().filter(is_shown).collect();
    let mut push = |dataset: &str, line: &[&Row], figures: fn(&Row) -> [Option<f64>; 2]| {
        let cells = line.iter().flat_map(|row| figures(row).map(Cell::from));
        table.push([dataset.into(), line[0].model.as_str().into()].into_iter().chain(cells));
    };
    let lines = || shown.chunks(MEASURES.len());
    for line in lines().filter(|line| line[0].dataset == shown[0].dataset && line[0].printed.is_some()) {
        push("printed (ISBSG 10)", line, |row| [row.printed, None]);
    }
    lines().for_each(|line| push(&line[0].dataset, line, |row| [row.as_published, row.leak_free]));
    table
}
