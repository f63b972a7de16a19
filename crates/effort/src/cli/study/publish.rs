//! What a finished study leaves in its folder and on the terminal.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::Result;
use effort_core::exhibit::{Exhibit, Section};
use effort_report::Report;
use effort_study::{Folder, Results};

pub use crate::cli::answer::note;
use crate::cli::progress;
use effort_report::terminal::{self, plain};

/// Puts what a reader must know first at the top of the output. The work goes on even if nobody reads it.
pub fn notices(notices: &[String]) {
    let _ = notices.iter().try_for_each(|notice| writeln!(io::stdout(), "{}\n", plain(notice)));
}

/// Writes the predictions, the scores and the report, which opens with `front`.
pub fn write<'a>(folder: &Folder, results: &'a Results, front: Vec<Section>) -> Result<Report<'a>> {
    let predictions = || results.write_predictions(&folder.path().join("predictions.csv"));
    progress::during("writing the report", || {
        let (report, written) = rayon::join(|| Report::new(results), predictions);
        written?;
        report.write(folder.path(), front)?;
        Ok(report)
    })
}

/// Prints the ranking, but for the notices that are `shown` already, and says where the report is.
pub fn ranking(report: &Report, shown: &[String], folder: &Path) -> Result<()> {
    // The ranking wraps its lines, even within a word.
    let unspaced = |text: &str| text.replace(char::is_whitespace, "");
    let is_shown = |text: &str| shown.iter().any(|notice| unspaced(notice) == unspaced(text));
    let mut out = io::stdout().lock();
    for exhibit in report.ranking().iter().flat_map(|section| &section.exhibits) {
        if !matches!(exhibit, Exhibit::Text(text) if is_shown(text)) {
            writeln!(out, "{}", terminal::text(exhibit))?;
        }
    }
    point_to(folder);
    Ok(())
}

/// Prints a reproduction, and says where the report is.
#[cfg(feature = "papers")]
pub fn sections(sections: &[Section], folder: &Path) -> Result<()> {
    terminal::write_sections(&mut io::stdout().lock(), sections)?;
    point_to(folder);
    Ok(())
}

fn point_to(folder: &Path) {
    note(format_args!("the report is {}", folder.join("report.html").display()));
}
