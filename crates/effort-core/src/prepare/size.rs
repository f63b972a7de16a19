//! The size of projects that mark none, and what the size leaves for the words to explain.

use super::{Transform, numbers};
use crate::{Column, Kind, Projects, Role, TargetScale};

/// The column that is marked as the size, or else the number whose logarithm follows log effort most closely.
pub(super) fn size_of(history: &Projects) -> Option<&Column> {
    history.inputs().size().or_else(|| {
        let mut efforts = history.effort().to_vec();
        numbers::map(&mut efforts, numbers::ln);
        // A column that is mostly empty fits its few rows well by chance. Rounding keeps ties tied in any unit.
        let closeness = |trend: Trend| (trend.correlation * trend.rows as f64 / efforts.len() as f64) as f32;
        let candidates = history.inputs().by_name().filter(|column| column.kind() == Kind::Number);
        let scored = candidates.filter_map(|column| Some((closeness(Trend::fit(&logs(column), &efforts)?), column)));
        scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, column)| column)
    })
}

/// Standardised log effort, less what a person's estimate explains of it, or else the size.
pub(super) fn unexplained(history: &Projects) -> Vec<f64> {
    let scale = TargetScale::log(history.effort());
    let mut efforts: Vec<f64> = history.effort().iter().map(|&effort| scale.from_user(effort)).collect();
    let expert = history.inputs().by_name().find(|column| column.role == Role::Expert);
    let anchor = expert.or(history.inputs().size()).map_or_default(logs);
    if let Some(trend) = Trend::fit(&anchor, &efforts) {
        let known = efforts.iter_mut().zip(anchor).filter(|(_, anchor)| !anchor.is_nan());
        known.for_each(|(effort, anchor)| *effort -= trend.slope * (anchor - trend.centre));
    }
    efforts
}

fn logs(column: &Column) -> Vec<f64> {
    let mut cells = numbers::cells(column);
    Transform::log_for(&cells).apply_to_all(&mut cells);
    cells
}

/// The least-squares line of y on x, over the rows that have an x.
struct Trend {
    rows: usize,
    centre: f64,
    slope: f64,
    correlation: f64,
}

impl Trend {
    /// `None` if either does not vary.
    fn fit(x: &[f64], y: &[f64]) -> Option<Self> {
        if x.iter().any(|x| x.is_nan()) {
            let (x, y): (Vec<f64>, Vec<f64>) = x.iter().zip(y).filter(|(x, _)| !x.is_nan()).unzip();
            return Self::fit(&x, &y);
        }
        [x, y].into_iter().all(|cells| numbers::vary(numbers::range(cells))).then(|| {
            let ((centre, x), (_, y)) = (numbers::centred(x), numbers::centred(y));
            let (xx, xy, yy) = (x.dot(&x), x.dot(&y), y.dot(&y));
            Self { rows: x.len(), centre, slope: xy / xx, correlation: xy / xx.sqrt() / yy.sqrt() }
        })
    }
}
