//! The rows that speak of the projects and are none: totals, averages, budgets and rates.
//!
//! Arithmetic and gaps find them in any language. A label settles what those leave open.

use std::sync::LazyLock;

use effort_core::summary;
use foldhash::{HashMap, HashSet};

use super::{grid::Grid, outline::Outline};
use crate::{Cell, Decimal, Format, Stage, vocabulary::Words};

/// A subtotal covers this many rows at most.
const MAX_BLOCK: usize = 1000;
/// Footers lie within this many rows of the bottom.
const BOTTOM: usize = 10;
/// A label stands in the first columns.
const LABELS: usize = 3;
/// A longer table is an export, and has no subtotals without a label.
const MAX_SEARCHED: usize = 5000;

const SUMS: &str = "total totals subtotal subtotals sum summe zwischensumme gesamtsumme gesamt insgesamt totaal subtotaal totale subtotale \
                    somme suma soma summa totalt razem celkem yhteensä toplam összesen итого всего 合計 小計 合计 总计 합계";
const AVERAGES: &str =
    "average averages avg mean median count overall durchschnitt mittelwert moyenne promedio gemiddelde среднее 平均";
const SPREADS: &str = "stdev stddev std deviation";
const EXTREMES: &str = "min minimum max maximum";
const RATES: &str = "rate stundensatz tagessatz per";
/// What is left, or may be spent.
const BALANCES: &str = "backlog budget remaining left balance capacity open outstanding planned rest offen verbleibend restant reste \
                        restante pendiente presupuesto orçamento остаток бюджет";
/// What is added to the projects' sum, and is no work of its own.
const ALLOWANCES: &str = "contingency contingencies unforeseen risikopuffer risikozuschlag unvorhergesehenes imprévus aléas \
                          contingencia contingência imprevistos imprevisti onvoorzien";
/// The same beside a percentage. Without one, each may be a task.
const SURCHARGES: &str = "buffer reserve margin overhead overheads allowance padding markup uplift risk safety management pm vat \
                          tax discount puffer zuschlag mwst marge réserve tva margen reserva iva rezerwa bufor резерв";
/// What a label may add, beside numbers, and still name no project.
const QUALIFIERS: &str = "grand sub sous per of all for project projects task tasks hours points effort year fy q h ytd standard dev général to do work à faire";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Sum,
    Average,
    Spread,
    Extreme,
    Rate,
    Balance,
}

static LABEL_WORDS: LazyLock<HashMap<&[u8], Label>> = LazyLock::new(|| {
    use Label::{Average, Balance, Extreme, Rate, Spread, Sum};
    let lists =
        [(SUMS, Sum), (AVERAGES, Average), (SPREADS, Spread), (EXTREMES, Extreme), (RATES, Rate), (BALANCES, Balance)];
    lists.into_iter().flat_map(|(words, label)| words.split(' ').map(move |word| (word.as_bytes(), label))).collect()
});

/// What the first word of a footer in a text stands for. Every row is asked this, so it seldom allocates.
fn label_in(text: &str) -> Option<Label> {
    const MAX_LENGTH: usize = 60;
    let mut buffer = [0; MAX_LENGTH];
    let lower = buffer.get_mut(..text.len())?;
    let find = |word: &[u8]| if word.len() > 2 { LABEL_WORDS.get(word).copied() } else { None };
    if !text.is_ascii() {
        return text.to_lowercase().split(|c: char| !c.is_alphabetic()).map(str::as_bytes).find_map(find);
    }
    lower.iter_mut().zip(text.bytes()).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
    lower.split(|byte| !byte.is_ascii_lowercase()).find_map(find)
}

/// Judges the rows of a grid from top to bottom.
pub(super) struct Footers<'a> {
    grid: &'a Grid,
    outline: &'a Outline,
    /// How many projects lie above the last subtotal or heading.
    block: usize,
    /// The row of the last footer.
    last: Option<usize>,
}

