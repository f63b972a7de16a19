//! The automatically transformed linear model of Whigham, Owen and MacDonell (2015).

use effort_core::{
    Categories, Encoder, Kind, Learner, Predictor, Recipe, Scaling, Setting, Source, Training, linear::LinearFit,
    prelude::*, summary,
};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2};
use serde::{Deserialize, Serialize};

/// Each number, and the effort, takes whichever of itself, its square root and its logarithm is least skewed. Then
/// least squares is fitted to them. It has no parameters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Atlm {}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Form {
    Identity,
    Root,
    /// `floor` stands in for a later value that has no logarithm.
    Log {
        floor: f64,
    },
}

impl Form {
    fn least_skewed(values: ArrayView1<f64>) -> Self {
        let least = summary::range(values.iter().copied()).0;
        let defined = [(least >= 0.0).then_some(Self::Root), (least > 0.0).then_some(Self::Log { floor: least / 2.0 })];
        let skew = |form: Self| skewness(&values.iter().map(|&value| form.apply(value)).collect::<Vec<_>>()).abs();
        let forms = defined.into_iter().flatten().map(|form| (form, skew(form)));
        // Every form of a two-valued variable is as skewed as the next, and rounding must not choose among them.
        forms
            .fold((Self::Identity, skew(Self::Identity)), |best, next| if next.1 < best.1 - 1e-6 { next } else { best })
            .0
    }

    fn apply(self, value: f64) -> f64 {
        match self {
            Self::Identity => value,
            Self::Root => value.max(0.0).sqrt(),
            Self::Log { floor } => if value > 0.0 { value } else { floor }.ln(),
        }
    }

    fn invert(self, value: f64) -> f64 {
        match self {
            Self::Identity => value,
            Self::Root => value.max(0.0).powi(2),
            Self::Log { .. } => value.exp(),
        }
    }

    fn of(self, name: &str) -> String {
        match self {
            Self::Identity => name.to_owned(),
            Self::Root => format!("√{name}"),
            Self::Log { .. } => format!("ln {name}"),
        }
    }
}

/// The third moment of the standardised values.
fn skewness(values: &[f64]) -> f64 {
    let (centre, spread) = (summary::mean(values.iter().copied()), summary::deviation(values));
    summary::mean(values.iter().map(|value| ((value - centre) / spread).powi(3)))
}

/// What [`Atlm`] learns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TransformedFit {
    inputs: Vec<Form>,
    target: Form,
    fit: LinearFit,
}

fn transformed(forms: &[Form], x: ArrayView2<f64>) -> Array2<f64> {
    Array2::from_shape_fn(x.dim(), |(i, j)| forms[j].apply(x[[i, j]]))
}

impl Learner for Atlm {
    type Fitted = TransformedFit;

    fn recipe(&self) -> Recipe {
        let plain = Recipe { log_inputs: false, log_target: false, ..Recipe::default() };
        Recipe { scaling: Scaling::None, categories: Categories::Dummy, ..plain }
    }

    fn learn(&self, data: &Training, _: Seed) -> Result<TransformedFit> {
        let (x, features) = (data.x(), data.encoder().features());
        let columns = features.iter().zip(x.columns());
        let inputs: Vec<Form> = columns
            .map(|(feature, values)| match feature.source {
                Source::Number(_) => Form::least_skewed(values),
                Source::Rating | Source::Level(_) => Form::Identity,
            })
            .collect();
        let target = Form::least_skewed(data.target());
        let (x, y) = (transformed(&inputs, x), data.target().mapv(|value| target.apply(value)));
        // With more columns than rows, the fit of least norm would otherwise depend on a column's unit.
        let has_unit = |j: usize| features[j].kind() == Kind::Number && !matches!(inputs[j], Form::Log { .. });
        let spread = |j| if has_unit(j) { x.column(j).std(0.0).max(f64::MIN_POSITIVE) } else { 1.0 };
        let spreads = Array1::from_shape_fn(x.ncols(), spread);
        let mut fit = LinearFit::least_squares((x / &spreads).view(), y.view())?;
        fit.coefficients.iter_mut().zip(spreads).for_each(|(slope, spread)| *slope /= spread);
        Ok(TransformedFit { inputs, target, fit })
    }
}

impl Predictor for TransformedFit {
    fn predict(&self, x: ArrayView2<f64>) -> Array2<f64> {
        self.fit.predict(transformed(&self.inputs, x).view()).mapv(|value| self.target.invert(value))
    }

    fn settings(&self, encoder: &Encoder) -> Vec<Setting> {
        let forms = self.inputs.iter().zip(encoder.features());
        let mut inputs: Vec<String> = forms.map(|(form, feature)| form.of(&feature.column)).collect();
        inputs.dedup();
        vec![Setting::new("target", self.target.of("effort")), Setting::new("inputs", inputs.join(", "))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_variable_takes_the_form_in_which_it_is_symmetric() -> Result<()> {
        // With t = 1, 2, 3, 4, 5, the size is t² and the effort 2ᵗ.
        let inputs = Inputs::new([Column::size("size", [1.0, 4.0, 9.0, 16.0, 25.0])])?;
        let model = Atlm {}.fit(&Projects::new(inputs, [2.0, 4.0, 8.0, 16.0, 32.0])?, Seed(0))?;
        assert_eq!(model.settings(), [Setting::new("target", "ln effort"), Setting::new("inputs", "√size")]);
        let estimate = model.predict(&Inputs::new([Column::size("size", [36.0])])?)?.effort[0];
        approx::assert_relative_eq!(estimate, 64.0, max_relative = 1e-8);
        Ok(())
    }
}
