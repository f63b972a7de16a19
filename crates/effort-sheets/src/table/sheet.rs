//! The table, and finding its columns and cells.

use std::{
    fmt::Display,
    ops::Range,
    sync::{Arc, OnceLock},
};

use effort_core::names::{self, label_key};
use foldhash::{HashMap, HashSet};

use super::{Heading, heading::tidy_name, renamed::restore_repeated_names};
use crate::{
    Cell, Cells, DateOrder, Decimal, Error, Format, Note, Result,
    error::{all_quoted, quoted},
    limits,
    vocabulary::{Meaning, Tracker, Words, unwrapped},
};

/// The typed table: named columns of [cells](Cell), from a file or a data frame.
///
/// Titles, empty rows, remarks and totals are gone, so row `i` of the sheet is the file's data row `i + 1`.
///
/// ```
/// use effort_sheets::Sheet;
/// let sheet = Sheet::new("plan", ["name", "points"], [["Atlas", "1,200.5"], ["Borealis", "n/a"]])?;
/// assert_eq!(sheet.numbers("Points")?, [Some(1200.5), None]);
/// assert_eq!(sheet.texts("name")?, ["Atlas", "Borealis"]);
/// # Ok::<(), effort_sheets::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) source: String,
    /// The files or sheets that the rows come from.
    pub(super) parts: Vec<String>,
    pub(super) headings: Vec<Heading>,
    pub(super) rows: Vec<Row>,
    /// Each column by its name, in each of the forms in which a user may give it.
    places: HashMap<String, usize>,
    pub(crate) tracker: Option<&'static Tracker>,
    pub(crate) notes: Vec<Note>,
    pub(crate) sha256: String,
    pub(crate) format: Format,
    /// Whether `1.234` is a fraction when nothing else in the file says so.
    pub(crate) favours_point: bool,
    /// Whether a program typed its cells, so that a missing one is empty and -1 is a number.
    pub(crate) is_frame: bool,
    pub(super) shown_marks: OnceLock<(Option<Decimal>, Option<Decimal>)>,
    pub(super) shown_order: OnceLock<Option<DateOrder>>,
}

/// Where a row is stored, and where it came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    /// Its place among each column's cells.
    pub(super) index: u32,
    /// Its place among the data rows, from 1.
    pub(super) number: u32,
    pub(super) part: u32,
    pub(super) line: u32,
}

impl Row {
    /// The rows that are stored at these indices and stand on these lines.
    pub(crate) fn all(places: impl IntoIterator<Item = (usize, usize)>) -> Vec<Self> {
        let row = |((index, line), number)| Self { index: index as u32, number, part: 0, line: line as u32 };
        places.into_iter().zip(1..).map(row).collect()
    }
}

/// A name in lower case, with spaces for the marks that join its words.
fn loosely(name: &str) -> String {
    label_key(name).replace(['_', '-', '.'], " ")
}

impl Sheet {
    /// A sheet from typed columns of one length, such as a data frame's. `source` stands for a file's name in messages.
    ///
    /// Columns of words named `Labels` and `Labels.1`, as pandas reads an export that repeats `Labels`, get one name again.
    ///
    /// ```
    /// use effort_sheets::{Cell, Cells, Sheet};
    /// let team: Cells = ["web", "NA"].map(Cell::Label).into_iter().collect();
    /// let sheet = Sheet::from_columns("frame", [("team", team), ("hours", Cells::numbers([3.5, f64::NAN]))])?;
    /// assert_eq!(sheet.numbers("hours")?, [Some(3.5), None]);
    /// assert_eq!(sheet.labels("team")?[1].as_deref(), Some("NA"));
    /// # Ok::<(), effort_sheets::Error>(())
    /// ```
    pub fn from_columns(source: &str, columns: impl IntoIterator<Item = (impl AsRef<str>, Cells)>) -> Result<Self> {
        let mut columns = Vec::from_iter(columns.into_iter().map(|(name, cells)| (name.as_ref().to_owned(), cells)));
        restore_repeated_names(&mut columns);
        Ok(Self { is_frame: true, ..Self::of_columns(source, columns)? })
    }

