//! What a user can say about a file. Whatever is left unsaid is read from the file itself.

use std::str::FromStr;

use effort_core::{DurationUnit, EffortUnit, ShortUnit, SizeUnit};
use jiff::civil::Date;

/// The roles of a file's columns. Names match in any letter case.
///
/// ```
/// use effort_sheets::Roles;
/// let roles = Roles { ignore: vec!["client".into()], ..Roles::with_effort("hours") };
/// assert_eq!(roles.target.as_deref(), Some("hours"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roles {
    /// The actual effort, or the story points.
    pub target: Option<String>,
    /// The actual duration, which becomes a second target.
    pub duration: Option<String>,
    /// The size: numbers, or S, M and L.
    pub size: Option<String>,
    /// Rows with one value here stay on one side of every split.
    pub group: Option<String>,
    /// A person's estimate of the effort: an input, and the figure to beat.
    pub expert: Option<String>,
    /// Numbers or dates that order the projects.
    pub time: Option<String>,
    /// Hides all that came after this day.
    pub as_of: Option<Date>,
    /// Statuses that mean finished, beside those that are known.
    pub finished: Vec<String>,
    /// Inputs that are labels, even if they look like numbers.
    pub category: Vec<String>,
    /// Columns to leave out.
    pub ignore: Vec<String>,
    /// Columns to use as inputs, whatever the screen makes of them.
    pub keep: Vec<String>,
    /// The unit of the size.
    pub size_unit: Option<SizeUnit>,
    /// The unit of the effort.
    pub effort_unit: Option<EffortUnit>,
    /// The unit of an effort that is logged in less than hours. It is read as hours.
    pub logged_in: Option<ShortUnit>,
    /// The unit of the duration.
    pub duration_unit: Option<DurationUnit>,
    /// How the file is written.
    pub format: Format,
}

impl Roles {
    /// Names the effort column, and leaves the rest to be found.
    pub fn with_effort(column: impl Into<String>) -> Self {
        Self { target: Some(column.into()), ..Self::default() }
    }
}

/// How a file is written, for the files that do not show it themselves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Format {
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// The decimal mark.
    pub decimal: Option<Decimal>,
    /// The order of day and month in a date.
    pub dates: Option<DateOrder>,
    /// The text encoding, by a label such as `windows-1250`.
    pub encoding: Option<String>,
    /// The byte between the cells of a text file.
    pub delimiter: Option<u8>,
    /// The hours of work in `1d`, if not 8.
    pub hours_per_day: Option<f64>,
    /// The days of work in `1w`, if not 5.
    pub days_per_week: Option<f64>,
}

impl Format {
    pub(crate) fn working_hours(&self) -> f64 {
        self.hours_per_day.unwrap_or(8.0)
    }

    pub(crate) fn working_days(&self) -> f64 {
        self.days_per_week.unwrap_or(5.0)
    }

    /// The hours of work in one of `unit`. A month has COCOMO's 19 days.
    pub(crate) fn hours_in(&self, unit: EffortUnit) -> Option<f64> {
        match unit {
            EffortUnit::Days => Some(self.working_hours()),
            EffortUnit::Weeks => Some(self.working_hours() * self.working_days()),
            EffortUnit::Months => Some(self.working_hours() * 19.0),
            _ => unit.hours(),
        }
    }
}

/// The decimal mark. The other mark groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

impl FromStr for Decimal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "point" | "." => Ok(Self::Point),
            "comma" | "," => Ok(Self::Comma),
            _ => Err("write `point` or `comma`".into()),
        }
    }
}

/// The order of a date that ends in its year.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// 31/12/2024
    DayFirst,
    /// 12/31/2024
    MonthFirst,
}

impl FromStr for DateOrder {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "dmy" => Ok(Self::DayFirst),
            "mdy" => Ok(Self::MonthFirst),
            _ => Err("write `dmy` or `mdy`".into()),
        }
    }
}
