//! Reading projects to estimate, for a model that is already fitted.

use effort_core::{Clock, Column, EffortUnit, Field, Inputs, Kind, Projects, Role, Target, Values, summary};
use foldhash::HashSet;

use super::{
    Numbers,
    context::Timeline,
    effort,
    expert::Estimates,
    layout::Layout,
    units::{self, Work},
    values::{self, Codes},
};
use crate::{
    Cause, Format, Note, Result, Roles, RowDecision, Sheet, ShortUnit, Stage, table::Content, vocabulary::Meaning,
};

impl Sheet {
    /// Every row as a project to estimate, with the columns that a model was fitted on, typed as they were then.
    ///
    /// The columns may stand in any order. Of the others, one may give the projects their names. A person's estimate in
    /// another unit than the effort's is converted only if the effort's column is there to name that unit, so prefer
    /// [`upcoming`](Self::upcoming), which knows the history.
    pub fn inputs(&self, fields: &[Field]) -> Result<Inputs> {
        Ok(self.typed(fields, None, &Roles::default())?.0)
    }

    /// The [`inputs`](Self::inputs) for a model of `history`, and how they were read.
    ///
    /// `fields` are those of the history's inputs, or the ones that the model needs. The rows also get their keys, their
    /// parents and their place in time. A row that is shown to be unfinished gets the effort that it has taken so far.
    /// Amounts of work are read with the history's [`Timekeeping`](effort_core::Timekeeping).
    ///
    /// ```
    /// use effort_sheets::{Roles, Sheet};
    /// let history = Sheet::new("past", ["points", "hours"], [["3", "11"], ["8", "35"]])?.with_effort("hours")?;
    /// let next = Sheet::new("next", ["status", "points", "hours"], [["Done", "5", "21"], ["In progress", "5", "4"]])?;
    /// let (upcoming, _notes) = next.upcoming(&history.inputs().fields(), &history, &Roles::default())?;
    /// assert_eq!(upcoming.spent().unwrap(), [None, Some(4.0)]);
    /// # Ok::<(), effort_sheets::Error>(())
    /// ```
    pub fn upcoming(&self, fields: &[Field], history: &Projects, roles: &Roles) -> Result<(Inputs, Vec<Note>)> {
        let (own, past) = (&self.format, history.timekeeping());
        let format = Format {
            hours_per_day: own.hours_per_day.or(past.hours_per_day),
            days_per_week: own.days_per_week.or(past.days_per_week),
            ..own.clone()
        };
        let restated = (format != *own).then(|| self.clone().with_format(&format));
        restated.as_ref().unwrap_or(self).typed(fields, Some(history), roles)
    }

    fn typed(&self, fields: &[Field], history: Option<&Projects>, roles: &Roles) -> Result<(Inputs, Vec<Note>)> {
        let place = |field: &Field| match field.kind {
            Kind::Tags | Kind::Text => Ok(self.position(&field.name)),
            _ => self.find(&field.name).map(Some),
        };
        let places = fields.iter().map(place).collect::<Result<Vec<_>>>()?;
        // The settings may be those of the history, which had other columns too.
        let known = |name: &Option<String>| name.clone().filter(|name| self.has(name));
        let roles = Roles {
            target: known(&roles.target),
            time: known(&roles.time),
            group: known(&roles.group),
            finished: roles.finished.clone(),
            logged_in: roles.logged_in,
            ..Roles::default()
        };
        let mut layout = Layout::found(self, &roles)?;
        let read = |(field, place): (&Field, &Option<usize>)| layout.read_field(field, *place, history);
        let columns = fields.iter().zip(&places).map(read).collect::<Result<Vec<_>>>()?;

        let is_taken = |(field, _): &(&Field, &Option<usize>)| field.kind != Kind::Text;
        let taken: HashSet<usize> =
            fields.iter().zip(&places).filter(is_taken).filter_map(|(_, place)| *place).collect();
        let name = layout.find_name(|column| !taken.contains(&column));
        let family = layout.family(name);
        layout.read_moments(false)?;
        let timeline = history.map(|history| layout.timeline_beside(history)).transpose()?.flatten();
        let mut inputs = layout.all_rows(columns, name, &family, timeline.as_ref())?;
        layout.stated.keep.extend(taken);
        if let Some(spent) = history.map(|history| layout.spent_beside(history)).transpose()?.flatten() {
            inputs = inputs.with_spent(spent).map_err(|error| self.error(error))?;
        }
        Ok((inputs, layout.notes))
    }
}

