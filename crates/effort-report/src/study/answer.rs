//! The result of a study in plain words.

use effort_core::{exhibit::significant, measures::Measure};
use effort_study::{
    Results,
    stats::{Board, Comparison, Ranking, can_tell_apart},
};

use super::{
    ranking::Overview,
    words::{self, count, list, marked, percent},
};
use crate::page::{Block, Part};

pub fn part(results: &Results, overviews: &[Overview]) -> Part {
    let mut blocks = Vec::new();
    for (index, overview) in overviews.iter().enumerate() {
        // Effort is the question. Duration gets its first sentence here, and the rest with its ranking.
        let said = sentences(overview).into_iter().take(if index == 0 { usize::MAX } else { 1 });
        blocks.extend(said.map(Block::Text));
    }
    if blocks.is_empty() && !results.runs.is_empty() {
        blocks.push(Block::Text("No model ran, so there is nothing to rank.".to_owned()));
    }
    Part { title: "The answer".to_owned(), blocks }
}

pub fn sentences(overview: &Overview) -> Vec<String> {
    match overview.sole_board() {
        Some(board) => on_one(board),
        None if overview.ranking.models.is_empty() => {
            vec![format!("No model estimated {} on every dataset, so none is the best overall.", overview.target)]
        }
        None => across(overview, &overview.ranking),
    }
}

pub fn on_one(board: &Board) -> Vec<String> {
    let Board { task, target, projects, places, best, baseline } = board;
    let rivals = places.iter().map(|place| Rival {
        name: marked(place.model, place.has_seen),
        trivial: place.model.trivial,
        error: place.score(Measure::Mae).unwrap_or(f64::INFINITY),
        comparison: place.comparison,
    });
    let rivals: Vec<Rival> = rivals.collect();
    let first = best.unwrap_or(0);
    let unit = words::unit(task, *target).map(|unit| format!(" {unit}")).unwrap_or_default();
    let sa = places[first].score(Measure::Sa).map(|sa| format!(", and its SA {}", percent(sa))).unwrap_or_default();
    let opening = format!(
        "On {} of {}, {} is {} of {target}: its mean absolute error is {}{unit}{sa}.",
        count(*projects, "held-out project"),
        words::dataset(task),
        rivals[first].name,
        standing(&rivals, first),
        significant(rivals[first].error, 4),
    );
    let mut said = vec![opening];
    said.extend(verdicts(&rivals, *best, *baseline, *projects, "project"));
    said.extend(places.iter().any(|place| place.has_seen).then(|| words::SEEN.to_owned()));
    said
}

fn across(overview: &Overview, Ranking { boards, models, best, baseline, .. }: &Ranking) -> Vec<String> {
    let rivals = models.iter().map(|ranked| Rival {
        name: marked(ranked.model, ranked.has_seen()),
        trivial: ranked.model.trivial,
        error: 1.0 - ranked.sa.value,
        comparison: ranked.comparison,
    });
    let rivals: Vec<Rival> = rivals.collect();
    let first = best.unwrap_or(0);
    let sa = models[first].sa.value;
    let opening = format!(
        "Across {}, {} is {} of {}: its error is on average {} {} than that of guessing (its mean SA).",
        count(boards.len(), if boards[0].task.is_synthetic() { "synthetic dataset" } else { "dataset" }),
        rivals[first].name,
        standing(&rivals, first),
        overview.target,
        percent(sa.abs()),
        if sa < 0.0 { "larger" } else { "smaller" },
    );
    let mut said = vec![opening];
    said.extend(verdicts(&rivals, *best, *baseline, boards.len(), "dataset"));
    let leading = models.iter().zip(&rivals).filter(|(ranked, _)| ranked.comparison.group == 1);
    let leading: Vec<&str> = leading.map(|(_, rival)| &*rival.name).collect();
    if leading.len() < models.len() {
        said.push(format!(
            "Scott-Knott's test, which parts models more readily, leaves {} in its first group: {}.",
            count(leading.len(), "model"),
            list(leading)
        ));
    }
    said.extend(models.iter().any(|ranked| ranked.has_seen()).then(|| words::SEEN.to_owned()));
    said
}

/// A model among others, from the smallest error.
struct Rival {
    name: String,
    trivial: bool,
    error: f64,
    comparison: Comparison,
}

fn standing(rivals: &[Rival], row: usize) -> String {
    match (rivals.len(), row) {
        (1, _) => "the only estimator".to_owned(),
        (models, 0) => format!("the most accurate of {models} estimators"),
        _ => "the most accurate held-out estimator".to_owned(),
    }
}

/// Which models cannot be told from the best, and which fail to beat the trivial baselines.
fn verdicts(rivals: &[Rival], best: Option<usize>, baseline: Option<usize>, pairs: usize, unit: &str) -> Vec<String> {
    let names = |row: usize, keep: &dyn Fn(&Rival) -> bool| -> Vec<&str> {
        let others = rivals.iter().enumerate().filter(|(other, rival)| *other != row && keep(rival));
        others.map(|(_, rival)| &*rival.name).collect()
    };
    let mut said = Vec::new();
    if let Some(best) = best.filter(|_| rivals.len() > 1) {
        let name = &rivals[best].name;
        let close = names(best, &|rival| !rival.comparison.trails_best());
        said.push(match rivals.len() - 1 - close.len() {
            _ if !can_tell_apart(rivals.len(), pairs) => format!(
                "With {} and only {}, Wilcoxon's test cannot tell any model from another, whatever their errors.",
                count(rivals.len(), "model"),
                count(pairs, unit)
            ),
            0 => format!("No other model is significantly worse than {name}."),
            _ if close.is_empty() => format!("Every other model is significantly worse than {name}."),
            worse => format!(
                "{} cannot be told from {name}: {}. The other {} significantly worse.",
                count(close.len(), "model"),
                list(&close),
                if worse == 1 { "one is".to_owned() } else { format!("{worse} are") }
            ),
        });
    }
    if let Some(row) = baseline.filter(|_| rivals.iter().any(|rival| !rival.trivial)) {
        let Rival { name, error, .. } = &rivals[row];
        let beat = names(row, &|rival| !rival.trivial && rival.comparison.beats_baseline());
        let ahead = names(row, &|rival| !rival.trivial && rival.error < *error && !rival.comparison.beats_baseline());
        let behind = names(row, &|rival| !rival.trivial && rival.error >= *error);
        let mut sentence = format!("The best trivial baseline is {name}.");
        sentence += &match beat.len() {
            0 => " No model beats it significantly.".to_owned(),
            1 => format!(" Only {} beats it significantly.", beat[0]),
            models => format!(" {models} models beat it significantly: {}.", list(beat)),
        };
        for (models, how) in [(ahead, "ahead of it, but not significantly"), (behind, "no more accurate than it")] {
            let verb = if models.len() == 1 { "is" } else { "are" };
            if !models.is_empty() {
                sentence += &format!(" {} {verb} {how}: {}.", count(models.len(), "model"), list(&models));
            }
        }
        said.push(sentence);
    }
    said
}
