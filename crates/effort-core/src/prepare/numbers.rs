//! Whole columns of numbers at once, in loops that compile to vector instructions. NaN is a missing cell.

use ndarray::ArrayView1;
use pulp::{Simd, WithSimd};

use crate::{Column, Values};

/// The cells of a column of numbers, ratings or dates.
pub(super) fn cells(column: &Column) -> Vec<f64> {
    match &column.values {
        Values::Number(cells) | Values::Date(cells) => cells.iter().map(|cell| cell.unwrap_or(f64::NAN)).collect(),
        _ => (0..column.len()).map(|row| column.number(row).unwrap_or(f64::NAN)).collect(),
    }
}

/// Replaces each cell with `function` of it, with the widest instructions that this CPU has.
#[inline(always)]
pub(super) fn map(cells: &mut [f64], function: impl Fn(f64) -> f64) {
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            for cell in cells {
                *cell = function(*cell);
            }
        },
    );
}

/// ln x for a finite x above zero, within one unit in the last place. Unlike `f64::ln` it has no call or branch.
///
/// With x = 2ᵏ(1 + f) and s = f / (2 + f), ln x = k ln 2 + 2 artanh s, and the series of artanh is short as |s| < 0.172.
#[inline(always)]
pub(super) fn ln(x: f64) -> f64 {
    // ln 2 in two parts, the first so short that its product with k is exact.
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    const LEAST: u64 = std::f64::consts::FRAC_1_SQRT_2.to_bits();
    const WHOLE: f64 = (1u64 << 52) as f64;
    let (x, lift) = if x < f64::MIN_POSITIVE { (x * WHOLE, 52.0) } else { (x, 0.0) };
    // The shift makes the exponent change at √2 rather than at 2.
    let bits = x.to_bits().wrapping_add(1f64.to_bits() - LEAST);
    let k = f64::from_bits(WHOLE.to_bits() | bits >> 52) - (WHOLE + 1023.0) - lift;
    let f = f64::from_bits((bits & ((1 << 52) - 1)).wrapping_add(LEAST)) - 1.0;

    let s = f / (2.0 + f);
    let z = s * s;
    // Terms in pairs halve the chain of operations that wait for each other.
    let pair = |n: f64| 2.0 / n + z * (2.0 / (n + 2.0));
    let zz = z * z;
    let tail = z * (pair(3.0) + zz * (pair(7.0) + zz * (pair(11.0) + zz * (pair(15.0) + zz * pair(19.0)))));
    let half_square = 0.5 * f * f;
    s * (half_square + tail) + k * LN_2[1] - half_square + f + k * LN_2[0]
}

/// ln(1 + x) for a finite x of zero or more. The second term restores what the sum rounds away.
#[inline(always)]
pub(super) fn ln_1p(x: f64) -> f64 {
    let sum = 1.0 + x;
    ln(sum) + (x - (sum - 1.0)) / sum
}

/// The smallest and the largest known cell, or NaN.
pub(super) fn range(cells: &[f64]) -> (f64, f64) {
    let (low, high) = pulp::Arch::new().dispatch(Extremes(cells));
    if low <= high { (low, high) } else { (f64::NAN, f64::NAN) }
}

/// The compiler may not reorder the search for these, so it is vectorised by hand.
struct Extremes<'a>(&'a [f64]);

impl WithSimd for Extremes<'_> {
    type Output = (f64, f64);

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> (f64, f64) {
        let (vectors, rest) = S::as_simd_f64s(self.0);
        let (mut lows, mut highs) = (simd.splat_f64s(f64::INFINITY), simd.splat_f64s(f64::NEG_INFINITY));
        // A comparison with NaN is false, which passes over a missing cell.
        for &cells in vectors {
            lows = simd.select_f64s(simd.less_than_f64s(cells, lows), cells, lows);
            highs = simd.select_f64s(simd.less_than_f64s(highs, cells), cells, highs);
        }
        let so_far = (simd.reduce_min_f64s(lows), simd.reduce_max_f64s(highs));
        rest.iter().fold(so_far, |(low, high), &cell| (low.min(cell), high.max(cell)))
    }
}

/// How many cells pass `test`.
#[inline(always)]
fn count(cells: &[f64], test: impl Fn(f64) -> bool) -> usize {
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || cells.iter().fold(0usize, |count, &cell| count.wrapping_add(usize::from(test(cell)))),
    )
}

