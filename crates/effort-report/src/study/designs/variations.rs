//! A main task against its variations, on the same test projects.

use effort_core::{
    exhibit::{Axis, Chart, Exhibit, Mark, Table},
    measures::Measure,
};
use effort_study::{
    Change, Window,
    stats::{Conclusion, Leaderboard, Scorecard, Versus},
};

use super::view::View;
use crate::{
    block::Block,
    figure::{self, RatioLabels, RatioRow},
    study::{
        answer::ratio_with_interval,
        cells::{self, VERSUS},
        words::{count, list, marked},
    },
};

/// Variations of one kind, each with what a reader calls it.
type Named<'a> = Vec<(String, &'a Leaderboard<'a>)>;

impl<'a> View<'a> {
    fn named(&self, name: impl Fn(&Change) -> Option<String>) -> Named<'a> {
        self.variations.iter().filter_map(|&(change, board)| Some((name(change)?, board))).collect()
    }

    /// A model on a variation against itself on the main task.
    fn change(&self, own: &Scorecard, variation: &Leaderboard) -> Option<Versus> {
        Some(Versus::on_units(&variation.scorecard(&own.model.name)?.errors, &own.errors, self.rope))
    }

    /// The most accurate held-out model that ran on one of `variations`.
    fn best_on(&self, variations: &Named) -> Option<&'a Scorecard<'a>> {
        self.board.scorecards.iter().filter(|own| ran_on(own, variations)).min_by_key(|own| own.has_seen)
    }

    /// Each model on each variation. The ratio is to the same model on the main task.
    fn table(&self, title: &str, what: &str, variations: &Named) -> Block {
        let mut table = Table::new(format!("{}: {title}", self.name), ["model", what, "MAE"].into_iter().chain(VERSUS));
        for own in &self.board.scorecards {
            for (name, board) in variations {
                let Some((varied, change)) = board.scorecard(&own.model.name).zip(self.change(own, board)) else {
                    continue;
                };
                let names =
                    [marked(own.model, own.has_seen).into(), name.as_str().into(), varied.score(Measure::Mae).into()];
                table.push(names.into_iter().chain(cells::versus(&change)));
            }
        }
        Block::Table(table).folded_if(|_| true)
    }

    /// MAE against the number of training projects, on the main task and on `variations`.
    fn curves(&self, title: &str, label: &str, variations: &Named) -> Block {
        let boards = variations.iter().map(|&(_, board)| board).chain([self.board]);
        let mut boards: Vec<(usize, &Leaderboard)> = boards.map(|board| (board.task.history_size(), board)).collect();
        boards.sort_by_key(|&(size, _)| size);
        let mut chart = Chart::new(format!("{}: {title}", self.name), Axis::log(label), self.mae_axis());
        for own in self.few(|own| ran_on(own, variations)) {
            let mae = |board: &Leaderboard| board.scorecard(&own.model.name)?.score(Measure::Mae);
            let points: Vec<_> = boards.iter().filter_map(|&(size, board)| Some((size as f64, mae(board)?))).collect();
            let name = marked(own.model, own.has_seen);
            chart = chart.with(&name, Mark::Line, points.clone()).with(name, Mark::Points, points);
        }
        Exhibit::Chart(chart).into()
    }

    fn ratios(&self, title: &str, axis: &str, rows: Vec<(String, Versus)>) -> Block {
        let rows: Vec<_> =
            rows.into_iter().map(|(name, versus)| RatioRow { name, versus, others: Vec::new() }).collect();
        let svg = figure::ratios(&rows, &RatioLabels { axis, others: ("", &[]) }, self.rope);
        Block::figure(&format!("{}: {title}", self.name), svg)
    }
}

fn ran_on(own: &Scorecard, variations: &Named) -> bool {
    variations.iter().any(|(_, board)| board.scorecard(&own.model.name).is_some())
}

