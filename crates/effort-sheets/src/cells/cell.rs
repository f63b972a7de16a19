//! One cell of a table.

use std::borrow::Cow;

use super::{date::Day, number::Number, span::Span, spellings};

/// A cell, with the type that its file or data frame gave it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    /// Nothing.
    Empty,
    /// A number. NaN is stored as [`Empty`](Self::Empty).
    Number(f64),
    /// An elapsed time, in hours.
    Hours(f64),
    /// Days since the start of 1970. The fraction is the time of day.
    Date(f64),
    /// Text with no declared type, as in a CSV file. Its column decides whether it is a number, a date or a label.
    Text(&'a str),
    /// A declared category, even if it is spelt `NA` or `7`.
    Label(&'a str),
    /// A set of labels, one a line.
    Tags(&'a str),
    /// A cell that has no value for a reason, such as "cell C3 holds the error #REF!".
    Fault(&'a str),
}

/// What tells one cell's value from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Identity<'a> {
    Missing,
    Bits(u64),
    Text(&'a str),
}

impl<'a> Cell<'a> {
    pub(crate) fn is_empty(self) -> bool {
        matches!(self, Self::Empty)
    }

    /// Whether it is missing, whatever its column holds.
    pub(crate) fn is_missing(self) -> bool {
        match self {
            Self::Empty | Self::Fault(_) => true,
            Self::Text(text) => spellings::is_missing(text),
            _ => false,
        }
    }

    /// Whether it is missing where a number, a date or a rating is due.
    pub(crate) fn is_missing_value(self) -> bool {
        match self {
            Self::Text(text) => spellings::is_missing_value(text),
            _ => self.is_missing(),
        }
    }

    /// Whether it is a number, a date or a length of time.
    pub(crate) fn is_value(self) -> bool {
        self.number().is_some() || self.day().is_some() || self.span().is_some()
    }

    /// Whether it holds words.
    pub(crate) fn is_prose(self) -> bool {
        !self.is_missing() && !self.is_value()
    }

    /// Its words, of which a number or a date has none.
    pub(crate) fn text(self) -> &'a str {
        match self {
            Self::Text(text) | Self::Label(text) | Self::Tags(text) => text,
            _ => "",
        }
    }

    /// The cell as a person would write it.
    pub(crate) fn shown(self) -> Cow<'a, str> {
        match self {
            Self::Number(number) | Self::Hours(number) => number.to_string().into(),
            Self::Date(day) => effort_core::calendar::text(day).into(),
            _ => self.text().into(),
        }
    }

    #[inline]
    pub(crate) fn number(self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(Number::Plain(number)),
            Self::Text(text) | Self::Label(text) => Number::parse(text),
            _ => None,
        }
    }

    pub(crate) fn day(self) -> Option<Day> {
        match self {
            Self::Date(day) => Some(Day::known(day)),
            Self::Text(text) | Self::Label(text) => Day::parse(text),
            _ => None,
        }
    }

    /// A date that may be written as a number, in a column that is known to hold dates.
    pub(crate) fn day_or_serial(self) -> Option<Day> {
        self.day().or_else(|| Day::from_number(self.number()?.roughly()))
    }

    /// A length of time, with any ambiguous number in it read as if with a decimal point.
    pub(crate) fn span(self) -> Option<Span> {
        self.span_with(|number| Some(number.roughly()))
    }

    /// A length of time, whose numbers `read` gives their values.
    pub(crate) fn span_with(self, read: impl FnMut(Number) -> Option<f64>) -> Option<Span> {
        match self {
            Self::Hours(hours) => Some(Span { hours, ..Span::default() }),
            Self::Text(text) | Self::Label(text) => Span::parse(text, read),
            _ => None,
        }
    }

    pub(crate) fn identity(self) -> Identity<'a> {
        match self {
            Self::Number(number) | Self::Hours(number) | Self::Date(number) => Identity::Bits(number.to_bits()),
            _ if self.is_missing() => Identity::Missing,
            _ => Identity::Text(self.text()),
        }
    }
}
