//! What rows have beside their inputs: names, keys, groups, parents and a place in time.

use effort_core::{Clock, Column, Inputs, Target, summary};

use super::{
    Numbers,
    family::{Family, Parent},
    layout::Layout,
    naming,
    outcome::Outcome,
};
use crate::{ColumnRole, Result, cells, table::Content};

/// Where every row stands in time.
pub(super) struct Timeline {
    pub(super) times: Vec<f64>,
    pub(super) clock: Clock,
    /// Whether the times are those at which the rows began, so that they may have ends too.
    are_starts: bool,
}

impl Timeline {
    /// Places that are no dates, and only put the rows in order.
    pub(super) fn of_order(times: Vec<f64>) -> Self {
        Self { times, clock: Clock::Order, are_starts: false }
    }
}

impl Layout<'_> {
    /// Every row with these columns and its context. `name` is the column that names the rows.
    pub(super) fn all_rows(
        &self,
        columns: impl IntoIterator<Item = Column>,
        name: Option<usize>,
        family: &Family,
        timeline: Option<&Timeline>,
    ) -> Result<Inputs> {
        let sheet = self.sheet;
        let labels =
            |column: usize| sheet.read_labels(column).into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>();
        let build = || {
            let mut inputs =
                Inputs::blank(sheet.len()).with_rows(sheet.row_numbers(0..sheet.len()))?.with_columns(columns)?;
            if let Some(column) = name {
                inputs = inputs.with_names(naming::read(sheet, column))?;
            }
            // Where children name their parents by title, the titles are the keys.
            let has_parents = (0..sheet.len()).any(|row| family.parent(row).is_some());
            let keys = self.marks.key.or(name.filter(|_| has_parents)).map(labels);
            if let Some(keys) = &keys {
                inputs = inputs.with_keys(keys)?;
            }
            if family.0.iter().any(Option::is_some) {
                inputs = inputs.with_parents(family.0.iter().map(|parent| match (parent, &keys) {
                    (Some(Parent::Row(row)), Some(keys)) => &*keys[*row],
                    (Some(Parent::Outside(label)), _) => label,
                    _ => "",
                }))?;
            }
            if let Some(column) = self.stated.group {
                inputs = inputs.with_groups(labels(column))?;
            }
            match timeline {
                Some(timeline) => inputs.with_times(timeline.times.iter().copied(), timeline.clock),
                None => Ok(inputs),
            }
        };
        build().map_err(|error: effort_core::Error| sheet.error(error))
    }

    /// The times that the user names, or else the dates that most of the `past` rows have. The others stand at `now`.
    pub(super) fn timeline(&mut self, past: &[usize], now: Option<f64>) -> Result<Option<Timeline>> {
        let (sheet, marks, moments) = (self.sheet, &self.marks, &self.moments);
        let is_usual = |times: &Numbers| past.iter().filter(|&&row| times[row].is_some()).count() * 5 >= past.len() * 4;
        let (column, times, clock) = match self.stated.time {
            Some(column) if sheet.content(column) == Content::Dates => {
                (column, sheet.read_loose_dates(column)?, Clock::Calendar)
            }
            Some(column) => (column, self.read_order(column)?, Clock::Order),
            None => {
                let dated = [
                    (marks.created, &moments.created),
                    (marks.started, &moments.started),
                    (marks.day, &moments.other),
                    (marks.ended, &moments.ended),
                ];
                let is_filled = |times: &Numbers| is_usual(times) && times.iter().any(Option::is_some);
                let Some((column, times)) =
                    dated.into_iter().find_map(|(column, times)| is_filled(times).then_some((column?, times)))
                else {
                    return Ok(None);
                };
                (column, times.clone(), Clock::Calendar)
            }
        };
        if let Some(&row) = past.iter().find(|&&row| times[row].is_none()).filter(|_| !is_usual(&times)) {
            return Err(sheet.cell_error(
                row,
                column,
                "gives no time, and nor do many others; fill them in, or name another column",
            ));
        }
        let is_calendar = clock == Clock::Calendar;
        let are_starts = is_calendar
            && (marks.created == Some(column) || marks.started == Some(column) || sheet.words(column).is_start());
        let (_, last) = summary::range(times.iter().flatten().copied());
        if last.is_nan() {
            return Ok(None);
        }
        let now = now.filter(|_| is_calendar).unwrap_or(last);
        let limit = self.cutoff().filter(|_| is_calendar).map_or(f64::INFINITY, |cutoff| cutoff - 1.0);
        let mut filled: Vec<f64> = times.iter().map(|time| time.unwrap_or(now).min(limit.max(now))).collect();
        // A past row with no time goes by its end, or else stands in the middle.
        let middle = summary::median(past.iter().filter_map(|&row| times[row]));
        past.iter()
            .for_each(|&row| filled[row] = times[row].or(moments.ended[row].filter(|_| is_calendar)).unwrap_or(middle));
        self.note_role(column, ColumnRole::Time);
        Ok(Some(Timeline { times: filled, clock, are_starts }))
    }

    /// Numbers, or the numbers in labels such as `Sprint 12`.
    fn read_order(&self, column: usize) -> Result<Numbers> {
        let numbered = |cell: crate::Cell| match cell.text().trim_start_matches(|c: char| !c.is_ascii_digit()) {
            _ if cell.is_missing() => Some(None),
            digits => digits.parse::<u32>().ok().map(|number| Some(f64::from(number))),
        };
        self.sheet
            .read_numbers(column)
            .or_else(|error| self.sheet.cells(column).map(numbered).collect::<Option<_>>().ok_or(error))
    }

    /// With no dates, tickets with keys such as `AB-12` are in the order of the file, unless the keys run backwards.
    pub(super) fn order_of_keys(&self, target: Target) -> Option<Timeline> {
        let (sheet, column) = (self.sheet, self.marks.key.filter(|&column| self.sheet.holds_ticket_keys(column))?);
        let keys: Vec<(&str, u64)> = sheet.cells(column).filter_map(|cell| cells::ticket_key(cell.text())).collect();
        // A tracker's prefix has two letters or more, and `P-12` is as likely a project in a list in any order.
        if target != Target::StoryPoints && keys.iter().all(|(project, _)| project.len() < 2) {
            return None;
        }
        let steps = keys.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        let runs_backwards = steps.clone().filter(|pair| pair[1].1 < pair[0].1).count() * 5 > steps.count() * 4;
        let place = |row: usize| if runs_backwards { sheet.len() - row } else { row + 1 } as f64;
        Some(Timeline::of_order((0..sheet.len()).map(place).collect()))
    }

    /// When each of the `past` rows ended, by its end date or its duration. One with neither lasts the median.
    pub(super) fn ends(&self, timeline: &Timeline, outcome: &Outcome, past: &[usize]) -> Option<Vec<f64>> {
        let length = |&row: &usize| {
            let dated = self.moments.ended[row].map(|end| end - timeline.times[row]).filter(|&days| days >= 0.0);
            dated.or_else(|| {
                outcome.durations.as_ref().and_then(|durations| Some(durations.values[row]? * durations.days?))
            })
        };
        let lengths: Numbers = past.iter().map(length).collect();
        let usual = summary::median(lengths.iter().flatten().copied());
        // Points are known once a ticket is written, whenever it ends.
        let has_ends = timeline.are_starts && outcome.target != Target::StoryPoints && !usual.is_nan();
        has_ends.then(|| {
            past.iter().zip(lengths).map(|(&row, length)| timeline.times[row] + length.unwrap_or(usual)).collect()
        })
    }
}
