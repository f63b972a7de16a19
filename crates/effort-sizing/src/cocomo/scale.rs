//! What a driver is worth at each rating.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use crate::{Driver, Error, Rating};

/// How a project stands on a driver.
///
/// ```
/// use effort_sizing::{Level, Rating};
/// assert_eq!("vh".parse(), Ok(Level::Rated(Rating::VeryHigh)));
/// assert_eq!("1.07".parse(), Ok(Level::Value(1.07)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    /// A rating, to be looked up in the driver's table.
    Rated(Rating),
    /// The multiplier or scale factor itself, which may lie between two ratings.
    Value(f64),
}

impl From<Rating> for Level {
    fn from(rating: Rating) -> Self {
        Self::Rated(rating)
    }
}

impl From<f64> for Level {
    fn from(value: f64) -> Self {
        Self::Value(value)
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let value = |_| text.trim().parse().map(Self::Value);
        text.parse().map(Self::Rated).or_else(value).map_err(|_| Error::UnknownLevel(text.to_owned()))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rated(rating) => rating.fmt(f),
            Self::Value(value) => value.fmt(f),
        }
    }
}

/// One driver's row of a variant's table.
///
/// ```
/// use effort_sizing::{Driver, Rating, Variant};
/// let scale = Variant::Intermediate.scale(Driver::Rely)?;
/// assert_eq!(scale.value(Rating::High)?, 1.15);
/// assert!(scale.value(Rating::ExtraHigh).is_err());
/// # Ok::<(), effort_sizing::Error>(())
/// ```
#[derive(Debug, PartialEq)]
pub struct Scale {
    driver: Driver,
    lowest: Rating,
    values: &'static [f64],
}

impl Scale {
    pub(super) const fn new(driver: Driver, lowest: Rating, values: &'static [f64]) -> Self {
        Self { driver, lowest, values }
    }

    /// The driver.
    pub fn driver(&self) -> Driver {
        self.driver
    }

    /// The ratings that it defines, from the lowest up, with their values.
    pub fn ratings(&self) -> impl Iterator<Item = (Rating, f64)> {
        Rating::ALL[self.lowest as usize..].iter().copied().zip(self.values.iter().copied())
    }

    /// The value at nominal, which is 1 for a multiplier.
    pub fn nominal(&self) -> f64 {
        self.values[Rating::Nominal as usize - self.lowest as usize]
    }

    /// The plain numbers that it accepts: the table's range, widened by half for local calibrations. A number beyond
    /// that is more likely a code for a rating, such as 1 to 6.
    pub fn plausible(&self) -> RangeInclusive<f64> {
        let values = || self.values.iter().copied();
        values().fold(f64::INFINITY, f64::min) / 1.5..=values().fold(0.0, f64::max) * 1.5
    }

    /// The multiplier or scale factor at `level`.
    pub fn value(&'static self, level: impl Into<Level>) -> Result<f64, Error> {
        match level.into() {
            Level::Rated(rating) => {
                let defined = self.ratings().find(|&(defined, _)| defined == rating);
                defined.map(|(_, value)| value).ok_or(Error::UndefinedRating { scale: self, rating })
            }
            Level::Value(value) if self.plausible().contains(&value) => Ok(value),
            Level::Value(value) => Err(Error::ImplausibleValue { scale: self, value }),
        }
    }
}
