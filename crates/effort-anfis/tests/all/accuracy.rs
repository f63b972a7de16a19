//! Accuracy on the reference folds of the benchmark datasets.

use effort_anfis::{Mamdani, Reduction};
use effort_core::{Columns, Entry, Learner, Recipe, Training, linear::LinearFit, prelude::*, summary};
use effort_datasets::{Store, manifests};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
struct PowerLaw;

impl Learner for PowerLaw {
    type Fitted = LinearFit;

    fn recipe(&self) -> Recipe {
        Recipe { columns: Columns::Size, ..Recipe::default() }
    }

    fn learn(&self, data: &Training, _: Seed) -> Result<LinearFit> {
        LinearFit::least_squares(data.x(), data.target())
    }
}

/// The mean of ln MAE over the benchmark datasets.
fn log_error(entry: &Entry) -> f64 {
    let store = Store::from_env().offline(true);
    summary::mean(manifests().iter().filter_map(|manifest| {
        let folds = manifest.reference_folds()?;
        let projects = store.load(manifest.name).unwrap().projects.without_duration();
        let errors = folds.iter().flat_map(|fold| {
            let model = entry.fit(&projects.select(&fold.train), Seed(1).nth(fold.fold)).unwrap();
            let estimates = model.predict(&projects.inputs().select(&fold.test)).unwrap().effort;
            estimates.into_iter().zip(&fold.test).map(|(estimate, &row)| (estimate - projects.effort()[row]).abs())
        });
        Some(summary::mean(errors).ln())
    }))
}

#[test]
#[ignore = "needs the public datasets"]
fn each_anfis_beats_the_power_law() {
    let baseline = log_error(&Entry::new("power-law", "", PowerLaw));
    for entry in effort_anfis::entries().iter().filter(|entry| entry.name.starts_with("anfis")) {
        let ratio = (log_error(entry) - baseline).exp();
        println!("{}: {ratio:.3}", entry.name);
        assert!(ratio <= 0.92, "{} has {ratio} times the power law's MAE", entry.name);
    }
}

/// Several datasets have a column that is the rounded product of others, on which a stepwise search can cycle.
#[test]
#[ignore = "needs the public datasets"]
fn both_reductions_beat_the_power_law() {
    let baseline = log_error(&Entry::new("power-law", "", PowerLaw));
    for reduction in [Reduction::Coded, Reduction::Sums] {
        assert!(log_error(&Entry::new("mamdani", "", Mamdani::default().reduction(reduction))) < baseline);
    }
}
