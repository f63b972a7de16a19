//! Typed columns to a plain array.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::{Categories, Columns, Feature, Recipe, Scaling, Source, Transform};
use crate::{
    Column, Inputs, Kind, Projects, Result,
    reduction::{Reducer, Reduction},
    summary,
};

/// A category has indicators for this many of its commonest levels; rarer ones share all zeros.
const MOST_LEVELS: usize = 32;

/// The features of one column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Block {
    features: Range<usize>,
    /// For a category, each level seen in training, in lower case, with its indicator if it has one.
    levels: BTreeMap<String, Option<usize>>,
}

/// A [`Recipe`] fitted to training rows.
///
/// The size comes first, and the other columns follow by name, so the order of a file's columns changes nothing. If no
/// column is marked as the size, it is the number whose logarithm follows log effort most closely.
///
/// ```
/// use effort_core::{prelude::*, Encoder, Recipe};
/// let inputs = Inputs::new([Column::categories("os", ["a", "b", "a"]), Column::size("kloc", [1.0, 10.0, 100.0])])?;
/// let history = Projects::new(inputs, [2.0, 30.0, 400.0])?;
/// let encoder = Encoder::fit(Recipe::default(), &history);
/// let labels: Vec<String> = encoder.features().iter().map(|feature| feature.label()).collect();
/// assert_eq!(labels, ["kloc", "os = a", "os = b"]);
/// assert_eq!(encoder.encode(history.inputs())?.dim(), (3, 3));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encoder {
    features: Vec<Feature>,
    blocks: Vec<Block>,
    has_size: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reducer: Option<Box<Reducer>>,
}

impl Encoder {
    /// Learns the transforms, fills and scales from `history`.
    pub fn fit(recipe: Recipe, history: &Projects) -> Self {
        if recipe.reduction != Reduction::None {
            let reducer = Reducer::fit(recipe.reduction, history);
            let reduced = reducer.apply(history.inputs()).and_then(|inputs| history.with_inputs(inputs));
            let reduced = reduced.expect("a reducer reads the rows that it was fitted to");
            let encoder = Self::fit(Recipe { reduction: Reduction::None, ..recipe }, &reduced);
            return Self { reducer: Some(Box::new(reducer)), ..encoder };
        }
        let size = size_of(history);
        let mut encoder = Self { features: Vec::new(), blocks: Vec::new(), has_size: false, reducer: None };
        size.into_iter().for_each(|column| encoder.add(recipe, column));
        encoder.has_size = !encoder.features.is_empty();
        if recipe.columns == Columns::All {
            let others = by_name(history.inputs()).filter(|column| size.is_none_or(|size| size.name != column.name));
            others.for_each(|column| encoder.add(recipe, column));
        }
        encoder
    }

    fn add(&mut self, recipe: Recipe, column: &Column) {
        let start = self.features.len();
        let mut levels = BTreeMap::new();
        match column.kind() {
            Kind::Number if recipe.log_inputs => {
                let values: Vec<f64> = (0..column.len()).filter_map(|row| column.number(row)).collect();
                self.add_feature(recipe, column, Source::Number(Transform::log_for(&values)));
            }
            Kind::Number => self.add_feature(recipe, column, Source::Number(Transform::Identity)),
            Kind::Rating => self.add_feature(recipe, column, Source::Rating),
            Kind::Category => {
                let first = usize::from(recipe.categories == Categories::Dummy);
                for (rank, (key, spelling)) in commonest_first(column).into_iter().enumerate() {
                    let index = self.features.len();
                    if (first..MOST_LEVELS).contains(&rank) {
                        self.add_feature(recipe, column, Source::Level(spelling.to_owned()));
                    }
                    levels.insert(key, (self.features.len() > index).then_some(index));
                }
            }
        }
        if self.features.len() > start {
            self.blocks.push(Block { features: start..self.features.len(), levels });
        }
    }

