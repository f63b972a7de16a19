//! Every model in the catalogue keeps the rules that all estimators share.

use rayon::prelude::*;

#[test]
fn every_model_conforms() {
    effort::catalogue().entries().par_iter().for_each(effort_core::conformance::check);
}
