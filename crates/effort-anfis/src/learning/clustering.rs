//! Premises with one rule for each cluster of the rows. Inputs and output are clustered together, in the unit cube.

use effort_core::{Error, Result, Seed};
use ndarray::{Array2, Axis};
use rand::RngExt;

use super::Rows;
use crate::system::{HALF_WIDTH_IN_SIGMAS, MAX_RULES, Premise, Premises, Shape, Variable};

/// Clusters are found in this many rows at most, evenly drawn, since subtractive clustering compares every pair.
const MAX_ROWS: usize = 2000;

/// Rows in the unit cube, with the output as their last coordinate.
struct Cube {
    points: Array2<f64>,
    axes: Vec<Variable>,
}

/// A cluster's centre and standard deviation along each axis of the cube.
type Cluster = Vec<(f64, f64)>;

impl Cube {
    fn new(rows: Rows) -> Self {
        let (n, inputs) = rows.x.dim();
        let axes: Vec<Variable> = (0..inputs).map(|index| rows.input(index, [])).chain([rows.output()]).collect();
        let kept = n.min(MAX_ROWS);
        let points = Array2::from_shape_fn((kept, inputs + 1), |(i, j)| {
            let value = if j < inputs { rows.x[[i * n / kept, j]] } else { rows.y[i * n / kept] };
            (value - axes[j].range.0) / axes[j].span()
        });
        Self { points, axes }
    }

    fn points(&self) -> std::slice::ChunksExact<'_, f64> {
        self.points.as_slice().unwrap_or_default().chunks_exact(self.axes.len())
    }

    fn premises(&self, clusters: &[Cluster], shape: Shape) -> Premises {
        let inputs = &self.axes[..self.axes.len() - 1];
        let input = |(index, axis): (usize, &Variable)| {
            let set = |cluster: &Cluster| {
                let (centre, sigma) = cluster[index];
                shape.around(axis.range.0 + centre * axis.span(), sigma * axis.span() * HALF_WIDTH_IN_SIGMAS)
            };
            Variable::new(&axis.name, axis.range, clusters.iter().map(set))
        };
        let rule = |cluster| Premise::all((0..inputs.len()).map(|input| (input, cluster)));
        Premises::new(inputs.iter().enumerate().map(input).collect(), (0..clusters.len()).map(rule).collect())
    }
}

fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum()
}

/// Chiu's subtractive clustering, as in MATLAB's `genfis2`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SubtractiveClustering {
    /// A cluster's reach, as a share of each range.
    pub radius: f64,
    /// A centre lowers the potential within this many radii.
    pub squash: f64,
    /// The share of the first centre's potential above which a row is a centre.
    pub accept: f64,
    /// The share below which the search ends.
    pub reject: f64,
    /// The most clusters to find.
    pub max_clusters: usize,
}

impl Default for SubtractiveClustering {
    fn default() -> Self {
        Self { radius: 0.5, squash: 1.25, accept: 0.5, reject: 0.15, max_clusters: MAX_RULES }
    }
}

impl SubtractiveClustering {
    pub(crate) fn check(&self) -> Result<()> {
        Error::unless_in("radius", self.radius, 0.001..=100.0)?;
        Error::unless_in("squash", self.squash, 0.001..=100.0)?;
        Error::unless_in("accept", self.accept, 0.0..=1.0)?;
        Error::unless_in("reject", self.reject, 0.0..=self.accept)?;
        Error::unless_in("max_clusters", self.max_clusters, 1..=MAX_RULES)
    }

    /// One rule for each cluster. A Gaussian set has σ = radius · range / √8.
    pub fn premises(&self, rows: Rows, shape: Shape) -> Result<Premises> {
        self.check()?;
        let cube = Cube::new(rows);
        let sigma = self.radius / 8f64.sqrt();
        let cluster = |centre: &&[f64]| centre.iter().map(|&coordinate| (coordinate, sigma)).collect();
        let clusters: Vec<Cluster> = self.centres(&cube).iter().map(cluster).collect();
        Ok(cube.premises(&clusters, shape))
    }

