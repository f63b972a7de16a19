//! Exact search for the nearest rows.

use std::ops::Range;

use ndarray::{ArrayView1, ArrayView2};
use pulp::{Simd, WithSimd};

/// The rows whose distances are summed side by side, in vector registers.
const TILE: usize = 32;
/// The points that are compared with a tile while it is in the cache.
const BATCH: usize = 32;

/// A row that is near another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    /// Its index, counted from 0.
    pub index: usize,
    /// How far away it is.
    pub distance: f64,
}

/// Rows laid out for search. Projects have too many columns, and too many ties, for a tree to beat a scan.
///
/// ```
/// use effort_baselines::{Neighbour, Neighbours};
/// use effort_core::ndarray::array;
/// let rows = Neighbours::new(array![[9.0, 9.0], [3.0, 4.0], [0.0, 7.0]].view());
/// assert_eq!(rows.nearest(array![[0.0, 0.0]].view(), &[1.0, 1.0], 1), [[Neighbour { index: 1, distance: 5.0 }]]);
/// ```
#[derive(Clone, Debug)]
pub struct Neighbours {
    rows: usize,
    /// For each run of rows, each of its columns.
    tiles: Vec<Vec<[f64; TILE]>>,
}

impl Neighbours {
    /// Lays out the rows of `x`.
    pub fn new(x: ArrayView2<f64>) -> Self {
        let cells = |first: usize, j| std::array::from_fn(|i| x.get((first + i, j)).copied().unwrap_or_default());
        let tiles = (0..x.nrows()).step_by(TILE).map(|first| (0..x.ncols()).map(|j| cells(first, j)).collect());
        Self { rows: x.nrows(), tiles: tiles.collect() }
    }

    /// For each of `points`, the `k` rows with the least √(Σ weight · (row - point)²), nearest first. A tie goes to the
    /// earlier row.
    pub fn nearest(&self, points: ArrayView2<f64>, weights: &[f64], k: usize) -> Vec<Vec<Neighbour>> {
        let search = |point: ArrayView1<f64>| Search { point: point.to_vec(), found: Vec::new(), bar: f64::MAX };
        let mut searches: Vec<Search> = points.rows().into_iter().map(search).collect();
        for searches in searches.chunks_mut(BATCH) {
            pulp::Arch::new().dispatch(Batch { past: self, searches, weights, k });
        }
        let root = |near: Neighbour| Neighbour { distance: near.distance.sqrt(), ..near };
        searches.into_iter().map(|search| search.found.into_iter().map(root).collect()).collect()
    }
}

/// Searches that go through the tiles together.
struct Batch<'a> {
    past: &'a Neighbours,
    searches: &'a mut [Search],
    weights: &'a [f64],
    k: usize,
}

impl WithSimd for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        for (tile, first) in self.past.tiles.iter().zip((0..).step_by(TILE)) {
            for search in self.searches.iter_mut() {
                let mut squares = [0.0; TILE];
                for ((cells, &value), &weight) in tile.iter().zip(&search.point).zip(self.weights) {
                    let (value, weight) = (simd.splat_f64s(value), simd.splat_f64s(weight));
                    for (sum, &cells) in S::as_mut_simd_f64s(&mut squares).0.iter_mut().zip(S::as_simd_f64s(cells).0) {
                        let gap = simd.sub_f64s(cells, value);
                        *sum = simd.add_f64s(*sum, simd.mul_f64s(weight, simd.mul_f64s(gap, gap)));
                    }
                }
                search.offer(&squares, first..self.past.rows, self.k);
            }
        }
    }
}

/// One point's nearest rows so far, by squared distance.
struct Search {
    point: Vec<f64>,
    found: Vec<Neighbour>,
    /// What a row has to beat.
    bar: f64,
}

impl Search {
    #[inline(always)]
    fn offer(&mut self, squares: &[f64; TILE], indices: Range<usize>, k: usize) {
        let mut nearer = 0u32;
        for (place, square) in squares.iter().enumerate() {
            nearer |= u32::from(*square < self.bar) << place;
        }
        while nearer != 0 {
            let place = nearer.trailing_zeros() as usize;
            nearer &= nearer - 1;
            let near = Neighbour { index: indices.start + place, distance: squares[place] };
            if near.distance < self.bar && indices.contains(&near.index) {
                self.found.insert(self.found.partition_point(|other| other.distance <= near.distance), near);
                self.found.truncate(k);
                if self.found.len() == k {
                    self.bar = self.found.last().map_or(0.0, |last| last.distance);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, array};

    use super::*;

    #[test]
    fn it_agrees_with_a_stable_sort_of_all_distances() {
        let x = Array2::from_shape_fn((75, 2), |(i, j)| ((i * i + 5 * i * j) % 11) as f64);
        let mut order: Vec<usize> = (0..75).collect();
        order.sort_by_key(|&i| (4.0 * (x[[i, 0]] - 1.0).powi(2) + x[[i, 1]].powi(2)) as u32);
        for k in [0, 1, 20, 75, 1000] {
            let found = Neighbours::new(x.view()).nearest(array![[1.0, 0.0]].view(), &[4.0, 1.0], k).remove(0);
            assert_eq!(found.iter().map(|neighbour| neighbour.index).collect::<Vec<_>>(), order[..k.min(75)]);
        }
    }
}
