//! The estimators, and what they share: choosing inputs, tuning, and tying the result to the user's columns.

mod anfis;
mod common;
mod inputs;
mod mamdani;
mod start;

pub use anfis::Anfis;
use common::{Common, common_setters};
use effort_core::{
    Arithmetic, Derivation, Estimator, Feature, Learner, Model, Predictor, Projects, Recipe, Result, Seed, Setting,
    Target, Training, summary,
};
use effort_reduction::{Reduced, Reducer, Reduction};
pub use inputs::InputChoice;
pub use mamdani::Mamdani;
use ndarray::{Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};
pub use start::{CMeans, Grid, Start, Subtractive};

use crate::{
    FuzzyModel, Rulebook, Rules,
    learning::Rows,
    model::{Inference, TrainingRecord, readings_of, scale_of},
    system::Affine,
};

/// A way to learn rules from the chosen inputs, which are standardised.
trait Method: Estimator {
    fn common(&self) -> &Common;
    /// Every combination of the tuned parameters.
    fn points(&self) -> Vec<Self>;
    /// Refuses parameters of one point that make no sense on any data.
    fn validate(&self) -> Result<()>;
    /// Refuses to use that many inputs, if no point could.
    fn check_input_count(&self, inputs: usize) -> Result<()>;
    fn learn(&self, rows: Rows, groups: Option<&[usize]>, seed: Seed) -> Result<(Inference, Option<TrainingRecord>)>;
}

/// A method as core's learner, which gives it preprocessing and nested tuning.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
struct Tuned<M>(M);

#[derive(Serialize, Deserialize)]
struct Learned {
    features: Vec<usize>,
    inference: Inference,
    record: Option<TrainingRecord>,
}

impl Predictor for Learned {
    fn predict(&self, x: ArrayView2<f64>) -> Array2<f64> {
        self.inference.values(x.select(Axis(1), &self.features).view()).insert_axis(Axis(1))
    }
}

impl<M: Method> Tuned<M> {
    fn learn_on(&self, features: &[usize], data: &Training, seed: Seed) -> Result<Learned> {
        let x = data.x().select(Axis(1), features).as_standard_layout().into_owned();
        let y = data.target().to_owned();
        let (inference, record) = match features {
            [] => (Inference::constant(summary::median(y)), None),
            _ => self.0.learn(Rows::new(&x, &y)?, data.groups(), seed)?,
        };
        Ok(Learned { features: features.to_vec(), inference, record })
    }

    fn features(&self, data: &Training) -> Vec<usize> {
        self.0.common().inputs.features(data)
    }
}

impl<M: Method> Learner for Tuned<M> {
    type Fitted = Learned;

    fn validate(&self) -> Result<()> {
        self.0.validate()
    }

    // The two levels of one category tie as inputs, and the last bit decides between them.
    fn recipe(&self) -> Recipe {
        Recipe { arithmetic: Arithmetic::Plain, ..Recipe::default() }
    }

    fn grid(&self) -> Vec<Self> {
        self.0.points().into_iter().map(Self).collect()
    }

    fn learn(&self, data: &Training, seed: Seed) -> Result<Learned> {
        self.learn_on(&self.features(data), data, seed)
    }

    /// All points use the same inputs.
    fn predict_grid(grid: &[Self], data: &Training, x: ArrayView2<f64>, seed: Seed) -> Vec<Result<Array2<f64>>> {
        let features = grid.first().map_or_default(|point| point.features(data));
        grid.iter().map(|point| Ok(point.learn_on(&features, data, seed)?.predict(x))).collect()
    }
}

fn check<M: Method>(method: &M) -> Result<()> {
    Tuned(method.clone()).check()?;
    method.common().stated_inputs()?.map_or(Ok(()), |count| method.check_input_count(count))
}

fn applies<M: Method>(method: &M, history: &Projects) -> Result<()> {
    method.common().inputs_in(history)?.map_or(Ok(()), |count| method.check_input_count(count))
}

/// Fits each target. Where a user gives the rules for the history's own, `from_file` makes them the model's.
fn fit<M: Method>(
    method: &M,
    history: &Projects,
    seed: Seed,
    from_file: impl Fn(&Rules) -> Result<(Rulebook, Vec<Setting>)>,
) -> Result<FuzzyModel> {
    method.check()?;
    method.applies(history)?;
    let (effort, settings) = match &method.common().rules {
        Some(rules) => from_file(rules)?,
        None => learned(method, &history.clone().without_duration(), seed)?,
    };
    let duration = history.for_target(Target::Duration).map(|timed| learned(method, &timed, seed.split("duration")));
    Ok(FuzzyModel { effort, duration: duration.transpose()?.map(|(rules, _)| rules), settings })
}

/// The rules learned for the target of `history`, and the parameters that were tuned.
fn learned<M: Method>(method: &M, history: &Projects, seed: Seed) -> Result<(Rulebook, Vec<Setting>)> {
    let pipeline = Reduced::new(Tuned(method.clone()), method.common().reduction).fit(history, seed)?;
    let (stage, scale) = (pipeline.effort(), *pipeline.effort().target_scale());
    let median = || Inference::constant(summary::median(history.effort().iter().map(|&y| scale.from_user(y))));
    let fitted = stage.fitted();
    let features = fitted.iter().flat_map(|fitted| &fitted.features).map(|&index| &stage.encoder().features()[index]);
    let unscaled = |feature: &Feature| Feature { centre: 0.0, scale: 1.0, ..feature.clone() };
    let mut rules = Rulebook {
        target: history.target(),
        reducer: stage.derivation().cloned(),
        readings: features.clone().map(unscaled).collect(),
        seen: Vec::new(),
        scale,
        inference: fitted.map_or_else(median, |fitted| fitted.inference.clone()),
        record: fitted.and_then(|fitted| fitted.record.clone()),
    };
    let maps: Vec<Affine> = features.map(|feature| Affine { scale: feature.scale, shift: feature.centre }).collect();
    rules.unscale(&maps);
    rules.seen = rules.system().premises.inputs.iter().map(|input| input.range).collect();
    rules.name();
    Ok((rules, pipeline.settings()))
}

/// A user's rules as they are, tied to the columns of `history`, and their inputs for each of its projects.
fn given(rules: &Rules, reduction: Reduction, history: &Projects) -> Result<(Rulebook, Array2<f64>)> {
    effort_core::Error::unless_enough("a fit", history.len(), 1)?;
    let reducer = Reducer::fit(reduction, history)?;
    let reduced = reducer.as_ref().map(|reducer| reducer.apply(history.inputs())).transpose()?;
    let system = rules.system().clone();
    let mut rules = Rulebook {
        target: history.target(),
        readings: readings_of(&system, reduced.as_ref().unwrap_or(history.inputs()))?,
        reducer,
        seen: Vec::new(),
        scale: scale_of(&system.output, history.effort()),
        inference: Inference { system, trend: None },
        record: None,
    };
    let x = rules.read(history.inputs())?;
    rules.observe(x.view());
    Ok((rules, x))
}

/// The number of sets for each of the first `inputs`: `wanted`, or as many as it has distinct values.
fn set_counts(rows: Rows, inputs: usize, wanted: usize) -> Vec<usize> {
    let count = |input: usize| {
        let mut distinct: Vec<f64> = Vec::new();
        for &value in rows.x().column(input) {
            if distinct.len() < wanted && !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        distinct.len().max(2)
    };
    (0..inputs).map(count).collect()
}

/// The most sets that an input may have.
const MAX_SETS: usize = 25;
