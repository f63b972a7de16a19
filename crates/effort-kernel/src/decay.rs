//! The exponential of many numbers at once.

use std::f64::consts::LOG2_E;

/// Past this exponent a weight is lost in a sum with 1. Products of such numbers would be denormal, and slow.
const LAST: f64 = 40.0;

/// Writes e^-`exponent(distance)` for each distance, or zero where that is negligible.
pub(crate) fn decays(distances: &[f64], out: &mut [f64], exponent: impl Fn(f64) -> f64) {
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            for (out, &distance) in out.iter_mut().zip(distances) {
                *out = decay(exponent(distance));
            }
        },
    );
}

/// e⁻ˣ = 2ᵏeʳ with |r| ≤ ln 2 / 2 (Cody and Waite 1980), and eʳ by its series. Unlike `f64::exp` it has no call or
/// branch, so a loop over it compiles to vector instructions.
#[inline(always)]
fn decay(x: f64) -> f64 {
    // Adding this rounds to a whole number, and leaves it in the last bits with the bias of a float's exponent.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;
    // ln 2 in two parts, the first so short that its product with k is exact.
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    const SERIES: [f64; 14] = {
        let (mut terms, mut i) = ([1.0; 14], 1);
        while i < terms.len() {
            terms[i] = terms[i - 1] / i as f64;
            i += 1;
        }
        terms
    };
    let bounded = if x > LAST { LAST } else { x };
    let rounded = ROUNDER - bounded * LOG2_E;
    let k = rounded - ROUNDER;
    let r = -bounded - k * LN_2[0] - k * LN_2[1];
    // Terms in pairs halve the chain of operations that wait for each other.
    let pair = |i: usize| SERIES[2 * i] + SERIES[2 * i + 1] * r;
    let series = (0..6).rev().fold(pair(6), |sum, i| sum * (r * r) + pair(i));
    if x > LAST { 0.0 } else { series * f64::from_bits(rounded.to_bits() << 52) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_exponential_to_rounding() {
        let exponents = Vec::from_iter((0..=40_000).map(|i| f64::from(i) / 1000.0));
        let mut found = vec![0.0; exponents.len()];
        decays(&exponents, &mut found, |x| x);
        for (x, found) in exponents.iter().zip(found) {
            assert!((found / (-x).exp() - 1.0).abs() < 3.0 * f64::EPSILON, "{x}");
        }
        assert_eq!([0.0, 40.1, f64::INFINITY].map(decay), [1.0, 0.0, 0.0]);
        assert!(decay(f64::NAN).is_nan());
    }
}
