//! Where a study's work is done, in which folder, and on how many cores.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::builder::RangedU64ValueParser;
use effort_datasets::Store;
use effort_study::{Error, Folder, Plan, Shard, Share, file_checksum};

use super::{errors, invocation::Invocation, publish::note, slurm};

fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

/// The options that say how a study is run, rather than what it is.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct LaunchArgs {
    /// The folder for the results; the same command goes on from what it holds [default: its own, under ./studies]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = up_to(1024))]
    jobs: Option<usize>,
    /// Download nothing
    #[arg(long)]
    offline: bool,
    /// Do only part I of N, counted from 1, and save it in the folder
    #[arg(long, value_name = "I/N", group = "part")]
    shard: Option<Shard>,
    /// Report on what N shards have done, or name those that are missing
    #[arg(long, value_name = "N", group = "part", value_parser = up_to(Shard::MAX))]
    merge: Option<usize>,
    /// Submit N shards to Slurm as a job array, with a job that merges them
    #[arg(long, value_name = "N", group = "part", value_parser = up_to(Shard::MAX))]
    slurm: Option<usize>,
    /// An option for sbatch, such as --sbatch=--time=2:00:00; repeat it for several
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<String>,
}

impl LaunchArgs {
    pub fn store(&self) -> Store {
        Store::from_env().offline(self.offline)
    }
}

/// A run whose threads are set up.
pub struct Launch<'a> {
    args: &'a LaunchArgs,
    invocation: &'a Invocation<'a>,
    /// The checksum of the compiled models. A version number would miss an edit to one.
    build: String,
    /// The shards whose work this run has not found.
    missing: RefCell<BTreeSet<usize>>,
}

impl<'a> Launch<'a> {
    pub fn new(args: &'a LaunchArgs, invocation: &'a Invocation) -> Result<Self> {
        rayon::ThreadPoolBuilder::new().num_threads(args.jobs.unwrap_or_default()).build_global()?;
        Ok(Self { args, invocation, build: file_checksum(&invocation.program.code)?, missing: RefCell::default() })
    }

    /// `plan` with the command that repeats it, and the build that runs it.
    pub fn signed(&self, mut plan: Plan) -> Plan {
        plan.provenance.command = self.invocation.to_repeat();
        plan.built_by(&self.build)
    }

    fn share(&self) -> Share {
        let merge = self.args.merge.and_then(NonZeroUsize::new).map(Share::Merge);
        self.args.shard.map(Share::Shard).or(merge).unwrap_or_default()
    }

    /// The folder that the user named, or else one that belongs to `plan` alone, so that the same command finds it.
    pub fn folder(&self, label: &str, plan: &Plan) -> Result<PathBuf> {
        match &self.args.out {
            Some(out) => Ok(out.clone()),
            None => Ok(Path::new("studies").join(format!("{label}-{:.10}", plan.fingerprint()?))),
        }
    }

    pub fn claim(&self, path: &Path, plan: &Plan) -> Result<Folder> {
        Folder::claim(path, plan, self.share()).map_err(errors::worded)
    }

    /// The folder to work in, unless the work has gone to Slurm.
    pub fn here_or_slurm(&self, folder: Folder) -> Result<Option<Folder>> {
        match self.args.slurm {
            Some(shards) => slurm::submit(folder, shards, &self.args.sbatch, self.invocation).map(|()| None),
            None => Ok(Some(folder)),
        }
    }

    /// What some work gave, if this run is to go on with it. A shard never is. A merge that misses pieces is not either,
    /// but looks through the rest of the work, to name every shard that is missing.
    pub fn if_whole<T>(&self, outcome: Result<T, Error>) -> Result<Option<T>> {
        match outcome {
            Ok(value) => Ok(self.args.shard.is_none().then_some(value)),
            Err(Error::Unfinished { shards, .. }) => {
                self.missing.borrow_mut().extend(shards);
                Ok(None)
            }
            Err(error @ Error::Io { .. }) => bail!("{error}. What is done is kept, and the same command goes on"),
            Err(error) => Err(error.into()),
        }
    }

    /// Ends a run that has nothing to report: a shard, which is well, or a merge, which is not.
    pub fn end_in_part(&self, folder: &Folder) -> Result<()> {
        let Some(shard) = self.args.shard else {
            let numbers: Vec<String> = self.missing.borrow().iter().map(usize::to_string).collect();
            let (noun, verb) = if numbers.len() == 1 { ("shard", "is") } else { ("shards", "are") };
            let advice =
                "Run what is missing with --shard, or leave out --merge to do it here; all that is done is kept";
            bail!("{noun} {} {verb} missing or unfinished. {advice}", numbers.join(", "));
        };
        let (path, count) = (folder.path().display(), shard.count());
        note(format_args!("shard {shard} is saved in {path}; when all are, give --merge {count} in place of --shard"));
        Ok(())
    }
}
