//! The trait for another library's regressor, and the conversions to and from that library's arrays.

use std::{
    fmt::{Debug, Display},
    sync::Arc,
};

use effort_core::{Error, Recipe, Result, Scaling, Seed};
use linfa::{
    DatasetBase,
    traits::{Predict, PredictInplace},
};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, ShapeBuilder};
use serde::{Serialize, de::DeserializeOwned};
use smartcore::{error::Failed, linalg::basic::matrix::DenseMatrix};

use crate::{portable::Portable, smartcore_trees};

/// The parameters of a linfa or smartcore regressor. Its fields, as serde names them, are the model's parameters.
pub trait Regressor: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Fits one point of the grid, through [`Rows::linfa`] or [`Rows::smartcore`]. The same rows and seed must give
    /// the same model.
    fn train(&self, rows: Rows, seed: Seed) -> Result<Trained>;

    /// Refuses parameters that make no sense, or whose fit would never end. It is called on loaded models too.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// Every combination of its [`Choice`](effort_core::Choice)s, each with one value.
    fn grid(&self) -> Vec<Self> {
        vec![self.clone()]
    }

    /// The preprocessing that it wants. By default every feature is centred, as linfa's penalised regressions assume.
    fn recipe(&self) -> Recipe {
        Recipe { scaling: Scaling::StandardAll, ..Recipe::default() }
    }
}

/// Prepared training rows: at least two, with at least one feature, all finite.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a> {
    /// The features, one project a row.
    pub x: ArrayView2<'a, f64>,
    /// The targets.
    pub y: ArrayView1<'a, f64>,
}

impl Rows<'_> {
    /// Fits a linfa regressor: `fit` is given the rows as linfa's dataset.
    pub fn linfa<M, E>(
        self,
        fit: impl FnOnce(&DatasetBase<Array2<f64>, Array1<f64>>) -> Result<M, E>,
    ) -> Result<Trained>
    where
        M: PredictInplace<Array2<f64>, Array1<f64>> + Send + Sync + 'static,
        E: Display,
    {
        let model = fit(&DatasetBase::new(self.x.to_owned(), self.y.to_owned())).map_err(failure)?;
        Ok(Trained { predict: Box::new(move |x| Ok(model.predict(&x.to_owned()))), portable: None })
    }

    /// Fits a smartcore regressor: `fit` is given the rows as smartcore's matrix, and the targets.
    pub fn smartcore<M>(self, fit: impl FnOnce(&DenseMatrix<f64>, &Vec<f64>) -> Result<M, Failed>) -> Result<Trained>
    where
        M: smartcore::api::Predictor<DenseMatrix<f64>, Vec<f64>> + Send + Sync + 'static,
    {
        Ok(Trained::of_smartcore(Arc::new(self.fit_smartcore(fit)?)))
    }

    /// As [`smartcore`](Self::smartcore), for a tree or a forest, which is then saved as its trees.
    pub(crate) fn smartcore_trees<M>(
        self,
        fit: impl FnOnce(&DenseMatrix<f64>, &Vec<f64>) -> Result<M, Failed>,
    ) -> Result<Trained>
    where
        M: smartcore::api::Predictor<DenseMatrix<f64>, Vec<f64>> + Serialize + Send + Sync + 'static,
    {
        let model = Arc::new(self.fit_smartcore(fit)?);
        let trained = Trained::of_smartcore(model.clone());
        Ok(Trained { portable: Some(Box::new(move || smartcore_trees::portable(&*model))), ..trained })
    }

    fn fit_smartcore<M>(self, fit: impl FnOnce(&DenseMatrix<f64>, &Vec<f64>) -> Result<M, Failed>) -> Result<M> {
        fit(&dense(self.x)?, &self.y.to_vec()).map_err(failure)
    }

    /// The features with each column's values side by side in memory, for a fit that works by columns.
    pub(crate) fn column_major(self) -> Array2<f64> {
        Array2::from_shape_fn(self.x.raw_dim().f(), |place| self.x[place])
    }
}

fn dense(x: ArrayView2<f64>) -> Result<DenseMatrix<f64>> {
    let is_column_major = true;
    DenseMatrix::new(x.nrows(), x.ncols(), x.t().iter().copied().collect(), is_column_major).map_err(failure)
}

pub(crate) fn failure(error: impl Display) -> Error {
    Error::Numerical(error.to_string())
}

type Prediction = dyn Fn(ArrayView2<f64>) -> Result<Array1<f64>> + Send + Sync;
type Conversion = dyn Fn() -> Result<Portable> + Send + Sync;

/// A fitted regressor of either library.
pub struct Trained {
    predict: Box<Prediction>,
    /// What gives it in our own form, if it has one. Only a fit that is saved pays for that.
    portable: Option<Box<Conversion>>,
}

impl Trained {
    fn of_smartcore<M>(model: Arc<M>) -> Self
    where
        M: smartcore::api::Predictor<DenseMatrix<f64>, Vec<f64>> + Send + Sync + 'static,
    {
        let predict = move |x: ArrayView2<f64>| model.predict(&dense(x)?).map(Array1::from).map_err(failure);
        Self { predict: Box::new(predict), portable: None }
    }

    pub(crate) fn of_portable(fit: Portable) -> Self {
        let copy = fit.clone();
        Self { predict: Box::new(move |x| Ok(fit.values(x))), portable: Some(Box::new(move || Ok(copy.clone()))) }
    }

    pub(crate) fn predict(&self, x: ArrayView2<f64>) -> Result<Array1<f64>> {
        (self.predict)(x)
    }

    pub(crate) fn portable(&self) -> Option<Result<Portable>> {
        self.portable.as_ref().map(|convert| convert())
    }
}