    fn of_columns(source: &str, columns: Vec<(impl AsRef<str>, Cells)>) -> Result<Self> {
        let heading =
            |(place, (name, cells)): (usize, (_, Cells))| Heading::new(AsRef::<str>::as_ref(&name), place, cells);
        let headings: Vec<Heading> = columns.into_iter().enumerate().map(heading).collect();
        let count = headings.first().map_or(0, |heading| heading.cells.len());
        if let Some(odd) = headings.iter().find(|heading| heading.cells.len() != count) {
            let (name, own) = (quoted(&odd.name), odd.cells.len());
            return Err(Error::file(source, format_args!("{name} has {own} cells, but the first column has {count}")));
        }
        limits::check(source, count, headings.len(), headings.iter().map(|heading| heading.cells.bytes()).sum())?;
        Ok(Self::assemble(source, headings, Row::all((0..count).zip(1..))).with_tree_flattened())
    }

    /// A sheet from rows of text, which is typed as a CSV file's is.
    pub fn new(
        source: &str,
        headers: impl IntoIterator<Item = impl AsRef<str>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
    ) -> Result<Self> {
        let mut columns: Vec<_> = headers.into_iter().map(|name| (name, Cells::default())).collect();
        for (row, number) in rows.into_iter().zip(1..) {
            limits::check(source, number, columns.len(), 0)?;
            let mut row = row.into_iter();
            for (_, cells) in &mut columns {
                cells.push(Cell::Text(row.next().as_ref().map_or("", AsRef::as_ref)));
            }
            if row.any(|cell| !cell.as_ref().trim().is_empty()) {
                return Err(Error::file(source, format_args!("row {number} has more cells than there are columns")));
            }
        }
        Self::of_columns(source, columns)
    }

