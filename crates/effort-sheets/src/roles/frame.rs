//! A table whose columns are all inputs, with its outcomes given apart, as in scikit-learn's `fit(X, y)`.

use effort_core::{EffortUnit, Kind, Projects, Target};

use super::{Numbers, family::Family, layout::Layout, outcome::Outcome, values::Codes};
use crate::{
    Cells, Note, Reason, Result, Roles, Sheet,
    table::{Content, Heading},
};

impl Sheet {
    /// Every row as a finished project with the outcome in `effort`, and with every column as an input.
    ///
    /// The size, the estimate and the times are found as by [`history`](Self::history). A column that it would have
    /// left out as a leak stays, with a [`Note::Suspected`]. Only the columns that `roles` ignore, or name as the group
    /// or the duration, are no inputs.
    ///
    /// ```
    /// use effort_sheets::{Cells, Note, Roles, Sheet};
    /// let columns = [("points", Cells::numbers([3.0, 8.0])), ("defects", Cells::numbers([0.0, 4.0]))];
    /// let (projects, notes) = Sheet::from_columns("X", columns)?.projects(&[11.0, 35.0], &Roles::default())?;
    /// assert_eq!((projects.inputs().columns().len(), projects.inputs().size().unwrap().name.as_str()), (2, "points"));
    /// assert!(notes.iter().any(|note| matches!(note, Note::Suspected { column, .. } if column == "defects")));
    /// # Ok::<(), effort_sheets::Error>(())
    /// ```
    pub fn projects(&self, effort: &[f64], roles: &Roles) -> Result<(Projects, Vec<Note>)> {
        if effort.len() != self.len() {
            return Err(self.error(format_args!("there are {} rows, but {} outcomes", self.len(), effort.len())));
        }
        // The outcomes become a last column, so that every step can name it.
        let sheet = self.with_column(Heading::new("y", 0, Cells::numbers(effort.iter().copied())));
        let roles = Roles { target: None, ..roles.clone() };
        let mut layout = Layout::plain(&sheet, &roles)?;
        layout.stated.target = Some(self.columns().end);
        layout.marks = super::landmarks::Landmarks::find(&sheet, &layout.stated);
        layout.read_moments(false)?;
        let outcome = layout.given_outcome(effort.iter().copied().map(Some).collect(), roles.effort_unit)?;
        let rows: Vec<usize> = (0..self.len()).collect();

        let is_input = |&column: &usize| {
            let is_first = sheet.namesake(column).is_none_or(|first| first == column);
            let is_tag = !is_first && sheet.content(column).is_words();
            !is_tag && (layout.stated.is_input(column) || layout.stated.is_free(column))
        };
        let kind = |column: usize| match layout.kind_as_given(column) {
            Kind::Category if sheet.content(column) == Content::Text && layout.holds_sentences(column) => Kind::Text,
            kind => kind,
        };
        let chosen: Vec<(usize, Kind)> = self.columns().filter(is_input).map(|column| (column, kind(column))).collect();
        let by_name = chosen.iter().filter(|(column, _)| !layout.stated.is_input(*column));
        let reason = |column: usize| match layout.marks.ended == Some(column) {
            true => Some(Reason::Afterwards),
            false => layout.judge(column, None).err(),
        };
        let by_name = by_name.filter_map(|&(column, _)| Some((column, reason(column)?)));
        let mut suspected: Vec<_> =
            by_name.filter(|(_, reason)| matches!(reason, Reason::Afterwards | Reason::Bookkeeping)).collect();
        let mut inputs = layout.read_inputs(&chosen, Codes::Kept)?;
        let leaks = layout.screen(&mut inputs, &[], &outcome, (&rows, &[]));
        suspected.retain(|(column, _)| !leaks.iter().any(|(other, _)| other == column));
        suspected.extend(leaks.into_iter().map(|(column, leak)| (column, Reason::Leak(leak))));

        layout.find_size(&mut inputs)?;
        let expert = layout.find_expert(&mut inputs, &outcome, &rows)?;
        let timeline = layout.timeline(&rows, None)?.or_else(|| layout.order_of_keys(outcome.target));
        let name = layout.find_name(|column| column != outcome.column && sheet.content(column) == Content::Text);
        let all = layout.all_rows(
            inputs.into_iter().map(|input| input.column),
            name,
            &Family::default(),
            timeline.as_ref(),
        )?;
        let projects = layout.projects(all, &rows, &outcome, expert, timeline.as_ref())?;
        layout.notes.extend(
            suspected
                .into_iter()
                .map(|(column, reason)| Note::Suspected { column: sheet.header(column).into(), reason }),
        );
        Ok((projects, layout.notes))
    }
}

impl Layout<'_> {
    fn given_outcome(&mut self, values: Numbers, unit: Option<EffortUnit>) -> Result<Outcome> {
        let column = self.sheet.columns().end - 1;
        if let Some(row) = values.iter().flatten().position(|value| !(value.is_finite() && *value > 0.0)) {
            return Err(self.sheet.cell_error(row, column, "is no effort: it must be a finite number above zero"));
        }
        let target = if unit == Some(EffortUnit::StoryPoints) { Target::StoryPoints } else { Target::Effort };
        let source = self.stated.duration.map(super::durations::Source::Column);
        let durations = source.map(|source| self.read_durations(source, None, false)).transpose()?;
        Ok(Outcome { target, column, values, unit, logged_in: None, durations })
    }
}
