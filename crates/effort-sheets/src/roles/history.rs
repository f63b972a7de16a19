//! From a user's table to its past and upcoming projects.

use effort_core::{Inputs, Kind, Projects, Target, Timekeeping};
use foldhash::HashSet;

use super::{
    Numbers, context::Timeline, family::Family, inputs::Input, layout::Layout, once, outcome::Outcome, rows::Rows,
    size, values::Codes,
};
use crate::{ColumnRole, Note, Reason, Result, Roles, Sheet, vocabulary::Meaning};

/// The past and the upcoming projects of a sheet, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct History {
    /// The file's name, without its folder and extension.
    pub name: String,
    /// The finished projects. Their target is the duration if no hours were logged.
    pub projects: Projects,
    /// The projects to estimate, with the same columns. Those under way have the effort that they have taken so far.
    pub upcoming: Inputs,
    /// The name of the column that holds the target, or of the column of end dates.
    pub effort_column: String,
    /// Each decision about a row or a column.
    pub notes: Vec<Note>,
    /// The columns that are not inputs and have no other role.
    pub left_out: Vec<String>,
    /// The columns that name people.
    pub people: Vec<String>,
    /// The SHA-256 of the file, in hexadecimal. Several files have that of their checksums, and a data frame has none.
    pub sha256: String,
}

/// All that is decided about a table.
pub(super) struct Decided {
    pub(super) outcome: Outcome,
    pub(super) rows: Rows,
    pub(super) inputs: Vec<Input>,
    pub(super) expert: Option<Numbers>,
    pub(super) name: Option<usize>,
    pub(super) family: Family,
    pub(super) timeline: Option<Timeline>,
    pub(super) left_out: Vec<usize>,
}

impl Sheet {
    /// The projects that have a value in the column `effort`, read as by [`history`](Self::history).
    pub fn with_effort(&self, effort: &str) -> Result<Projects> {
        Ok(self.history(&Roles::with_effort(effort))?.projects)
    }

    /// The past and the upcoming projects of a user's sheet.
    ///
    /// What `roles` leave open is found from the columns' names and cells. Identifiers, remarks, and columns that were
    /// measured afterwards or computed from the effort are left out. Each decision is one of the history's notes.
    ///
    /// ```
    /// use effort_sheets::{Roles, Sheet};
    /// let rows = [["Atlas", "S", "310", "2"], ["Borealis", "L", "2800", "31"], ["Cygnus", "M", "", ""]];
    /// let history = Sheet::new("plan", ["project", "size", "hours", "defects"], rows)?.history(&Roles::default())?;
    /// assert_eq!(history.left_out, ["defects"]);
    /// assert_eq!(history.upcoming.names().unwrap(), ["Cygnus"]);
    /// # Ok::<(), effort_sheets::Error>(())
    /// ```
    pub fn history(&self, roles: &Roles) -> Result<History> {
        let sheet = once::counted(self, roles)?;
        let mut layout = Layout::found(&sheet, roles)?;
        layout.note_tracker();
        let decided = layout.decide()?;
        layout.build(decided)
    }
}

