//! What the criterion benchmarks, the Python peers and the runner that starts both have in common.
//!
//! The runner hands a [`Session`] to the benchmarks. They time each piece of work and write it as a [`Row`], with the
//! [`Job`] that asks the same of a peer. `peers/run.py` times those jobs, and the runner prints the two side by side.

mod data;
mod job;
mod row;
pub mod task_log;

use std::path::PathBuf;

use clap::ValueEnum;
// Only the benchmarks use it. Cargo.toml says why it is no dev-dependency.
use criterion as _;
pub use data::Synthetic;
use effort_core::Seed;
pub use job::{Job, Step};
pub use row::{Agreement, Attempt, Outcome, Row, Timing};
use serde::{Deserialize, Serialize};

/// A part of the benchmarks, which can be run alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub enum Part {
    /// Every model's fit and predict
    Models,
    /// Nine network shapes, by the epoch
    Networks,
    /// A tree, a forest and extra trees, against smartcore
    Trees,
    /// A nested study, against GridSearchCV
    Nested,
    /// The 100-point KELM grid, against KernelRidge
    Kelm,
    /// A Taguchi fit on 500 projects, and 500 epochs of ANFIS on the Mackey-Glass task
    Training,
    /// Reading 100,000 rows of CSV
    Csv,
    /// Reading an export of 50,000 tickets by 300 columns, through the command
    Export,
    /// A study's statistics and its report
    Statistics,
    /// A linear model of tickets' words, against TfidfVectorizer and LinearSVR
    Text,
    /// Story points for 5,000 and 50,000 tickets, through the command
    Points,
    /// A plan from 50,000 tickets, with its backtests
    Plan,
    /// The commands `fit` and `predict`
    Commands,
    /// `effort estimate` on SiP's tasks, against conformal LightGBM
    Estimate,
    /// The commands on long and wide sheets
    Scale,
    /// The COCOMO and Taguchi reproductions, through the command
    Papers,
    /// The default study, through the command
    Study,
    /// The README's two commands in a fresh clone
    Build,
}

impl Part {
    /// Its name on the command line.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether it runs the command rather than the library.
    pub fn is_command(self) -> bool {
        matches!(
            self,
            Self::Export
                | Self::Points
                | Self::Commands
                | Self::Estimate
                | Self::Scale
                | Self::Papers
                | Self::Study
                | Self::Build
        )
    }
}

/// One run of the benchmarks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    /// The parts to run.
    pub parts: Vec<Part>,
    /// The models that [`Part::Models`] times, or none for all.
    pub models: Vec<String>,
    /// The seed of all data and fits.
    pub seed: Seed,
    /// The threads for a study or a command.
    pub jobs: usize,
    /// Whether to do little work, which shows that the benchmarks run and measures nothing worth quoting.
    pub quick: bool,
    /// Where the data and the results go.
    pub folder: PathBuf,
}

impl Session {
    /// The environment variable in which the benchmarks find the session, as JSON.
    pub const VARIABLE: &str = "EFFORT_BENCH_SESSION";

    /// The threads that each side has for `part`. Single fits are compared on one.
    pub fn threads(&self, part: Part) -> usize {
        if part == Part::Nested || (part.is_command() && part != Part::Estimate) { self.jobs } else { 1 }
    }

    /// For how many seconds each side repeats one piece of work of `part`.
    pub fn seconds(&self, part: Part) -> f64 {
        match part {
            _ if self.quick => 0.002,
            Part::Models => 0.03,
            _ => 0.6,
        }
    }

    /// `full`, or `quick` in a quick run.
    pub fn either<T>(&self, full: T, quick: T) -> T {
        if self.quick { quick } else { full }
    }

    /// The file of the rows of `part`.
    pub fn rows_file(&self, part: Part) -> PathBuf {
        self.folder.join(part.name() + ".json")
    }
}
