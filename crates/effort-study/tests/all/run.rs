use std::fs;

use effort_core::{Fold, Split, Target, measures::Measure, prelude::*};
use effort_study::{Outcome, Plan, Task};

use crate::{Toy, halves, models, plan, projects, refused};

#[test]
fn each_half_is_estimated_from_the_other() {
    let file = tempfile::NamedTempFile::new().unwrap();
    plan().run().unwrap().write_predictions(file.path()).unwrap();
    let expected = "dataset,model,repeat,fold,row,target,actual,predicted,lower,upper
four,mean,1,1,1,effort,10,45,,
four,mean,1,1,2,effort,20,45,,
four,mean,1,2,4,effort,30,15,,
four,mean,1,2,5,effort,60,15,,
";
    assert_eq!(fs::read_to_string(file.path()).unwrap(), expected);
}

#[test]
fn a_model_that_cannot_run_says_why_and_stops_no_other() {
    let toys = [
        ("picky", Toy::Picky, "not applicable, because it needs ratings"),
        ("panicky", Toy::Panicky, "failed: it panicked: out of luck"),
        ("negative", Toy::Negative, "failed: it estimated the effort of a project as -1"),
        ("on-one-fold", Toy::Allergic(10.0), "failed: the fit failed: it diverged"),
    ];
    let mut all: Vec<_> = toys.iter().map(|(name, toy, _)| (*name, toy.clone())).collect();
    all.push(("mean", Toy::Mean));
    let results = Plan { models: models(&all), ..plan() }.run().unwrap();
    for (name, _, reason) in toys {
        assert_eq!(results.run("four", name).unwrap().outcome.skip_reason().unwrap(), reason);
    }
    assert_eq!(results.score("four", "mean", Target::Effort, Measure::Mae), Some((35.0 + 25.0 + 15.0 + 45.0) / 4.0));
}

#[test]
fn the_expert_is_a_baseline_where_every_project_has_an_estimate() {
    let whole = halves("whole", projects().with_expert([12.0, 20.0, 24.0, 60.0]).unwrap());
    let gappy = halves("gappy", projects().with_expert([Some(12.0), Some(20.0), None, Some(60.0)]).unwrap());
    let results = Plan { tasks: vec![whole, gappy, halves("none", projects())], ..plan() }.run().unwrap();
    assert_eq!(results.score("whole", "expert", Target::Effort, Measure::Mae), Some(2.0));
    let gappy = &results.run("gappy", "expert").unwrap().outcome;
    std::assert_matches!(gappy, Outcome::NotApplicable(reason) if reason.contains("row 4"));
    assert!(results.run("none", "expert").is_none());
}

#[test]
fn an_interval_comes_from_the_training_projects_left_out_in_turn() {
    // Left out, 40 is estimated as 10, and each 10 as 20. The largest of four misses bounds four projects in five.
    let five = Projects::new(Inputs::blank(5), [10.0, 10.0, 10.0, 40.0, 999.0]).unwrap();
    let five = Task::with_folds("five", five, vec![Fold::holding_out(1, 1, vec![4], 5)], "the last");
    let results = Plan { tasks: vec![five, halves("four", projects())], ..plan() }.with_intervals().run().unwrap();
    let interval = results.trial("five", "mean").unwrap().predictions[0].interval.unwrap();
    approx::assert_relative_eq!(interval.lower, 17.5 / 4.0, max_relative = 1e-12);
    approx::assert_relative_eq!(interval.upper, 17.5 * 4.0, max_relative = 1e-12);

    let too_short = results.trial("four", "mean").unwrap();
    assert_eq!(too_short.predictions[0].interval, None);
    assert_eq!(too_short.fits[0].settings[0].name, "no effort intervals");
}

#[test]
fn the_name_of_a_dataset_does_not_decide_its_folds() {
    let many = Projects::new(Inputs::blank(30), (1..=30).map(f64::from)).unwrap();
    let folds = |name, seed| Task::new(name, many.clone(), &Split::default(), Seed(seed)).unwrap().folds;
    assert_eq!(folds("a", 1), folds("b", 1));
    assert_ne!(folds("a", 1), folds("a", 2));
}

#[test]
fn a_plan_that_would_leak_or_confuse_is_refused() {
    let run = |tasks| Plan { tasks, ..plan() }.run();
    let with =
        |train, test| vec![Task::with_folds("x", projects(), vec![Fold { repeat: 1, fold: 1, train, test }], "")];
    refused(run(with(vec![0, 1, 2], vec![2, 3])), "trains on row 4 and tests on it");
    refused(run(with(vec![0], vec![1, 1])), "tests row 2, which this repeat has tested already");
    refused(run(with(vec![], vec![1])), "no project to train on");
    refused(run(with(vec![0], vec![4])), "does not exist");
    refused(run(vec![halves("x", projects().with_groups([1, 2, 2, 3]).unwrap())]), "others of its group");
    refused(run(vec![halves("x", projects()), halves("X", projects())]), "two datasets are named");
}
