//! Five effort estimation papers, reproduced as published and leak-free.
//!
//! Each [`Paper`] runs twice. Its leak-free figures come from an ordinary study, its [`plan`](Paper::plan). Then
//! [`reproduce`](Paper::reproduce) follows the paper's own protocol, leaks included, and sets the printed, the
//! as-published and the leak-free figure side by side.
//!
//! ```
//! use effort_papers::{Paper, Request};
//! use effort_study::Work;
//!
//! // With no data named, a paper runs on its own datasets, which the store finds or downloads.
//! let (paper, store) = (Paper::CocomoNetwork, effort_datasets::Store::from_env());
//! let request = Request { data: vec!["synthetic-cocomo2".into()], ..Request::new(store) };
//! let results = paper.plan(&request)?.run()?;
//! let reproduction = paper.reproduce(&request, &results, &Work::default())?;
//! println!("{}", effort_papers::comparison_table(paper.title(), &reproduction.rows));
//! # Ok::<(), effort_papers::Error>(())
//! ```

mod cocomo_network;
mod comparison;
mod contestant;
mod error;
mod neural_comparison;
mod neuro_fuzzy;
mod paper;
mod presentation;
mod reproduction;
mod request;
mod taguchi_activation;
mod taguchi_bands;
mod taguchi_three_models;

pub use comparison::{Quantity, Row, comparison_table, write_comparison};
pub use error::{Error, Result};
pub use paper::Paper;
use paper::Protocol;
pub use reproduction::{PublishedRun, PublishedSplit, Reproduction};
pub use request::Request;
