//! The distribution of upcoming projects' outcomes, from a model's errors on held-out ones.
//!
//! Each project has a [`Ladder`] between its outcome and a score, which is the error in units of the project's own width.
//! The held-out projects' scores give the [`Shape`] of a new one's, by their conformal ranks. What is novel about a
//! project widens it, and the errors that projects share tie their draws together.

mod draws;
mod ladder;
mod normal;
mod novelty;
mod project;
mod shape;
mod sharing;
mod sum;
mod width;

use effort_core::{
    Error, Inputs, Projects, Result, Seed, Target,
    intervals::{Interval, Level},
};
use ladder::Ladder;
use project::{Project, Spent};
use rand::RngExt;
use shape::Shape;
use sharing::Sharing;
pub use sum::Sum;
use width::Width;

use crate::HeldOut;

/// A project that has run past this quantile has as much left, in proportion, as one that has just reached it.
const MAX_RULED_OUT: f64 = 0.95;

/// The number of held-out errors behind a distribution, which limits how far into its tails it can be read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Support(usize);

impl Support {
    fn allows(self, level: Level) -> Result<()> {
        Error::unless_enough(format_args!("an interval at {level}"), self.0, level.projects_needed())
    }

    fn allows_chance(self, chance: f64) -> Result<()> {
        let chance = Level::new(chance)?;
        let needed = Level::new((2.0 * chance.share() - 1.0).abs()).map_or(0, Level::projects_needed);
        Error::unless_enough(format_args!("a figure with a chance of {chance}"), self.0, needed)
    }

    /// The chance, kept as far from 0 and 1 as the errors can show.
    fn shown(self, chance: f64) -> f64 {
        let margin = 0.5 / (self.0 + 1) as f64;
        chance.clamp(margin, 1.0 - margin)
    }
}

/// The joint distribution of some projects' outcomes. Every interval, total and chance is read from it.
///
/// A project is known by its `row`, which is its index in the inputs. A method panics if that is out of range. See
/// [`Calibrated`](crate::Calibrated) for an example.
#[derive(Clone, Debug)]
pub struct Distribution {
    projects: Vec<Project>,
    shape: Shape,
    sharing: Sharing,
    /// The only values that an outcome takes, in ascending order, or none if it takes any.
    steps: Vec<f64>,
    seed: Seed,
}

impl PartialEq for Distribution {
    /// Two distributions are equal if they give each project the same quantiles.
    fn eq(&self, other: &Self) -> bool {
        let agree =
            |row| effort_core::Backtest::CHANCES.iter().all(|&chance| self.at(row, chance) == other.at(row, chance));
        self.len() == other.len() && (0..self.len()).all(agree)
    }
}

impl Distribution {
    /// The distribution around the `estimates` of `upcoming`. `quantiles` are the model's own, if it has any.
    pub(crate) fn new(
        held_out: &HeldOut,
        history: &Projects,
        upcoming: &Inputs,
        estimates: &[f64],
        quantiles: &[Vec<f64>],
        seed: Seed,
    ) -> Self {
        let mut distribution = Self::like_the_past(held_out, history, upcoming, estimates, quantiles, seed);
        let gaps = held_out.detail.as_ref().map_or(&[][..], |detail| &detail.gaps);
        let widths: Vec<f64> = distribution.projects.iter().map(|project| project.ladder.width()).collect();
        let novelties = novelty::of(upcoming, &widths, history.inputs(), held_out, gaps);
        distribution.projects.iter_mut().zip(novelties).for_each(|(project, novelty)| project.novelty = novelty);
        distribution
    }

