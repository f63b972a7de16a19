//! `effort models`.

use std::io::{self, Write};

use anyhow::Result;
use effort_core::exhibit::Table;

/// List the models, or the parameters of one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  effort models
  effort models svr-rbf")]
pub struct Args {
    /// The model whose parameters to list
    name: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let catalogue = crate::catalogue();
    let table = if let Some(name) = args.name {
        let entry = catalogue.get(&name)?;
        let header = ["parameter", "what it is", "default"];
        let mut table = Table::new(format!("{}: {}", entry.name, entry.summary), header);
        for (parameter, value) in entry.parameters().as_object().into_iter().flatten() {
            let meaning = entry.meaning(parameter).unwrap_or_default();
            table.push([format!("{}.{parameter}", entry.name).into(), meaning.into(), value.to_string().into()]);
        }
        table
    } else {
        let mut table = Table::new("", ["model", "family", "what it is"]);
        for entry in catalogue.entries() {
            table.push([&entry.name, &entry.family.0, &entry.summary].map(|text| text.as_str().into()));
        }
        table
    };
    Ok(write!(io::stdout(), "{}", effort_report::terminal::text(&table.into()))?)
}
