//! Weka's attribute-relation file format, dense and sparse.

use std::borrow::Cow;

use effort_core::calendar;
use jiff::fmt::strtime;

use super::grid::Grid;
use crate::{
    Cell, Error, LineDecision, Note, Result, Sheet,
    error::quoted,
    limits,
    table::{Declared, Heading, Row},
};

/// What is wrong with one line.
type Parsed<T> = std::result::Result<T, String>;

/// The numbered lines that are neither blank nor comments.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('%'))
}

/// A line's first word in lower case, and the rest.
fn keyword(line: &str) -> (String, &str) {
    let (word, rest) =
        line.split_at(line.find(|c: char| c.is_whitespace() || matches!(c, '%' | '{')).unwrap_or(line.len()));
    (word.to_ascii_lowercase(), rest.trim_start())
}

pub(super) fn is_arff(source: &str, text: &str) -> bool {
    let declares = |(_, line)| matches!(keyword(line).0.as_str(), "@relation" | "@attribute");
    source.to_ascii_lowercase().ends_with(".arff") || statements(text).next().is_some_and(declares)
}

pub(super) fn parse(source: &str, text: &str) -> Result<Sheet> {
    let at = |line: usize| move |problem: String| Error::file(source, format_args!("line {line}: {problem}"));
    let mut lines = statements(text);
    let mut attributes = Vec::new();
    loop {
        let (number, line) = lines.next().ok_or_else(|| Error::file(source, "there is no `@data` line"))?;
        let (word, rest) = keyword(line);
        match word.as_str() {
            "@relation" => {}
            "@attribute" if attributes.len() == limits::COLUMNS => {
                return Err(at(number)(format!("there are more columns than the limit of {}", limits::COLUMNS)));
            }
            "@attribute" => attributes.push(Attribute::parse(rest).map_err(at(number))?),
            "@data" if attributes.is_empty() => return Err(at(number)("no `@attribute` comes before `@data`".into())),
            "@data" => break,
            // A list of labels may run over several lines.
            _ if attributes.last().is_some_and(|last: &Attribute| last.is_open) && !word.starts_with('@') => {
                attributes.last_mut().into_iter().for_each(|last| last.is_open = !line.contains('}'));
            }
            _ => return Err(at(number)(format!("expected `@attribute` or `@data`, but found {}", quoted(line)))),
        }
    }
    let (mut grid, mut weighted) = (Grid::new(source), Vec::new());
    for (number, line) in lines {
        let row =
            line.strip_prefix('{').map_or_else(|| dense(line, attributes.len()), |line| sparse(line, &attributes));
        let (values, has_weight) = row.map_err(at(number))?;
        let cells = attributes.iter().zip(&values).map(|(attribute, value)| attribute.cell(value));
        grid.push(number, None, cells.collect::<Parsed<Vec<_>>>().map_err(at(number))?.into_iter().enumerate())?;
        weighted.extend(has_weight.then_some(number));
    }
    let heading = |(place, attribute): (usize, &Attribute)| {
        let mut heading = Heading::new(&attribute.name, place, grid.take(place));
        heading.declared =
            if matches!(attribute.holds, Holds::Numbers) { Declared::Numbers } else { Declared::Nothing };
        heading
    };
    let headings = attributes.iter().enumerate().map(heading).collect();
    let mut sheet = Sheet::assemble(source, headings, Row::all((0..grid.len()).map(|row| (row, grid.line(row)))));
    if !weighted.is_empty() {
        sheet.notes.push(Note::Lines { part: None, lines: weighted, decision: LineDecision::Weighted });
    }
    Ok(sheet)
}

/// What an attribute is declared to hold.
enum Holds {
    Numbers,
    Labels,
    Text,
    /// Dates, in a declared pattern and the same for `strptime`.
    Dates(String, String),
}

struct Attribute<'a> {
    name: Cow<'a, str>,
    holds: Holds,
    /// What a sparse row means by leaving it out.
    zero: Cow<'a, str>,
    /// Whether its list of labels goes on in the next line.
    is_open: bool,
}

impl<'a> Attribute<'a> {
    fn parse(text: &'a str) -> Parsed<Self> {
        let (name, rest) = token(text, |c| c.is_whitespace() || c == '{')?;
        if let Some(labels) = rest.strip_prefix('{') {
            let zero = token(labels, |c| matches!(c, ',' | '}'))?.0;
            return Ok(Self { name, holds: Holds::Labels, zero, is_open: !labels.contains('}') });
        }
        let (word, rest) = keyword(rest);
        let (holds, zero) = match word.as_str() {
            "numeric" | "real" | "integer" => (Holds::Numbers, "0"),
            "string" => (Holds::Text, "?"),
            "date" => {
                let pattern = token(rest, |_| false)?.0.into_owned();
                (strptime_format(&pattern).map_or(Holds::Text, |format| Holds::Dates(pattern, format)), "?")
            }
            other => {
                return Err(format!(
                    "{} has the type {}, which is not numeric, string, date or a list in braces; \
                     a name with a space needs quotes",
                    quoted(&name),
                    quoted(other)
                ));
            }
        };
        Ok(Self { name, holds, zero: zero.into(), is_open: false })
    }

