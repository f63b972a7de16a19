//! A page as HTML. The template escapes every text; only the figures, which are escaped already, pass as they are.

use effort_core::exhibit::{Cell, Table};
use minijinja::{Environment, Value, context};

use crate::{
    Page,
    page::{Block, Part},
    tables::cells,
};

pub fn document(page: &Page) -> String {
    let parts: Vec<Value> = page.parts.iter().map(part).collect();
    let content = context! { title => page.title, notices => page.notices, parts };
    let mut templates = Environment::new();
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    let content = context! { style => Value::from_safe_string(include_str!("page.css").to_owned()), ..content };
    templates.render_named_str("page.html", include_str!("page.html"), content).expect("the template is our own")
}

fn part(part: &Part) -> Value {
    context! { title => part.title, blocks => part.blocks.iter().map(block).collect::<Vec<_>>() }
}

fn block(block: &Block) -> Value {
    match block {
        Block::Text(text) => context! { kind => "text", text },
        Block::Command(text) => context! { kind => "command", text },
        Block::List { title, items } => context! { kind => "list", title, items },
        Block::Table(content) => table(content),
        Block::Figure { title, svg } => {
            context! { kind => "figure", title, svg => Value::from_safe_string(svg.clone()) }
        }
        Block::Part(inner) => context! { kind => "part", ..part(inner) },
        Block::Folded(inner) => context! { kind => "folded", ..part(inner) },
    }
}

/// Text up to this long stays on one line, so that a name is not broken at its hyphen.
const SHORT: usize = 32;

fn table(table: &Table) -> Value {
    let is_long = |cell: &Cell| matches!(cell, Cell::Text(text) if text.chars().count() > SHORT);
    let has_long = |column: usize| table.rows.iter().any(|row| row.get(column).is_some_and(is_long));
    let class = |column: usize| match (has_long(column), table.is_numeric(column)) {
        (true, _) => "w",
        (false, true) => "n",
        (false, false) => "",
    };
    let classes: Vec<&str> = (0..table.header.len()).map(class).collect();
    let rows: Vec<Vec<String>> =
        table.rows.iter().map(|row| cells(table, row).map(Cell::to_string).collect()).collect();
    context! { kind => "table", title => table.title, header => table.header, classes, rows }
}
