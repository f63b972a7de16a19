//! Typed columns to a plain array.

use std::{cell::LazyCell, collections::BTreeMap, ops::Range, sync::Arc};

use foldhash::HashMap;
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::{Arithmetic, Categories, Columns, Feature, Recipe, Scaling, Source, Transform, labels, numbers, size};
use crate::{
    Column, Error, Inputs, Kind, Projects, Result, summary,
    text::{self, WordScore},
};

/// A category or a set of tags has indicators for this many of its commonest labels; rarer ones share all zeros.
const MAX_LEVELS: usize = 32;

/// The features of one column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Block {
    features: Range<usize>,
    /// For a category, each level seen in training, in lower case, with its indicator if it has one.
    levels: BTreeMap<String, Option<usize>>,
}

/// The values of one block's features.
enum Encoded {
    /// The value of its one feature in each row.
    Single(Vec<f64>),
    /// The features' values in each row, one row after another.
    Rows(Vec<f64>),
    /// The features' values for each level, one level after another, and the level of each row.
    Levels { patterns: Vec<f64>, levels: Vec<usize> },
}

/// A [`Recipe`] fitted to training rows.
///
/// The size comes first, and the other columns follow by name, so the order of a file's columns changes nothing. If no
/// column is marked as the size, it is the number whose logarithm follows log effort most closely.
///
/// A column of text becomes one feature, its [`WordScore`] for the log effort that the size or a person's estimate
/// leaves unexplained. It has no feature where its words say nothing about held-out rows.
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
}

impl Encoder {
    /// Learns the transforms, fills and scales from `history`.
    pub fn fit(recipe: Recipe, history: &Projects) -> Self {
        Self::fit_blocks(recipe, history).0
    }

    /// The encoder, and the array to learn from.
    ///
    /// This is `encode` of the history, but for its texts. Each of those is scored by a fit that did not see its row, so
    /// that a learner trusts the score no more than it deserves on new rows.
    pub fn fit_encode(recipe: Recipe, history: &Projects) -> (Self, Array2<f64>) {
        let (encoder, blocks) = Self::fit_blocks(recipe, history);
        let array = encoder.assemble(history.len(), &blocks);
        (encoder, array)
    }

    fn fit_blocks(recipe: Recipe, history: &Projects) -> (Self, Vec<Encoded>) {
        let size = size::size_of(history);
        let others = history.inputs().by_name().filter(|column| {
            let is_wanted = match recipe.columns {
                Columns::All => true,
                Columns::WithoutText => column.kind() != Kind::Text,
                Columns::Size => false,
            };
            is_wanted && size.is_none_or(|size| size.name != column.name)
        });
        let for_words = LazyCell::new(|| (size::unexplained(history), text::folds(history)));
        let (mut encoder, mut blocks) =
            (Self { features: Vec::new(), blocks: Vec::new(), has_size: false }, Vec::new());
        for (place, column) in size.into_iter().chain(others).enumerate() {
            let block = match column.kind() {
                Kind::Number => {
                    let mut cells = numbers::cells(column);
                    let transform = if recipe.log_inputs { Transform::log_for(&cells) } else { Transform::Identity };
                    match recipe.arithmetic {
                        Arithmetic::Vector => transform.apply_to_all(&mut cells),
                        Arithmetic::Plain => cells.iter_mut().for_each(|cell| *cell = transform.apply_plainly(*cell)),
                    }
                    encoder.add_number(recipe, column, Source::Number(transform), cells)
                }
                Kind::Rating => encoder.add_number(recipe, column, Source::Rating, numbers::cells(column)),
                Kind::Date => encoder.add_number(recipe, column, Source::Date, numbers::cells(column)),
                Kind::Text => {
                    WordScore::fit_column(column, &for_words.0, &for_words.1).and_then(|(score, held_out)| {
                        encoder.add_number(recipe, column, Source::Words(Arc::new(score)), held_out)
                    })
                }
                Kind::Category => encoder.add_category(recipe, column),
                Kind::Tags => encoder.add_tags(recipe, column),
            };
            encoder.has_size |= place == 0 && size.is_some() && block.is_some();
            blocks.extend(block);
        }
        (encoder, blocks)
    }

