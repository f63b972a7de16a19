//! Where a study's work is done, in which folder, and on how many cores.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};
use clap::builder::RangedU64ValueParser;
use effort_study::{Error, Folder, Plan, Shard, Share};

pub use super::{command_line::to_repeat, progress::shown};
use super::{publish::note, slurm};

fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

/// The options that change no result.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct LaunchArgs {
    /// The folder for the results; the same command goes on from what it holds [default: its own, under ./studies]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = up_to(1024))]
    jobs: Option<usize>,
    /// Do only part I of N, counted from 1, and save it in the folder
    #[arg(long, value_name = "I/N", group = "part")]
    shard: Option<Shard>,
    /// Report on what N shards have done, or name those that are missing
    #[arg(long, value_name = "N", group = "part", value_parser = up_to(Shard::MOST))]
    merge: Option<usize>,
    /// Submit N shards to Slurm as a job array, with a job that merges them
    #[arg(long, value_name = "N", group = "part", value_parser = up_to(Shard::MOST))]
    slurm: Option<usize>,
    /// An option for sbatch, such as --sbatch=--time=2:00:00; repeat it for several
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<String>,
}

/// A run whose threads are set up.
pub struct Launch<'a>(&'a LaunchArgs);

impl<'a> Launch<'a> {
    pub fn new(args: &'a LaunchArgs) -> Result<Self> {
        rayon::ThreadPoolBuilder::new().num_threads(args.jobs.unwrap_or_default()).build_global()?;
        Ok(Self(args))
    }

    fn share(&self) -> Share {
        let merge = self.0.merge.and_then(NonZeroUsize::new).map(Share::Merge);
        self.0.shard.map(Share::Shard).or(merge).unwrap_or_default()
    }

    /// The folder that the user named, or else one that belongs to `plan` alone, so that the same command finds it.
    pub fn folder(&self, label: &str, plan: &Plan) -> Result<PathBuf> {
        match &self.0.out {
            Some(out) => Ok(out.clone()),
            None => Ok(Path::new("studies").join(format!("{label}-{:.10}", plan.fingerprint()?))),
        }
    }

    pub fn claim(&self, path: &Path, plan: &Plan) -> Result<Folder> {
        Ok(Folder::claim(path, plan, self.share())?)
    }

    /// The folder to work in, unless the work has gone to Slurm.
    pub fn here_or_slurm(&self, folder: Folder) -> Result<Option<Folder>> {
        match self.0.slurm {
            Some(shards) => slurm::submit(folder, shards, &self.0.sbatch).map(|()| None),
            None => Ok(Some(folder)),
        }
    }

    pub fn is_shard(&self) -> bool {
        self.0.shard.is_some()
    }

    /// What the work gave. A shard has nothing to go on with, and lacking the other shards' pieces is no error in it.
    pub fn unless_shard<T>(&self, outcome: Result<T, Error>) -> Result<Option<T>> {
        match outcome {
            Ok(_) | Err(Error::Unfinished { .. }) if self.is_shard() => Ok(None),
            Ok(value) => Ok(Some(value)),
            Err(error @ Error::Unfinished { .. }) => Err(anyhow!(
                "{error}. Run what is missing with --shard, or leave out --merge to do it here; all that is done is kept"
            )),
            Err(error @ Error::Io { .. }) => {
                Err(anyhow!("{error}. What is done is kept, and the same command goes on"))
            }
            Err(error) => Err(error.into()),
        }
    }

    pub fn shard_done(&self, folder: &Folder) -> Result<()> {
        if let Some(shard) = self.0.shard {
            let (path, count) = (folder.path().display(), shard.count());
            note(format_args!(
                "shard {shard} is saved in {path}; when all are, give --merge {count} in place of --shard"
            ));
        }
        Ok(())
    }
}
