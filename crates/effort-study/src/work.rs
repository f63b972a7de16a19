//! Pieces of work that are spread over the cores, saved as they end, and shared among machines.

use std::{
    collections::BTreeSet,
    fmt,
    str::FromStr,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Result, journal::Journal};

/// One of several equal parts of the work, written `I/N` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// The most shards that work may be cut into.
    pub const MAX: usize = 10_000;

    /// Part `number` of `count`.
    pub fn new(number: usize, count: usize) -> Result<Self> {
        if !(1..=count).contains(&number) || count > Self::MAX {
            let most = Self::MAX;
            return Err(Error::invalid(format_args!("there is no shard {number}/{count}: 1 <= I <= N <= {most}")));
        }
        Ok(Self { number, count })
    }

    /// Which part it is, counted from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// How many parts there are.
    pub fn count(self) -> usize {
        self.count
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        let (number, count) =
            numbers.ok_or_else(|| Error::invalid(format_args!("`{text}` is not a shard: write I/N, such as 2/8")))?;
        Self::new(number, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// Which of the pieces that are not yet saved a run does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Share {
    /// All of them.
    #[default]
    All,
    /// Those of one shard.
    Shard(Shard),
    /// None: it gathers what this many shards have done.
    Merge(std::num::NonZeroUsize),
}

impl Share {
    /// The shard that the piece at `place` is left to, unless this run does it. Pieces are dealt in turn, so that each
    /// shard has as many of the long ones.
    fn left_to(self, place: usize) -> Option<usize> {
        match self {
            Self::All => None,
            Self::Shard(Shard { number, count }) => Some(place % count + 1).filter(|&owner| owner != number),
            Self::Merge(count) => Some(place % count + 1),
        }
    }
}

/// How far a run is with one stage of its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<'a> {
    /// The stage.
    pub stage: &'a str,
    /// The pieces that this run has done. It is 0 as the stage starts.
    pub done: usize,
    /// The pieces that this run has to do.
    pub to_do: usize,
    /// The pieces that earlier runs had saved.
    pub saved: usize,
}

type Watcher = dyn Fn(Progress<'_>) + Send + Sync;

/// Does pieces of work on every core. The default keeps nothing; that of a [`Folder`](crate::Folder) saves each piece as
/// it ends, and never does one twice.
///
/// ```
/// let squares = effort_study::Work::default().run("squares", &[1, 2, 3], |n| n.to_string(), |n| n * n)?;
/// assert_eq!(squares, [1, 4, 9]);
/// # Ok::<(), effort_study::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Work {
    journal: Option<Arc<Journal>>,
    share: Share,
    watcher: Option<Arc<Watcher>>,
    stop: Arc<AtomicBool>,
}

impl fmt::Debug for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work").field("share", &self.share).finish_non_exhaustive()
    }
}

impl Work {
    pub(crate) fn saved_in(journal: Journal, share: Share) -> Self {
        Self { journal: Some(Arc::new(journal)), share, ..Self::default() }
    }

    /// Calls `watcher` as each stage starts and each piece ends, from any thread.
    pub fn watched_by(self, watcher: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// Starts no further piece once `stop` is set, and then gives [`Error::Stopped`].
    pub fn stopped_by(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// Which pieces this run does.
    pub fn share(&self) -> Share {
        self.share
    }

    /// Those of `pieces` that [`run`](Self::run) would do.
    pub(crate) fn left_to_do<'a, P>(&self, stage: &str, pieces: &'a [P], key: impl Fn(&P) -> String) -> Vec<&'a P> {
        let is_saved = |piece: &P| self.journal.as_ref().is_some_and(|journal| journal.has(stage, &key(piece)));
        let own = pieces.iter().enumerate().filter(|&(place, _)| self.share.left_to(place).is_none());
        own.map(|(_, piece)| piece).filter(|piece| !is_saved(piece)).collect()
    }

    /// The value of each piece, in their order, which is also the order in which they start: put long ones first.
    ///
    /// `stage` names the work for people. With `key`, it has to tell a piece from every other in the folder. A value
    /// depends on nothing but its piece and the folder's study, and survives JSON, which has no NaN or infinity. A
    /// piece may itself use rayon.
    ///
    /// # Errors
    /// [`Error::Unfinished`], once this run has done its share, if pieces that are left to other runs are not saved.
    pub fn run<P: Sync, V: Serialize + DeserializeOwned + Send + Sync>(
        &self,
        stage: &str,
        pieces: &[P],
        key: impl Fn(&P) -> String + Sync,
        compute: impl Fn(&P) -> V + Sync,
    ) -> Result<Vec<V>> {
        let recall = |piece| self.journal.as_ref().and_then(|journal| journal.recall::<V>(stage, &key(piece)));
        let values: Vec<OnceLock<V>> = pieces.iter().map(|p| recall(p).map_or_default(OnceLock::from)).collect();
        let open = || (0..pieces.len()).filter(|&place| values[place].get().is_none());
        let queue: Vec<usize> = open().filter(|&place| self.share.left_to(place).is_none()).collect();
        let (to_do, saved) = (queue.len(), pieces.len() - open().count());
        let tell = |done| self.watcher.iter().for_each(|watcher| watcher(Progress { stage, done, to_do, saved }));

        tell(0);
        let done = AtomicUsize::new(0);
        in_order(&queue, |place| {
            if self.stop.load(Relaxed) {
                return Err(Error::Stopped);
            }
            let value = values[place].get_or_init(|| compute(&pieces[place]));
            self.journal.iter().try_for_each(|journal| journal.record(stage, &key(&pieces[place]), value))?;
            tell(done.fetch_add(1, Relaxed) + 1);
            Ok(())
        })?;

        let shards: BTreeSet<usize> = open().filter_map(|place| self.share.left_to(place)).collect();
        if !shards.is_empty() {
            return Err(Error::Unfinished { missing: open().count(), total: pieces.len(), shards });
        }
        Ok(values.into_iter().filter_map(OnceLock::into_inner).collect())
    }
}

/// Has each thread take the next of `queue` until it is empty or one fails. A parallel iterator would not keep the order,
/// and would let a thread that waits inside one piece start another, which delays the first and falsifies its time.
fn in_order(queue: &[usize], work: impl Fn(usize) -> Result<()> + Sync) -> Result<()> {
    let (next, failure) = (AtomicUsize::new(0), OnceLock::new());
    let take = || queue.get(next.fetch_add(1, Relaxed)).filter(|_| failure.get().is_none());
    rayon::scope(|scope| {
        for _ in 0..rayon::current_num_threads() {
            scope.spawn(|_| {
                if let Err(error) = std::iter::from_fn(take).try_for_each(|&place| work(place)) {
                    failure.get_or_init(|| error);
                }
            });
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}
