//! ANFIS and Mamdani inference for software effort: estimators whose rules a person can read.
//!
//! [`Anfis`] and [`Mamdani`] are the estimators, and [`Rules`] is a user's `.fis` file. Under them, [`system`] and
//! [`learning`] work on plain arrays.
//!
//! ```
//! use effort_anfis::{Anfis, prelude::*};
//!
//! let sizes = [4.0, 7.0, 11.0, 18.0, 26.0, 40.0, 63.0, 95.0, 150.0, 240.0];
//! let effort = [10.0, 19.0, 27.0, 52.0, 70.0, 130.0, 210.0, 390.0, 640.0, 1250.0];
//! let history = Projects::new(Inputs::new([Column::size("kloc", sizes)])?, effort)?;
//! let model = Anfis::grid().fit(&history, Seed(7))?;
//! for rule in model.effort().in_words() {
//!     println!("{rule}"); // 1. if kloc is small (about 4.00), then effort = …
//! }
//!
//! let upcoming = Inputs::new([Column::size("kloc", [50.0])])?;
//! assert!((130.0..210.0).contains(&model.predict(&upcoming)?.effort[0]));
//! assert!(model.reasons(&upcoming)?[0][0].contains("fired"));
//! # Ok::<(), Error>(())
//! ```

mod estimators;
mod fis;
pub mod learning;
pub mod mackey_glass;
mod model;
pub mod system;

pub use effort_core::prelude;
use effort_core::{AnyModel, Entry, Error, Result};
pub use effort_reduction::Reduction;
pub use estimators::{Anfis, CMeans, Grid, InputChoice, Mamdani, Start, Subtractive};
pub use fis::Rules;
pub use learning::Conclusion;
pub use model::{FuzzyModel, Rulebook};
pub use system::Shape;

/// What the models' parameters are.
const PARAMETERS: &[(&str, &str)] = &[
    ("inputs", "`auto`, `all`, a number of inputs, or the names of columns"),
    ("reduction", "`coded` or `sums` first reduces the inputs by a stepwise regression"),
    ("ridge", "The pull toward the linear fit; 0 is the textbook's"),
    ("rules", "A .fis file with the rules to start from"),
    ("shape", "The shape of each fuzzy set"),
    ("epochs", "The most epochs"),
    ("checking", "The share of the projects that choose the epoch"),
    ("step", "The first gradient step, in standard deviations of the inputs"),
    ("learn_slopes", "Whether a bell's slope is learned"),
    ("sets", "The fuzzy sets of each input"),
    ("radius", "A cluster's reach, as a share of each input's range"),
    ("squash", "The reach within which a centre suppresses others, in radii"),
    ("accept", "A point with this share of the first centre's potential becomes a centre"),
    ("reject", "A point with less than this share of that potential ends the search"),
    ("clusters", "The number of rules"),
    ("exponent", "The exponent of the memberships"),
    ("levels", "The fuzzy sets of the output"),
    ("conclusion", "How a learned rule gets its output: `trend` or `strongest`"),
];

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<Entry> {
    const FAMILY: &str = "fuzzy";
    let entries = [
        Entry::new("anfis-grid", "ANFIS, started from a grid of fuzzy sets", Anfis::grid()).leader_of(FAMILY),
        Entry::new("anfis-subtractive", "ANFIS, started by subtractive clustering", Anfis::subtractive())
            .member_of(FAMILY),
        Entry::new("anfis-fcm", "ANFIS, started by fuzzy c-means", Anfis::fcm()).member_of(FAMILY),
        Entry::new("mamdani", "Mamdani rules, learned or read from a .fis file", Mamdani::default()).member_of(FAMILY),
    ];
    entries.map(|entry| entry.explaining(PARAMETERS)).into()
}

/// The `.fis` file of a model's rules for its main target, for a model that came from the catalogue or from a model file.
pub fn fis_of(model: &dyn AnyModel) -> Result<String> {
    let model: FuzzyModel = serde_json::from_value(model.state()?)
        .map_err(|_| Error::Invalid("only the anfis models and mamdani have rules for a .fis file".into()))?;
    model.effort().to_fis()
}
