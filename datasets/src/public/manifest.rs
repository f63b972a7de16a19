//! What is known about a public dataset without its file.

use std::collections::BTreeMap;

use effort_core::{DurationUnit, EffortUnit, Fold, SizeUnit};

use super::list::MANIFESTS;

/// Every public dataset, the benchmark twelve first.
pub fn manifests() -> &'static [Manifest] {
    &MANIFESTS
}

/// The public dataset of that name.
///
/// ```
/// let china = effort_datasets::manifest("china").unwrap();
/// assert_eq!((china.rows, china.reference_folds().unwrap().len()), (499, 15));
/// ```
pub fn manifest(name: &str) -> Option<&'static Manifest> {
    MANIFESTS.iter().find(|manifest| manifest.name.eq_ignore_ascii_case(name))
}

/// A public dataset: its pinned file, its terms and the roles of its columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    /// The name that commands take.
    pub name: &'static str,
    /// What the projects are, in a few words.
    pub about: &'static str,
    /// How it counts in a comparison.
    pub standing: Standing,
    /// The dataset that its projects come from. Datasets with one origin share projects.
    pub origin: Option<&'static str>,
    /// The number of data rows.
    pub rows: usize,
    /// The file's name in a mirror and in the cache.
    pub file: &'static str,
    /// The pinned address of the file.
    pub url: &'static str,
    /// The file's SHA-256, in hexadecimal.
    pub sha256: &'static str,
    /// The work to cite.
    pub citation: &'static str,
    /// The terms of use, as far as they are known.
    pub terms: &'static str,
    /// The roles of its columns.
    pub schema: Schema,
    /// Lines of `row,repeat,fold`.
    pub(super) folds: Option<&'static str>,
}

/// How a public dataset counts in a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// One of the twelve that models are ranked on.
    Benchmark,
    /// Another's projects in COCOMO II ratings. It is in the default study, but not in a ranking across datasets.
    Restatement,
    /// Read only when asked for by name.
    Other,
}

/// The roles of a public dataset's columns. A column that is not named here is never an input.
#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    /// The effort.
    pub effort: (&'static str, EffortUnit),
    /// The size.
    pub size: Option<(&'static str, SizeUnit)>,
    /// The duration.
    pub duration: Option<(&'static str, DurationUnit)>,
    /// The other inputs that are numbers.
    pub numbers: &'static [&'static str],
    /// The inputs that are ratings.
    pub ratings: &'static [&'static str],
    /// The inputs that are labels.
    pub categories: &'static [&'static str],
    /// A person's estimate, as the figure to beat. It is an input only if it is also among the numbers.
    pub expert: Option<&'static str>,
    /// The column that ties rows together in a split.
    pub group: Option<&'static str>,
}

impl Schema {
    pub(crate) const fn of(effort: &'static str, unit: EffortUnit) -> Self {
        let none = &[];
        Self {
            effort: (effort, unit),
            size: None,
            duration: None,
            numbers: none,
            ratings: none,
            categories: none,
            expert: None,
            group: None,
        }
    }
}

impl Manifest {
    /// The fixed three repeats of five folds, which the benchmark twelve have.
    pub fn reference_folds(&self) -> Option<Vec<Fold>> {
        let mut tests: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
        for line in self.folds?.lines().skip(1) {
            let numbers: Vec<usize> = line.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
            let [row, repeat, fold] = numbers[..] else { return None };
            tests.entry((repeat, fold)).or_default().push(row - 1);
        }
        Some(tests.into_iter().map(|((repeat, fold), test)| Fold::holding_out(repeat, fold, test, self.rows)).collect())
    }

    /// Whether the two datasets have projects in common. [`Dataset::shared_with`](crate::Dataset::shared_with) finds
    /// them.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.name == other.name || (self.origin.is_some() && self.origin == other.origin)
    }
}
