//! Finding the table in a grid: its header, and the rows that are projects.

use std::collections::HashSet;

use effort_core::{EffortUnit, SizeUnit};

use super::{Declared, Grid, Heading, Sheet};
use crate::{
    Decimal, Result,
    cells::{self, date::Day, number::Number},
    error::{numbered, quoted},
};

/// The header lies within this many filled rows of the top.
const TOP: usize = 50;
/// A subtotal covers this many rows at most.
const GROUP: usize = 1000;
/// Averages lie within this many rows of the bottom.
const BOTTOM: usize = 5;

impl Sheet {
    /// The table in a text file or a workbook, without the titles, remarks and totals around it.
    pub(crate) fn found_in(grid: Grid) -> Result<Self> {
        let header = header(&grid)?;
        let (mut rows, mut remarks, mut totals) = (Vec::new(), Vec::new(), Vec::new());
        let is_marked = |row: usize| is_comment(grid.cell(row, 0));
        let marks_are_comments =
            (header + 1..grid.len()).filter(|&row| is_marked(row)).count() * 2 < grid.len() - header;
        let is_wide = grid.filled(header).count() > 2;
        for row in header + 1..grid.len() {
            let is_lone_text = || grid.filled(row).nth(1).is_none() && grid.filled(row).all(is_prose);
            if (marks_are_comments && is_marked(row))
                || grid.row(row).eq(grid.row(header))
                || (row == header + 1 && is_units(&grid, row))
            {
                remarks.push(row);
            } else if is_total(&grid, header, row) || is_subtotal(&grid, &rows, row) {
                totals.push(row);
            } else if is_lone_text() && (is_wide || grid.written(row) < grid.written(header)) {
                remarks.push(row);
            } else {
                rows.push(row);
            }
        }
        let short = check_lengths(&grid, header, &rows)?;
        let lines = |rows: &[usize]| numbered("line", rows.iter().map(|&row| grid.line(row)));
        let notes = [
            (!remarks.is_empty()).then(|| format!("{}: skipped, as a remark and not a project", lines(&remarks))),
            (!totals.is_empty()).then(|| format!("{}: skipped, as a total and not a project", lines(&totals))),
            (!short.is_empty())
                .then(|| format!("{}: shorter than the header, so the last cells are missing", lines(&short))),
        ];
        let is_used = |&place: &usize| [header].iter().chain(&rows).any(|&row| !grid.cell(row, place).is_empty());
        let heading = |place| Heading::new(grid.cell(header, place), place, Declared::Nothing);
        let headings = (0..grid.width()).filter(is_used).map(heading).collect();
        let notes = notes.into_iter().flatten().collect();
        Ok(Self { notes, ..Self::assemble(grid, headings, rows)? })
    }
}

fn is_value(cell: &str) -> bool {
    Number::parse(cell).is_some() || Day::parse(cell).is_some()
}

fn is_prose(cell: &str) -> bool {
    !cells::is_missing(cell) && !is_value(cell)
}

/// A lone `h` is a rating as well as a unit, so it counts only beside another unit.
fn is_units(grid: &Grid, row: usize) -> bool {
    grid.filled(row).any(is_unit) && grid.filled(row).all(|cell| is_unit(cell) || matches!(cell, "h" | "d"))
}

/// Whether a cell fits a row of units under the header: `-`, `(h)`, `person-months`.
fn is_unit(cell: &str) -> bool {
    let is_bracketed = cell.starts_with(['(', '[']) && cell.ends_with([')', ']']) && !is_value(cell);
    let is_named = cell.len() > 1 && (cell.parse::<EffortUnit>().is_ok() || cell.parse::<SizeUnit>().is_ok());
    is_bracketed
        || is_named
        || cell.chars().all(|c| matches!(c, '-' | '–' | '=' | '%' | '#'))
        || matches!(cell, "points" | "people" | "count")
}

/// `#12` is an identifier and `#N/A` a missing cell.
fn is_comment(cell: &str) -> bool {
    cell.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
        && !cells::is_missing(cell)
}

