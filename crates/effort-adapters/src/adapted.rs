//! A regressor as a learner, and its saved form.

use effort_core::{Error, Learner, Predictor, Recipe, Result, Seed, Training};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis, s};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{Regressor, Rows, Trained, portable::Portable};

/// How many training rows have their predictions saved.
const CHECKED_ROWS: usize = 16;
/// No prepared value is larger than this, and the square of one is still finite.
const MAX_VALUE: f64 = 1e100;

/// A [`Regressor`] as an estimator.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Adapted<R>(pub R);

impl<R: Regressor> Learner for Adapted<R> {
    type Fitted = AdaptedFit<R>;

    fn validate(&self) -> Result<()> {
        self.0.validate()
    }

    fn recipe(&self) -> Recipe {
        self.0.recipe()
    }

    fn grid(&self) -> Vec<Self> {
        self.0.grid().into_iter().map(Self).collect()
    }

    fn learn(&self, data: &Training, seed: Seed) -> Result<AdaptedFit<R>> {
        let (features, targets) = (data.x().flatten().to_vec(), data.target().to_vec());
        let mut saved = Saved { regressor: self.0.clone(), seed, features, targets, predictions: Vec::new() };
        let trained = saved.train()?;
        Ok(AdaptedFit(Fit::Trained { saved, trained }))
    }
}

/// What an [`Adapted`] regressor learns.
///
/// This crate's own models are saved as their trees or slopes, so their files outlast any version of the libraries.
///
/// Any other regressor is saved as its parameters, seed and training rows, and trained again when it is loaded. Another
/// library's own state cannot be checked from outside, and an edited tree there could loop for ever. So the regressor
/// need not be serialisable. Loading fails if the library no longer gives the predictions that it gave.
pub struct AdaptedFit<R>(Fit<R>);

enum Fit<R> {
    Trained { saved: Saved<R>, trained: Trained },
    Loaded(Portable),
}

/// An [`AdaptedFit`] in a file. `P` and `S` are a [`Portable`] and a [`Saved`], or references to them.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Stored<P, S> {
    Portable(P),
    Rows(S),
}

#[derive(Serialize, Deserialize)]
struct Saved<R> {
    regressor: R,
    seed: Seed,
    /// Row after row.
    features: Vec<f64>,
    targets: Vec<f64>,
    /// What the fit predicts for its first rows.
    predictions: Vec<f64>,
}

impl<R> Saved<R> {
    fn width(&self) -> usize {
        self.features.len() / self.targets.len().max(1)
    }

    fn rows(&self) -> Option<Rows<'_>> {
        let (count, width) = (self.targets.len(), self.width());
        let is_whole = count >= 2 && width >= 1 && count * width == self.features.len();
        let is_bounded = self.features.iter().chain(&self.targets).all(|value| value.abs() <= MAX_VALUE);
        let x = ArrayView2::from_shape((count, width), &self.features).ok().filter(|_| is_whole && is_bounded)?;
        Some(Rows { x, y: ArrayView1::from(&self.targets) })
    }
}

impl<R: Regressor> Saved<R> {
    /// Trains the regressor, and records its first predictions in the place of any earlier ones.
    fn train(&mut self) -> Result<Trained> {
        self.regressor.validate()?;
        let unusable = || Error::Invalid("a regressor needs two rows or more, with finite features".into());
        let rows = self.rows().ok_or_else(unusable)?;
        let trained = self.regressor.train(rows, self.seed)?;
        self.predictions = trained.predict(rows.x.slice(s![..CHECKED_ROWS.min(rows.y.len()), ..]))?.to_vec();
        Ok(trained)
    }

    fn train_again(mut self) -> Result<Fit<R>> {
        let expected = std::mem::take(&mut self.predictions);
        let trained = self.train()?;
        let is_close = |(found, expected): (&f64, &f64)| (found - expected).abs() <= 1e-6 * (1.0 + found.abs());
        let is_same = self.predictions.len() == expected.len() && self.predictions.iter().zip(&expected).all(is_close);
        Error::unless_sound(is_same, "its library no longer gives the estimates that it gave: fit the model again")?;
        Ok(Fit::Trained { saved: self, trained })
    }
}

impl<R: Regressor> Predictor for AdaptedFit<R> {
    fn check(&self, features: usize, targets: usize) -> Result<()> {
        Error::unless_sound(targets == 1, "it has one target")?;
        match &self.0 {
            Fit::Trained { saved, .. } => {
                Error::unless_sound(saved.width() == features, "its rows do not match its features")
            }
            Fit::Loaded(portable) => portable.check(features),
        }
    }

    fn predict(&self, x: ArrayView2<f64>) -> Array2<f64> {
        let values = match &self.0 {
            Fit::Trained { trained, .. } => trained.predict(x),
            Fit::Loaded(portable) => Ok(portable.values(x)),
        };
        // The wrapper reports an estimate that is not a number as an error.
        values.unwrap_or_else(|_| Array1::from_elem(x.nrows(), f64::NAN)).insert_axis(Axis(1))
    }
}

impl<R: Regressor> Serialize for AdaptedFit<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let write = |stored: Stored<&Portable, &Saved<R>>| stored.serialize(serializer);
        match &self.0 {
            Fit::Loaded(portable) => write(Stored::Portable(portable)),
            Fit::Trained { saved, trained } => match trained.portable() {
                Some(portable) => write(Stored::Portable(&portable.map_err(ser::Error::custom)?)),
                None => write(Stored::Rows(saved)),
            },
        }
    }
}

impl<'de, R: Regressor> Deserialize<'de> for AdaptedFit<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Stored::<Portable, Saved<R>>::deserialize(deserializer)? {
            Stored::Portable(portable) => Ok(Self(Fit::Loaded(portable))),
            Stored::Rows(saved) => saved.train_again().map(Self).map_err(de::Error::custom),
        }
    }
}
