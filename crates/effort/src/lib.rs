//! Estimate the effort and duration of software projects, and compare estimators.

pub use effort_core::{Catalogue, Entry, prelude};

/// Every model, with its default parameters.
pub fn catalogue() -> Catalogue {
    let families = [
        effort_auto::entries(),
        effort_baselines::entries(),
        effort_forest::entries(),
        effort_svr::entries(),
        effort_cocomo::entries(),
        effort_taguchi::entries(),
        effort_anfis::entries(),
        effort_kernel::entries(),
        effort_neural::entries(),
        effort_hybrid::entries(),
    ];
    families.into_iter().flatten().collect()
}
