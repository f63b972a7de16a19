//! The default mode.

use effort_core::{
    Learner, Predictor, Training,
    conformance::{self, Ratings},
    exhibit::Exhibit,
};
use effort_neural::{Dfcnn, Fractal, Mlp, Neural, Stopping, prelude::*};

fn data() -> Training {
    Training::new(Mlp::default().recipe(), &conformance::sample(Ratings::None, 50, Seed(2))).unwrap()
}

#[test]
fn every_entry_conforms() {
    for mut entry in effort_neural::entries() {
        entry.set("epochs", 30.into()).unwrap();
        conformance::check(&entry);
    }
}

#[test]
fn shared_grid_points_equal_separate_fits() {
    let data = data();
    for stopping in [Stopping::HeldOut, Stopping::Plateau, Stopping::Never] {
        let grid = Mlp::default().width([8, 20]).epochs([40, 3, 12]).networks(2).stopping(stopping).grid();
        let shared = Mlp::predict_grid(&grid, &data, data.x(), Seed(4));
        assert_eq!(shared.len(), 6);
        for (point, shared) in grid.iter().zip(shared) {
            assert_eq!(shared.unwrap(), point.learn(&data, Seed(4)).unwrap().predict(data.x()));
        }
    }
}

#[test]
fn early_stopping_keeps_the_best_epoch_of_the_curve_that_it_shows() {
    let data = data();
    let learner = Mlp::default().networks(1).patience(5).l2(0.0).rate(0.02).epochs(100);
    let fitted = learner.learn(&data, Seed(4)).unwrap();
    let [Exhibit::Chart(chart)] = &fitted.exhibits(data.encoder(), data.target_scale())[..] else { panic!("no chart") };
    let held_out = &chart.series[1].points;
    let best = held_out.iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0 as usize;
    assert_eq!(held_out.len(), best + 5);
    assert_eq!(fitted.settings(data.encoder())[0].value, best.to_string());
    assert_eq!(fitted.predict(data.x()), learner.epochs(best).learn(&data, Seed(4)).unwrap().predict(data.x()));
}

#[test]
fn a_cascade_gets_the_latent_layer_of_every_network() {
    let data = data();
    let dense = Dfcnn::default().networks(2).epochs(2).learn_latent(&data, Seed(1)).unwrap();
    let fractal = Fractal::default().networks(3).epochs(2).learn_latent(&data, Seed(1)).unwrap();
    assert_eq!([dense, fractal].map(|fitted| fitted.latent(data.x()).dim()), [(50, 2 * 32), (50, 3 * 64)]);
}

#[test]
fn a_diverging_fit_says_so() {
    let history = conformance::sample(Ratings::None, 50, Seed(2));
    let error = Dfcnn::default().rate(1000.0).fit(&history, Seed(1)).unwrap_err();
    assert!(error.to_string().contains("diverged"), "{error}");
}