impl Layout<'_> {
    fn decide(&mut self) -> Result<Decided> {
        let sheet = self.sheet;
        let mut outcome = self.find_outcome()?;
        self.refuse_shared_effort(&outcome)?;
        let is_taken =
            |column: usize| outcome.uses(column) || self.stated.is_input(column) || self.stated.group == Some(column);
        let is_size = |column: usize| size::rank(sheet, column).is_some();
        let name = self.find_name(|column| !is_taken(column) && !is_size(column));
        let family = self.family(name);
        let rows = self.divide(&mut outcome, &family)?;
        let timeline = self.timeline(&rows.past, rows.now)?.or_else(|| self.order_of_keys(outcome.target));
        name.into_iter().for_each(|column| self.note_role(column, ColumnRole::Name));

        let (chosen, mut left_out) = self.choose_inputs(&outcome, name)?;
        let mut inputs = self.read_inputs(&chosen, Codes::Judged)?;
        let afterwards: Vec<usize> =
            left_out.iter().filter(|(_, reason)| *reason == Reason::Afterwards).map(|(column, _)| *column).collect();
        let leaks = self.screen(&mut inputs, &afterwards, &outcome, (&rows.past, &rows.upcoming));
        inputs.retain(|input| !leaks.iter().any(|(column, _)| *column == input.source));
        left_out.extend(leaks.into_iter().map(|(column, leak)| (column, Reason::Leak(leak))));
        if outcome.target != Target::StoryPoints || self.stated.size.is_some() {
            self.find_size(&mut inputs)?;
        }
        let expert = self.find_expert(&mut inputs, &outcome, &rows.past)?;
        let left_out = self.account_for(left_out, name);
        Ok(Decided { outcome, rows, inputs, expert, name, family, timeline, left_out })
    }

    fn refuse_shared_effort(&self, outcome: &Outcome) -> Result<()> {
        let Some(cell) = &self.sheet.heading(outcome.column).merged_number else { return Ok(()) };
        let problem = format!(
            "the effort in cell {cell} is merged over several rows; give each row its own, or make them one row"
        );
        Err(self.sheet.error(problem))
    }

    /// The columns that their names and cells let in, and the others that have no role as an outcome.
    #[allow(clippy::type_complexity, reason = "two plain lists")]
    fn choose_inputs(
        &self,
        outcome: &Outcome,
        name: Option<usize>,
    ) -> Result<(Vec<(usize, Kind)>, Vec<(usize, Reason)>)> {
        let (sheet, stated) = (self.sheet, &self.stated);
        let (mut chosen, mut left_out) = (Vec::new(), Vec::new());
        for column in sheet.columns().filter(|&column| sheet.namesake(column).is_none_or(|first| first == column)) {
            let is_other_points =
                outcome.target == Target::StoryPoints && sheet.meaning(column) == Some(Meaning::Points);
            let verdict = match () {
                () if stated.is_input(column) => Ok(self.kind_as_given(column)),
                () if stated.ignore.contains(&column) => Err(Reason::Asked),
                () if outcome.uses(column) || stated.group == Some(column) => continue,
                () if is_other_points => Err(Reason::Afterwards),
                () => self.judge(column, name),
            };
            match verdict {
                Ok(kind) => chosen.push((column, kind)),
                Err(Reason::Repeated) if stated.size.is_none() && size::rank(sheet, column).is_some() => {
                    _ = sheet.unambiguous(column)?
                }
                Err(reason) => left_out.push((column, reason)),
            }
        }
        Ok((chosen, left_out))
    }

    /// Notes why each column is left out, and gives those that have no other role.
    fn account_for(&mut self, mut left_out: Vec<(usize, Reason)>, name: Option<usize>) -> Vec<usize> {
        let noted = self.notes.iter().filter_map(|note| match note {
            Note::Column { column, role: ColumnRole::Status | ColumnRole::Time } | Note::LeftOut { column, .. } => {
                self.sheet.position(column)
            }
            _ => None,
        });
        let noted: HashSet<usize> = noted.collect();
        left_out.retain(|&(column, _)| ![name, self.marks.key].contains(&Some(column)));
        left_out.sort_by_key(|(column, _)| *column);
        let columns = left_out.iter().map(|(column, _)| *column).collect();
        left_out
            .into_iter()
            .filter(|(column, _)| !noted.contains(column))
            .for_each(|(column, reason)| self.note_left_out(column, reason));
        columns
    }

    pub(super) fn build(mut self, decided: Decided) -> Result<History> {
        let (sheet, Decided { outcome, rows, inputs, expert, name, family, timeline, left_out }) =
            (self.sheet, decided);
        self.stated.group.into_iter().for_each(|column| self.note_role(column, ColumnRole::Group));
        let all = self.all_rows(inputs.into_iter().map(|input| input.column), name, &family, timeline.as_ref())?;
        let mut upcoming = all.select(&rows.upcoming);
        if rows.spent.iter().any(Option::is_some) {
            upcoming = upcoming
                .with_spent(rows.upcoming.iter().map(|&row| rows.spent[row]))
                .map_err(|error| sheet.error(error))?;
        }
        let past = if rows.past.len() == all.len() { all } else { all.select(&rows.past) };
        let is_person = |&column: &usize| {
            sheet.meaning(column) == Some(Meaning::Person)
                || (sheet.meaning(column).is_none() && sheet.words(column).is_person())
        };
        Ok(History {
            name: sheet.name().to_owned(),
            projects: self.projects(past, &rows.past, &outcome, expert, timeline.as_ref())?,
            upcoming,
            effort_column: sheet.header(outcome.column).to_owned(),
            notes: self.notes,
            left_out: sheet.names(left_out),
            people: sheet.names(sheet.columns().filter(is_person)),
            sha256: sheet.sha256.clone(),
        })
    }

    /// The `past` rows, whose inputs are given, with their outcomes.
    pub(super) fn projects(
        &self,
        inputs: Inputs,
        past: &[usize],
        outcome: &Outcome,
        expert: Option<Numbers>,
        timeline: Option<&Timeline>,
    ) -> Result<Projects> {
        let of_past = |values: &[Option<f64>]| past.iter().map(|&row| values[row]).collect::<Numbers>();
        let if_any = |values: Numbers| values.iter().any(Option::is_some).then_some(values);
        let build = || {
            let mut projects =
                Projects::new(inputs, of_past(&outcome.values).into_iter().flatten())?.in_unit(outcome.unit);
            projects = projects.with_timekeeping(Timekeeping {
                hours_per_day: self.sheet.format.hours_per_day,
                days_per_week: self.sheet.format.days_per_week,
                effort_in: outcome.logged_in,
                estimate_in: self.estimate_in,
            })?;
            if let Some(durations) = &outcome.durations {
                projects = match if_any(of_past(&durations.values)) {
                    _ if outcome.target == Target::Duration => {
                        projects.with_target(Target::Duration).with_duration_unit(durations.unit)
                    }
                    Some(values) => projects.with_duration(values)?.with_duration_unit(durations.unit),
                    None => projects,
                };
            }
            projects = expert
                .and_then(|values| if_any(of_past(&values)))
                .into_iter()
                .try_fold(projects, Projects::with_expert)?;
            timeline
                .and_then(|timeline| self.ends(timeline, outcome, past))
                .into_iter()
                .try_fold(projects, Projects::with_ends)
        };
        build().map_err(|error| match error {
            effort_core::Error::Cell { row, column, .. }
                if column == "effort" && outcome.target != Target::Duration =>
            {
                let row = (0..self.sheet.len()).find(|&own| self.sheet.number(own) == row).unwrap_or_default();
                self.sheet.cell_error(row, outcome.column, "is too large or too small to be an effort")
            }
            error => self.sheet.error(error),
        })
    }
}
