//! Numbers as people write them.

use crate::Decimal;

/// What a cell is worth under each decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    /// The same under both: `12`, `1 200`.
    Plain(f64),
    /// A number under one mark only: `1.5`, `1.234,5`.
    Only(Decimal, f64),
    /// One number under each: `1,234`.
    Either { point: f64, comma: f64 },
}

impl Number {
    /// Reads a number, with any currency sign, percent sign and grouping of thousands. It may be infinite.
    #[inline]
    pub(crate) fn parse(text: &str) -> Option<Self> {
        short(text).or_else(|| Self::long(text))
    }

    fn long(text: &str) -> Option<Self> {
        let Ok(value) = text.parse::<f64>() else { return Self::dressed(text) };
        Some(match text.as_bytes() {
            _ if value.is_nan() => return None,
            [whole @ .., b'.', a, b, c] if [a, b, c].iter().all(|digit| digit.is_ascii_digit()) => match whole {
                [b'-' | b'+', ..] => return Self::dressed(text),
                [b'1'..=b'9', ..] if whole.len() <= 3 => {
                    Self::Either { point: value, comma: f64::from((value * 1000.0 + 0.5) as u32) }
                }
                _ => Self::Only(Decimal::Point, value),
            },
            bytes if bytes.iter().rev().any(|&byte| byte == b'.') => Self::Only(Decimal::Point, value),
            _ => Self::Plain(value),
        })
    }

    fn dressed(text: &str) -> Option<Self> {
        let ornament = |c: char| c.is_whitespace() || matches!(c, '$' | '€' | '£' | '¥' | '₹');
        let text = text.trim_matches(ornament);
        let bracketed = text.strip_circumfix('(', ')');
        let (sign, text) = match bracketed.or_else(|| text.strip_prefix(['-', '−'])) {
            Some(rest) => (-1.0, rest),
            None => (1.0, text.trim_prefix('+')),
        };
        let (divisor, text) = text.strip_suffix('%').map_or((1.0, text), |rest| (100.0, rest));
        let text = text.trim_matches(ornament);
        if !text.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == ',') {
            return None;
        }
        let under = |decimal, thousands| unsigned(text, decimal, thousands).map(|value| sign * value / divisor);
        match (under('.', ','), under(',', '.')) {
            (Some(point), Some(comma)) if point == comma => Some(Self::Plain(point)),
            (Some(point), Some(comma)) => Some(Self::Either { point, comma }),
            (Some(point), None) => Some(Self::Only(Decimal::Point, point)),
            (None, comma) => comma.map(|comma| Self::Only(Decimal::Comma, comma)),
        }
    }

    /// The value, with a decimal point where either mark would do.
    pub(crate) fn roughly(self) -> f64 {
        let (Self::Plain(value) | Self::Only(_, value) | Self::Either { point: value, .. }) = self;
        value
    }

    /// The value in a column with this decimal mark.
    pub(crate) fn under(self, mark: Decimal) -> Option<f64> {
        match (self, mark) {
            (Self::Plain(value), _) => Some(value),
            (Self::Only(own, value), _) => (own == mark).then_some(value),
            (Self::Either { point, .. }, Decimal::Point) => Some(point),
            (Self::Either { comma, .. }, Decimal::Comma) => Some(comma),
        }
    }
}

/// Most cells are a few digits, with a point or without. Both parts of the quotient are exact, so it is correctly rounded.
#[inline]
fn short(text: &str) -> Option<Number> {
    const POWERS: [f64; 15] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
    if !(1..=15).contains(&text.len()) {
        return None;
    }
    let (mut digits, mut point) = (0_i64, None);
    for (place, byte) in text.bytes().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits.wrapping_mul(10).wrapping_add(i64::from(byte - b'0')),
            b'.' if point.is_none() => point = Some(place),
            _ => return None,
        }
    }
    match point.map(|place| text.len() - 1 - place) {
        None => Some(Number::Plain(digits as f64)),
        // Three decimals may be thousands.
        Some(0 | 3) => None,
        Some(decimals) => Some(Number::Only(Decimal::Point, digits as f64 / POWERS[decimals])),
    }
}

fn unsigned(text: &str, decimal: char, thousands: char) -> Option<f64> {
    let is_separator = |c: char| c == thousands || matches!(c, ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’');
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    if let Some((head, last)) = whole.rsplit_once(is_separator) {
        let mut groups = head.split(is_separator);
        let first = groups.next()?;
        // India groups in twos above the thousands.
        let grouped = (1..=3).contains(&first.len()) && groups.all(|group| matches!(group.len(), 2 | 3));
        if !grouped || first.starts_with('0') || last.len() != 3 || !last.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
    }
    let mut digits: String = whole.chars().filter(|&c| !is_separator(c)).collect();
    if !fraction.is_empty() {
        digits.push('.');
        digits.push_str(fraction);
    }
    digits.parse().ok()
}

/// The decimal mark that most of the unambiguous numbers use.
pub(crate) fn usual_mark(numbers: impl IntoIterator<Item = Number>) -> Option<Decimal> {
    let (mut points, mut commas) = (0, 0);
    for number in numbers {
        points += usize::from(matches!(number, Number::Only(Decimal::Point, _)));
        commas += usize::from(matches!(number, Number::Only(Decimal::Comma, _)));
    }
    (points + commas > 0).then_some(if commas > points { Decimal::Comma } else { Decimal::Point })
}
