//! Linear programming for effort estimation, of Sarro and Petrozziello (2018).

use effort_core::{Learner, Recipe, Scaling, Source, Training, linear::LinearFit, prelude::*};
use ndarray::Array1;
use serde::{Deserialize, Serialize};

use crate::{Equation, least_absolute};

/// Effort as a sum of the inputs, with the weights, never negative, that give the least absolute error.
///
/// A rating counts from 1 for very low to 6 for extra high. It has no parameters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lp4ee {}

impl Learner for Lp4ee {
    type Fitted = Equation;

    fn recipe(&self) -> Recipe {
        Recipe { log_inputs: false, log_target: false, scaling: Scaling::None, ..Recipe::default() }
    }

    fn learn(&self, data: &Training, _: Seed) -> Result<Equation> {
        // Without an intercept, where a scale starts matters.
        let nominal = f64::from(1 - Rating::VeryLow.step());
        let features = data.encoder().features().iter();
        let offsets: Array1<f64> = features.map(|f| if f.source == Source::Rating { nominal } else { 0.0 }).collect();
        let weights = least_absolute((&data.x() + &offsets).view(), data.target())?;
        Ok(Equation(LinearFit { intercept: weights.dot(&offsets), coefficients: weights.to_vec() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_count_from_one_and_an_outlier_is_ignored() -> Result<()> {
        use Rating::*;
        let project = |sizes: &[f64], ratings: &[Rating]| {
            Inputs::new([Column::size("size", sizes.to_vec()), Column::ratings("cplx", ratings.to_vec())])
        };
        // 2 · size + 10 · rating, but for the last project.
        let inputs = project(&[10.0, 20.0, 5.0, 40.0, 30.0, 15.0], &[VeryLow, Nominal, High, Low, ExtraHigh, Nominal])?;
        let model = Lp4ee {}.fit(&Projects::new(inputs, [30.0, 70.0, 50.0, 100.0, 120.0, 900.0])?, Seed(0))?;
        let estimate = model.predict(&project(&[100.0], &[VeryHigh])?)?.effort[0];
        approx::assert_relative_eq!(estimate, 250.0, max_relative = 1e-8);
        Ok(())
    }
}
