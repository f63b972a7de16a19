//! Splits never test on what they train on.

use effort_core::{Fold, Split, prelude::*};
use proptest::{collection::vec, prelude::*};

fn projects(count: usize) -> Projects {
    Projects::new(Inputs::blank(count), vec![1.0; count]).unwrap()
}

fn parts_a_group(fold: &Fold, groups: &[u8]) -> bool {
    fold.test.iter().any(|&test| fold.train.iter().any(|&train| groups[test] == groups[train]))
}

#[test]
fn splits_read_as_they_print() {
    for text in ["kfold:5", "kfold:5x3", "loo", "holdout:0.25", "time:start date"] {
        assert_eq!(text.parse::<Split>().unwrap().to_string(), text);
    }
    for text in ["kfold", "kfold:1", "kfold:5x0", "holdout:1", "holdout:NaN", "time:", "bootstrap"] {
        assert!(text.parse::<Split>().is_err(), "{text}");
    }
}

#[test]
fn too_few_projects_are_refused_with_the_number_needed() {
    let error = Split::default().folds(&projects(4), Seed(1)).unwrap_err();
    assert_eq!(error.to_string(), "the split `kfold:5` needs at least 5 projects, but there are 4");
}

#[test]
fn a_holdout_has_its_share_and_leave_one_out_has_every_row() {
    let folds = Split::Holdout(0.25).folds(&projects(20), Seed(1)).unwrap();
    assert_eq!((folds.len(), folds[0].train.len(), folds[0].test.len()), (1, 15, 5));
    let tests: Vec<_> = Split::LeaveOneOut.folds(&projects(3), Seed(1)).unwrap().into_iter().map(|f| f.test).collect();
    assert_eq!(tests, [[0], [1], [2]]);
}

#[test]
fn a_split_in_time_does_not_learn_from_a_project_that_is_still_running() {
    let dated = projects(4).with_times([1.0, 2.0, 3.0, 4.0]).unwrap().with_ends([9.0, 2.5, 3.5, 5.0]).unwrap();
    let folds = Split::Time("start".into()).folds(&dated, Seed(1)).unwrap();
    let sides: Vec<_> = folds.into_iter().map(|fold| (fold.train, fold.test)).collect();
    assert_eq!(sides, [(vec![1], vec![2]), (vec![1, 2], vec![3])]);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn each_repeat_tests_each_row_once_in_even_folds(count in 7..80usize, folds in 2..8usize, seed: u64) {
        let all = Split::KFold { folds, repeats: 2 }.folds(&projects(count), Seed(seed)).unwrap();
        prop_assert_eq!(all.len(), 2 * folds);
        for repeat in all.chunks(folds) {
            let mut tested: Vec<usize> = repeat.iter().flat_map(|fold| fold.test.clone()).collect();
            tested.sort_unstable();
            prop_assert_eq!(tested, (0..count).collect::<Vec<_>>());
            for fold in repeat {
                prop_assert!(fold.test.len().abs_diff(count / folds) <= 1);
                prop_assert_eq!(fold.train.len() + fold.test.len(), count);
                prop_assert!(fold.train.iter().all(|row| !fold.test.contains(row)));
            }
        }
    }

    #[test]
    fn no_split_parts_a_group(mut groups in vec(0..12u8, 0..60), seed: u64) {
        groups.extend(0..5);
        let grouped = projects(groups.len()).with_groups(groups.clone()).unwrap();
        for split in [Split::default(), Split::LeaveOneOut, Split::Holdout(0.3)] {
            for fold in split.folds(&grouped, Seed(seed)).unwrap() {
                prop_assert!(!fold.test.is_empty() && !parts_a_group(&fold, &groups));
            }
        }
    }

    #[test]
    fn a_split_in_time_trains_on_the_past_alone(mut rows in vec((0..30u8, 1..9u8), 0..60)) {
        rows.extend([(40, 0), (41, 9)]);
        let (groups, years): (Vec<u8>, Vec<u8>) = rows.into_iter().unzip();
        let dated = projects(years.len()).with_times(years.iter().map(|&year| f64::from(year))).unwrap();
        for fold in Split::Time("year".into()).folds(&dated.with_groups(groups.clone()).unwrap(), Seed(1)).unwrap() {
            let (past, future) = (fold.train.iter().map(|&row| years[row]), fold.test.iter().map(|&row| years[row]));
            prop_assert!(past.max().unwrap() < future.min().unwrap() && !parts_a_group(&fold, &groups));
        }
    }
}
