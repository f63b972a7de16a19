//! What fitted bands have to show.

use effort_core::{
    TargetScale,
    exhibit::{Axis, Cell, Chart, Exhibit, Mark, Table},
    summary,
};

use crate::{BandNetwork, Bands, Iteration};

pub(crate) fn of(bands: &Bands, target: &TargetScale) -> Vec<Exhibit> {
    let mut table = Table::new("Bands of predicted effort", ["band", "up to", "projects", "median", "iterations"]);
    for (index, band) in bands.bands.iter().enumerate() {
        let shown = |value: Option<&f64>| Cell::from(value.and_then(|&value| target.to_user(value).ok()));
        let iterations = band.network.as_ref().map(|network| network.trace().len());
        let (cut, median) = (shown(bands.cuts.get(index)), shown(Some(&band.median)));
        table.push([(index + 1).into(), cut, band.projects.into(), median, iterations.into()]);
    }
    let named: Vec<_> =
        bands.networks().zip(1..).map(|(network, number)| (format!("band {number}"), network)).collect();
    [table.into()].into_iter().chain(search_exhibits(&named)).collect()
}

/// The cost of each named network's cheapest candidate, iteration by iteration.
pub fn convergence<'a>(title: &str, networks: impl IntoIterator<Item = (&'a str, &'a BandNetwork)>) -> Chart {
    let chart = Chart::new(title, Axis::linear("iteration"), Axis::linear("mean cost"));
    networks.into_iter().fold(chart, |chart, (name, network)| {
        let costs = network.trace().iter().zip(1..).map(|(step, number)| (f64::from(number), step.costs[step.winner]));
        chart.with(name, Mark::Line, costs)
    })
}

/// The searches of some named networks: their convergence, their winners' weights, and every iteration.
fn search_exhibits(networks: &[(String, &BandNetwork)]) -> Vec<Exhibit> {
    let Some((_, first)) = networks.first() else { return Vec::new() };
    let chart = convergence("The cheapest candidate's cost", networks.iter().map(|(name, n)| (name.as_str(), *n)));
    let names = networks.iter().map(|(name, _)| name.as_str());
    let mut winners = Table::new("The winners' weights", ["weight"].into_iter().chain(names));
    for weight in 0..first.weights().len() {
        let values = networks.iter().map(|(_, network)| network.weights().get(weight).copied().into());
        winners.push([format!("W{}", weight + 1).into()].into_iter().chain(values));
    }
    let header = ["band", "iteration", "winner", "its cost", "mean cost", "highest cost", "intervals of W1, W2, …"];
    let mut trace = Table::new("Every iteration", header);
    for (name, network) in networks {
        for (Iteration { levels, costs, winner }, number) in network.trace().iter().zip(1usize..) {
            let interval = |levels: &Vec<f64>| format!("[{:.3}, {:.3}]", levels[0], levels[levels.len() - 1]);
            trace.push([
                name.as_str().into(),
                number.into(),
                format!("ANN{}", winner + 1).into(),
                costs[*winner].into(),
                summary::mean(costs.iter().copied()).into(),
                summary::range(costs.iter().copied()).1.into(),
                levels.iter().map(interval).collect::<Vec<_>>().join(" ").into(),
            ]);
        }
    }
    vec![chart.into(), winners.into(), trace.into()]
}
