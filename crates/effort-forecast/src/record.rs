//! How well a model would have done on its own history, beside the simple alternatives.

use effort_core::{
    Estimator, Kind, Model, Projects, Result, Role,
    exhibit::{Axis, Cell, Chart, Exhibit, Mark, Section, Table},
    intervals::Level,
    measures::Measure,
    resampling::Trial,
    summary,
};

use crate::{Calibrated, HeldOut, Replay, ignored};

const TOO_SHORT: &str = "The history is too short to tell how far off an estimate may be.";

/// A model's held-out estimates, with those of the median, the power law and any expert on the same projects.
#[derive(Clone, Debug)]
pub struct TrackRecord {
    /// The model's name.
    pub name: String,
    /// The number of projects that it learned from.
    pub learned_from: usize,
    /// The columns that it reads, with their roles.
    pub used: Vec<String>,
    /// The columns that it was given and does not read.
    pub unused: Vec<String>,
    /// Its held-out estimates.
    pub own: HeldOut,
    /// Those of the median of the past projects.
    pub median: HeldOut,
    /// Those of a power of the size, if there is one.
    pub power_law: HeldOut,
    /// Its estimates and then the expert's, on the projects that the expert estimated.
    pub against_expert: Option<[HeldOut; 2]>,
    /// How often its intervals and totals held.
    pub replay: Replay,
    unit: Option<String>,
}

impl TrackRecord {
    /// Replays the model's history, and scores the baselines on it.
    pub fn new<M: Model + ?Sized>(file: &Calibrated<M>) -> Result<Self> {
        Self::at(file, Level::default())
    }

    /// The same, with intervals at `level`.
    pub fn at<M: Model + ?Sized>(file: &Calibrated<M>, level: Level) -> Result<Self> {
        let (history, own) = (&file.history, &file.calibration.effort);
        let (mut used, mut unused) = (Vec::new(), Vec::new());
        for (column, is_ignored) in history.inputs().columns().iter().zip(ignored(&*file.model, history.inputs())) {
            match column.role {
                _ if is_ignored => unused.push(column.name.clone()),
                Role::Size(_) => used.push(format!("{} (size)", column.name)),
                Role::Expert => used.push(format!("{} (expert's estimate)", column.name)),
                Role::Input => used.push(column.name.clone()),
            }
        }
        let baselines = Baselines::new(file)?;
        Ok(Self {
            name: file.name.clone(),
            learned_from: history.len(),
            used,
            unused,
            own: own.clone(),
            median: baselines.held_out(&effort_baselines::Median::default())?,
            power_law: baselines.held_out(&effort_baselines::PowerLaw::default())?,
            against_expert: against_expert(history, own),
            replay: Replay::new(own, history, level, file.seed),
            unit: history.effort_unit().map(|unit| unit.to_string()),
        })
    }

    /// The summary, which also names the file's columns that were `left_out`.
    pub fn section(&self, left_out: &[String]) -> Section {
        let list = |names: &[String]| if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        let mut exhibits = vec![
            Exhibit::Text(format!("`{}` learned from {} projects.", self.name, self.learned_from)),
            Exhibit::Text(format!("Columns used: {}.", list(&self.used))),
            Exhibit::Text(format!("Columns left out: {}.", list(&[left_out, &self.unused].concat()))),
        ];
        if self.own.is_empty() {
            exhibits.push(Exhibit::Text(TOO_SHORT.into()));
        } else {
            exhibits.extend([self.table().into(), Exhibit::Text(self.held().join(" ")), self.scatter().into()]);
            exhibits.extend(self.replay.chart().map(Exhibit::from));
        }
        Section { title: "Track record".into(), exhibits }
    }

    /// The errors of the model and of its rivals.
    pub fn table(&self) -> Table {
        let unit = self.unit.as_ref().map_or_default(|unit| format!(" ({unit})"));
        let header = ["estimator", "projects", &format!("mean error{unit}"), "typical miss", "within 25%"];
        let title = match self.own.is_forward() {
            true => "Backtest: each later project estimated from those that had ended before it",
            false => "Cross-validated error: each project estimated by a model that had not seen it",
        };
        let mut table = Table::new(title, header);
        // Where the expert estimated only some projects, the model gets a second row on just those.
        let on_those = format!("{}, where the expert estimated", self.name);
        let expert = self.against_expert.iter().flat_map(|[own, expert]| {
            let fewer = (own.len() < self.own.len()).then_some((on_those.as_str(), own));
            fewer.into_iter().chain([("expert", expert)])
        });
        let baselines = [("median", &self.median), ("power-law", &self.power_law)].into_iter().chain(expert);
        let others = baselines.filter(|(name, held_out)| *name != self.name && !held_out.is_empty());
        for (name, held_out) in [(self.name.as_str(), &self.own)].into_iter().chain(others) {
            let [mae, mdmre, pred] = [Measure::Mae, Measure::Mdmre, Measure::Pred25].map(|m| held_out.score(m));
            table.push([name.into(), held_out.len().into(), mae.into(), Cell::percent(mdmre), Cell::percent(pred)]);
        }
        table
    }

