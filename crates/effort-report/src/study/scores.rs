//! Every figure of a study, one a row.

use effort_core::{
    Target,
    exhibit::{Cell, Table},
    measures::Measure,
};
use effort_study::stats::{Analysis, Comparison, Place};

use super::dataset::bounded;

pub fn table(analysis: &Analysis) -> Table {
    let mut table = Table::new("Scores", ["dataset", "model", "target", "measure", "value", "lower", "upper", "note"]);
    for run in &analysis.results.runs {
        let mut push = |target: Target, measure: &str, figures: [Option<f64>; 3], note: Option<String>| {
            let names = [&run.dataset, &run.model, &target.to_string(), measure].map(Cell::from);
            table.push(names.into_iter().chain(figures.map(Cell::from)).chain([note.into()]));
        };
        if let Some(why) = run.outcome.excuse() {
            push(Target::Effort, "", [None; 3], Some(why));
        }
        for board in analysis.boards.iter().filter(|board| board.task.name == run.dataset) {
            let Some(place) = board.place(&run.model) else { continue };
            let notes = [(board.task.is_synthetic(), "synthetic"), (place.has_seen, "not held out")];
            let note = notes.iter().filter(|note| note.0).map(|note| note.1).collect::<Vec<_>>().join("; ");
            for (measure, figures) in figures(place).into_iter().filter(|(_, figures)| figures[0].is_some()) {
                push(board.target, &measure, figures, Some(note.clone()));
            }
        }
    }
    table
}

fn figures(place: &Place) -> Vec<(String, [Option<f64>; 3])> {
    let Comparison { with_best, with_baseline, group } = place.comparison;
    let others = [
        ("effect_size", place.effect),
        ("group", Some(group as f64)),
        ("p_best", with_best.map(|contrast| contrast.p)),
        ("a12_best", with_best.map(|contrast| contrast.a12)),
        ("p_baseline", with_baseline.map(|contrast| contrast.p)),
        ("a12_baseline", with_baseline.map(|contrast| contrast.a12)),
        ("coverage", place.coverage.map(|coverage| coverage.share)),
        ("interval_ratio", place.coverage.map(|coverage| coverage.width)),
    ];
    let measures = Measure::ALL.into_iter().map(|measure| (measure.to_string(), bounded(place, measure)));
    measures.chain(others.map(|(name, value)| (name.to_owned(), [value, None, None]))).collect()
}
