//! Projects, their columns and their units.

mod column;
mod context;
mod inputs;
mod projects;
mod timekeeping;
mod units;

pub use column::{Column, Field, Kind, Role, Values};
pub use context::Clock;
pub use inputs::Inputs;
pub use projects::{Projects, Target};
pub use timekeeping::{ShortUnit, Timekeeping};
pub use units::{DurationUnit, EffortUnit, SizeUnit};

/// The items at `rows`, in that order.
fn pick<T: Clone>(items: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map(|&row| items[row].clone()).collect()
}

/// The text without its padding, unless nothing is left.
fn unless_blank(text: impl AsRef<str>) -> Option<std::sync::Arc<str>> {
    let text = text.as_ref().trim();
    (!text.is_empty()).then(|| text.into())
}