    /// Adds the feature, unless it does not vary.
    fn add_feature(&mut self, recipe: Recipe, column: &Column, source: Source) {
        let indicator = matches!(source, Source::Level(_));
        let mut feature =
            Feature { column: column.name.clone(), role: column.role, source, fill: 0.0, centre: 0.0, scale: 1.0 };
        let mut values: Vec<f64> = (0..column.len()).filter_map(|row| feature.read(column, row)).collect();
        let (low, high) = summary::range(values.iter().copied());
        if values.is_empty() || high - low <= 1e-12 * high.abs().max(low.abs()) + 1e-100 {
            return;
        }
        let known = values.iter().copied();
        feature.fill = if indicator { summary::mean(known) } else { summary::median(known) };
        values.resize(column.len(), feature.fill);
        (feature.centre, feature.scale) = match recipe.scaling {
            Scaling::None => (0.0, 1.0),
            Scaling::Standard if indicator => (0.0, 1.0),
            Scaling::Standard | Scaling::StandardAll => {
                (summary::mean(values.iter().copied()), summary::deviation(&values))
            }
            Scaling::MinMax => (low, high - low),
        };
        self.features.push(feature);
    }

    /// The array for `inputs`, one project a row. Columns are found by name, and other columns are ignored.
    pub fn encode(&self, inputs: &Inputs) -> Result<Array2<f64>> {
        let reduced = self.reducer().map(|reducer| reducer.apply(inputs)).transpose()?;
        let inputs = reduced.as_ref().unwrap_or(inputs);
        let mut array = Array2::zeros((inputs.len(), self.features.len()));
        for block in &self.blocks {
            let first = &self.features[block.features.start];
            let column = inputs.require(&first.column, first.kind())?;
            for (row, mut encoded) in array.rows_mut().into_iter().enumerate() {
                let level = column.label(row).and_then(|label| block.levels.get(&level_key(label)));
                for index in block.features.clone() {
                    let feature = &self.features[index];
                    let value = match feature.source {
                        Source::Level(_) => level.map(|indicator| f64::from(*indicator == Some(index))),
                        _ => feature.read(column, row),
                    };
                    encoded[index] = feature.scaled(value.unwrap_or(feature.fill));
                }
            }
        }
        Ok(array)
    }

    /// What makes the columns that the features name, if the recipe asked for a reduction.
    pub fn reducer(&self) -> Option<&Reducer> {
        self.reducer.as_deref()
    }

    /// What each column of the array is.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// The features of each input column: one for a number or rating, several for a category.
    pub fn groups(&self) -> Vec<Range<usize>> {
        self.blocks.iter().map(|block| block.features.clone()).collect()
    }

    /// The index of the size among the features, if there is a size that varies.
    pub fn size(&self) -> Option<usize> {
        self.has_size.then_some(0)
    }
}

fn level_key(label: &str) -> String {
    label.trim().to_lowercase()
}

fn by_name(inputs: &Inputs) -> impl Iterator<Item = &Column> {
    let mut columns: Vec<&Column> = inputs.columns().iter().collect();
    columns.sort_by_cached_key(|column| level_key(&column.name));
    columns.into_iter()
}

/// Each level's key and first spelling. Levels that are equally common come in the order of their keys.
fn commonest_first(column: &Column) -> Vec<(String, &str)> {
    let mut counts: HashMap<String, (usize, &str)> = HashMap::new();
    for label in (0..column.len()).filter_map(|row| column.label(row)) {
        counts.entry(level_key(label)).or_insert((0, label)).0 += 1;
    }
    let mut levels: Vec<_> = counts.into_iter().collect();
    levels.sort_by(|a, b| b.1.0.cmp(&a.1.0).then_with(|| a.0.cmp(&b.0)));
    levels.into_iter().map(|(key, (_, spelling))| (key, spelling)).collect()
}

fn size_of(history: &Projects) -> Option<&Column> {
    let closeness = |column: &Column| {
        let known = history.effort().iter().enumerate();
        let known = known.filter_map(|(row, effort)| Some((column.number(row)?, effort.ln())));
        let (mut values, efforts): (Vec<f64>, Vec<f64>) = known.unzip();
        let transform = Transform::log_for(&values);
        values.iter_mut().for_each(|value| *value = transform.apply(*value));
        // A column that is mostly empty fits its few rows well by chance. Rounding keeps ties tied in any unit.
        (summary::pearson(&values, &efforts) * values.len() as f64 / history.len() as f64) as f32
    };
    history.inputs().size().or_else(|| {
        let numbers = by_name(history.inputs()).filter(|column| column.kind() == Kind::Number);
        let scored = numbers.map(|column| (closeness(column), column)).filter(|(score, _)| score.is_finite());
        scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, column)| column)
    })
}