    /// The distribution if nothing were novel about any project.
    fn like_the_past(
        held_out: &HeldOut,
        history: &Projects,
        upcoming: &Inputs,
        estimates: &[f64],
        quantiles: &[Vec<f64>],
        seed: Seed,
    ) -> Self {
        let detail = held_out.detail.as_ref();
        let extras = detail.map_or_else(|| vec![0.0; held_out.len()], |detail| detail.extras.clone());
        let past = held_out_inputs(held_out, history);

        let own = |estimates: &[f64], quantiles: &[Vec<f64>]| -> Vec<Ladder> {
            estimates.iter().zip(quantiles).map(|(&estimate, quantiles)| Ladder::own(estimate, quantiles)).collect()
        };
        let (past_ladders, ladders) = match detail {
            Some(detail) if held_out.has_quantiles() && quantiles.len() == estimates.len() => {
                (own(&held_out.predicted, &detail.quantiles), own(estimates, quantiles))
            }
            Some(_) => {
                let errors: Vec<f64> =
                    held_out.actual.iter().zip(&held_out.predicted).map(|(y, p)| (y / p).ln()).collect();
                let width = Width::fit(&past, &held_out.predicted, &errors, &extras);
                let even = |inputs, estimates| even_ladders(estimates, width.values(inputs, estimates));
                (even(&past, &held_out.predicted), even(upcoming, estimates))
            }
            None => (
                even_ladders(&held_out.predicted, std::iter::repeat(1.0)),
                even_ladders(estimates, std::iter::repeat(1.0)),
            ),
        };

        let mut ties = seed.split("ties").rng();
        let score = |((ladder, &actual), extra): ((&Ladder, &f64), &f64)| {
            let narrowing = if *extra > 0.0 { (1.0 + extra / ladder.width().powi(2)).sqrt() } else { 1.0 };
            ladder.score(actual, ties.random()) / narrowing
        };
        let scores: Vec<f64> = past_ladders.iter().zip(&held_out.actual).zip(&extras).map(score).collect();
        let learned = history.len() as f64 * detail.map_or(1.0, |detail| detail.distinct_share);
        let sharing = Sharing::fit(&past, &scores, held_out.is_forward(), learned);

        let project = |(ladder, group)| Project { ladder, novelty: Default::default(), group, spent: None };
        let projects = ladders.into_iter().zip(sharing.groups(upcoming)).map(project).collect();
        let shape = Shape::new(
            &scores,
            if detail.is_some() { sharing.independent } else { scores.len() as f64 },
            detail.is_some(),
        );
        Self { projects, shape, sharing, steps: Vec::new(), seed: seed.split("draws") }
    }

    /// The distribution that the held-out projects `unknown`, with these `inputs`, get from the errors on those `known`.
    pub(crate) fn replayed(
        known: &HeldOut,
        history: &Projects,
        inputs: &Inputs,
        unknown: &HeldOut,
        seed: Seed,
    ) -> Self {
        let (quantiles, extras) =
            unknown.detail.as_ref().map(|detail| (&detail.quantiles[..], &detail.extras[..])).unzip();
        let mut distribution =
            Self::like_the_past(known, history, inputs, &unknown.predicted, quantiles.unwrap_or_default(), seed);
        for (project, &extra) in distribution.projects.iter_mut().zip(extras.unwrap_or_default()) {
            project.novelty.extra = extra;
        }
        if history.target() == Target::StoryPoints { distribution.on_scale(history.effort()) } else { distribution }
    }

    /// The distribution given that each project takes at least what it has `spent`.
    pub(crate) fn given_spent(mut self, spent: &[Option<f64>]) -> Self {
        for (row, effort) in spent.iter().enumerate().filter_map(|(row, spent)| Some((row, (*spent)?))) {
            if effort > 0.0 {
                let ruled_out = self.chance_below(row, effort).min(MAX_RULED_OUT);
                let stretch = (effort / self.at(row, ruled_out)).max(1.0);
                self.projects[row].spent = Some(Spent { effort, ruled_out, stretch });
            }
        }
        self
    }

    /// The distribution with each bound moved to the nearest of the values that past `outcomes` took.
    pub(crate) fn on_scale(mut self, outcomes: &[f64]) -> Self {
        self.steps = outcomes.to_vec();
        self.steps.sort_unstable_by(f64::total_cmp);
        self.steps.dedup();
        self
    }

    fn support(&self) -> Support {
        Support(self.shape.count())
    }

