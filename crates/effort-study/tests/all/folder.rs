use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use effort_core::prelude::*;
use effort_study::{Folder, Origin, Plan, Share};
use tempfile::tempdir;

use crate::{Toy, halves, models, plan, projects, refused};

fn shard(text: &str) -> Share {
    Share::Shard(text.parse().unwrap())
}

/// The squares of 1 to 6, and how many of them this run worked out.
fn squares(folder: &Path, plan: &Plan, share: Share) -> (effort_study::Result<Vec<u32>>, usize) {
    let (folder, computed) = (Folder::claim(folder, plan, share).unwrap(), AtomicUsize::new(0));
    let square = |n: &u32| {
        computed.fetch_add(1, Relaxed);
        n * n
    };
    (folder.work().unwrap().run("squares", &[1, 2, 3, 4, 5, 6], u32::to_string, square), computed.into_inner())
}

const SQUARES: [u32; 6] = [1, 4, 9, 16, 25, 36];

#[test]
fn work_cut_off_at_any_byte_goes_on_from_its_last_whole_piece() {
    let folder = tempdir().unwrap();
    assert_eq!(squares(folder.path(), &plan(), Share::All).1, 6);
    let path = folder.path().join("work/all.jsonl");
    let whole = fs::read_to_string(&path).unwrap();
    for length in (0..whole.len()).step_by(23).chain([whole.len() - 1, whole.len()]) {
        fs::write(&path, &whole[..length]).unwrap();
        let (values, computed) = squares(folder.path(), &plan(), Share::All);
        assert_eq!((values.unwrap(), computed), (SQUARES.to_vec(), 6 - whole[..length].matches('}').count()));
        assert_eq!(squares(folder.path(), &plan(), Share::All).1, 0);
    }
}

#[test]
fn a_piece_that_was_changed_or_is_another_studys_is_done_again() {
    let (folder, other, other_plan) = (tempdir().unwrap(), tempdir().unwrap(), plan().with_intervals());
    squares(folder.path(), &plan(), Share::All).0.unwrap();
    let whole = fs::read_to_string(folder.path().join("work/all.jsonl")).unwrap();
    fs::write(folder.path().join("work/all.jsonl"), whole.replace(":25}", ":26}")).unwrap();
    let (values, computed) = squares(folder.path(), &plan(), Share::All);
    assert_eq!((values.unwrap(), computed), (SQUARES.to_vec(), 1));

    squares(other.path(), &other_plan, Share::All).0.unwrap();
    fs::write(other.path().join("work/all.jsonl"), whole).unwrap();
    assert_eq!(squares(other.path(), &other_plan, Share::All).1, 6);
}

#[test]
fn no_work_is_reused_by_a_plan_that_states_no_build() {
    let (folder, plan) = (tempdir().unwrap(), Plan { build: None, ..plan() });
    assert_eq!([(); 2].map(|()| squares(folder.path(), &plan, Share::All).1), [6, 6]);
}

#[test]
fn a_journal_is_not_locked_while_its_shard_works() {
    let folder = tempdir().unwrap();
    let claimed = Folder::claim(folder.path(), &plan(), shard("1/2")).unwrap();
    let _working = claimed.work().unwrap();
    fs::File::open(folder.path().join("work/shard-1-of-2.jsonl")).unwrap().try_lock().unwrap();
}

#[test]
fn the_workload_is_what_is_left_to_this_run() {
    let folder = tempdir().unwrap();
    let left = |share| {
        let folder = Folder::claim(folder.path(), &plan(), share).unwrap();
        let work = folder.work().unwrap();
        let fits = plan().workload(&work).fits;
        plan().run_with(&work).ok();
        fits
    };
    assert_eq!([shard("1/2"), Share::All, Share::All].map(left), [1, 1, 0]);
}

#[test]
fn a_merge_names_the_missing_shards_and_does_none_of_their_work() {
    let (folder, merge) = (tempdir().unwrap(), Share::Merge(3.try_into().unwrap()));
    let run = |share| squares(folder.path(), &plan(), share);
    assert_eq!(run(shard("2/3")).1, 2);
    let Err(effort_study::Error::Unfinished { missing, total, shards }) = run(merge).0 else { panic!("it merged") };
    assert_eq!((missing, total, shards), (4, 6, [1, 3].into()));
    assert_eq!((run(shard("1/3")).1, run(shard("3/3")).1), (2, 2));
    let (values, computed) = run(merge);
    assert_eq!((values.unwrap(), computed), (SQUARES.to_vec(), 0));
}

#[test]
fn only_different_shards_share_a_folder() {
    let folder = tempdir().unwrap();
    let claim = |share| Folder::claim(folder.path(), &plan(), share);
    let whole = claim(Share::All).unwrap();
    refused(claim(Share::All), "another run");
    refused(claim(shard("1/2")), "another run");
    refused(Folder::open(folder.path()), "another run");
    drop(whole);

    let first = claim(shard("1/2")).unwrap();
    let _working = first.work().unwrap();
    claim(shard("2/2")).unwrap().work().unwrap();
    refused(claim(shard("1/2")).unwrap().work(), "another run");
    refused(claim(Share::All), "another run");
}

