//! One target across all datasets.

use effort_core::{
    Target,
    exhibit::{Cell, Exhibit, Table, significant},
    measures::Measure,
};
use effort_study::{
    Outcome, Results,
    stats::{ALPHA, Analysis, Board, Exclusion, Place, Ranked, Ranking},
};

use super::{
    answer, dataset,
    words::{self, count, list, marked},
};
use crate::{
    figure::{self, Row, Square, Tone},
    page::{Block, Part},
    tables::{Columns, tabulate},
};

const KEY: &str = "SA is how much smaller the mean absolute error is than that of guessing another project's value; low \
    and high bound its 95% bootstrap interval. A p-value is Wilcoxon's, with Holm's correction, against the best model or \
    the best trivial baseline. The test is paired, so it can part two models whose intervals overlap. Models in one \
    Scott-Knott group are alike. MMRE rewards underestimates, and does not rank.";

pub struct Overview<'a> {
    analysis: &'a Analysis<'a>,
    pub target: Target,
    pub ranking: Ranking<'a>,
}

impl<'a> Overview<'a> {
    /// Nothing, if no model estimated the target.
    pub fn of(analysis: &'a Analysis<'a>, target: Target) -> Option<Self> {
        analysis.boards_of(target).next().map(|_| Self { analysis, target, ranking: analysis.ranking(target) })
    }

