//! COCOMO as an estimator: plain, calibrated and as a back-propagation network.

pub use effort_core::prelude;

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<effort_core::Entry> {
    Vec::new()
}
