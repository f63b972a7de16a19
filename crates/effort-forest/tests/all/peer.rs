//! Accuracy beside a Python peer's.

use effort_core::{measures::Measure, prelude::*, summary};
use effort_datasets::Store;
use effort_forest::Forest;

/// The MAE of a Python random forest on log effort, on the reference folds.
const PEER: [(&str, f64); 12] = [
    ("albrecht", 10.921),
    ("china", 2534.951),
    ("cocomo-sdr", 3.786),
    ("cocomo81", 438.564),
    ("desharnais", 1827.554),
    ("kemerer", 127.089),
    ("kitchenham", 1937.573),
    ("maxwell", 4243.987),
    ("miyazaki94", 50.092),
    ("nasa60", 173.333),
    ("nasa93", 318.608),
    ("ucp71", 173.915),
];

#[test]
#[ignore = "needs the public datasets"]
fn the_forest_is_within_three_percent_of_its_peer() {
    let log_ratios = PEER.map(|(name, peer)| {
        let dataset = Store::from_env().offline(true).load(name).unwrap();
        let projects = dataset.projects.without_duration();
        let (mut actual, mut predicted) = (Vec::new(), Vec::new());
        for (index, fold) in dataset.manifest.unwrap().reference_folds().unwrap().iter().enumerate() {
            let model = Forest::default().fit(&projects.select(&fold.train), Seed(0).nth(index)).unwrap();
            let test = projects.select(&fold.test);
            actual.extend(test.effort());
            predicted.extend(model.predict(test.inputs()).unwrap().effort);
        }
        (Measure::Mae.of(&actual, &predicted).unwrap() / peer).ln()
    });
    let ratio = summary::mean(log_ratios).exp();
    assert!(ratio <= 1.03, "{ratio}");
}
