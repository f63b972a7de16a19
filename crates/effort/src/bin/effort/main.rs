//! The `effort` command.

mod cocomo;
mod compare;
mod reproduce;
mod study;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Estimate the effort and duration of software projects, and compare estimators.
#[derive(Parser)]
#[command(name = "effort", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Study(Box<study::Args>),
    Reproduce(Box<reproduce::Args>),
    Compare(Box<compare::Args>),
    Cocomo(Box<cocomo::Args>),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Study(args) => study::run(*args),
        Command::Reproduce(args) => reproduce::run(*args),
        Command::Compare(args) => compare::run(*args),
        Command::Cocomo(args) => cocomo::run(*args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
