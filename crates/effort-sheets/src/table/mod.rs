//! The typed table: named columns of cells, with no roles yet.

mod content;
mod heading;
mod renamed;
mod reshape;
mod sheet;
mod tree;
mod typed;

pub(crate) use content::Content;
pub(crate) use heading::{Declared, Heading};
pub(crate) use sheet::Row;
pub use sheet::Sheet;
