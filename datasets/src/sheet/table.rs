//! Finding the table in a grid: its header, and the rows that are projects.

use std::collections::HashSet;

use super::{Declared, Grid, Heading, Sheet};
use crate::{
    Result,
    cells::{self, date::Day, number::Number},
    error::{numbered, quoted},
};

/// The header lies within this many filled rows of the top.
const TOP: usize = 50;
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
            if (marks_are_comments && is_marked(row)) || grid.row(row).eq(grid.row(header)) {
                remarks.push(row);
            } else if is_total(&grid, header, row) {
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