    /// Plain sentences on whether the model beats the median and the expert, and on how often its intervals held.
    pub fn held(&self) -> Vec<String> {
        if self.own.is_empty() {
            return vec![TOO_SHORT.into()];
        }
        let gain = |own: &HeldOut, other: &HeldOut| Some(1.0 - own.score(Measure::Mae)? / other.score(Measure::Mae)?);
        // A gain that would print as 0% is none.
        let compare = |gain: Option<f64>, other: &str| match gain {
            Some(gain) if gain >= 0.005 => format!("beats {other}: its mean error is {:.0}% lower", 100.0 * gain),
            _ => format!("does not beat {other}"),
        };
        let mut sentences = Vec::new();
        if self.name != "median" {
            let against_median = compare(gain(&self.own, &self.median), "the median of the past projects");
            sentences.push(format!("`{}` {against_median}.", self.name));
        }
        if let Some([own, expert]) = &self.against_expert {
            sentences.push(format!("It {}.", compare(gain(own, expert), "the expert's estimates")));
        }
        sentences.push(self.replay.in_words());
        sentences
    }

    /// The one picture of the record: the totals through time if there are any, and otherwise each project.
    pub fn chart(&self) -> Option<Chart> {
        self.replay.chart().or_else(|| (!self.own.is_empty()).then(|| self.scatter()))
    }

    /// Each held-out project's estimate against its outcome.
    fn scatter(&self) -> Chart {
        const MAX_POINTS: usize = 1000;
        let (low, high) = summary::range(self.own.actual.iter().copied());
        let points = self.own.actual.iter().copied().zip(self.own.predicted.iter().copied());
        let title = match self.own.is_forward() {
            true => "Past projects, each estimated from earlier ones",
            false => "Past projects, each estimated from the others",
        };
        Chart::new(title, Axis::log("actual effort"), Axis::log("estimate"))
            .with("projects", Mark::Points, points.step_by(self.own.len() / MAX_POINTS + 1))
            .with("exact", Mark::Dashed, [(low, low), (high, high)])
    }
}

fn against_expert(history: &Projects, own: &HeldOut) -> Option<[HeldOut; 2]> {
    let expert = history.expert()?;
    let own = own.only(|place| expert[own.indices[place]].is_some());
    let pairs = own.indices.iter().zip(&own.actual).filter_map(|(&index, &y)| Some((index, (y, expert[index]?))));
    let theirs = HeldOut::of_pairs(pairs);
    (!own.is_empty()).then_some([own, theirs])
}

/// The folds on which the simple alternatives estimate the projects that the model held out.
struct Baselines {
    /// Each fold's training projects, and its test projects with their indices.
    folds: Vec<(Projects, Projects, Vec<usize>)>,
}

impl Baselines {
    /// A median and a power are settled long before this many projects.
    const MAX_TRAINING: usize = 5_000;

    fn new<M: Model + ?Sized>(file: &Calibrated<M>) -> Result<Self> {
        let history = &file.history;
        let mut is_wanted = vec![false; history.len()];
        file.calibration.effort.indices.iter().for_each(|&index| is_wanted[index] = true);
        let amounts = history.inputs().columns().iter().filter(|c| matches!(c.kind(), Kind::Number | Kind::Rating));
        let inputs = effort_core::Inputs::blank(history.len()).with_columns(amounts.cloned())?;
        let plain = Projects::new(inputs, history.effort().iter().copied())?;
        let fold = |effort_core::Fold { train, mut test, .. }| {
            test.retain(|&index| is_wanted[index]);
            let train: Vec<usize> = train.iter().copied().step_by(train.len() / Self::MAX_TRAINING + 1).collect();
            (!test.is_empty()).then(|| (plain.select(&train), plain.select(&test), test))
        };
        Ok(Self { folds: Trial::new(history, file.seed).folds.into_iter().filter_map(fold).collect() })
    }

    /// The estimator's held-out estimates, which are none if it does not apply.
    fn held_out(&self, estimator: &impl Estimator) -> Result<HeldOut> {
        let mut pairs = Vec::new();
        for (train, test, indices) in &self.folds {
            let Ok(model) = estimator.fit(train, effort_core::Seed::default()) else { return Ok(HeldOut::default()) };
            let estimates = model.predict(test.inputs())?.effort;
            pairs.extend(indices.iter().copied().zip(test.effort().iter().copied().zip(estimates)));
        }
        Ok(HeldOut::of_pairs(pairs))
    }
}
