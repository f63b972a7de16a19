//! The errors that projects share: of the fitted level, of their period and of their group.
//!
//! They are measured as correlations between the normal scores of held-out projects (a Gaussian copula).

use effort_core::{Column, Inputs, Kind, Levels, Values, summary};
use foldhash::HashMap;

use super::normal;

/// The counts of neighbouring projects among which the period's correlation is measured. It fades with the count.
const WINDOWS: [usize; 6] = [12, 25, 50, 100, 200, 400];
/// A window is measured only if the held-out projects fill this many.
const MIN_WINDOWS: usize = 6;
/// What is added of the correlation within a whole step of the backtest.
const HIDDEN_OF_STEPS: f64 = 0.6;
/// A group's correlation must stand this many standard errors above none.
const CLEAR: f64 = 3.0;

/// A cause of error that several projects may share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    /// The level of all the work.
    Level,
    /// The luck of one group.
    Group(usize),
    /// The unknown effect of one label.
    Label { column: usize, label: usize },
    /// The unknown effect of a number on one side of the history.
    Beyond { column: usize, is_above: bool },
}

/// What may gather projects into groups.
#[derive(Clone, Debug)]
enum Grouping {
    Stated,
    Parent,
    Category(String),
}

impl Grouping {
    /// Each project's group.
    fn read(&self, inputs: &Inputs) -> Option<Vec<Option<usize>>> {
        let of_labels = |labels: &[_]| Levels::fit(&Column::new("", Values::Category(labels.to_vec())));
        let (levels, codes) = match self {
            Self::Stated => of_labels(inputs.groups()?),
            Self::Parent => of_labels(inputs.parents()?),
            Self::Category(name) => Levels::fit(inputs.column(name)?),
        };
        Some(codes.into_iter().map(|code| (code < levels.count()).then_some(code)).collect())
    }
}

/// The correlations among a number of projects.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Correlations {
    /// Between any two.
    pub all: f64,
    /// What is added between two of one group.
    pub group: f64,
}

/// The sum of the products of pairs of scores, and the count of the pairs, each pair taken both ways.
#[derive(Clone, Copy, Default)]
struct Pairs {
    products: f64,
    count: f64,
}

impl Pairs {
    /// The pairs that have one group and lie in one window. Windows overlap by half.
    fn within(window: usize, scores: &[f64], group: impl Fn(usize) -> Option<usize>) -> Self {
        let mut pairs = Self::default();
        let mut sums: HashMap<usize, (f64, f64)> = HashMap::default();
        let step = (window / 2).max(1);
        for start in (0..(scores.len() + step).saturating_sub(window).max(1)).step_by(step) {
            sums.clear();
            for (place, score) in scores.iter().enumerate().skip(start).take(window) {
                let Some(group) = group(place) else { continue };
                let (sum, count) = sums.entry(group).or_default();
                pairs.products += 2.0 * *sum * score;
                pairs.count += 2.0 * *count;
                (*sum, *count) = (*sum + score, *count + 1.0);
            }
        }
        pairs
    }
}

/// The correlations in windows of `window` scores, and by how many standard errors that of `groups` stands out.
fn correlations(window: usize, scores: &[f64], groups: &[Option<usize>]) -> (Correlations, f64) {
    let every = Pairs::within(window, scores, |_| Some(0));
    let together = Pairs::within(window, scores, |place| *groups.get(place)?);
    // Where a window is seldom more than one group, the few other pairs say little.
    let apart = (every.products - together.products) / (every.count - together.count).max(every.count / 10.0).max(1.0);
    let group = (together.products / together.count.max(1.0) - apart.max(0.0)).max(0.0);
    let overlap = if window < scores.len() { 1.5 } else { 1.0 };
    (Correlations { all: apart.max(0.0), group }, group * (together.count / 2.0 / overlap).sqrt())
}

/// How far the errors of projects go together.
#[derive(Clone, Debug)]
pub(super) struct Sharing {
    grouping: Option<Grouping>,
    /// For each size of window, from the smallest.
    by_window: Vec<(usize, Correlations)>,
    /// How many independent errors the held-out ones are worth, given their groups.
    pub independent: f64,
}

