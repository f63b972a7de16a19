//! Why a study could not be planned, run, saved or read.

use std::{
    collections::BTreeSet,
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a study could not be planned, run, saved or read. A model that fails is no error, but an [`Outcome`](crate::Outcome).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The projects, the models or the split make no sense.
    #[error(transparent)]
    Core(#[from] effort_core::Error),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file or a folder holds something else than it should.
    #[error("{}: {problem}", path.display())]
    Content {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// Some pieces of work are left to other runs, which have not done them.
    #[error("{missing} of {total} pieces of work are not done")]
    Unfinished {
        /// How many are not done.
        missing: usize,
        /// How many there are.
        total: usize,
        /// The shards that they belong to, counted from 1.
        shards: BTreeSet<usize>,
    },
}

impl Error {
    /// Names `path` in the error of an operation on it.
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn content(path: &Path, problem: impl Display) -> Self {
        Self::Content { path: path.to_owned(), problem: problem.to_string() }
    }

    pub(crate) fn invalid(sentence: impl Display) -> Self {
        effort_core::Error::Invalid(sentence.to_string()).into()
    }
}
