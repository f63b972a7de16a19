//! The public datasets: what each holds, and where its file is.

mod list;
mod manifest;
mod store;

pub use manifest::{Manifest, Schema, Standing, manifest, manifests};
pub use store::{Defaults, Store};
