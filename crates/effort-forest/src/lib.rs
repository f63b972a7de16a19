//! Random forests and extra trees for software effort.

pub use effort_core::prelude;

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<effort_core::Entry> {
    Vec::new()
}
