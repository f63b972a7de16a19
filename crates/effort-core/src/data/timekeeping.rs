//! How a history's file wrote its amounts of work.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// What was converted as a history was read. A model keeps it, so that new rows are converted in the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timekeeping {
    /// The hours of work in a day, if they were stated.
    pub hours_per_day: Option<f64>,
    /// The days of work in a week, if they were stated.
    pub days_per_week: Option<f64>,
    /// The unit below the hour in which the effort was written, if any.
    pub effort_in: Option<ShortUnit>,
    /// Likewise for a person's estimate.
    pub estimate_in: Option<ShortUnit>,
}

impl Timekeeping {
    pub(super) fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_within = |value: Option<f64>, most: f64| value.is_none_or(|value| value > 0.0 && value <= most);
        if is_within(self.hours_per_day, 24.0) && is_within(self.days_per_week, 7.0) {
            return Ok(());
        }
        Err(Error::Invalid("a working day has up to 24 hours, and a working week up to 7 days".into()))
    }
}

/// A unit below the hour, in which trackers log time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ShortUnit {
    /// Thousandths of a second.
    Milliseconds,
    /// Seconds.
    Seconds,
    /// Minutes.
    Minutes,
}

impl ShortUnit {
    /// How many of this unit make an hour.
    pub fn per_hour(self) -> f64 {
        match self {
            Self::Milliseconds => 3_600_000.0,
            Self::Seconds => 3600.0,
            Self::Minutes => 60.0,
        }
    }
}

impl fmt::Display for ShortUnit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Milliseconds => "milliseconds",
            Self::Seconds => "seconds",
            Self::Minutes => "minutes",
        })
    }
}

impl FromStr for ShortUnit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "milliseconds" | "ms" => Ok(Self::Milliseconds),
            "seconds" | "second" | "sec" | "s" => Ok(Self::Seconds),
            "minutes" | "minute" | "min" => Ok(Self::Minutes),
            _ => Err("write `seconds`, `minutes` or `milliseconds`".into()),
        }
    }
}
