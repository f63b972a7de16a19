//! Leak-free bands: a log-linear prediction of the effort, never the effort itself, puts a project in its band.

use effort_core::{
    Arithmetic, Encoder, Error, Learner, Predictor, Recipe, Result, Seed, Setting, TargetScale, Training,
    exhibit::{Exhibit, significant},
    linear::{LinearFit, Selection},
    summary,
};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use crate::{BandNetwork, Cost, Taguchi, Within, exhibits};

/// A cut is often one training project's guess. A project like it belongs below that cut, whatever the last bit says.
const ROUNDING: f64 = 1e-12;

/// The learner behind [`Taguchi`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Banding {
    pub parameters: Taguchi,
    /// The column of each input, if the inputs are not to be selected.
    pub named: Option<Vec<String>>,
}

impl Banding {
    /// The feature of each of the network's inputs. One without a feature is zero.
    fn features(&self, data: &Training) -> Vec<Option<usize>> {
        let encoder = data.encoder();
        if let Some(names) = &self.named {
            return names.iter().map(|name| encoder.features().iter().position(|f| f.column == *name)).collect();
        }
        let width = self.parameters.design.wiring.inputs();
        let chosen = Selection { max_columns: width, gain: 0.0 }.columns(data.x(), data.target(), encoder.size());
        (0..width).map(|input| chosen.get(input).copied()).collect()
    }
}

impl Learner for Banding {
    type Fitted = Bands;

    // The two levels of one category tie as inputs, and the last bit decides between them.
    fn recipe(&self) -> Recipe {
        Recipe { arithmetic: Arithmetic::Plain, ..Recipe::default() }
    }

    fn learn(&self, data: &Training, _: Seed) -> Result<Bands> {
        let Taguchi { design, activation, bands, projects_per_band, cost, search, within, .. } = &self.parameters;
        let features = self.features(data);
        let (x, y) = (gather(data.x(), &features), data.target());
        let guide = LinearFit::least_squares(x.view(), y)?;
        let guesses = guide.values(x.view()).to_vec();
        let cuts = quantile_cuts(&guesses, (y.len() / projects_per_band).clamp(1, *bands));
        let (cost, scale) = (*cost, data.target_scale().scale());
        let error = move |estimate: f64, actual: f64| {
            let log_ratio = (estimate - actual) * scale;
            if cost == Cost::Mre { log_ratio.exp_m1().abs() } else { log_ratio.abs() }
        };
        let band = |rows: &Vec<usize>| {
            let (x, y) = (x.select(Axis(0), rows), y.select(Axis(0), rows));
            let train = || BandNetwork::train(design, *activation, *search, x.view(), y.view(), error);
            let network = (*within == Within::Network).then(train).transpose()?;
            Ok(Band { projects: rows.len(), median: summary::median(y), network })
        };
        let bands = members(&cuts, guesses).iter().map(band).collect::<Result<_>>()?;
        Ok(Bands { features, guide, cuts, bands })
    }
}

/// The fitted bands of a [`Taguchi`] model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bands {
    features: Vec<Option<usize>>,
    guide: LinearFit,
    pub(crate) cuts: Vec<f64>,
    pub(crate) bands: Vec<Band>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Band {
    pub projects: usize,
    pub median: f64,
    pub network: Option<BandNetwork>,
}

impl Bands {
    /// Each band's network, from the smallest projects up.
    pub fn networks(&self) -> impl Iterator<Item = &BandNetwork> {
        self.bands.iter().filter_map(|band| band.network.as_ref())
    }

    /// The log-linear prediction that puts each of the encoded rows `x` in its band.
    pub(crate) fn guesses(&self, x: ArrayView2<f64>) -> Array1<f64> {
        self.guide.values(gather(x, &self.features).view())
    }

    /// The networks' inputs for the encoded rows `x`, in the user's terms.
    pub(crate) fn vectors(&self, x: ArrayView2<f64>, encoder: &Encoder) -> Array2<f64> {
        let mut vectors = gather(x, &self.features);
        for (mut input, feature) in vectors.columns_mut().into_iter().zip(&self.features) {
            input.mapv_inplace(|value| feature.map_or(0.0, |feature| encoder.features()[feature].to_user(value)));
        }
        vectors
    }
}

