//! The default estimator of software effort and duration: a weighted average of a Bayesian regression and of trees
//! and a kernel that correct laws of size or, on a long history, a trend with a quantile forest. It has nothing to tune.
//!
//! ```
//! use effort_auto::{Auto, prelude::*};
//!
//! let past = Inputs::new([
//!     Column::size("points", [80.0, 120.0, 150.0, 300.0, 420.0, 700.0]),
//!     Column::categories("team", ["web", "core", "web", "core", "web", "core"]),
//! ])?;
//! let history = Projects::new(past, [610.0, 1500.0, 1100.0, 3400.0, 2900.0, 8100.0])?;
//! let model = Auto::default().fit(&history, Seed(7))?;
//!
//! let upcoming = Inputs::new([Column::size("points", [250.0]), Column::categories("team", ["web"])])?;
//! assert!((1600.0..2300.0).contains(&model.predict(&upcoming)?.effort[0]));
//! # Ok::<(), Error>(())
//! ```

mod anchor;
mod blend;
mod design;
mod drift;
mod estimator;
mod gaussian;
mod long;
mod panel;
mod regression;
mod show;
mod smooth;
mod stacking;

use effort_core::Entry;
pub use effort_core::prelude;
pub use estimator::{Auto, AutoModel};

/// What the models' parameters are.
const PARAMETERS: &[(&str, &str)] =
    &[("cocomo", "Whether to start from COCOMO's multipliers, where columns are named after its drivers")];

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<Entry> {
    let entry =
        Entry::new("auto", "The default: Bayesian regression averaged with trees on laws of size", Auto::default());
    vec![entry.with_intervals().having_seen(&["cocomo81", "cocomo81-dem"]).explaining(PARAMETERS)]
}