impl Layout<'_> {
    fn read_field(&mut self, field: &Field, place: Option<usize>, history: Option<&Projects>) -> Result<Column> {
        let (sheet, notes) = (self.sheet, &mut self.notes);
        let values = match (place, field.role, field.kind) {
            (None, _, kind) => {
                notes.push(Note::Missing { column: field.name.clone(), rows: Vec::new(), cause: Cause::Absent });
                if kind == Kind::Tags {
                    Values::Tags(vec![None; sheet.len()])
                } else {
                    Values::Text(vec![None; sheet.len()])
                }
            }
            (Some(column), Role::Size(_), kind) => values::read_size(sheet, column, kind, notes)?,
            (Some(column), Role::Expert, Kind::Number) => {
                let past = history.and_then(|history| history.inputs().column(&field.name));
                let past: Vec<f64> =
                    past.iter().flat_map(|past| (0..past.len()).filter_map(|row| past.number(row))).collect();
                let own_unit = || sheet.words(effort::find(sheet, &self.stated).ok()??).effort_unit();
                let unit = history.map_or_else(own_unit, Projects::effort_unit);
                let as_before = history.and_then(|history| history.timekeeping().estimate_in);
                let logged_in =
                    kept_unit(sheet, column, as_before).or_else(|| short_unit_beside(sheet, column, unit, &past));
                notes.extend(logged_in.map(|unit| Note::LoggedIn { column: sheet.header(column).into(), unit }));
                let estimates = Estimates::read(sheet, column, unit, logged_in)?;
                let scale = estimates.scale_by_name;
                Values::Number(estimates.into_values(scale, notes))
            }
            (Some(column), _, kind) => {
                let codes = if field.signed || sheet.is_frame { Codes::Kept } else { Codes::Dropped };
                values::read(sheet, column, kind, codes, notes)?
            }
        };
        Ok(Column::new(&field.name, values).with_role(field.role))
    }

    /// The rows' times, if they are on the history's clock.
    fn timeline_beside(&mut self, history: &Projects) -> Result<Option<Timeline>> {
        let Some(times) = history.times() else { return Ok(None) };
        let (_, last) = summary::range(history.ends().unwrap_or(times).iter().copied());
        let now = self.moments.latest([]).map_or(last, |latest| latest.max(last));
        // A ticket that has ended was estimated before that.
        let ended = self.marks.ended.take();
        let timeline = self.timeline(&[], Some(now))?;
        self.marks.ended = ended;
        Ok(timeline.filter(|timeline| {
            timeline.clock == history.inputs().clock()
                && (timeline.clock == Clock::Calendar || self.stated.time.is_some())
        }))
    }

    /// The effort so far of the rows that are shown to be unfinished, in the history's unit.
    fn spent_beside(&mut self, history: &Projects) -> Result<Option<Numbers>> {
        let (sheet, marks) = (self.sheet, &mut self.marks);
        let is_blank_end = |&column: &usize| {
            let is_end = sheet.words(column).is_end() && sheet.words(column).is_plain_date();
            (is_end || matches!(sheet.meaning(column), Some(Meaning::Resolved | Meaning::Resolution)))
                && sheet.content(column) == Content::Empty
        };
        marks.ended = marks.ended.or_else(|| sheet.columns().find(is_blank_end));
        let has_signs = [marks.status, marks.status_category, marks.resolution, marks.progress, marks.ended]
            .iter()
            .any(Option::is_some);
        if history.target() != Target::Effort || !has_signs {
            return Ok(None);
        }
        let Ok(Some(column)) = effort::find(sheet, &self.stated) else { return Ok(None) };
        let unit = history.effort_unit();
        // Work that has just begun is too little to show its unit, so it goes by the estimates'.
        let like_the_estimates = || {
            let of_estimates = self.notes.iter().find_map(|note| match note {
                Note::LoggedIn { unit, .. } => Some(*unit),
                _ => None,
            });
            of_estimates.filter(|&short| units::are_quarters(sheet, column, short))
        };
        let named = sheet.words(column).short_unit();
        let found = kept_unit(sheet, column, history.timekeeping().effort_in)
            .or_else(|| named.is_none().then(like_the_estimates).flatten())
            .or_else(|| short_unit_beside(sheet, column, unit, history.effort()));
        let logged_in = self.roles.logged_in.or(found);
        let work = Work::read(sheet, column, None, logged_in)?;
        let hours_in = |unit: Option<EffortUnit>| sheet.format.hours_in(unit?);
        let scale = hours_in(work.unit).zip(hours_in(unit)).map_or(1.0, |(own, other)| own / other);
        let stages = self.stages(Some(&work.values));
        let so_far = |(value, stage): (&Option<f64>, Option<Stage>)| {
            Some(value.filter(|&value| value > 0.0 && stage == Some(Stage::UnderWay))? * scale)
        };
        let spent: Numbers = work.values.iter().zip(stages).map(so_far).collect();
        let rows: Vec<usize> = (0..spent.len()).filter(|&row| spent[row].is_some()).collect();
        let has_any = !rows.is_empty();
        if let Some(unit) = logged_in.filter(|_| has_any) {
            self.notes.push(Note::LoggedIn { column: sheet.header(column).into(), unit });
        }
        self.note_rows(rows, RowDecision::UnderWay);
        Ok(has_any.then_some(spent))
    }
}

