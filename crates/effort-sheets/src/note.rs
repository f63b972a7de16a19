//! What was decided about a file, as values that a caller puts in its own words.

use std::fmt::{self, Display};

use effort_core::{DurationUnit, EffortUnit, SizeUnit};

use crate::{
    Setting, ShortUnit, Spell,
    error::{all_quoted, numbered, quoted},
    screen::Leak,
};

/// One decision about a file. Rows count the data rows from 1, and lines are those that an editor shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Note {
    /// The file is an export of this tracker.
    Tracker(String),
    /// Of a workbook, only this sheet was read.
    Sheet(String),
    /// These files or sheets have one shape, and were read as one.
    Stacked(Vec<String>),
    /// The time entries in `source` were added to the tasks that have their `key`, and `unmatched` had no task.
    Joined { source: String, key: String, unmatched: usize },
    /// So many time entries were added up to so many tasks, which `column` names.
    Summed { entries: usize, tasks: usize, column: String },
    /// Lines that are not plain rows of the table. `part` is their file or sheet, if there are several.
    Lines { part: Option<String>, lines: Vec<usize>, decision: LineDecision },
    /// Rows that are not plain history.
    Rows { rows: Vec<usize>, decision: RowDecision },
    /// A column has a role.
    Column { column: String, role: ColumnRole },
    /// A column of the projects to estimate was read in a unit below the hour, and converted to the history's.
    LoggedIn { column: String, unit: ShortUnit },
    /// The days between two columns are the duration. It is the only target if no effort was logged.
    Between { start: String, end: String, is_only_target: bool },
    /// The middle between two estimates is the figure to beat.
    Range { least: String, most: String },
    /// Statuses that are not known, and whether they were taken for finished.
    Statuses { column: String, labels: Vec<String>, are_finished: bool },
    /// A column is not an input.
    LeftOut { column: String, reason: Reason },
    /// A column is an input, as it was given, though it would have been left out of a sheet.
    Suspected { column: String, reason: Reason },
    /// Cells were read as missing.
    Missing { column: String, rows: Vec<usize>, cause: Cause },
    /// No column, or more than one of these, could be the size.
    NoSize(Vec<String>),
    /// These columns could give more than one duration.
    NoDuration { columns: Vec<String>, remedy: Setting },
}

/// What was made of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineDecision {
    /// A heading, a comment or a row of units.
    Remark,
    /// A total, a budget or another figure about the projects.
    Footer,
    /// It has fewer cells than the header.
    Short,
    /// The workbook hides it, and it was read.
    Hidden,
    /// ARFF gives it a weight, which is ignored.
    Weighted,
}

/// What was made of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum RowDecision {
    /// It has no effort yet, and is estimated.
    Upcoming,
    /// It has an effort so far, and is estimated.
    UnderWay,
    /// Its effort is zero.
    Zero,
    /// Its effort is the total of all the others.
    Total,
    /// It was closed without being done.
    Abandoned,
    /// It was finished with no effort logged.
    Unlogged,
    /// It was finished, but its dates give no duration.
    Undated,
    /// It repeats another row.
    Copy,
    /// Its effort is the sum of its children's.
    RollUp,
    /// It was created after the day that was asked for.
    Later,
    /// It ends before it starts, so it has no duration.
    EndsBeforeStart,
    /// It lacks an end date, but is too old to be under way.
    NoEndDate,
}

/// What a column is used for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum ColumnRole {
    /// The effort, in `unit`. The file has it in `logged_in`, if that is less than an hour.
    Effort { unit: Option<EffortUnit>, logged_in: Option<ShortUnit> },
    /// The duration, which is the only target if no effort was logged.
    Duration { unit: Option<DurationUnit>, is_only_target: bool },
    /// The size, as numbers.
    Size(Option<SizeUnit>),
    /// The size, as S, M and L.
    ShirtSize,
    /// A person's estimate, which `scale` turns into the effort's unit.
    Expert { scale: f64 },
    /// It names the projects.
    Name,
    /// It says which rows are finished.
    Status,
    /// It places the rows in time.
    Time,
    /// Its rows stay together in a split.
    Group,
    /// Its numbers are labels.
    Codes,
    /// Its words are an input.
    Text,
}