#[test]
fn another_studys_folder_is_refused() {
    let folder = tempdir().unwrap();
    Folder::claim(folder.path(), &plan(), Share::All).unwrap();
    let before = fs::read(folder.path().join("study.json")).unwrap();
    let other_data = halves("four", projects().with_effort([10.0, 20.0, 30.0, 61.0]).unwrap());
    let others = [
        (Plan { tasks: vec![other_data], ..plan() }, "other data"),
        (Plan { models: models(&[("mean", Toy::Allergic(1.0))]), ..plan() }, "other models or parameters"),
        (Plan::new(plan().tasks, plan().models, Seed(2)).built_by("these tests"), "another seed"),
        (Plan { context: vec!["full grid".into()], ..plan() }, "other settings"),
        (plan().built_by("other tests"), "another build"),
    ];
    for (other, difference) in others {
        refused(Folder::claim(folder.path(), &other, Share::All), difference);
        assert_ne!(other.fingerprint().unwrap(), plan().fingerprint().unwrap());
    }
    assert_eq!(fs::read(folder.path().join("study.json")).unwrap(), before);
}

#[test]
fn someones_other_files_are_left_alone() {
    for (name, expected) in [("report.html", "holds other files"), ("study.json", "no study's file")] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), "{}").unwrap();
        refused(Folder::claim(folder.path(), &plan(), Share::All), expected);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "{}");
    }
}

#[test]
fn a_folder_that_is_unfinished_edited_cut_off_or_newer_does_not_open() {
    let folder = tempdir().unwrap();
    refused(Folder::open(folder.path()), "this is no study");
    refused(Folder::claim(folder.path(), &plan(), Share::All).unwrap().results(), "2 of 2 pieces");
    let path = folder.path().join("study.json");
    let whole = fs::read_to_string(&path).unwrap();
    let changes = [
        (whole.replace("60.0", "61.0"), "changed after it was written"),
        (whole[..whole.len() / 2].to_owned(), "damaged"),
        (r#"{"effort_study_format": 3}"#.to_owned(), "use a newer effort"),
    ];
    for (text, expected) in changes {
        fs::write(&path, text).unwrap();
        refused(Folder::open(folder.path()), expected);
    }
}

#[test]
fn a_users_text_stays_text_in_cells_and_paths() {
    let labels = Column::categories("=team", ["=1+1", "@a", "b", "b"]);
    let inputs = Inputs::new([labels, Column::numbers("Effort", [-1.0, 2.0, f64::NAN, 4.0])]).unwrap();
    let plan = Plan { tasks: vec![halves("=../../x", projects().with_inputs(inputs).unwrap())], ..plan() };
    let folder = tempdir().unwrap();
    Folder::claim(folder.path(), &plan, Share::All).unwrap();
    let read = |path: &str| fs::read_to_string(folder.path().join("datasets").join(path)).unwrap();
    let index = read("index.csv");
    let own = index.trim().strip_prefix("dataset,folder\n'=../../x,").unwrap();
    assert!(own.starts_with("_______x-"), "{own}");
    let expected = "row,effort,'=team,Effort_\n1,10,'=1+1,-1\n2,20,'@a,2\n3,30,b,\n4,60,b,4\n";
    assert_eq!(read(&format!("{own}/projects.csv")), expected);
    assert_eq!(read(&format!("{own}/folds.csv")), "row,repeat,fold\n1,1,1\n2,1,1\n3,1,2\n4,1,2\n");
}

/// The saved folder is never made anew: a new format gets one of its own beside it.
#[test]
fn a_folder_of_format_1_still_gives_its_results() {
    let (saved, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved/format-1"), tempdir().unwrap());
    for file in ["study.json", "work/all.jsonl", "outside/guess.csv"] {
        fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        fs::copy(saved.join(file), folder.path().join(file)).unwrap();
    }
    let results = Folder::open(folder.path()).unwrap().results().unwrap();
    results.write_predictions(&folder.path().join("predictions.csv")).unwrap();
    let predictions = |folder: &Path| fs::read_to_string(folder.join("predictions.csv")).unwrap();
    assert!(predictions(folder.path()).lines().eq(predictions(&saved).lines()));
    assert_eq!(results.tasks[0].about.kind, effort_study::DatasetKind::Own);
    assert_eq!(results.model("guess").unwrap().origin, Origin::Outside);
    assert!(results.runs.iter().any(|run| run.outcome.skip_reason().is_some()));
    assert!(results.runs.iter().filter_map(|run| run.trial()).any(|trial| !trial.exhibits.is_empty()));
}
