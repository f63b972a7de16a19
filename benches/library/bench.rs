//! Criterion, with the time and the result of each benchmark handed back.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::Criterion;
use effort_benches::{Outcome, Part, Session, Timing};
use effort_core::Seed;

/// The benchmarks of one part.
pub struct Bench<'a> {
    criterion: Criterion,
    part: Part,
    pub session: &'a Session,
}

/// The fastest sample of a benchmark, and what its work gave.
pub struct Timed<T> {
    pub seconds: f64,
    pub output: T,
}

impl<T> Timed<T> {
    pub fn outcome(&self, figure: impl Into<Option<f64>>) -> Outcome {
        Outcome::Timed(Timing { seconds: self.seconds, figure: figure.into() })
    }
}

impl<'a> Bench<'a> {
    pub fn new(criterion: Criterion, session: &'a Session, part: Part) -> Self {
        let time = Duration::from_secs_f64(session.seconds(part));
        let criterion = criterion.sample_size(10).nresamples(1001).warm_up_time(time).measurement_time(time);
        Self { criterion: criterion.configure_from_args(), part, session }
    }

    /// The seed of the data or the fit that `label` names.
    pub fn seed(&self, label: &str) -> Seed {
        self.session.seed.split(self.part.name()).split(label)
    }

    /// Times `work`, unless criterion's filter leaves it out.
    pub fn time<T>(&mut self, name: &str, mut work: impl FnMut() -> T) -> Option<Timed<T>> {
        let (mut seconds, mut output) = (f64::INFINITY, None);
        self.criterion.bench_function(&format!("{}/{name}", self.part.name()), |bencher| {
            bencher.iter_custom(|count| {
                let start = Instant::now();
                (0..count).for_each(|_| output = Some(black_box(work())));
                let elapsed = start.elapsed();
                seconds = seconds.min(elapsed.as_secs_f64() / count as f64);
                elapsed
            });
        });
        Some(Timed { seconds, output: output? })
    }

    /// As [`Self::time`], for work that may fail.
    pub fn try_time<T, E>(&mut self, name: &str, work: impl FnMut() -> Result<T, E>) -> Result<Option<Timed<T>>, E> {
        self.time(name, work).map(|Timed { seconds, output }| Ok(Timed { seconds, output: output? })).transpose()
    }
}
