//! The automatically transformed linear model of Whigham, Owen and MacDonell (2015).

use effort_core::{
    Categories, Encoder, Kind, Learner, Predictor, Recipe, Scaling, Setting, Training, Transform, linear::LinearFit,
    prelude::*, summary,
};
use ndarray::{Array2, ArrayView1, ArrayView2};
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
    /// Puts `values` in their least skewed form, and gives that form.
    fn make_least_skewed(values: &mut [f64]) -> Self {
        let least = summary::range(values.iter().copied()).0;
        let in_form = |form: Self| {
            let mut transformed = values.to_vec();
            form.apply_to_all(&mut transformed);
            (form, transformed)
        };
        let root = (least >= 0.0).then(|| in_form(Self::Root));
        let log = (least > 0.0).then(|| in_form(Self::Log { floor: least / 2.0 }));
        let (mut best, mut least_skew) = (Self::Identity, skewness(values).abs());
        for (form, transformed) in [root, log].into_iter().flatten() {
            let skew = skewness(&transformed).abs();
            // Every form of a two-valued variable is as skewed as the next, and rounding must not choose among them.
            if skew < least_skew - 1e-6 {
                (best, least_skew) = (form, skew);
                values.copy_from_slice(&transformed);
            }
        }
        best
    }

    fn apply_to_all(self, values: &mut [f64]) {
        match self {
            Self::Identity => {}
            Self::Root => values.iter_mut().for_each(|value| *value = value.max(0.0).sqrt()),
            Self::Log { floor } => Transform::Log { floor }.apply_to_all(values),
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
    let (centre, spread) = centre_and_spread(values);
    let scale = spread.recip();
    mean_of(values, |value| ((value - centre) * scale).powi(3))
}

fn centre_and_spread(values: &[f64]) -> (f64, f64) {
    let centre = mean_of(values, |value| value);
    (centre, mean_of(values, |value| (value - centre).powi(2)).sqrt())
}

/// The mean of `term`, in separate sums that do not wait for each other.
fn mean_of(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let (runs, rest) = values.as_chunks::<8>();
    let sums = runs.iter().fold([0.0; 8], |sums, run| std::array::from_fn(|i| sums[i] + term(run[i])));
    sums.into_iter().chain(rest.iter().map(|&value| term(value))).sum::<f64>() / values.len() as f64
}

/// What [`Atlm`] learns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TransformedFit {
    inputs: Vec<Form>,
    target: Form,
    fit: LinearFit,
}

fn transformed(forms: &[Form], x: ArrayView2<f64>) -> Array2<f64> {
    let mut columns = x.t().as_standard_layout().into_owned();
    for (form, mut column) in forms.iter().zip(columns.rows_mut()) {
        form.apply_to_all(column.as_slice_mut().expect("a row of a new array is contiguous"));
    }
    columns.reversed_axes()
}

impl Learner for Atlm {
    type Fitted = TransformedFit;

    fn recipe(&self) -> Recipe {
        let plain = Recipe { log_inputs: false, log_target: false, ..Recipe::default() };
        Recipe { scaling: Scaling::None, categories: Categories::Dummy, ..plain }
    }

    fn learn(&self, data: &Training, _: Seed) -> Result<TransformedFit> {
        let (x, features) = (data.x(), data.encoder().features());
        let mut columns = Array2::zeros((x.ncols(), x.nrows()));
        let (mut inputs, mut spreads) = (Vec::new(), Vec::new());
        for ((feature, values), mut column) in features.iter().zip(x.columns()).zip(columns.rows_mut()) {
            column.assign(&values);
            let values = column.as_slice_mut().expect("a row of a new array is contiguous");
            let is_number = match feature.kind() {
                Kind::Number => true,
                Kind::Rating | Kind::Category | Kind::Tags | Kind::Text | Kind::Date => false,
            };
            let form = if is_number { Form::make_least_skewed(values) } else { Form::Identity };
            // With more columns than rows, the fit of least norm would otherwise depend on a column's unit.
            let mut spread = 1.0;
            if is_number && !matches!(form, Form::Log { .. }) {
                spread = centre_and_spread(values).1.max(f64::MIN_POSITIVE);
                column /= spread;
            }
            inputs.push(form);
            spreads.push(spread);
        }
        let mut y = data.target().to_vec();
        let target = Form::make_least_skewed(&mut y);
        let mut fit = LinearFit::least_squares(columns.t(), ArrayView1::from(&y))?;
        fit.coefficients.iter_mut().zip(spreads).for_each(|(slope, spread)| *slope /= spread);
        Ok(TransformedFit { inputs, target, fit })
    }
}

impl Predictor for TransformedFit {
    fn check(&self, features: usize, targets: usize) -> Result<()> {
        Error::unless_sound(self.inputs.len() == features, "a feature has no form")?;
        self.fit.check(features, targets)
    }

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
