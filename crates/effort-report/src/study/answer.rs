//! The result of a study in plain words.

use std::fmt;

use effort_core::{exhibit::significant, measures::Measure, summary::mean};
use effort_study::{
    Contender, Origin, Results,
    stats::{Board, Comparison, ROUNDING, Ranked, Ranking, Verdict, can_tell_apart},
};

use super::{
    ranking::Overview,
    words::{self, count, list, marked, percent},
};
use crate::page::{Block, Part};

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

impl From<Finding> for Block {
    fn from(finding: Finding) -> Self {
        match finding.models.is_empty() {
            true => Self::Text(finding.to_string()),
            false => Self::Names { title: finding.claim, items: finding.models },
        }
    }
}

pub fn part(results: &Results, overviews: &[Overview]) -> Part {
    let mut blocks = Vec::new();
    for (index, overview) in overviews.iter().enumerate() {
        let mut findings = findings(overview).into_iter();
        // Effort is the question. Of duration, this says only which model is best and how sure that is.
        let opening: Vec<_> = findings.by_ref().take(if index == 0 { 1 } else { 2 }).map(|one| one.brief()).collect();
        blocks.push(Block::Lead(opening.join(" ")));
        blocks.extend(findings.filter(|_| index == 0).map(Block::from));
    }
    if blocks.is_empty() && !results.runs.is_empty() {
        blocks.push(Block::Lead("No model ran, so there is nothing to rank.".to_owned()));
    }
    Part { title: "The answer".to_owned(), blocks }
}

pub fn findings(overview: &Overview) -> Vec<Finding> {
    match overview.sole_board() {
        Some(board) => on_one(board),
        None if overview.ranking.models.is_empty() => {
            vec![Finding::plain(format!(
                "No model estimated {} on every dataset, so none is the best",
                overview.target
            ))]
        }
        None => across(overview, &overview.ranking),
    }
}

pub fn on_one(board: &Board) -> Vec<Finding> {
    let Board { task, target, projects, places, best, baseline } = board;
    let rivals = places.iter().map(|place| Rival {
        name: marked(place.model, place.has_seen),
        model: place.model,
        error: place.score(Measure::Mae).unwrap_or(f64::INFINITY),
        comparison: place.comparison,
    });
    let rivals: Vec<Rival> = rivals.collect();
    let first = best.unwrap_or(0);
    let unit = words::unit(task, *target).map(|unit| format!(" {unit}")).unwrap_or_default();
    let sa = places[first].score(Measure::Sa).map(|sa| format!(", {}", against_guessing(sa))).unwrap_or_default();
    let mut said = vec![Finding::plain(format!(
        "On {} of {}, {} of {target}: its mean absolute error is {}{unit}{sa}",
        count(*projects, "test project"),
        words::dataset(task),
        standing(&rivals, first),
        significant(rivals[first].error, 4),
    ))];
    said.extend(verdicts(&rivals, *best, *baseline, *projects, "project"));
    said.extend(words::dagger([board]).map(Finding::plain));
    said
}

fn across(overview: &Overview, Ranking { boards, models, best, baseline, .. }: &Ranking) -> Vec<Finding> {
    let rivals = models.iter().map(|ranked| Rival {
        name: marked(ranked.model, ranked.has_seen()),
        model: ranked.model,
        error: 1.0 - ranked.sa.value,
        comparison: ranked.comparison,
    });
    let rivals: Vec<Rival> = rivals.collect();
    let first = best.unwrap_or(0);
    let lead = held_out_lead(&models[0], &models[first]);
    let first = if lead.is_some() { 0 } else { first };
    let mut said = vec![Finding::plain(format!(
        "Across {}, {} of {}: its error is on average {}",
        count(boards.len(), if boards[0].task.is_synthetic() { "synthetic dataset" } else { "dataset" }),
        standing(&rivals, first),
        overview.target,
        against_guessing(models[first].sa.value),
    ))];
    said.extend(lead);
    said.extend(verdicts(&rivals, *best, *baseline, boards.len(), "dataset"));
    let leading = rivals.iter().filter(|rival| rival.comparison.group == 1).map(|rival| rival.name.clone());
    let leading = Finding::of(leading.collect(), ["is", "are"], "in the first Scott-Knott group");
    said.extend(leading.filter(|leading| leading.models.len() < rivals.len()));
    said.extend(
        words::dagger(boards.iter().copied()).filter(|_| models.iter().any(Ranked::has_seen)).map(Finding::plain),
    );
    said
}

/// That a model which has seen some of the datasets is ahead of the `best` on the others too, if it is.
fn held_out_lead(top: &Ranked, best: &Ranked) -> Option<Finding> {
    let unseen: Vec<usize> = (0..top.places.len()).filter(|&dataset| !top.places[dataset].has_seen).collect();
    let sa = |ranked: &Ranked| mean(unseen.iter().filter_map(|&dataset| ranked.places[dataset].score(Measure::Sa)));
    let claim = format!(
        "It also leads on the {} where it is held out, with a mean SA of {} against {} for {}. The tests take that \
         model as the best, since it is held out everywhere",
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
    model: &'a Contender,
    error: f64,
    comparison: Comparison,
}

fn standing(rivals: &[Rival], row: usize) -> String {
    let name = &rivals[row].name;
    match (rivals.len(), row) {
        (1, _) => format!("{name} is the only estimator"),
        (models, 0) => format!("{name} is the most accurate of {models} estimators"),
        _ => format!("{name} is the most accurate held-out model"),
    }
}

/// Which models cannot be told from the best, and which fail to beat the trivial baselines.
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
        let close = names(&|rival| rival.comparison.with_best.is_some_and(|with| with.verdict == Verdict::Unclear));
        let worse = names(&|rival| rival.comparison.trails_best());
        said.extend(Finding::of(close, ["cannot"; 2], &format!("be told from {name}")));
        said.extend(Finding::of(worse, ["is", "are"], &format!("significantly worse than {name}")));
    }
    let is_expert_ahead =
        |rival: &&Rival| rival.model.origin == Origin::Expert && rival.error < rivals[best.unwrap_or(0)].error;
    if let Some(contrast) = rivals.iter().find(is_expert_ahead).and_then(|expert| expert.comparison.with_best) {
        let how = if contrast.verdict == Verdict::Better { "significantly so" } else { "but not significantly" };
        said.push(Finding::plain(format!("The estimates that people made at the time are more accurate still, {how}")));
    }
    if let Some(Rival { name, error, .. }) = baseline.map(|baseline| &rivals[baseline]) {
        let error = error * (1.0 - ROUNDING);
        let beat = names(&|rival| !rival.model.trivial && rival.comparison.beats_baseline());
        let ahead = names(&|rival| !rival.model.trivial && rival.error < error && !rival.comparison.beats_baseline());
        let behind = names(&|rival| !rival.model.trivial && rival.error >= error);
        let it = format!("the best trivial baseline ({name})");
        if beat.is_empty() && !ahead.is_empty() {
            said.push(Finding::plain(format!("No model is shown to beat {it}")));
        }
        said.extend(Finding::of(beat, ["beats", "beat"], &format!("{it} significantly")));
        said.extend(Finding::of(ahead, ["is", "are"], &format!("ahead of {it}, but not significantly")));
        said.extend(Finding::of(behind, ["is", "are"], &format!("no more accurate than {it}")));
    }
    said
}
