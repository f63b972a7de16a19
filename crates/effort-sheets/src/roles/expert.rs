//! A person's estimate of the effort.

use effort_core::{EffortUnit, Kind, Role, Target, Values, summary};

use super::{
    Numbers,
    inputs::Input,
    layout::Layout,
    outcome::Outcome,
    units::{self, Work},
    values,
};
use crate::{
    ColumnRole, Note, Result, Sheet, ShortUnit,
    vocabulary::{Meaning, Words},
};

/// An estimate that is typically further than this factor from the effort is one of something else, such as the price.
const MAX_FACTOR: f64 = 3.0;

/// A column of estimates.
pub(super) struct Estimates {
    pub(super) values: Numbers,
    /// What turns them into the effort's unit, if both units are known.
    pub(super) scale: Option<f64>,
    /// The scale that the column's name alone gives, which is how a saved model converts new ones.
    pub(super) scale_by_name: f64,
    /// The unit below the hour that the file has them in.
    logged_in: Option<ShortUnit>,
    notes: Vec<Note>,
}

impl Estimates {
    /// Reads estimates, of which zero is none. Seconds and lengths of time come in `unit`, the effort's.
    pub(super) fn read(
        sheet: &Sheet,
        column: usize,
        unit: Option<EffortUnit>,
        logged_in: Option<ShortUnit>,
    ) -> Result<Self> {
        let hours_in = |unit: Option<EffortUnit>| sheet.format.hours_in(unit?);
        let mut work = Work::read(sheet, column, None, logged_in)?;
        let mut scale = if work.unit == unit {
            unit.map(|_| 1.0)
        } else {
            hours_in(work.unit).zip(hours_in(unit)).map(|(own, other)| own / other)
        };
        if let Some(factor) = scale.filter(|_| work.is_converted) {
            work.values.iter_mut().flatten().filter(|value| **value > 0.0).for_each(|value| *value *= factor);
            scale = Some(1.0);
        }
        let mut notes = Vec::new();
        values::clean_outcome(sheet, column, &mut work.values, "estimate", &mut notes)?;
        values::drop_zeros(sheet, column, &mut work.values, &mut notes);
        let named = Words::of(sheet.header(column)).effort_unit().filter(|_| !work.is_converted);
        let scale_by_name = hours_in(named).zip(hours_in(unit)).map_or(1.0, |(own, other)| own / other);
        Ok(Self { values: work.values, scale, scale_by_name, logged_in, notes })
    }

    pub(super) fn into_values(self, scale: f64, notes: &mut Vec<Note>) -> Numbers {
        let new: Vec<Note> = self.notes.into_iter().filter(|note| !notes.contains(note)).collect();
        notes.extend(new);
        self.values.into_iter().map(|value| Some(value? * scale)).collect()
    }

    pub(super) fn scaled(&self) -> Numbers {
        self.values.iter().map(|value| Some((*value)? * self.scale.unwrap_or(1.0))).collect()
    }
}

/// The columns of the least, the likely and the most estimate, where there is one of each name.
pub(super) fn range_columns(sheet: &Sheet, columns: impl Iterator<Item = usize> + Clone) -> [Option<usize>; 3] {
    [0, 1, 2].map(|point| {
        let is_point =
            |&column: &usize| sheet.words(column).point_of_range() == Some(point) && sheet.content(column).is_numeric();
        columns.clone().filter(is_point).min_by_key(|&column| sheet.header(column))
    })
}

