//! IFPUG function points.

use crate::Influence;

/// How many things there are of each complexity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByComplexity {
    /// Those of low complexity, or simple.
    pub low: u32,
    /// Those of average complexity.
    pub average: u32,
    /// Those of high complexity, or complex.
    pub high: u32,
}

impl From<[u32; 3]> for ByComplexity {
    fn from([low, average, high]: [u32; 3]) -> Self {
        Self { low, average, high }
    }
}

impl ByComplexity {
    /// Σ count · weight.
    pub(crate) fn weighted(self, [low, average, high]: [f64; 3]) -> f64 {
        f64::from(self.low) * low + f64::from(self.average) * average + f64::from(self.high) * high
    }
}

/// An IFPUG count.
///
/// ```
/// use effort_sizing::{FunctionPoints, Influence};
/// let count = FunctionPoints { inputs: [2, 1, 0].into(), files: [0, 1, 0].into(), ..Default::default() };
/// assert_eq!(count.unadjusted(), 20.0);
/// assert_eq!(count.adjusted(Influence::each([0; 14])?), 13.0);
/// # Ok::<(), effort_sizing::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FunctionPoints {
    /// External inputs (EI).
    pub inputs: ByComplexity,
    /// External outputs (EO).
    pub outputs: ByComplexity,
    /// External inquiries (EQ).
    pub inquiries: ByComplexity,
    /// Internal logical files (ILF).
    pub files: ByComplexity,
    /// External interface files (EIF).
    pub interfaces: ByComplexity,
}

impl FunctionPoints {
    /// UFP = Σ count · weight.
    pub fn unadjusted(&self) -> f64 {
        self.inputs.weighted([3.0, 4.0, 6.0])
            + self.outputs.weighted([4.0, 5.0, 7.0])
            + self.inquiries.weighted([3.0, 4.0, 6.0])
            + self.files.weighted([7.0, 10.0, 15.0])
            + self.interfaces.weighted([5.0, 7.0, 10.0])
    }

    /// VAF = 0.65 + 0.01 · Σ degree, over the 14 general system characteristics.
    pub fn adjustment(characteristics: [Influence; 14]) -> f64 {
        0.65 + 0.01 * Influence::weighted(characteristics, [1.0; 14])
    }

    /// UFP · VAF.
    pub fn adjusted(&self, characteristics: [Influence; 14]) -> f64 {
        self.unadjusted() * Self::adjustment(characteristics)
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn one_of_everything_gives_the_worked_values() {
        let one = ByComplexity::from([1, 1, 1]);
        let count = FunctionPoints { inputs: one, outputs: one, inquiries: one, files: one, interfaces: one };
        assert_eq!(count.unadjusted(), 96.0);
        assert_abs_diff_eq!(FunctionPoints::adjustment([Influence::AVERAGE; 14]), 1.07, epsilon = 1e-12);
        assert_abs_diff_eq!(count.adjusted([Influence::AVERAGE; 14]), 102.72, epsilon = 1e-12);
    }
}
