//! Use case points.

use crate::{ByComplexity, Influence};

/// A count of use case points.
///
/// ```
/// use effort_sizing::{Influence, UseCasePoints};
/// let count = UseCasePoints {
///     actors: [0, 2, 1].into(),
///     use_cases: [4, 6, 2].into(),
///     technical: [Influence::AVERAGE; 13],
///     environmental: Influence::each([4, 3, 3, 5, 4, 2, 0, 1])?,
/// };
/// assert_eq!(count.unadjusted(), 117.0);
/// # Ok::<(), effort_sizing::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UseCasePoints {
    /// The simple, average and complex actors.
    pub actors: ByComplexity,
    /// The simple, average and complex use cases.
    pub use_cases: ByComplexity,
    /// T1 to T13: distribution, performance, end-user efficiency, complex processing, reusability, ease of
    /// installation, ease of use, portability, ease of change, concurrency, security, third-party access, training.
    pub technical: [Influence; 13],
    /// E1 to E8: familiarity with the process, application experience, object-oriented experience, the lead analyst's
    /// capability, motivation, stable requirements, part-time staff, a difficult language.
    pub environmental: [Influence; 8],
}

impl UseCasePoints {
    /// UAW, the unadjusted actor weight.
    pub fn actor_weight(&self) -> f64 {
        self.actors.weighted([1.0, 2.0, 3.0])
    }

    /// UUCW, the unadjusted use case weight.
    pub fn use_case_weight(&self) -> f64 {
        self.use_cases.weighted([5.0, 10.0, 15.0])
    }

    /// UUCP = UAW + UUCW.
    pub fn unadjusted(&self) -> f64 {
        self.actor_weight() + self.use_case_weight()
    }

    /// TCF = 0.6 + 0.01 · Σ weight · degree.
    pub fn technical_factor(&self) -> f64 {
        const WEIGHTS: [f64; 13] = [2.0, 1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 2.0, 1.0, 1.0, 1.0, 1.0, 1.0];
        0.6 + 0.01 * Influence::weighted(self.technical, WEIGHTS)
    }

    /// ECF = 1.4 - 0.03 · Σ weight · degree.
    pub fn environmental_factor(&self) -> f64 {
        1.4 - 0.03 * Influence::weighted(self.environmental, [1.5, 0.5, 1.0, 0.5, 1.0, 2.0, -1.0, -1.0])
    }

    /// UCP = UUCP · TCF · ECF.
    pub fn adjusted(&self) -> f64 {
        self.unadjusted() * self.technical_factor() * self.environmental_factor()
    }

    /// The effort in person-hours, at the customary 20 a point.
    pub fn hours(&self) -> f64 {
        20.0 * self.adjusted()
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn one_of_everything_gives_the_worked_values() {
        let (one, average) = (ByComplexity::from([1, 1, 1]), Influence::AVERAGE);
        let count =
            UseCasePoints { actors: one, use_cases: one, technical: [average; 13], environmental: [average; 8] };
        assert_eq!((count.actor_weight(), count.use_case_weight()), (6.0, 30.0));
        assert_abs_diff_eq!(count.technical_factor(), 1.02, epsilon = 1e-12);
        assert_abs_diff_eq!(count.environmental_factor(), 0.995, epsilon = 1e-12);
        assert_abs_diff_eq!(count.adjusted(), 36.5364, epsilon = 1e-9);
        assert_abs_diff_eq!(count.hours(), 730.728, epsilon = 1e-9);
    }
}
