//! The paper's choice of a configuration: for each measure, the best on the test rows.

use effort_core::measures::Measure;
use serde::{Deserialize, Serialize};

use super::method::{MEASURES, Point, beats};

/// The best configuration by one measure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Optimum {
    pub measure: Measure,
    pub score: f64,
    pub point: Point,
    /// Its scaled efforts for the test rows.
    pub predicted: Vec<f64>,
}

/// The best of the configurations tried so far. A tie goes to the earlier.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Optima {
    pub tried: usize,
    best: Vec<Optimum>,
}

impl Optima {
    pub fn try_point(&mut self, point: Point, actual: &[f64], predicted: &[f64]) {
        self.tried += 1;
        for measure in MEASURES {
            // One estimate that overflows leaves the median finite, but is no configuration to report.
            if let Some(score) = measure.of(actual, predicted).filter(|_| predicted.iter().all(|p| p.is_finite())) {
                self.offer(Optimum { measure, score, point, predicted: predicted.to_vec() });
            }
        }
    }

    fn offer(&mut self, offer: Optimum) {
        match self.best.iter_mut().find(|best| best.measure == offer.measure) {
            Some(best) if beats(offer.measure, offer.score, best.score) => *best = offer,
            Some(_) => {}
            None => self.best.push(offer),
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.tried += other.tried;
        other.best.into_iter().for_each(|offer| self.offer(offer));
    }

    pub fn by(&self, measure: Measure) -> Option<&Optimum> {
        self.best.iter().find(|best| best.measure == measure)
    }

    pub fn score(&self, measure: Measure) -> Option<f64> {
        self.by(measure).map(|best| best.score)
    }
}
