//! Why an estimate is what it is: beside the team's own, and input by input.

use effort_core::exhibit::{Cell, Table};
use effort_forecast::{
    Explanation, Forecast, GroupOverrun, Overruns, Project,
    words::{self, amount, count, known, percent, rounded, several},
};

use super::{
    Block, Part,
    estimate::{Unit, label},
    quoted,
    ranges::{Ranges, Row, Spacing},
    table,
};

/// "30% over", "10% under", or "2.4 times".
fn against_estimate(ratio: f64) -> String {
    match ratio {
        0.995..1.005 => "on estimate".into(),
        ..1.0 => format!("{} under", percent(1.0 - ratio)),
        ..2.0 => format!("{} over", percent(ratio - 1.0)),
        _ => format!("{} times", rounded(ratio, 2)),
    }
}

/// How the team's own estimates ran, and the way from their sum to our figure.
pub(super) fn against_team(forecast: &Forecast, unit: &Unit, noun: &str) -> Vec<Block> {
    let Some(overruns) = &forecast.overruns else { return Vec::new() };
    let all = &overruns.all;
    let mut text = match against_estimate(all.typical) {
        ratio if ratio.ends_with("times") => format!("A typical past {noun} took {ratio} the team's own estimate"),
        ratio if ratio.ends_with("estimate") => format!("A typical past {noun} took just the team's own estimate"),
        ratio => format!("A typical past {noun} ran {ratio} the team's own estimate"),
    };
    text += &format!(", and all {} together took {} times theirs.", count(all.count), rounded(all.overall, 3));
    if let Some([low, high]) = all.range {
        text += &format!(" Four in five took {} to {} times their estimate.", rounded(low, 2), rounded(high, 2));
    }
    [Block::Text(text)]
        .into_iter()
        .chain(bridge(forecast, overruns, unit, noun))
        .chain(by_group(overruns, noun))
        .collect()
}

fn bridge(forecast: &Forecast, overruns: &Overruns, unit: &Unit, noun: &str) -> Option<Block> {
    let (estimated, others): (Vec<&Project>, Vec<_>) = forecast.projects.iter().partition(|p| p.own_estimate.is_some());
    let sum = |projects: &[&Project]| projects.iter().map(|project| project.effort.estimate).sum::<f64>();
    let theirs: f64 = estimated.iter().filter_map(|project| project.own_estimate).sum();
    let ours = forecast.total.as_ref().map_or(sum(&estimated), |total| total.effort.estimate);
    let usual = theirs * overruns.all.typical;
    let steps = [
        ("The team's usual overrun or saving".to_owned(), usual - theirs),
        ("What the history says of work like this".to_owned(), sum(&estimated) - usual),
        (format!("{} that the team has not estimated", several(others.len(), noun)), sum(&others)),
        ("Overruns tend to be larger than savings".to_owned(), ours - sum(&estimated) - sum(&others)),
    ];
    let signed = |change: f64| format!("{}{}", if change > 0.0 { "+" } else { "" }, amount(change));
    let steps =
        steps.into_iter().filter(|(_, change)| change.abs() >= 0.005 * ours).map(|(why, change)| [why, signed(change)]);
    let rows = [["The team's own estimate".into(), known(theirs)]].into_iter().chain(steps);
    let rows = rows.chain([["Our middle estimate".into(), amount(ours)]]);
    (!estimated.is_empty()).then(|| table("From the team's figure to ours", ["", &unit.column("effort")], rows))
}

fn by_group(overruns: &Overruns, noun: &str) -> Option<Block> {
    let row = |GroupOverrun { name, overrun }: &GroupOverrun| {
        let note = match overrun.typical_range {
            None => "too few to tell",
            Some([low, _]) if low > overruns.all.typical => "more than the team",
            Some([_, high]) if high < overruns.all.typical => "less than the team",
            Some(_) => "",
        };
        let range = overrun.range.map(|[low, high]| format!("{} to {}", rounded(low, 2), rounded(high, 2)));
        Row {
            label: name.clone().unwrap_or_else(|| "(none)".into()),
            note: note.into(),
            cells: vec![count(overrun.count), against_estimate(overrun.typical), range.unwrap_or_default()],
            bar: overrun.range.map(|[low, high]| [low, overrun.typical, high]),
            mark: Some(1.0),
            rule: None,
        }
    };
    Some(Block::Ranges(Ranges {
        header: vec![overruns.by.clone()?, format!("{noun}s"), "typically".into(), "80% took, times".into()],
        caption: "Each bar is what four in five took, over their estimate. The orange line is on estimate.".into(),
        rows: overruns.groups.iter().map(row).collect(),
        spacing: Spacing::Ratios,
    }))
}

/// What moves one project's estimate, and the past projects that are most like it.
pub(super) fn why(forecast: &Forecast, unit: &Unit, project: &Project, explanation: &Explanation) -> Block {
    let moves = explanation.influences.iter().map(|influence| {
        [influence.input.clone(), influence.value.clone(), influence.typical.clone(), rounded(influence.factor, 3)]
    });
    let moves = match (explanation.influences.is_empty(), explanation.words.is_empty()) {
        (true, true) => Some(Block::Text("No input moves the estimate from that of a typical project.".into())),
        (true, false) => None,
        (false, _) => Some(table("What moves the estimate", ["input", "here", "typical", "estimate times"], moves)),
    };
    let words = explanation.words.iter().map(|found| [found.word.clone(), rounded(found.factor, 3)]);
    let words = (!explanation.words.is_empty()).then(|| table("Words that move it", ["word", "estimate times"], words));

    let sized = explanation.similar.iter().any(|past| past.size.is_some());
    let timed = explanation.similar.iter().any(|past| past.duration.is_some());
    let duration = Unit::of_duration(forecast.duration_unit).column("duration");
    let header =
        [Some("name".into()), sized.then(|| "size".into()), Some(unit.column("took")), timed.then_some(duration)];
    let mut similar = Table::new("The most similar past work", header.into_iter().flatten());
    for past in &explanation.similar {
        let size = sized.then(|| past.size.clone().unwrap_or_default());
        let duration = timed.then(|| past.duration.map_or_default(amount));
        let cells = [
            Some(words::label(past.key.as_deref(), past.name.as_deref(), past.row)),
            size,
            Some(known(past.effort)),
            duration,
        ];
        similar.push(cells.into_iter().flatten().map(Cell::Text));
    }

    let items: Vec<String> = explanation.reasons.iter().map(|reason| quoted(reason)).collect();
    let reasons = (!items.is_empty()).then(|| Block::List { title: "The model's own account".into(), items });
    let similar = (!similar.rows.is_empty()).then_some(Block::Table(similar));
    let blocks = [moves, words, similar, reasons].into_iter().flatten().collect();
    Block::Folded(Part { title: format!("Why: {}", label(project)), blocks })
}