    fn centres<'a>(&self, cube: &'a Cube) -> Vec<&'a [f64]> {
        let points: Vec<&[f64]> = cube.points().collect();
        let influence = |a, b, radius: f64| (-4.0 * squared_distance(a, b) / (radius * radius)).exp();
        // Pᵢ = Σⱼ exp(-4 |xᵢ - xⱼ|² / r²).
        let mut potentials = vec![1.0; points.len()];
        for (i, j) in (0..points.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let shared = influence(points[i], points[j], self.radius);
            potentials[i] += shared;
            potentials[j] += shared;
        }
        let first = potentials.iter().copied().fold(0.0, f64::max);
        let mut centres: Vec<&[f64]> = Vec::new();
        while centres.len() < self.max_clusters {
            let peak = potentials.iter().copied().fold(0.0, f64::max);
            // The first of the rows that tie but for rounding, so that a change of unit picks the same one.
            let best = potentials.iter().position(|&potential| potential >= peak * (1.0 - 1e-9));
            let Some(best) = best.filter(|_| centres.is_empty() || peak > self.reject * first) else { break };
            let nearest = centres.iter().map(|centre| squared_distance(centre, points[best]));
            let nearest = nearest.fold(f64::INFINITY, f64::min).sqrt();
            if peak > self.accept * first || nearest / self.radius + peak / first >= 1.0 {
                centres.push(points[best]);
                for (potential, point) in potentials.iter_mut().zip(&points) {
                    *potential -= peak * influence(point, points[best], self.squash * self.radius);
                }
            }
            potentials[best] = 0.0;
        }
        centres
    }
}

/// Bezdek's fuzzy c-means, as in MATLAB's `genfis3`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FuzzyCMeans {
    /// The number of clusters, which is lowered to the number of rows.
    pub clusters: usize,
    /// The exponent m of the memberships. Clusters overlap more as it rises above 1.
    pub exponent: f64,
}

impl FuzzyCMeans {
    const MAX_ITERATIONS: usize = 100;
    /// The least σ of a set, as a share of its range. An input may be constant within a cluster.
    const LEAST_SIGMA: f64 = 0.1;

    /// That many clusters, with the exponent 2.
    pub fn new(clusters: usize) -> Self {
        Self { clusters, exponent: 2.0 }
    }

    pub(crate) fn check(&self) -> Result<()> {
        Error::unless_in("clusters", self.clusters, 1..=MAX_RULES)?;
        Error::unless_in("exponent", self.exponent, 1.01..=10.0)
    }

    /// One rule for each cluster. A Gaussian set has the cluster's weighted standard deviation.
    pub fn premises(&self, rows: Rows, shape: Shape, seed: Seed) -> Result<Premises> {
        self.check()?;
        let cube = Cube::new(rows);
        let mut rng = seed.rng();
        let n = cube.points.nrows();
        // uᵐ, one row for each cluster.
        let mut weights = Array2::from_shape_simple_fn((self.clusters.min(n), n), || rng.random_range(0.01..1.0));
        let mean = |weights: &Array2<f64>, of: &Array2<f64>| {
            weights.dot(of) / weights.sum_axis(Axis(1)).mapv(|sum| sum.max(f64::MIN_POSITIVE)).insert_axis(Axis(1))
        };
        let mut objective = f64::INFINITY;
        for _ in 0..Self::MAX_ITERATIONS {
            let next = self.reweigh(&cube, &mean(&weights, &cube.points), &mut weights);
            if (std::mem::replace(&mut objective, next) - next).abs() <= 1e-6 * next {
                break;
            }
        }
        let (centres, squares) = (mean(&weights, &cube.points), mean(&weights, &cube.points.pow2()));
        let cluster = |k: usize| {
            let axis =
                |(&centre, &square): (&f64, &f64)| (centre, (square - centre * centre).sqrt().max(Self::LEAST_SIGMA));
            centres.row(k).iter().zip(squares.row(k)).map(axis).collect()
        };
        Ok(cube.premises(&(0..centres.nrows()).map(cluster).collect::<Vec<Cluster>>(), shape))
    }

    /// Sets the weights to uᵐ, where uₖ is in proportion to dₖ^(-2 / (m - 1)), and returns Σ uᵐ·d².
    fn reweigh(&self, cube: &Cube, centres: &Array2<f64>, weights: &mut Array2<f64>) -> f64 {
        let m = self.exponent;
        let centres = centres.as_standard_layout();
        let centres = centres.as_slice().unwrap_or_default().chunks_exact(cube.axes.len());
        let mut squares = Vec::new();
        let mut objective = 0.0;
        for (point, mut weights) in cube.points().zip(weights.columns_mut()) {
            squares.clear();
            squares.extend(centres.clone().map(|centre| squared_distance(point, centre).max(1e-24)));
            let least = squares.iter().copied().fold(f64::INFINITY, f64::min);
            for (weight, square) in weights.iter_mut().zip(&squares) {
                *weight = if m == 2.0 { least / square } else { (least / square).powf(1.0 / (m - 1.0)) };
            }
            let total = weights.sum();
            for (weight, square) in weights.iter_mut().zip(&squares) {
                *weight = if m == 2.0 { (*weight / total).powi(2) } else { (*weight / total).powf(m) };
                objective += *weight * square;
            }
        }
        objective
    }
}
