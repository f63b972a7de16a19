//! The `effort` command, as a function.

mod answer;
mod cocomo;
mod columns;
mod compare;
mod datasets;
mod estimate;
mod fit;
mod learn;
mod models;
mod plan;
mod predict;
mod progress;
#[cfg(feature = "papers")]
mod reproduce;
mod review;
mod study;

use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
};

use clap::{CommandFactory, Parser, Subcommand};

/// Estimate the effort and duration of software projects, and compare estimators
#[derive(Parser)]
#[command(
    name = "effort",
    version,
    after_help = "Examples:
  effort estimate projects.xlsx --report estimate.html
  effort plan jira.csv --deadline 2027-03-31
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
    Plan(Box<plan::Args>),
    Review(Box<review::Args>),
    Fit(Box<fit::Args>),
    Predict(Box<predict::Args>),
    Cocomo(Box<cocomo::Args>),
    Study(Box<study::Args>),
    #[cfg(feature = "papers")]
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

/// The program that [`run`] is part of: the `effort` binary, or a Python interpreter with the package.
#[derive(Clone, Debug)]
pub struct Program {
    /// The words that start the command again, as a study's workers and Slurm scripts do.
    pub command: Vec<OsString>,
    /// The file that holds the compiled models. Saved work is reused only while its checksum stays the same.
    pub code: PathBuf,
}

/// Runs the command with `args`, of which the first is its own name. It gives the exit status: 0, 1 for bad input, or 2
/// for bad usage.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>, program: &Program) -> u8 {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    let invocation = study::invocation::Invocation { program, arguments: args.get(1..).unwrap_or_default() };
    let cli = match Cli::try_parse_from(&args) {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    let result = match cli.command {
        Command::Estimate(args) => estimate::run(*args),
        Command::Plan(args) => plan::run(*args),
        Command::Review(args) => review::run(*args),
        Command::Fit(args) => fit::run(*args),
        Command::Predict(args) => predict::run(*args),
        Command::Cocomo(args) => cocomo::run(*args),
        Command::Study(args) => study::run(*args, &invocation),
        #[cfg(feature = "papers")]
        Command::Reproduce(args) => reproduce::run(*args, &invocation),
        Command::Compare(args) => compare::run(*args),
        Command::Models(args) => models::run(args),
        Command::Datasets(args) => datasets::run(args),
        Command::Completions { shell } => completions(shell),
    };
    match result {
        Ok(()) => 0,
        // The reader has all that it wants, as with `effort models | head`.
        Err(error) if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) => 0,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {}", effort_report::terminal::plain(&columns::with_flags(&error)));
            1
        }
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "effort", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
