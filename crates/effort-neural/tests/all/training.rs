//! The array layer.

use effort_neural::{Network, Settings, Shape, Trainer, prelude::*};
use ndarray::{Array2, s};
use serde_json::json;

const SHAPES: [Shape; 4] = [Shape::mlp(20), Shape::mlp(20).with_latent(), Shape::dfcnn(20), Shape::fractal(4)];

/// Synthetic rows, more than one batch of them and not a multiple of it.
fn rows(inputs: usize) -> (Array2<f64>, Array2<f64>) {
    let x = Array2::from_shape_fn((75, inputs), |(i, j)| ((i * (j + 3)) as f64).sin().abs());
    let y = Array2::from_shape_fn((75, 2), |(i, t)| x[[i, 0]].powi(t as i32 + 1));
    (x, y)
}

fn start(shape: Shape, settings: Settings, inputs: usize) -> Result<Trainer> {
    let (x, y) = rows(inputs);
    Trainer::new(shape, settings, x.view(), y.view(), Seed(3))
}

#[test]
fn a_checkpoint_equals_a_separate_fit() {
    let x = rows(5).0;
    for shape in SHAPES {
        let start = || start(shape, Settings::published(shape), 5).unwrap();
        let mut shared = start();
        let checkpoints = [2, 5, 9].map(|epochs| (epochs, shared.train_to(epochs).unwrap().clone()));
        for (epochs, checkpoint) in checkpoints {
            assert_eq!(checkpoint.predict(x.view()), start().train_to(epochs).unwrap().predict(x.view()));
        }
    }
}

#[test]
fn every_shape_learns_even_from_one_input() {
    for (shape, inputs) in SHAPES.into_iter().flat_map(|shape| [(shape, 1), (shape, 5)]) {
        let (x, y) = rows(inputs);
        let mut run = start(shape, Settings { rate: 0.005, ..Settings::KERAS }, inputs).unwrap();
        let error = (run.train_to(100).unwrap().predict(x.view()) - &y).pow2().mean().unwrap();
        assert!(error < 0.05 * y.var(0.0), "{shape:?} on {inputs} inputs has the error {error}");
    }
}

#[test]
fn a_layer_that_is_updated_in_bands_moves_every_weight_once() {
    // Adam's first step is the rate, whatever the gradient, and the penalty gives every weight one.
    let settings = Settings { l2: 1.0, ..Settings::SCIKIT_LEARN };
    let mut run = start(Shape::mlp(5000), settings, 40).unwrap();
    let weights = |network: &Network| -> Vec<f64> {
        serde_json::from_value(serde_json::to_value(network).unwrap()["layers"][0]["weights"].take()).unwrap()
    };
    let (before, after) = (weights(run.network()), weights(run.train_to(1).unwrap()));
    let moved = before.iter().zip(after).filter(|(before, after)| ((*before - after).abs() - 1e-3).abs() < 1e-4);
    assert!(moved.count() > before.len() * 995 / 1000);
}

#[test]
fn a_large_layer_predicts_as_its_equation_says() {
    let (x, run) = (rows(40).0, start(Shape::mlp(2000), Settings::SCIKIT_LEARN, 40).unwrap());
    let mut saved = serde_json::to_value(run.network()).unwrap();
    let [weights, biases] = [("weights", 40), ("biases", 1)].map(|(name, rows)| {
        Array2::<f64>::from_shape_vec((rows, 2000), serde_json::from_value(saved["layers"][0][name].take()).unwrap())
    });
    let expected = (x.dot(&weights.unwrap()) + biases.unwrap()).mapv(|sum| sum.max(0.0));
    assert!((run.network().latent(x.view()) - expected).iter().all(|error| error.abs() < 1e-6));
}

#[test]
fn divergence_is_an_error() {
    for shape in SHAPES {
        let error = start(shape, Settings { rate: 1e4, ..Settings::KERAS }, 5).unwrap().train_to(20).unwrap_err();
        assert!(error.to_string().contains("diverged"), "{error}");
    }
}

#[test]
fn bad_arrays_and_oversized_networks_are_refused() {
    let (mut x, y) = rows(3);
    let new = |x: &Array2<f64>, rows: usize| {
        Trainer::new(Shape::mlp(4), Settings::KERAS, x.view(), y.slice(s![..rows, ..]), Seed(1)).map(drop)
    };
    assert!(new(&x, 10).unwrap_err().to_string().contains("do not fit"));
    x[[4, 1]] = 1e300;
    assert!(new(&x, 75).unwrap_err().to_string().contains("finite"));
    std::assert_matches!(start(Shape::dfcnn(usize::MAX), Settings::KERAS, 3), Err(Error::Parameter { .. }));
    std::assert_matches!(start(Shape::fractal(512), Settings::KERAS, 2000), Err(Error::OverLimit { .. }));
}

#[test]
fn the_saved_form_is_plain_and_checked() {
    let mut saved = json!({
        "shape": { "architecture": "mlp", "width": 2, "latent": false },
        "inputs": 1,
        "layers": [{ "weights": [1.0, -1.0], "biases": [0.0, 0.5] }, { "weights": [2.0, 3.0], "biases": [-4.0] }],
    });
    let network: Network = serde_json::from_value(saved.clone()).unwrap();
    // 2 relu(x) + 3 relu(0.5 - x) - 4
    assert_eq!(network.predict(ndarray::array![[1.0], [-1.0]].view()), ndarray::array![[-2.0], [0.5]]);
    assert_eq!(serde_json::to_value(&network).unwrap(), saved);
    saved["inputs"] = 2.into();
    assert!(serde_json::from_value::<Network>(saved).is_err());
}
