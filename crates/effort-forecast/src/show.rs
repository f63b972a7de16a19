//! A forecast and a plan as CSV. Their words and pictures are in `effort-report`.

use std::io;

use effort_core::names::printable;
use effort_files::escape_formula;

use crate::{
    AtMost, Forecast, Range,
    plan::{Finish, Plan},
};

/// A user's text, as neither a spreadsheet nor a terminal acts on it.
fn text(cell: Option<&str>) -> String {
    printable(&escape_formula(cell.unwrap_or_default()))
}

fn number(value: Option<f64>) -> String {
    value.map_or_default(|value| value.to_string())
}

fn numbers(range: Option<Range>) -> [String; 3] {
    range.map_or([None; 3], |range| [Some(range.estimate), range.lower, range.upper]).map(number)
}

/// The end of a column's name for a chance: `85`, or `97.5`.
fn suffix(chance: crate::Chance) -> String {
    chance.to_string().replace('%', "")
}

impl Forecast {
    /// Writes one line for each project, with every digit. The first sixteen columns are always the same. Those for each
    /// chance follow them.
    pub fn write_csv(&self, out: impl io::Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        let bounded = |name: &str| [name.to_owned(), format!("{name}_lower"), format!("{name}_upper")];
        let quantities = ["effort", "duration", "cost"].into_iter().flat_map(bounded);
        let fixed = ["chance_within_budget", "name", "outside", "key", "spent", "remaining"].map(str::to_owned);
        let chances = self.projects.iter().take(1).flat_map(|first| &first.at_most).flat_map(at_most_columns);
        writer
            .write_record(["row".to_owned()].into_iter().chain(quantities).chain(fixed).chain(chances.map(|c| c.0)))?;
        for project in &self.projects {
            let quantities = [Some(project.effort), project.duration, project.cost].into_iter().flat_map(numbers);
            let fixed = [
                number(project.chance_within_budget),
                text(project.name.as_deref()),
                text(Some(&project.outside.join("; "))),
                text(project.key.as_deref()),
                number(project.spent),
                number(project.remaining.map(|remaining| remaining.estimate)),
            ];
            let chances = project.at_most.iter().flat_map(at_most_columns).map(|(_, value)| value.to_string());
            writer.write_record([project.row.to_string()].into_iter().chain(quantities).chain(fixed).chain(chances))?;
        }
        writer.flush()
    }
}

fn at_most_columns(most: &AtMost) -> impl Iterator<Item = (String, f64)> {
    let columns = [("effort_at_most", Some(most.effort)), ("cost_at_most", most.cost), ("price", most.price)];
    columns.into_iter().filter_map(|(name, value)| Some((format!("{name}_{}", suffix(most.chance)), value?)))
}

impl Plan {
    /// Writes a line for all the work, then one for each release, epic and ticket, with a column of dates for each chance.
    pub fn write_csv(&self, out: impl io::Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        let chances = self.finish.iter().map(|finish| format!("done_by_{}", suffix(finish.chance)));
        writer.write_record(["kind", "row", "key", "name"].map(str::to_owned).into_iter().chain(chances))?;
        let mut write = |kind: &str, row: Option<usize>, key: Option<&str>, name: Option<&str>, finish: &[Finish]| {
            let start = [kind.to_owned(), row.map_or_default(|row| row.to_string()), text(key), text(name)];
            let dates = finish.iter().map(|finish| finish.date.map_or_default(|date| date.to_string()));
            writer.write_record(start.into_iter().chain(dates))
        };
        write("all", None, None, None, &self.finish)?;
        for group in &self.groups {
            write(group.kind.name(), None, Some(&group.name), group.title.as_deref(), &group.finish)?;
        }
        for ticket in &self.tickets {
            write("ticket", Some(ticket.row), ticket.key.as_deref(), ticket.name.as_deref(), &ticket.finish)?;
        }
        writer.flush()
    }
}
