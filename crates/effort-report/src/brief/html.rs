//! A brief as HTML. The template escapes every text; only the figures, which are escaped already, pass as they are.

use effort_core::exhibit::{Cell, Table};
use effort_forecast::words;
use minijinja::{Value, context};

use super::{
    Block, Brief, Part, is_flush_right,
    ranges::{Ranges, Row},
};

/// So many rows stand open.
pub(super) const OPEN_ROWS: usize = 20;
/// The rest are folded in bundles of so many, since a browser lays out only what is open.
const BUNDLE: usize = 500;

pub(super) fn document(brief: &Brief) -> String {
    let content = context! {
        title => &brief.title,
        headline => &brief.headline,
        notices => &brief.notices,
        opening => blocks(&brief.opening),
        parts => brief.parts.iter().map(part).collect::<Value>(),
        method => brief.method.iter().map(part).collect::<Value>(),
        style => Value::from_safe_string(include_str!("brief.css").to_owned()),
    };
    crate::html::render(concat!(include_str!("../head.html"), include_str!("brief.html")), content)
}

fn part(part: &Part) -> Value {
    context! { title => &part.title, blocks => blocks(&part.blocks) }
}

fn blocks(blocks: &[Block]) -> Value {
    blocks.iter().map(block).collect()
}

fn block(content: &Block) -> Value {
    match content {
        Block::Text(text) => context! { kind => "text", text },
        Block::List { title, items } => context! { kind => "list", title, lines => items },
        Block::Table(content) => table(content),
        Block::Cards(cards) => {
            let cards = cards.iter().map(|card| {
                context! { label => &card.label, value => &card.value, note => &card.note, leads => card.is_leading }
            });
            context! { kind => "cards", cards => cards.collect::<Value>() }
        }
        Block::Figures(figures) => {
            let figures =
                figures.iter().map(|(title, svg)| context! { title, svg => Value::from_safe_string(svg.clone()) });
            context! { kind => "figures", figures => figures.collect::<Value>() }
        }
        Block::Ranges(content) => ranges(content),
        Block::OnPage(inner) => block(inner),
        Block::Folded(inner) => context! { kind => "folded", ..part(inner) },
    }
}

fn table(table: &Table) -> Value {
    let flush_right: Vec<bool> = (0..table.header.len()).map(|column| is_flush_right(table, column)).collect();
    let text = |cell: &Cell| match cell {
        Cell::Number(value) => words::rounded(*value, 3),
        Cell::Count(count) => words::count(*count),
        Cell::Percent(fraction) => words::percent(*fraction),
        other => other.to_string(),
    };
    let rows: Vec<Vec<String>> = table.rows.iter().map(|row| row.iter().map(text).collect()).collect();
    context! { kind => "table", title => &table.title, header => &table.header, flush_right, rows }
}

fn ranges(ranges: &Ranges) -> Value {
    let at = ranges.scale();
    let row = |row: &Row| {
        let bar = row.bar.map(|bar| bar.map(&at)).map(|[low, middle, high]| [low, (high - low).round(), middle]);
        context! { label => &row.label, note => &row.note, cells => &row.cells, bar, mark => row.mark.map(&at), rule => &row.rule }
    };
    let (open, rest) = ranges.rows.split_at(ranges.rows.len().min(OPEN_ROWS));
    let folded = rest.chunks(BUNDLE).zip((OPEN_ROWS..).step_by(BUNDLE)).map(|(rows, before)| {
        let title = format!("Rows {} to {}", words::count(before + 1), words::count(before + rows.len()));
        context! { title, rows => rows.iter().map(row).collect::<Value>() }
    });
    let bundles: Value =
        [context! { rows => open.iter().map(row).collect::<Value>() }].into_iter().chain(folded).collect();
    context! { kind => "ranges", header => &ranges.header, caption => &ranges.caption, bundles }
}
