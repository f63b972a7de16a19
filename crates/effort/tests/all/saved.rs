//! Model files that a release wrote still open and give the same values, and damaged ones never panic.
//!
//! The files in `tests/saved` are fits to a few synthetic projects. Never write them again: a change that makes this
//! test fail needs a new format and a migration.

use std::{collections::BTreeMap, fs};

use effort::{
    ModelFile,
    forecast::{Forecast, Question},
};
use effort_core::Seed;
use rand::RngExt;

pub fn read(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/saved/format-1/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// For each model, the effort, its upper bound and any duration of each project of its history.
pub fn expected() -> BTreeMap<String, Vec<f64>> {
    serde_json::from_str(&read("estimates")).unwrap()
}

fn values(file: &ModelFile) -> Vec<f64> {
    let forecast = Forecast::new(file, file.history.inputs(), &Question::default()).unwrap();
    let all = forecast
        .projects
        .iter()
        .flat_map(|p| [Some(p.effort.estimate), p.effort.upper, p.duration.map(|d| d.estimate)]);
    all.flatten().collect()
}

#[test]
fn format_1_gives_the_same_values() {
    let (catalogue, expected) = (effort::catalogue(), expected());
    assert_eq!(expected.len(), 38, "release 0.1.0 had 38 models");
    for (name, expected) in expected {
        let found = values(&ModelFile::from_json(&read(&name), &catalogue).unwrap());
        assert_eq!(found.len(), expected.len(), "{name}");
        assert!(found.iter().zip(expected).all(|(found, expected)| (found / expected - 1.0).abs() < 1e-5), "{name}");
    }
}

#[test]
fn a_mutated_file_is_refused_or_gives_the_same_values() {
    const SYMBOLS: &[u8] = b"0123456789-.e,:\"[]{} nulx";
    let (catalogue, mut rng) = (effort::catalogue(), Seed(3).rng());
    for name in expected().into_keys() {
        let text = read(&name);
        let sound = values(&ModelFile::from_json(&text, &catalogue).unwrap());
        for _ in 0..200 {
            let mut bytes = text.clone().into_bytes();
            let at = rng.random_range(0..bytes.len());
            let end = bytes.len().min(at + rng.random_range(1..40));
            match rng.random_range(0..4) {
                0 => bytes.truncate(at),
                1 => drop(bytes.drain(at..end)),
                2 => drop(bytes.splice(at..at, text.as_bytes()[at..end].iter().copied())),
                _ => bytes[at] = SYMBOLS[rng.random_range(0..SYMBOLS.len())],
            }
            if let Ok(file) = ModelFile::from_json(&String::from_utf8_lossy(&bytes), &catalogue) {
                assert_eq!(values(&file), sound, "{name} at byte {at}");
            }
        }
    }
}
