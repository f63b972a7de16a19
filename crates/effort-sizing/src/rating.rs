//! The scale on which COCOMO rates its drivers.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A step of COCOMO's rating scale.
///
/// ```
/// use effort_sizing::Rating;
/// assert_eq!("Very_High".parse(), Ok(Rating::VeryHigh));
/// assert_eq!("xh".parse(), Ok(Rating::ExtraHigh));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rating {
    /// Extra low, which only the early design model defines.
    ExtraLow,
    /// Very low.
    VeryLow,
    /// Low.
    Low,
    /// Nominal: the step at which a multiplier is 1.
    Nominal,
    /// High.
    High,
    /// Very high.
    VeryHigh,
    /// Extra high.
    ExtraHigh,
}

impl Rating {
    /// Every rating, from the lowest up.
    pub const ALL: [Self; 7] =
        [Self::ExtraLow, Self::VeryLow, Self::Low, Self::Nominal, Self::High, Self::VeryHigh, Self::ExtraHigh];

    /// The number of steps above nominal, from -3 to 3.
    pub fn step(self) -> i8 {
        self as i8 - Self::Nominal as i8
    }
}

/// A word that is not a rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a rating: write very low, low, nominal, high, very high or extra high (vl, l, n, h, vh, xh)")]
pub struct UnknownRating(pub String);

impl FromStr for Rating {
    type Err = UnknownRating;

    fn from_str(text: &str) -> Result<Self, UnknownRating> {
        Ok(match crate::word(text).as_str() {
            "xl" | "el" | "xlo" | "xlow" | "extralow" => Self::ExtraLow,
            "vl" | "vlo" | "vlow" | "verylow" => Self::VeryLow,
            "l" | "lo" | "low" => Self::Low,
            "n" | "nom" | "nominal" | "normal" => Self::Nominal,
            "h" | "hi" | "high" => Self::High,
            "vh" | "vhi" | "vhigh" | "veryhigh" => Self::VeryHigh,
            "xh" | "eh" | "xhi" | "xhigh" | "extrahigh" => Self::ExtraHigh,
            _ => return Err(UnknownRating(text.to_owned())),
        })
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::ExtraLow => "extra low",
            Self::VeryLow => "very low",
            Self::Low => "low",
            Self::Nominal => "nominal",
            Self::High => "high",
            Self::VeryHigh => "very high",
            Self::ExtraHigh => "extra high",
        })
    }
}