impl Layout<'_> {
    fn read_estimates(&self, column: usize, outcome: &Outcome) -> Result<Estimates> {
        let sheet = self.sheet;
        let like_the_effort = outcome.logged_in.filter(|_| units::are_alike(sheet, column, outcome.column));
        // A user who says that the effort is in hours says so of an estimate that looks like it.
        let is_corrected = self.roles.effort_unit.is_some()
            && outcome.logged_in.is_none()
            && units::are_alike(sheet, column, outcome.column);
        let found = || units::short_unit(sheet, column).filter(|_| !is_corrected && outcome.unit.is_some());
        let logged_in = sheet.words(column).short_unit().or(like_the_effort).or_else(found);
        let mut estimates = Estimates::read(sheet, column, outcome.unit, logged_in)?;
        // Where the user corrects the unit in the effort's name, the same word is as wrong in the estimate's.
        let named = |column: usize| sheet.words(column).effort_unit();
        if named(column).is_some() && named(column) == named(outcome.column) {
            estimates.scale = Some(1.0);
        }
        Ok(estimates)
    }

    /// The figure to beat: the estimate that the user names, or the one nearest to the effort, or the middle of a range.
    pub(super) fn find_expert(
        &mut self,
        inputs: &mut [Input],
        outcome: &Outcome,
        past: &[usize],
    ) -> Result<Option<Numbers>> {
        let sheet = self.sheet;
        if let Some(column) = self.stated.expert {
            return self.set_expert(inputs, column, outcome).map(Some);
        }
        let is_plain = |input: &&Input| input.column.kind() == Kind::Number && input.column.role == Role::Input;
        let columns: Vec<usize> = inputs.iter().filter(is_plain).map(|input| input.source).collect();
        let [least, likely, most] = range_columns(sheet, columns.iter().copied());
        let range = least.zip(most);
        let is_named = |&column: &usize| {
            let is_in_range = range.is_some() && [least, likely, most].contains(&Some(column));
            let is_summed = sheet.meaning(column).is_none() && units::sigma_of(sheet, column).is_some();
            values::is_estimate(sheet, column) || is_in_range || is_summed || sheet.words(column).is_planned_period()
        };
        let candidate = |column: usize| {
            let estimates = self.read_estimates(column, outcome).ok()?;
            let (words, scaled) = (sheet.words(column), estimates.scaled());
            let distance =
                summary::median(past.iter().filter_map(|&row| Some(scaled[row]? / outcome.values[row]?))).ln().abs();
            let is_timed = words.effort_unit().is_some() || sheet.meaning(column) == Some(Meaning::Estimate);
            let fits = match outcome.target {
                Target::Effort if estimates.scale == Some(1.0) => !distance.is_nan(),
                Target::Effort => distance <= MAX_FACTOR.ln() && (words.is_expert() || !words.is_planned_period()),
                Target::StoryPoints => distance <= MAX_FACTOR.ln() && !is_timed,
                Target::Duration => false,
            };
            fits.then(|| ((words.is_bound(), distance.to_bits(), sheet.header(column)), column))
        };
        let candidates: Vec<_> = columns.iter().copied().filter(is_named).filter_map(candidate).collect();
        let is_candidate = |column: usize| candidates.iter().any(|&(_, own)| own == column);
        match (candidates.iter().min(), range) {
            (Some(((true, ..), _)), Some((least, most))) if is_candidate(least) && is_candidate(most) => {
                let (low, high) =
                    (self.read_estimates(least, outcome)?.scaled(), self.read_estimates(most, outcome)?.scaled());
                self.notes.push(Note::Range { least: sheet.header(least).into(), most: sheet.header(most).into() });
                Ok(Some(low.into_iter().zip(high).map(|(low, high)| Some(f64::midpoint(low?, high?))).collect()))
            }
            (best, _) => best.map(|&(_, column)| self.set_expert(inputs, column, outcome)).transpose(),
        }
    }

    /// Reads the estimates to beat. If they are an input in the effort's unit, models may build on them.
    pub(super) fn set_expert(&mut self, inputs: &mut [Input], column: usize, outcome: &Outcome) -> Result<Numbers> {
        let estimates = self.read_estimates(column, outcome)?;
        let (scaled, scale) = (estimates.scaled(), estimates.scale.unwrap_or(1.0));
        if let Some(input) = inputs.iter_mut().find(|input| input.source == column) {
            // Estimates that a saved model could not convert in the same way stay a plain input, as they are written.
            let (role, applied) =
                if scale == estimates.scale_by_name { (Role::Expert, scale) } else { (Role::Input, 1.0) };
            self.estimate_in = estimates.logged_in;
            input.column.values = Values::Number(estimates.into_values(applied, &mut self.notes));
            input.column.role = role;
            self.note_role(column, ColumnRole::Expert { scale });
        }
        Ok(scaled)
    }
}
