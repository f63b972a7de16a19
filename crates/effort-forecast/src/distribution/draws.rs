//! Joint draws of several projects' outcomes.

use effort_core::Seed;
use foldhash::HashMap;
use ndarray::{Array2, ArrayView1};
use rand::{RngExt, seq::SliceRandom};
use rand_distr::StandardNormal;

use super::{Distribution, Sum, normal, sharing::Cause};

/// A project's outcome is tabulated at normal values from `-REACH` to `REACH`, this far apart.
const STEP: f64 = 0.25;
const REACH: f64 = 3.5;
const POINTS: usize = (2.0 * REACH / STEP) as usize + 1;
/// A total has about this many draws of single projects, and from 500 to 10,000 of itself.
const DRAWS_OF_PROJECTS: usize = 1_000_000;
/// The draws of at most this many causes are kept for the next project.
const MAX_KEPT: usize = 1_000;

impl Cause {
    /// `count` standard normal values, which are the same for every project that shares the cause.
    fn draws(self, count: usize, seed: Seed) -> Vec<f64> {
        let mut rng = seed.split(format!("{self:?}")).rng();
        match self {
            // It dominates a large total, so its values are spread evenly to spare the total their noise.
            Self::Level => {
                let mut even: Vec<f64> =
                    (0..count).map(|i| normal::quantile((i as f64 + 0.5) / count as f64)).collect();
                even.shuffle(&mut rng);
                even
            }
            Self::Group(_) | Self::Label { .. } | Self::Beyond { .. } => {
                rng.sample_iter(StandardNormal).take(count).collect()
            }
        }
    }
}

impl Distribution {
    /// `count` joint draws of the projects at `rows`: a row for each draw, and a column for each project. Projects share
    /// the errors of the fitted level, of their period and of their groups. The same call gives the same draws.
    ///
    /// # Panics
    /// If a row is out of range.
    pub fn draws(&self, rows: &[usize], count: usize) -> Array2<f64> {
        let mut table = Array2::zeros((count, rows.len()));
        self.simulate(rows, count, |place, draws| table.column_mut(place).assign(&ArrayView1::from(draws)));
        table
    }

    /// The sum of the projects at `rows`.
    ///
    /// # Panics
    /// If a row is out of range.
    pub fn total(&self, rows: &[usize]) -> Sum {
        self.total_from(rows, (DRAWS_OF_PROJECTS / rows.len().max(1)).clamp(500, 10_000))
    }

    /// The sum, from `count` draws.
    pub(crate) fn total_from(&self, rows: &[usize], count: usize) -> Sum {
        let mut sums = vec![0.0; count];
        self.simulate(rows, count, |_, draws| sums.iter_mut().zip(draws).for_each(|(sum, draw)| *sum += draw));
        Sum::new(sums, rows.iter().filter_map(|&row| self.spent(row)).sum(), self.support())
    }

    /// Hands each project's draws to `take`, with its place in `rows`.
    fn simulate(&self, rows: &[usize], count: usize, mut take: impl FnMut(usize, &[f64])) {
        let correlations = self.sharing.among(rows.len());
        let normals: [f64; POINTS] = std::array::from_fn(|point| point as f64 * STEP - REACH);
        let chances = normals.map(normal::chance);
        let scores = chances.map(|chance| self.shape.in_sum(chance));
        let mut kept: HashMap<Cause, Vec<f64>> = HashMap::default();
        let mut draws = vec![0.0; count];
        for (place, &row) in rows.iter().enumerate() {
            let project = &self.projects[row];
            let loadings = project.loadings(correlations);
            let own = (1.0 - loadings.iter().map(|(_, loading)| loading * loading).sum::<f64>()).max(0.0).sqrt();
            let mut rng = self.seed.nth(row).rng();
            draws.fill_with(|| own * rng.sample::<f64, _>(StandardNormal));
            if kept.len() > MAX_KEPT {
                kept.retain(|cause, _| *cause == Cause::Level);
            }
            for (cause, loading) in loadings {
                let shared = kept.entry(cause).or_insert_with(|| cause.draws(count, self.seed));
                draws.iter_mut().zip(shared).for_each(|(draw, shared)| *draw += loading * *shared);
            }

            let outcomes: [f64; POINTS] = std::array::from_fn(|point| match project.spent {
                Some(_) => self.at(row, chances[point]),
                None => project.outcome(scores[point], normals[point]),
            });
            for draw in &mut draws {
                let position = ((*draw + REACH) / STEP).clamp(0.0, POINTS as f64 - 1.000_001);
                let below = position as u8 as usize;
                *draw = outcomes[below] + (position - below as f64) * (outcomes[below + 1] - outcomes[below]);
            }
            take(place, &draws);
        }
    }
}
