//! Other libraries' regressors as our estimators.

use effort_adapters::{Adapted, Cart, ElasticNet, Regressor, Rows, Trained, entries, prelude::*};
use effort_baselines::lasso_path;
use effort_core::{
    Entry, Learner, Predictor, Training,
    conformance::{self, Ratings, sample},
};
use ndarray::array;
use serde::{Deserialize, Serialize};
use serde_json::json;
use smartcore::neighbors::knn_regressor::{KNNRegressor, KNNRegressorParameters};

#[test]
fn every_model_conforms() {
    entries().iter().for_each(conformance::check);
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Nearest {
    k: usize,
}

impl Regressor for Nearest {
    fn train(&self, rows: Rows, _: Seed) -> Result<Trained> {
        rows.smartcore(|x, y| KNNRegressor::fit(x, y, KNNRegressorParameters::default().with_k(self.k)))
    }
}

fn sized(sizes: &[f64]) -> Result<Inputs> {
    Inputs::new([Column::size("size", sizes.to_vec())])
}

#[test]
fn a_users_regressor_fits_saves_and_reports_its_librarys_error() -> Result<()> {
    let history = Projects::new(sized(&[1.0, 10.0, 20.0, 500.0])?, [1.0, 4.0, 9.0, 70.0])?;
    let entry = Entry::new("nearest", "", Adapted(Nearest { k: 2 }));
    let model = entry.load(&entry.fit(&history, Seed(1))?.state()?)?;
    approx::assert_relative_eq!(model.predict(&sized(&[12.0])?)?.effort[0], 6.0, max_relative = 1e-8);
    std::assert_matches!(Adapted(Nearest { k: 0 }).fit(&history, Seed(1)).err(), Some(Error::Numerical(_)));
    Ok(())
}

#[test]
fn a_depth_counts_cuts() -> Result<()> {
    let history = Projects::new(sized(&[1.0, 2.0, 50.0, 60.0])?, [2.0, 8.0, 100.0, 400.0])?;
    let stump = Adapted(Cart { leaf: 1.into(), depth: Some(1) }).fit(&history, Seed(1))?;
    let estimates = stump.predict(history.inputs())?.effort;
    approx::assert_relative_eq!(&estimates[..], &[4.0, 4.0, 200.0, 200.0][..], max_relative = 1e-8);
    Ok(())
}

#[test]
fn the_elastic_net_shrinks_one_slope_as_by_hand() -> Result<()> {
    // The standardised logs are equal, so the slope is (1 - αρ) / (1 + α(1 - ρ)) = 0.9 / 1.3.
    let net = Adapted(ElasticNet { alpha: 0.4.into(), l1_ratio: 0.25.into() });
    let data = Training::new(net.recipe(), &Projects::new(sized(&[1.0, 4.0, 16.0])?, [3.0, 12.0, 48.0])?)?;
    let predicted = net.learn(&data, Seed(1))?.predict(array![[1.0]].view());
    approx::assert_abs_diff_eq!(predicted[[0, 0]], 0.9 / 1.3, epsilon = 1e-8);
    Ok(())
}

#[test]
fn without_its_ridge_the_elastic_net_is_our_lasso() -> Result<()> {
    let net = Adapted(ElasticNet { alpha: 0.05.into(), l1_ratio: 1.0.into() });
    let data = Training::new(net.recipe(), &sample(Ratings::None, 60, Seed(1)))?;
    let lasso = lasso_path(data.x(), data.target(), &[0.05])?.remove(0);
    let difference = net.learn(&data, Seed(1))?.predict(data.x()) - lasso.predict(data.x());
    assert!(difference.iter().all(|difference| difference.abs() < 2e-3), "{difference}");
    Ok(())
}

#[test]
fn an_edited_fit_is_refused() -> Result<()> {
    let (nearest, forest, net) = (Entry::new("nearest", "", Adapted(Nearest { k: 2 })), &entries()[1], &entries()[2]);
    let edits = [
        (&nearest, "rows/features/0", json!(1e300), "finite features"),
        (&nearest, "rows/targets", json!([]), "two rows or more"),
        (&nearest, "rows/regressor/k", json!(5), "no longer gives the estimates"),
        (forest, "portable/trees", json!([]), "trees do not match"),
        (forest, "portable/trees/0", json!([]), "trees do not match"),
        (forest, "portable/trees/0/0/cut/next", json!(0), "trees do not match"),
        (forest, "portable/trees/0/0/cut/next", json!(u64::MAX), "trees do not match"),
        (forest, "portable/trees/0/0/cut/feature", json!(99), "trees do not match"),
        (net, "portable/line/coefficients", json!([]), "slopes do not match"),
    ];
    for (entry, place, value, message) in edits {
        let mut state = entry.fit(&sample(Ratings::None, 20, Seed(1)), Seed(1))?.state()?;
        *state.pointer_mut(&format!("/effort/fit/learned/{place}")).unwrap() = value;
        let refusal = entry.load(&state).err().unwrap().to_string();
        assert!(refusal.contains(message), "{place}: {refusal}");
    }
    Ok(())
}
