//! Baseline effort estimators: median, power law, ATLM, LP4EE, analogy, lasso and stepwise regression.
//!
//! They are what a new method has to beat. [`similar`] also finds the past projects most like a new one.
//!
//! ```
//! use effort_baselines::{PowerLaw, prelude::*};
//!
//! let history = Projects::new(Inputs::new([Column::size("kloc", [1.0, 4.0, 16.0])])?, [3.0, 24.0, 192.0])?;
//! let model = PowerLaw::default().fit(&history, Seed(7))?;
//! let estimates = model.predict(&Inputs::new([Column::size("kloc", [9.0])])?)?;
//! assert!((estimates.effort[0] - 81.0).abs() < 1e-6);
//! # Ok::<(), Error>(())
//! ```

mod analogy;
mod atlm;
mod equation;
mod lasso;
mod least_absolute;
mod lp4ee;
mod median;
mod neighbours;
mod power_law;
mod recent_median;
mod stepwise;
mod text_ridge;

pub use analogy::{Analogy, Cases, Weighting, similar};
pub use atlm::{Atlm, TransformedFit};
use effort_core::Entry;
pub use effort_core::prelude;
pub use effort_reduction::Reduction;
pub use equation::Equation;
pub use lasso::{Lasso, lasso_path};
pub use least_absolute::least_absolute;
pub use lp4ee::Lp4ee;
pub use median::{Median, Medians};
pub use neighbours::{Neighbour, Neighbours};
pub use power_law::PowerLaw;
pub use recent_median::RecentMedian;
pub use stepwise::{Stepwise, StepwiseFit, isbsg};
pub use text_ridge::{TextRidge, TextRidgeFit};

/// The most features of a model that keeps a square table of them.
const MAX_FEATURES: usize = 2_000;

/// What the models' parameters are.
const PARAMETERS: &[(&str, &str)] = &[
    ("count", "How many of the latest projects count"),
    ("k", "The projects behind an estimate"),
    ("weighting", "With `size-first`, the size counts twice as much as all other columns together"),
    ("alpha", "The weight of the penalty"),
    ("reduction", "`coded` or `sums` first reduces the inputs by a stepwise regression"),
    ("significance", "The p-value above which a term is removed"),
    ("rows_per_coefficient", "The projects that each coefficient needs"),
];

/// This crate's models, as the catalogue lists them.
pub fn entries() -> Vec<Entry> {
    let entries = [
        Entry::new("median", "The median of the past projects, whatever the inputs", Median::default()).as_trivial(),
        Entry::new("recent-median", "The median of the latest 200 projects", RecentMedian::default())
            .member_of("median")
            .as_trivial(),
        Entry::new("power-law", "A power of the size, by least squares on logs", PowerLaw::default()).as_trivial(),
        Entry::new("atlm", "Least squares on each variable's least skewed form", Atlm::default()),
        Entry::new("lp4ee", "Least absolute error with weights that are never negative", Lp4ee::default()),
        Entry::new("analogy", "The mean of the most similar past projects", Analogy::default()),
        Entry::new("lasso", "Least squares on logs, with a penalty that drops weak inputs", Lasso::default()),
        Entry::new(
            "stepwise",
            "Least squares on logs, with terms chosen by AIC and ANOVA",
            Stepwise::default().reduction(Reduction::None),
        ),
        Entry::new("text-ridge", "Ridge regression on the words of the text, and on nothing else", TextRidge {}),
        Entry::new("isbsg", "A published equation for ISBSG projects, with no training", isbsg::IsbsgEquation {}),
    ];
    entries.map(|entry| entry.explaining(PARAMETERS)).into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_model_conforms() {
        // `isbsg` needs columns that the shared samples lack, and is checked on its own.
        super::entries().iter().filter(|entry| entry.name != "isbsg").for_each(effort_core::conformance::check);
    }
}
