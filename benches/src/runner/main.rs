//! Runs the benchmarks and their Python peers, and prints the two side by side as Markdown.

mod commands;
mod comparison;
mod markdown;
mod tables;
mod tools;

use std::{fs, num::NonZero, path::PathBuf, thread, time::SystemTime};

use anyhow::Result;
use clap::{Parser, ValueEnum};
use effort_benches::{Part, Row, Session};
use effort_core::Seed;

use crate::{
    commands::Commands,
    comparison::Comparison,
    markdown::Targets,
    tools::{Peers, Programs},
};

/// Times the library and the command beside their Python peers
#[derive(Parser)]
#[command(name = "cargo xtask bench", bin_name = "cargo xtask bench")]
struct Args {
    /// The parts to run [default: all]
    #[arg(value_name = "PART")]
    parts: Vec<Part>,
    /// Time only these models in the part `models`
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    models: Vec<String>,
    /// Do little work, to see that everything runs
    #[arg(long)]
    quick: bool,
    /// The seed of the synthetic data [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The threads of each side in a study or a command [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Stop a peer's fit or predict in the part `models` after this long
    #[arg(long, value_name = "SECONDS", default_value = "6")]
    cap: NonZero<u32>,
    /// A virtual environment that has the peers already [default: one made under target/]
    #[arg(long, value_name = "DIR", env = "EFFORT_BENCH_VENV")]
    venv: Option<PathBuf>,
    /// Never download a dataset
    #[arg(long)]
    offline: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let programs = Programs::build()?;
    let session = Session {
        parts: if args.parts.is_empty() { Part::value_variants().to_vec() } else { args.parts },
        models: args.models,
        seed: Seed(args.seed.unwrap_or(SystemTime::UNIX_EPOCH.elapsed()?.as_secs())),
        jobs: args.jobs.unwrap_or(thread::available_parallelism()?).get(),
        quick: args.quick,
        folder: programs.target().join("bench"),
    };
    fs::create_dir_all(&session.folder)?;
    println!("Seed {}. The projects are synthetic, except in the public datasets that commands name.", session.seed.0);
    if session.quick {
        println!("\n**A quick run: the work is cut down, and these figures are not measurements.**");
    }

    let (mut targets, mut peers) = (Targets::default(), None);
    for &part in &session.parts {
        eprintln!("Running `{}`", part.name());
        println!("\n## {}, on {} thread(s)", part.name(), session.threads(part));
        let rows: Vec<Row> = if part.is_command() {
            Commands::new(&programs.effort, &session, part, args.offline)?.run(&mut targets)?
        } else {
            programs.benchmark(&session, part)?
        };
        if rows.is_empty() {
            continue;
        }
        let mut attempts = vec![Vec::new(); rows.len()];
        if rows.iter().any(|row| row.job.is_some()) {
            let ready = peers.take().map_or_else(|| Peers::new(args.venv.clone(), programs.target()), Ok)?;
            attempts = peers.insert(ready).run(&session, part, args.cap)?;
        }
        let rows: Vec<Comparison> = rows.into_iter().zip(attempts).map(Comparison::from).collect();
        tables::print(part, &rows, &mut targets);
    }
    if let Some(peers) = peers {
        println!("\nPeers: {}.", peers.versions);
    }
    println!("\n## Targets\n{targets}\n\ndocs/performance.md says where the time goes in each known miss.");
    Ok(())
}
