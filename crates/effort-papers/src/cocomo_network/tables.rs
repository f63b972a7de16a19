//! The paper's tables, from one model's estimates.

use effort_core::{
    Target,
    measures::Measure::{self, Mae, Mdmre, Mmre, Pred25, Sa},
    summary,
};
use effort_study::Trial;
use effort_taguchi::relative_error;

use super::{
    printed::{ESTIMATE, MRE, Printed},
    split::Holdout,
};
use crate::{PublishedRun, Row, contestant::Contestant, presentation::percent};

/// Each table's number or name, and its title.
pub(super) const TITLES: [(&str, &str); 4] = [
    ("3", "Table 3: the COCOMO 81 projects. Its printed MMRE and MdMRE are worked out from its printed MREs"),
    ("4", "Table 4: the NASA projects"),
    ("5", "Table 5: the SDR projects"),
    ("other", "Other datasets"),
];

/// One model on one dataset.
#[derive(Clone, Copy)]
pub(super) struct Scored<'a> {
    pub contestant: &'a Contestant,
    pub holdout: &'a Holdout,
    /// The paper's table for the dataset, if it has one.
    pub printed: Option<&'a Printed>,
    /// The model's column there, if it has one.
    pub column: Option<usize>,
    /// The model's leak-free predictions.
    pub trial: Option<&'a Trial>,
}

impl Scored<'_> {
    /// The measures over all test projects; then, for the paper's two models and the default network, each project.
    pub fn rows(&self, run: &PublishedRun) -> Vec<Row> {
        let table = self.printed.map_or("other", |printed| printed.table);
        let whole = |measure| {
            let row = self.contestant.row(table, &run.dataset, measure).subset(&run.subset);
            let leak_free = self.trial.and_then(|trial| trial.score(Target::Effort, measure));
            row.printed(self.printed_whole(measure).map(percent)).as_published(run.score(measure)).leak_free(leak_free)
        };
        let mut rows = Vec::from([Mmre, Mdmre, Pred25, Mae, Sa].map(whole));
        if self.column.is_some() || self.contestant.entry.name == "cocomo-net" {
            let mut places: Vec<usize> = (0..run.rows.len()).collect();
            places.sort_by_key(|&place| self.holdout.number(run.rows[place]));
            rows.extend(places.into_iter().flat_map(|place| self.project(table, run, place)));
        }
        rows
    }

    fn printed_whole(&self, measure: Measure) -> Option<f64> {
        let (printed, column) = self.printed.zip(self.column)?;
        let errors = printed.projects.iter().map(|(_, figures)| figures[column]);
        match (printed.summary, measure) {
            ([], Mmre) => Some(summary::mean(errors)),
            ([], Mdmre) => Some(summary::median(errors)),
            (summary, _) => summary.iter().find(|(printed, _)| *printed == measure)?.1[column],
        }
    }

    /// One project's MRE, and its estimate where the paper prints estimates.
    fn project(&self, table: &str, run: &PublishedRun, place: usize) -> Vec<Row> {
        let (row, actual) = (run.rows[place], run.actual[place]);
        let number = self.holdout.number(row);
        let held_out = self.trial.into_iter().flat_map(|trial| trial.of(Target::Effort));
        let held_out: Vec<f64> = held_out.filter(|own| own.row == row).map(|own| own.predicted).collect();
        let figure = |quantity, of: &dyn Fn(f64) -> f64, unit: fn(f64) -> f64| {
            let printed = self.printed.filter(|printed| printed.quantity == quantity).zip(self.column);
            let printed = printed.and_then(|(printed, column)| {
                printed.projects.iter().find(|(named, _)| *named == number).map(|(_, figures)| unit(figures[column]))
            });
            let leak_free = (!held_out.is_empty()).then(|| summary::mean(held_out.iter().copied().map(of)));
            let row = self.contestant.row(table, &run.dataset, quantity).subset(format!("project {number}"));
            row.printed(printed).as_published(of(run.predicted[place])).leak_free(leak_free)
        };
        let mut rows = vec![figure(MRE, &|estimate| relative_error(estimate, actual), percent)];
        if self.printed.is_some_and(|printed| printed.quantity == ESTIMATE) {
            rows.push(figure(ESTIMATE, &|estimate| estimate, |months| months));
        }
        rows
    }
}
