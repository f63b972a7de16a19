//! Each dataset on its own.

use effort_core::{
    exhibit::{Axis, Chart, Exhibit, Mark, Table, significant},
    measures::Measure,
    summary::{median, range},
};
use effort_study::{
    Rope, Task,
    stats::{Analysis, Leaderboard, Scorecard, Versus},
};

use super::{
    cells::{self, VERSUS, bounded, is_percentage, numbered, row, verdict},
    findings::{self, Finding},
    words::{self, count, marked},
};
use crate::{
    block::{Block, Part},
    figure,
    tables::{Columns, tabulate},
};

pub fn part(analysis: &Analysis) -> Part {
    let dataset = |task: &Task| {
        let mut blocks = summary(task);
        for board in analysis.boards.iter().filter(|board| board.task.name == task.name) {
            let results = results(board, analysis.results.question.rope);
            if board.target == task.projects.target() {
                blocks.extend(results);
            } else {
                blocks.push(Block::Folded(Part { title: "Duration".into(), blocks: results }));
            }
        }
        Block::Part(Part { title: words::dataset(task), blocks })
    };
    Part { title: "Datasets".to_owned(), blocks: analysis.results.main_tasks().map(dataset).collect() }
}

fn summary(task: &Task) -> Vec<Block> {
    let Task { projects, about, .. } = task;
    let sentence = |text: &str| format!("{}.", text.trim_end_matches('.'));
    let (rows, inputs) = (count(projects.len(), "project"), count(projects.inputs().columns().len(), "input"));
    let mut said: Vec<String> = (!about.summary.is_empty()).then(|| sentence(&about.summary)).into_iter().collect();
    said.push(format!("{rows} with {inputs}."));
    for target in task.targets() {
        let values = || (0..projects.len()).filter_map(|index| projects.outcome(target, index));
        let ((low, high), middle) = (range(values()), median(values()));
        if middle.is_finite() {
            let [low, high, middle] = [low, high, middle].map(|value| significant(value, 3));
            let unit = words::unit(task, target).map_or_default(|unit| format!(" {unit}"));
            said.push(format!("The values of {target} run from {low} to {high}{unit}, with a median of {middle}."));
        }
    }
    said.push(format!("Split: {}, in {}.", about.split, count(task.folds.len(), "fold")));
    let notes = about.notes.iter().map(|note| sentence(note));
    let citation = about.citation.iter().map(|citation| format!("Source: {}", sentence(citation)));
    let details = notes.chain(citation).collect::<Vec<_>>().join(" ");
    [Block::Text(said.join(" "))].into_iter().chain((!details.is_empty()).then_some(Block::Aside(details))).collect()
}

fn results(board: &Leaderboard, rope: Rope) -> Vec<Block> {
    let Leaderboard { task, target, scorecards, .. } = board;
    let errors: Vec<_> = scorecards.iter().map(|scorecard| row(scorecard, &scorecard.errors[..])).collect();
    let boxes = figure::boxes(&words::with_unit("absolute error", task, *target), &errors);
    let (relative, other): (Vec<_>, Vec<_>) = Measure::ALL.into_iter().partition(|&measure| is_percentage(measure));
    let tables = [
        chances(board, rope),
        tests(board),
        measures(board, "Measures", &other),
        measures(board, "Relative measures", &relative),
    ];
    let tables = tables.into_iter().filter(|table| !table.rows.is_empty());
    let key = "A12 is the chance that the model's error exceeds the other's. The effect size is that of SA, against \
               guessing. The file scores.csv has the interval of every measure.";
    let tables = tables.map(Block::Table).chain([Block::Aside(key.to_owned())]).collect();
    let mut said = vec![findings::opening_on_one(board) + "."];
    said.extend(findings::on_one(board).iter().map(Finding::brief));
    said.extend(words::dagger([board]).map(|note| note + "."));
    vec![
        Block::Text(said.join(" ")),
        Block::figure(&format!("Errors in {target}: quartiles, 5% to 95%, and the mean"), boxes),
        Exhibit::Chart(against_actual(board)).into(),
        Block::Folded(Part { title: format!("Tests and all measures of {target}"), blocks: tables }),
    ]
}