    /// Adds the feature of `cells`, where NaN is a missing one, unless they do not vary.
    fn add_number(&mut self, recipe: Recipe, column: &Column, source: Source, mut cells: Vec<f64>) -> Option<Encoded> {
        let (low, high) = Some(numbers::range(&cells)).filter(|&range| numbers::vary(range))?;
        let fill = numbers::median(&cells, (low, high));
        numbers::map(&mut cells, |cell| if cell.is_nan() { fill } else { cell });
        let (centre, scale) = match recipe.scaling {
            Scaling::None => (0.0, 1.0),
            Scaling::Standard | Scaling::StandardAll if recipe.arithmetic == Arithmetic::Plain => {
                (summary::mean(cells.iter().copied()), summary::deviation(&cells))
            }
            Scaling::Standard | Scaling::StandardAll => {
                let (mean, centred) = numbers::centred(&cells);
                (mean, (centred.dot(&centred) / cells.len() as f64).sqrt())
            }
            Scaling::MinMax => (low, high - low),
        };
        let feature = Feature { column: column.name.clone(), role: column.role, source, fill, centre, scale };
        feature.scale_all(&mut cells);
        self.add_block(vec![feature], BTreeMap::new()).map(|_| Encoded::Single(cells))
    }

    fn add_category(&mut self, recipe: Recipe, column: &Column) -> Option<Encoded> {
        let found = labels::commonest_first((0..column.len()).filter_map(|row| Some((row, column.label(row)?))));
        let known: usize = found.iter().map(|level| level.count).sum();
        let first = usize::from(recipe.categories == Categories::Dummy);
        let (mut features, mut levels) = (Vec::new(), BTreeMap::new());
        for (rank, level) in found.into_iter().enumerate() {
            let has_indicator = (first..MAX_LEVELS).contains(&rank) && level.count < known;
            levels.insert(level.key, has_indicator.then_some(self.features.len() + features.len()));
            if has_indicator {
                features.push(indicator(recipe, column, Source::Level(level.spelling.to_owned()), level.count, known));
            }
        }
        let block = self.add_block(features, levels)?;
        Some(self.encode_category(&self.blocks[block], column))
    }

    fn add_tags(&mut self, recipe: Recipe, column: &Column) -> Option<Encoded> {
        let tags = (0..column.len()).flat_map(|row| column.tags_of(row).iter().map(move |tag| (row, &**tag)));
        let varying = labels::commonest_first(tags).into_iter().filter(|tag| tag.count < column.len());
        let feature = |tag: labels::Label| indicator(recipe, column, Source::Tag(tag.key), tag.count, column.len());
        let block = self.add_block(varying.take(MAX_LEVELS).map(feature).collect(), BTreeMap::new())?;
        Some(self.encode_tags(&self.blocks[block], column))
    }

    /// Adds a column's features, if it has any, and gives the number of their block.
    fn add_block(&mut self, features: Vec<Feature>, levels: BTreeMap<String, Option<usize>>) -> Option<usize> {
        let start = self.features.len();
        (!features.is_empty()).then(|| {
            self.features.extend(features);
            self.blocks.push(Block { features: start..self.features.len(), levels });
            self.blocks.len() - 1
        })
    }

    /// The array for `inputs`, one project a row. Columns are found by name, and other columns are ignored.
    pub fn encode(&self, inputs: &Inputs) -> Result<Array2<f64>> {
        let by_name: HashMap<&str, &Column> = inputs.columns().iter().map(|column| (&*column.name, column)).collect();
        let encode = |block: &Block| {
            let first = &self.features[block.features.start];
            let exact = by_name.get(&*first.column).filter(|column| column.kind() == first.kind());
            let column = exact.map_or_else(|| inputs.require(&first.column, first.kind()), |&column| Ok(column))?;
            let mut cells = match &first.source {
                Source::Level(_) => return Ok(self.encode_category(block, column)),
                Source::Tag(_) => return Ok(self.encode_tags(block, column)),
                Source::Words(score) => score.predict(inputs)?,
                Source::Rating | Source::Date => numbers::cells(column),
                Source::Number(transform) => {
                    let mut cells = numbers::cells(column);
                    transform.apply_to_all(&mut cells);
                    cells
                }
            };
            first.scale_all(&mut cells);
            Ok(Encoded::Single(cells))
        };
        Ok(self.assemble(inputs.len(), &self.blocks.iter().map(encode).collect::<Result<Vec<_>>>()?))
    }

