//! COCOMO with A and B fitted to the history.

use std::ops::RangeInclusive;

use effort_core::{
    Error, Estimator, Projects, Result, Seed,
    drivers::{Mode, Variant},
    linear::Regression,
    ndarray::{Array1, Axis},
    summary::mean,
};
use serde::{Deserialize, Serialize};

use crate::{
    CocomoModel, Project,
    model::{Law, schedule_factor},
    reader::Reader,
};

/// Local constants: effort = A · KLOC^(B + 0.01 · Σ SF) · Π EM. One pair serves all modes of COCOMO 81.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// The effort of one nominal KLOC, in the unit of the efforts that it was fitted to.
    pub a: f64,
    /// The exponent before any scale factor.
    pub b: f64,
}

impl Calibration {
    /// Fewer projects than this say too little about an exponent, and keep the published one.
    const LEAST_FOR_EXPONENT: usize = 5;
    /// Projects of nearly one size can give any slope, and only one in this range is safe beyond them.
    const EXPONENTS: RangeInclusive<f64> = 0.25..=2.0;

    /// Least squares of ln(effort / what the drivers explain) on ln KLOC. Each project has one of `efforts`.
    pub fn fit(projects: &[Project], efforts: &[f64]) -> Result<Self> {
        Error::unless_enough("calibrating COCOMO", projects.len().min(efforts.len()), 1)?;
        let drivers_alone = Self { a: 1.0, b: 0.0 };
        let point =
            |(project, effort): (&Project, &f64)| (project.kloc.ln(), (effort / drivers_alone.effort(project)).ln());
        let (x, y): (Vec<f64>, Vec<f64>) = projects.iter().zip(efforts).map(point).unzip();
        let (x, y) = (Array1::from(x), Array1::from(y));
        let line = Regression::new(x.view().insert_axis(Axis(1)), y.view(), 0.0)?;
        let b = if y.len() >= Self::LEAST_FOR_EXPONENT && line.rank > 0 {
            line.fit.coefficients[0].clamp(*Self::EXPONENTS.start(), *Self::EXPONENTS.end())
        } else {
            mean(projects.iter().map(|project| project.profile.base_exponent()))
        };
        Ok(Self { a: mean(y - b * x).exp(), b })
    }

    /// A project's effort under these constants.
    pub fn effort(&self, Project { profile, kloc }: &Project) -> f64 {
        self.a * kloc.powf(self.b + profile.exponent() - profile.base_exponent()) * profile.product()
    }
}

/// COCOMO with Boehm's drivers and local constants. It works in any unit of effort, stated or not.
///
/// ```
/// use effort_cocomo::{Calibrated, prelude::*};
/// let kloc = [2.0, 5.0, 12.0, 30.0, 80.0];
/// let inputs = Inputs::new([Column::size("kloc", kloc), Column::ratings("rely", [Rating::Nominal; 5])])?;
/// let history = Projects::new(inputs, kloc.map(|size| 400.0 * size))?;
/// let local = Calibrated::default().fit(&history, Seed(7))?.calibration().expect("it is calibrated");
/// assert!((local.a - 400.0).abs() < 1e-6);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calibrated {
    /// The variant whose drivers it takes, or none for the one that the columns name.
    pub variant: Option<Variant>,
}

impl Calibrated {
    /// Sets the variant.
    pub fn variant(self, variant: Variant) -> Self {
        Self { variant: Some(variant) }
    }
}

impl Estimator for Calibrated {
    type Model = CocomoModel;

    fn applies(&self, history: &Projects) -> Result<()> {
        Reader::find(history, self.variant, Mode::default()).map(drop)
    }

    fn fit(&self, history: &Projects, _: Seed) -> Result<CocomoModel> {
        let reader = Reader::find(history, self.variant, Mode::default())?;
        let (history, projects) = reader.sized(history)?;
        let law = Law::Calibrated(Calibration::fit(&projects, history.effort())?);
        Ok(CocomoModel { reader, law, effort_factor: 1.0, duration_factor: schedule_factor(&history, &projects)? })
    }
}
