//! One random cut of each feature, as in extra trees (Geurts, Ernst and Wehenkel 2006).

use std::array::from_fn;

use super::{Cut, Search};
use crate::{
    draws::Draws,
    sample::{LANES, Rows},
};

/// One feature's random cut.
#[derive(Clone, Copy, Default)]
struct Trial {
    threshold: f32,
    excess: f32,
    weight: f32,
    rows: u32,
}

/// Cuts all features at once, a vector at a time, which costs less than picking out a few.
pub(crate) struct RandomCuts<'a> {
    x: &'a Rows,
    trials: Vec<Trial>,
}

impl<'a> RandomCuts<'a> {
    pub fn new(x: &'a Rows, features: usize) -> Self {
        Self { x, trials: vec![Trial::default(); features] }
    }

    pub fn find(&mut self, node: &Search, features: &mut [usize], draws: &mut Draws) -> Option<Cut> {
        for (block, trials) in self.trials.chunks_mut(LANES).enumerate() {
            let values = |row: u32| self.x.lanes(row as usize, block * LANES);
            let (mut low, mut high) = ([f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]);
            for values in node.rows.iter().map(|&row| values(row)) {
                low = from_fn(|k| if values[k] < low[k] { values[k] } else { low[k] });
                high = from_fn(|k| if values[k] > high[k] { values[k] } else { high[k] });
            }
            let thresholds: [f32; LANES] = from_fn(|k| {
                let threshold = low[k] + draws.fraction() * (high[k] - low[k]);
                if threshold < high[k] { threshold } else { low[k] }
            });
            let (mut excess, mut weight, mut rows) = ([0.0; LANES], [0.0; LANES], [0; LANES]);
            for &row in node.rows {
                let (values, share) = (values(row), node.shares[row as usize]);
                let left: [bool; LANES] = from_fn(|k| values[k] <= thresholds[k]);
                excess = from_fn(|k| excess[k] + if left[k] { share.excess as f32 } else { 0.0 });
                weight = from_fn(|k| weight[k] + if left[k] { share.weight as f32 } else { 0.0 });
                rows = from_fn(|k| rows[k] + u32::from(left[k]));
            }
            for (k, trial) in trials.iter_mut().enumerate() {
                *trial = Trial { threshold: thresholds[k], excess: excess[k], weight: weight[k], rows: rows[k] };
            }
        }
        let allowed = node.leaf..=node.rows.len() - node.leaf;
        let usable =
            draws.shuffled(features).filter(|&feature| allowed.contains(&(self.trials[feature].rows as usize)));
        let cuts = usable.take(node.tries).map(|feature| {
            let Trial { threshold, excess, weight, .. } = self.trials[feature];
            let (excess, left) = (f64::from(excess), f64::from(weight));
            Cut { feature, threshold, gain: excess * excess / (node.weight * left * (node.weight - left)) }
        });
        // A cut must win by more than the rounding of its sums, so that chance decides between equal ones.
        cuts.reduce(|best, cut| if cut.gain > best.gain * (1.0 + 1e-5) { cut } else { best })
    }
}
