//! Exhibits for a terminal. No character of a user's text moves the cursor.

use std::io::{self, Write};

use comfy_table::CellAlignment;
use effort_core::{
    exhibit::{Exhibit, Section, Table},
    names::printable,
};

/// Writes sections for a terminal. The first needs no heading, as it answers the command.
pub fn write_sections(out: &mut impl Write, sections: &[Section]) -> io::Result<()> {
    let is_text = |exhibit: &Exhibit| matches!(exhibit, Exhibit::Text(_));
    for (index, section) in sections.iter().enumerate() {
        if index > 0 {
            writeln!(out, "\n== {} ==", plain(&section.title))?;
        }
        let mut last = None;
        for exhibit in section.exhibits.iter().filter(|e| !matches!(e, Exhibit::Chart(_) | Exhibit::Surface(_))) {
            if last.is_some_and(|last| !(is_text(last) && is_text(exhibit))) {
                writeln!(out)?;
            }
            write!(out, "{}", text(exhibit))?;
            last = Some(exhibit);
        }
    }
    Ok(())
}

/// One exhibit, with the columns of a table aligned. A figure has no text.
///
/// ```
/// use effort_core::exhibit::{Cell, Table};
/// let mut table = Table::new("Scores", ["model", "SA"]);
/// table.push(["median".into(), Cell::percent(0.31)]);
/// assert_eq!(effort_report::terminal::text(&table.into()), "Scores\nmodel      SA\nmedian  31.0%\n");
/// ```
pub fn text(exhibit: &Exhibit) -> String {
    match exhibit {
        Exhibit::Table(table) => aligned(table),
        other => plain(&other.to_string()),
    }
}

/// `text` with a space for each control character but the ends of its lines.
pub fn plain(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

fn aligned(table: &Table) -> String {
    let mut layout = comfy_table::Table::new();
    layout.load_style(comfy_table::presets::NOTHING).set_header(table.header.iter().map(|name| printable(name)));
    layout.add_rows(table.rows.iter().map(|row| row.iter().map(|cell| printable(&cell.to_string()))));
    for (index, column) in layout.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if crate::brief::is_flush_right(table, index) {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
    }
    let title = if table.title.is_empty() { String::new() } else { printable(&table.title) + "\n" };
    format!("{title}{}\n", layout.trim_fmt())
}
