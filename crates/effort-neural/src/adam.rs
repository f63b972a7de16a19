//! Adam (Kingma and Ba 2015, Algorithm 1), in one pass over memory.

use crate::matrix::vectorised;

const BETA_1: f64 = 0.9;
const BETA_2: f64 = 0.999;

/// A weight, gradient or first moment below this is zero. Those of a dead unit decay for ever, and arithmetic on
/// denormal numbers is many times slower. The square of this one is still normal after any factor in the update.
const TINY: f32 = 1e-15;
/// Likewise for a second moment.
const TINY_SQUARE: f32 = 1e-34;

/// The running means of each weight's gradient and squared gradient.
#[derive(Clone, Debug)]
pub(crate) struct Moments {
    first: Vec<f32>,
    second: Vec<f32>,
}

impl Moments {
    pub fn new(weights: usize) -> Self {
        Self { first: vec![0.0; weights], second: vec![0.0; weights] }
    }
}

/// The constants of one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    rate: f32,
    epsilon: f32,
    /// The gradient of the penalty on a weight, over that weight.
    pub decay: f32,
}

impl Step {
    /// Step `t`, counted from 1. Both corrections for bias are moved out of the loop, into the rate and ε.
    pub fn new(t: u64, rate: f64, epsilon: f64, decay: f64) -> Self {
        let (first, second) = (1.0 - BETA_1.powf(t as f64), (1.0 - BETA_2.powf(t as f64)).sqrt());
        Self { rate: (rate * second / first) as f32, epsilon: (epsilon * second) as f32, decay: decay as f32 }
    }

    /// Moves the weights from index `start` on, as many as there are `gradients`.
    pub fn apply(self, weights: &mut [f32], moments: &mut Moments, start: usize, gradients: &[f32]) {
        let (weights, first, second) =
            (&mut weights[start..], &mut moments.first[start..], &mut moments.second[start..]);
        let flush = |value: f32, least: f32| if value.abs() < least { 0.0 } else { value };
        vectorised(
            #[inline(always)]
            move || {
                for (((w, m), v), g) in weights.iter_mut().zip(first).zip(second).zip(gradients) {
                    let g = flush(g + self.decay * *w, TINY);
                    *m = flush(BETA_1 as f32 * *m + (1.0 - BETA_1) as f32 * g, TINY);
                    *v = flush(BETA_2 as f32 * *v + (1.0 - BETA_2) as f32 * g * g, TINY_SQUARE);
                    *w = flush(*w - self.rate * *m / (v.sqrt() + self.epsilon), TINY);
                }
            },
        );
    }
}
