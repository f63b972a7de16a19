//! `--slurm`, against a stand-in for sbatch and against a real Slurm.
#![cfg(unix)]

use std::{env, fs, process::Command, thread, time::Duration};

use crate::desk::{Desk, QUICK, exits};

/// Each would do something else than name a file, if a shell or Slurm read it.
const DATA: &str = "it's $(touch hit) `touch hit`; %j.csv";
const OUT: &str = "out \"$HOME\" %a\n#SBATCH --hold";

/// The quick study under those names.
fn awkward(desk: &Desk, options: &str) -> Command {
    fs::copy(desk.path("projects.csv"), desk.path(DATA)).unwrap();
    let mut command = desk.effort(&format!("{} {options}", QUICK.replace(" --data projects.csv", "")));
    command.args(["--data", DATA]);
    command
}

fn assert_equals_a_plain_run(desk: &Desk) {
    exits(&mut awkward(desk, "--out plain"), 0);
    assert_eq!(desk.read(&format!("{OUT}/predictions.csv")), desk.read("plain/predictions.csv"));
    assert!(!desk.path("hit").exists());
}

#[test]
fn the_scripts_do_the_shards_and_the_merge_whatever_the_names() {
    let desk = Desk::new();
    let shell = |script: &str| exits(Command::new("sh").args(["-ec", script, OUT]).current_dir(desk.path("")), 0);
    shell(
        r#"mkdir bin; printf '#!/bin/sh\necho "$*" >> ../../calls; echo "41;cluster"' > bin/sbatch; chmod +x bin/sbatch"#,
    );
    let mut study = awkward(&desk, "--slurm=2 --sbatch --time=5");
    exits(study.args(["--out", OUT]).env("PATH", desk.path("bin")), 0);
    let logs = desk.path(OUT).canonicalize().unwrap().join("slurm").to_str().unwrap().replace('%', "%%");
    let calls = format!(
        "--parsable --time=5 --job-name=effort-shard --array=1-2 --output={logs}/shard-%a.log shard.sh\n\
         --parsable --time=5 --job-name=effort-merge --dependency=afterany:41 --output={logs}/merge.log merge.sh\n"
    );
    assert_eq!(desk.read("calls"), calls);
    shell(r#"cd "$0/slurm"; SLURM_ARRAY_TASK_ID=2 sh shard.sh; SLURM_ARRAY_TASK_ID=1 sh shard.sh; sh merge.sh"#);
    assert_equals_a_plain_run(&desk);
}

#[test]
fn a_machine_without_slurm_is_told_so() {
    let desk = Desk::new();
    let (_, error) = exits(desk.effort(&format!("{QUICK} --slurm 2")).env("PATH", desk.path("nothing")), 1);
    assert!(error.contains("cannot run sbatch"), "{error}");
}

/// Submits the study, and gives the ids of the array and the merge.
fn submit(study: &mut Command) -> Vec<String> {
    assert!(env::var_os("EFFORT_PRIVATE_SLURM").is_some(), "run this test under .ci/slurm.sh");
    let (reply, _) = exits(study, 0);
    reply.split("as job ").skip(1).map(|rest| rest.chars().take_while(char::is_ascii_digit).collect()).collect()
}

fn wait_for(job: &str) {
    for _ in 0..1500 {
        if !exits(Command::new("squeue").args(["--noheader", "--format=%i"]), 0).0.lines().any(|id| id == job) {
            return;
        }
        thread::sleep(Duration::from_millis(200));
    }
    panic!("job {job} did not end");
}

#[test]
#[ignore = "needs the Slurm of .ci/slurm.sh"]
fn a_slurm_study_equals_a_plain_one() {
    let desk = Desk::new();
    wait_for(&submit(awkward(&desk, "--slurm 3").args(["--out", OUT]))[1]);
    assert!(desk.read(&format!("{OUT}/slurm/merge.log")).contains("lasso"));
    assert_equals_a_plain_run(&desk);
}

#[test]
#[ignore = "needs the Slurm of .ci/slurm.sh"]
fn the_merge_names_a_shard_that_was_cancelled() {
    let desk = Desk::new();
    let jobs = submit(&mut desk.effort(&format!("{QUICK} --out parts --slurm 3 --sbatch=--hold")));
    exits(Command::new("scancel").arg(format!("{}_2", jobs[0])), 0);
    exits(Command::new("scontrol").arg("release").arg(format!("{0}_1,{0}_3,{1}", jobs[0], jobs[1])), 0);
    wait_for(&jobs[1]);
    assert!(desk.read("parts/slurm/merge.log").contains("shard 2 is missing"));
    assert!(desk.run(&format!("{QUICK} --out parts")).1.contains("20 are saved already"));
    assert_eq!(desk.read("parts/predictions.csv"), desk.plain(QUICK));
}