    /// The quantile, however little the history supports it.
    fn at(&self, row: usize, chance: f64) -> f64 {
        let project = &self.projects[row];
        let outcome = |chance: f64| {
            let normal = if project.novelty.extra > 0.0 { normal::quantile(chance) } else { 0.0 };
            project.outcome(project.ladder.trusted(self.shape.alone(chance), chance), normal)
        };
        match project.spent {
            Some(Spent { effort, ruled_out, stretch }) => {
                (stretch * outcome(ruled_out + chance * (1.0 - ruled_out))).max(effort)
            }
            None if self.steps.is_empty() || chance == 0.5 => outcome(chance),
            None => {
                let (step, estimate) = (nearest(&self.steps, outcome(chance)), project.ladder.estimate());
                if chance < 0.5 { step.min(estimate) } else { step.max(estimate) }
            }
        }
    }

    /// The greatest chance whose quantile is at most `value`, by bisection.
    fn chance_below(&self, row: usize, value: f64) -> f64 {
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..30 {
            let middle = f64::midpoint(low, high);
            if self.at(row, middle) <= value { low = middle } else { high = middle }
        }
        low
    }

    /// The number of projects.
    pub fn len(&self) -> usize {
        self.projects.len()
    }

    /// Whether there are no projects.
    pub fn is_empty(&self) -> bool {
        self.projects.is_empty()
    }

    /// A project's median: the model's estimate, or more for a project under way.
    pub fn estimate(&self, row: usize) -> f64 {
        self.at(row, 0.5)
    }

    /// The effort already spent on a project, if it is under way. Its quantiles and draws include it.
    pub fn spent(&self, row: usize) -> Option<f64> {
        self.projects[row].spent.map(|spent| spent.effort)
    }

    /// Refuses a level that the history is too short to support.
    pub fn supports(&self, level: Level) -> Result<()> {
        self.support().allows(level)
    }

    /// What a project stays within with this chance, if the history is long enough to tell.
    pub fn quantile(&self, row: usize, chance: f64) -> Result<f64> {
        self.support().allows_chance(chance).map(|()| self.at(row, chance))
    }

    /// A project's central interval, if the history is long enough for its level.
    pub fn interval(&self, row: usize, level: Level) -> Result<Interval> {
        self.supports(level)?;
        Ok(Interval {
            lower: self.at(row, (1.0 - level.share()) / 2.0),
            upper: self.at(row, (1.0 + level.share()) / 2.0),
        })
    }

    /// Every project's [`interval`](Self::interval).
    pub fn intervals(&self, level: Level) -> Result<Vec<Interval>> {
        self.supports(level)?;
        (0..self.len()).map(|row| self.interval(row, level)).collect()
    }

    /// The chance that a project takes at most `value`. Unless more than that is spent, it is no nearer to 0 or 1 than
    /// the history can show.
    pub fn chance_within(&self, row: usize, value: f64) -> f64 {
        match self.spent(row) {
            Some(spent) if value < spent => 0.0,
            _ => self.support().shown(self.chance_below(row, value)),
        }
    }
}

/// The held-out projects, with the columns whose worth was measured.
fn held_out_inputs(held_out: &HeldOut, history: &Projects) -> Inputs {
    let gaps = held_out.detail.iter().flat_map(|detail| &detail.gaps);
    let all = history.inputs().select(&held_out.indices);
    let columns: Vec<_> = gaps.filter_map(|gap| all.column(&gap.column).cloned()).collect();
    all.with_columns(columns).unwrap_or(all)
}

fn even_ladders(estimates: &[f64], widths: impl IntoIterator<Item = f64>) -> Vec<Ladder> {
    estimates.iter().zip(widths).map(|(&estimate, width)| Ladder::Even { estimate, width }).collect()
}

/// The step that is nearest to `value`, as a ratio.
fn nearest(steps: &[f64], value: f64) -> f64 {
    let above = steps.partition_point(|&step| step < value).min(steps.len() - 1);
    let below = above.saturating_sub(1);
    if value * value < steps[below] * steps[above] { steps[below] } else { steps[above] }
}
