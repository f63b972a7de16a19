//! Finding the table in a grid: which rows under the header are projects.

use foldhash::{HashMap, HashSet};

use super::{footers::Footers, grid::Grid, header::Header, outline::Outline};
use crate::{
    Cell, LineDecision, Note, Result, Setting, Sheet,
    error::quoted,
    table::{Heading, Row},
};

/// The table in a text file or a workbook's sheet, without the titles, remarks and totals around it.
pub(super) fn table(mut grid: Grid) -> Result<Sheet> {
    let header = Header::find(&grid)?;
    let (rows, notes) = projects(&grid, &header)?;
    let headings = headings(&mut grid, &header, &rows);
    let mut sheet = Sheet::assemble(&grid.file, headings, Row::all(rows.iter().map(|&row| (row, grid.line(row)))));
    sheet.notes = notes;
    Ok(sheet.with_tree_flattened())
}

impl Sheet {
    /// A data frame without the empty rows, remarks and totals that a file's reader skips. The other rows keep their
    /// numbers.
    ///
    /// ```
    /// use effort_sheets::{Cell, Cells, Sheet};
    /// let tasks: Cells = ["Login", "Search", "Export", "Total"].map(Cell::Text).into_iter().collect();
    /// let frame = Sheet::from_columns("frame", [("task", tasks), ("hours", Cells::numbers([4.0, 9.0, 6.0, 19.0]))])?;
    /// assert_eq!(frame.without_footers()?.texts("task")?, ["Login", "Search", "Export"]);
    /// # Ok::<(), effort_sheets::Error>(())
    /// ```
    pub fn without_footers(&self) -> Result<Self> {
        let names: Vec<String> = self.columns().map(|column| self.as_written(column).name).collect();
        let mut grid = Grid::new(&self.source);
        grid.push(0, Some(names.len()), names.iter().map(|name| Cell::Text(name)).enumerate())?;
        // Each row stands on the line of its place, counted from 1.
        for row in 0..self.len() {
            grid.push(row + 1, Some(names.len()), self.columns().map(|column| (column, self.cell(row, column))))?;
        }
        if grid.len() < 2 {
            return Ok(self.clone());
        }
        let (rows, notes) = projects(&grid, &Header::known(&grid, names))?;
        let mut sheet = self.select(&Vec::from_iter(rows.into_iter().map(|row| grid.line(row) - 1)));
        sheet.notes.extend(notes);
        Ok(sheet)
    }
}

/// The rows that are projects, and the notes on the others.
fn projects(grid: &Grid, header: &Header) -> Result<(Vec<usize>, Vec<Note>)> {
    let outline = Outline::of(grid, header);
    let comments = comments(grid, header, &outline);
    let (mut rows, mut remarks, mut totals) = (Vec::new(), Vec::new(), Vec::new());
    let mut footers = Footers::new(grid, &outline);
    for row in header.body..grid.len() {
        if header.units == Some(row) || grid.row(row).eq(grid.row(header.row)) {
            remarks.push(row);
        } else if outline.is_ticket(grid, row) {
            rows.push(row);
        } else if comments.contains(&row) {
            remarks.push(row);
        } else if footers.is_footer(&rows, row) {
            totals.push(row);
        } else if is_aside(grid, header, &outline, row) {
            remarks.push(row);
            footers.begin_block(&rows);
        } else {
            rows.push(row);
        }
    }
    let short = check_lengths(grid, header, &rows)?;
    let hidden = rows.iter().copied().filter(|&row| grid.hidden.binary_search(&grid.line(row)).is_ok()).collect();
    let decisions = [
        (remarks, LineDecision::Remark),
        (totals, LineDecision::Footer),
        (short, LineDecision::Short),
        (hidden, LineDecision::Hidden),
    ];
    let note = |(rows, decision): (Vec<usize>, _)| {
        let lines: Vec<usize> = rows.iter().map(|&row| grid.line(row)).collect();
        (!lines.is_empty()).then_some(Note::Lines { part: None, lines, decision })
    };
    let notes = decisions.into_iter().filter_map(note).collect();
    Ok((rows, notes))
}

