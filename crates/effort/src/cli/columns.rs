//! The options that say how a file is written and what its columns mean.

use std::path::PathBuf;

use anyhow::Result;
use effort_core::{DurationUnit, EffortUnit, SizeUnit};
use effort_sheets::{DateOrder, Decimal, Format, Note, Roles, Setting, Sheet, ShortUnit};
use jiff::civil::Date;

use crate::cli::answer::note;

const FULL_ACCOUNT: &str = "--verbose gives the full account";

/// A setting of the reader as the command spells it.
pub fn flag(setting: Setting) -> String {
    format!("--{}", setting.name())
}

/// An error with its causes, in which the reader's way forward is a flag.
pub fn with_flags(error: &anyhow::Error) -> String {
    let message = format!("{error:#}");
    let of_reader = error.chain().find_map(|cause| {
        let of_store = cause.downcast_ref();
        #[cfg(feature = "papers")]
        let of_store = match cause.downcast_ref() {
            Some(effort_papers::Error::Data(error)) => Some(error),
            _ => of_store,
        };
        if let Some(effort_datasets::Error::Sheet(error)) = of_store { Some(error) } else { cause.downcast_ref() }
    });
    of_reader.map(|error| message.replace(&error.to_string(), &error.worded(flag))).unwrap_or(message)
}

/// The roles of a file's columns.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Columns")]
pub struct ColumnArgs {
    /// The column of actual effort, or of story points [default: found by name]
    #[arg(long, value_name = "COL")]
    target: Option<String>,
    /// The column of actual duration [default: found by name, or from start and end dates]
    #[arg(long, value_name = "COL")]
    duration: Option<String>,
    /// The column of size: numbers, or S, M and L [default: found by name]
    #[arg(long, value_name = "COL")]
    size: Option<String>,
    /// Keep rows that share a value of this column on one side of every split
    #[arg(long, value_name = "COL")]
    group: Option<String>,
    /// The column of a person's estimate of the effort [default: found by name]
    #[arg(long, value_name = "COL")]
    expert: Option<String>,
    /// The column of dates or numbers that puts the rows in order [default: found by name]
    #[arg(long, value_name = "COL")]
    time: Option<String>,
    /// Hide all that came after this day, such as 2026-03-31
    #[arg(long, value_name = "DATE")]
    as_of: Option<Date>,
    /// Statuses that mean finished, beside the usual ones
    #[arg(long, value_name = "STATUS,...")]
    finished: Vec<String>,
    /// Columns to read as labels, even if they hold numbers
    #[arg(long, value_name = "COL,...")]
    category: Vec<String>,
    /// Columns to leave out
    #[arg(long, value_name = "COL,...")]
    ignore: Vec<String>,
    /// Columns to use as inputs, even if they look like identifiers or leaks
    #[arg(long, value_name = "COL,...")]
    keep: Vec<String>,
    /// The unit of size: loc, kloc, fp, cfp, ucp or story-points
    #[arg(long, value_name = "UNIT")]
    size_unit: Option<SizeUnit>,
    /// The unit of effort: seconds, minutes, hours, days, weeks or months
    #[arg(long, value_name = "UNIT", value_parser = work_unit)]
    effort_unit: Option<WorkUnit>,
    /// The unit of duration: days, weeks or months
    #[arg(long, value_name = "UNIT")]
    duration_unit: Option<DurationUnit>,
    #[command(flatten)]
    file: FormatArgs,
}

impl ColumnArgs {
    /// The options as the reader takes them.
    pub fn roles(&self) -> Roles {
        let args = self.clone();
        let (effort_unit, logged_in) = args.effort_unit.unwrap_or_default();
        Roles {
            target: args.target,
            duration: args.duration,
            size: args.size,
            group: args.group,
            expert: args.expert,
            time: args.time,
            as_of: args.as_of,
            finished: args.finished,
            category: args.category,
            ignore: args.ignore,
            keep: args.keep,
            size_unit: args.size_unit,
            effort_unit,
            logged_in,
            duration_unit: args.duration_unit,
            format: args.file.format(),
        }
    }

    /// The one table that these files make.
    pub fn sheet(&self, files: &[PathBuf]) -> Result<Sheet> {
        Ok(super::progress::during("reading", || effort_sheets::open(files, &self.roles()))?)
    }

    /// Says how the files were read.
    pub fn tell(&self, notes: &[Note]) {
        self.file.tell(notes);
    }

    /// The first of a dataset's notes, which are those on its rows and roles, unless the user asks for all.
    pub fn first_of(&self, notes: &[String]) -> Vec<String> {
        const MAX_LINES: usize = 12;
        if self.file.verbose || notes.len() <= MAX_LINES {
            return notes.to_vec();
        }
        notes[..MAX_LINES - 1].iter().cloned().chain([FULL_ACCOUNT.into()]).collect()
    }
}

/// How a file is written. A command that needs no roles takes these alone.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "File")]
pub struct FormatArgs {
    /// The sheet of a workbook [default: the one with the columns that are needed]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The decimal mark, where 1,234 could be either: point or comma
    #[arg(long, value_name = "MARK")]
    decimal: Option<Decimal>,
    /// The order of a date, where 01/02/2024 could be either: dmy or mdy
    #[arg(long, value_name = "ORDER")]
    dates: Option<DateOrder>,
    /// The encoding of a text file, such as windows-1250 [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The character between cells, or `tab` [default: detected]
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<u8>,
    /// The hours of work in a day, as in `2d 4h` [default: 8]
    #[arg(long, value_name = "HOURS", value_parser = |text: &str| up_to(24.0, text))]
    hours_per_day: Option<f64>,
    /// The days of work in a week, as in `1w 2d` [default: 5]
    #[arg(long, value_name = "DAYS", value_parser = |text: &str| up_to(7.0, text))]
    days_per_week: Option<f64>,
    /// Say every decision about the file's rows and columns
    #[arg(long)]
    verbose: bool,
}

impl FormatArgs {
    /// The options as the reader takes them.
    pub fn format(&self) -> Format {
        let Self { sheet, decimal, dates, encoding, delimiter, hours_per_day, days_per_week, .. } = self.clone();
        Format { sheet, decimal, dates, encoding, delimiter, hours_per_day, days_per_week }
    }

    /// Says how a file was read: in a dozen lines at most, unless the user asks for all.
    pub fn tell(&self, notes: &[Note]) {
        let all: Vec<String> = notes.iter().map(|note| note.worded(flag)).collect();
        let lines = if self.verbose { all.clone() } else { effort_sheets::brief(notes, flag) };
        lines.iter().for_each(note);
        if lines != all {
            note(FULL_ACCOUNT);
        }
    }
}

/// A unit of effort, or a shorter one that is read as hours.
type WorkUnit = (Option<EffortUnit>, Option<ShortUnit>);

fn work_unit(text: &str) -> Result<WorkUnit, &'static str> {
    let units = (text.parse().ok(), text.parse().ok());
    if units == (None, None) {
        Err("write seconds, minutes, hours, days, weeks, months or story-points")
    } else {
        Ok(units)
    }
}

fn up_to(most: f64, text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|&number| number >= 0.1 && number <= most)
        .ok_or(format!("write a number from 0.1 to {most}"))
}

fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] if !matches!(byte, b'"' | b'\n' | b'\r') => Ok(byte),
        _ => Err("write one character, such as `;`, or `tab`"),
    }
}
