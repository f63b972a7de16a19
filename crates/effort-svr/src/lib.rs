//! Linear, quadratic, cubic and RBF support vector regression of software effort, on linfa-svm.
//!
//! [`Svr`] is the estimator, which works on standardised logs and tunes itself. [`Machine`] is ε-SVR on plain arrays.
//!
//! ```
//! use effort_svr::{Svr, prelude::*};
//!
//! let sizes = [2.0, 5.0, 9.0, 20.0, 45.0, 80.0];
//! let history = Projects::new(Inputs::new([Column::size("kloc", sizes)])?, sizes.map(|kloc| 3.0 * kloc))?;
//! let model = Svr::linear().c(10.0).epsilon(0.01).fit(&history, Seed(7))?;
//! let estimates = model.predict(&Inputs::new([Column::size("kloc", [30.0])])?)?;
//! assert!((estimates.effort[0] - 90.0).abs() < 2.0);
//! # Ok::<(), Error>(())
//! ```

mod chunks;
mod estimator;
mod kernel;
mod machine;

use effort_core::Entry;
pub use effort_core::prelude;
pub use estimator::Svr;
pub use kernel::Kernel;
pub use machine::{MAX_ROWS, Machine, SupportVectors};

/// What the models' parameters are.
const PARAMETERS: &[(&str, &str)] = &[
    ("c", "The cost of an error past ε"),
    ("gamma", "The kernel's γ, times the number of input columns"),
    ("epsilon", "The error that costs nothing, in standard deviations of ln effort"),
    ("kernel", "The kernel"),
];

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<Entry> {
    let entry = |name, kernel, svr| Entry::new(name, &format!("Support vector regression with {kernel} kernel"), svr);
    let entries = [
        entry("svr-linear", "a linear", Svr::linear()).member_of("svr"),
        entry("svr-quadratic", "a quadratic", Svr::quadratic()).member_of("svr"),
        entry("svr-cubic", "a cubic", Svr::cubic()).member_of("svr"),
        entry("svr-rbf", "a Gaussian", Svr::rbf()).leader_of("svr"),
    ];
    entries.map(|entry| entry.explaining(PARAMETERS)).into()
}

#[cfg(test)]
mod tests {
    use super::{Svr, prelude::*};

    #[test]
    fn values_that_stall_the_solver_are_refused() {
        let at_the_limit = [(Svr::linear(), 10.0, 1e3), (Svr::quadratic(), 1.0, 100.0), (Svr::cubic(), 10.0, 10.0)];
        for (svr, c, gamma) in at_the_limit {
            assert!(svr.clone().c(c).gamma(gamma).check().is_ok());
            assert!(svr.c([c, 1.1 * c]).gamma(gamma).check().unwrap_err().to_string().contains("stalls"));
        }
        assert!(Svr::cubic().gamma(1e3).check().is_err());
        assert!(Svr::cubic().c(1e3).check().is_ok() && Svr::rbf().c(1e4).gamma(1e3).check().is_ok());
    }

    #[test]
    fn every_model_conforms() {
        super::entries().iter().for_each(effort_core::conformance::check);
    }
}
