//! The cascade against its two stages, and its shared grid against separate fits.

use effort_core::{
    Catalogue, Learner, Predictor, Recipe, Training,
    conformance::{self, Ratings},
    exhibit::Exhibit,
};
use effort_hybrid::{Cascade, Elm, ElmFeatures, Extractor, Features, Forest, Mlp, MlpRf, entries, prelude::*};
use ndarray::{Array2, ArrayView2, s};
use serde::{Deserialize, Serialize};

fn history() -> Projects {
    let projects = conformance::sample(Ratings::None, 40, Seed(1));
    let duration: Vec<f64> = projects.effort().iter().map(|effort| 100.0 / effort.cbrt()).collect();
    projects.with_duration(duration).unwrap()
}

#[test]
fn every_model_conforms() {
    let mut catalogue: Catalogue = entries().into_iter().collect();
    for network in ["mlp", "dfcnn", "fractal"] {
        for smaller in ["extractor.epochs=5", "extractor.networks=2", "forest.trees=20"] {
            catalogue.set(&format!("{network}-rf.{smaller}")).unwrap();
        }
    }
    catalogue.entries().iter().for_each(conformance::check);
}

/// An extractor from outside the crate, which passes its inputs on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Unchanged;

impl Extractor for Unchanged {
    type Features = Self;

    const JOINT: bool = true;

    fn check_point(&self) -> Result<()> {
        Ok(())
    }

    fn points(&self) -> Vec<Self> {
        vec![Self]
    }

    fn extract(&self, _: &Training, _: Seed) -> Result<Self> {
        Ok(Self)
    }
}

impl Features for Unchanged {
    fn of(&self, x: ArrayView2<f64>) -> Array2<f64> {
        x.to_owned()
    }
}

#[test]
fn each_target_has_its_own_forest() {
    // Extra trees reproduce their training targets.
    let history = history();
    let model = Cascade::new(Unchanged, Forest::extra_trees().trees(3)).fit(&history, Seed(1)).unwrap();
    let estimates = model.predict(history.inputs()).unwrap();
    let durations = estimates.duration.unwrap();
    for (row, duration) in durations.iter().enumerate() {
        assert!((estimates.effort[row] / history.effort()[row] - 1.0).abs() < 1e-5);
        assert!((duration / history.duration().unwrap()[row].unwrap() - 1.0).abs() < 1e-5);
    }
}

fn assert_grid_is_shared<E: Extractor>(extractor: E) {
    let data = Training::new(Recipe::default(), &history()).unwrap();
    let grid = Cascade::new(extractor, Forest::default().trees([3, 8]).depth([Some(2), None])).grid();
    assert_eq!(grid.len(), 8);
    let test = &data.x() + 0.2;
    for (point, shared) in grid.iter().zip(Cascade::predict_grid(&grid, &data, test.view(), Seed(2))) {
        assert_eq!(shared.unwrap(), point.learn(&data, Seed(2)).unwrap().predict(test.view()).slice(s![.., ..1]));
    }
}

#[test]
fn the_elm_is_trained_unless_its_layer_is_asked_for() {
    let data = Training::new(Recipe::default(), &history()).unwrap();
    let features = |elm: Elm| elm.extract(&data, Seed(1)).unwrap().of(data.x());
    // Two hundred units can pass through forty projects.
    assert!((features(Elm::default().ridge(0.0)) - data.y()).iter().all(|error| error.abs() < 1e-4));
    assert_eq!(features(Elm::default()).dim(), data.y().dim());
    assert_eq!(features(Elm::default().features(ElmFeatures::Layer)).dim(), (40, 200));
}

#[test]
fn shared_grids_equal_separate_fits() {
    assert_grid_is_shared(Elm::default().width([10, 30]));
    assert_grid_is_shared(Elm::default().ridge([0.01, 1.0]));
    assert_grid_is_shared(Mlp::default().epochs([3, 6]));
}

#[test]
fn the_loss_curve_reaches_the_report_and_divergence_is_an_error() {
    let model = MlpRf::default().fit(&history(), Seed(1)).unwrap();
    std::assert_matches!(model.exhibits()[..], [Exhibit::Chart(_), ..]);
    let error = MlpRf::default().extractor(Mlp::default().rate(1e6)).fit(&history(), Seed(1)).unwrap_err();
    assert!(error.to_string().contains("diverged"), "{error}");
}
