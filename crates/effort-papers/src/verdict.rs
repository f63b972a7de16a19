//! The verdict on each printed result, and the scorecard that counts them.

use std::collections::{BTreeMap, HashMap};

use effort_core::{
    Target,
    exhibit::{Cell, Exhibit, Section, Table},
};
use itertools::Itertools;

use crate::{Agreement, Basis, Quantity, Row};

/// What became of one printed result, over all its readings and seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Some reading gives it to its last digit, whatever the seed.
    Matched,
    /// It lies within some reading's range over seeds.
    WithinRange,
    /// It does not, but some reading does better on every seed.
    Surpassed,
    /// No reading reaches it on any seed, on the paper's own data.
    NotReached,
    /// It rests on data that is not public, and no public stand-in gives it.
    NeedsData,
    /// It is quoted from another study, or this run has no figure for it.
    NotRun,
}

impl Verdict {
    /// All of them, in the order of a scorecard's columns.
    pub const ALL: [Self; 6] =
        [Self::Matched, Self::WithinRange, Self::Surpassed, Self::NotReached, Self::NeedsData, Self::NotRun];

    /// The name in reports and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Matched => "matched",
            Self::WithinRange => "within our range",
            Self::Surpassed => "surpassed",
            Self::NotReached => "not reached",
            Self::NeedsData => "needs data that is not public",
            Self::NotRun => "quoted or not run",
        }
    }

    fn on(basis: Basis, agreement: Option<Agreement>) -> Self {
        match (basis, agreement) {
            (Basis::Quoted, _) | (Basis::SameData, None) => Self::NotRun,
            (Basis::OtherData, _) | (Basis::SimilarData, None | Some(Agreement::Better | Agreement::Outside)) => {
                Self::NeedsData
            }
            (_, Some(Agreement::Equal)) => Self::Matched,
            (_, Some(Agreement::Inside)) => Self::WithinRange,
            (_, Some(Agreement::Better)) => Self::Surpassed,
            (_, Some(Agreement::Outside)) => Self::NotReached,
        }
    }
}

/// A paper's tables or figures, and what a reproduction does with them.
pub(crate) struct Part {
    pub name: &'static str,
    pub treatment: &'static str,
    /// How many results it prints that have no row, and the verdict on them.
    pub without_rows: Option<(usize, Verdict)>,
}

impl Part {
    pub const fn new(name: &'static str, treatment: &'static str) -> Self {
        Self { name, treatment, without_rows: None }
    }

    pub const fn with_results(self, count: usize, verdict: Verdict) -> Self {
        Self { without_rows: Some((count, verdict)), ..self }
    }
}

/// What tells a printed result from the paper's others: its table, place, target and measure.
type Key<'a> = (&'a str, &'a str, Option<Target>, Quantity);

fn key(row: &Row) -> Option<Key<'_>> {
    Some((&row.table, &row.printed.as_ref()?.place, row.target, row.measure))
}

/// The verdicts on the printed results among one paper's rows.
///
/// ```
/// use effort_core::measures::Measure;
/// use effort_papers::{Printed, Row, Verdict, Verdicts};
///
/// let row = Row::new("8", "china", "elm-rf", Measure::Mae).printed(Printed::new("china, elm-rf", 0.0046, 4));
/// let readings = [row.clone().as_published(0.025), row.variant("trained").as_published(0.0035)];
/// assert_eq!(Verdicts::of(&readings).on(&readings[0]), Some(Verdict::Surpassed));
/// ```
pub struct Verdicts<'a> {
    /// Each result's readings and verdict, in the order of the rows.
    results: Vec<(Vec<&'a Row>, Verdict)>,
    places: HashMap<Key<'a>, usize>,
}

const TERMS: &str = "A result is matched if some reading of the paper's text gives it to its last digit, and within our \
    range if it lies between some reading's lowest and highest value over seeds. It is surpassed if ours is better \
    instead, on the same data. It is not reached only if no reading reaches it on any seed. Even a faithful copy of an experiment falls \
    outside the range of n seeds with a chance of 2 / (n + 1).";

