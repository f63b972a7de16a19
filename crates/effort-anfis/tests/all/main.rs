//! The fuzzy models, from membership functions to the accuracy of the estimators.

mod accuracy;
mod estimators;
mod fis;
mod learning;

/// The text of a file in `tests/octave`.
fn fixture(name: &str) -> String {
    std::fs::read_to_string(path_of(name)).unwrap().replace('\r', "")
}

fn path_of(name: &str) -> String {
    format!("{}/tests/octave/{name}", env!("CARGO_MANIFEST_DIR"))
}
