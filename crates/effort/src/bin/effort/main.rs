//! The `effort` command.

mod answer;
mod cocomo;
mod columns;
mod compare;
mod datasets;
mod estimate;
mod fit;
mod learn;
mod models;
mod predict;
mod reproduce;
mod study;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};

/// Estimate the effort and duration of software projects, and compare estimators
#[derive(Parser)]
#[command(
    name = "effort",
    version,
    after_help = "Examples:
  effort estimate projects.xlsx --report estimate.html
  effort fit projects.csv -o model.json
  effort predict model.json points=240 --explain
  effort study --data china --models auto,forest,power-law
  effort reproduce neuro-fuzzy"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Estimate(Box<estimate::Args>),
    Fit(Box<fit::Args>),
    Predict(Box<predict::Args>),
    Cocomo(Box<cocomo::Args>),
    Study(Box<study::Args>),
    Reproduce(Box<reproduce::Args>),
    Compare(Box<compare::Args>),
    Models(models::Args),
    Datasets(datasets::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  effort completions bash > ~/.local/share/bash-completion/completions/effort")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Estimate(args) => estimate::run(*args),
        Command::Fit(args) => fit::run(*args),
        Command::Predict(args) => predict::run(*args),
        Command::Cocomo(args) => cocomo::run(*args),
        Command::Study(args) => study::run(*args),
        Command::Reproduce(args) => reproduce::run(*args),
        Command::Compare(args) => compare::run(*args),
        Command::Models(args) => models::run(args),
        Command::Datasets(args) => datasets::run(args),
        Command::Completions { shell } => completions(shell),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `effort models | head`.
        Err(error) if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {}", answer::plain(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "effort", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
