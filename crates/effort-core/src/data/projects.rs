//! Finished projects: inputs with their outcomes.

use std::{collections::HashMap, fmt, hash::Hash};

use ndarray::{ArrayView1, ArrayView2};
use serde::{Deserialize, Serialize};

use super::{Clock, DurationUnit, EffortUnit, Inputs, Timekeeping, pick};
use crate::{Error, Result, label_key};

/// What a model predicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// The work that a project takes.
    #[default]
    Effort,
    /// The calendar time that it takes.
    Duration,
    /// The points that its team gives it.
    StoryPoints,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Effort => "effort",
            Self::Duration => "duration",
            Self::StoryPoints => "story points",
        })
    }
}

/// Projects whose outcome is known: what an estimator is fitted to.
///
/// The outcome is their effort, unless [`target`](Self::target) says otherwise. They may record their duration too.
///
/// ```
/// use effort_core::prelude::*;
/// let inputs = Inputs::new([Column::size("points", [120.0, 300.0, 80.0])])?;
/// let history = Projects::new(inputs, [900.0, 2800.0, 610.0])?
///     .in_unit(EffortUnit::Hours)
///     .with_duration([Some(4.0), Some(9.0), None])?;
/// assert_eq!(history.len(), 3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Projects {
    inputs: Inputs,
    target: Target,
    effort: Vec<f64>,
    effort_unit: Option<EffortUnit>,
    duration: Option<Vec<Option<f64>>>,
    duration_unit: Option<DurationUnit>,
    groups: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ends: Option<Vec<f64>>,
    expert: Option<Vec<Option<f64>>>,
    #[serde(skip_serializing_if = "Timekeeping::is_usual")]
    timekeeping: Timekeeping,
}

/// [`Projects`] as a file holds them.
#[derive(Deserialize)]
struct Unchecked {
    inputs: Inputs,
    #[serde(default)]
    target: Target,
    effort: Vec<f64>,
    effort_unit: Option<EffortUnit>,
    duration: Option<Vec<Option<f64>>>,
    duration_unit: Option<DurationUnit>,
    groups: Option<Vec<usize>>,
    ends: Option<Vec<f64>>,
    expert: Option<Vec<Option<f64>>>,
    #[serde(default)]
    timekeeping: Timekeeping,
}

impl TryFrom<Unchecked> for Projects {
    type Error = Error;

    fn try_from(saved: Unchecked) -> Result<Self> {
        let mut projects = Self::new(saved.inputs, saved.effort)?.in_unit(saved.effort_unit).with_target(saved.target);
        projects = saved.duration.into_iter().try_fold(projects, Self::with_duration)?;
        projects = saved.groups.into_iter().try_fold(projects, Self::with_groups)?;
        projects = saved.ends.into_iter().try_fold(projects, Self::with_ends)?;
        projects = saved.expert.into_iter().try_fold(projects, Self::with_expert)?;
        projects.with_duration_unit(saved.duration_unit).with_timekeeping(saved.timekeeping)
    }
}

impl Projects {
    /// The smallest and largest outcome. Past them, squares and ratios of outcomes leave the range of an `f64`.
    const OUTCOMES: std::ops::RangeInclusive<f64> = 1e-50..=1e50;

    /// Checks that each project has a finite effort above zero. Those that `inputs` puts in one group stay together.
    pub fn new(inputs: Inputs, effort: impl IntoIterator<Item = f64>) -> Result<Self> {
        let effort: Vec<f64> = effort.into_iter().collect();
        Self::outcomes(&inputs, "effort", effort.iter().copied())?;
        let groups = inputs.groups().map(|names| {
            // A project with no group is known by its index.
            numbered(names.iter().enumerate().map(|(index, name)| name.as_deref().map(label_key).ok_or(index)))
        });
        let (target, effort_unit, duration, duration_unit, ends, expert, timekeeping) = Default::default();
        Ok(Self { inputs, target, effort, effort_unit, duration, duration_unit, groups, ends, expert, timekeeping })
    }

    /// One project a row of `x`, as in [`Inputs::from_array`].
    pub fn from_arrays(x: ArrayView2<f64>, effort: ArrayView1<f64>) -> Result<Self> {
        Self::new(Inputs::from_array(x)?, effort.iter().copied())
    }

