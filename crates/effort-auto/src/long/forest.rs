//! A quantile regression forest (Meinshausen 2006) on the forward errors of the trend.
//!
//! A project's distribution is that of the past errors which share its leaves. Trees are added as the history grows, and
//! a leaf holds only the projects that had ended by then, so the one forest also gives every step of the backtest.

use std::sync::OnceLock;

use effort_core::{Error, Result, Seed, summary};
use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    bins::{Binning, Feature, Table},
    tree::{Cutter, Example, Tree},
};

/// An error is known by its rank, in this many grades.
const GRADES: usize = 256;
/// The most projects that the forest holds.
const MAX_PROJECTS: usize = 20_000;
/// A tree is grown on this share of the projects,
const SHARE: f64 = 0.8;
/// or on about this many.
const MAX_EXAMPLES: f64 = 4_000.0;
/// The trees that are grown at the first step, at each later one, and on the whole history.
const TREES: [usize; 3] = [16, 6, 48];
/// How much more a difference in the spread of errors counts than one in their middle, which the trend has seen to.
const SPREAD_WEIGHT: f32 = 2.5;

/// What the forest is told about the past projects, in the order in which they ended.
pub(super) struct Past<'a> {
    pub features: &'a [Feature<'a>],
    /// The trend's forward estimates, which are NaN where it made none.
    pub estimates: &'a [f64],
    pub y: &'a [f64],
    /// Whether each took exactly the expert's estimate.
    pub is_exact: &'a [bool],
}

/// The projects in each leaf of one tree.
#[derive(Clone, Debug)]
struct Leaves {
    /// Where each node's projects begin in `members`.
    starts: Vec<u32>,
    /// Their rows, in ascending order within a leaf.
    members: Vec<u16>,
}

