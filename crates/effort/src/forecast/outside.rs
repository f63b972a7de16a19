//! Where a project lies outside the history, or is not fully described.

use std::collections::HashSet;

use effort_core::{Column, Inputs, Kind, Rating, summary};

/// For each project, how its inputs differ from anything in the history.
pub(super) fn outside(history: &Inputs, upcoming: &Inputs) -> Vec<Vec<String>> {
    let mut marks = vec![Vec::new(); upcoming.len()];
    for past in history.columns() {
        let Some(column) = upcoming.column(&past.name) else { continue };
        let (low, high) = summary::range((0..past.len()).filter_map(|row| past.number(row)));
        let key = |label: &str| label.trim().to_lowercase();
        let seen: HashSet<String> = (0..past.len()).filter_map(|row| past.label(row)).map(key).collect();
        for (row, marks) in marks.iter_mut().enumerate() {
            let (name, cell) = (&past.name, || column.text(row).unwrap_or_default());
            match (column.number(row), column.label(row)) {
                (Some(value), _) if value > high => {
                    marks.push(format!("{name} is {}, above the highest so far ({})", cell(), shown(past, high)));
                }
                (Some(value), _) if value < low => {
                    marks.push(format!("{name} is {}, below the lowest so far ({})", cell(), shown(past, low)));
                }
                (_, Some(label)) if !seen.contains(&key(label)) => marks.push(format!("{name} `{label}` is new")),
                _ => {}
            }
        }
    }
    marks
}

/// For each project, the inputs that it has no value for.
pub(super) fn missing(upcoming: &Inputs) -> Vec<Vec<String>> {
    let gaps = |row| upcoming.columns().iter().filter(|c| c.is_missing(row)).map(|c| c.name.clone()).collect();
    (0..upcoming.len()).map(gaps).collect()
}

/// A value of `column`, as the user would write it.
fn shown(column: &Column, value: f64) -> String {
    let rating =
        Rating::ALL.into_iter().find(|rating| column.kind() == Kind::Rating && f64::from(rating.step()) == value);
    rating.map_or_else(|| value.to_string(), |rating| rating.to_string())
}
