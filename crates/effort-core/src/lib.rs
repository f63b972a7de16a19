//! What every effort estimator is made of: projects, preprocessing, folds, tuning and measures.
//!
//! An [`Estimator`] is fitted to [`Projects`], which have outcomes. The [`Model`] that results predicts from
//! [`Inputs`], which have none, so a leak does not compile. Most estimators are a [`Learner`]: an algorithm on plain
//! arrays, to which this crate adds preprocessing and nested tuning.
//!
//! ```
//! use effort_core::{linear::LinearFit, prelude::*, Learner, Recipe, Training};
//!
//! #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
//! struct LogLinear {}
//!
//! impl Learner for LogLinear {
//!     type Fitted = LinearFit;
//!
//!     fn learn(&self, data: &Training, _: Seed) -> Result<LinearFit> {
//!         LinearFit::least_squares(data.x(), data.target())
//!     }
//! }
//!
//! let history = Projects::new(Inputs::new([Column::size("kloc", [1.0, 4.0, 16.0])])?, [3.0, 12.0, 48.0])?;
//! let model = LogLinear {}.fit(&history, Seed(7))?;
//! let estimates = model.predict(&Inputs::new([Column::size("kloc", [10.0])])?)?;
//! assert!((estimates.effort[0] - 30.0).abs() < 1e-6);
//! # Ok::<(), Error>(())
//! ```

pub mod calendar;
mod catalogue;
mod chronology;
pub mod conformance;
mod data;
mod derivation;
pub mod drivers;
mod error;
mod estimator;
pub mod exhibit;
mod folds;
pub mod intervals;
mod learner;
pub mod linear;
mod linfa_adapter;
pub mod measures;
pub mod memory;
pub mod names;
mod prepare;
pub mod resampling;
mod seed;
pub mod summary;
pub mod text;
mod tuning;

pub use catalogue::{AnyModel, Catalogue, Entry, Family, ModelInfo};
pub use chronology::Chronology;
pub use data::{
    Clock, Column, DurationUnit, EffortUnit, Field, Inputs, Kind, Projects, Role, ShortUnit, SizeUnit, Target,
    Timekeeping, Values,
};
pub use derivation::{Derivation, NoDerivation};
pub use effort_sizing::Rating;
pub use error::{Error, Result};
pub use estimator::{Backtest, Estimates, Estimator, Model, Setting};
pub use folds::{Fold, Split};
pub use learner::{Learner, Pipeline, Predictor, Stage, Training};
pub use linfa_adapter::{Linfa, LinfaColumns, linfa_dataset};
pub use names::{label_key, same_name};
pub use ndarray;
pub use prepare::{
    Arithmetic, Categories, Columns, Encoder, Feature, Levels, Recipe, Scaling, Source, SparseEncoder, TargetScale,
    Transform,
};
pub use seed::Seed;
pub use tuning::Choice;

/// What a program needs to build projects, fit an estimator and predict. Every model crate re-exports it.
pub mod prelude {
    pub use crate::{
        Choice, Column, EffortUnit, Error, Estimates, Estimator, Inputs, Model, Projects, Rating, Result, Seed,
        SizeUnit,
    };
}
