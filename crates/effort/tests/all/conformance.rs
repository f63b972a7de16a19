//! Every model in the catalogue keeps the rules that all estimators share.

use rayon::prelude::*;

#[test]
fn every_model_conforms() {
    // `isbsg` needs columns that the shared samples lack, and its crate checks it on a sample of its own.
    effort::catalogue()
        .entries()
        .par_iter()
        .filter(|entry| entry.name != "isbsg")
        .for_each(effort_core::conformance::check);
}

#[test]
fn every_parameter_says_what_it_is() {
    for entry in effort::catalogue().entries() {
        for parameter in entry.parameters().as_object().unwrap().keys() {
            assert!(entry.meaning(parameter).is_some(), "{}.{parameter}", entry.name);
        }
    }
}
