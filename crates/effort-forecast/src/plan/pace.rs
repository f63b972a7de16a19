//! How fast a team finishes work, and how far that has misled before.

use super::{
    calendar::{Day, is_weekend},
    ticket::{Board, Finished},
};

/// The days after which a finished ticket counts half as much toward the pace.
pub(super) const HALF_LIFE: f64 = 20.0;
/// The days that are looked at.
const MEMORY: Day = 730;
/// The days that say what a busy day is.
const SEASON: usize = 180;
/// The pace is checked against the days that followed it: two sprints, and a whole number of weeks.
const CHECK: usize = 28;
/// The unsteadiness that a team is taken to have, with the weight of so many days of its own record.
const USUAL_UNSTEADINESS: (f64, f64) = (0.5, 56.0);
/// One burst in a short record must not put every date past the horizon.
const MAX_UNSTEADINESS: f64 = 0.9;

/// What a ticket counts for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Weighing {
    /// Each counts as one.
    Count,
    /// Each counts as its size over the mean size. One without a size counts as one.
    Size { mean: f64, ceiling: f64 },
}

impl Weighing {
    /// Weighing by size, if most recent tickets have one.
    pub fn by_size(board: &Board) -> Option<Self> {
        let recent = &board.finished[board.finished_by(board.today - 365)..];
        let sizes: Vec<f64> = recent.iter().filter_map(|ticket| ticket.size).filter(|&size| size > 0.0).collect();
        (!sizes.is_empty() && 3 * sizes.len() >= 2 * recent.len()).then(|| {
            // A size such as 999 stands for "unknown" more often than for that much work.
            let ceiling = 20.0 * effort_core::summary::median(sizes.iter().copied());
            Self::Size { mean: effort_core::summary::mean(sizes.iter().map(|size| size.min(ceiling))), ceiling }
        })
    }

    pub fn of(self, size: Option<f64>) -> f64 {
        match (self, size) {
            (Self::Size { mean, ceiling }, Some(size)) if size > 0.0 => size.min(ceiling) / mean,
            _ => 1.0,
        }
    }
}

/// A team's pace at the end of a day.
#[derive(Clone, Debug)]
pub(super) struct Pace {
    pub today: Day,
    /// Tickets a calendar day.
    pub rate: f64,
    /// The mean of |ln(finished / expected)| over past spans of four weeks.
    pub unsteadiness: f64,
    /// The most that one day counts for.
    pub day_limit: f64,
    pub rests_at_weekends: bool,
    /// What was finished on each day up to today, before the limit.
    daily: Vec<f64>,
}

impl Pace {
    pub fn on(board: &Board, today: Day, weighing: Weighing) -> Self {
        let recent = &board.finished[board.finished_by(today - MEMORY)..board.finished_by(today)];
        let start = first_day(board, today).max(today - MEMORY + 1);
        let mut daily = vec![0.0; (today - start + 1) as usize];
        for ticket in recent {
            daily[(ticket.day - start) as usize] += weighing.of(ticket.size);
        }
        let day_limit = day_limit(&daily);
        let counted: Vec<f64> = daily.iter().map(|&count| count.min(day_limit)).collect();
        let rates = smoothed(&counted);
        let at_weekends = recent.iter().filter(|ticket| is_weekend(ticket.day)).count();
        Self {
            today,
            rate: rates[rates.len() - 1].max(least_rate(&counted)),
            unsteadiness: unsteadiness(&counted, &rates).min(MAX_UNSTEADINESS),
            day_limit,
            rests_at_weekends: 20 * at_weekends < recent.len(),
            daily,
        }
    }

    /// How much a ticket that was finished on `day` counts: less than one if many were closed at once.
    pub fn weight_of(&self, day: Day) -> f64 {
        let total = self.daily.iter().rev().nth((self.today - day) as usize);
        total.map_or(1.0, |total| (self.day_limit / total).min(1.0))
    }

    /// The recent days on which far more was closed than on any usual day, with how much.
    pub fn bulk_closings(&self) -> impl Iterator<Item = (Day, f64)> {
        let days = (0..).zip(self.daily.iter().rev().take(SEASON)).map(|(ago, &count)| (self.today - ago, count));
        days.filter(|&(_, count)| count >= 3.0 * self.day_limit && count >= 10.0)
    }
}

/// The first day of the record. The first tickets took as long as the usual gap between two days with a finish.
fn first_day(board: &Board, today: Day) -> Day {
    const SPRINT: Day = 14;
    let finished: &[Finished] = &board.finished[..board.finished_by(today)];
    let Some(first) = finished.first() else { return today };
    let gaps = finished.array_windows().map(|[before, after]| after.day - before.day).filter(|&gap| gap > 0);
    let mut gaps: Vec<Day> = gaps.take(9).collect();
    gaps.sort_unstable();
    first.day + 1 - gaps.get(gaps.len() / 2).map_or(SPRINT, |&gap| gap.min(SPRINT))
}

/// The fifth busiest day of the season, or an earlier one in a short record. So a clear-out counts as a busy day, while
/// a team that closes everything at the end of each sprint keeps its pace.
fn day_limit(daily: &[f64]) -> f64 {
    let season = &daily[daily.len().saturating_sub(SEASON)..];
    let mut busy: Vec<f64> = season.iter().copied().filter(|&count| count > 0.0).collect();
    busy.sort_by(|a, b| b.total_cmp(a));
    let place = (season.len() / 45).max(1).min(busy.len() / 2);
    busy.get(place).copied().unwrap_or(1.0)
}

/// The exponentially weighted rate at the end of each day. Half a ticket is added, so that no rate is zero.
fn smoothed(daily: &[f64]) -> Vec<f64> {
    let decay = 0.5_f64.powf(1.0 / HALF_LIFE);
    let (mut tickets, mut days) = (0.0, 0.0);
    let next = |count: &f64| {
        (tickets, days) = (decay * tickets + count, decay * days + 1.0);
        (tickets + 0.5) / days
    };
    daily.iter().map(next).collect()
}

/// Half the rate of the last 90 days. A pause is not taken for the end of a team that was at work so lately.
fn least_rate(daily: &[f64]) -> f64 {
    effort_core::summary::mean(daily.iter().rev().take(90).copied()) / 2.0
}

/// How far the rate of each day of the last year missed the four weeks that followed it.
fn unsteadiness(daily: &[f64], rates: &[f64]) -> f64 {
    const FIRST_RATE: usize = 13;
    let end = daily.len().saturating_sub(CHECK);
    let days = end.saturating_sub(364).max(FIRST_RATE)..end;
    let miss = |day: usize| {
        let finished: f64 = daily[day + 1..=day + CHECK].iter().sum();
        ((finished + 1.0) / (CHECK as f64 * rates[day] + 1.0)).ln().abs()
    };
    let (usual, weight) = USUAL_UNSTEADINESS;
    (days.clone().map(miss).sum::<f64>() + weight * usual) / (days.len() as f64 + weight)
}
