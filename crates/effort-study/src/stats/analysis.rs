//! The statistics of a finished study.

use effort_core::{Seed, Target};
use rayon::prelude::*;

use super::{Board, Ranking};
use crate::Results;

/// Every model's scores and tests on every dataset. They depend on the results and their seed alone.
#[derive(Clone, Debug)]
pub struct Analysis<'a> {
    /// What is analysed.
    pub results: &'a Results,
    /// One for each dataset and target that some model estimated, in the study's order.
    pub boards: Vec<Board<'a>>,
}

impl<'a> Analysis<'a> {
    /// Scores and tests `results`, on the threads of the current rayon pool.
    pub fn of(results: &'a Results) -> Self {
        let boards = results.tasks.par_iter().flat_map(|task| [(task, Target::Effort), (task, Target::Duration)]);
        let boards = boards.filter_map(|(task, target)| Board::of(results, task, target, seed(results)));
        Self { results, boards: boards.collect() }
    }

    /// The boards of one target.
    pub fn boards_of(&self, target: Target) -> impl Iterator<Item = &Board<'a>> + Clone {
        self.boards.iter().filter(move |board| board.target == target)
    }

    /// The ranking across datasets.
    pub fn ranking(&self, target: Target) -> Ranking<'_> {
        Ranking::of(self.boards_of(target), seed(self.results))
    }

    /// The ranking across those datasets that one model ran on.
    pub fn ranking_around(&self, target: Target, model: &str) -> Ranking<'_> {
        Ranking::of(self.boards_of(target).filter(|board| board.place(model).is_some()), seed(self.results))
    }
}

fn seed(results: &Results) -> Seed {
    results.provenance.seed.split("bootstrap")
}