    fn outcomes(
        inputs: &Inputs,
        what: &str,
        values: impl IntoIterator<Item = impl Into<Option<f64>>>,
    ) -> Result<Vec<Option<f64>>> {
        let values: Vec<Option<f64>> = values.into_iter().map(Into::into).collect();
        inputs.check_length(&format!("the {what}"), values.len())?;
        for (index, value) in values.iter().enumerate() {
            match value {
                Some(value) if !Self::OUTCOMES.contains(value) => {
                    let problem = format!("{value:?} is no {what}: it must be above zero and at most 1e50");
                    return Err(inputs.cell_error(index, what, problem));
                }
                _ => {}
            }
        }
        Ok(values)
    }

    /// States the unit of the effort. Story points make them the target.
    pub fn in_unit(self, unit: impl Into<Option<EffortUnit>>) -> Self {
        let effort_unit = unit.into();
        let target = match (effort_unit, self.target) {
            (Some(EffortUnit::StoryPoints), _) => Target::StoryPoints,
            (_, Target::StoryPoints) => Target::Effort,
            (_, target) => target,
        };
        Self { target, effort_unit, ..self }
    }

    /// States what the outcomes are, where they are not efforts.
    pub fn with_target(self, target: Target) -> Self {
        match target {
            Target::Effort => {
                Self { target, effort_unit: self.effort_unit.filter(|&unit| unit != EffortUnit::StoryPoints), ..self }
            }
            Target::Duration => Self { target, effort_unit: None, duration: None, ..self },
            Target::StoryPoints => self.in_unit(EffortUnit::StoryPoints),
        }
    }

    /// Adds durations, which makes duration a second target. Some may be missing.
    pub fn with_duration(self, duration: impl IntoIterator<Item = impl Into<Option<f64>>>) -> Result<Self> {
        Ok(Self { duration: Some(Self::outcomes(&self.inputs, "duration", duration)?), ..self })
    }

    /// States the unit of the duration.
    pub fn with_duration_unit(self, unit: impl Into<Option<DurationUnit>>) -> Self {
        Self { duration_unit: unit.into(), ..self }
    }

    /// Leaves effort as the only target.
    pub fn without_duration(self) -> Self {
        let duration_unit = self.duration_unit.filter(|_| self.target == Target::Duration);
        Self { duration: None, duration_unit, ..self }
    }

    /// Ties together the projects that have one key. No split, outer or inner, parts them.
    pub fn with_groups<K: Eq + Hash>(self, keys: impl IntoIterator<Item = K>) -> Result<Self> {
        let groups = numbered(keys);
        self.inputs.check_length("the list of groups", groups.len())?;
        Ok(Self { groups: Some(groups), ..self })
    }

    /// Places the projects in time, for [`Split::Time`](crate::Split::Time). A larger number is later.
    pub fn with_times(self, times: impl IntoIterator<Item = f64>) -> Result<Self> {
        Ok(Self { inputs: self.inputs.with_times(times, Clock::Order)?, ..self })
    }

    /// Records when each project ended, on the scale of its time, which is then its start. A split in time learns from
    /// a project only once it has ended.
    pub fn with_ends(self, ends: impl IntoIterator<Item = f64>) -> Result<Self> {
        let ends: Vec<f64> = ends.into_iter().collect();
        self.inputs.check_length("the list of ends", ends.len())?;
        self.inputs.check_times(&ends)?;
        Ok(Self { ends: Some(ends), ..self })
    }

    /// Records a person's estimates as the figure to beat. Models do not see them: for that, also give them as a
    /// column with [`Role::Expert`](crate::Role::Expert).
    pub fn with_expert(self, estimates: impl IntoIterator<Item = impl Into<Option<f64>>>) -> Result<Self> {
        Ok(Self { expert: Some(Self::outcomes(&self.inputs, "estimate", estimates)?), ..self })
    }

    /// Records how the projects' file wrote its amounts of work.
    pub fn with_timekeeping(self, timekeeping: Timekeeping) -> Result<Self> {
        timekeeping.check()?;
        Ok(Self { timekeeping, ..self })
    }

    /// The same projects described by other inputs.
    pub fn with_inputs(&self, inputs: Inputs) -> Result<Self> {
        inputs.check_length("the effort", self.len())?;
        Ok(Self { inputs: inputs.or_context_of(&self.inputs), ..self.clone() })
    }

