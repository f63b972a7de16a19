//! The fitted model that all the estimators give.

use effort_core::{
    Error, Estimates, Inputs, Model, Projects, Result, Setting,
    drivers::Profile,
    exhibit::{Exhibit, significant},
    summary,
};
use serde::{Deserialize, Serialize};

use crate::{
    calibration::Calibration,
    network::Network,
    reader::{Project, Reader},
};

/// How a project's effort follows from its profile and size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Law {
    Published,
    Calibrated(Calibration),
    Network(Network),
}

/// A fitted [`Cocomo`](crate::Cocomo), [`Calibrated`](crate::Calibrated) or [`CocomoNet`](crate::CocomoNet).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CocomoModel {
    pub(crate) reader: Reader,
    pub(crate) law: Law,
    /// The history's units of effort in one of the law's.
    pub(crate) effort_factor: f64,
    /// The duration for each month of COCOMO's schedule, if the model predicts durations.
    pub(crate) duration_factor: Option<f64>,
}

/// COCOMO's own effort and schedule.
fn published(project: &Project) -> Result<(f64, f64)> {
    let estimate = project.profile.estimate(project.kloc).map_err(|error| Error::Invalid(error.to_string()))?;
    Ok((estimate.effort, estimate.schedule))
}

/// The geometric mean of the recorded durations over COCOMO's schedules, which calibrates its constant C.
pub(crate) fn schedule_factor(history: &Projects, projects: &[Project]) -> Result<Option<f64>> {
    let timed = projects.iter().zip(history.duration().unwrap_or_default());
    let ratios = timed.filter_map(|(project, &duration)| Some((project, duration?)));
    let ratios = ratios.map(|(project, duration)| Ok((duration / published(project)?.1).ln()));
    let ratios = ratios.collect::<Result<Vec<f64>>>()?;
    Ok((!ratios.is_empty()).then(|| summary::mean(ratios).exp()))
}

impl CocomoModel {
    /// The local constants, if this is a calibrated model.
    pub fn calibration(&self) -> Option<Calibration> {
        if let Law::Calibrated(calibration) = self.law { Some(calibration) } else { None }
    }

    /// The trained network, if this is one.
    pub fn network(&self) -> Option<&Network> {
        if let Law::Network(network) = &self.law { Some(network) } else { None }
    }

    fn effort(&self, project: &Project) -> Result<f64> {
        let effort = match &self.law {
            Law::Published => published(project)?.0,
            Law::Calibrated(calibration) => calibration.effort(project),
            Law::Network(network) => network.effort(project),
        };
        Ok(self.effort_factor * effort)
    }

    /// What the size alone gives, and what each driver that is not nominal does to that.
    fn account(&self, Project { profile, kloc }: &Project) -> Result<Vec<String>> {
        let nominal = Profile::new(profile.variant()).in_mode(profile.mode().unwrap_or_default());
        let effort = |profile| self.effort(&Project { profile, kloc: *kloc });
        let base = effort(nominal.clone())?;
        let mode = profile.mode().map_or_default(|mode| format!(" {mode}"));
        let (size, shown) = (significant(*kloc, 3), significant(base, 3));
        let mut lines = vec![format!("A nominal{mode} project of {size} KLOC takes {shown}.")];
        for part in profile.contributions(*kloc).filter(|part| part.factor != 1.0) {
            let alone = nominal.clone().with(part.driver, part.level).map_err(|e| Error::Invalid(e.to_string()))?;
            lines.push(format!("{} {} multiplies that by {:.2}.", part.driver, part.level, effort(alone)? / base));
        }
        Ok(lines)
    }
}

impl Model for CocomoModel {
    fn check(&self) -> Result<()> {
        let factors = [Some(self.effort_factor), self.duration_factor, self.calibration().map(|local| local.a)];
        Error::unless_sound(factors.into_iter().flatten().all(|factor| factor > 0.0), "a factor is not above zero")?;
        self.network().map_or(Ok(()), |network| network.check(self.reader.variant()))
    }

    fn predict(&self, inputs: &Inputs) -> Result<Estimates> {
        let projects = self.reader.projects(inputs)?;
        let durations = |factor: f64| -> Result<Vec<f64>> {
            projects.iter().map(|project| Ok(factor * published(project)?.1)).collect()
        };
        Ok(Estimates {
            effort: projects.iter().map(|project| self.effort(project)).collect::<Result<_>>()?,
            duration: self.duration_factor.map(durations).transpose()?,
        })
    }

    fn settings(&self) -> Vec<Setting> {
        let mut settings = self.reader.settings();
        if let Some(Calibration { a, b }) = self.calibration() {
            settings.extend([Setting::new("A", significant(a, 4)), Setting::new("B", significant(b, 4))]);
        }
        settings
    }

    fn exhibits(&self) -> Vec<Exhibit> {
        self.network().map_or_default(|network| network.exhibits(self.reader.variant()))
    }

    fn reasons(&self, inputs: &Inputs) -> Result<Vec<Vec<String>>> {
        self.reader.projects(inputs)?.iter().map(|project| self.account(project)).collect()
    }
}
