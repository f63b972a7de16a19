//! Jang's Mackey-Glass task, the usual outside check of an ANFIS.
//!
//! ```
//! let task = effort_anfis::mackey_glass::Task::new();
//! let trained = task.train(10)?;
//! assert!(task.test_error(&trained.system) < 0.005);
//! # Ok::<(), effort_core::Error>(())
//! ```

use effort_core::Result;
use ndarray::{Array1, Array2};

use crate::{
    learning::{Hybrid, Rows, Trained, grid},
    system::{Shape, System},
};

/// x(0), x(1), …, x(`last`) of dx/dt = 0.2·x(t - 17) / (1 + x(t - 17)¹⁰) - 0.1·x(t), where x(t ≤ 0) = 1.2.
///
/// It is integrated by fourth-order Runge-Kutta at a step of 0.1, with the delayed term interpolated.
pub fn series(last: usize) -> Vec<f64> {
    const STEPS: usize = 10;
    const DELAY: usize = 17 * STEPS;
    const H: f64 = 1.0 / STEPS as f64;
    let slope = |x: f64, delayed: f64| 0.2 * delayed / (1.0 + delayed.powi(10)) - 0.1 * x;
    let mut x = vec![1.2f64; DELAY + 1];
    for step in 0..last * STEPS {
        let (now, before, after) = (x[step + DELAY], x[step], x[step + 1]);
        let k1 = slope(now, before);
        let k2 = slope(now + H / 2.0 * k1, before.midpoint(after));
        let k3 = slope(now + H / 2.0 * k2, before.midpoint(after));
        let k4 = slope(now + H * k3, after);
        x.push(now + H / 6.0 * (k1 + 2.0 * k2 + 2.0 * k3 + k4));
    }
    x[DELAY..].iter().copied().step_by(STEPS).collect()
}

/// Predict x(t + 6) from x(t - 18), x(t - 12), x(t - 6) and x(t), for t from 118 to 1117.
#[derive(Clone, Debug)]
pub struct Task {
    /// The inputs and outputs of the first 500 times.
    pub training: (Array2<f64>, Array1<f64>),
    /// Those of the last 500.
    pub test: (Array2<f64>, Array1<f64>),
}

impl Task {
    /// Integrates the series.
    pub fn new() -> Self {
        let x = series(1123);
        let from = |first: usize| {
            let inputs = Array2::from_shape_fn((500, 4), |(row, lag)| x[first + row + 6 * lag - 18]);
            (inputs, Array1::from_shape_fn(500, |row| x[first + row + 6]))
        };
        Self { training: from(118), test: from(618) }
    }

    /// Trains 16 rules, from two bells for each input, with no ridge. The test rows have no say, not even in the epoch.
    pub fn train(&self, epochs: usize) -> Result<Trained> {
        let rows = Rows::new(&self.training.0, &self.training.1)?;
        Hybrid { epochs, ..Hybrid::default() }.train(&grid(rows, &[2; 4], Shape::Bell)?, rows, None)
    }

    /// The root mean squared error on the test rows.
    pub fn test_error(&self, system: &System) -> f64 {
        crate::learning::root_mean_square(&(system.values(self.test.0.view()) - &self.test.1))
    }
}

impl Default for Task {
    fn default() -> Self {
        Self::new()
    }
}