impl Leaves {
    fn new(tree: &Tree, table: &Table) -> Self {
        let leaves = tree.leaves(table);
        let mut starts = vec![0; tree.nodes() + 1];
        leaves.iter().for_each(|&leaf| starts[leaf as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut members = vec![0; leaves.len()];
        for (row, &leaf) in leaves.iter().enumerate().rev() {
            starts[leaf as usize] -= 1;
            members[starts[leaf as usize] as usize] = row as u16;
        }
        Self { starts, members }
    }

    /// Those of the first `known` projects that lie in `leaf`.
    fn of(&self, leaf: u32, known: usize) -> &[u16] {
        let members = &self.members[self.starts[leaf as usize] as usize..self.starts[leaf as usize + 1] as usize];
        match members.last() {
            Some(&last) if usize::from(last) >= known => {
                &members[..members.partition_point(|&row| usize::from(row) < known)]
            }
            _ => members,
        }
    }
}

/// A quantile of a project's outcome.
#[derive(Clone, Copy)]
pub(super) enum Quantile {
    /// This far above the trend.
    Error(f64),
    /// Exactly the expert's estimate.
    Exact,
}

/// The forest as it stood at some time.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    trees: usize,
    projects: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Forest {
    binnings: Vec<Binning>,
    table: Table,
    /// Each project's grade of error, plus [`GRADES`] if it took exactly its estimate.
    answers: Vec<u16>,
    /// The error at each grade, in ascending order.
    errors: Vec<f64>,
    trees: Vec<Tree>,
    #[serde(skip)]
    leaves: OnceLock<Vec<Leaves>>,
}

/// What the trees are cut on: the error and its size, both clipped, and whether the estimate was exact.
fn examples(errors: &[f64], is_exact: impl Fn(usize) -> bool) -> Vec<Example> {
    let inexact = || (0..errors.len()).filter(|&row| !is_exact(row)).map(|row| errors[row]);
    let [low, middle, high] = [0.12, 0.5, 0.88].map(|chance| summary::quantile(inexact(), chance));
    let example = |row: usize| {
        let score = ((errors[row] - middle) / (high - low).max(1e-6) * 2.0) as f32;
        // Whole sixty-fourths keep every sum exact, so that no cut depends on rounding.
        let score = if is_exact(row) { 0.0 } else { (score.clamp(-2.0, 2.0) * 64.0).round() / 64.0 };
        Example { row: row as u32, responses: [score, SPREAD_WEIGHT * score.abs(), f32::from(is_exact(row)), 1.0] }
    };
    (0..errors.len()).map(example).collect()
}

impl Forest {
    /// Grows the forest, and gives it as it stood when each count of past projects in `steps` was known. `None` if the
    /// first step has no errors to learn from.
    pub fn grow(past: &Past, steps: &[usize], seed: Seed) -> Option<(Self, Vec<Stage>)> {
        let rows: Vec<usize> = (0..past.y.len()).filter(|&row| !past.estimates[row].is_nan()).collect();
        let rows: Vec<usize> = (0..rows.len().min(MAX_PROJECTS))
            .map(|place| rows[place * rows.len() / rows.len().min(MAX_PROJECTS)])
            .collect();
        rows.first().filter(|&first| steps.first().is_some_and(|known| first < known))?;
        let binnings: Vec<Binning> =
            past.features.iter().map(|&feature| Binning::fit(feature, &rows, past.estimates)).collect();
        let table = Table::new(&binnings, past.features, rows.iter().copied());

        let each: Vec<f64> = rows.iter().map(|&row| past.y[row] - past.estimates[row]).collect();
        let mut sorted = each.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        let errors = (0..GRADES).map(|grade| sorted[(2 * grade + 1) * sorted.len() / (2 * GRADES)]).collect();
        let answer = |(error, &row): (&f64, &usize)| {
            let grade = sorted.partition_point(|other| other < error) * GRADES / sorted.len();
            (grade + GRADES * usize::from(past.is_exact[row])) as u16
        };
        let answers = each.iter().zip(&rows).map(answer).collect();

        let (examples, cutter) = (examples(&each, |place| past.is_exact[rows[place]]), Cutter::new(&table, &binnings));
        let (mut stages, mut sizes) = (Vec::new(), Vec::new());
        for (index, &known) in steps.iter().enumerate() {
            let projects = rows.partition_point(|&row| row < known);
            sizes.extend(std::iter::repeat_n(projects, TREES[index.min(1)]));
            stages.push(Stage { trees: sizes.len(), projects });
        }
        sizes.extend([rows.len(); TREES[2]]);
        let tree = |(index, &projects): (usize, &usize)| {
            let (mut rng, share) = (seed.split("sample").nth(index).rng(), SHARE.min(MAX_EXAMPLES / projects as f64));
            let sample = examples[..projects].iter().copied().filter(|_| rng.random::<f32>() < share as f32);
            Tree::grow(&cutter, sample.collect(), seed.nth(index))
        };
        let trees = sizes.par_iter().enumerate().map(tree).collect();
        Some((Self { binnings, table, answers, errors, trees, leaves: OnceLock::new() }, stages))
    }

    /// The whole forest.
    pub fn latest(&self) -> Stage {
        Stage { trees: self.trees.len(), projects: self.answers.len() }
    }

    /// The quantiles at `chances`, which ascend, of each project at `rows` of `features`. `exact` gives a project's error
    /// if it takes exactly its expert's estimate, unless it has none.
    pub fn quantiles(
        &self,
        stage: Stage,
        (features, rows): (&[Feature], &[usize]),
        exact: impl Fn(usize) -> Option<f64> + Sync,
        chances: &[f64],
    ) -> Vec<Vec<Quantile>> {
        const ROWS_AT_ONCE: usize = 512;
        // Threads that waited here for one that shares out the work could be handed that work themselves.
        let index = || self.trees.iter().map(|tree| Leaves::new(tree, &self.table)).collect();
        let members: &Vec<Leaves> = self.leaves.get_or_init(index);
        let some = |rows: &[usize]| {
            let table = Table::new(&self.binnings, features, rows.iter().copied());
            let mut pools = vec![[0.0f32; 2 * GRADES]; rows.len()];
            for (tree, members) in self.trees.iter().zip(members).take(stage.trees) {
                for (pool, leaf) in pools.iter_mut().zip(tree.leaves(&table)) {
                    let members = members.of(leaf, stage.projects);
                    let weight = 1.0 / members.len() as f32;
                    members
                        .iter()
                        .for_each(|&row| pool[usize::from(self.answers[usize::from(row)]) % (2 * GRADES)] += weight);
                }
            }
            pools.iter().zip(rows).map(|(pool, &row)| self.read(pool, exact(row), chances)).collect::<Vec<_>>()
        };
        rows.par_chunks(ROWS_AT_ONCE).flat_map_iter(some).collect()
    }

    /// The quantiles of a `pool`, which has the weight of each answer.
    fn read(&self, pool: &[f32], exact: Option<f64>, chances: &[f64]) -> Vec<Quantile> {
        let (inexact, exacts) = pool.split_at(GRADES);
        let of_exact: f32 = exacts.iter().sum();
        let total = f64::from(of_exact + inexact.iter().sum::<f32>());
        let place_of_exact = exact.map(|exact| self.errors.partition_point(|&error| error < exact));
        let (mut quantiles, mut below) = (Vec::with_capacity(chances.len()), 0.0);
        let mut add = |weight: f32, quantile: Quantile| {
            below += f64::from(weight);
            while weight > 0.0 && chances.get(quantiles.len()).is_some_and(|chance| chance * total <= below) {
                quantiles.push(quantile);
            }
        };
        for (grade, &error) in self.errors.iter().enumerate() {
            if place_of_exact == Some(grade) {
                add(of_exact, Quantile::Exact);
            }
            add(inexact[grade] + if exact.is_some() { 0.0 } else { exacts[grade] }, Quantile::Error(error));
        }
        let highest =
            if place_of_exact == Some(GRADES) { Quantile::Exact } else { Quantile::Error(self.errors[GRADES - 1]) };
        quantiles.resize(chances.len(), highest);
        quantiles
    }

    pub fn check(&self) -> Result<()> {
        self.table.check(self.answers.len(), self.binnings.len())?;
        let is_sound = self.errors.len() == GRADES
            && self.answers.len() <= MAX_PROJECTS
            && self.trees.iter().all(|tree| tree.is_sound(self.binnings.len()));
        Error::unless_sound(is_sound, "its forest's parts do not fit together")
    }
}
