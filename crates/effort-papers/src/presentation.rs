//! A reproduction's rows as sections, one table after another.

use effort_core::exhibit::{Exhibit, Section};

use crate::{Reproduction, comparison_table};

/// A printed percentage as a fraction, free of the digits that dividing by 100 would add.
pub(crate) fn percent(printed: f64) -> f64 {
    (printed * 1e4).round() / 1e6
}

impl Reproduction {
    /// Puts the rows that have a figure in the order of `titles`, which name each table and give its title, and shows
    /// them between the `notes` and the `figures`.
    pub(crate) fn presented(mut self, notes: Vec<Exhibit>, titles: &[(&str, &str)], figures: Vec<Exhibit>) -> Self {
        self.rows.retain(|row| row.printed.or(row.as_published).or(row.leak_free).is_some());
        self.rows.sort_by_key(|row| titles.iter().position(|(table, _)| *table == row.table));
        let tables = titles
            .iter()
            .map(|(table, title)| comparison_table(title, self.rows.iter().filter(|row| row.table == *table)));
        let tables = tables.filter(|table| !table.rows.is_empty()).map(Exhibit::from);
        let exhibits = tables.chain(figures).collect();
        self.sections = vec![
            Section { title: "The paper, its data and its leaks".to_owned(), exhibits: notes },
            Section { title: "Printed, as published and leak-free".to_owned(), exhibits },
        ];
        self
    }
}
