//! What a column holds, judged by its cells.

use effort_core::names::{self, label_key};
use effort_sizing::Driver;
use foldhash::HashSet;

use super::{Declared, Sheet};
use crate::{
    Cell,
    cells::{self, Identity},
    vocabulary::Meaning,
};

/// A column is judged by this many of its first filled cells. Reading it then checks every one.
const SAMPLE: usize = 200;

/// The type that most of a column's cells have. A few that differ are mistyped, and reading the column names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Empty,
    Numbers,
    /// Lengths of time that state their unit, or have the form of a clock.
    Spans,
    Dates,
    Ratings,
    /// Labels that recur.
    Labels,
    /// Sets of labels.
    Tags,
    /// Text that seldom recurs.
    Text,
}

impl Content {
    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Self::Numbers | Self::Spans)
    }

    pub(crate) fn is_words(self) -> bool {
        matches!(self, Self::Labels | Self::Text)
    }
}

impl Sheet {
    /// The first of a column's cells that are filled.
    pub(crate) fn sample(&self, column: usize) -> Vec<Cell<'_>> {
        if self.headings[column].cells.is_blank() {
            return Vec::new();
        }
        // `In progress` stands for a missing number or date, but it is a status like any other.
        let is_status = self.meaning(column) == Some(Meaning::Status) || self.words(column).is_status();
        let is_missing = if is_status { Cell::is_missing } else { Cell::is_missing_value };
        self.cells(column).filter(|&cell| !is_missing(cell)).take(SAMPLE).collect()
    }

    /// The share of a column's sample that passes a test.
    pub(crate) fn share(&self, column: usize, test: impl Fn(Cell) -> bool) -> f64 {
        let sample = self.sample(column);
        sample.iter().filter(|&&cell| test(cell)).count() as f64 / sample.len().max(1) as f64
    }

    /// How many of a column's cells are filled, and how many different values they have.
    pub(crate) fn filled_and_distinct(&self, column: usize) -> (usize, usize) {
        *self.headings[column].judged.filled_and_distinct.get_or_init(|| {
            let values = self.cells(column).map(Cell::identity).filter(|&value| value != Identity::Missing);
            let values: Vec<Identity> = values.collect();
            (values.len(), values.into_iter().collect::<HashSet<_>>().len())
        })
    }

    pub(crate) fn content(&self, column: usize) -> Content {
        *self.headings[column].judged.content.get_or_init(|| self.judge(column))
    }

    fn judge(&self, column: usize) -> Content {
        let sample = self.sample(column);
        let count = |fits: fn(Cell) -> bool| sample.iter().filter(|&&cell| fits(cell)).count();
        let is_mostly = |fits: fn(Cell) -> bool| count(fits) * 2 >= sample.len();
        let (words, meaning) = (self.words(column), self.meaning(column));
        let is_named_date = || {
            use Meaning::{Cancelled, Created, Day, Ended, Resolved, Started};
            words.is_date() || matches!(meaning, Some(Created | Started | Resolved | Ended | Cancelled | Day))
        };
        // `2d` and `3d` are labels, unless the name or the other cells say otherwise.
        let has_spans = || {
            let is_timed = || words.may_count_time() || matches!(meaning, Some(Meaning::Effort | Meaning::Estimate));
            let spans: HashSet<_> =
                sample.iter().filter(|cell| cell.span().is_some()).map(|cell| cell.identity()).collect();
            let is_typed = count(|cell| matches!(cell, Cell::Hours(_))) > 0;
            let are_declared_labels = count(|cell| matches!(cell, Cell::Label(_))) > 0;
            !spans.is_empty()
                && (is_typed || is_timed() || (spans.len() > 3 && !are_declared_labels))
                && is_mostly(|cell| cell.span().is_some() || cell.number().is_some())
        };
        let numbers = count(|cell| !matches!(cell, Cell::Label(_)) && cell.number().is_some());
        match () {
            () if sample.is_empty() => Content::Empty,
            () if count(|cell| matches!(cell, Cell::Tags(_))) > 0 => Content::Tags,
            () if is_named_date() && is_mostly(|cell| cell.day_or_serial().is_some()) => Content::Dates,
            () if self.headings[column].declared == Declared::Numbers || numbers == sample.len() => Content::Numbers,
            () if has_spans() => Content::Spans,
            () if numbers * 2 >= sample.len() => Content::Numbers,
            () if meaning != Some(Meaning::Key) && is_mostly(|cell| cell.day().is_some()) => Content::Dates,
            () if are_ratings(self.header(column), &sample) && self.are_all_ratings(column) => Content::Ratings,
            () if self.seldom_recurs(column, &sample) => Content::Text,
            () => Content::Labels,
        }
    }

    /// A rare `critical` may lie past the sample.
    fn are_all_ratings(&self, column: usize) -> bool {
        let filled = || self.cells(column).filter(|cell| !cell.is_missing_value());
        self.len() <= SAMPLE || are_ratings(self.header(column), &filled().collect::<Vec<_>>())
    }

    /// Thousands of clients recur in a long file, though not in its first rows.
    fn seldom_recurs(&self, column: usize, sample: &[Cell]) -> bool {
        let is_varied = |(filled, distinct): (usize, usize)| distinct * 4 > filled * 3;
        let distinct = sample.iter().map(|cell| label_key(&cell.shown())).collect::<HashSet<_>>().len();
        is_varied((sample.len(), distinct)) && (sample.len() < SAMPLE || is_varied(self.filled_and_distinct(column)))
    }

    /// Whether a column holds sizes such as S, M and L, with a slip at most.
    pub(crate) fn holds_shirt_sizes(&self, column: usize) -> bool {
        let sample = self.sample(column);
        let odd: Vec<&str> =
            sample.iter().map(|cell| cell.text()).filter(|text| cells::shirt_size(text).is_none()).collect();
        // Beside an H, an L is low and not large.
        odd.len() * 4 < sample.len() && odd.iter().all(|text| cells::rating(text).is_none())
    }

    /// Whether a column holds keys such as `AB-12`.
    pub(crate) fn holds_ticket_keys(&self, column: usize) -> bool {
        self.share(column, |cell| cells::ticket_key(cell.text()).is_some()) >= 0.9
    }
}

/// Low, medium, high and critical are labels; low, medium and `hihg` are ratings with a slip.
fn are_ratings(name: &str, sample: &[Cell]) -> bool {
    let texts = sample.iter().map(|cell| cell.text());
    let odd: Vec<&str> = texts.filter(|text| text.len() > 20 || cells::rating(text).is_none()).collect();
    let is_driver = || Driver::ALL.iter().any(|driver| driver.name().eq_ignore_ascii_case(name));
    // Jira's `Highest` and `Lowest` are near enough to pass for slips.
    let is_slip = || {
        !odd[0].ends_with("est")
            && names::nearest(odd[0], ["low", "nominal", "medium", "high", "very low", "very high"]).is_some()
    };
    odd.is_empty() || (odd.len() * 4 <= sample.len() && (is_driver() || (odd.len() == 1 && is_slip())))
}