/// The columns that have a name or a value.
fn headings(grid: &mut Grid, header: &Header, rows: &[usize]) -> Vec<Heading> {
    let is_used = |&place: &usize| {
        !header.name(place).is_empty()
            || (!grid.is_blank(place) && rows.iter().any(|&row| !grid.cell(row, place).is_empty()))
    };
    let places: Vec<usize> = (0..grid.width()).filter(is_used).collect();
    let heading = |place: usize| {
        let words = header.words_with_unit(grid, place);
        let mut heading = Heading::new(header.name(place), place, grid.take(place));
        heading.words = words.unwrap_or(heading.words);
        heading.merged_number = grid.merged_numbers.iter().find(|(own, _)| *own == place).map(|(_, cell)| cell.clone());
        heading
    };
    places.into_iter().map(heading).collect()
}

/// Whether a row is a heading or a remark, or lies wholly beside the table.
fn is_aside(grid: &Grid, header: &Header, outline: &Outline, row: usize) -> bool {
    let mut filled = grid.row(row).enumerate().filter(|(_, cell)| !cell.is_empty());
    let Some((place, cell)) = filled.next() else { return true };
    if place >= header.names.len() && place < grid.written(header.row) {
        return true;
    }
    let is_wide = header.names.iter().filter(|name| !name.is_empty()).nth(2).is_some();
    let is_lone_text = filled.next().is_none() && cell.is_prose();
    is_lone_text && (is_wide || grid.written(row) < grid.written(header.row)) && !outline.is_enough(place)
}

/// The rows that a `#` comments out. A title may begin with one, and among labels that recur `#web` is one more.
fn comments(grid: &Grid, header: &Header, outline: &Outline) -> HashSet<usize> {
    let first = |row: usize| grid.cell(row, 0).text();
    let body = header.body..grid.len();
    let marked: Vec<usize> = body.clone().filter(|&row| is_comment(grid.cell(row, 0))).collect();
    if marked.is_empty() || marked.len() * 2 > body.len() {
        return HashSet::default();
    }
    let mut counts: HashMap<&str, usize> = HashMap::default();
    body.clone().for_each(|row| *counts.entry(first(row)).or_default() += 1);
    let is_project = |row: usize| {
        let rest = &first(row)[1..];
        let is_label = rest.starts_with(char::is_alphabetic)
            && !counts.contains_key(rest)
            && (counts[first(row)] > 1 || counts.len() * 4 <= body.len() * 3);
        let is_whole = grid.written(row) >= grid.row(header.row).len() && grid.filled(row).count() > 1;
        is_whole && (is_label || outline.may_begin_title(rest))
    };
    marked.into_iter().filter(|&row| !is_project(row)).collect()
}

/// `#12` is an identifier and `#N/A` a missing cell.
fn is_comment(cell: Cell) -> bool {
    cell.text().strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
        && !cell.is_missing()
}

/// Refuses a row with more cells than the header, whose cells have slid, and lists those with fewer.
fn check_lengths(grid: &Grid, header: &Header, rows: &[usize]) -> Result<Vec<usize>> {
    let expected = grid.written(header.row).max(header.names.len());
    if let Some(&row) = rows.iter().find(|&&row| grid.row(row).len() > expected) {
        let problem = format!(
            "line {} has {} cells, but the header on line {} has {expected}, so {} has no column; \
             a cell that holds the delimiter needs double quotes",
            grid.line(row),
            grid.row(row).len(),
            grid.line(header.row),
            quoted(grid.row(row).last().map_or("", Cell::text)),
        );
        return Err(grid.error(problem).or_try(Setting::Delimiter));
    }
    Ok(rows.iter().copied().filter(|&row| grid.written(row) < header.names.len()).collect())
}
