//! The estimate that ignores every input, and all but the latest projects.

use effort_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Median, Medians};

/// The median of the latest projects. It follows a team whose habits change, as the median of all cannot.
///
/// The latest are those that ended last, or else those with the latest times.
///
/// ```
/// use effort_baselines::{RecentMedian, prelude::*};
/// let history = Projects::new(Inputs::blank(5), [2.0, 13.0, 8.0, 1.0, 3.0])?.with_times([5.0, 1.0, 2.0, 3.0, 4.0])?;
/// assert_eq!(RecentMedian::default().count(3).fit(&history, Seed(7))?.effort, 2.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecentMedian {
    count: usize,
}

impl Default for RecentMedian {
    fn default() -> Self {
        Self { count: 200 }
    }
}

impl RecentMedian {
    /// The number of projects that count.
    pub fn count(self, count: usize) -> Self {
        Self { count }
    }
}

impl Estimator for RecentMedian {
    type Model = Medians;

    fn check(&self) -> Result<()> {
        Error::unless_positive("count", self.count as f64)
    }

    fn applies(&self, history: &Projects) -> Result<()> {
        times_of(history).map(|_| ())
    }

    fn fit(&self, history: &Projects, seed: Seed) -> Result<Medians> {
        self.check()?;
        let times = times_of(history)?;
        let mut order: Vec<usize> = (0..history.len()).collect();
        order.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
        Median {}.fit(&history.select(&order[order.len().saturating_sub(self.count)..]), seed)
    }
}

fn times_of(history: &Projects) -> Result<&[f64]> {
    let times = history.ends().or(history.times());
    times.ok_or_else(|| Error::NotApplicable("the projects have no order in time".into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_go_by_their_ends_or_else_their_times() -> Result<()> {
        let latest = |history: &Projects| RecentMedian::default().count(1).fit(history, Seed(0)).map(|fit| fit.effort);
        let rows = Projects::new(Inputs::blank(3), [1.0, 2.0, 3.0])?;
        let timed = rows.clone().with_times([1.0, 3.0, 2.0])?;
        let ended = timed.clone().with_ends([9.0, 4.0, 5.0])?;
        assert_eq!([latest(&timed)?, latest(&ended)?], [2.0, 1.0]);
        std::assert_matches!(latest(&rows), Err(Error::NotApplicable(_)));
        Ok(())
    }
}
