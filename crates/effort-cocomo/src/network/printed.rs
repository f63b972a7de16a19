//! The form that the paper prints, with sigmoid units and the delta rule.
//!
//! C_EM = σ(b₁ + Σ xᵢ·ln EMᵢ), C_SF = σ(b₂ + Σ SFⱼ·(yⱼ + ln size)), and the output is σ(p·C_EM + q·C_SF).

use super::weights::{Signals, Weights, dot};

/// Where the paper starts b₂.
const B2: f64 = 1.01;

fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

/// C_EM and C_SF (step 5). COCOMO 81 has no scale factors, so there the mode's exponent carries the size.
fn hidden(w: &Weights, s: &Signals) -> (f64, f64) {
    let exponent = if s.scale_factors.is_empty() { s.b } else { s.scale_factors.iter().sum() };
    let c_em = s.ln_a + w.b1 + dot(&w.x, &s.ln_multipliers);
    (sigmoid(c_em), sigmoid(B2 + w.b2 + dot(&w.y, &s.scale_factors) + exponent * s.ln_size))
}

/// The output, from 0 to 1 (step 6).
pub(super) fn output(w: &Weights, s: &Signals) -> f64 {
    let (c_em, c_sf) = hidden(w, s);
    sigmoid(w.p * c_em + w.q * c_sf)
}

/// Steps 7 to 9 for one project, whose `target` is from 0 to 1.
pub(super) fn learn(w: &mut Weights, rates: &Weights, s: &Signals, target: f64) {
    let (c_em, c_sf) = hidden(w, s);
    let delta = target - sigmoid(w.p * c_em + w.q * c_sf);
    let (delta_em, delta_sf) = (delta * w.p, delta * w.q);
    w.p += rates.p * delta * c_em;
    w.q += rates.q * delta * c_sf;
    w.b1 += rates.b1 * delta_em;
    w.b2 += rates.b2 * delta_sf;
    w.x.iter_mut().zip(&rates.x).zip(&s.ln_multipliers).for_each(|((x, rate), z)| *x += rate * delta_em * z);
    w.y.iter_mut().zip(&rates.y).zip(&s.scale_factors).for_each(|((y, rate), z)| *y += rate * delta_sf * z);
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn one_step_matches_a_calculation_by_hand() {
        // Both net inputs are 0, so both hidden units give 1/2, and with q = -p so does the output: δ = 0.4.
        let signals =
            Signals { ln_a: -0.2, b: 0.0, ln_multipliers: vec![0.2], scale_factors: vec![2.0], ln_size: -0.505 };
        let mut w = Weights { b1: 0.0, b2: 0.0, p: 1.0, q: -1.0, x: vec![1.0], y: vec![0.0] };
        let rates = Weights { b1: 0.1, b2: 0.1, p: 0.1, q: 0.1, x: vec![0.5], y: vec![0.1] };
        learn(&mut w, &rates, &signals, 0.9);
        for (found, expected) in w.iter().zip([0.04, -0.04, 1.02, -0.98, 1.04, -0.08]) {
            assert_abs_diff_eq!(found, expected, epsilon = 1e-12);
        }
    }
}
