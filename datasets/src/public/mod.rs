//! The public datasets: what each holds, and where its file is.

#[cfg(feature = "download")]
mod download;
mod list;
mod manifest;
mod store;

pub(crate) use list::COCOMO_II;
pub use manifest::{Manifest, Schema, Standing, manifest, manifests};
pub use store::{Defaults, Store};