impl<'a> Footers<'a> {
    pub(super) fn new(grid: &'a Grid, outline: &'a Outline) -> Self {
        Self { grid, outline, block: 0, last: None }
    }

    pub(super) fn begin_block(&mut self, projects: &[usize]) {
        self.block = projects.len();
    }

    /// Whether `row` sums up the `projects` above it, or is a figure under them.
    pub(super) fn is_footer(&mut self, projects: &[usize], row: usize) -> bool {
        let candidate = Candidate { grid: self.grid, outline: self.outline, projects, row };
        let has_label = |cell: Cell| cell.text().starts_with(char::is_alphabetic) && label_in(cell.text()).is_some();
        if self.grid.len() > MAX_SEARCHED
            && !candidate.is_at_bottom()
            && !self.grid.row(row).take(LABELS).any(has_label)
        {
            return false;
        }
        let follows_footer = self.last.is_some_and(|last| last + 1 == row) && candidate.is_at_bottom();
        let is_footer = candidate.is_labelled()
            || candidate.is_allowance()
            || candidate.is_labelled_subtotal()
            || (self.grid.len() <= MAX_SEARCHED && candidate.is_subtotal(self.block, self.last.is_some()))
            || (candidate.is_at_bottom() && candidate.is_grand_total())
            || (follows_footer && candidate.is_bare_figure());
        if is_footer {
            self.last = Some(row);
            self.begin_block(projects);
        }
        is_footer
    }
}

struct Candidate<'a> {
    grid: &'a Grid,
    outline: &'a Outline,
    projects: &'a [usize],
    row: usize,
}

