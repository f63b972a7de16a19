//! A page as HTML. The template escapes every text; only the figures, which are escaped already, pass as they are.

use effort_core::exhibit::{Cell, Table};
use minijinja::{Environment, Value, context, syntax::SyntaxConfig};

use crate::{
    block::{Block, Part},
    tables::{Setting, cells, settings},
};

pub fn document(title: &str, notices: &[String], parts: &[Part]) -> String {
    let parts: Vec<Value> = parts.iter().map(part).collect();
    let style = Value::from_safe_string(include_str!("page.css").to_owned());
    let content = context! { title, notices => notices.to_vec(), parts, style };
    render(concat!(include_str!("head.html"), include_str!("page.html")), content)
}

/// Fills in one of our own templates.
pub(crate) fn render(template: &str, content: Value) -> String {
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    let mut templates = Environment::new();
    templates.set_syntax(syntax.expect("the delimiters are the usual ones"));
    // The name's ending is what has every text escaped.
    templates.render_named_str("page.html", template, content).expect("the template is our own")
}

fn part(part: &Part) -> Value {
    context! { title => &part.title, blocks => part.blocks.iter().map(block).collect::<Vec<_>>() }
}

fn block(block: &Block) -> Value {
    match block {
        Block::Text(text) => context! { kind => "text", text },
        Block::Aside(text) => context! { kind => "aside", text },
        Block::Lead(text) => context! { kind => "lead", text },
        Block::Points(items) => context! { kind => "list", items },
        Block::Filed(inner) => context! { kind => "filed", ..part(inner) },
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

fn table(table: &Table) -> Value {
    let class = |setting| match setting {
        Setting::Left => "",
        Setting::Right => "n",
        Setting::Wrapped => "w",
    };
    let classes: Vec<&str> = settings(table).into_iter().map(class).collect();
    let rows: Vec<Vec<String>> =
        table.rows.iter().map(|row| cells(table, row).map(Cell::to_string).collect()).collect();
    let is_wide = is_wide(&rows, classes.len());
    context! { kind => "table", title => &table.title, header => &table.header, classes, rows, is_wide }
}

/// Whether the rows may be too long for the page, so that any cell must be free to take two lines.
fn is_wide(rows: &[Vec<String>], columns: usize) -> bool {
    // All in letters. A longer text wraps in any table.
    const PAGE: usize = 130;
    const PADDING: usize = 3;
    const LONGEST: usize = 28;
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    (0..columns).map(|column| width(column).min(LONGEST) + PADDING).sum::<usize>() > PAGE
}