impl Sharing {
    /// Measures the `scores` of held-out projects with these `inputs`. The model learned from `learned` projects.
    pub fn fit(inputs: &Inputs, scores: &[f64], is_forward: bool, learned: f64) -> Self {
        let count = scores.len() as f64;
        let normal: Vec<f64> =
            summary::ranks(scores).iter().map(|rank| normal::quantile((rank - 0.5) / count)).collect();
        let mut windows = vec![scores.len()];
        if is_forward {
            let is_measurable = |window: &usize| *window == WINDOWS[0] || window * MIN_WINDOWS <= scores.len();
            windows = WINDOWS.into_iter().filter(is_measurable).collect();
        }

        let categories = inputs.columns().iter().filter(|column| column.kind() == Kind::Category);
        let groupings = categories.map(|column| Grouping::Category(column.name.clone()));
        let judged = groupings.chain([Grouping::Parent, Grouping::Stated]).filter_map(|grouping| {
            let groups = grouping.read(inputs)?;
            let (_, clarity) = correlations(windows[windows.len().min(3) - 1], &normal, &groups);
            (clarity > CLEAR).then_some((clarity, grouping, groups))
        });
        let best = judged.max_by(|a, b| a.0.total_cmp(&b.0));
        let (grouping, groups) = best.map(|(_, grouping, groups)| (grouping, groups)).unzip();
        let groups = groups.unwrap_or_default();
        let group_count = groups.iter().flatten().max().map_or(1.0, |last| (last + 1) as f64);

        // A fitted level and slope are each off by about the mean of `learned` errors, and a line through time is off
        // by three times as much again at its end. The lean of the scores is itself a mean.
        let mut of_fit = 1.5 / learned + 1.0 / count.min(learned);
        if is_forward {
            of_fit += 3.0 / learned + persistent_bias(scores);
        }
        // The errors of whole steps are measured around their own mean, which hides a share of them. The lean of the
        // scores then repeats that mean, though the next step need not.
        let of_steps =
            if is_forward { HIDDEN_OF_STEPS * correlations(scores.len() / 5, &normal, &groups).0.all } else { 0.0 };
        let measure = |window: usize| {
            let (found, _) = correlations(window, &normal, &groups);
            let of_period = if is_forward { found.all } else { 0.0 };
            let all = of_period.max(of_fit) + of_steps + found.group / group_count;
            (window, Correlations { all: all.min(0.9), group: found.group.min(0.9) })
        };
        let by_window: Vec<(usize, Correlations)> = windows.into_iter().map(measure).collect();
        // Kish's design effect.
        let companions = Pairs::within(scores.len(), &normal, |place| *groups.get(place)?).count / count.max(1.0);
        let independent = count / (1.0 + companions * by_window.last().map_or(0.0, |(_, found)| found.group));
        Self { grouping, by_window, independent }
    }

    /// Each project's group.
    pub fn groups(&self, inputs: &Inputs) -> Vec<Option<usize>> {
        self.grouping.as_ref().and_then(|grouping| grouping.read(inputs)).unwrap_or_else(|| vec![None; inputs.len()])
    }

    /// The correlations among `count` projects.
    pub fn among(&self, count: usize) -> Correlations {
        let nearest = self.by_window.iter().find(|(window, _)| 3 * window >= 2 * count).or(self.by_window.last());
        nearest.map_or_default(|(_, correlations)| *correlations)
    }
}

/// The square of the scores' offset, less what chance explains. A model that has lagged a drift may lag it further.
fn persistent_bias(scores: &[f64]) -> f64 {
    let count = scores.len() as f64;
    let above = scores.iter().map(|&score| if score == 0.0 { 0.5 } else { f64::from(score > 0.0) }).sum::<f64>();
    let offset = normal::quantile((above + 0.5) / (count + 1.0));
    (offset.powi(2) - std::f64::consts::FRAC_PI_2 / count).max(0.0)
}
