use effort_core::{
    Catalogue,
    conformance::{self, Ratings, sample},
    measures::Measure,
};

use crate::{prelude::*, *};

fn catalogue() -> Catalogue {
    entries().into_iter().collect()
}

#[test]
fn every_entry_conforms() {
    entries().iter().for_each(conformance::check);
    conformance::check(&Entry::new("tanh", "", Taguchi::l36().activation(Activation::Tanh).cost(Cost::Mre)));
    conformance::check(&Entry::new("median", "", Taguchi::l27().within(Within::Median)));
}

#[test]
fn the_papers_inputs_are_taken_where_the_history_has_them() {
    let inputs = |estimator: Taguchi, ratings| {
        estimator.fit(&sample(ratings, 60, Seed(1)), Seed(1)).unwrap().settings().remove(0).value
    };
    assert_eq!(inputs(Taguchi::l27(), Ratings::Cocomo81), "E, PEM, size");
    assert!(inputs(Taguchi::l27().inputs(InputChoice::Selected), Ratings::Cocomo81).starts_with("size, rely"));
    assert!(inputs(Taguchi::l27(), Ratings::None).starts_with("size, complexity"));
}

#[test]
fn there_is_a_band_for_every_five_projects_and_six_at_most() {
    for (projects, bands) in [(4, 1), (19, 3), (200, 6)] {
        let model = Taguchi::l9().fit(&sample(Ratings::None, projects, Seed(2)), Seed(1)).unwrap();
        assert_eq!(model.bands().unwrap().networks().count(), bands);
    }
}

#[test]
fn a_users_array_and_wiring_can_be_set() {
    let mut catalogue = catalogue();
    catalogue.set("taguchi-l9.design.wiring.layers=2,1").unwrap();
    catalogue.set("taguchi-l9.design.array=[[1,1,1],[1,2,2],[2,1,2],[2,2,1]]").unwrap();
    catalogue.set(r#"taguchi-l12.design={"array":"l27","wiring":{"layers":[2,3,1],"bias":"all"}}"#).unwrap();
    ["taguchi-l9", "taguchi-l12"].iter().for_each(|name| conformance::check(catalogue.get(name).unwrap()));
    let refusal = catalogue.set("taguchi-l9.design.array=[[1,1,1],[1,2,1],[2,1,2],[2,2,2]]").unwrap_err();
    assert!(refusal.to_string().contains("columns 1 and 3"), "{refusal}");
}

#[test]
#[ignore = "needs the public datasets"]
fn l27_reaches_57_percent_on_nasa93() {
    let projects = effort_datasets::Store::from_env().offline(true).load("nasa93").unwrap().projects;
    let manifest = effort_datasets::manifests().iter().find(|manifest| manifest.name == "nasa93").unwrap();
    let (mut actual, mut predicted) = (Vec::new(), Vec::new());
    for fold in manifest.reference_folds().unwrap() {
        let model = Taguchi::l27().fit(&projects.select(&fold.train), Seed(1)).unwrap();
        let test = projects.select(&fold.test);
        predicted.extend(model.predict(test.inputs()).unwrap().effort);
        actual.extend_from_slice(test.effort());
    }
    let accuracy = Measure::Sa.of(&actual, &predicted).unwrap();
    assert!(accuracy >= 0.57, "{accuracy}");
}