impl Predictor for Bands {
    fn predict(&self, x: ArrayView2<f64>) -> Array2<f64> {
        let x = gather(x, &self.features);
        let mut estimates = Array2::zeros((x.nrows(), 1));
        for (band, rows) in self.bands.iter().zip(members(&self.cuts, self.guide.values(x.view()) - ROUNDING)) {
            let outputs = band.network.as_ref().map(|network| network.predict(x.select(Axis(0), &rows).view()));
            for (index, &row) in rows.iter().enumerate() {
                estimates[[row, 0]] = outputs.as_ref().map_or(band.median, |outputs| outputs[index]);
            }
        }
        estimates
    }

    fn check(&self, features: usize, targets: usize) -> Result<()> {
        Error::unless_sound(targets == 1, "bands predict one target")?;
        Error::unless_sound(self.features.iter().flatten().all(|&feature| feature < features), "an input is unknown")?;
        Error::unless_sound(self.guide.coefficients.len() == self.features.len(), "an input has no slope")?;
        Error::unless_sound(self.bands.len() == self.cuts.len() + 1, "its bands and cuts do not match")?;
        self.networks().try_for_each(|network| network.check(self.features.len()))
    }

    fn settings(&self, encoder: &Encoder) -> Vec<Setting> {
        let labels: Vec<String> = self.features.iter().flatten().map(|&f| encoder.features()[f].label()).collect();
        vec![Setting::new("inputs", labels.join(", ")), Setting::new("bands", self.bands.len())]
    }

    fn exhibits(&self, _: &Encoder, target: &TargetScale) -> Vec<Exhibit> {
        exhibits::of(self, target)
    }

    fn reasons(&self, x: ArrayView1<f64>, _: &Encoder, target: &TargetScale) -> Vec<String> {
        let guess = self.guesses(x.insert_axis(Axis(0)))[0];
        let index = band_of(&self.cuts, guess - ROUNDING);
        let shown = |value| target.to_user(value).map_or_default(|value| significant(value, 3));
        let (band, number, count) = (&self.bands[index], index + 1, self.bands.len());
        vec![format!(
            "A log-linear guess of {} puts it in band {number} of {count}, whose {} projects have a median of {}.",
            shown(guess),
            band.projects,
            shown(band.median)
        )]
    }
}

fn gather(x: ArrayView2<f64>, features: &[Option<usize>]) -> Array2<f64> {
    Array2::from_shape_fn((x.nrows(), features.len()), |(row, input)| features[input].map_or(0.0, |f| x[[row, f]]))
}

fn band_of(cuts: &[f64], value: f64) -> usize {
    cuts.partition_point(|&cut| cut < value)
}

/// The indices of the `values` in each band between ascending `cuts`. A value on a cut is in the lower band.
///
/// ```
/// assert_eq!(effort_taguchi::members(&[90.0, 500.0], [600.0, 90.0, 12.0]), [vec![1, 2], vec![], vec![0]]);
/// ```
pub fn members(cuts: &[f64], values: impl IntoIterator<Item = f64>) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); cuts.len() + 1];
    values.into_iter().enumerate().for_each(|(index, value)| members[band_of(cuts, value)].push(index));
    members
}

/// The quantiles that cut `values` into `count` bands, less those that ties would leave with an empty band.
pub fn quantile_cuts(values: &[f64], count: usize) -> Vec<f64> {
    let mut cuts: Vec<f64> = Vec::new();
    for step in 1..count {
        let cut = summary::quantile(values.iter().copied(), step as f64 / count as f64);
        let floor = cuts.last().copied().unwrap_or(f64::NEG_INFINITY);
        if values.iter().any(|&value| floor < value && value <= cut) && values.iter().any(|&value| value > cut) {
            cuts.push(cut);
        }
    }
    cuts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_leave_no_band_empty() {
        assert_eq!(quantile_cuts(&[1.0, 2.0, 3.0, 4.0, 5.0], 4), [2.0, 3.0, 4.0]);
        assert_eq!(quantile_cuts(&[1.0, 1.0, 1.0, 9.0, 9.0, 9.0], 6), [1.0]);
        assert!(quantile_cuts(&[4.0; 12], 2).is_empty());
    }
}
