//! Rows as a table for people, and as `comparison.csv`.

use std::path::Path;

use effort_core::{
    Target,
    exhibit::{Cell, Table},
};
use effort_files::escape_formula;
use effort_study::{number_cell, write_csv};

use crate::{Agreement, OverSeeds, Paper, Quantity, Result, Row, Verdicts};

/// The median over seeds, followed by the range if there is one.
pub(crate) fn seeds_cell(quantity: Quantity, figure: &OverSeeds) -> Cell {
    let median = quantity.cell(figure.median());
    match figure.spread() {
        Some((low, high)) => format!("{median} ({} to {})", quantity.cell(Some(low)), quantity.cell(Some(high))).into(),
        None => median,
    }
}

/// A heading, and what it shows of a row.
type TableColumn<'a> = (&'a str, &'a dyn Fn(&Row) -> Cell);

/// Rows for people to read, without the columns that say nothing.
pub fn comparison_table<'a>(title: &str, rows: impl IntoIterator<Item = &'a Row>) -> Table {
    let rows: Vec<&Row> = rows.into_iter().collect();
    let text = |text: &str| if text.is_empty() { Cell::Empty } else { text.into() };
    let has_tables = rows.iter().any(|row| row.table != rows[0].table);
    let has_targets = rows.iter().any(|row| row.target.is_some_and(|target| target != Target::Effort));
    let columns: [TableColumn; 13] = [
        ("table", &|row| has_tables.then_some(row.table.as_str()).into()),
        ("dataset", &|row| text(&row.dataset)),
        ("subset", &|row| text(&row.subset)),
        ("model", &|row| text(&row.model)),
        ("variant", &|row| text(&row.variant)),
        ("target", &|row| row.target.filter(|_| has_targets).map(|target| target.to_string()).into()),
        ("measure", &|row| row.measure.label().into()),
        ("printed", &|row| row.measure.cell(row.printed.as_ref().map(|printed| printed.value))),
        ("as published", &|row| seeds_cell(row.measure, &row.as_published)),
        ("agreement", &|row| row.agreement().map(|agreement| agreement.to_string()).into()),
        ("leak-free", &|row| seeds_cell(row.measure, &row.leak_free)),
        ("default mode", &|row| seeds_cell(row.measure, &row.default_mode)),
        ("note", &|row| text(&row.note)),
    ];
    let shown: Vec<_> = columns.iter().filter(|(_, cell)| rows.iter().any(|row| cell(row) != Cell::Empty)).collect();
    let mut table = Table::new(title, shown.iter().map(|(name, _)| *name));
    rows.iter().for_each(|row| table.push(shown.iter().map(|(_, cell)| cell(row))));
    table
}

const HEADER: &str = "paper,table,dataset,subset,model,variant,target,measure,printed,as_published,leak_free,\
    default_mode,as_published_low,as_published_high,leak_free_low,leak_free_high,default_mode_low,default_mode_high,\
    seeds,printed_in_range,reading,verdict,note";

/// Writes the rows of one or more papers as `comparison.csv`.
pub fn write_comparison<'a>(path: &Path, papers: impl IntoIterator<Item = (Paper, &'a [Row])>) -> Result<()> {
    let lines = papers.into_iter().flat_map(|(paper, rows)| {
        let verdicts = Verdicts::of(rows);
        rows.iter().map(move |row| line(paper, row, &verdicts))
    });
    Ok(write_csv(path, HEADER.split(','), lines)?)
}

fn line<'a>(paper: Paper, row: &'a Row, verdicts: &Verdicts<'a>) -> Vec<String> {
    let text = |text: &str| escape_formula(text).into_owned();
    let Row { table, dataset, subset, model, variant, measure, reading, note, .. } = row;
    let target = row.target.map_or_default(|target| target.to_string());
    let in_range = row.agreement().map(|agreement| (agreement <= Agreement::Inside).to_string());
    let verdict = verdicts.on(row).map_or_default(|verdict| verdict.name());

    let mut cells = Vec::from([paper.name(), table, dataset, subset, model, variant, &target].map(text));
    cells.extend([measure.to_string(), number_cell(row.printed.as_ref().map(|printed| printed.value))]);
    cells.extend(row.ours().map(|figure| number_cell(figure.median())));
    for (low, high) in row.ours().map(|figure| figure.range().unzip()) {
        cells.extend([low, high].map(number_cell));
    }
    cells.extend([row.as_published.values().len().to_string(), in_range.unwrap_or_default()]);
    cells.extend([reading, verdict, note].map(text));
    cells
}
