//! Estimate the effort and duration of software projects, and compare estimators.
//!
//! This crate has the [`catalogue()`] of all models, the [`forecast`] that a manager reads, and the `effort` command. A
//! program that needs one model can depend on that model's crate alone. [`estimate()`] and [`plan()`] go from a table
//! to a manager's answer and its page.
//!
//! Each family of models is a cargo feature: `auto`, `baselines`, `forest`, `svr`, `cocomo`, `taguchi`, `anfis`,
//! `kernel`, `neural` and `hybrid`. Only the last two, and `papers`, build burn. The command is the feature `cli`. All
//! are on by default.
//!
//! ```
//! use effort::prelude::*;
//!
//! let history = effort::datasets::Store::default().load("synthetic-function-points")?.projects;
//! let model = effort::catalogue().get("auto")?.fit(&history, Seed(7))?;
//! let estimates = model.predict(&history.inputs().select(&[0, 1]))?;
//! assert_eq!(estimates.effort.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod catalogue;
#[cfg(feature = "cli")]
pub mod cli;

pub use answers::{AnswerError, Estimate, EstimateOptions, PlanOptions, Planned, estimate, plan, tickets};
pub use catalogue::{catalogue, without_idle_models};
pub use effort_core::{Catalogue, Entry, prelude};
pub use effort_datasets as datasets;
pub use effort_forecast as forecast;
pub use effort_forecast::ModelFile;
pub use effort_report as report;
pub use effort_sheets as sheets;
pub use effort_study as study;

/// Runs the README's Rust program among the documentation's tests.
#[cfg(all(doctest, feature = "auto"))]
#[doc = include_str!("../../../README.md")]
struct Readme;