    /// One project from its columns' names and values, as on a command line.
    ///
    /// ```
    /// let project = effort_sheets::Sheet::from_pairs([("kloc", "32"), ("rely", "high")])?;
    /// assert_eq!(project.numbers("kloc")?, [Some(32.0)]);
    /// # Ok::<(), effort_sheets::Error>(())
    /// ```
    pub fn from_pairs(pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Result<Self> {
        let (names, values): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        Self::new("the project", names, [values])
    }

    /// A name that recurs, as `Sprint` does in a Jira export, is numbered from its second column on.
    pub(crate) fn assemble(source: &str, mut headings: Vec<Heading>, rows: Vec<Row>) -> Self {
        let mut taken: HashSet<String> = headings.iter().map(|heading| label_key(&heading.name)).collect();
        let mut seen = HashMap::default();
        for column in 0..headings.len() {
            let name = headings[column].name.clone();
            let (first, count) = seen.entry(label_key(&name)).or_insert((column, 1));
            while *first != column && headings[column].namesake.is_none() {
                *count += 1;
                let numbered = format!("{name} ({count})");
                if taken.insert(label_key(&numbered)) {
                    headings[*first].namesake = Some(*first);
                    (headings[column].name, headings[column].namesake) = (numbered, Some(*first));
                }
            }
        }
        let (tracker, meanings) =
            Tracker::recognise(&headings.iter().map(|heading| &heading.words).collect::<Vec<_>>());
        headings.iter_mut().zip(meanings).for_each(|(heading, meaning)| heading.meaning = meaning);

        let mut places = HashMap::default();
        for form in [label_key, loosely, |name: &str| loosely(unwrapped(name))] {
            for (column, heading) in headings.iter().enumerate() {
                places.entry(form(&heading.name)).or_insert(column);
            }
        }
        let (notes, sha256, format, is_frame, shown_marks, shown_order) = Default::default();
        let (source, parts, favours_point) = (source.to_owned(), vec![source.to_owned()], true);
        Self {
            source,
            parts,
            headings,
            rows,
            places,
            tracker,
            notes,
            sha256,
            format,
            favours_point,
            is_frame,
            shown_marks,
            shown_order,
        }
    }

    /// This sheet with its numbers, dates and lengths of time read as `format` says.
    pub fn with_format(self, format: &Format) -> Self {
        Self { format: format.clone(), ..self }
    }

    /// The file's name, as it appears in messages.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The file's name without its folder and extension.
    pub fn name(&self) -> &str {
        std::path::Path::new(&self.source).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The number of data rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no data rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The names of the columns.
    pub fn headers(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.headings.iter().map(|heading| heading.name.as_str())
    }

    /// How the table was found in its files.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Whether there is a column of that name, in any letter case.
    pub fn has(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    /// A column's text as it is written. A workbook's number or date has none.
    pub fn texts(&self, name: &str) -> Result<Vec<&str>> {
        Ok(self.cells(self.find(name)?).map(Cell::text).collect())
    }

    /// A column's cells as labels, whatever they hold. Of several columns with that name, it is the first.
    pub fn labels(&self, name: &str) -> Result<Vec<Option<Arc<str>>>> {
        Ok(self.read_labels(self.find_first(name)?))
    }

    /// A column's numbers as they are written: a code such as -1 stays.
    pub fn numbers(&self, name: &str) -> Result<Vec<Option<f64>>> {
        self.read_numbers(self.find(name)?)
    }

    /// A column's dates, in days since 1970.
    pub fn dates(&self, name: &str) -> Result<Vec<Option<f64>>> {
        self.read_dates(self.find(name)?)
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        let name = tidy_name(name);
        self.places.get(&label_key(&name)).or_else(|| self.places.get(&loosely(&name))).copied()
    }

    pub(crate) fn find(&self, name: &str) -> Result<usize> {
        self.unambiguous(self.find_first(name)?)
    }

    pub(crate) fn find_first(&self, name: &str) -> Result<usize> {
        self.position(name).ok_or_else(|| {
            let mut hint = names::hint(name, self.headers());
            if hint.is_empty() {
                hint = format!("; the columns are {}", all_quoted(self.headers()));
            }
            self.error(format_args!("there is no column {}{hint}", quoted(name)))
        })
    }

    /// The first of the columns that have this one's name, if there are several.
    pub(crate) fn namesake(&self, column: usize) -> Option<usize> {
        self.headings[column].namesake
    }

    /// The column, unless its name could mean another too.
    pub(crate) fn unambiguous(&self, column: usize) -> Result<usize> {
        match self.namesake(column) == Some(column) {
            true => Err(self.error(format_args!("two columns are named {}: rename one", quoted(self.header(column))))),
            false => Ok(column),
        }
    }

    pub(crate) fn columns(&self) -> Range<usize> {
        0..self.headings.len()
    }

    pub(crate) fn heading(&self, column: usize) -> &Heading {
        &self.headings[column]
    }

    pub(crate) fn header(&self, column: usize) -> &str {
        &self.headings[column].name
    }

    pub(crate) fn names(&self, columns: impl IntoIterator<Item = usize>) -> Vec<String> {
        columns.into_iter().map(|column| self.header(column).to_owned()).collect()
    }

    pub(crate) fn words(&self, column: usize) -> &Words {
        &self.headings[column].words
    }

    pub(crate) fn meaning(&self, column: usize) -> Option<Meaning> {
        self.headings[column].meaning
    }

    #[inline]
    pub(crate) fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.headings[column].cells.get(self.rows[row].index as usize)
    }

    pub(crate) fn cells(&self, column: usize) -> impl ExactSizeIterator<Item = Cell<'_>> + Clone {
        let cells = &*self.headings[column].cells;
        self.rows.iter().map(move |row| cells.get(row.index as usize))
    }

    /// A row's place among the data rows that were read, from 1.
    pub(crate) fn number(&self, row: usize) -> usize {
        self.rows[row].number as usize
    }

    pub(crate) fn row_numbers(&self, rows: impl IntoIterator<Item = usize>) -> Vec<usize> {
        rows.into_iter().map(|row| self.number(row)).collect()
    }

    pub(crate) fn error(&self, problem: impl Display) -> Error {
        Error::file(&self.source, problem)
    }

    /// An error about a cell; `problem` continues its text.
    pub(crate) fn cell_error(&self, row: usize, column: usize, problem: impl Display) -> Error {
        let subject = match self.cell(row, column) {
            Cell::Empty => "the empty cell".into(),
            Cell::Fault(cause) => format!("{cause}, and so"),
            cell => quoted(&cell.shown()),
        };
        let Row { number, part, line, .. } = self.rows[row];
        Error::Cell {
            file: self.parts[part as usize].clone(),
            row: number as usize,
            line: line as usize,
            column: self.header(column).to_owned(),
            problem: format!("{subject} {problem}"),
            remedy: None,
        }
    }
}
