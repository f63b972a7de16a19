//! One model in one phase, as published and leak-free.

use effort_core::{Error, Seed, Target, exhibit::Exhibit, measures::Measure, summary};
use effort_study::Results;
use effort_taguchi::{BandNetwork, convergence, members};

use super::{Experiment, Rival, experiment::Phase, method::Fitted};
use crate::{PublishedRun, Quantity, Result, Row, contestant::Contestant};

/// One model in one phase.
pub(crate) struct Outcome<'a> {
    pub experiment: &'a Experiment,
    pub phase: &'a Phase,
    pub rival: &'a Rival,
    /// The estimates as published.
    pub run: PublishedRun,
    /// The network of each band, if this is the phase that trained them.
    pub networks: Vec<Option<BandNetwork>>,
    /// The actual and the estimated efforts of the leak-free study.
    held_out: (Vec<f64>, Vec<f64>),
}

impl<'a> Outcome<'a> {
    /// Fits each rival once, and scores it in each phase. The outcomes come phase by phase.
    pub fn all(experiment: &'a Experiment, rivals: &'a [Rival], leak_free: &Results, seed: Seed) -> Result<Vec<Self>> {
        let (train, mut outcomes) = (&experiment.phases[0], Vec::new());
        for rival in rivals {
            let fitted = match Fitted::new(rival, &train.projects, &experiment.cuts, seed) {
                // The leak-free study meets the same limit, and says so.
                Err(Error::NotApplicable(_) | Error::OverLimit { .. }) => continue,
                fitted => fitted?,
            };
            let first = outcomes.len();
            for (place, phase) in experiment.wanted_phases().enumerate() {
                let predicted = fitted.predict(&phase.projects)?;
                let run = rival.contestant.run(&phase.dataset, phase.name, &phase.projects, predicted);
                let trial = leak_free.trial(&phase.task, &rival.contestant.entry.name);
                let held_out = trial.map(|trial| trial.pairs(Target::Effort)).unwrap_or_default();
                outcomes.push((place, Self { experiment, phase, rival, run, networks: Vec::new(), held_out }));
            }
            if let Some((_, outcome)) = outcomes.get_mut(first).filter(|(_, own)| own.phase.name == train.name) {
                outcome.networks = fitted.into_networks();
            }
        }
        outcomes.sort_by_key(|(place, _)| *place);
        Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
    }

    /// A row about this model and phase, as yet without figures.
    pub fn blank(&self, table: &str, measure: impl Into<Quantity>) -> Row {
        self.rival.contestant.row(table, &self.phase.dataset, measure).subset(self.phase.name)
    }

    /// A measure over all the phase's projects together.
    pub fn pooled(&self, table: &str, measure: Measure) -> Row {
        let (actual, predicted) = &self.held_out;
        self.blank(table, measure).as_published(self.run.score(measure)).leak_free(measure.of(actual, predicted))
    }

    /// The MMRE of each band, under the band's name.
    pub fn bands(&self, table: &str, names: &[&str]) -> Vec<Row> {
        let cuts = &self.experiment.cuts;
        let published = band_errors(&self.run.actual, &self.run.predicted, cuts);
        let leak_free = band_errors(&self.held_out.0, &self.held_out.1, cuts);
        let row = |(name, (published, leak_free))| {
            let row = self.blank(table, Measure::Mmre).subset(format!("{}: {name}", self.phase.name));
            row.as_published(published).leak_free(leak_free)
        };
        names.iter().zip(published.into_iter().zip(leak_free)).map(row).collect()
    }

    /// The mean of the bands' MMREs, which is what the papers report.
    pub fn mean(&self, table: &str) -> Row {
        let cuts = &self.experiment.cuts;
        self.blank(table, Measure::Mmre)
            .as_published(band_mean(&self.run.actual, &self.run.predicted, cuts))
            .leak_free(band_mean(&self.held_out.0, &self.held_out.1, cuts))
    }

    /// How the search of each named band went, in the phase named "training".
    pub fn convergence(&self, names: &[&str]) -> Option<Exhibit> {
        let bands = names.iter().zip(&self.networks).filter_map(|(name, network)| Some((*name, network.as_ref()?)));
        let Contestant { model, variant, .. } = &self.rival.contestant;
        let title = format!("The lowest MMRE of {model} ({variant}) on {}, as published", self.phase.dataset);
        Some(convergence(&title, bands))
            .filter(|chart| self.phase.name == "training" && !chart.series.is_empty())
            .map(Into::into)
    }

    /// The iterations that each band's network took, under the band's name.
    pub fn iterations(&self, table: &str, names: &[&str]) -> Vec<Row> {
        let row = |(name, network): (&&str, &Option<BandNetwork>)| {
            let row = self.blank(table, Quantity::Other("iterations")).subset(format!("{}: {name}", self.phase.name));
            row.as_published(network.as_ref().map(|network| network.trace().len() as f64))
        };
        names.iter().zip(&self.networks).map(row).collect()
    }
}

fn band_errors(actual: &[f64], predicted: &[f64], cuts: &[f64]) -> Vec<Option<f64>> {
    let error = |rows: &Vec<usize>| {
        let (actual, predicted): (Vec<f64>, Vec<f64>) = rows.iter().map(|&row| (actual[row], predicted[row])).unzip();
        Measure::Mmre.of(&actual, &predicted)
    };
    members(cuts, actual.iter().copied()).iter().map(error).collect()
}

/// The mean MMRE of the bands that have projects.
pub(crate) fn band_mean(actual: &[f64], predicted: &[f64], cuts: &[f64]) -> Option<f64> {
    Some(summary::mean(band_errors(actual, predicted, cuts).into_iter().flatten())).filter(|mean| mean.is_finite())
}