pub fn learning_curve(view: &View) -> Vec<Block> {
    let sizes = view.named(|change| if let Change::History(size) = change { Some(size.to_string()) } else { None });
    let Some(best) = view.best_on(&sizes) else { return Vec::new() };
    let ratios = sizes.iter().filter_map(|(size, board)| Some((size, view.change(best, board)?.ratio.value())));
    let ratios = list(ratios.map(|(size, ratio)| format!("{} with {size}", figure::ratio_text(ratio))));
    let (name, model, all) = (&view.name, &best.model.name, view.board.task.history_size());
    vec![
        Block::Text(format!(
            "On {name}, {model} has {all} projects to learn from. With fewer, its error is multiplied by {ratios}."
        )),
        view.curves("error by size of history", "training projects", &sizes),
        view.table("each size of history against all of it", "projects", &sizes),
    ]
}

pub fn windows(view: &View) -> Vec<Block> {
    let describe =
        |window: Window| window.length().map_or("all the past".to_owned(), |length| format!("the latest {length}"));
    let windows = view.named(|change| if let &Change::Window(window) = change { Some(describe(window)) } else { None });
    let Some((best, own)) = view.best_on(&windows).zip(view.board.task.about.window) else { return Vec::new() };
    let changes = windows.iter().filter_map(|(window, board)| Some((window, view.change(best, board)?)));
    let ratios = list(changes.map(|(window, change)| format!("{} with {window}", ratio_with_interval(&change))));
    let (name, model, own) = (&view.name, &best.model.name, describe(own));
    vec![
        Block::Text(format!("On {name}, {model} learns from {own}. Its error is multiplied by {ratios}.")),
        view.curves("error by length of window", "training projects (the mean, for a growing window)", &windows),
        view.table(&format!("each window against {own}"), "window", &windows),
    ]
}

pub fn inputs(view: &View) -> Vec<Block> {
    let inputs = view.named(|change| if let Change::Without(input) = change { Some(input.clone()) } else { None });
    let Some(best) = view.best_on(&inputs) else { return Vec::new() };
    let changes = inputs.iter().filter_map(|(input, board)| Some((input.clone(), view.change(best, board)?)));
    let mut changes: Vec<(String, Versus)> = changes.collect();
    changes.sort_by(|a, b| b.1.ratio.value().total_cmp(&a.1.ratio.value()));
    let (name, model) = (&view.name, &best.model.name);
    let (input, most) = &changes[0];
    let mut said = format!(
        "On {name}, {model} misses {input} most: without it, its error is {} times as large.",
        ratio_with_interval(most)
    );
    let needed = inputs.iter().filter(|(_, board)| board.scorecard(model).is_none()).map(|(input, _)| input);
    said.extend(
        Some(list(needed)).filter(|names| !names.is_empty()).map(|names| format!(" It does not run without {names}.")),
    );
    vec![
        Block::Text(said),
        view.ratios(&format!("{model} without each input"), "MAE without the input, over that with all", changes),
        view.table("without each input against with all", "without", &inputs),
    ]
}

pub fn companies(view: &View) -> Vec<Block> {
    let others = view.named(|change| if let Change::TrainedOn(other) = change { Some(other.clone()) } else { None });
    let Some(((other, board), best)) = others.first().zip(view.best_on(&others)) else { return Vec::new() };
    let changes = view
        .board
        .scorecards
        .iter()
        .filter_map(|own| Some((marked(own.model, own.has_seen), view.change(own, board)?)));
    let changes: Vec<(String, Versus)> = changes.collect();
    let tally = |conclusion| changes.iter().filter(|(_, change)| change.conclusion() == conclusion).count();
    let said = format!(
        "On {}, {} has {} times the error when it learns from {other} and not from the dataset's own projects. Of {}, that \
         is shown to be worse for {} and better for {}.",
        view.name,
        best.model.name,
        view.change(best, board).map_or_default(|change| ratio_with_interval(&change)),
        count(changes.len(), "model"),
        tally(Conclusion::Worse),
        tally(Conclusion::Better),
    );
    let notes = board.task.about.notes.iter().filter(|note| !view.board.task.about.notes.contains(note));
    let notes = format!("{}: {}.", board.task.name, Vec::from_iter(notes.cloned()).join("; "));
    vec![
        Block::Text(said),
        view.ratios(&format!("trained on {other}"), "cross-company MAE over within-company MAE", changes),
        view.table("cross-company against within-company", "trained on", &others),
        Block::Aside(notes),
    ]
}