/// The unit that the history had a column in holds for new rows too. It does not if the column now names another, or has
/// fractions, or would come to less than a minute.
fn kept_unit(sheet: &Sheet, column: usize, before: Option<ShortUnit>) -> Option<ShortUnit> {
    let typical = units::typical_count(sheet, column).filter(|_| sheet.words(column).short_unit().is_none())?;
    before.filter(|unit| typical >= unit.per_hour() / 60.0)
}

/// The short unit of a column of work, beside a history in `unit` that has the values `past`. A few rows may not show
/// their unit as the history did, so the unit that brings them near the history decides.
fn short_unit_beside(sheet: &Sheet, column: usize, unit: Option<EffortUnit>, past: &[f64]) -> Option<ShortUnit> {
    /// So many rows are not all far larger than the history's by chance.
    const MANY: usize = 5;
    // A history with no unit has its numbers as they were written.
    let hours = sheet.format.hours_in(unit?)?;
    sheet.words(column).short_unit().or_else(|| {
        let typical = units::typical_count(sheet, column)?;
        let ratio = typical / (summary::median(past.iter().copied()) * hours);
        let is_nearer = |unit: &ShortUnit| ratio > unit.per_hour().sqrt();
        let distance = |unit: &ShortUnit| (ratio / unit.per_hour()).ln().abs();
        // Large work in hours must not pass for small work in minutes, so the file has to bear the unit out.
        let is_shown = |&unit: &ShortUnit| {
            let (_, largest) = summary::range(past.iter().copied());
            let is_beyond = typical > 2.0 * largest * hours || sheet.filled_and_distinct(column).0 >= MANY;
            let has_keys = || sheet.columns().any(|other| sheet.holds_ticket_keys(other));
            let is_named = sheet.columns().any(|other| sheet.words(other).short_unit() == Some(unit));
            let are_quarters = units::are_quarters(sheet, column, unit);
            match unit {
                ShortUnit::Minutes => is_beyond && (is_named || (are_quarters && (ratio > 30.0 || has_keys()))),
                _ => is_named || are_quarters,
            }
        };
        let nearest = [ShortUnit::Minutes, ShortUnit::Seconds, ShortUnit::Milliseconds]
            .into_iter()
            .filter(is_nearer)
            .filter(is_shown)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let is_far = ratio > 300.0 && sheet.meaning(column).is_some();
        let found = units::short_unit(sheet, column).filter(is_nearer);
        found.or(nearest).or(is_far.then_some(ShortUnit::Seconds))
    })
}