/// Why a column is no input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The user said so.
    Asked,
    /// It has no values.
    Empty,
    /// It holds dates or times of day.
    Dates,
    /// It tells the rows apart, and says nothing of them.
    Identifier,
    /// Its name is that of a later measurement.
    Afterwards,
    /// A tracker writes it as the work goes on.
    Bookkeeping,
    /// It holds remarks.
    FreeText,
    /// Its text differs in nearly every row.
    Unique,
    /// Other columns have its name.
    Repeated,
    /// It belongs to a time entry, and not to its task.
    PerEntry,
    /// Its values give the outcome away.
    Leak(Leak),
}

/// Why cells are missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// They hold a code such as -1.
    Code,
    /// They hold a size or an estimate of zero.
    Zero,
    /// They hold an error, or a formula with no saved value.
    Fault,
    /// They hold no date that can be read.
    NoDate,
    /// The file lacks the column.
    Absent,
}

impl Note {
    /// The note in one line, with each setting written as the caller writes it.
    pub fn worded(&self, spell: Spell) -> String {
        Setting::advise(self.remedy(), self.statement(), spell)
    }

    /// The setting that changes the decision, where the user may well want to.
    pub fn remedy(&self) -> Option<Setting> {
        match self {
            Self::Statuses { are_finished: false, .. } => Some(Setting::Finished),
            Self::LeftOut { reason: Reason::Leak(_), .. } => Some(Setting::Keep),
            Self::NoSize(_) => Some(Setting::Size),
            Self::NoDuration { remedy, .. } => Some(*remedy),
            _ => None,
        }
    }

    fn statement(&self) -> String {
        match self {
            Self::Tracker(name) => format!("this is read as an export of {name}"),
            Self::Sheet(name) => format!("the projects are those of the sheet {}", quoted(name)),
            Self::Stacked(parts) => format!("{} are read as one table", all_quoted(parts)),
            Self::Joined { source, key, unmatched } => {
                let rest =
                    if *unmatched > 0 { format!(", but for {unmatched} that match no task") } else { String::new() };
                format!("the time entries of {} are added up by {}{rest}", quoted(source), quoted(key))
            }
            Self::Summed { entries, tasks, column } => {
                format!("{entries} time entries are added up to {tasks} tasks, by {}", quoted(column))
            }
            Self::Lines { part, lines, decision } => {
                let part = part.as_ref().map_or_default(|part| format!(" of {}", quoted(part)));
                format!("{}{part}: {decision}", numbered("line", lines.iter().copied()))
            }
            Self::Rows { rows, decision } => format!("{}: {decision}", numbered("row", rows.iter().copied())),
            Self::Column { column, role } => format!("{} {role}", quoted(column)),
            Self::LoggedIn { column, unit } => {
                format!("{} is read as {unit}, and converted to the history's unit", quoted(column))
            }
            Self::Between { start, end, is_only_target } => {
                format!("{} to {} is the duration, in days: {}", quoted(start), quoted(end), standing(*is_only_target))
            }
            Self::Range { least, most } => {
                format!("the middle of {} and {} is the figure to beat", quoted(least), quoted(most))
            }
            Self::Statuses { column, labels, are_finished } => {
                let how = if *are_finished { "finished" } else { "not finished" };
                let verb = if labels.len() > 1 { "are" } else { "is" };
                format!("in {}, {} {verb} taken for {how}", quoted(column), all_quoted(labels))
            }
            Self::LeftOut { column, reason: Reason::Asked } => format!("{} is left out, as asked", quoted(column)),
            Self::LeftOut { column, reason } => format!("{} is left out: {reason}", quoted(column)),
            Self::Suspected { column, reason } => format!("{} may not be known ahead: {reason}", quoted(column)),
            Self::Missing { column, rows, cause } => {
                let what = match cause {
                    Cause::Code => "has a negative code",
                    Cause::Zero => "is zero",
                    Cause::Fault => "has an error or a formula with no saved value",
                    Cause::NoDate => "has no clear date",
                    Cause::Absent => return format!("there is no column {}, so it is read as missing", quoted(column)),
                };
                format!(
                    "{} {what} in {}, which is read as missing",
                    quoted(column),
                    numbered("row", rows.iter().copied())
                )
            }
            Self::NoSize(columns) if columns.is_empty() => "no column is named as the size".into(),
            Self::NoSize(columns) => format!("{} could each be the size, so the fit chooses", all_quoted(columns)),
            Self::NoDuration { columns, .. } => {
                format!("there is no duration, as {} could give more than one", all_quoted(columns))
            }
        }
    }
}

