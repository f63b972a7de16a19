//! The cells of one column.

use std::borrow::Cow;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::Cell;

/// The cells of one column. All their text lies in one buffer, so a cell costs no allocation.
///
/// ```
/// use effort_sheets::{Cell, Cells};
/// let hours: Cells = [3.5, f64::NAN].map(Cell::Number).into_iter().collect();
/// assert_eq!((hours.len(), hours.get(1)), (2, Cell::Empty));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cells {
    text: String,
    /// Where each cell ends in `text`, down to the last cell that has any.
    ends: Vec<u32>,
    /// Each cell's type, down to the last cell that is not plain text.
    types: Vec<Type>,
    len: usize,
    has_faults: bool,
}

#[derive(Clone, Copy, Debug)]
enum Type {
    Text,
    Number(f64),
    Hours(f64),
    Date(f64),
    Label,
    Tags,
    Fault,
}

impl Cells {
    /// A column of numbers, in which NaN is missing.
    pub fn numbers(numbers: impl IntoIterator<Item = f64>) -> Self {
        let types: Vec<Type> =
            numbers.into_iter().map(|it| if it.is_nan() { Type::Text } else { Type::Number(it) }).collect();
        Self { len: types.len(), types, ..Self::default() }
    }

    /// Adds a cell. Text loses its padding.
    pub fn push(&mut self, cell: Cell) {
        let row = self.len;
        self.put(row, cell);
        self.len = row + 1;
    }

    /// Adds a cell in `row`, which lies at or past the end, unless the cell is empty. It returns whether it did.
    #[inline]
    pub(crate) fn put(&mut self, row: usize, cell: Cell) -> bool {
        let (own, text) = match cell {
            Cell::Text(text) => return self.put_text(row, text),
            Cell::Empty => return false,
            Cell::Number(number) | Cell::Hours(number) | Cell::Date(number) if number.is_nan() => return false,
            Cell::Number(number) => (Type::Number(number), None),
            Cell::Hours(hours) => (Type::Hours(hours), None),
            Cell::Date(day) => (Type::Date(day), None),
            Cell::Label(text) => (Type::Label, Some(text)),
            Cell::Tags(text) => (Type::Tags, Some(text)),
            Cell::Fault(text) => (Type::Fault, Some(text)),
        };
        let is_filled = text.is_none_or(|text| self.put_text(row, text));
        if is_filled {
            self.types.resize(row, Type::Text);
            self.types.push(own);
            self.has_faults |= matches!(own, Type::Fault);
            self.len = row + 1;
        }
        is_filled
    }

    #[inline]
    fn put_text(&mut self, row: usize, text: &str) -> bool {
        let text = tidied(text);
        if text.is_empty() {
            return false;
        }
        if self.ends.len() < row {
            self.ends.resize(row, self.text.len() as u32);
        }
        self.text.push_str(&text);
        self.ends.push(self.text.len() as u32);
        self.len = row + 1;
        true
    }

    /// A cell, which is empty past the end.
    #[inline]
    pub fn get(&self, row: usize) -> Cell<'_> {
        match self.types.get(row) {
            None | Some(Type::Text) => match self.text_of(row) {
                "" => Cell::Empty,
                text => Cell::Text(text),
            },
            Some(&Type::Number(number)) => Cell::Number(number),
            Some(&Type::Hours(hours)) => Cell::Hours(hours),
            Some(&Type::Date(day)) => Cell::Date(day),
            Some(Type::Label) => Cell::Label(self.text_of(row)),
            Some(Type::Tags) => Cell::Tags(self.text_of(row)),
            Some(Type::Fault) => Cell::Fault(self.text_of(row)),
        }
    }

    #[inline]
    fn text_of(&self, row: usize) -> &str {
        let Some(&end) = self.ends.get(row) else { return "" };
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.text.get(start as usize..end as usize).unwrap_or_default()
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The bytes of text.
    pub(crate) fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn has_faults(&self) -> bool {
        self.has_faults
    }

    /// Whether no cell holds anything.
    pub(crate) fn is_blank(&self) -> bool {
        self.text.is_empty() && self.types.is_empty()
    }
}

impl<'a> FromIterator<Cell<'a>> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell<'a>>>(cells: I) -> Self {
        let mut all = Self::default();
        cells.into_iter().for_each(|cell| all.push(cell));
        all
    }
}

/// Text without its padding, with `\n` ending its lines, its accents composed and its full-width digits made ordinary.
#[inline]
pub(crate) fn tidied(text: &str) -> Cow<'_, str> {
    /// Longer text is not worth a test of each byte.
    const SHORT: usize = 24;
    let is_plain = text.len() < SHORT
        && text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        && !text.starts_with(' ')
        && !text.ends_with(' ');
    if is_plain { text.into() } else { normalised(text) }
}

fn normalised(text: &str) -> Cow<'_, str> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | '\u{200b}'));
    if text.contains('\r') {
        return normalised(&text.replace("\r\n", "\n").replace('\r', "\n")).into_owned().into();
    }
    // NFKC would do the widths too, but would also turn the footnoted 120¹ into 1201.
    let is_wide = |c: char| ('！'..='～').contains(&c);
    if text.is_ascii() || (!text.contains(is_wide) && is_nfc_quick(text.chars()) == IsNormalized::Yes) {
        return text.into();
    }
    text.chars().map(|c| if is_wide(c) { char::from((c as u32 - 0xfee0) as u8) } else { c }).nfc().collect()
}
