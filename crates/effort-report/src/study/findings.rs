//! What the rankings and Wilcoxon's tests show, in plain words.

use std::fmt;

use effort_core::{exhibit::significant, measures::Measure, summary::mean};
use effort_study::{
    ComparedModel, Origin,
    stats::{Comparison, Leaderboard, ROUNDING, Ranked, Ranking, Verdict, can_tell_apart},
};

use super::{
    overview::Overview,
    words::{self, count, list, marked, percent},
};

/// A sentence without its full stop, and the models that it is about, if it does not name them.
pub struct Finding {
    claim: String,
    models: Vec<String>,
}

impl Finding {
    fn plain(claim: impl Into<String>) -> Self {
        Self { claim: claim.into(), models: Vec::new() }
    }

    /// "2 models are worse", from a predicate for one model and one for several. Nothing is said of no model.
    fn of(models: Vec<String>, [one, several]: [&str; 2], rest: &str) -> Option<Self> {
        let verb = if models.len() == 1 { one } else { several };
        (!models.is_empty()).then(|| Self { claim: format!("{} {verb} {rest}", count(models.len(), "model")), models })
    }

    /// The sentence, with the names only if they are few.
    pub fn brief(&self) -> String {
        if self.models.len() > 5 { format!("{}.", self.claim) } else { self.to_string() }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}.", self.claim, if self.models.is_empty() { "" } else { ": " }, list(&self.models))
    }
}

/// The opening sentence, and the model that it calls the most accurate.
pub fn most_accurate<'a>(overview: &Overview<'a>) -> (String, Option<&'a ComparedModel>) {
    if let Some(board) = overview.sole_board() {
        return (opening_on_one(board), Some(board.scorecards[board.best.unwrap_or(0)].model));
    }
    let Ranking { boards, models, best, .. } = &overview.ranking;
    if models.is_empty() {
        return (format!("No model estimated {} on every dataset, so none is the best", overview.target), None);
    }
    let best = best.unwrap_or(0);
    let first = if held_out_lead(&models[0], &models[best]).is_some() { 0 } else { best };
    let opening = format!(
        "Across {}, {} of {}: its error is on average {}",
        count(boards.len(), if boards[0].task.is_synthetic() { "synthetic dataset" } else { "dataset" }),
        claim_of(&rivals_across(models), first),
        overview.target,
        against_guessing(models[first].sa.value),
    );
    (opening, Some(models[first].model))
}

/// What the tests of the main ranking show.
pub fn findings(overview: &Overview) -> Vec<Finding> {
    match overview.sole_board() {
        Some(board) => on_one(board),
        None if overview.ranking.models.is_empty() => Vec::new(),
        None => across(&overview.ranking),
    }
}

pub fn opening_on_one(board: &Leaderboard) -> String {
    let Leaderboard { task, target, sample, scorecards, best, .. } = board;
    let (rivals, first) = (rivals_on_one(board), best.unwrap_or(0));
    let unit = words::unit(task, *target).map_or_default(|unit| format!(" {unit}"));
    let sa = scorecards[first].score(Measure::Sa).map_or_default(|sa| format!(", {}", against_guessing(sa)));
    let groups = (sample.units() < sample.projects()).then(|| format!(" in {}", count(sample.units(), "group")));
    format!(
        "On {} of {}{}, {} of {target}: its mean absolute error is {}{unit}{sa}",
        count(sample.projects(), "test project"),
        words::dataset(task),
        groups.unwrap_or_default(),
        claim_of(&rivals, first),
        significant(rivals[first].error, 4),
    )
}

pub fn on_one(board: &Leaderboard) -> Vec<Finding> {
    let Leaderboard { sample, guessing, best, baseline, .. } = board;
    let rivals = rivals_on_one(board);
    let unit = if sample.units() < sample.projects() { "group" } else { "project" };
    let mut said = verdicts(&rivals, *best, *baseline, sample.units(), unit);
    if let Some(guessing) = guessing {
        let lucky = rivals.iter().filter(|rival| rival.error >= guessing.lucky_mae).map(|rival| rival.name.clone());
        let luck = format!("One run of guessing in twenty reaches an SA of {}", percent(guessing.lucky_sa()));
        said.push(Finding::plain(luck));
        said.extend(Finding::of(lucky.collect(), ["does", "do"], "no better than that"));
    }
    said
}

fn across(Ranking { boards, models, best, baseline, .. }: &Ranking) -> Vec<Finding> {
    let rivals = rivals_across(models);
    let mut said = Vec::from_iter(held_out_lead(&models[0], &models[best.unwrap_or(0)]));
    said.extend(verdicts(&rivals, *best, *baseline, boards.len(), "dataset"));
    said
}

fn rivals_on_one<'a>(board: &Leaderboard<'a>) -> Vec<Rival<'a>> {
    let rivals = board.scorecards.iter().map(|scorecard| Rival {
        name: marked(scorecard.model, scorecard.has_seen),
        model: scorecard.model,
        error: scorecard.score(Measure::Mae).unwrap_or(f64::INFINITY),
        comparison: scorecard.comparison,
    });
    rivals.collect()
}

