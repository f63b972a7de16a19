//! Table 8, and the best parameters of Tables A1 to A8.

use effort_core::{
    Target,
    exhibit::{Cell, Exhibit, Section, Table},
    measures::Measure,
};
use effort_study::Results;
use serde::Deserialize;

use super::{
    benchmark::Benchmark,
    grid::Searched,
    leak_free,
    method::{MEASURES, Method},
};
use crate::{PublishedRun, PublishedSplit, Reproduction, Row};

/// One cell of Table 8, with the parameters that the paper's appendix gives for it.
#[derive(Deserialize)]
pub(super) struct Printed {
    pub dataset: String,
    pub model: Method,
    pub measure: Measure,
    pub score: f64,
    pub parameters: String,
}

pub(super) fn printed() -> Vec<Printed> {
    let reader = csv::Reader::from_reader(include_str!("printed.csv").as_bytes());
    reader.into_deserialize().collect::<Result<_, _>>().expect("the embedded table is well formed")
}

/// The rows, splits, predictions and sections that the grid gives.
pub(super) fn compare(benchmarks: &[Benchmark], searched: &[Searched], results: &Results) -> Reproduction {
    let (printed, mut reproduction) = (printed(), Reproduction::default());
    let mut parameters = Method::ALL.map(|method| {
        Table::new(format!("Table {}: {method}", method.table()), ["dataset", "measure", "printed", "as published"])
    });
    let mut scores = Vec::new();
    for (benchmark, searched) in benchmarks.iter().zip(searched) {
        let dataset = benchmark.name();
        let [train, test] = [&benchmark.fold.train, &benchmark.fold.test].map(|rows| benchmark.rows_at(rows));
        let header = ["model", "figure"].into_iter().chain(MEASURES.map(Measure::label));
        let mut table = Table::new(format!("Table 8: {dataset}"), header);
        for (&method, optima) in &searched.optima {
            let model = method.to_string();
            let rows = MEASURES.map(|measure| {
                let is_it = |cell: &&Printed| (&*cell.dataset, cell.model, cell.measure) == (dataset, method, measure);
                let printed = printed.iter().find(is_it).filter(|_| benchmark.is_own);
                let optimum = optima.by(measure);
                let points =
                    [printed.map(|cell| cell.parameters.clone()), optimum.map(|best| best.point.describe(method))];
                let names = [dataset, measure.label()].map(Cell::from);
                parameters[method as usize].push(names.into_iter().chain(points.map(Cell::from)));
                reproduction.predictions.extend(optimum.map(|best| PublishedRun {
                    dataset: dataset.to_owned(),
                    subset: String::new(),
                    model: model.clone(),
                    variant: format!("best {measure}: {}", best.point.describe(method)),
                    target: Target::Effort,
                    rows: test.clone(),
                    actual: benchmark.actual(),
                    predicted: best.predicted.clone(),
                }));
                Row::new(8, dataset, &model, measure)
                    .printed(printed.map(|cell| cell.score))
                    .as_published(optima.score(measure))
                    .leak_free(leak_free::score(results, dataset, &model, measure))
            });
            push_figures(&mut table, &model, &rows);
            reproduction.rows.extend(rows);
        }
        scores.push(table);
        reproduction.splits.push(PublishedSplit { dataset: dataset.to_owned(), variant: String::new(), train, test });
    }
    let letters = "e is epochs, n the width, f filters, s trees, d their depth and r their seed. Of equal configurations, \
        the first is shown. The random numbers are not the paper's, so only KELM's parameters can be expected to agree.";
    reproduction.sections.extend(section("The best score of each method", None, scores));
    reproduction.sections.extend(section("The best parameters", Some(letters), parameters));
    reproduction
}

/// Adds a line for each of the three kinds of figure that `rows` have.
fn push_figures(table: &mut Table, model: &str, rows: &[Row; 5]) {
    let kinds = [
        ("printed", rows.each_ref().map(|row| row.printed)),
        ("as published", rows.each_ref().map(|row| row.as_published)),
        ("leak-free", rows.each_ref().map(|row| row.leak_free)),
    ];
    for (kind, figures) in kinds.into_iter().filter(|(_, figures)| figures.iter().any(Option::is_some)) {
        table.push([model, kind].map(Cell::from).into_iter().chain(figures.map(Cell::from)));
    }
}

fn section(title: &str, text: Option<&str>, tables: impl IntoIterator<Item = Table>) -> Option<Section> {
    let tables: Vec<Exhibit> = tables.into_iter().filter(|table| !table.rows.is_empty()).map(Exhibit::from).collect();
    let text = text.map(|text| Exhibit::Text(text.to_owned()));
    (!tables.is_empty())
        .then(|| Section { title: title.to_owned(), exhibits: text.into_iter().chain(tables).collect() })
}