impl Candidate<'_> {
    fn is_at_bottom(&self) -> bool {
        self.row + BOTTOM >= self.grid.len()
    }

    /// Whether it holds nothing but numbers under a label such as "Sum 2023" or "Hourly rate".
    fn is_labelled(&self) -> bool {
        let mut texts = self.grid.row(self.row).map(Cell::text).enumerate().take(LABELS + 2);
        let Some((place, text)) = texts.find(|(_, text)| text.starts_with(char::is_alphabetic)) else { return false };
        let text = text.split_once('(').map_or(text, |(text, _)| text);
        // The status of what is left, such as `To do`, is a label in every language that statuses are known in.
        let is_status = self.is_at_bottom() && Stage::named(text) == Some(Stage::Open);
        let Some(label) = label_in(text).or(is_status.then_some(Label::Balance)) else { return false };
        let words = Words::of(&text.replace(char::is_numeric, " "));
        let is_plain = is_status || words.only(&[SUMS, AVERAGES, SPREADS, EXTREMES, BALANCES, QUALIFIERS]);
        let is_qualified = text.trim().contains(' ');
        match label {
            // Beside a project's name, "Total" may be a client.
            Label::Sum => {
                is_plain && (self.stands_alone() || self.is_bare_figure() || (place == 0 && self.sums_some_above()))
            }
            _ if !(self.stands_alone() || (self.has_gap() && self.is_at_bottom())) => false,
            Label::Average if !self.is_at_bottom() => is_plain && is_qualified,
            _ if !self.is_at_bottom() => false,
            // "Average" is also a rating, "Max" a name, and "Backlog" a feature.
            Label::Average => is_plain && (is_qualified || self.is_among_names(place)),
            Label::Spread => is_plain,
            Label::Extreme => is_plain && self.repeats_an_extreme(),
            Label::Balance => is_plain && (self.sums_some_above() || self.is_bare_figure() || self.towers()),
            Label::Rate => {
                words.only(&[RATES, "hourly daily blended billing exchange cost hours hour days day week month point"])
            }
        }
    }

    /// Whether it holds nothing but numbers under a label such as "Contingency" or "10% buffer".
    fn is_allowance(&self) -> bool {
        let texts = self.grid.filled(self.row).map(Cell::text);
        let mut labels = texts.filter(|text| text.split(' ').any(|word| word.starts_with(char::is_alphabetic)));
        let (Some(label), None) = (labels.next(), labels.next()) else { return false };
        let words = Words::of(&label.replace(char::is_numeric, " "));
        (words.has(ALLOWANCES) || (words.has(SURCHARGES) && label.contains('%')))
            && words.only(&[ALLOWANCES, SURCHARGES, SUMS, QUALIFIERS, "plus at on and"])
    }

    /// Whether a row such as "Web total" sums the projects just above it, which a project "Total Recall" does not.
    fn is_labelled_subtotal(&self) -> bool {
        let filled = |row: usize| self.grid.filled(row).count();
        self.grid
            .row(self.row)
            .take(LABELS)
            .any(|cell| cell.text().len() > 5 && label_in(cell.text()) == Some(Label::Sum))
            && (self.stands_alone() || self.projects.last().is_some_and(|&above| filled(self.row) < filled(above)))
            && self.sums_some_above()
    }

    /// Whether it sums the three or more projects since the last subtotal or heading. One sum alone may be chance.
    fn is_subtotal(&self, block: usize, has_precedent: bool) -> bool {
        let block = &self.projects[block..];
        let sums = self.sums(block, 3);
        let is_unrounded =
            |place: usize| self.number(self.row, place, Decimal::Point).is_some_and(|own| own.fract() != 0.0);
        let is_telling = || block.len() > 4 || self.outline.numeric.iter().any(|&place| is_unrounded(place));
        sums > 0 && (self.has_gap() || (sums > 1 && (has_precedent || is_telling())))
    }

    /// Whether it is the total of all the projects, or of the upcoming ones, even if it is out of date.
    fn is_grand_total(&self) -> bool {
        let is_like = |&&above: &&usize| {
            self.outline
                .numeric
                .iter()
                .all(|&place| self.grid.cell(above, place).is_empty() == self.grid.cell(self.row, place).is_empty())
        };
        let alike: Vec<usize> = self.projects.iter().rev().take_while(is_like).take(MAX_BLOCK).copied().collect();
        // On a team's scale, 2, 3 and 8 add up to a ticket of 13.
        (self.sums(self.projects, 5) > 0)
            || ((self.sums(self.projects, 3) > 0 && self.has_gap()) || (self.sums(&alike, 3) > 0 && self.exceeds(1.0)))
            || (self.projects.len() > 5 && self.is_bare_figure() && self.towers())
            || self.is_nearly_the_total()
    }

    fn stands_alone(&self) -> bool {
        self.grid.filled(self.row).filter(|cell| cell.is_prose()).count() == 1
    }

    /// Whether it lacks a cell that the projects have.
    fn has_gap(&self) -> bool {
        self.outline
            .required
            .iter()
            .any(|&place| self.grid.cell(self.row, place).is_empty() && self.is_always_filled(place))
    }

    fn is_always_filled(&self, place: usize) -> bool {
        let recent = self.projects.iter().rev().take(MAX_BLOCK);
        !self.projects.is_empty() && recent.into_iter().all(|&row| !self.grid.cell(row, place).is_empty())
    }

    /// Whether it has an effort, and lacks a cell that every project has. Where no name shows which number is the
    /// effort, it has one that no project reaches.
    fn is_bare_figure(&self) -> bool {
        let efforts = &self.outline.efforts;
        let has_effort = efforts.iter().any(|&place| self.grid.cell(self.row, place).is_value());
        self.has_gap() && (has_effort || (efforts.is_empty() && self.exceeds(1.0)))
    }

    /// Whether nearly every project has its own text in this place.
    fn is_among_names(&self, place: usize) -> bool {
        let above: HashSet<_> = self.projects.iter().map(|&row| self.grid.cell(row, place).identity()).collect();
        above.len() > 4 && above.len() * 10 >= self.projects.len() * 8
    }

    fn number(&self, row: usize, place: usize, mark: Decimal) -> Option<f64> {
        let cell = self.grid.cell(row, place);
        match cell.number() {
            Some(number) => number.under(mark),
            None => Some(cell.span()?.working_hours(&Format::default())),
        }
    }

    fn own_numbers(&self, mark: Decimal) -> impl Iterator<Item = (usize, f64)> {
        let own =
            self.outline.numeric.iter().filter_map(move |&place| Some((place, self.number(self.row, place, mark)?)));
        own.filter(|&(_, own)| own > 0.0)
    }

    /// The numbers above in a column. A long table is judged by its last rows.
    fn above(&self, place: usize, mark: Decimal) -> impl Iterator<Item = f64> {
        self.projects.iter().rev().take(MAX_SEARCHED).filter_map(move |&row| self.number(row, place, mark))
    }

    /// Whether one of its numbers and that number's column pass a test, under either decimal mark.
    fn any_number(&self, test: impl Fn(f64, usize, Decimal) -> bool) -> bool {
        [Decimal::Point, Decimal::Comma]
            .into_iter()
            .any(|mark| self.own_numbers(mark).any(|(place, own)| test(own, place, mark)))
    }

    /// Whether one of its numbers is the least or the greatest of its column.
    fn repeats_an_extreme(&self) -> bool {
        self.any_number(|own, place, mark| <[f64; 2]>::from(summary::range(self.above(place, mark))).contains(&own))
    }

    /// Whether one of its numbers is more than `factor` times any above it.
    fn exceeds(&self, factor: f64) -> bool {
        let greatest = |place| {
            self.projects
                .iter()
                .filter_map(|&row| Some(self.grid.cell(row, place).number()?.roughly()))
                .fold(0.0, f64::max)
        };
        self.any_number(|own, place, mark| {
            own > factor * summary::range(self.above(place, mark)).1.max(greatest(place))
        })
    }

    fn towers(&self) -> bool {
        self.exceeds(3.0)
    }

    /// Whether each of two or more numbers is near its column's sum, as in a total that missed the last rows.
    fn is_nearly_the_total(&self) -> bool {
        const MIN_ROWS: usize = 12;
        let is_near = |mark| {
            let near = |(place, own): (usize, f64)| (0.75..1.1).contains(&(own / self.above(place, mark).sum::<f64>()));
            self.own_numbers(mark).count() > 1 && self.own_numbers(mark).all(near)
        };
        self.projects.len() >= MIN_ROWS && (is_near(Decimal::Point) || is_near(Decimal::Comma)) && self.towers()
    }

    /// In how many columns it holds the sum of at least `fewest` of `rows`. It is 0 unless its greatest number is one.
    fn sums(&self, rows: &[usize], fewest: usize) -> usize {
        if rows.len() < fewest {
            return 0;
        }
        let count = |mark| {
            let is_sum = |&(place, total): &(usize, f64)| {
                let (mut sum, mut terms) = (0.0, 0);
                for number in rows.iter().rev().filter_map(|&row| self.number(row, place, mark)) {
                    (sum, terms) = (sum + number, terms + usize::from(number != 0.0));
                    if sum > 1.01 * total {
                        return false;
                    }
                }
                terms >= fewest && is_same(sum, total)
            };
            let greatest = self.own_numbers(mark).max_by(|a, b| a.1.total_cmp(&b.1));
            if greatest.as_ref().is_some_and(is_sum) { self.own_numbers(mark).filter(is_sum).count() } else { 0 }
        };
        count(Decimal::Point).max(count(Decimal::Comma))
    }

    /// Whether its greatest number is the sum of two or more projects just above it.
    fn sums_some_above(&self) -> bool {
        [Decimal::Point, Decimal::Comma].into_iter().any(|mark| {
            self.own_numbers(mark).max_by(|a, b| a.1.total_cmp(&b.1)).is_some_and(|(place, total)| {
                let running = self.above(place, mark).take(MAX_BLOCK).scan(0.0, |sum, number| {
                    *sum += number;
                    Some(*sum)
                });
                running.take_while(|&sum| sum < 1.01 * total).skip(1).any(|sum| is_same(sum, total))
            })
        })
    }
}

fn is_same(sum: f64, total: f64) -> bool {
    (sum / total - 1.0).abs() < 1e-6
}
