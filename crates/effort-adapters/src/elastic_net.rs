//! The elastic net of Zou and Hastie (2005), by linfa.

use effort_core::{linear::LinearFit, prelude::*};
use linfa::{DatasetBase, traits::Fit};
use serde::{Deserialize, Serialize};

use crate::{Regressor, Rows, Trained, portable::Portable, regressor::failure};

/// linfa inverts a square table of the features.
const MAX_FEATURES: usize = 2_000;

/// The fit that minimises |y - a - x·b|² / 2n + α·(ρ·|b|₁ + (1 - ρ)·|b|² / 2) on standardised logs, where ρ is
/// `l1_ratio`.
///
/// ```
/// use effort_adapters::{Adapted, ElasticNet, prelude::*};
/// assert!(Adapted(ElasticNet { l1_ratio: [0.2, 0.8].into(), ..ElasticNet::default() }).check().is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ElasticNet {
    /// The weight of the penalty.
    pub alpha: Choice<f64>,
    /// The lasso's share of the penalty. The rest is the ridge's.
    pub l1_ratio: Choice<f64>,
}

impl Default for ElasticNet {
    fn default() -> Self {
        Self { alpha: [0.3, 0.1, 0.03, 0.01].into(), l1_ratio: 0.5.into() }
    }
}

impl Regressor for ElasticNet {
    fn validate(&self) -> Result<()> {
        Error::unless_in("alpha", self.alpha.value(), 1e-9..=1e9)?;
        Error::unless_in("l1_ratio", self.l1_ratio.value(), 0.0..=1.0)
    }

    fn grid(&self) -> Vec<Self> {
        let with_ratios = |alpha: f64| self.l1_ratio.each().map(move |l1_ratio| Self { alpha: alpha.into(), l1_ratio });
        self.alpha.values().flat_map(with_ratios).collect()
    }

    fn train(&self, rows: Rows, _: Seed) -> Result<Trained> {
        Error::unless_within("features", rows.x.ncols(), MAX_FEATURES)?;
        let net = linfa_elasticnet::ElasticNet::params().penalty(self.alpha.value()).l1_ratio(self.l1_ratio.value());
        let fitted = net.fit(&DatasetBase::new(rows.column_major(), rows.y.to_owned())).map_err(failure)?;
        let line = LinearFit { intercept: fitted.intercept(), coefficients: fitted.hyperplane().to_vec() };
        Ok(Trained::of_portable(Portable::Line(line)))
    }
}
