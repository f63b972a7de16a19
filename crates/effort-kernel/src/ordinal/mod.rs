//! KELM for outcomes on a scale, such as story points.

mod like_scores;
mod past;

use effort_core::{
    Setting, SparseEncoder,
    exhibit::significant,
    prelude::*,
    summary,
    text::{self, HeldOutFit, Line, Response, SparseRows},
};
use itertools::Itertools;
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use like_scores::LikeScores;
use past::{ERAS, Past};

/// A scale with more values than this is thinned to as many quantiles.
const MAX_STEPS: usize = 32;
/// The share of [`LikeScores`] in the distribution.
const LIKE_SCORES: f64 = 0.35;

/// A distribution over the values that the history uses, from the words and the other columns. Its estimate is the
/// median of that distribution.
///
/// For each step of the scale, a kernel ridge regression fits the chance that a ticket has at most that many points. The
/// kernel is a sum: of words, of the text's length, of each other column, and of nearness in time. Each has sparse
/// features, so time and memory grow with the number of words, and no kernel matrix is formed.
///
/// ```
/// use effort_core::conformance::tickets;
/// use effort_kernel::{OrdinalKelm, prelude::*};
/// let model = OrdinalKelm::default().fit(&tickets(300, Seed(1)), Seed(7))?;
/// assert_eq!(model.steps(), [1.0, 2.0, 3.0, 5.0, 8.0, 13.0]);
/// let estimates = model.predict(tickets(5, Seed(2)).inputs())?;
/// assert!(estimates.effort.iter().all(|points| model.steps().contains(points)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OrdinalKelm {
    lambda: f64,
    drift: f64,
}

impl Default for OrdinalKelm {
    fn default() -> Self {
        Self { lambda: HeldOutFit::PENALTY.into(), drift: 0.25 }
    }
}

impl OrdinalKelm {
    /// Sets λ, the ridge.
    pub fn lambda(self, lambda: f64) -> Self {
        Self { lambda, ..self }
    }

    /// Sets the weight of the kernel of time, which lets a team's habits change. Zero leaves it out.
    pub fn drift(self, drift: f64) -> Self {
        Self { drift, ..self }
    }
}

/// A fitted [`OrdinalKelm`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OrdinalFit {
    encoder: SparseEncoder,
    steps: Vec<f64>,
    /// For each step but the last, the chance of at most that step.
    at_most: Vec<Line>,
    like_scores: LikeScores,
}

impl Estimator for OrdinalKelm {
    type Model = OrdinalFit;

    fn check(&self) -> Result<()> {
        Error::unless_in("lambda", self.lambda, 0.1..=1e6)?;
        Error::unless_in("drift", self.drift, 0.0..=10.0)
    }

    fn fit(&self, history: &Projects, _: Seed) -> Result<OrdinalFit> {
        self.check()?;
        Error::unless_enough("a fit", history.len(), 1)?;
        let steps = steps_of(history.effort());
        let places: Vec<usize> = history.effort().iter().map(|&outcome| place_of(outcome, &steps)).collect();
        // Ranks let no outlier decide what the words say.
        let ranks: Vec<f64> = summary::ranks(history.effort()).iter().map(|rank| rank / places.len() as f64).collect();
        let (folds, past) = (text::folds(history), Past::of(history));
        let (encoder, x) = SparseEncoder::fit_encode(history, &ranks, &folds);
        let like_scores = LikeScores::fit(HeldOutFit::new(&x, &ranks, &folds), &places, steps.len(), &past);

        let x = SparseRows::side_by_side(x.len(), &[(&x, 1.0), (&past.eras(), self.drift as f32)]);
        let weights: Vec<f32> = past.weights(1.0).into_iter().map(|weight| weight as f32).collect();
        let is_at_most = |step: usize| Response {
            values: places.iter().map(|&place| f32::from(place <= step)).collect(),
            weights: weights.clone(),
        };
        let at_most = text::ridge(&x, &(0..steps.len() - 1).map(is_at_most).collect_vec(), self.lambda as f32);
        Ok(OrdinalFit { encoder, steps, at_most, like_scores })
    }
}

