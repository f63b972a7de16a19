//! Fits as published: within bands of actual effort, on raw values.

use effort_core::{Estimator, Projects, Recipe, Result, Scaling, Seed, Training, summary};
use effort_svr::{Kernel, Machine};
use effort_taguchi::{BandNetwork, Taguchi, Within, members, relative_error};
use ndarray::ArrayView1;

use super::Rival;

/// How a model is fitted as published.
#[derive(Clone)]
pub(crate) enum Method {
    /// A network for each band, with the design and activation of this estimator.
    Network(Taguchi),
    /// The constant with the least MRE in each band.
    Constant,
    /// ε-SVR on inputs and effort scaled to [0, 1], for each band or for all projects together.
    Svr { kernel: Kernel, banded: bool },
    /// The contestant's own estimator, without bands.
    Entry,
}

type Estimate<'a> = Box<dyn Fn(&Projects) -> Result<Vec<f64>> + 'a>;

/// What one band's training projects give.
struct Band<'a> {
    estimate: Estimate<'a>,
    network: Option<BandNetwork>,
}

/// A model fitted as published. It needs the actual effort of the projects that it estimates: that is the leak.
pub(super) struct Fitted<'a> {
    cuts: &'a [f64],
    /// `None` for a band without training projects.
    bands: Vec<Option<Band<'a>>>,
}

impl<'a> Fitted<'a> {
    pub fn new(rival: &Rival, train: &Projects, cuts: &'a [f64], seed: Seed) -> Result<Self> {
        let cuts = if matches!(rival.method, Method::Entry | Method::Svr { banded: false, .. }) { &[] } else { cuts };
        let fit = |band: &Projects| -> Result<Band<'a>> {
            let estimate: Estimate = match &rival.method {
                Method::Network(estimator) => return network(estimator, train, band, seed),
                Method::Svr { kernel, .. } => svr(*kernel, band)?,
                Method::Constant => {
                    let constant = least_mre(band.effort().to_vec());
                    Box::new(move |projects| Ok(vec![constant; projects.len()]))
                }
                Method::Entry => {
                    let model = rival.contestant.entry.fit(band, seed)?;
                    Box::new(move |projects| Ok(model.predict(projects.inputs())?.effort))
                }
            };
            Ok(Band { estimate, network: None })
        };
        let bands = members(cuts, train.effort().iter().copied());
        let bands = bands.iter().map(|rows| (!rows.is_empty()).then(|| fit(&train.select(rows))).transpose());
        Ok(Self { cuts, bands: bands.collect::<Result<_>>()? })
    }

    /// Each project's estimate by the band of its actual effort, or by the nearest band that was trained.
    pub fn predict(&self, projects: &Projects) -> Result<Vec<f64>> {
        let mut estimates = vec![f64::NAN; projects.len()];
        for (number, rows) in members(self.cuts, projects.effort().iter().copied()).iter().enumerate() {
            let trained = self.bands.iter().enumerate().filter_map(|(other, band)| Some((other, band.as_ref()?)));
            if let Some((_, band)) = trained.min_by_key(|(other, _)| other.abs_diff(number)) {
                rows.iter()
                    .zip((band.estimate)(&projects.select(rows))?)
                    .for_each(|(&row, value)| estimates[row] = value);
            }
        }
        Ok(estimates)
    }

    /// Each band's network, if it has one.
    pub fn into_networks(self) -> Vec<Option<BandNetwork>> {
        self.bands.into_iter().map(|band| band?.network).collect()
    }
}

fn network<'a>(estimator: &Taguchi, train: &Projects, band: &Projects, seed: Seed) -> Result<Band<'a>> {
    // The leak-free estimator is asked only which inputs the design takes from these training projects.
    let inputs = estimator.clone().within(Within::Median).fit(train, seed)?;
    let Taguchi { design, activation, search, .. } = estimator;
    let (x, y) = (inputs.vectors(band.inputs())?, ArrayView1::from(band.effort()));
    let network = BandNetwork::train(design, *activation, *search, x.view(), y, relative_error)?;
    let kept = Some(network.clone());
    let estimate = move |projects: &Projects| Ok(network.predict(inputs.vectors(projects.inputs())?.view()).to_vec());
    Ok(Band { estimate: Box::new(estimate), network: kept })
}

fn svr<'a>(kernel: Kernel, band: &Projects) -> Result<Estimate<'a>> {
    let data = Training::new(Recipe { log_inputs: false, scaling: Scaling::MinMax, ..Recipe::default() }, band)?;
    let (low, high) = summary::range(band.effort().iter().copied());
    if low == high || data.x().ncols() == 0 {
        let median = summary::median(band.effort().iter().copied());
        return Ok(Box::new(move |projects| Ok(vec![median; projects.len()])));
    }
    let y = ArrayView1::from(band.effort()).mapv(|effort| (effort - low) / (high - low));
    let fit = Machine::new(kernel).fit(data.x(), y.view())?;
    Ok(Box::new(move |projects| {
        let scaled = fit.values(data.encoder().encode(projects.inputs())?.view());
        Ok(scaled.iter().map(|value| low + value * (high - low)).collect())
    }))
}

/// The constant with the least summed MRE: the median of `efforts`, weighted by their reciprocals.
pub(super) fn least_mre(mut efforts: Vec<f64>) -> f64 {
    efforts.sort_unstable_by(f64::total_cmp);
    let mut left = efforts.iter().map(|effort| effort.recip()).sum::<f64>() / 2.0;
    let passes_half = |effort: &f64| {
        left -= effort.recip();
        left <= 0.0
    };
    efforts.into_iter().find(passes_half).unwrap_or(f64::NAN)
}

/// For each effort, the constant of the others in its band. One that is alone in its band has none, and is left out of
/// the actual and the estimated efforts that are returned.
pub(crate) fn constant_left_out(efforts: &[f64], cuts: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let bands = members(cuts, efforts.iter().copied());
    let pairs = bands.iter().filter(|band| band.len() > 1).flat_map(|band| {
        let others = |own: usize| band.iter().filter(|&&other| other != own).map(|&other| efforts[other]).collect();
        band.iter().map(move |&own| (efforts[own], least_mre(others(own))))
    });
    pairs.unzip()
}
