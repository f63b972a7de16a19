//! Kernel estimators of software effort: KELM, GRNN and a Gaussian process.

pub use effort_core::prelude;

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<effort_core::Entry> {
    Vec::new()
}
