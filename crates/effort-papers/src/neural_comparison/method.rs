//! The paper's eight methods and five measures.

use std::fmt;

use effort_core::measures::Measure;
use effort_kernel::KelmPoint;
use serde::{Deserialize, Serialize};

/// The columns of Table 8. The paper calls R² the CD.
pub(super) const MEASURES: [Measure; 5] = [Measure::Mae, Measure::Mdae, Measure::Rmse, Measure::R2, Measure::Msle];

/// Whether `score` is better than `other`.
pub(super) fn beats(measure: Measure, score: f64, other: f64) -> bool {
    if measure.higher_is_better() { score > other } else { score < other }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Method {
    Mlp,
    Dfcnn,
    Fractal,
    Kelm,
    MlpRf,
    DfcnnRf,
    FractalRf,
    ElmRf,
}

impl Method {
    /// In the order of Tables A1 to A8.
    pub const ALL: [Self; 8] =
        [Self::Mlp, Self::Dfcnn, Self::Fractal, Self::Kelm, Self::MlpRf, Self::DfcnnRf, Self::FractalRf, Self::ElmRf];

    /// The number of the table that has its best parameters.
    pub fn table(self) -> String {
        format!("A{}", self as usize + 1)
    }
}

/// Its name in the catalogue.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A configuration of one method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Point {
    pub epochs: Option<usize>,
    /// The units of a hidden layer, or the filters of a convolution.
    pub width: Option<usize>,
    /// γ and λ.
    pub kernel: Option<(f64, f64)>,
    /// The trees, their depth and their seed.
    pub forest: Option<(usize, usize, usize)>,
}

impl Point {
    /// In the paper's letters.
    pub fn describe(self, method: Method) -> String {
        let letter = if matches!(method, Method::Fractal | Method::FractalRf) { 'f' } else { 'n' };
        let parts = [
            self.epochs.map(|epochs| format!("e={epochs}")),
            self.width.map(|width| format!("{letter}={width}")),
            self.kernel.map(|(gamma, lambda)| format!("γ={gamma} λ={lambda}")),
            self.forest.map(|(trees, depth, seed)| format!("s={trees} d={depth} r={seed}")),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }
}

impl From<KelmPoint> for Point {
    fn from(KelmPoint { gamma, lambda }: KelmPoint) -> Self {
        Self { kernel: Some((gamma, lambda)), ..Self::default() }
    }
}