    pub fn title(&self) -> &'static str {
        match self.target {
            Target::Effort => "Effort",
            Target::Duration => "Duration",
        }
    }

    /// The dataset whose own ranking is the whole answer, unless several count.
    pub fn sole_board(&self) -> Option<&'a Board<'a>> {
        match self.ranking.boards[..] {
            [] => self.analysis.boards_of(self.target).next(),
            [board] => Some(board),
            _ => None,
        }
    }

    /// The ranking, that of the models which ran on only some datasets, and the notes on both.
    pub fn tables(&self) -> Vec<Exhibit> {
        let main = self.sole_board().map_or_else(|| self.across(), dataset::ranking);
        let tables = [main, self.partial()].into_iter().filter(|table| !table.rows.is_empty());
        let mut exhibits: Vec<Exhibit> = tables.map(Exhibit::Table).collect();
        let excluded = self.ranking.excluded.iter().map(|(board, why)| {
            let why = match why {
                Exclusion::Overlaps(other) => format!("shares projects with {}", other.name),
                Exclusion::Synthetic => "is synthetic".to_owned(),
                Exclusion::NoSpread => "has no SA, as its test projects do not differ".to_owned(),
            };
            format!("{} {why}", board.task.name)
        });
        let mut notes = Vec::new();
        if !self.ranking.excluded.is_empty() && self.analysis.boards_of(self.target).count() > 1 {
            notes
                .push(format!("Left out of the ranking across datasets: {}.", excluded.collect::<Vec<_>>().join("; ")));
        }
        if self.analysis.boards_of(self.target).flat_map(|board| &board.places).any(|place| place.has_seen) {
            notes.push(format!("{}.", words::SEEN));
        }
        exhibits.extend(notes.into_iter().map(words::wrapped));
        exhibits
    }

    fn across(&self) -> Table {
        let mean = |ranked: &Ranked, measure| Cell::percent(ranked.mean(|place| place.score(measure)));
        let coverage = format!("{} coverage", self.analysis.results.provenance.level);
        let columns: Columns<Ranked> = &[
            ("model", &|ranked| marked(ranked.model, ranked.has_seen()).into()),
            ("mean SA", &|ranked| Cell::percent(ranked.sa.value)),
            ("low", &|ranked| Cell::percent(ranked.sa.interval.map(|interval| interval.lower))),
            ("high", &|ranked| Cell::percent(ranked.sa.interval.map(|interval| interval.upper))),
            ("mean rank", &|ranked| ranked.mean_rank.into()),
            ("MMRE", &|ranked| mean(ranked, Measure::Mmre)),
            ("PRED(25)", &|ranked| mean(ranked, Measure::Pred25)),
            ("group", &|ranked| ranked.comparison.group.into()),
            ("p best", &|ranked| ranked.comparison.with_best.map(|contrast| contrast.p).into()),
            ("vs baseline", &|ranked| dataset::verdict(ranked.model, &ranked.comparison)),
            (&coverage, &|ranked| Cell::percent(ranked.mean(|place| Some(place.coverage?.share)))),
        ];
        let synthetic = if self.ranking.boards[0].task.is_synthetic() { "synthetic " } else { "" };
        let title = format!("Ranking of {} across {synthetic}datasets", self.target);
        dataset::numbered(tabulate(title, &self.ranking.models, columns))
    }

    /// Each model that the main ranking lacks, among all that ran on its datasets.
    fn partial(&self) -> Table {
        let is_ranked = |name: &str| {
            self.sole_board().map_or(self.ranking.position(name).is_some(), |board| board.place(name).is_some())
        };
        let models = self.analysis.results.models.iter().filter(|model| !is_ranked(&model.name));
        let rankings = models.filter_map(|model| {
            let ranking = self.analysis.ranking_around(self.target, &model.name);
            let datasets: Vec<_> = ranking.boards.iter().map(|board| words::dataset(board.task)).collect();
            Some((ranking.position(&model.name)?, ranking, datasets))
        });
        let mut rows: Vec<_> = rankings.collect();
        rows.sort_by(|a, b| (b.2.len(), &a.2, a.0).cmp(&(a.2.len(), &b.2, b.0)));
        let all = || self.ranking.boards.iter().map(|board| words::dataset(board.task));
        let describe = |datasets: &Vec<String>| {
            let lacking: Vec<String> = all().filter(|name| !datasets.contains(name)).collect();
            let is_subset = all().count() == datasets.len() + lacking.len();
            if is_subset && lacking.len() + 1 < datasets.len() {
                format!("all but {}", list(lacking))
            } else {
                datasets.join(", ")
            }
        };
        let title = format!("Ranking of {} for models that ran on only some datasets", self.target);
        let mut table = Table::new(title, ["model", "mean SA", "rank", "of", "best there", "its SA", "datasets"]);
        for (row, ranking, datasets) in &rows {
            let (own, best) = (&ranking.models[*row], ranking.best.map(|best| &ranking.models[best]));
            table.push([
                marked(own.model, own.has_seen()).into(),
                Cell::percent(own.sa.value),
                (row + 1).into(),
                ranking.models.len().into(),
                best.map(|best| &*best.model.name).into(),
                Cell::percent(best.map(|best| best.sa.value)),
                describe(datasets).into(),
            ]);
        }
        table
    }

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
        blocks.push(Block::Text(KEY.to_owned()));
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
    fn rows(&self) -> Vec<Row<(effort_study::stats::Score, Option<f64>)>> {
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
        let names: Vec<&str> = leaders.iter().map(|model| &*model.name).collect();
        let text = format!(
            "Each family is stood for by one model, chosen before any result was seen. On {}, Friedman's test finds {} \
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
        let names: Vec<String> = boards.iter().map(|(board, mark)| words::dataset(board.task) + mark).collect();
        let key =
            "A dash is a dataset that the model does not apply to, and a star one that is left out of the ranking.";
        [
            Block::figure("SA of each model on each dataset, in percent", figure::heat_map(&names, &rows)),
            Block::Text(key.into()),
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

/// A row for each reason why models did not run, with those models and datasets.
pub fn excuses(results: &Results) -> Vec<Exhibit> {
    let mut rows: Vec<(&str, String, Vec<&str>)> = Vec::new();
    for run in results.models.iter().flat_map(|model| results.runs.iter().filter(|run| run.model == model.name)) {
        let Some(why) = run.outcome.excuse() else { continue };
        match rows.iter_mut().find(|row| row.0 == run.model && row.1 == why) {
            Some(row) => row.2.push(&run.dataset),
            None => rows.push((&run.model, why, vec![&run.dataset])),
        }
    }
    let mut table = Table::new("Models that did not run", ["model", "why", "datasets"]);
    rows.into_iter()
        .for_each(|(model, why, datasets)| table.push([model.into(), why.into(), datasets.join(", ").into()]));
    if table.rows.is_empty() { Vec::new() } else { vec![table.into()] }
}