    fn encode_category(&self, block: &Block, column: &Column) -> Encoded {
        let features = &self.features[block.features.clone()];
        // After the levels that have indicators come those that have none, and then a missing or unseen one.
        let (rare, unknown) = (features.len(), features.len() + 1);
        let mut patterns = Vec::with_capacity((unknown + 1) * features.len());
        for level in 0..=unknown {
            for (own, feature) in features.iter().enumerate() {
                patterns.push(feature.scaled(if level == unknown { feature.fill } else { f64::from(level == own) }));
            }
        }
        let mut level_of = labels::remembering(|key| match block.levels.get(key) {
            Some(Some(feature)) => feature - block.features.start,
            Some(None) => rare,
            None => unknown,
        });
        let levels = (0..column.len()).map(|row| column.label(row).map_or(unknown, &mut level_of)).collect();
        Encoded::Levels { patterns, levels }
    }

    fn encode_tags(&self, block: &Block, column: &Column) -> Encoded {
        let features = &self.features[block.features.clone()];
        let mut place_of = labels::remembering(|key| {
            features.iter().position(|feature| matches!(&feature.source, Source::Tag(tag) if tag == key))
        });
        let mut rows = Vec::from_iter(features.iter().map(|feature| feature.scaled(0.0))).repeat(column.len());
        for (row, values) in rows.chunks_mut(features.len()).enumerate() {
            for place in column.tags_of(row).iter().filter_map(|tag| place_of(tag)) {
                values[place] = features[place].scaled(1.0);
            }
        }
        Encoded::Rows(rows)
    }

    fn assemble(&self, count: usize, blocks: &[Encoded]) -> Array2<f64> {
        // The blocks take turns on so few rows that those stay in the cache.
        const ROWS_AT_ONCE: usize = 64;
        let width = self.features.len();
        let mut cells = vec![0.0; count * width];
        for (chunk, cells) in cells.chunks_mut(ROWS_AT_ONCE * width.max(1)).enumerate() {
            for (Block { features, .. }, encoded) in self.blocks.iter().zip(blocks) {
                let rows = cells.chunks_exact_mut(width).zip(chunk * ROWS_AT_ONCE..);
                let copy = |cells: &mut [f64], table: &[f64], line: usize| {
                    cells[features.clone()].copy_from_slice(&table[line * features.len()..][..features.len()]);
                };
                match encoded {
                    Encoded::Single(values) => rows.for_each(|(cells, row)| cells[features.start] = values[row]),
                    Encoded::Rows(values) => rows.for_each(|(cells, row)| copy(cells, values, row)),
                    Encoded::Levels { patterns, levels } => {
                        rows.for_each(|(cells, row)| copy(cells, patterns, levels[row]));
                    }
                }
            }
        }
        Array2::from_shape_vec((count, width), cells).expect("a cell for each row and feature")
    }

    /// Refuses a loaded encoder whose parts do not fit together.
    pub fn check(&self) -> Result<()> {
        let mut next = 0;
        for Block { features, levels } in &self.blocks {
            Error::unless_sound(features.start == next && !features.is_empty(), "a column has no features")?;
            let has_indicators = levels.values().flatten().all(|feature| features.contains(feature));
            Error::unless_sound(has_indicators, "a level has another column's feature")?;
            next = features.end;
        }
        Error::unless_sound(next == self.features.len(), "its columns and features do not match")?;
        Error::unless_sound(next > 0 || !self.has_size, "its size has no feature")?;
        Error::unless_sound(self.features.iter().all(|feature| feature.scale > 0.0), "a feature has no scale")
    }

    /// What each column of the array is.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// The features of each input column: several for a category or a set of tags, and one for any other.
    pub fn groups(&self) -> Vec<Range<usize>> {
        self.blocks.iter().map(|block| block.features.clone()).collect()
    }

    /// The index of the size among the features, if there is a size that varies.
    pub fn size(&self) -> Option<usize> {
        self.has_size.then_some(0)
    }
}

/// The feature that is 1 in `count` of the column's `known` cells. A missing cell takes their share.
fn indicator(recipe: Recipe, column: &Column, source: Source, count: usize, known: usize) -> Feature {
    let fill = count as f64 / known as f64;
    let (centre, scale) = match recipe.scaling {
        Scaling::None | Scaling::Standard | Scaling::MinMax => (0.0, 1.0),
        Scaling::StandardAll => {
            (fill, (count as f64 * (known - count) as f64 / known as f64 / column.len() as f64).sqrt())
        }
    };
    Feature { column: column.name.clone(), role: column.role, source, fill, centre, scale }
}
