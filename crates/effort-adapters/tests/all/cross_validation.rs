//! Our estimators in linfa's own cross-validation.

use effort_baselines::{Lasso, PowerLaw, isbsg::IsbsgEquation, prelude::*};
use effort_core::{
    Linfa,
    conformance::{Ratings, sample},
    linfa_dataset,
    measures::Measure,
};
use linfa::{
    Dataset,
    metrics::SingleTargetRegression,
    traits::{Fit, Predict},
};
use ndarray::array;

const SEED: Seed = Seed(3);

/// The mean absolute error over linfa's four folds.
fn by_linfa(estimator: impl Estimator, projects: &Projects) -> Result<f64> {
    let (mut dataset, columns) = linfa_dataset(projects);
    let estimators = [Linfa::new(estimator, SEED).with_columns(&columns)];
    let errors: Result<_> =
        dataset.cross_validate_single(4, &estimators, |found, actual| found.mean_absolute_error(actual));
    Ok(errors?[0])
}

/// The same without linfa, whose folds are runs of rows that change places with the first run.
fn directly(estimator: impl Estimator, projects: &Projects) -> Result<f64> {
    let (length, mut sum) = (projects.len() / 4, 0.0);
    for fold in 0..4 {
        let mut order = Vec::from_iter(0..projects.len());
        (0..length).for_each(|row| order.swap(row, fold * length + row));
        let (test, train) = (projects.select(&order[..length]), projects.select(&order[length..]));
        sum += Measure::Mae.of(test.effort(), &estimator.fit(&train, SEED)?.predict(test.inputs())?.effort).unwrap();
    }
    Ok(sum / 4.0)
}

fn with(projects: &Projects, more: impl IntoIterator<Item = Column>) -> Result<Projects> {
    let inputs = projects.inputs();
    projects.with_inputs(inputs.with_columns(inputs.columns().iter().cloned().chain(more))?)
}

#[test]
fn every_kind_of_column_gives_the_error_that_it_gives_without_linfa() -> Result<()> {
    let more = [
        Column::categories("site", (0..40).map(|row| ["north", "", "south"][row % 3])),
        Column::tags("labels", (0..40).map(|row| ["ui", "api"].into_iter().take(row % 3))),
        Column::texts("title", (0..40).map(|row| ["fix a typo", "rewrite the parser"][row % 2])),
        Column::dates("due", (0..40).map(|row| 19_000.0 + f64::from(row))),
    ];
    let projects = with(&sample(Ratings::Cocomo81, 40, SEED).without_duration(), more)?;
    let (found, expected) = (by_linfa(Lasso::default(), &projects)?, directly(Lasso::default(), &projects)?);
    approx::assert_relative_eq!(found, expected, max_relative = 1e-12);
    Ok(())
}

#[test]
fn the_size_keeps_its_role() -> Result<()> {
    // Without roles, the power law would take the column that equals the effort, and make no error.
    let plain = sample(Ratings::None, 40, SEED).without_duration();
    let projects = with(&plain, [Column::numbers("decoy", plain.effort().to_vec())])?;
    approx::assert_relative_eq!(
        by_linfa(PowerLaw {}, &projects)?,
        directly(PowerLaw {}, &plain)?,
        max_relative = 1e-12
    );
    Ok(())
}

#[test]
fn a_refusal_comes_out_of_the_cross_validation_as_an_error() -> Result<()> {
    let projects = |zero_at: Option<usize>| {
        let inputs = Inputs::new([
            Column::size("points", (0..8).map(|row| if Some(row) == zero_at { 0.0 } else { 100.0 })),
            Column::numbers("team size", [3.0; 8]),
            Column::categories("language type", ["3GL"; 8]),
            Column::categories("platform", ["PC"; 8]),
            Column::categories("development type", ["new"; 8]),
        ])?;
        Ok::<_, Error>(Projects::new(inputs, [900.0; 8])?.in_unit(EffortUnit::Hours))
    };
    let hours = (4.24 + 0.56 * 100f64.ln() + 0.68 * 3f64.ln() - 0.40 - 0.46 + 0.29).exp();
    approx::assert_relative_eq!(by_linfa(IsbsgEquation {}, &projects(None)?)?, hours - 900.0, max_relative = 1e-9);
    // The equation fits without reading the sizes, and refuses a size of zero only when it predicts.
    for row in [0, 7] {
        std::assert_matches!(by_linfa(IsbsgEquation {}, &projects(Some(row))?), Err(Error::Cell { .. }));
    }
    let unsuited = by_linfa(IsbsgEquation {}, &sample(Ratings::None, 8, SEED));
    std::assert_matches!(unsuited, Err(Error::NotApplicable(_)));
    Ok(())
}

#[test]
fn records_of_another_shape_are_an_error() -> Result<()> {
    let dataset = Dataset::new(array![[1.0, 7.0], [4.0, 7.0], [16.0, 7.0]], array![3.0, 12.0, 48.0]);
    let model = Linfa::new(PowerLaw {}, SEED).fit(&dataset)?;
    assert_eq!(model.try_predict(&array![[10.0, 7.0]])?, model.predict(&array![[10.0, 7.0]]));
    assert!(model.try_predict(&array![[10.0]]).unwrap_err().to_string().contains("have 1 columns, not 2"));
    Ok(())
}
