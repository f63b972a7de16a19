//! The repeated names of an export, which a data frame's library has made distinct.

use foldhash::HashMap;

use crate::Cells;

/// A column is judged by this many of its first filled cells.
const SAMPLE: usize = 200;

/// The name that pandas made into `Labels.1`, or polars into `Labels_duplicated_0`.
fn stem(name: &str) -> Option<&str> {
    let numbered = name.trim_end_matches(|c: char| c.is_ascii_digit());
    numbered.strip_suffix('.').or_else(|| numbered.strip_suffix("_duplicated_")).filter(|_| numbered != name)
}

/// Gives columns of words the one name that their file had for them, so that they are read as one column of tags.
/// Columns of numbers, such as `x` and `x.1`, stay apart.
pub(super) fn restore_repeated_names(columns: &mut [(String, Cells)]) {
    let mut repeats: HashMap<String, Vec<usize>> = HashMap::default();
    for (place, (name, _)) in columns.iter().enumerate() {
        stem(name).into_iter().for_each(|stem| repeats.entry(stem.to_owned()).or_default().push(place));
    }
    for (name, places) in repeats {
        let Some(first) = columns.iter().position(|(own, _)| *own == name) else { continue };
        let filled = |place: usize| {
            let cells = &columns[place].1;
            (0..cells.len()).map(|row| cells.get(row)).filter(|cell| !cell.is_missing()).take(SAMPLE)
        };
        if places.iter().copied().chain([first]).flat_map(filled).any(|cell| cell.is_prose()) {
            places.into_iter().for_each(|place| columns[place].0.clone_from(&name));
        }
    }
}