    /// The same projects with other efforts.
    pub fn with_effort(&self, effort: impl IntoIterator<Item = f64>) -> Result<Self> {
        let effort: Vec<f64> = effort.into_iter().collect();
        Self::outcomes(&self.inputs, "effort", effort.iter().copied())?;
        Ok(Self { effort, ..self.clone() })
    }

    /// The number of projects.
    pub fn len(&self) -> usize {
        self.effort.len()
    }

    /// Whether there are no projects.
    pub fn is_empty(&self) -> bool {
        self.effort.is_empty()
    }

    /// What was known before the projects started.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// What a fit to these projects predicts.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The outcomes: efforts, unless the [`target`](Self::target) is another.
    pub fn effort(&self) -> &[f64] {
        &self.effort
    }

    /// The unit of the effort, if it is known.
    pub fn effort_unit(&self) -> Option<EffortUnit> {
        self.effort_unit
    }

    /// The durations, if they are recorded.
    pub fn duration(&self) -> Option<&[Option<f64>]> {
        self.duration.as_deref()
    }

    /// The unit of the duration, if it is known.
    pub fn duration_unit(&self) -> Option<DurationUnit> {
        self.duration_unit
    }

    /// One outcome of the project at `index`, if it is recorded.
    pub fn outcome(&self, target: Target, index: usize) -> Option<f64> {
        match target {
            Target::Duration if self.target != Target::Duration => *self.duration()?.get(index)?,
            Target::Effort | Target::StoryPoints | Target::Duration => self.effort.get(index).copied(),
        }
    }

    /// Each project's group, if they are grouped.
    pub fn groups(&self) -> Option<&[usize]> {
        self.groups.as_deref()
    }

    /// Each project's place in time, if it is recorded.
    pub fn times(&self) -> Option<&[f64]> {
        self.inputs.times()
    }

    /// When each project ended, if that is recorded.
    pub fn ends(&self) -> Option<&[f64]> {
        self.ends.as_deref()
    }

    /// A person's estimates, if they are recorded.
    pub fn expert(&self) -> Option<&[Option<f64>]> {
        self.expert.as_deref()
    }

    /// How the projects' file wrote its amounts of work.
    pub fn timekeeping(&self) -> Timekeeping {
        self.timekeeping
    }

    /// The projects that record `target`, with it as their only one. `None` if no project does.
    ///
    /// ```
    /// use effort_core::{Target, prelude::*};
    /// let history = Projects::new(Inputs::blank(2), [900.0, 610.0])?.with_duration([Some(4.0), None])?;
    /// let timed = history.for_target(Target::Duration).unwrap();
    /// assert_eq!((timed.target(), timed.len(), timed.outcome(Target::Duration, 0)), (Target::Duration, 1, Some(4.0)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn for_target(&self, target: Target) -> Option<Self> {
        if target == self.target {
            return Some(self.clone().without_duration());
        }
        let durations = self.duration().filter(|_| target == Target::Duration)?;
        let known = durations.iter().enumerate().filter_map(|(index, value)| Some((index, (*value)?)));
        let (indices, outcomes): (Vec<usize>, Vec<f64>) = known.unzip();
        (!indices.is_empty()).then(|| Self {
            effort: outcomes,
            expert: None,
            ..self.select(&indices).with_target(target)
        })
    }

    /// The projects at `indices`, counted from 0, in that order.
    ///
    /// # Panics
    /// If an index is out of range.
    pub fn select(&self, indices: &[usize]) -> Self {
        Self {
            inputs: self.inputs.select(indices),
            target: self.target,
            effort: pick(&self.effort, indices),
            effort_unit: self.effort_unit,
            duration: self.duration().map(|values| pick(values, indices)),
            duration_unit: self.duration_unit,
            groups: self.groups().map(|values| pick(values, indices)),
            ends: self.ends().map(|values| pick(values, indices)),
            expert: self.expert().map(|values| pick(values, indices)),
            timekeeping: self.timekeeping,
        }
    }
}

/// Each key's number, in order of first appearance.
fn numbered<K: Eq + Hash>(keys: impl IntoIterator<Item = K>) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let number = |key| {
        let next = numbers.len();
        *numbers.entry(key).or_insert(next)
    };
    keys.into_iter().map(number).collect()
}
