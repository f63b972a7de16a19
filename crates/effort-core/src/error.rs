//! The one error type of fitting and predicting.

use std::fmt::Display;

use crate::Kind;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why projects could not be built, fitted or estimated.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The estimator needs something that these projects lack.
    #[error("not applicable, because {0}")]
    NotApplicable(String),
    /// A parameter has a value that it cannot take.
    #[error("parameter `{name}` {problem}")]
    Parameter {
        /// The parameter.
        name: String,
        /// The rest of the sentence.
        problem: String,
    },
    /// The history is too short.
    #[error("{purpose} needs at least {needed} projects, but there are {found}")]
    TooFewProjects {
        /// What was asked for.
        purpose: String,
        /// How many projects that takes.
        needed: usize,
        /// How many there are.
        found: usize,
    },
    /// The work is past a stated limit.
    #[error("{found} {what} are over the limit of {limit}")]
    OverLimit {
        /// What was counted, in the plural.
        what: String,
        /// The count.
        found: usize,
        /// The most that is accepted.
        limit: usize,
    },
    /// A column that the model was fitted on is absent.
    #[error("there is no column `{name}`{hint}")]
    MissingColumn {
        /// The column.
        name: String,
        /// The nearest name that does exist, as the end of the sentence.
        hint: String,
    },
    /// A column has another type than it had in the history.
    #[error("column `{name}` holds {found}, but the model learned it as {expected}")]
    ColumnKind {
        /// The column.
        name: String,
        /// Its type in the history.
        expected: Kind,
        /// Its type now.
        found: Kind,
    },
    /// One cell cannot be used.
    #[error("row {row}, column `{column}`: {problem}")]
    Cell {
        /// The row, counted from 1.
        row: usize,
        /// The column.
        column: String,
        /// What is wrong with it.
        problem: String,
    },
    /// The arithmetic failed: training diverged, or a system has no solution.
    #[error("the fit failed: {0}")]
    Numerical(String),
    /// A loaded model is not one that a fit gives.
    #[error("the saved model is damaged: {0}")]
    Damaged(String),
    /// Any other input that makes no sense. The text is a whole sentence.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    /// A bad parameter; `problem` continues "parameter `name` …".
    pub fn parameter(name: impl Display, problem: impl Display) -> Self {
        Self::Parameter { name: name.to_string(), problem: problem.to_string() }
    }

    /// Refuses a loaded model unless it `is_sound`; `problem` says what is wrong otherwise.
    pub fn unless_sound(is_sound: bool, problem: &str) -> Result<()> {
        is_sound.ok_or_else(|| Self::Damaged(problem.to_owned()))
    }

    /// Refuses fewer than `needed` projects.
    pub fn unless_enough(purpose: impl Display, found: usize, needed: usize) -> Result<()> {
        if found < needed { Err(Self::TooFewProjects { purpose: purpose.to_string(), needed, found }) } else { Ok(()) }
    }

    /// Refuses a count past `limit`.
    pub fn unless_within(what: impl Display, found: usize, limit: usize) -> Result<()> {
        if found > limit { Err(Self::OverLimit { what: what.to_string(), found, limit }) } else { Ok(()) }
    }

    /// Refuses a parameter that is not a finite number above zero.
    pub fn unless_positive(name: &str, value: f64) -> Result<()> {
        if value.is_finite() && value > 0.0 {
            return Ok(());
        }
        Err(Self::parameter(name, format_args!("must be above zero, not {value}")))
    }

    /// Refuses a parameter outside `range`.
    pub fn unless_in<T: PartialOrd + Display>(name: &str, value: T, range: std::ops::RangeInclusive<T>) -> Result<()> {
        if range.contains(&value) {
            return Ok(());
        }
        Err(Self::parameter(name, format_args!("must be from {} to {}, not {value}", range.start(), range.end())))
    }
}
