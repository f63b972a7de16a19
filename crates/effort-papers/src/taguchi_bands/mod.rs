//! The protocol that the two Taguchi papers share: bands of actual effort, and training, testing and validation.

mod experiment;
mod method;
mod scores;
#[cfg(test)]
mod tests;

use effort_core::{Catalogue, Entry, Seed};
use effort_study::Plan;
use effort_taguchi::{Taguchi, Within};
pub(crate) use experiment::{Cuts, Experiment, Use};
pub(crate) use method::{Method, constant_left_out};
pub(crate) use scores::{Outcome, band_mean};

use crate::{Result, contestant::Contestant};

/// The name of the baseline that shows what the bands alone achieve.
pub(crate) const BAND_CONSTANT: &str = "band-constant";

/// A Taguchi model of the catalogue: its name, and what makes its estimator.
pub(crate) type Named = (&'static str, fn() -> Taguchi);

/// A contestant, and how it is fitted as published.
#[derive(Clone)]
pub(crate) struct Rival {
    pub contestant: Contestant,
    pub method: Method,
}

impl Rival {
    /// One of the catalogue's Taguchi models, with sigmoid units. `estimator` has its default parameters.
    pub fn network(name: &str, estimator: Taguchi) -> Result<Self> {
        let catalogue: Catalogue = effort_taguchi::entries().into_iter().collect();
        let contestant = Contestant::from(catalogue.get(name)?.clone()).labelled(estimator.activation);
        Ok(Self { contestant, method: Method::Network(estimator) })
    }

    /// A constant for each band, the median and the power law.
    pub fn baselines() -> impl Iterator<Item = Self> {
        let medians = Taguchi::l27().within(Within::Median);
        let entry = Entry::new(BAND_CONSTANT, "The median of each band of predicted effort", medians);
        let contestant = entry.member_of("taguchi").having_seen(&["cocomo81", "cocomo81-dem"]).into();
        let unbanded = Contestant::baselines().map(|contestant| Self { contestant, method: Method::Entry });
        [Self { contestant, method: Method::Constant }].into_iter().chain(unbanded)
    }
}

/// The leak-free study of `rivals` on the datasets of `experiments`.
pub(crate) fn plan(experiments: &[Experiment], rivals: &[Rival], seed: Seed) -> Result<Plan> {
    let mut tasks = Vec::new();
    for experiment in experiments {
        tasks.extend(experiment.tasks(seed)?);
    }
    Ok(Plan::new(tasks, rivals.iter().map(|rival| rival.contestant.entry.clone()).collect(), seed))
}

/// What both papers' reports say about the leak.
pub(crate) const LEAK: &str = "As published, every project, a test project too, is put in its band by its actual \
    effort, so most of the answer is given before a network runs. `band-constant` shows how much: as published it is \
    the one number with the least MRE in each band, and uses no input. Leak-free, a log-linear prediction chooses the \
    band, the cost is the absolute log error, and `band-constant` is each band's median. Every leak-free figure is of \
    held-out projects, so a dataset's training and testing rows show the same one. A leak-free figure for a band \
    sorts those estimates by actual effort afterwards.";
