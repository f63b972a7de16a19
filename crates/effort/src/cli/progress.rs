//! How long the work will take, and how far it is. Progress shows only on a terminal.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use effort_study::{Progress, Work, Workload};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::answer::note;

/// Work that is shorter than this shows no progress.
const QUIET: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Does `work`, which has no steps to count and prints nothing. Once it takes long, a line shows the `activity` and the time.
pub fn during<T>(activity: &'static str, work: impl FnOnce() -> T) -> T {
    let line = ProgressBar::new_spinner();
    if line.is_hidden() {
        return work();
    }
    let style = ProgressStyle::with_template("{spinner} {msg} {elapsed}").expect("the template is valid");
    let line = line.with_style(style).with_message(activity).with_finish(ProgressFinish::AndClear);
    thread::scope(|scope| {
        // The watcher learns that the work has ended, by a panic too, when this is dropped.
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut pause = QUIET;
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                line.tick();
                pause = TICK;
            }
        });
        work()
    })
}

/// Says how long the fits that are left will take, if there are any.
pub fn announce(Workload { fits, threads, time }: Workload) {
    let time = match time.as_secs_f64() {
        ..5.0 => "a few seconds at most".to_owned(),
        seconds @ ..90.0 => format!("about {:.0} seconds", 5.0 * (seconds / 5.0).round()),
        seconds @ ..5400.0 => format!("about {:.0} minutes", seconds / 60.0),
        seconds => format!("about {:.0} hours", seconds / 3600.0),
    };
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    if fits > 0 {
        note(format_args!("{fits} fit{} on {threads} thread{} should take {time}", plural(fits), plural(threads)));
    }
}

/// `work`, showing on standard error how far each of its stages is.
pub fn shown(work: Work) -> Work {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}").expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    work.watched_by(move |Progress { stage, done, to_do, saved }| {
        if done == 0 {
            if saved > 0 {
                note(format_args!("{stage}: {saved} are saved already, and {to_do} are left to this run"));
            }
            bar.set_length(to_do as u64);
            bar.set_message(stage.to_owned());
            bar.reset();
        } else {
            bar.inc(1);
        }
        if done == to_do {
            bar.finish_and_clear();
        }
    })
}
