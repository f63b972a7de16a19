//! COSMIC function points.

use std::iter::Sum;

/// The data movements of a functional process, or of several added up.
///
/// ```
/// use effort_sizing::Movements;
/// let query = Movements { entries: 1, exits: 2, reads: 1, writes: 0 };
/// let update = Movements { entries: 1, exits: 1, reads: 1, writes: 2 };
/// assert_eq!([query, update].into_iter().sum::<Movements>().size(), 9.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Movements {
    /// From a user into the process.
    pub entries: u64,
    /// From the process to a user.
    pub exits: u64,
    /// From storage into the process.
    pub reads: u64,
    /// From the process into storage.
    pub writes: u64,
}

impl Movements {
    /// The size in COSMIC function points: one for each movement.
    pub fn size(&self) -> f64 {
        [self.entries, self.exits, self.reads, self.writes].iter().map(|&count| count as f64).sum()
    }
}

impl Sum for Movements {
    fn sum<I: Iterator<Item = Self>>(processes: I) -> Self {
        processes.fold(Self::default(), |sum, process| Self {
            entries: sum.entries.saturating_add(process.entries),
            exits: sum.exits.saturating_add(process.exits),
            reads: sum.reads.saturating_add(process.reads),
            writes: sum.writes.saturating_add(process.writes),
        })
    }
}
