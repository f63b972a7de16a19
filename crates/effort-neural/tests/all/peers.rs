//! Agreement with the values that `fixtures/peers.py` takes from PyTorch and scikit-learn.

use effort_neural::{Network, Settings, Trainer, prelude::*};
use ndarray::Array2;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Fixture {
    x: Vec<f64>,
    y: Vec<f64>,
    pytorch: Vec<ThreeSteps>,
    scikit_learn: WholeRun,
}

#[derive(Deserialize)]
struct ThreeSteps {
    before: Network,
    outputs: Vec<f64>,
    latent: Vec<f64>,
    losses: Vec<f64>,
    after: Value,
}

#[derive(Deserialize)]
struct WholeRun {
    before: Network,
    epochs: usize,
    outputs: Vec<f64>,
}

fn fixture() -> (Fixture, Array2<f64>, Array2<f64>) {
    let fixture: Fixture = serde_json::from_str(include_str!("../fixtures/peers.json")).unwrap();
    let array = |values: &[f64]| Array2::from_shape_vec((7, values.len() / 7), values.to_vec()).unwrap();
    let (x, y) = (array(&fixture.x), array(&fixture.y));
    (fixture, x, y)
}

#[track_caller]
fn assert_close(found: impl IntoIterator<Item = f64>, expected: &[f64], tolerance: f64) {
    let found: Vec<f64> = found.into_iter().collect();
    approx::assert_relative_eq!(&found[..], expected, epsilon = tolerance, max_relative = tolerance);
}

fn weights(network: &Value) -> Vec<f64> {
    let layers = network["layers"].as_array().unwrap().iter();
    let lists = layers.flat_map(|layer| [&layer["weights"], &layer["biases"]]);
    lists.flat_map(|list| list.as_array().unwrap()).map(|value| value.as_f64().unwrap()).collect()
}

#[test]
fn outputs_and_latent_layers_agree_with_pytorch() {
    let (fixture, x, _) = fixture();
    for case in fixture.pytorch {
        assert_close(case.before.predict(x.view()), &case.outputs, 5e-6);
        assert_close(case.before.latent(x.view()), &case.latent, 5e-6);
    }
}

#[test]
fn weights_after_three_adam_steps_agree_with_pytorch() {
    let (fixture, x, y) = fixture();
    for case in fixture.pytorch {
        let settings = Settings::published(case.before.shape());
        let mut run = Trainer::from_network(case.before, settings, x.view(), y.view(), Seed(1)).unwrap();
        let after = serde_json::to_value(run.train_to(3).unwrap()).unwrap();
        // A step moves a weight by 1e-3.
        assert_close(weights(&after), &weights(&case.after), 1e-6);
        assert_close(run.losses().iter().copied(), &case.losses, 1e-5);
    }
}

#[test]
fn the_mlp_stops_where_scikit_learn_does() {
    let (Fixture { scikit_learn: case, .. }, x, y) = fixture();
    let mut run = Trainer::from_network(case.before, Settings::SCIKIT_LEARN, x.view(), y.view(), Seed(1)).unwrap();
    assert_close(run.train_to(5000).unwrap().predict(x.view()), &case.outputs, 1e-3);
    assert_eq!((run.has_stopped(), run.losses().len()), (true, case.epochs));
}
