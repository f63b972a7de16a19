//! The function of a unit.

use std::{
    f64::consts::{LN_2, LOG2_E},
    fmt,
};

use serde::{Deserialize, Serialize};

/// The function of every hidden and output unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activation {
    /// 1 / (1 + e⁻ˣ).
    #[default]
    Sigmoid,
    /// (eˣ - e⁻ˣ) / (eˣ + e⁻ˣ).
    Tanh,
}

impl Activation {
    /// Replaces each net input by the unit's output.
    #[inline(always)]
    pub(crate) fn apply(self, sums: &mut [f64]) {
        // tanh x = 2·σ(2x) - 1, so one loop serves both.
        let gain = if self == Self::Tanh { 2.0 } else { 1.0 };
        for x in sums {
            *x = gain * sigmoid(gain * *x) - (gain - 1.0);
        }
    }
}

impl fmt::Display for Activation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// 1 / (1 + e⁻ˣ) to 1e-15, without a call or a branch: a search is mostly this, and a loop of `f64::exp` does not
/// vectorise.
///
/// e⁻ˣ = 2ᵏ·eʳ with |r| ≤ ln 2 / 2, where eʳ is its [5/5] Padé approximant (even + odd) / (even - odd).
#[inline(always)]
fn sigmoid(x: f64) -> f64 {
    // Adding 1.5·2⁵² rounds to a whole number, which then stands in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let power = -x.clamp(-600.0, 600.0);
    let rounded = power * LOG2_E + ROUNDER;
    let two_to_k = f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52);
    let r = power - (rounded - ROUNDER) * LN_2;
    let square = r * r;
    let (even, odd) = (30240.0 + square * (3360.0 + square * 30.0), r * (15120.0 + square * (420.0 + square)));
    (even - odd) / (even - odd + two_to_k * (even + odd))
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    fn of(activation: Activation, mut x: f64) -> f64 {
        activation.apply(std::slice::from_mut(&mut x));
        x
    }

    #[test]
    fn the_functions_equal_those_of_the_standard_library() {
        for x in (-40_000..=40_000).map(|step| f64::from(step) / 997.0).chain([-1e300, -700.0, 700.0, f64::INFINITY]) {
            assert_abs_diff_eq!(of(Activation::Sigmoid, x), 1.0 / (1.0 + (-x).exp()), epsilon = 1e-15);
            assert_abs_diff_eq!(of(Activation::Tanh, x), x.tanh(), epsilon = 2e-15);
        }
    }
}
