//! Summaries of a sample. Each is NaN where the sample is too small to define it.

/// The arithmetic mean.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The standard deviation, with n as the divisor.
pub fn deviation(values: &[f64]) -> f64 {
    let centre = mean(values.iter().copied());
    mean(values.iter().map(|value| (value - centre).powi(2))).sqrt()
}

/// The smallest and the largest value that is not NaN.
pub fn range(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    // Plain comparisons are several times as fast as `min` and `max`.
    let (low, high) = values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    });
    if low <= high { (low, high) } else { (f64::NAN, f64::NAN) }
}

/// The median.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quantile(values, 0.5)
}

/// The quantile at `fraction`, interpolated between neighbours as NumPy and R do by default.
///
/// ```
/// assert_eq!(effort_core::summary::quantile([4.0, 1.0, 2.0, 3.0], 0.25), 1.75);
/// ```
pub fn quantile(values: impl IntoIterator<Item = f64>, fraction: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    if values.is_empty() {
        return f64::NAN;
    }
    let position = fraction.clamp(0.0, 1.0) * (values.len() - 1) as f64;
    let (_, &mut below, rest) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    match position.fract() {
        0.0 => below,
        weight => below + weight * (range(rest.iter().copied()).0 - below),
    }
}

/// The rank of each value, from 1. Equal values share their mean rank.
///
/// ```
/// assert_eq!(effort_core::summary::ranks(&[5.0, 1.0, 5.0]), [2.5, 1.0, 2.5]);
/// ```
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mut ranks = vec![0.0; values.len()];
    let mut before = 0;
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        tied.iter().for_each(|&index| ranks[index] = before as f64 + (tied.len() + 1) as f64 / 2.0);
        before += tied.len();
    }
    ranks
}

/// Pearson's correlation of two samples of one length.
pub fn pearson(a: &[f64], b: &[f64]) -> f64 {
    // The mean of equal values may differ from them by rounding, which would give a constant a correlation.
    if [a, b].iter().any(|sample| sample.iter().all(|value| *value == sample[0])) {
        return f64::NAN;
    }
    let (mean_a, mean_b) = (mean(a.iter().copied()), mean(b.iter().copied()));
    let covariance = mean(a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)));
    (covariance / deviation(a) / deviation(b)).clamp(-1.0, 1.0)
}

/// Spearman's rank correlation of two samples of one length.
pub fn spearman(a: &[f64], b: &[f64]) -> f64 {
    pearson(&ranks(a), &ranks(b))
}
