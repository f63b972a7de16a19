//! The part of the page on one target across all datasets.

use effort_core::{
    Target,
    exhibit::{Cell, Table, significant},
    measures::Measure,
};
use effort_study::{
    Outcome,
    stats::{ALPHA, Board, Place, Ranked, Score},
};

use super::{
    answer, dataset,
    ranking::Overview,
    words::{self, count, marked},
};
use crate::{
    figure::{self, Row, Square, Tone},
    page::{Block, Part},
};

const KEY: &str = "SA is how much smaller the mean absolute error is than that of guessing another project's value; low \
    and high bound its 95% bootstrap interval. A p-value is Wilcoxon's, with Holm's correction, against the best model or \
    the best trivial baseline. The test is paired, so it can part two models whose intervals overlap. Models in one \
    Scott-Knott group are alike. MMRE rewards underestimates, and does not rank.";

impl Overview<'_> {
    pub fn part(&self) -> Part {
        let mut blocks: Vec<Block> = Vec::new();
        if self.target == Target::Duration {
            blocks.extend(answer::findings(self).into_iter().map(Block::from));
        }
        let label = if self.sole_board().is_some() { "SA (%)" } else { "mean SA (%)" };
        let rows = self.rows();
        if !rows.is_empty() {
            let scores: Vec<_> = rows.iter().map(|row| row.with(row.value.0)).collect();
            let title = "Accuracy, with its 95% interval";
            blocks.push(Block::figure(
                title,
                figure::intervals(&format!("{label}: 0 is guessing, 100 is exact"), &scores),
            ));
        }
        blocks.extend(self.tables().into_iter().map(Block::from));
        blocks.push(Block::Aside(KEY.to_owned()));
        blocks.extend(self.families());
        if self.analysis.boards_of(self.target).count() > 1 {
            blocks.extend(self.heat_map());
        }
        let timed: Vec<_> = rows.iter().filter_map(|row| Some(row.with((row.value.1?, row.value.0.value)))).collect();
        // One fit gives both targets, so its time is shown once.
        if timed.len() > 1 && self.target == Target::Effort {
            blocks.push(Block::figure("Accuracy against fitting time, tuning included", figure::cost(label, &timed)));
        }
        blocks.extend(self.coverage());
        Part { title: self.title().to_owned(), blocks }
    }

    /// Each ranked model's SA, and the seconds of a fit.
    fn rows(&self) -> Vec<Row<(Score, Option<f64>)>> {
        let on_one =
            |place: &Place| Some(dataset::row(place, (*place.scores.get(&Measure::Sa)?, place.trial.seconds())));
        let across = |ranked: &Ranked| Row {
            name: marked(ranked.model, ranked.has_seen()),
            tone: Tone::of(ranked.model, &ranked.comparison),
            value: (ranked.sa, ranked.mean(|place| place.trial.seconds())),
        };
        match self.sole_board() {
            Some(board) => board.places.iter().filter_map(on_one).collect(),
            None => self.ranking.models.iter().map(across).collect(),
        }
    }

    fn families(&self) -> Vec<Block> {
        let Some((leaders, test)) = self.ranking.families() else { return Vec::new() };
        let names: Vec<String> = leaders.iter().map(|ranked| marked(ranked.model, ranked.has_seen())).collect();
        let text = format!(
            "One model stands for each family, chosen before any result was seen. On {}, Friedman's test finds {} \
             among these {} (χ² = {}, p = {}). A bar joins those that Nemenyi's test cannot tell apart.",
            count(self.ranking.boards.len(), "dataset"),
            if test.p < ALPHA { "a difference" } else { "no difference" },
            names.len(),
            significant(test.statistic, 3),
            significant(test.p, 2),
        );
        let title = "Critical difference of the families' mean ranks";
        vec![Block::figure(title, figure::critical_difference(&names, &test)), Block::Text(text)]
    }

    fn heat_map(&self) -> [Block; 2] {
        let results = self.analysis.results;
        let excluded = self.ranking.excluded.iter().map(|(board, _)| (*board, " *"));
        let boards: Vec<_> = self.ranking.boards.iter().map(|board| (*board, "")).chain(excluded).collect();
        let ran =
            results.models.iter().filter(|model| boards.iter().any(|(board, _)| board.place(&model.name).is_some()));
        let mut models: Vec<&str> = ran.map(|model| &*model.name).collect();
        models.sort_by_key(|model| self.ranking.position(model).unwrap_or(usize::MAX));
        let square = |board: &Board, model: &str| {
            let scored =
                |place: &Place| Some(Square::Scored { sa: place.score(Measure::Sa)?, has_seen: place.has_seen });
            let failed =
                results.run(&board.task.name, model).is_some_and(|run| matches!(run.outcome, Outcome::Failed(_)));
            board.place(model).and_then(scored).unwrap_or(if failed { Square::Failed } else { Square::Absent })
        };
        let row = |model: &&str| (model.to_string(), boards.iter().map(|(board, _)| square(board, model)).collect());
        let rows: Vec<(String, Vec<Square>)> = models.iter().map(row).collect();
        let best = |board: &Board| board.places[board.best.unwrap_or(0)].score(Measure::Sa).unwrap_or(0.0);
        let names: Vec<_> =
            boards.iter().map(|(board, mark)| (words::dataset(board.task) + mark, best(board))).collect();
        let key =
            "A dash is a dataset that the model does not apply to, and a star one that is left out of the ranking.";
        [
            Block::figure("SA of each model on each dataset, in percent", figure::heat_map(&names, &rows)),
            Block::Aside(key.into()),
        ]
    }

    /// How the prediction intervals did, of the models that have them.
    fn coverage(&self) -> Option<Block> {
        let header = ["model", "dataset", "projects", "promised", "held the actual value", "median of upper / lower"];
        let mut table = Table::new("Prediction intervals", header);
        let results = self.analysis.results;
        for model in &results.models {
            for board in self.analysis.boards_of(self.target) {
                let Some(place) = board.place(&model.name) else { continue };
                let Some(coverage) = place.coverage else { continue };
                // Another program does not say which level its bounds are at.
                let level = model.intervals.then(|| results.provenance.level.share());
                let (name, dataset) = (marked(model, place.has_seen).into(), words::dataset(board.task).into());
                let figures = [Cell::percent(level), Cell::percent(coverage.share), coverage.width.into()];
                table.push([name, dataset, board.projects.into()].into_iter().chain(figures));
            }
        }
        (!table.rows.is_empty()).then(|| Block::Table(table).folded_if(|rows| rows > 40))
    }
}