/// The median of the known cells, of which there must be one, given their [`range`].
///
/// Counting is many times as quick as ordering. So the range is first halved until few cells are left in it.
pub(super) fn median(cells: &[f64], (mut low, mut high): (f64, f64)) -> f64 {
    const FEW: usize = 24;
    const MAX_HALVINGS: usize = 16;
    let known = count(cells, |cell| !cell.is_nan());
    let (lower_middle, upper_middle) = ((known - 1) / 2, known / 2);
    // The cells from `low` to `high` have the ranks `first..end`, which always include both middle ones.
    let (mut first, mut end) = (0, known);
    for _ in 0..MAX_HALVINGS {
        if end - first <= FEW {
            break;
        }
        let cut = f64::midpoint(low, high);
        match count(cells, move |cell| cell < cut) {
            below if below <= lower_middle => (low, first) = (cut, below),
            below if below > upper_middle => (high, end) = (cut.next_down(), below),
            _ => break,
        }
    }
    // Every cell is written, and only one in the range is kept, so that the loop has no branch to guess.
    let (mut left, mut kept) = (vec![0.0; end - first + 1], 0usize);
    for &cell in cells {
        left[kept] = cell;
        kept = kept.wrapping_add(usize::from((cell >= low) & (cell <= high)));
    }
    left.truncate(kept);
    let (_, &mut middle, above) = left.select_nth_unstable_by(lower_middle - first, f64::total_cmp);
    let next = if known % 2 == 1 { middle } else { above.iter().copied().fold(f64::INFINITY, f64::min) };
    middle + 0.5 * (next - middle)
}

/// The mean of `cells`, and the cells less it.
pub(super) fn centred(cells: &[f64]) -> (f64, ndarray::Array1<f64>) {
    let cells = ArrayView1::from(cells);
    let mean = cells.sum() / cells.len() as f64;
    (mean, &cells - mean)
}

/// Whether cells with this [`range`] differ by more than rounding.
pub(super) fn vary((low, high): (f64, f64)) -> bool {
    high - low > 1e-12 * high.abs().max(low.abs()) + 1e-100
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithms_are_the_standard_ones_to_rounding() {
        let near_one = (-3000..3000).map(|step| 1.0 + f64::from(step) / 7001.0);
        let far = (-7400..7090).map(|step| (f64::from(step) / 10.0).exp());
        for x in near_one.chain(far).chain([5e-324, f64::MAX, 1.0 + f64::EPSILON]) {
            assert!((ln(x) - x.ln()).abs() <= f64::EPSILON * x.ln().abs(), "ln {x}");
            assert!((ln_1p(x) - x.ln_1p()).abs() <= 2.0 * f64::EPSILON * x.ln_1p(), "ln(1 + {x})");
        }
        assert_eq!((ln(1.0), ln_1p(0.0)), (0.0, 0.0));
    }

    #[test]
    fn summaries_skip_missing_cells() {
        let cells = [4.0, f64::NAN, -7.0, -1.0, 9.0, 2.0, f64::NAN, 3.0, 8.0, -2.0];
        assert_eq!(range(&cells), (-7.0, 9.0));
        assert_eq!((median(&cells, (-7.0, 9.0)), median(&cells[..4], (-7.0, 4.0))), (2.5, -1.0));
        assert!(range(&[f64::NAN]).0.is_nan());
    }

    #[test]
    fn the_median_of_many_cells_is_that_of_the_sorted_ones() {
        let skewed = |i: usize| ((i * 37 % 101) as f64 / 4.0).exp();
        let tied = |i: usize| (i * i % 3) as f64;
        let split = |i: usize| if i.is_multiple_of(2) { -1e9 - i as f64 } else { i as f64 };
        let with_gaps = |i: usize| if i % 5 == 4 { f64::NAN } else { (i as f64).sin() };
        for cell in [skewed, tied, split, with_gaps] {
            for length in (1..70).chain([500, 501]) {
                let cells: Vec<f64> = (0..length).map(cell).collect();
                let mut sorted: Vec<f64> = cells.iter().copied().filter(|cell| !cell.is_nan()).collect();
                sorted.sort_by(f64::total_cmp);
                let (lower, upper) = (sorted[(sorted.len() - 1) / 2], sorted[sorted.len() / 2]);
                assert_eq!(range(&cells), (sorted[0], sorted[sorted.len() - 1]));
                assert_eq!(median(&cells, range(&cells)), lower + 0.5 * (upper - lower), "{cells:?}");
            }
        }
    }
}
