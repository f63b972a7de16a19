//! A dataset as the paper sees it: plain numbers, scaled to [0, 1], with a quarter of the rows held out.

use effort_core::{Encoder, Error, Fold, Recipe, Scaling, Seed, Split, summary};
use effort_datasets::{Dataset, Sheet};
use ndarray::{Array2, ArrayView1, Axis};

use super::sources::{SOURCES, Source};
use crate::{Request, Result};

/// The map that takes the least of some values to 0 and the greatest to 1.
#[derive(Clone, Copy)]
pub(super) struct MinMax {
    least: f64,
    span: f64,
}

impl MinMax {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let (least, most) = summary::range(values);
        Self { least, span: if most > least { most - least } else { 1.0 } }
    }

    pub fn apply(self, value: f64) -> f64 {
        (value - self.least) / self.span
    }

    pub fn invert(self, value: f64) -> f64 {
        value * self.span + self.least
    }
}

/// `array` with each column scaled by its range on `rows`.
pub(super) fn scaled_by(array: &Array2<f64>, rows: &[usize]) -> Array2<f64> {
    let scales: Vec<MinMax> = array.columns().into_iter().map(|c| MinMax::of(rows.iter().map(|&row| c[row]))).collect();
    Array2::from_shape_fn(array.dim(), |(row, column)| scales[column].apply(array[[row, column]]))
}

/// A dataset with its split. Every column is scaled over all rows.
pub(super) struct Benchmark {
    pub dataset: Dataset,
    /// Whether it is one of the paper's four, which have printed figures.
    pub is_own: bool,
    /// The inputs.
    pub x: Array2<f64>,
    /// The columns of `x` that are not derived from the effort.
    pub known: Vec<usize>,
    /// Effort, then duration.
    pub y: Array2<f64>,
    /// The split of those arrays.
    pub fold: Fold,
    /// Each of their rows among the file's, counted from 1.
    pub rows: Vec<usize>,
}

impl Benchmark {
    /// The datasets of a request.
    pub fn all(request: &Request) -> Result<Vec<Self>> {
        let of_dataset = |dataset: Dataset| {
            let asked = |source: &&Source| source.name == dataset.name && request.wants_dataset(source.name);
            match SOURCES.iter().find(asked) {
                Some(source) => Self::own(dataset, source, &request.store.sheet(source.name)?),
                None => Self::other(dataset, request.seed),
            }
        };
        request.datasets(&SOURCES.map(|source| source.name))?.into_iter().map(of_dataset).collect()
    }

    fn own(dataset: Dataset, source: &Source, sheet: &Sheet) -> Result<Self> {
        let read = |names: &[&str]| -> Result<Array2<f64>> {
            let columns: Vec<_> = names.iter().map(|name| sheet.numbers(name)).collect::<Result<_, _>>()?;
            // The files are checked against their checksums, and have no empty cell.
            Ok(Array2::from_shape_fn((sheet.len(), names.len()), |(row, k)| columns[k][row].unwrap_or(f64::NAN)))
        };
        let all: Vec<usize> = (0..sheet.len()).collect();
        Ok(Self {
            dataset,
            is_own: true,
            x: scaled_by(&read(source.inputs)?, &all),
            known: (0..source.inputs.len()).filter(|&k| !source.derived.contains(&source.inputs[k])).collect(),
            y: scaled_by(&read(&source.targets)?, &all),
            fold: Fold::holding_out(1, 1, source.test_rows.iter().map(|row| row - 1).collect(), sheet.len()),
            rows: (1..=sheet.len()).collect(),
        })
    }

    /// Another dataset by the same protocol. Its categories become indicators, and its gaps are filled.
    pub fn other(dataset: Dataset, seed: Seed) -> Result<Self> {
        let projects = &dataset.projects;
        let recipe = Recipe { log_inputs: false, scaling: Scaling::MinMax, ..Recipe::default() };
        let x = Encoder::fit(recipe, projects).encode(projects.inputs())?;
        if x.ncols() == 0 {
            return Err(Error::Invalid(format!("{} has no input that varies", dataset.name)).into());
        }
        let duration: Option<Vec<f64>> = projects.duration().and_then(|values| values.iter().copied().collect());
        let targets: Vec<&[f64]> = [Some(projects.effort()), duration.as_deref()].into_iter().flatten().collect();
        let y = Array2::from_shape_fn((projects.len(), targets.len()), |(row, target)| targets[target][row]);
        let y = scaled_by(&y, &Vec::from_iter(0..projects.len()));
        let fold = Split::Holdout(0.25).folds(projects, seed.split("split"))?.remove(0);
        let (known, rows) = ((0..x.ncols()).collect(), projects.inputs().rows().to_vec());
        Ok(Self { dataset, is_own: false, x, known, y, fold, rows })
    }

    pub fn name(&self) -> &str {
        &self.dataset.name
    }

    /// The training and the test rows of `array`.
    pub fn split(&self, array: &Array2<f64>) -> [Array2<f64>; 2] {
        [&self.fold.train, &self.fold.test].map(|rows| array.select(Axis(0), rows))
    }

    pub fn effort(&self) -> ArrayView1<'_, f64> {
        self.y.column(0)
    }

    /// The scaled efforts of the test rows.
    pub fn actual(&self) -> Vec<f64> {
        self.fold.test.iter().map(|&row| self.effort()[row]).collect()
    }

    /// The file's rows at those `indices` of the arrays.
    pub fn rows_at(&self, indices: &[usize]) -> Vec<usize> {
        indices.iter().map(|&index| self.rows[index]).collect()
    }

    /// The same split of the dataset's projects.
    pub fn project_fold(&self) -> Fold {
        let (rows, test) = (self.dataset.projects.inputs().rows(), self.rows_at(&self.fold.test));
        let held = (0..rows.len()).filter(|&index| test.binary_search(&rows[index]).is_ok());
        Fold::holding_out(1, 1, held.collect(), rows.len())
    }
}
