//! Handing a study's shards to Slurm, which does all the scheduling.

mod sbatch;
mod scripts;

use std::{
    io::{self, Write},
    path,
};

use anyhow::{Context, Result, ensure};
use effort_study::Folder;

use self::sbatch::{Job, Sbatch};
use super::invocation::Invocation;

/// Submits this command as arrays of `shards` jobs in all, and a job that merges them however they end.
pub fn submit(folder: Folder, shards: usize, options: &[String], invocation: &Invocation) -> Result<()> {
    let (out, scripts) = (path::absolute(folder.path())?, path::absolute(folder.subfolder("slurm")?)?);
    // Slurm expands `%` anywhere in the path of a log, and drops a backslash.
    let logs = scripts.to_string_lossy().replace('%', "%%");
    ensure!(!logs.contains('\\'), "Slurm cannot write its logs to {}: choose a path with no backslash", out.display());
    scripts::write(&scripts, &out, shards, invocation)?;
    // A shard may start at once, and needs the lock.
    drop(folder);

    let (mut sbatch, chosen) = Sbatch::new(&scripts, options);
    let arrays = match chosen {
        Some(indices) => vec![(0, indices)],
        None => arrays(shards, sbatch.largest_index().unwrap_or(shards))?,
    };
    let mut jobs: Vec<Job> = Vec::new();
    let unmerged = |jobs: &[Job]| match jobs {
        [] => "no shard is submitted".to_owned(),
        _ => {
            format!("shards are submitted as {}, but no job merges them: run --merge {shards} afterwards", named(jobs))
        }
    };
    for (offset, indices) in arrays {
        let log = if offset == 0 { "shard-%a".to_owned() } else { format!("shard-{offset}+%a") };
        let (array, output) = (format!("--array={indices}"), format!("--output={logs}/{log}.log"));
        let job = sbatch.submit(&["--job-name=effort-shard", &array, &output, scripts::SHARD, &offset.to_string()]);
        jobs.push(job.with_context(|| unmerged(&jobs))?);
    }
    let after = jobs.iter().fold("--dependency=afterany".to_owned(), |after, job| format!("{after}:{}", job.id));
    let merge =
        sbatch.submit(&["--job-name=effort-merge", &after, &format!("--output={logs}/merge.log"), scripts::MERGE]);
    let merge = merge.with_context(|| unmerged(&jobs))?;

    let cluster = merge.cluster.as_ref().map_or_default(|cluster| format!(", on the cluster {cluster}"));
    let (out, log) = (out.display(), scripts.join("merge.log"));
    writeln!(io::stdout(), "Submitted the shards as {}, and their merge as job {}{cluster}.", named(&jobs), merge.id)?;
    Ok(writeln!(io::stdout(), "The results will be in {out}, and the ranking in {}.", log.display())?)
}

/// For each array, the number of shards before it and its indices, none of which exceeds `largest_index`.
fn arrays(shards: usize, largest_index: usize) -> Result<Vec<(usize, String)>> {
    ensure!(largest_index > 0, "this Slurm allows no job arrays: submit each --shard and the --merge yourself");
    let array = |offset: usize| (offset, format!("1-{}", largest_index.min(shards - offset)));
    Ok((0..shards).step_by(largest_index).map(array).collect())
}

fn named(jobs: &[Job]) -> String {
    format!("job {}", Vec::from_iter(jobs.iter().map(|job| job.id.to_string())).join(" and job "))
}
