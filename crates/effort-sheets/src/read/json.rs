//! A list of records in JSON, as `gh issue list --json` writes it.

use std::collections::BTreeMap;

use serde_json::{Value, value::RawValue};

use super::grid::Grid;
use crate::{
    Cell, Error, Result, Sheet,
    table::{Heading, Row},
};

/// The fields that name an object such as a label, a person or a milestone, best first.
const NAMES: [&str; 4] = ["login", "name", "title", "number"];
/// What `gh` writes for a date that has not come.
const NEVER: &str = "0001-01-01";

pub(super) fn is_json(source: &str, text: &str) -> bool {
    let opens_list = text.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']));
    opens_list || source.to_ascii_lowercase().ends_with(".json")
}

pub(super) fn parse(source: &str, text: &str) -> Result<Sheet> {
    let unreadable = |error| {
        Error::file(
            source,
            format_args!("this is not a JSON list of tickets, as `gh issue list --json` writes one ({error})"),
        )
    };
    // Each record is unpacked in turn, so the whole list never stands in memory as a tree.
    let records: Vec<&RawValue> = serde_json::from_str(text).map_err(unreadable)?;
    let (mut grid, mut places) = (Grid::new(source), BTreeMap::new());
    for (record, number) in records.into_iter().zip(1..) {
        let record: BTreeMap<String, Value> = serde_json::from_str(record.get()).map_err(unreadable)?;
        let mut fields = Vec::new();
        for (name, value) in record {
            let (next, value) = (places.len(), flattened(&name, value));
            fields.push((*places.entry(name).or_insert(next), value));
        }
        fields.sort_by_key(|(place, _)| *place);
        grid.push(number, None, fields.iter().map(|(place, value)| (*place, value.cell())))?;
    }
    let headings = places.iter().map(|(name, &place)| Heading::new(name, place, grid.take(place))).collect();
    Ok(Sheet::assemble(source, headings, Row::all((0..grid.len()).map(|row| (row, grid.line(row))))))
}

/// A field's value, with what is nested in it reduced to names.
enum Flat {
    Number(f64),
    Text(String),
    Tags(String),
}

impl Flat {
    fn cell(&self) -> Cell<'_> {
        match self {
            Self::Number(number) => Cell::Number(*number),
            Self::Text(text) if text.starts_with(NEVER) => Cell::Empty,
            Self::Text(text) => Cell::Text(text),
            Self::Tags(tags) => Cell::Tags(tags),
        }
    }
}

fn flattened(name: &str, value: Value) -> Flat {
    match value {
        Value::Number(number) => Flat::Number(number.as_f64().unwrap_or(f64::NAN)),
        Value::Array(items) => Flat::Tags(items.iter().map(name_of).collect::<Vec<_>>().join("\n")),
        // Other tickets are known by their number.
        Value::Object(fields) if name == "parent" => Flat::Text(fields.get("number").map_or_default(name_of)),
        other => Flat::Text(name_of(&other)),
    }
}

fn name_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Object(fields) => NAMES.iter().find_map(|name| fields.get(*name)).map_or_default(name_of),
        Value::Null | Value::Array(_) => String::new(),
        other => other.to_string(),
    }
}
