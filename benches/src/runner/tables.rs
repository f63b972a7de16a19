//! The tables and targets of the parts that run the library.

use effort_benches::{Outcome, Part, Step};
use effort_core::exhibit::significant;

use crate::{
    comparison::{Accuracy, Comparison, geometric_mean},
    markdown::{Targets, table, time, times},
};

pub fn print(part: Part, rows: &[Comparison], targets: &mut Targets) {
    if part == Part::Models {
        [Step::Fit, Step::Predict].into_iter().for_each(|step| by_size(rows, step));
        skipped(rows);
    } else {
        side_by_side(rows);
    }
    accuracy(part, rows, targets);
    speed(part, rows, targets);
}

/// The distinct values, in the order in which they first come.
fn distinct<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for value in values {
        if !seen.contains(&value) {
            seen.push(value);
        }
    }
    seen
}

fn by_work<'a>(rows: impl Iterator<Item = &'a Comparison> + Clone) -> Vec<(&'a str, Vec<&'a Comparison>)> {
    let works = distinct(rows.clone().map(|one| one.row.work.as_str())).into_iter();
    works.map(|work| (work, rows.clone().filter(|one| one.row.work == work).collect())).collect()
}

fn outcome(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Timed(timing) => time(timing.seconds),
        Outcome::Capped(seconds) => format!("over {}", time(*seconds)),
        Outcome::Skipped(_) => "skipped".into(),
    }
}

fn ratio(one: &Comparison) -> Option<String> {
    Some(format!("{}{}", if one.is_capped() { "over " } else { "" }, times(one.ratio()?)))
}

fn side_by_side(rows: &[Comparison]) {
    let line = |one: &Comparison| {
        let peers = one.attempts.iter().map(|attempt| format!("{} {}", attempt.peer, outcome(&attempt.outcome)));
        let sides = [&one.row.ours].into_iter().chain(one.attempts.iter().map(|attempt| &attempt.outcome));
        let figures = sides.filter_map(|side| Some(significant(side.timing()?.figure?, 4)));
        vec![
            one.row.work.clone(),
            one.row.size.clone(),
            outcome(&one.row.ours),
            Vec::from_iter(peers).join("; "),
            ratio(one).unwrap_or_default(),
            Vec::from_iter(figures).join("; "),
        ]
    };
    println!("{}", table(&["Work", "Case", "Ours", "Peers", "Ratio", "Results, ours first"], rows.iter().map(line)));
}

/// A row for each model and a column for each size.
fn by_size(rows: &[Comparison], step: Step) {
    let sizes = distinct(rows.iter().map(|one| one.row.size.as_str()));
    let cell = |one: &&Comparison| match ratio(one) {
        Some(ratio) => format!("{} ({ratio})", outcome(&one.row.ours)),
        None if one.attempts.is_empty() => outcome(&one.row.ours),
        None => format!("{} (peer skipped)", outcome(&one.row.ours)),
    };
    let line = |(model, cells): (&str, Vec<&Comparison>)| {
        let peers = distinct(cells.iter().filter_map(|one| Some(one.attempts.first()?.peer.as_str())));
        let of_size = |size: &&str| cells.iter().find(|one| one.row.size == *size).map_or_default(cell);
        [model.to_owned(), peers.join("; ")].into_iter().chain(sizes.iter().map(of_size)).collect()
    };
    let models = by_work(rows.iter().filter(|one| one.row.step == Some(step)));
    println!("\n{step:?}: our time by projects × columns, and how many times as fast as the peer that is.");
    println!("{}", table(&[&["Model", "Peer"], &sizes[..]].concat(), models.into_iter().map(line)));
}

fn skipped(rows: &[Comparison]) {
    let mut reasons = Vec::new();
    for Comparison { row, attempts } in rows.iter().filter(|one| one.row.step == Some(Step::Fit)) {
        for side in [&row.ours].into_iter().chain(attempts.iter().map(|attempt| &attempt.outcome)) {
            if let Outcome::Skipped(reason) = side {
                reasons.push(format!("- `{}`: {reason}", row.work));
            }
        }
    }
    if !reasons.is_empty() {
        println!("\nSkipped:\n\n{}", distinct(reasons).join("\n"));
    }
}

fn accuracy(part: Part, rows: &[Comparison], targets: &mut Targets) {
    let works = by_work(rows.iter()).into_iter();
    let checked: Vec<(&str, Accuracy)> = works.filter_map(|(work, rows)| Some((work, Accuracy::of(&rows)?))).collect();
    if checked.is_empty() {
        return;
    }
    if part == Part::Models {
        let line = |(work, accuracy): &(&str, Accuracy)| {
            [work.to_string()].into_iter().chain(accuracy.ratios.map(|ratio| format!("{ratio:.3}"))).collect()
        };
        println!("\nOur mean absolute log ratio on the test projects, over the peer's.");
        println!("{}", table(&["Model", "Least", "Geometric mean", "Greatest"], checked.iter().map(line)));
    }
    let differing = Vec::from_iter(checked.iter().filter(|(_, accuracy)| !accuracy.agrees).map(|(work, _)| *work));
    let measured = if differing.is_empty() { "the same".into() } else { format!("differs: {}", differing.join(", ")) };
    targets.add(format!("Accuracy in `{}`", part.name()), "the peers'", measured, differing.is_empty());
}

fn speed(part: Part, rows: &[Comparison], targets: &mut Targets) {
    for Comparison { row, .. } in rows {
        if let (Some(goal), Some(timing)) = (row.goal, row.ours.timing()) {
            targets.time(format!("{}, {}", row.work, row.size), timing.seconds, goal);
        }
    }
    let ratios: Vec<f64> = rows.iter().filter_map(Comparison::ratio).collect();
    let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    match part {
        _ if ratios.is_empty() => {}
        Part::Models => {
            // SVR keeps linfa-svm as its solver, which is slower than libsvm, and has no target.
            let fits = rows.iter().filter(|one| one.row.step == Some(Step::Fit) && !one.row.work.starts_with("svr-"));
            for (model, fits) in by_work(fits) {
                let ratios = fits.iter().filter_map(|one| Some((one.ratio()?, &one.row.size)));
                if let Some((ratio, size)) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)) {
                    targets.ratio(format!("One fit of {model}, at its worst ({size})"), ratio, 2.0);
                }
            }
        }
        Part::Networks => {
            targets.ratio("Nine networks, geometric mean", geometric_mean(&ratios), 2.0);
            targets.ratio("Nine networks, the worst", least, 1.0);
        }
        Part::Nested => {
            let (ours, theirs): (Vec<f64>, Vec<f64>) = rows.iter().filter_map(Comparison::seconds).unzip();
            targets.ratio("A nested study, in all", theirs.iter().sum::<f64>() / ours.iter().sum::<f64>(), 10.0);
        }
        Part::Text => targets.ratio("A linear model of words, at its worst", least, 2.0),
        Part::Trees => targets.ratio("Trees against smartcore, the worst", least, 2.0),
        Part::Csv => rows.iter().zip(ratios).for_each(|(one, ratio)| targets.ratio(&one.row.work, ratio, 1.0)),
        Part::Estimate => targets.ratio("`effort estimate` on SiP, against conformal LightGBM", least, 2.0),
        Part::Kelm => targets.ratio("The 100-point KELM grid", ratios[0], 5.0),
        _ => {}
    }
}
