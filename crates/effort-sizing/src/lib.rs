//! COCOMO, function point, COSMIC and use case point arithmetic.

mod rating;

pub use rating::{Rating, UnknownRating};
