//! `effort compare`.

use std::{fs, path::Path, process::Command};

use crate::desk::{Desk, QUICK, exits};

/// The lines of one model, as if of a model `twin`.
fn twin_of(model: &str, predictions: &str) -> String {
    let own = predictions.lines().filter(|line| line.contains(&format!(",{model},")));
    predictions.lines().take(1).chain(own).map(|line| line.replace(model, "twin") + "\n").collect()
}

#[test]
fn an_outside_model_joins_the_report_and_stays() {
    let desk = Desk::new();
    let before = desk.plain(QUICK);
    let twin = twin_of("lasso", &before);
    desk.write("twin.csv", &twin);
    assert!(desk.run("compare plain twin.csv").0.contains("twin"));
    let after = before + twin.split_once('\n').unwrap().1;
    assert_eq!(desk.read("plain/predictions.csv"), after);

    for again in ["compare plain", &format!("{QUICK} --out plain")] {
        fs::remove_file(desk.path("plain/report.html")).unwrap();
        desk.run(again);
        assert!(desk.read("plain/report.html").contains("twin") && desk.read("plain/scores.csv").contains("twin"));
        assert_eq!(desk.read("plain/predictions.csv"), after);
    }
}

#[test]
fn predictions_on_other_folds_change_nothing() {
    let desk = Desk::new();
    let before = (desk.plain(QUICK), desk.read("plain/report.html"));
    desk.run(&format!("{QUICK} --seed 1 --out other"));
    desk.write("good.csv", &twin_of("lasso", &before.0).replace("twin", "good"));
    desk.write("twin.csv", &twin_of("lasso", &desk.read("other/predictions.csv")));
    desk.refuses("compare plain good.csv twin.csv", "does not test");
    assert_eq!((desk.read("plain/predictions.csv"), desk.read("plain/report.html")), before);
    assert!(!desk.path("plain/outside").exists());
}

#[test]
fn only_a_finished_study_is_compared() {
    let desk = Desk::new();
    desk.refuses("compare .", "this is no study");
    desk.run(&format!("{QUICK} --out half --shard 1/2"));
    desk.refuses("compare half", "not finished");
}

#[test]
#[ignore = "needs a python3 with examples/scikit-learn/requirements.txt"]
fn the_scikit_learn_example_joins_a_report() {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/scikit-learn/predict.py");
    for split in ["kfold:5", "time:year"] {
        let desk = Desk::new();
        desk.plain(&format!("study --data projects.csv --models median --split {split}"));
        desk.write("boosting.csv", &exits(Command::new("python3").arg(&script).arg(desk.path("plain")), 0).0);
        let (ranking, _) = desk.run("compare plain boosting.csv");
        assert!(ranking.find("sklearn-boosting").unwrap() < ranking.find("median").unwrap(), "{ranking}");
        assert!(desk.read("plain/report.html").contains("sklearn-boosting"));
    }
}
