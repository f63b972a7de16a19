//! Columns that are the outcome in another form.

use std::{collections::HashMap, hash::Hash};

use effort_core::{Kind, summary};

use super::{
    Found, Leak, Presumption,
    fit::{Closeness, closeness, distinct, pairs},
    sample::{Sample, Sampled},
};
use crate::cells;

pub(super) fn find(sample: &Sample) -> Found {
    let leak = |input: &Sampled| match input.column.kind() {
        Kind::Number => copy(input, &sample.outcome.values),
        _ => has_bands_as_labels(input, sample).then_some(Leak::Bands),
    };
    sample.pick(|it| it.may_go()).into_iter().filter_map(|(index, input)| Some((index, leak(input)?))).collect()
}

/// The inputs that mostly equal a column computed from the outcome, as one person's overrun does the whole task's.
pub(super) fn of_formulas(sample: &Sample) -> Found {
    let formulas = sample.pick(|it| matches!(it.leak, Some(Leak::Formula { .. })));
    let leak = |input: &Sampled| {
        let is_copied = |(_, formula): &&(usize, &Sampled)| {
            let (values, computed) = pairs(&input.past.values, &formula.past.values);
            Matches::with(1.0, 0.0, &values, &computed).are_most_rows()
        };
        formulas.iter().find(is_copied).map(|(_, formula)| Leak::NearCopyOf(formula.name()))
    };
    let inputs = sample.pick(|it| it.is_plain_input() && it.is_number() && it.presumption == Presumption::Open);
    inputs.into_iter().filter_map(|(index, input)| Some((index, leak(input)?))).collect()
}

/// The rows in which a column is one multiple of the outcome.
pub(super) struct Matches {
    pub(super) factor: f64,
    pub(super) share: f64,
    /// How many different values match. A few may do so by chance, however often they recur.
    pub(super) values: usize,
}

impl Matches {
    /// With the commonest factor, if half of the rows have one.
    pub(super) fn of(values: &[f64], outcome: &[f64]) -> Self {
        let (values, outcome) = pairs(values, outcome);
        Self::with(summary::median(values.iter().zip(&outcome).map(|(a, b)| a / b)), 0.003, &values, &outcome)
    }

    fn are_most_rows(&self) -> bool {
        self.share >= 0.6 && self.values >= 8
    }

    fn with(factor: f64, slack: f64, values: &[f64], outcome: &[f64]) -> Self {
        let is_match = |(value, outcome): &(&f64, &f64)| (*value - factor * *outcome).abs() <= slack * value.abs();
        let matching: Vec<f64> = values.iter().zip(outcome).filter(is_match).map(|(value, _)| *value).collect();
        Self { factor, share: matching.len() as f64 / values.len() as f64, values: distinct(matching) }
    }
}

fn copy(input: &Sampled, outcome: &[f64]) -> Option<Leak> {
    let (values, outcome) = pairs(&input.past.values, outcome);
    let is_seen_ahead = input.is_seen_ahead();
    // People often log just what they estimated, but not every time.
    let multiples = Matches::of(&values, &outcome);
    if multiples.values >= 4 && multiples.share >= if is_seen_ahead { 0.97 } else { 0.9 } {
        return Some(if multiples.factor == 1.0 { Leak::Copy } else { Leak::Multiple });
    }
    if input.presumption != Presumption::Open {
        return None;
    }
    let bands = Bands::of(values.iter().map(|value| value.to_bits()).zip(outcome.iter().copied()));
    let equal = Matches::with(1.0, 0.0, &values, &outcome);
    let closeness = closeness(&values, &outcome, 1.0);
    if is_seen_ahead {
        let is_exact = closeness == Closeness::Exact && (equal.share < 0.5 || equal.share >= 0.97);
        return is_exact.then_some(Leak::NearCopy).or((bands == Bands::Adjoining).then_some(Leak::Bands));
    }
    // An estimate errs on both sides. A part of the effort, or the effort with overheads, never does.
    let count = |test: fn(&f64, &f64) -> bool| values.iter().zip(&outcome).filter(|(a, b)| test(a, b)).count();
    if count(f64::lt).min(count(f64::gt)) * 50 <= values.len() && equal.share >= 0.25 && equal.values >= 5 {
        Some(Leak::OneSided)
    } else if equal.are_most_rows() || closeness != Closeness::Far {
        Some(Leak::NearCopy)
    } else {
        (bands != Bands::None).then_some(Leak::Bands)
    }
}

fn has_bands_as_labels(input: &Sampled, sample: &Sample) -> bool {
    // Labels with no order, such as clients, may part the efforts by nature.
    let is_grade = |label: &str| {
        cells::shirt_size(label).is_some() || label.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '<' | '>'))
    };
    let is_graded = matches!(input.column.kind(), Kind::Rating | Kind::Category)
        && sample.past.iter().filter_map(|&row| input.column.label(row)).all(is_grade);
    if input.presumption != Presumption::Open || !is_graded {
        return false;
    }
    let labelled = sample.past.iter().zip(&sample.outcome.values);
    match Bands::of(labelled.filter_map(|(&row, &outcome)| Some((input.column.text(row)?, outcome)))) {
        Bands::None => false,
        Bands::Apart => sample.upcoming.iter().all(|&row| input.column.is_missing(row)),
        Bands::Adjoining => true,
    }
}

/// Whether labels cut the outcomes into ranges that do not overlap, in too many rows for that to be chance.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bands {
    None,
    /// With wide gaps between them, as a true input with few values and little noise also leaves.
    Apart,
    /// Each starts about where the last one ends.
    Adjoining,
}

impl Bands {
    fn of<L: Eq + Hash>(rows: impl Iterator<Item = (L, f64)>) -> Self {
        const MIN_ROWS: usize = 40;
        let mut bands: HashMap<L, (f64, f64, usize)> = HashMap::new();
        for (label, outcome) in rows {
            let (least, most, count) = bands.entry(label).or_insert((outcome, outcome, 0));
            (*least, *most, *count) = (least.min(outcome), most.max(outcome), *count + 1);
        }
        let mut bands: Vec<(f64, f64, usize)> = bands.into_values().collect();
        let count: usize = bands.iter().map(|band| band.2).sum();
        if count < MIN_ROWS || bands.len() * 4 > count || bands.iter().any(|band| band.2 * 5 > count * 4) {
            return Self::None;
        }
        bands.sort_by(|a, b| a.0.total_cmp(&b.0));
        let gaps: Vec<f64> = bands.array_windows().map(|[lower, upper]| (upper.0 / lower.1).ln()).collect();
        let widths: f64 = bands.iter().map(|band| (band.1 / band.0).ln()).sum();
        match gaps.iter().all(|&gap| gap > 0.0) {
            true if 3.0 * gaps.iter().sum::<f64>() < widths => Self::Adjoining,
            true => Self::Apart,
            false => Self::None,
        }
    }
}
