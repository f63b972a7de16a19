//! Effort estimators that grow a forest on a network's features.

pub use effort_core::prelude;

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<effort_core::Entry> {
    Vec::new()
}
