//! The scale on which function points and use case points rate their adjustment factors.

use crate::Error;

/// A degree of influence, from 0 (none) to 5 (strong).
///
/// ```
/// use effort_sizing::Influence;
/// assert_eq!(Influence::new(3), Ok(Influence::AVERAGE));
/// assert!(Influence::each([0, 5, 6]).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Influence(u8);

impl Influence {
    /// A degree of 3.
    pub const AVERAGE: Self = Self(3);

    /// Refuses a degree above 5.
    pub fn new(degree: u8) -> Result<Self, Error> {
        if degree <= 5 { Ok(Self(degree)) } else { Err(Error::Influence(degree)) }
    }

    /// The degrees of several factors.
    pub fn each<const N: usize>(degrees: [u8; N]) -> Result<[Self; N], Error> {
        degrees.iter().try_for_each(|&degree| Self::new(degree).map(drop))?;
        Ok(degrees.map(Self))
    }

    /// Σ weight · degree.
    pub(crate) fn weighted<const N: usize>(degrees: [Self; N], weights: [f64; N]) -> f64 {
        degrees.iter().zip(weights).map(|(degree, weight)| f64::from(degree.0) * weight).sum()
    }
}