impl<'a> Verdicts<'a> {
    /// Judges each printed result by the closest of its readings.
    pub fn of(rows: &'a [Row]) -> Self {
        let (mut readings, mut places): (Vec<Vec<&Row>>, _) = (Vec::new(), HashMap::new());
        for row in rows {
            let Some(key) = key(row) else { continue };
            let place = *places.entry(key).or_insert_with(|| {
                readings.push(Vec::new());
                readings.len() - 1
            });
            readings[place].push(row);
        }
        let judge = |rows: Vec<&'a Row>| {
            let each = rows.iter().filter_map(|row| Some(Verdict::on(row.printed.as_ref()?.basis, row.agreement())));
            let closest = each.min().unwrap_or(Verdict::NotRun);
            (rows, closest)
        };
        Self { results: readings.into_iter().map(judge).collect(), places }
    }

    /// The verdict on the printed result of `row`, if it has one.
    pub fn on(&self, row: &'a Row) -> Option<Verdict> {
        Some(self.results[*self.places.get(&key(row)?)?].1)
    }

    /// How many results have that verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.results.iter().filter(|(_, own)| *own == verdict).count()
    }

    /// The counts table by table, what became of each of the paper's `parts`, and the readings behind each miss.
    pub(crate) fn scorecard(&self, parts: &[Part]) -> Option<Section> {
        if self.results.is_empty() {
            return None;
        }
        let mut contents = Table::new("Every table and figure of the paper", ["part", "here"]);
        parts.iter().for_each(|part| contents.push([part.name.into(), part.treatment.into()]));
        let mut exhibits = vec![self.counts(parts).into(), Exhibit::Text(TERMS.to_owned()), contents.into()];
        exhibits.extend(Some(self.misses()).filter(|table| !table.rows.is_empty()).map(Exhibit::from));
        Some(Section { title: "Scorecard".to_owned(), exhibits })
    }

    fn counts(&self, parts: &[Part]) -> Table {
        let judged = self.results.iter().map(|(rows, verdict)| (table_name(&rows[0].table), 1, *verdict));
        let without_rows = parts
            .iter()
            .filter_map(|part| part.without_rows.map(|(count, verdict)| (part.name.to_owned(), count, verdict)));
        let (mut lines, mut all) = (BTreeMap::<String, [usize; 6]>::new(), [0; 6]);
        for (name, count, verdict) in judged.chain(without_rows) {
            lines.entry(name).or_default()[verdict as usize] += count;
            all[verdict as usize] += count;
        }
        let header = ["where", "printed"].into_iter().chain(Verdict::ALL.map(Verdict::name));
        let mut table = Table::new("The paper's printed results", header);
        for (name, counts) in lines.into_iter().chain([("All".to_owned(), all)]) {
            table.push([name.into(), counts.iter().sum::<usize>().into()].into_iter().chain(counts.map(Cell::from)));
        }
        table
    }

    /// The results that are not reached, with one line for those that share their place and their readings.
    fn misses(&self) -> Table {
        let missed = self.results.iter().filter(|(_, verdict)| *verdict == Verdict::NotReached).map(|(rows, _)| rows);
        let line = |rows: &&Vec<&Row>| {
            let tried = rows.iter().filter(|row| row.agreement().is_some());
            let place = rows[0].printed.as_ref().map_or_default(|printed| printed.place.clone());
            (table_name(&rows[0].table), place, tried.map(|row| tried_as(row)).join("; "))
        };
        let mut table = Table::new("Not reached", ["where", "of", "results", "readings tried"]);
        for ((name, place, readings), results) in &missed.chunk_by(line) {
            let results = results.map(|rows| result_name(rows[0])).join(", ");
            table.push([name, place, results, readings].map(Cell::from));
        }
        table
    }
}

fn table_name(table: &str) -> String {
    match table.matches(|letter: char| letter.is_ascii_digit()).count() {
        0 => format!("The {table}"),
        1 => format!("Table {table}"),
        _ => format!("Tables {table}"),
    }
}

fn result_name(row: &Row) -> String {
    match row.target {
        Some(Target::Duration) => format!("{} of duration", row.measure.label()),
        _ => row.measure.label().to_owned(),
    }
}

fn tried_as(row: &Row) -> String {
    match row.as_published.spread() {
        Some(_) => format!("{} ({} seeds)", row.reading_name(), row.as_published.values().len()),
        None => row.reading_name(),
    }
}

#[cfg(test)]
mod tests {
    use effort_core::measures::Measure;

    use super::*;
    use crate::{OverSeeds, Printed};

    /// The verdict on a printed 0.50, given each reading's values over seeds.
    fn verdict(quantity: impl Into<Quantity>, basis: Basis, readings: &[&[f64]]) -> Verdict {
        let row = Row::new(1, "data", "model", quantity).printed(Printed::new("here", 0.5, 2).basis(basis));
        let rows: Vec<Row> =
            readings.iter().map(|values| row.clone().as_published(OverSeeds::from_iter(values.to_vec()))).collect();
        Verdicts::of(&rows).on(&rows[0]).unwrap()
    }

    #[test]
    fn the_closest_reading_decides() {
        let of_error = |readings| verdict(Measure::Mae, Basis::SameData, readings);
        assert_eq!(of_error(&[&[0.9], &[0.509, 0.509]]), Verdict::Matched);
        assert_eq!(of_error(&[&[0.1], &[0.4, 0.6]]), Verdict::WithinRange);
        assert_eq!(of_error(&[&[0.9], &[0.3, 0.4]]), Verdict::Surpassed);
        assert_eq!(of_error(&[&[0.9], &[0.52, 0.6]]), Verdict::NotReached);
        assert_eq!(of_error(&[&[]]), Verdict::NotRun);
        assert_eq!(verdict(Measure::R2, Basis::SameData, &[&[0.3, 0.4]]), Verdict::NotReached);
        assert_eq!(verdict(Quantity::Estimate, Basis::SameData, &[&[0.3], &[0.7]]), Verdict::NotReached);
    }

    #[test]
    fn other_data_shows_nothing_against_a_paper() {
        assert_eq!(verdict(Measure::Mae, Basis::SimilarData, &[&[0.3, 0.4]]), Verdict::NeedsData);
        assert_eq!(verdict(Measure::Mae, Basis::SimilarData, &[&[0.6, 0.7]]), Verdict::NeedsData);
        assert_eq!(verdict(Measure::Mae, Basis::SimilarData, &[&[0.4, 0.7]]), Verdict::WithinRange);
        assert_eq!(verdict(Measure::Mae, Basis::OtherData, &[&[0.5]]), Verdict::NeedsData);
    }

    #[test]
    fn a_miss_is_counted_once_and_names_its_readings() {
        let row = Row::new(3, "data", "net", Measure::Mmre).printed(Printed::percent("network", 4.0, 1));
        let rows =
            [row.clone().as_published(0.3), row.reading("linear").as_published(OverSeeds::from_iter([0.2, 0.4]))];
        let verdicts = Verdicts::of(&rows);
        let counts = verdicts.counts(&[Part::new("Table 4", "").with_results(7, Verdict::NeedsData)]);
        assert_eq!(counts.rows[2][1..], [8usize, 0, 0, 0, 1, 7, 0].map(Cell::from));
        assert_eq!(verdicts.misses().rows, [["Table 3", "network", "MMRE", "net; linear (2 seeds)"].map(Cell::from)]);
    }
}
