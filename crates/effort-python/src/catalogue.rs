//! The catalogue as Python needs it to make a class of each model.

use std::sync::LazyLock;

use effort_core::{Catalogue, Entry, Projects, Seed, ndarray::Array2};
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{error::Result, options::Options};

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(effort::catalogue);

/// The model that Python specifies by its `name`, the `parameters` that it changes and any `label`; and its `seed`.
pub fn specified(json: &str) -> Result<(Entry, Seed)> {
    let mut given = Options::new(json)?;
    let mut entry = CATALOGUE.get(&given.parse::<String>("name")?.unwrap_or_default())?.clone();
    for (name, value) in given.take::<Map<String, Value>>("parameters")?.unwrap_or_default() {
        set(&mut entry, &name, value)?;
    }
    if let Some(label) = given.parse::<String>("label")?.filter(|label| *label != entry.name) {
        entry = entry.leader_of(label.as_str());
        entry.name = label;
    }
    Ok((entry, Seed(given.take("random_state")?.unwrap_or_default())))
}

/// Sets a parameter. Of a nested one, only the entries that are given change.
fn set(entry: &mut Entry, path: &str, value: Value) -> Result<()> {
    let parameters = entry.parameters();
    match (parameters.pointer(&format!("/{}", path.replace('.', "/"))), value) {
        (Some(Value::Object(_)), Value::Object(given)) => {
            given.into_iter().try_for_each(|(name, value)| set(entry, &format!("{path}.{name}"), value))
        }
        (_, value) => Ok(entry.set(path, value)?),
    }
}

/// Every model with its parameters, as JSON.
#[pyfunction]
pub fn catalogue() -> Result<String> {
    let x = Array2::from_shape_fn((200, 4), |(row, column)| (1 + row * (column + 1) % 37) as f64);
    let plain_numbers = Projects::from_arrays(x.view(), x.column(0))?;
    let model = |entry: &Entry| {
        let defaults = entry.parameters();
        let parameters = defaults.as_object().into_iter().flatten();
        json!({
            "name": entry.name,
            "class": camel_case(&entry.name),
            "summary": entry.summary,
            "family": entry.family,
            "trivial": entry.trivial,
            "arrays": entry.applies(&plain_numbers).is_ok(),
            "parameters": parameters.map(|(name, default)| Parameter::of(entry, name, default)).collect::<Vec<_>>(),
        })
    };
    Ok(serde_json::to_string(&CATALOGUE.entries().iter().map(model).collect::<Vec<_>>())?)
}

fn camel_case(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split('-').map(capitalised).collect()
}

/// A type of value that a parameter takes.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Flag,
    Count,
    Number,
    Words,
    Text,
    List,
    Nested,
}

#[derive(Serialize)]
struct Parameter<'a> {
    name: &'a str,
    meaning: Option<&'static str>,
    default: &'a Value,
    kinds: Vec<Kind>,
    /// The words that it may be, if they are few.
    words: Vec<String>,
    /// Whether it takes a list of values to choose among.
    tunable: bool,
    optional: bool,
}

impl<'a> Parameter<'a> {
    /// A parameter's type is that of a field in Rust, which shows only in the values that serde reads into it.
    fn of(entry: &Entry, name: &'a str, default: &'a Value) -> Self {
        let is_of_type = |message: &String| message.contains("is wrong") || message.contains("not a list");
        let refusal =
            |value: Value| entry.clone().set(name, value).err().map(|error| error.to_string()).filter(is_of_type);
        let takes = |value: Value| refusal(value).is_none();
        let first = default.get(0).unwrap_or(default);
        let tunable = takes(first.clone()) && takes(json!([first]));

        let choices = refusal(json!("?")).and_then(|message| Some(message.split_once("`?`, expected")?.1.to_owned()));
        let words: Vec<String> =
            choices.iter().flat_map(|list| list.split('`').skip(1).step_by(2)).map(Into::into).collect();
        let words: Vec<String> = words.into_iter().filter(|word| takes(json!(word))).collect();
        let kinds = [
            (Kind::Flag, takes(json!(true))),
            (Kind::Count, takes(json!(2)) && !takes(json!(0.5))),
            (Kind::Number, takes(json!(0.5))),
            (Kind::Words, !words.is_empty()),
            (Kind::Text, words.is_empty() && first.is_string()),
            (Kind::List, !tunable && !default.is_object() && takes(json!([]))),
            (Kind::Nested, first.is_object()),
        ];
        let kinds = kinds.into_iter().filter_map(|(kind, is_taken)| is_taken.then_some(kind)).collect();
        Self { name, meaning: entry.meaning(name), default, kinds, words, tunable, optional: takes(Value::Null) }
    }
}
