//! Baseline effort estimators: median, power law, ATLM, LP4EE, analogy, lasso and stepwise regression.

pub use effort_core::prelude;

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<effort_core::Entry> {
    Vec::new()
}
