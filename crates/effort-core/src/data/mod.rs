//! Projects, their columns and their units.

mod column;
mod inputs;
mod projects;
mod units;

pub use column::{Column, Field, Kind, Role, Values, same_name};
pub use inputs::Inputs;
pub use projects::{Projects, Target};
pub use units::{DurationUnit, EffortUnit, SizeUnit};

/// The items at `rows`, in that order.
fn pick<T: Clone>(items: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map(|&row| items[row].clone()).collect()
}