fn rivals_across<'a>(models: &[Ranked<'a>]) -> Vec<Rival<'a>> {
    let rivals = models.iter().map(|ranked| Rival {
        name: marked(ranked.model, ranked.has_seen()),
        model: ranked.model,
        error: 1.0 - ranked.sa.value,
        comparison: ranked.comparison,
    });
    rivals.collect()
}

/// That a model which has seen some of the datasets is ahead of the `best` on the others too, if it is.
fn held_out_lead(top: &Ranked, best: &Ranked) -> Option<Finding> {
    let unseen: Vec<usize> = (0..top.scorecards.len()).filter(|&dataset| !top.scorecards[dataset].has_seen).collect();
    let sa = |ranked: &Ranked| mean(unseen.iter().filter_map(|&dataset| ranked.scorecards[dataset].score(Measure::Sa)));
    let claim = format!(
        "{} also leads on the {} where it is held out, with a mean SA of {} against {} for {}. The tests take that \
         model as the best, since it is held out everywhere",
        top.model.name,
        count(unseen.len(), "dataset"),
        percent(sa(top)),
        percent(sa(best)),
        best.model.name,
    );
    (top.has_seen() && sa(top) > sa(best)).then(|| Finding::plain(claim))
}

fn against_guessing(sa: f64) -> String {
    format!("{} {} than that of guessing", percent(sa.abs()), if sa < 0.0 { "larger" } else { "smaller" })
}

/// A model among others, from the smallest error.
struct Rival<'a> {
    name: String,
    model: &'a ComparedModel,
    error: f64,
    comparison: Comparison,
}

fn claim_of(rivals: &[Rival], row: usize) -> String {
    let name = &rivals[row].name;
    match (rivals.len(), row) {
        (1, _) => format!("{name} is the only estimator"),
        (models, 0) => format!("{name} is the most accurate of {models} estimators"),
        _ => format!("{name} is the most accurate held-out model"),
    }
}

/// Which models cannot be told from the best, and which fail to beat the baseline.
fn verdicts(rivals: &[Rival], best: Option<usize>, baseline: Option<usize>, pairs: usize, unit: &str) -> Vec<Finding> {
    let names = |keep: &dyn Fn(&Rival) -> bool| -> Vec<String> {
        rivals.iter().filter(|rival| keep(rival)).map(|rival| rival.name.clone()).collect()
    };
    let mut said = Vec::new();
    if !can_tell_apart(rivals.len(), pairs) {
        let (models, pairs) = (count(rivals.len(), "model"), count(pairs, unit));
        let claim = format!("With {models} and only {pairs}, Wilcoxon's test cannot tell any model from another");
        said.push(Finding::plain(claim));
    } else if let Some(Rival { name, .. }) = best.filter(|_| rivals.len() > 1).map(|best| &rivals[best]) {
        // Only the expert, or a model that has seen the projects, can be significantly better than the best.
        let with_verdict =
            |verdict| names(&|rival| rival.comparison.with_best.is_some_and(|with| with.verdict == verdict));
        let (close, mixed) = (with_verdict(Verdict::NotSignificant), with_verdict(Verdict::Mixed));
        let worse = names(&|rival| rival.comparison.trails_best());
        said.extend(Finding::of(close, ["cannot"; 2], &format!("be told from {name}")));
        said.extend(Finding::of(
            mixed,
            ["differs", "differ"],
            &format!("from {name} one way by the test, and the other by MAE"),
        ));
        said.extend(Finding::of(worse, ["is", "are"], &format!("significantly worse than {name}")));
    }
    let is_expert_ahead =
        |rival: &&Rival| rival.model.origin == Origin::Expert && rival.error < rivals[best.unwrap_or(0)].error;
    if let Some(contrast) = rivals.iter().find(is_expert_ahead).and_then(|expert| expert.comparison.with_best) {
        let how = if contrast.verdict == Verdict::Better { "significantly so" } else { "but not significantly" };
        said.push(Finding::plain(format!("The estimates that people made at the time are more accurate still, {how}")));
    }
    if let Some(Rival { name, error, model, .. }) = baseline.map(|baseline| &rivals[baseline]) {
        let error = error * (1.0 - ROUNDING);
        let is_other = |rival: &Rival| rival.model != *model;
        let beat = names(&|rival| rival.comparison.beats_baseline());
        let ahead = names(&|rival| is_other(rival) && rival.error < error && !rival.comparison.beats_baseline());
        let behind = names(&|rival| is_other(rival) && rival.error >= error);
        let it = format!("the baseline ({name})");
        if beat.is_empty() && !ahead.is_empty() {
            said.push(Finding::plain(format!("By Wilcoxon's test, no model beats {it}")));
        }
        said.extend(Finding::of(beat, ["beats", "beat"], &format!("{it} significantly")));
        said.extend(Finding::of(ahead, ["is", "are"], &format!("ahead of {it}, but not shown to be better")));
        said.extend(Finding::of(behind, ["is", "are"], &format!("no more accurate than {it}")));
    }
    said
}