/// The distinct outcomes in ascending order, or evenly spread quantiles of them and the largest.
fn steps_of(outcomes: &[f64]) -> Vec<f64> {
    let sorted = outcomes.iter().copied().sorted_by(f64::total_cmp).collect_vec();
    let distinct = sorted.iter().copied().dedup().collect_vec();
    if distinct.len() <= MAX_STEPS {
        return distinct;
    }
    let quantile = |step: usize| sorted[(2 * step + 1) * sorted.len() / (2 * (MAX_STEPS - 1))];
    (0..MAX_STEPS - 1).map(quantile).chain(sorted.last().copied()).dedup().collect()
}

/// The step that is nearest by ratio. A tie goes to the lower, in any unit.
fn place_of(outcome: f64, steps: &[f64]) -> usize {
    steps.array_windows().take_while(|[lower, upper]| outcome / lower > upper / outcome * (1.0 + 1e-9)).count()
}

impl OrdinalFit {
    /// The values of the scale, in ascending order.
    pub fn steps(&self) -> &[f64] {
        &self.steps
    }

    /// For each project, the chance that it has at most each of the [`steps`](Self::steps). The last is 1.
    pub fn cumulative(&self, inputs: &Inputs) -> Result<Vec<Vec<f64>>> {
        let of_row = |row: &[(u32, f32)]| {
            // Separate regressions may cross, and sorting them can only bring them nearer to a true distribution.
            let fitted = self.at_most.iter().map(|line| line.at(row).clamp(0.0, 1.0)).sorted_by(f64::total_cmp);
            let both = fitted.zip(self.like_scores.at_most(row));
            both.map(|(fitted, like)| fitted + LIKE_SCORES * (like - fitted)).chain([1.0]).collect()
        };
        Ok(self.encoder.encode(inputs)?.rows().map(of_row).collect())
    }

    fn quantile(&self, cumulative: &[f64], chance: f64) -> f64 {
        let place = cumulative.iter().position(|&at_most| at_most >= chance);
        self.steps[place.unwrap_or(self.steps.len() - 1)]
    }
}

impl Model for OrdinalFit {
    fn predict(&self, inputs: &Inputs) -> Result<Estimates> {
        let effort = self.cumulative(inputs)?.iter().map(|cumulative| self.quantile(cumulative, 0.5)).collect();
        Ok(Estimates { effort, duration: None })
    }

    fn quantiles(&self, inputs: &Inputs, chances: &[f64]) -> Result<Option<Array2<f64>>> {
        let cumulative = self.cumulative(inputs)?;
        let quantile = |(row, chance): (usize, usize)| self.quantile(&cumulative[row], chances[chance]);
        Ok(Some(Array2::from_shape_fn((inputs.len(), chances.len()), quantile)))
    }

    fn check(&self) -> Result<()> {
        self.encoder.check()?;
        let is_scale = self.steps.is_sorted() && self.steps.iter().all(|step| (1e-50..=1e50).contains(step));
        Error::unless_sound(is_scale, "its scale is out of range or out of order")?;
        Error::unless_sound(self.at_most.len() + 1 == self.steps.len(), "its steps and their fits do not match")?;
        self.at_most.iter().try_for_each(|line| line.check(self.encoder.width() + ERAS))?;
        self.like_scores.check(self.encoder.width(), self.steps.len())
    }

    fn columns(&self) -> Option<Vec<&str>> {
        Some(self.encoder.columns())
    }

    fn settings(&self) -> Vec<Setting> {
        let scale = Setting::new("scale", self.steps.iter().map(|&step| number(step)).join(", "));
        let terms = self.encoder.words().map(|words| Setting::new("words and pairs of words", words.terms()));
        [scale].into_iter().chain(terms).collect()
    }

    fn reasons(&self, inputs: &Inputs) -> Result<Vec<Vec<String>>> {
        let account = |cumulative: Vec<f64>| {
            let chances = [0.0].into_iter().chain(cumulative).tuple_windows().map(|(below, at_most)| at_most - below);
            let ranked = chances.zip(&self.steps).sorted_by(|a, b| b.0.total_cmp(&a.0));
            let mut likeliest = ranked
                .take(4)
                .filter(|(chance, _)| *chance >= 0.005)
                .map(|(chance, &step)| format!("{} ({:.0}%)", number(step), 100.0 * chance));
            vec![format!("The likeliest values are {}.", likeliest.join(", "))]
        };
        Ok(self.cumulative(inputs)?.into_iter().map(account).collect())
    }
}

/// A step as a team writes it: 0.5 or 3, and not 3.000.
fn number(step: f64) -> String {
    Some(step.to_string()).filter(|exact| exact.len() <= 6).unwrap_or_else(|| significant(step, 4))
}