fn standing(is_only_target: bool) -> &'static str {
    if is_only_target { "the target, in the place of hours of work" } else { "a second target, and not an input" }
}

fn in_unit(unit: Option<impl Display>) -> String {
    unit.map_or_default(|unit| format!(", in {unit}"))
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.statement())
    }
}

impl Display for LineDecision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Remark => "skipped, as a remark and not a project",
            Self::Footer => "skipped, as a total or a footer and not a project",
            Self::Short => "shorter than the header, so the last cells are missing",
            Self::Hidden => "hidden in the workbook, and read all the same",
            Self::Weighted => "the weight is ignored",
        })
    }
}

impl Display for RowDecision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Upcoming => "no effort yet, so not learned from",
            Self::UnderWay => "under way, so not learned from",
            Self::Zero => "left out, as an effort of zero cannot be learned from",
            Self::Total => "left out, as its effort is the total of all the others",
            Self::Abandoned => "left out, as abandoned",
            Self::Unlogged => "left out, as finished with no effort logged",
            Self::Undated => "left out, as finished with no duration",
            Self::Copy => "left out, as another row has the same task",
            Self::RollUp => "left out, as the effort is the sum of its children's",
            Self::Later => "left out, as created after the day that was asked for",
            Self::EndsBeforeStart => "the end is before the start, so there is no duration",
            Self::NoEndDate => "no end date, but too old to be under way, so learned from",
        })
    }
}

impl Display for ColumnRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Effort { unit: Some(EffortUnit::StoryPoints), .. } => f.write_str("is the target, in story points"),
            Self::Effort { logged_in: Some(short), .. } => write!(f, "is the effort, in {short}, and is read as hours"),
            Self::Effort { unit, .. } => write!(f, "is the effort{}", in_unit(unit)),
            Self::Duration { unit, is_only_target } => {
                write!(f, "is the duration{}: {}", in_unit(unit), standing(is_only_target))
            }
            Self::Size(unit) => write!(f, "is the size{}", in_unit(unit)),
            Self::ShirtSize => f.write_str("is the size, as steps on a scale where S is low, M nominal and L high"),
            Self::Expert { scale } => {
                f.write_str("is a person's estimate: an input, and the figure to beat")?;
                let rounded = (scale * 1e4).round() / 1e4;
                if scale == 1.0 { Ok(()) } else { write!(f, ", times {rounded} for the effort's unit") }
            }
            Self::Name => f.write_str("names the projects"),
            Self::Status => f.write_str("says which rows are finished"),
            Self::Time => f.write_str("places the rows in time"),
            Self::Group => f.write_str("groups the rows: those that share a value stay on one side of every split"),
            Self::Codes => f.write_str("is read as categories, as its numbers are codes"),
            Self::Text => f.write_str("is read for its words"),
        }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Asked => "that was asked for",
            Self::Empty => "it is empty",
            Self::Dates => "it holds dates or times of day",
            Self::Identifier => "it is an identifier",
            Self::Afterwards => "its name shows that it is known only afterwards",
            Self::Bookkeeping => "it is a tracker's bookkeeping",
            Self::FreeText => "it is free text",
            Self::Unique => "its text differs in nearly every row",
            Self::Repeated => "the file has several columns of its name",
            Self::PerEntry => "it differs between the entries of one task",
            Self::Leak(leak) => return leak.fmt(f),
        })
    }
}
