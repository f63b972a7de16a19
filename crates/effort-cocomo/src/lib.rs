//! COCOMO as an estimator: as published ([`Cocomo`]), with local constants ([`Calibrated`]), and as a network that
//! learns its multipliers by back-propagation ([`CocomoNet`]).
//!
//! ```
//! use effort_cocomo::{Cocomo, CocomoNet, Driver, prelude::*};
//! use Rating::{High, Low, Nominal};
//!
//! let size = |kloc: &[f64]| Column::size("kloc", kloc.to_vec()).in_unit(SizeUnit::Kloc);
//! let past = Inputs::new([size(&[10.0, 25.0, 60.0]), Column::ratings("cplx", [Low, High, Nominal])])?;
//! let history = Projects::new(past, [20.0, 75.0, 150.0])?.in_unit(EffortUnit::Months);
//! let upcoming = Inputs::new([size(&[100.0]), Column::ratings("cplx", [Nominal])])?;
//!
//! let boehm = Cocomo::cocomo2().fit(&history, Seed(7))?.predict(&upcoming)?.effort[0];
//! assert!((boehm - 465.3153).abs() < 1e-4);
//!
//! let network = CocomoNet::default().rate_of(Driver::Cplx, 2.0).fit(&history, Seed(7))?;
//! assert!(network.predict(&upcoming)?.effort[0] < boehm);
//! # Ok::<(), Error>(())
//! ```

mod calibration;
mod estimators;
mod model;
mod network;
mod reader;
#[cfg(test)]
mod tests;

pub use calibration::Calibration;
use effort_core::Entry;
pub use effort_core::{
    drivers::{Driver, Mode, Profile, Variant},
    prelude,
};
pub use estimators::{Calibrated, Cocomo, CocomoNet};
pub use model::CocomoModel;
pub use network::{Form, Network, Start, Weights};
pub use reader::Project;

/// What the models' parameters are.
const PARAMETERS: &[(&str, &str)] = &[
    ("variant", "The version of COCOMO, which decides the drivers"),
    ("mode", "The development mode of a project that states none"),
    ("form", "`consistent`, or `printed` for the paper's own equations"),
    ("start", "Whether A and B start as calibrated or as published"),
    ("epochs", "The passes over the history"),
    ("rate", "The learning rate"),
    ("rates", "What multiplies each driver's rate; at 0 its weight stays"),
    ("pull", "The pull toward the start"),
];

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<Entry> {
    let entries = [
        Entry::new("cocomo81", "Intermediate COCOMO 81, as published", Cocomo::cocomo81()).member_of("cocomo"),
        Entry::new("cocomo2", "COCOMO II.2000, as published", Cocomo::cocomo2()).member_of("cocomo"),
        Entry::new("cocomo-calibrated", "COCOMO with A and B fitted to the history", Calibrated::default())
            .member_of("cocomo"),
        Entry::new("cocomo-net", "COCOMO as a network that learns its multipliers", CocomoNet::default())
            .leader_of("cocomo"),
    ];
    entries.map(|entry| entry.having_seen(&["cocomo81", "cocomo81-dem"]).explaining(PARAMETERS)).into()
}
