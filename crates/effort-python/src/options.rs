//! Python's keyword arguments, as the libraries' options.

use std::{fmt::Display, str::FromStr};

use effort::{
    forecast::plan::Date,
    sheets::{Format, Roles},
};
use effort_core::names;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, Result};

/// The arguments that were given, which are taken one by one so that an error names its argument.
pub struct Options {
    given: Map<String, Value>,
    /// The names that were looked for, of which an unknown argument may be a misspelling.
    known: Vec<&'static str>,
}

impl Options {
    pub fn new(json: &str) -> Result<Self> {
        Ok(Self { given: serde_json::from_str(json)?, known: Vec::new() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.given.contains_key(name)
    }

    fn remove(&mut self, name: &'static str) -> Option<Value> {
        self.known.push(name);
        self.given.remove(name)
    }

    pub fn take<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
        let value = self.remove(name).map(serde_json::from_value).transpose();
        value.map_err(|error| wrong(name, error))
    }

    /// An argument that is read as the command reads its option, whether it is given as text or as a number.
    pub fn parse<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.remove(name).map(|value| parsed(name, &value)).transpose()
    }

    pub fn date(&mut self, name: &'static str) -> Result<Option<Date>> {
        self.parse(name).map_err(|_| wrong(name, "give a date, such as '2027-03-31'"))
    }

    /// The same for an argument that is one value, or a list.
    pub fn list<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> Result<Vec<T>> {
        match self.remove(name) {
            Some(Value::Array(values)) => values.iter().map(|value| parsed(name, value)).collect(),
            one => one.iter().map(|value| parsed(name, value)).collect(),
        }
    }
}

fn wrong(name: &str, problem: impl Display) -> Error {
    Error::Invalid(format!("parameter `{name}` is wrong: {}", names::without_rust_types(&problem.to_string())))
}

fn parsed<T: FromStr<Err: Display>>(name: &str, value: &Value) -> Result<T> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    text.parse().map_err(|error| wrong(name, error))
}

/// What the user says about a table.
pub fn roles(json: &str) -> Result<Roles> {
    let mut given = Options::new(json)?;
    let delimiter = given.parse::<char>("delimiter")?.map(u8::try_from).transpose();
    let roles = Roles {
        target: given.parse("target")?,
        duration: given.parse("duration")?,
        size: given.parse("size")?,
        group: given.parse("group")?,
        expert: given.parse("expert")?,
        time: given.parse("time")?,
        as_of: given.date("as_of")?,
        finished: given.list("finished")?,
        category: given.list("category")?,
        ignore: given.list("ignore")?,
        keep: given.list("keep")?,
        size_unit: given.parse("size_unit")?,
        effort_unit: given.parse("effort_unit")?,
        logged_in: given.parse("logged_in")?,
        duration_unit: given.parse("duration_unit")?,
        format: Format {
            sheet: given.parse("sheet")?,
            decimal: given.parse("decimal")?,
            dates: given.parse("dates")?,
            encoding: given.parse("encoding")?,
            delimiter: delimiter.map_err(|_| wrong("delimiter", "it must be one plain character"))?,
            hours_per_day: given.take("hours_per_day")?,
            days_per_week: given.take("days_per_week")?,
        },
    };
    match given.given.keys().next() {
        Some(name) => Err(Error::Invalid(format!("there is no parameter `{name}`{}", names::hint(name, given.known)))),
        None => Ok(roles),
    }
}
