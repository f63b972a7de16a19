//! The synthetic projects that both sides work on.

use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use effort_core::{Column, Inputs, Projects, Seed};
use ndarray::{Array1, Array2, Axis};
use rand::RngExt;
use rand_distr::StandardNormal;
use serde_json::json;

/// Made-up projects: positive numbers, of which the first is the size and the first five bear on effort.
#[derive(Clone, Debug)]
pub struct Synthetic {
    /// The logarithms of the inputs, one project a row.
    pub logs: Array2<f64>,
    /// The logarithms of effort and duration, less their usual values.
    pub outcomes: Array2<f64>,
}

impl Synthetic {
    /// Log-normal inputs, and effort as a power of some of them, with one bend, one interaction and noise.
    pub fn new(projects: usize, columns: usize, seed: Seed) -> Self {
        let mut rng = seed.rng();
        let mut normal = |columns| Array2::from_shape_simple_fn((projects, columns), || rng.sample(StandardNormal));
        let (logs, noise): (Array2<f64>, Array2<f64>) = (normal(columns), normal(2));
        let outcomes = Array2::from_shape_fn((projects, 2), |(i, target)| {
            let x = |column: usize| logs[[i, column % columns]];
            let effort = x(0) + 0.3 * x(1) - 0.3 * x(2).tanh() + 0.15 * x(3) * x(4) + 0.3 * noise[[i, 0]];
            if target == 0 { effort } else { 0.35 * effort + 0.15 * noise[[i, 1]] }
        });
        Self { logs, outcomes }
    }

    /// Training projects and other ones to test on.
    pub fn pair(training: usize, test: usize, columns: usize, seed: Seed) -> [Self; 2] {
        [(training, "training"), (test, "test")].map(|(rows, name)| Self::new(rows, columns, seed.split(name)))
    }

    fn inputs(&self) -> Array2<f64> {
        self.logs.mapv(|log| 100.0 * log.exp())
    }

    fn effort(&self) -> Array1<f64> {
        self.outcomes.column(0).mapv(|log| 2000.0 * log.exp())
    }

    fn names(&self) -> impl Iterator<Item = String> {
        (0..self.logs.ncols()).map(|column| if column == 0 { "size".into() } else { format!("x{column:02}") })
    }

    /// The projects, with effort alone.
    pub fn projects(&self) -> Result<Projects> {
        let inputs = self.inputs();
        let columns = self.names().zip(inputs.columns()).enumerate().map(|(index, (name, values))| match index {
            0 => Column::size(name, values.to_vec()),
            _ => Column::numbers(name, values.to_vec()),
        });
        Ok(Projects::new(Inputs::new(columns)?, self.effort())?)
    }

    /// Writes `sets` for the peers, and gives the file's path.
    pub fn save(sets: &[Self], folder: &Path, name: &str) -> Result<PathBuf> {
        let rows = |array: &Array2<f64>| Vec::from_iter(array.axis_iter(Axis(0)).map(|row| row.to_vec()));
        let one = |set: &Self| {
            json!({
                "logs": rows(&set.logs),
                "outcomes": rows(&set.outcomes),
                "inputs": rows(&set.inputs()),
                "effort": set.effort().to_vec(),
            })
        };
        let path = folder.join(format!("synthetic-{name}.json"));
        fs::write(&path, serde_json::to_vec(&Vec::from_iter(sets.iter().map(one)))?)?;
        Ok(path)
    }

    /// Writes the projects as a spreadsheet would: a name, a category, the numbers to two decimals, and the effort.
    pub fn save_csv(&self, folder: &Path, name: &str) -> Result<PathBuf> {
        let mut text = format!("project,language,{},effort\n", Vec::from_iter(self.names()).join(","));
        for (index, (row, effort)) in self.inputs().rows().into_iter().zip(self.effort()).enumerate() {
            write!(text, "Synthetic {index},{}", ["C", "Java", "Python", "Rust"][index % 4])?;
            row.iter().try_for_each(|value| write!(text, ",{value:.2}"))?;
            writeln!(text, ",{effort:.2}")?;
        }
        let path = folder.join(format!("synthetic-{name}.csv"));
        fs::write(&path, text)?;
        Ok(path)
    }
}
