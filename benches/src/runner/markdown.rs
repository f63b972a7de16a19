//! Tables and figures as Markdown.

use std::fmt::{self, Display};

use effort_core::exhibit::significant;

/// A time to three digits, in the unit that suits it.
pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|&(scale, _)| seconds >= scale).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", significant(seconds / scale, 3))
}

/// A ratio of speeds to two digits. It is rounded down, so that a near miss does not read as its target.
pub fn times(ratio: f64) -> String {
    let step = 10f64.powf(ratio.log10().floor() - 1.0).min(1.0);
    format!("{}×", significant((ratio / step + 1e-9).floor() * step, 2))
}

pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", significant(bytes as f64 / 1e6, 2))
}

/// A table, after a blank line.
pub fn table(header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("\n| {} |", cells.join(" | "));
    let head = line(header.iter().map(|cell| cell.as_ref().to_owned()).collect());
    [head, format!("\n{}|", "|---".repeat(header.len()))].into_iter().chain(rows.into_iter().map(line)).collect()
}

/// The targets that the parts have been held to.
#[derive(Default)]
pub struct Targets(Vec<Vec<String>>);

impl Targets {
    pub fn add(&mut self, work: impl Display, target: impl Display, measured: impl Display, met: bool) {
        let verdict = if met { "met" } else { "**missed**" };
        self.0.push(vec![work.to_string(), target.to_string(), measured.to_string(), verdict.to_owned()]);
    }

    pub fn time(&mut self, work: impl Display, seconds: f64, limit: f64) {
        self.add(work, format!("under {}", time(limit)), time(seconds), seconds < limit);
    }

    pub fn size(&mut self, work: impl Display, bytes: u64, limit: u64) {
        self.add(work, format!("under {}", megabytes(limit)), megabytes(bytes), bytes < limit);
    }

    pub fn ratio(&mut self, work: impl Display, ratio: f64, least: f64) {
        self.add(work, format!("{least}× or more"), times(ratio), ratio >= least);
    }
}

impl Display for Targets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&table(&["Work", "Target", "Measured", "Verdict"], self.0.iter().cloned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_have_their_units_and_ratios_never_round_up() {
        assert_eq!([0.000_012_34, 0.5, 312.4].map(time), ["12.3 µs", "500 ms", "312 s"]);
        assert_eq!([0.257, 1.99, 3.0, 148.7].map(times), ["0.25×", "1.9×", "3.0×", "148×"]);
    }
}
