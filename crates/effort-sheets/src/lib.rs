//! Reads spreadsheets, trackers' exports and data frames as past and upcoming projects.
//!
//! [`read`] and [`open`] give a [`Sheet`], the typed table. A data frame enters at the same place, through
//! [`Sheet::from_columns`]. [`Sheet::history`] gives the columns their roles, parts the finished rows from the upcoming
//! ones, and leaves out the columns that give the effort away.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("projects.csv");
//! std::fs::write(&path, "project;points;hours\nAtlas;120;910,5\nBorealis;300;2800\nCygnus;80;\n")?;
//! let history = effort_sheets::read(&path)?.history(&Default::default())?;
//! assert_eq!(history.projects.effort(), [910.5, 2800.0]);
//! assert_eq!(history.upcoming.names().unwrap(), ["Cygnus"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To get | Call |
//! |---|---|
//! | The history and the projects to estimate | [`Sheet::history`] |
//! | The projects to estimate with a saved model | [`Sheet::upcoming`] |
//! | Projects from inputs and outcomes that are given apart | [`Sheet::projects`] |
//! | Every ticket with its dates | [`Sheet::tickets`] |
//! | Least, likely and most estimates | [`Sheet::three_points`] |
//!
//! Each decision is a [`Note`], and [`brief`] sums them up. Neither a note nor an [`Error`] names a flag: the caller
//! says how it spells each [`Setting`].
//!
//! The feature `workbooks`, which is on by default, adds the readers of Excel and OpenDocument files.

// Imports run one way: `roles` uses `screen`, `read` and `table`; `read` uses `table`; all use `vocabulary` and `cells`.
mod brief;
mod cells;
mod error;
pub mod limits;
mod note;
mod options;
mod read;
mod roles;
mod schema;
pub mod screen;
mod setting;
mod table;
mod vocabulary;

pub use brief::brief;
pub use cells::{Cell, Cells};
pub use effort_core::ShortUnit;
pub use error::{Error, Result};
pub use note::{Cause, ColumnRole, LineDecision, Note, Reason, RowDecision};
pub use options::{DateOrder, Decimal, Format, Roles};
pub use read::{contents, sha256};
pub use roles::{History, ThreePoints, Ticket, open, read, read_with};
pub use schema::Schema;
pub use setting::{Setting, Spell};
pub use table::Sheet;
pub use vocabulary::Stage;
