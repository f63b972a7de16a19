//! `effort fit`.

use std::{io, path::PathBuf};

use anyhow::{Context, Result};
use effort_core::{
    Kind,
    exhibit::{Exhibit, Section},
};
use effort_files::write_whole;
use effort_report::terminal::write_sections;

use crate::cli::{
    learn::{LearnArgs, check_output},
    progress,
};

/// Learn from past projects, and save the model
#[derive(clap::Args)]
#[command(after_help = "Examples:
  effort fit projects.xlsx -o model.json
  effort fit projects.csv --target hours --size points --ignore client -o model.json
  effort fit desharnais --model anfis-grid --show -o model.json")]
pub struct Args {
    /// Files of past projects, or a dataset's name
    #[arg(value_name = "NAME|FILE", required = true)]
    history: Vec<PathBuf>,
    /// Where to save the model. It holds the past projects too, with all their text
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Also print what the model learned: its equation, rules or weights
    #[arg(long)]
    show: bool,
    /// Also save the rules of an ANFIS or Mamdani model, in MATLAB's format
    #[cfg(feature = "anfis")]
    #[arg(long, value_name = "FILE")]
    fis: Option<PathBuf>,
    #[command(flatten)]
    learn: LearnArgs,
}

pub fn run(args: Args) -> Result<()> {
    let entry = args.learn.entry()?;
    check_output(&args.output, "a model file", "effort_model_format")?;
    #[cfg(feature = "anfis")]
    if let Some(path) = &args.fis {
        let is_fuzzy = effort_anfis::entries().iter().any(|fuzzy| fuzzy.name == entry.name);
        anyhow::ensure!(
            is_fuzzy,
            "`{}` has no rules for --fis: choose an anfis model or mamdani with --model",
            entry.name
        );
        anyhow::ensure!(*path != args.output, "the model and its rules need two files");
        check_output(path, "a .fis file", "[System]")?;
    }
    let (file, record) = args.learn.fit(&entry, &args.learn.read(&args.history)?)?;
    let json = progress::during("saving the model", || file.to_json())?;
    write_whole(&args.output, json).with_context(|| format!("cannot write {}", args.output.display()))?;
    let texts = file.history.inputs().columns().iter().filter(|column| column.kind() == Kind::Text);
    let texts = Vec::from_iter(texts.map(|column| format!("`{}`", column.name))).join(" and ");
    if !texts.is_empty() {
        let path = args.output.display();
        super::answer::note(format_args!(
            "{path} holds the full text of {texts}, so share it only as you would the tickets"
        ));
    }
    #[cfg(feature = "anfis")]
    if let Some(path) = &args.fis {
        let rules = effort_anfis::fis_of(&*file.model)?;
        write_whole(path, rules).with_context(|| format!("cannot write {}", path.display()))?;
    }

    let mut sections = vec![record];
    if args.show {
        let items: Vec<String> = file.model.settings().iter().map(|s| format!("{}: {}", s.name, s.value)).collect();
        let settings = (!items.is_empty()).then(|| Exhibit::List { title: "Chosen in the fit".into(), items });
        let exhibits = settings.into_iter().chain(file.model.exhibits()).collect();
        sections.push(Section { title: "What the model learned".into(), exhibits });
    }
    Ok(write_sections(&mut io::stdout().lock(), &sections)?)
}
