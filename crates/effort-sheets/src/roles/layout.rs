//! What every way of reading a table starts from.

use super::{landmarks::Landmarks, moments::Moments, stated::Stated};
use crate::{Cause, ColumnRole, Note, Reason, Result, Roles, RowDecision, Sheet, ShortUnit};

/// A table, what the user and its names say about it, and the decisions so far.
pub(super) struct Layout<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) roles: &'a Roles,
    pub(super) stated: Stated,
    pub(super) marks: Landmarks,
    pub(super) moments: Moments,
    /// The unit below the hour in which the estimate to beat is written.
    pub(super) estimate_in: Option<ShortUnit>,
    pub(super) notes: Vec<Note>,
}

impl<'a> Layout<'a> {
    /// A layout with no landmarks, for a table whose roles are known.
    pub(super) fn plain(sheet: &'a Sheet, roles: &'a Roles) -> Result<Self> {
        if sheet.is_empty() {
            return Err(sheet.error("there are no projects under the header; add a row for each, or export them again"));
        }
        let (stated, moments) = (Stated::resolve(sheet, roles)?, Moments::none(sheet));
        Ok(Self {
            sheet,
            roles,
            stated,
            marks: Landmarks::default(),
            moments,
            estimate_in: None,
            notes: sheet.notes.clone(),
        })
    }

    /// The layout of a user's table. Its dates are not read yet.
    pub(super) fn found(sheet: &'a Sheet, roles: &'a Roles) -> Result<Self> {
        let mut layout = Self::plain(sheet, roles)?;
        layout.marks = Landmarks::find(sheet, &layout.stated);
        Ok(layout)
    }

    pub(super) fn note_tracker(&mut self) {
        self.notes.splice(0..0, self.sheet.tracker.map(|tracker| Note::Tracker(tracker.name.clone())));
    }

    pub(super) fn note_role(&mut self, column: usize, role: ColumnRole) {
        self.notes.push(Note::Column { column: self.sheet.header(column).into(), role });
    }

    pub(super) fn note_left_out(&mut self, column: usize, reason: Reason) {
        self.notes.push(Note::LeftOut { column: self.sheet.header(column).into(), reason });
    }

    pub(super) fn note_rows(&mut self, rows: Vec<usize>, decision: RowDecision) {
        self.notes.extend((!rows.is_empty()).then(|| Note::Rows { rows: self.sheet.row_numbers(rows), decision }));
    }
}

/// The note that these rows of a column are read as missing, if there are any.
pub(super) fn missing(sheet: &Sheet, column: usize, rows: Vec<usize>, cause: Cause) -> Option<Note> {
    (!rows.is_empty()).then(|| Note::Missing {
        column: sheet.header(column).into(),
        rows: sheet.row_numbers(rows),
        cause,
    })
}