/// The estimates of the best model, over those of the baseline.
fn against_actual(Leaderboard { task, target, scorecards, best, baseline, .. }: &Leaderboard) -> Chart {
    let axis = |what: &str| Axis::log(words::with_unit(&format!("{what} {target}"), task, *target));
    let chart = Chart::new(format!("Predicted against actual {target}"), axis("actual"), axis("predicted"));
    let best = best.unwrap_or(0);
    let shown = [best].into_iter().chain(baseline.filter(|&baseline| baseline != best)).map(|row| &scorecards[row]);
    let chart = shown.fold(chart, |chart, scorecard| {
        let points = scorecard.trial.of(*target).map(|prediction| (prediction.actual, prediction.predicted));
        chart.with(marked(scorecard.model, scorecard.has_seen), Mark::Points, points)
    });
    let (low, high) = range(scorecards[best].trial.of(*target).map(|prediction| prediction.actual));
    chart.with("exact", Mark::Dashed, [(low, low), (high, high)])
}

fn chances(board: &Leaderboard, rope: Rope) -> Table {
    let reference = board.reference();
    let title =
        format!("Chances in {} against {} on {}", board.target, reference.model.name, words::dataset(board.task));
    let mut table = Table::new(title, ["model"].into_iter().chain(VERSUS));
    for own in board.scorecards.iter().filter(|own| own.model != reference.model) {
        let versus = cells::versus(&Versus::on_units(&own.errors, &reference.errors, rope));
        table.push([marked(own.model, own.has_seen).into()].into_iter().chain(versus));
    }
    table
}

fn tests(board: &Leaderboard) -> Table {
    let columns: Columns<Scorecard> = &[
        ("model", &|scorecard| marked(scorecard.model, scorecard.has_seen).into()),
        ("MAE", &|scorecard| scorecard.score(Measure::Mae).into()),
        ("low", &|scorecard| bounded(scorecard, Measure::Mae)[1].into()),
        ("high", &|scorecard| bounded(scorecard, Measure::Mae)[2].into()),
        ("SA", &|scorecard| cells::score(Measure::Sa, scorecard.score(Measure::Sa))),
        ("effect size", &|scorecard| board.effect(scorecard).into()),
        ("group", &|scorecard| scorecard.comparison.group.into()),
        ("p best", &|scorecard| scorecard.comparison.with_best.map(|contrast| contrast.p).into()),
        (cells::FAVOURED, &|scorecard| cells::favoured_on(board, scorecard)),
        ("A12 best", &|scorecard| scorecard.comparison.with_best.map(|contrast| contrast.a12).into()),
        ("p baseline", &|scorecard| scorecard.comparison.with_baseline.map(|contrast| contrast.p).into()),
        ("A12 baseline", &|scorecard| scorecard.comparison.with_baseline.map(|contrast| contrast.a12).into()),
        ("vs baseline", &|scorecard| verdict(&scorecard.comparison, board.baseline.is_some())),
    ];
    numbered(tabulate(
        format!("Tests of {} on {}", board.target, words::dataset(board.task)),
        &board.scorecards,
        columns,
    ))
}

fn measures(board: &Leaderboard, title: &str, measures: &[Measure]) -> Table {
    let title = format!("{title} of {} on {}", board.target, words::dataset(board.task));
    let mut table = Table::new(title, ["model"].into_iter().chain(measures.iter().map(|measure| measure.label())));
    for scorecard in &board.scorecards {
        let scores = measures.iter().map(|&measure| cells::score(measure, scorecard.score(measure)));
        table.push([marked(scorecard.model, scorecard.has_seen).into()].into_iter().chain(scores));
    }
    table
}
