//! Any estimator as a linfa `Fit`, and its model as a linfa `Predict`.

use linfa::{
    DatasetBase,
    traits::{Fit, PredictInplace},
};
use ndarray::{Array1, ArrayBase, Data, Ix1, Ix2};

use crate::{Error, Estimator, Inputs, Model, Projects, Result, Seed};

/// Adapts an estimator, or the model that it gives, to linfa. Records are as in [`Inputs::from_array`].
///
/// linfa's `predict` cannot fail, so records that the model refuses, such as too few columns, give NaN.
///
/// ```
/// # use effort_core::{linear::LinearFit, prelude::*, Learner, Training};
/// # #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
/// # struct LogLinear {}
/// # impl Learner for LogLinear {
/// #     type Fitted = LinearFit;
/// #     fn learn(&self, data: &Training, _: Seed) -> Result<LinearFit> {
/// #         LinearFit::least_squares(data.x(), data.target())
/// #     }
/// # }
/// use effort_core::{Linfa, ndarray::array};
/// use linfa::{Dataset, traits::{Fit, Predict}};
///
/// let dataset = Dataset::new(array![[1.0], [4.0], [16.0]], array![3.0, 12.0, 48.0]);
/// let model = Linfa::new(LogLinear {}, Seed(7)).fit(&dataset)?;
/// assert!((model.predict(&array![[10.0]])[0] - 30.0).abs() < 1e-6);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Linfa<T> {
    inner: T,
    seed: Seed,
}

impl<T> Linfa<T> {
    /// Wraps an estimator with the seed of its fits.
    pub fn new(inner: T, seed: Seed) -> Self {
        Self { inner, seed }
    }

    /// The estimator or model.
    pub fn into_inner(self) -> T {
        self.inner
    }
}

impl From<linfa::Error> for Error {
    fn from(error: linfa::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}

impl<E, X, Y> Fit<ArrayBase<X, Ix2>, ArrayBase<Y, Ix1>, Error> for Linfa<E>
where
    E: Estimator,
    X: Data<Elem = f64>,
    Y: Data<Elem = f64>,
{
    type Object = Linfa<E::Model>;

    fn fit(&self, dataset: &DatasetBase<ArrayBase<X, Ix2>, ArrayBase<Y, Ix1>>) -> Result<Self::Object> {
        let history = Projects::from_arrays(dataset.records.view(), dataset.targets.view())?;
        Ok(Linfa::new(self.inner.fit(&history, self.seed)?, self.seed))
    }
}

impl<M: Model, X: Data<Elem = f64>> PredictInplace<ArrayBase<X, Ix2>, Array1<f64>> for Linfa<M> {
    fn predict_inplace(&self, x: &ArrayBase<X, Ix2>, y: &mut Array1<f64>) {
        let estimates = Inputs::from_array(x.view()).and_then(|inputs| self.inner.predict(&inputs));
        *y = estimates.map_or_else(|_| self.default_target(x), |estimates| estimates.effort.into());
    }

    fn default_target(&self, x: &ArrayBase<X, Ix2>) -> Array1<f64> {
        Array1::from_elem(x.nrows(), f64::NAN)
    }
}
