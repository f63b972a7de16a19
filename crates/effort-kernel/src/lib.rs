//! Kernel estimators of software effort.
//!
//! [`Kelm`], [`OrdinalKelm`] and [`Grnn`] are estimators. [`KelmPoint`], [`GrnnFit`] and the extreme learning machine's [`RandomLayer`]
//! work on plain arrays.
//!
//! ```
//! use effort_kernel::{Kelm, prelude::*};
//!
//! let sizes = [2.0, 3.0, 5.0, 8.0, 13.0, 21.0, 34.0, 55.0, 89.0];
//! let history = Projects::new(Inputs::new([Column::size("kloc", sizes)])?, sizes.map(|kloc| 3.0 * kloc))?;
//! let model = Kelm::default().fit(&history, Seed(7))?;
//! let estimates = model.predict(&Inputs::new([Column::size("kloc", [10.0])])?)?;
//! assert!((estimates.effort[0] - 30.0).abs() < 3.0);
//! # Ok::<(), Error>(())
//! ```

mod arrays;
mod decay;
mod distance;
mod grnn;
mod kelm;
mod ordinal;
mod random_layer;
mod ridge;
mod tridiagonal;

use effort_core::Entry;
pub use effort_core::prelude;
pub use effort_reduction::Reduction;
pub use grnn::{Grnn, GrnnFit, GrnnInputs, GrnnModel};
pub use kelm::{Kelm, KelmFit, KelmPoint};
pub use ordinal::{OrdinalFit, OrdinalKelm};
pub use random_layer::RandomLayer;

/// What the models' parameters are.
const PARAMETERS: &[(&str, &str)] = &[
    ("gamma", "The kernel's γ: the larger, the more local the fit"),
    ("lambda", "The ridge"),
    ("drift", "The weight of the kernel of time; 0 leaves it out"),
    ("spread", "The distance at which a project has half its full weight"),
    ("inputs", "Whether distance is measured between the `chosen` inputs or `all`"),
    ("reduction", "`coded` or `sums` first reduces the inputs by a stepwise regression"),
];

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<Entry> {
    let entries = [
        Entry::new(
            "grnn",
            "General regression neural network: a mean of the nearer projects",
            Grnn::default().reduction(Reduction::None),
        )
        .member_of("kernel"),
        Entry::new("kelm", "Kernel extreme learning machine with a Gaussian kernel", Kelm::default())
            .leader_of("kernel"),
        Entry::new("ordinal-kelm", "KELM on words and time, for a scale such as story points", OrdinalKelm::default())
            .member_of("kernel"),
    ];
    entries.map(|entry| entry.explaining(PARAMETERS)).into()
}