/// The first of the rows with the most words and the fewest values.
fn header(grid: &Grid) -> Result<usize> {
    let count = |row, test: fn(&str) -> bool| grid.filled(row).filter(|cell| test(cell)).count() as isize;
    let wordiness = |row| count(row, is_prose) - 2 * count(row, is_value);
    let is_remark = |row| grid.cell(row, 0).starts_with("# ") && grid.written(row) < grid.written(grid.len() - 1);
    let rows = (0..grid.len().min(TOP)).filter(|&row| !is_remark(row));
    // The first rows of a table of labels are all words too, but nothing below the numbers is a header.
    let first_wide = rows.clone().find(|&row| grid.filled(row).count() * 2 > grid.width() && wordiness(row) > 0);
    let end = first_wide.and_then(|first| (first..grid.len()).find(|&row| count(row, is_value) > 1)).unwrap_or(TOP);
    let row = rows.take_while(|&row| row <= end).min_by_key(|&row| -wordiness(row));
    let row = row.ok_or_else(|| grid.error("the file is empty"))?;
    if count(row, is_value) > count(row, is_prose) {
        return Err(grid.error("there is no header: add a first row that names the columns"));
    }
    Ok(row)
}

/// Whether a row holds nothing but numbers under a label such as "Total".
fn is_total(grid: &Grid, header: usize, row: usize) -> bool {
    const SUMS: &[&str] =
        &["total", "totals", "grand total", "subtotal", "sub-total", "sum", "summe", "gesamt", "totaal", "totale"];
    const AVERAGES: &[&str] = &["average", "avg", "mean", "median", "min", "max", "count", "overall"];
    let Some((place, label)) = grid.row(row).enumerate().find(|(_, cell)| cell.starts_with(char::is_alphabetic)) else {
        return false;
    };
    let label = label.split_once('(').map_or(label, |(label, _)| label).trim_end_matches([':', ' ']);
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(label));
    let stands_alone = || grid.filled(row).filter(|cell| is_prose(cell)).count() == 1;
    // "Average" is also a rating, but not in a column where every other row has its own name.
    let is_among_names = || {
        let above: HashSet<&str> = (header + 1..row).map(|row| grid.cell(row, place)).collect();
        above.len() > 4 && above.len() * 10 >= (row - header - 1) * 8
    };
    (is_among(SUMS) && (place == 0 || stands_alone()))
        || (row + BOTTOM >= grid.len() && is_among(AVERAGES) && stands_alone() && is_among_names())
}

/// Whether a row such as "Web total" sums the `projects` just above it, which a project "Total Recall" does not.
fn is_subtotal(grid: &Grid, projects: &[usize], row: usize) -> bool {
    /// The labels of a total stand in the first columns.
    const LABELS: usize = 3;
    let says_total = |cell: &str| {
        cell.split([' ', ':'])
            .any(|word| ["total", "totals", "subtotal"].iter().any(|total| total.eq_ignore_ascii_case(word)))
    };
    let sums = |mark| {
        let number =
            |row, place| Number::parse(grid.cell(row, place)).and_then(|number| number.under(mark)).unwrap_or(0.0);
        let Some(place) = (0..grid.row(row).len()).max_by(|&a, &b| number(row, a).total_cmp(&number(row, b))) else {
            return false;
        };
        let (total, mut sum) = (number(row, place), 0.0);
        let running = projects.iter().rev().take(GROUP).map(|&above| {
            sum += number(above, place);
            sum
        });
        running.take_while(|&sum| sum < 1.01 * total).skip(1).any(|sum| (sum / total - 1.0).abs() < 1e-9)
    };
    let stands_alone = || {
        grid.filled(row).count() < projects.last().map_or(0, |&above| grid.filled(above).count())
            || grid.filled(row).filter(|cell| is_prose(cell)).count() == 1
    };
    grid.row(row).take(LABELS).any(|cell| cell.len() > 5 && says_total(cell))
        && stands_alone()
        && [Decimal::Point, Decimal::Comma].into_iter().any(sums)
}

/// Refuses a row with more cells than the header, whose cells have slid, and lists those with fewer.
fn check_lengths(grid: &Grid, header: usize, rows: &[usize]) -> Result<Vec<usize>> {
    let expected = grid.written(header);
    if let Some(&row) = rows.iter().find(|&&row| grid.row(row).len() > expected) {
        return Err(grid.error(format_args!(
            "line {} has {} cells, but the header on line {} has {expected}, so {} has no column; \
             put a cell that holds the delimiter in double quotes, or name the delimiter with --delimiter",
            grid.line(row),
            grid.row(row).len(),
            grid.line(header),
            quoted(grid.row(row).last().unwrap_or_default()),
        )));
    }
    Ok(rows.iter().copied().filter(|&row| grid.written(row) < grid.row(header).len()).collect())
}
