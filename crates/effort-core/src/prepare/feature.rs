//! One column of the array that an algorithm sees, and the way back to the user's terms.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::numbers;
use crate::{Column, Inputs, Kind, Role, same_name, text::WordScore};

/// The function that a number passes through before it is scaled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Transform {
    /// None.
    Identity,
    /// ln x, for a column that is always positive.
    Log {
        /// What stands in for a later value that has no logarithm: half the smallest seen.
        floor: f64,
    },
    /// ln(1 + x), for a column that has zeros. A later negative value counts as zero.
    LogOnePlus,
}

impl Transform {
    /// The logarithm that suits `values`, or none if some are negative.
    pub fn log_for(values: &[f64]) -> Self {
        match numbers::range(values).0 {
            least if least > 0.0 => Self::Log { floor: (least / 2.0).max(f64::MIN_POSITIVE) },
            0.0 => Self::LogOnePlus,
            _ => Self::Identity,
        }
    }

    /// The transformed value.
    #[inline(always)]
    pub fn apply(self, value: f64) -> f64 {
        match self {
            // Past this, a sum of squares overflows.
            Self::Identity => value.clamp(-1e100, 1e100),
            Self::Log { floor } => numbers::ln(if value > 0.0 { value } else { floor }),
            Self::LogOnePlus => numbers::ln_1p(if value > 0.0 { value } else { 0.0 }),
        }
    }

    /// [`apply`](Self::apply) with the standard library's logarithms. A missing cell, which is NaN, stays so.
    pub(super) fn apply_plainly(self, cell: f64) -> f64 {
        match self {
            Self::Log { .. } if cell > 0.0 => cell.ln(),
            Self::LogOnePlus if cell > 0.0 => cell.ln_1p(),
            _ if cell.is_nan() => cell,
            _ => self.apply(cell),
        }
    }

    /// Transforms each cell but the missing ones, which are NaN.
    pub fn apply_to_all(self, cells: &mut [f64]) {
        #[inline(always)]
        fn known(transform: Transform, cell: f64) -> f64 {
            let transformed = transform.apply(cell);
            if cell.is_nan() { cell } else { transformed }
        }
        // One loop for each variant leaves no branch inside it.
        match self {
            Self::Identity => numbers::map(cells, |cell| known(Self::Identity, cell)),
            Self::Log { floor } => numbers::map(
                cells,
                #[inline(always)]
                move |cell| known(Self::Log { floor }, cell),
            ),
            Self::LogOnePlus => numbers::map(
                cells,
                #[inline(always)]
                |cell| known(Self::LogOnePlus, cell),
            ),
        }
    }

    /// The value that transforms to `value`.
    pub fn invert(self, value: f64) -> f64 {
        match self {
            Self::Identity => value,
            Self::Log { .. } => value.exp(),
            Self::LogOnePlus => value.exp_m1(),
        }
    }
}

/// How a feature is read from its column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// A transformed number.
    Number(Transform),
    /// A rating's steps above nominal.
    Rating,
    /// 1 where the category has this level, and 0 where it has another.
    Level(String),
    /// 1 where the tags include this one, and 0 elsewhere.
    Tag(String),
    /// A date's days.
    Date,
    /// The score of a text's words.
    Words(Arc<WordScore>),
}

/// A feature: (source - centre) / scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    /// The name of the column that it comes from.
    pub column: String,
    /// That column's role.
    pub role: Role,
    /// How it is read.
    pub source: Source,
    /// The unscaled value that stands in for a missing cell.
    pub fill: f64,
    /// What is subtracted.
    pub centre: f64,
    /// What the difference is divided by.
    pub scale: f64,
}

impl Feature {
    /// The type of its column.
    pub fn kind(&self) -> Kind {
        match self.source {
            Source::Number(_) => Kind::Number,
            Source::Rating => Kind::Rating,
            Source::Level(_) => Kind::Category,
            Source::Tag(_) => Kind::Tags,
            Source::Date => Kind::Date,
            Source::Words(_) => Kind::Text,
        }
    }

    /// The column's name, with the level if this is an indicator.
    pub fn label(&self) -> String {
        match &self.source {
            Source::Level(level) => format!("{} = {level}", self.column),
            Source::Tag(tag) => format!("{} has {tag}", self.column),
            Source::Words(_) => format!("words of {}", self.column),
            Source::Number(_) | Source::Rating | Source::Date => self.column.clone(),
        }
    }

    /// The feature's value for a number, a rating's step or an indicator, in the user's terms.
    pub fn from_user(&self, value: f64) -> f64 {
        self.scaled(if let Source::Number(transform) = self.source { transform.apply(value) } else { value })
    }

    /// The inverse of [`from_user`](Self::from_user).
    pub fn to_user(&self, value: f64) -> f64 {
        let unscaled = value * self.scale + self.centre;
        if let Source::Number(transform) = self.source { transform.invert(unscaled) } else { unscaled }
    }

    pub(super) fn scaled(&self, unscaled: f64) -> f64 {
        (unscaled - self.centre) / self.scale
    }

    /// Scales each cell, after filling those that are NaN.
    pub(super) fn scale_all(&self, cells: &mut [f64]) {
        let Self { fill, centre, scale, .. } = *self;
        numbers::map(cells, move |cell| (if cell.is_nan() { fill } else { cell } - centre) / scale);
    }

    /// A cell before scaling, unless it is missing.
    #[inline]
    pub fn read(&self, column: &Column, row: usize) -> Option<f64> {
        match &self.source {
            Source::Number(transform) => column.number(row).map(|value| transform.apply(value)),
            Source::Rating | Source::Date => column.number(row),
            Source::Words(score) => {
                let alone = Inputs::new([Column::texts(&column.name, [column.words(row).unwrap_or_default()])]);
                alone.and_then(|inputs| score.predict(&inputs)).ok()?.pop()
            }
            Source::Tag(tag) => Some(f64::from(column.tags_of(row).iter().any(|own| same_name(own, tag)))),
            Source::Level(level) => column.label(row).map(|label| f64::from(same_name(label, level))),
        }
    }
}
