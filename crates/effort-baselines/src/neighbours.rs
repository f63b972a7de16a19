//! Exact search for the nearest rows.

use ndarray::{ArrayView1, ArrayView2};

/// The rows whose distances are summed side by side, in vector registers.
const TILE: usize = 32;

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
/// assert_eq!(rows.nearest(array![0.0, 0.0].view(), &[1.0, 1.0], 1), [Neighbour { index: 1, distance: 5.0 }]);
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

    /// The `k` rows with the least √(Σ weight · (row - point)²), nearest first. A tie goes to the earlier row.
    pub fn nearest(&self, point: ArrayView1<f64>, weights: &[f64], k: usize) -> Vec<Neighbour> {
        let (point, k) = (point.to_vec(), k.min(self.rows));
        let mut found: Vec<Neighbour> = Vec::with_capacity(k + 1);
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                let mut furthest = f64::INFINITY;
                for (tile, first) in self.tiles.iter().zip((0..).step_by(TILE)) {
                    let mut squares = [0.0; TILE];
                    for ((cells, value), weight) in tile.iter().zip(&point).zip(weights) {
                        (0..TILE).for_each(|i| squares[i] += weight * (cells[i] - value) * (cells[i] - value));
                    }
                    if !squares.iter().fold(false, |nearer, &square| nearer | (square < furthest)) && found.len() == k {
                        continue;
                    }
                    for (index, distance) in (first..self.rows).zip(squares) {
                        if distance < furthest || found.len() < k {
                            let place = found.partition_point(|other| other.distance <= distance);
                            found.insert(place, Neighbour { index, distance });
                            found.truncate(k);
                            furthest = found.last().map_or(0.0, |last| last.distance);
                        }
                    }
                }
            },
        );
        found.iter_mut().for_each(|neighbour| neighbour.distance = neighbour.distance.sqrt());
        found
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
            let found = Neighbours::new(x.view()).nearest(array![1.0, 0.0].view(), &[4.0, 1.0], k);
            assert_eq!(found.iter().map(|neighbour| neighbour.index).collect::<Vec<_>>(), order[..k.min(75)]);
        }
    }
}
