//! Finding the header, which may take two rows.

use effort_core::{EffortUnit, SizeUnit, same_name};

use super::grid::Grid;
use crate::{Cell, Result, ShortUnit, vocabulary::Words};

/// The header lies within this many filled rows of the top.
const TOP: usize = 50;

pub(super) struct Header {
    /// The row with the most names.
    pub(super) row: usize,
    /// The first row under the header.
    pub(super) body: usize,
    /// The name in each place, which may be empty.
    pub(super) names: Vec<String>,
    /// The row of units under the names, if there is one.
    pub(super) units: Option<usize>,
}

impl Header {
    pub(super) fn find(grid: &Grid) -> Result<Self> {
        let row = wordiest(grid)?;
        let pair = [row.checked_sub(1), Some(row)].into_iter().flatten().find(|&upper| is_pair(grid, upper));
        let (body, names) = match pair {
            Some(upper) => (upper + 2, joined(grid, upper)),
            None => (row + 1, grid.row(row).map(|cell| cell.shown().into_owned()).collect()),
        };
        let units = Some(body).filter(|&row| row < grid.len() && is_units(grid, row));
        Ok(Self { row, body, names, units })
    }

    /// The header of a grid whose first row is known to hold these `names`, and which has further rows.
    pub(super) fn known(grid: &Grid, names: Vec<String>) -> Self {
        Self { row: 0, body: 1, names, units: is_units(grid, 1).then_some(1) }
    }

    pub(super) fn name(&self, place: usize) -> &str {
        self.names.get(place).map_or("", String::as_str)
    }

    /// A column's words, with the unit of time that stands under its name.
    pub(super) fn words_with_unit(&self, grid: &Grid, place: usize) -> Option<Words> {
        let unit = grid.cell(self.units?, place).text().trim_matches(['(', ')', '[', ']']);
        let is_time = unit.parse::<EffortUnit>().is_ok() || unit.parse::<ShortUnit>().is_ok();
        is_time.then(|| Words::of(&format!("{} {unit}", self.name(place))))
    }
}

fn count(grid: &Grid, row: usize, test: fn(Cell) -> bool) -> isize {
    grid.filled(row).filter(|&cell| test(cell)).count() as isize
}

fn values(grid: &Grid, row: usize) -> isize {
    count(grid, row, |cell| cell.is_value())
}

fn words(grid: &Grid, row: usize) -> isize {
    count(grid, row, |cell| cell.is_prose())
}

/// The first of the rows with the most words and the fewest values.
fn wordiest(grid: &Grid) -> Result<usize> {
    let wordiness = |row| words(grid, row) - 2 * values(grid, row);
    let is_remark =
        |row| grid.cell(row, 0).text().starts_with("# ") && grid.written(row) < grid.written(grid.len() - 1);
    let rows = (0..grid.len().min(TOP)).filter(|&row| !is_remark(row));
    // The first rows of a table of labels are all words too, but nothing below the numbers is a header.
    let first_wide = rows.clone().find(|&row| grid.filled(row).count() * 2 > grid.used() && wordiness(row) > 0);
    let end =
        first_wide.and_then(|first| (first..grid.len().min(TOP)).find(|&row| values(grid, row) > 1)).unwrap_or(TOP);
    let row = rows.take_while(|&row| row <= end).min_by_key(|&row| -wordiness(row));
    let row = row.ok_or_else(|| grid.error("the file is empty; save or export it again"))?;
    if values(grid, row) > words(grid, row) {
        return Err(grid.error("there is no header: add a first row that names the columns"));
    }
    Ok(row)
}

/// Whether `upper` and the row under it name the columns together, as `Hours` does above `Estimated` and `Actual`.
fn is_pair(grid: &Grid, upper: usize) -> bool {
    let (lower, first) = (upper + 1, upper + 2);
    if first >= grid.len() || grid.line(lower) != grid.line(upper) + 1 || values(grid, upper) + values(grid, lower) > 0
    {
        return false;
    }
    let (above, below) = (|place| grid.cell(upper, place), |place| grid.cell(lower, place));
    // A name that spans several columns stands over the first of them, or over each.
    let spans = |place: usize| {
        let is_wide = above(place + 1).is_empty() || above(place + 1) == above(place);
        above(place).is_prose() && below(place).is_prose() && is_wide && below(place + 1).is_prose()
    };
    let holds_values = |place: usize| (first..grid.len().min(TOP)).any(|row| grid.cell(row, place).is_value());
    let heads_values = |place: usize| spans(place) && (holds_values(place) || holds_values(place + 1));
    let is_title = grid.filled(upper).count() == 1 && !above(0).is_empty();
    !is_title && !is_units(grid, lower) && (0..grid.row(upper).len()).any(heads_values)
}

/// The names that two rows give. The upper name is kept only where the lower one needs it.
fn joined(grid: &Grid, upper: usize) -> Vec<String> {
    let lower = upper + 1;
    let below = |place| grid.cell(lower, place).text();
    let places = 0..grid.row(upper).len().max(grid.row(lower).len());
    let mut above = "";
    let name = |place: usize| {
        let (own, name) = (grid.cell(upper, place).text(), below(place));
        above = if own.is_empty() && !name.is_empty() { above } else { own };
        let recurs = || places.clone().any(|other| other != place && same_name(below(other), name));
        match name {
            "" => own.to_owned(),
            _ if same_name(above, name) => std::mem::take(&mut above).to_owned(),
            _ if needs_subject(name) || Words::of(above).is_qualifier() || recurs() => format!("{above} {name}"),
            _ => name.to_owned(),
        }
    };
    places.clone().map(name).collect()
}

/// Whether a name leaves open what it counts, as `Actual` and `Days` do, and `Hours` does not.
fn needs_subject(name: &str) -> bool {
    let words = Words::of(name);
    words.is_qualifier() && !words.has("hours effort")
}

/// A lone `h` is a rating as well as a unit, so it counts only beside another unit.
fn is_units(grid: &Grid, row: usize) -> bool {
    grid.filled(row).any(is_unit) && grid.filled(row).all(|cell| is_unit(cell) || matches!(cell.text(), "h" | "d"))
}

/// Whether a cell fits a row of units under the header: `-`, `(h)`, `person-months`.
fn is_unit(cell: Cell) -> bool {
    let text = cell.text();
    let is_bracketed = text.starts_with(['(', '[']) && text.ends_with([')', ']']) && !cell.is_value();
    let is_named =
        text.parse::<EffortUnit>().is_ok() || text.parse::<SizeUnit>().is_ok() || text.parse::<ShortUnit>().is_ok();
    is_bracketed
        || (is_named && text.len() > 1)
        || (!text.is_empty() && text.chars().all(|c| matches!(c, '-' | '–' | '=' | '%' | '#')))
        || matches!(text, "points" | "people" | "count")
}
