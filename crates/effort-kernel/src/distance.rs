//! Distances between rows.

use ndarray::{ArrayView2, Axis};
use pulp::{Arch, Simd, WithSimd};

/// The points whose distances are summed side by side, in vector registers.
const TILE: usize = 32;
/// The rows that are compared with a tile while it is in the cache.
const BATCH: usize = 8;

/// One feature of a tile's points, aligned so that no vector straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Cells([f64; TILE]);

/// Rows laid out for measuring the distances to all of them.
///
/// The differences are taken directly: |a|² - 2a·b + |b|² would cancel for the near rows, which matter most.
pub(crate) struct Points {
    count: usize,
    features: usize,
    /// For each run of points, each of its features.
    cells: Vec<Cells>,
}

impl Points {
    pub fn new(x: ArrayView2<f64>) -> Self {
        let (count, features) = x.dim();
        let mut cells = vec![Cells([0.0; TILE]); count.div_ceil(TILE) * features];
        for (i, row) in x.rows().into_iter().enumerate() {
            let tile = &mut cells[i / TILE * features..];
            tile.iter_mut().zip(row).for_each(|(cells, &value)| cells.0[i % TILE] = value);
        }
        Self { count, features, cells }
    }

    /// Visits each row i of `x` with its squared distances to the points from `first(i)` on, where `first` never
    /// falls. They are NaN unless `x` has the points' columns.
    pub fn scan(&self, x: ArrayView2<f64>, first: impl Fn(usize) -> usize, mut visit: impl FnMut(usize, &[f64])) {
        let tiles = self.count.div_ceil(TILE);
        let mut out = vec![[f64::NAN; TILE]; tiles * x.nrows().min(BATCH)];
        for (batch, start) in x.axis_chunks_iter(Axis(0), BATCH).zip((0..).step_by(BATCH)) {
            if x.ncols() == self.features {
                let batch = batch.as_standard_layout();
                let rows = batch.as_slice().expect("the standard layout is contiguous");
                let (count, first_tile) = (batch.nrows(), first(start) / TILE);
                Arch::new().dispatch(Batch { points: self, rows, count, first_tile, out: &mut out });
            }
            for i in 0..batch.nrows() {
                visit(start + i, &out[i * tiles..].as_flattened()[first(start + i)..self.count]);
            }
        }
    }
}

/// Rows that go through the tiles together.
struct Batch<'a> {
    points: &'a Points,
    rows: &'a [f64],
    count: usize,
    first_tile: usize,
    /// For each row, each tile's distances.
    out: &'a mut [[f64; TILE]],
}

impl WithSimd for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (features, tiles) = (self.points.features, self.points.count.div_ceil(TILE));
        for tile in self.first_tile..tiles {
            let cells = &self.points.cells[tile * features..][..features];
            for i in 0..self.count {
                let mut squares = [0.0; TILE];
                for (cells, &value) in cells.iter().zip(&self.rows[i * features..][..features]) {
                    let (value, cells) = (simd.splat_f64s(value), S::as_simd_f64s(&cells.0).0);
                    for (sum, &cells) in S::as_mut_simd_f64s(&mut squares).0.iter_mut().zip(cells) {
                        let gap = simd.sub_f64s(cells, value);
                        *sum = simd.mul_add_e_f64s(gap, gap, *sum);
                    }
                }
                self.out[i * tiles + tile] = squares;
            }
        }
    }
}

/// The least of `distances` that is not NaN.
pub(crate) fn nearest(distances: &[f64]) -> f64 {
    let lesser = |least: f64, &distance: &f64| if distance < least { distance } else { least };
    // Separate minima do not wait for each other.
    let (runs, rest) = distances.as_chunks::<8>();
    let lanes = runs.iter().fold([f64::INFINITY; 8], |least, run| std::array::from_fn(|i| lesser(least[i], &run[i])));
    lanes.iter().chain(rest).fold(f64::INFINITY, lesser)
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;

    #[test]
    fn a_scan_gives_the_sums_of_squares_across_tiles_and_batches() {
        let x = Array2::from_shape_fn((75, 3), |(i, j)| ((i * i + 5 * i * j) % 11) as f64);
        let mut found = Vec::new();
        Points::new(x.view()).scan(x.view(), |i| i, |_, distances| found.extend_from_slice(distances));
        let pairs = (0..75).flat_map(|i| (i..75).map(move |j| (i, j)));
        assert_eq!(found, Vec::from_iter(pairs.map(|(i, j)| (&x.row(i) - &x.row(j)).pow2().sum())));
    }
}
