//! Where a project lies outside the history, or is not fully described.

use std::collections::HashSet;

use effort_core::{Column, Inputs, Kind, Rating, Role, calendar, label_key, summary};

/// For each project, how its inputs differ from anything in the history.
pub(super) fn outside(history: &Inputs, upcoming: &Inputs) -> Vec<Vec<String>> {
    let mut marks = vec![Vec::new(); upcoming.len()];
    for past in history.columns() {
        let Some(column) = upcoming.column(&past.name) else { continue };
        let (low, high) = summary::range((0..past.len()).filter_map(|row| past.number(row)));
        let seen: HashSet<String> = (0..past.len()).filter_map(|row| past.label(row)).map(label_key).collect();
        for (row, marks) in marks.iter_mut().enumerate() {
            let name = &past.name;
            match (column.number(row), column.label(row)) {
                (Some(value), _) if value > high => {
                    marks.push(format!(
                        "{name} is {}, above the highest so far ({})",
                        shown(past, value),
                        shown(past, high)
                    ));
                }
                (Some(value), _) if value < low => {
                    marks.push(format!(
                        "{name} is {}, below the lowest so far ({})",
                        shown(past, value),
                        shown(past, low)
                    ));
                }
                (_, Some(label)) if !seen.contains(&label_key(label)) => marks.push(format!("{name} `{label}` is new")),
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

/// A cell, as the user would write it.
pub(super) fn cell(column: &Column, row: usize) -> Option<String> {
    column.number(row).map(|value| shown(column, value)).or_else(|| column.text(row))
}

/// A number, a date, or a step of ratings. A size in steps was written in letters.
fn shown(column: &Column, value: f64) -> String {
    let mut steps = Rating::ALL.into_iter().zip(["XXS", "XS", "S", "M", "L", "XL", "XXL"]);
    match steps.find(|(rating, _)| column.kind() == Kind::Rating && f64::from(rating.step()) == value) {
        Some((_, letters)) if matches!(column.role, Role::Size(_)) => letters.to_owned(),
        Some((rating, _)) => rating.to_string(),
        None if column.kind() == Kind::Date => calendar::text(value),
        None => value.to_string(),
    }
}