    /// A value as its declared type. Only `?` is missing among labels.
    fn cell<'b>(&self, value: &'b str) -> Parsed<Cell<'b>> {
        Ok(match &self.holds {
            _ if matches!(value, "?" | "") => Cell::Text(value),
            Holds::Labels => Cell::Label(value),
            Holds::Numbers => value.parse().map_or(Cell::Text(value), Cell::Number),
            Holds::Text => Cell::Text(value),
            Holds::Dates(pattern, format) => Cell::Date(date(value, format).ok_or_else(|| {
                format!(
                    "{} is not a date in the format {} that {} declares",
                    quoted(value),
                    quoted(pattern),
                    quoted(&self.name)
                )
            })?),
        })
    }
}

/// A pattern of Java's `SimpleDateFormat` as `strptime` takes it, if it has only the usual letters.
fn strptime_format(pattern: &str) -> Option<String> {
    let (mut format, mut is_quoted) = (String::new(), false);
    for run in pattern.chars().collect::<Vec<_>>().chunk_by(|a, b| a == b) {
        match (run[0], run.len()) {
            ('\'', _) => is_quoted = !is_quoted,
            (mark, _) if is_quoted || !mark.is_ascii_alphabetic() => format.extend(run),
            // `YYYY-MM-DD` means a week's year and a day of the year, but nobody who writes it does.
            ('y' | 'Y', 2) => format.push_str("%y"),
            ('y' | 'Y', _) => format.push_str("%Y"),
            ('M', 1 | 2) => format.push_str("%m"),
            ('M', 3) => format.push_str("%b"),
            ('M', _) => format.push_str("%B"),
            ('d' | 'D', _) => format.push_str("%d"),
            ('H', _) => format.push_str("%H"),
            ('h', _) => format.push_str("%I"),
            ('m', _) => format.push_str("%M"),
            ('s', _) => format.push_str("%S"),
            ('S', _) => format.push_str("%f"),
            ('a', _) => format.push_str("%p"),
            _ => return None,
        }
    }
    // `mm` for a month, and a pattern with no year, name no day.
    let has_month = ["%m", "%b", "%B"].iter().any(|month| format.contains(month));
    (has_month && format.to_lowercase().contains("%y")).then_some(format)
}

fn date(value: &str, format: &str) -> Option<f64> {
    let mut parts = strtime::parse(format, value).ok()?;
    parts.set_day(parts.day().or(Some(1))).ok()?;
    Some(calendar::days(parts.to_datetime().ok()?))
}

/// The quoted text at the start, or else the text up to a comment or a character that `ends` it; and what follows.
fn token(text: &str, ends: impl Fn(char) -> bool) -> Parsed<(Cow<'_, str>, &str)> {
    let text = text.trim_start();
    let Some(quote) = text.chars().next().filter(|c| matches!(c, '\'' | '"')) else {
        let (word, rest) = text.split_at(text.find(|c| c == '%' || ends(c)).unwrap_or(text.len()));
        return Ok((word.trim_end().into(), rest.trim_start()));
    };
    let (mut word, mut characters) = (String::new(), text[1..].chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => word.extend(characters.next().map(|c| if matches!(c, 'n' | 'r' | 't') { ' ' } else { c })),
            _ if character == quote => return Ok((word.into(), characters.as_str().trim_start())),
            _ => word.push(character),
        }
    }
    Err(format!("the quote in {} is not closed", quoted(text)))
}

fn is_finished(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with('%')
}

/// A row's values, and whether a weight follows them.
type Values<'a> = (Vec<Cow<'a, str>>, bool);

fn dense(line: &str, expected: usize) -> Parsed<Values<'_>> {
    // Weka also takes tabs or spaces between the values.
    let has_commas = expected == 1 || line.contains(',');
    let (mut cells, mut rest, mut has_weight) = (Vec::with_capacity(expected), line, false);
    loop {
        let (cell, after) = token(rest, |c| if has_commas { c == ',' } else { c.is_whitespace() })?;
        if cells.len() < expected {
            cells.push(cell);
        } else if cell.starts_with('{') {
            has_weight = true;
        } else if !cell.is_empty() {
            return Err(format!("there are more values than the {expected} attributes, from {} on", quoted(&cell)));
        }
        rest = match after.strip_prefix(',') {
            Some(next) => next,
            None if is_finished(after) => break,
            None if !has_commas => after,
            None => return Err(format!("expected a comma before {}", quoted(after))),
        };
    }
    if cells.len() < expected {
        return Err(format!("there are {} values, but {expected} attributes", cells.len()));
    }
    Ok((cells, has_weight))
}

/// A row of `index value` pairs, after its opening brace.
fn sparse<'a>(line: &'a str, attributes: &'a [Attribute]) -> Parsed<Values<'a>> {
    let mut cells: Vec<Cow<str>> = attributes.iter().map(|attribute| attribute.zero.as_ref().into()).collect();
    let mut rest = line.trim_start();
    while !rest.starts_with('}') {
        if is_finished(rest) {
            return Err("the brace is not closed".into());
        }
        let (index, after) = token(rest, char::is_whitespace)?;
        let cell = index.parse().ok().and_then(|index: usize| cells.get_mut(index));
        let cell = cell.ok_or_else(|| format!("{} is not the index of an attribute", quoted(&index)))?;
        (*cell, rest) = token(after, |c| matches!(c, ',' | '}'))?;
        rest = rest.trim_prefix(',').trim_start();
    }
    Ok((cells, rest[1..].trim_start_matches([',', ' ']).starts_with('{')))
}
