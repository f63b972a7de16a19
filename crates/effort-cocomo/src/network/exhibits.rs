//! What a trained network has to show.

use effort_core::{
    Rating,
    drivers::{Mode, Profile, Variant},
    exhibit::{Axis, Cell, Chart, Exhibit, Mark, Table},
};

use super::{Network, Output, Weights};

impl Network {
    /// Its learning curve, and its multipliers and constants beside Boehm's. The printed form has no multipliers to
    /// read off, and shows its weights.
    pub fn exhibits(&self, variant: Variant) -> Vec<Exhibit> {
        let curve = self.curve.iter().map(|&(epoch, error)| (epoch as f64, error));
        let chart = Chart::new("Training", Axis::linear("epoch"), Axis::linear("root mean squared error of ln effort"));
        let mut exhibits = vec![chart.with("training projects", Mark::Line, curve).into()];
        match self.output {
            Output::Linear => exhibits.extend([drivers(&self.weights, variant), constants(&self.weights, variant)]),
            Output::Sigmoid { .. } => exhibits.push(weights(&self.weights, variant)),
        }
        exhibits
    }
}

/// A multiplier acts as EM^(p·x), and a scale factor as SF · q · (1 + 100·y).
fn drivers(w: &Weights, variant: Variant) -> Exhibit {
    let defined = |rating: &Rating| variant.scales().any(|scale| scale.value(*rating).is_ok());
    let ratings: Vec<Rating> = Rating::ALL.into_iter().filter(defined).collect();
    let header = ["driver".to_owned()].into_iter().chain(ratings.iter().map(Rating::to_string));
    let mut table = Table::new("Drivers: Boehm's value → the learned one", header);
    for (scale, weight) in variant.scales().zip(w.y.iter().chain(&w.x)) {
        let learned = |value: f64| {
            if scale.driver().is_scale_factor() {
                value * w.q * (1.0 + 100.0 * weight)
            } else {
                value.powf(w.p * weight)
            }
        };
        let cell = |&rating| scale.value(rating).ok().map(|value| format!("{value:.2} → {:.2}", learned(value))).into();
        table.push([Cell::from(scale.driver().name())].into_iter().chain(ratings.iter().map(cell)));
    }
    table.into()
}

fn constants(w: &Weights, variant: Variant) -> Exhibit {
    let mut table = Table::new("Constants", ["constant", "Boehm's", "learned"]);
    let modes: &[Mode] = if variant.is_cocomo81() { &Mode::ALL } else { &[Mode::Semidetached] };
    for &mode in modes {
        let profile = Profile::new(variant).in_mode(mode);
        let (a, b) = (profile.coefficient(), profile.base_exponent());
        let mode = profile.mode().map_or_default(|mode| format!(", {mode}"));
        table.push([format!("A{mode}").into(), a.into(), (w.p * (a.ln() + w.b1)).exp().into()]);
        table.push([format!("B{mode}").into(), b.into(), (w.q * (b + w.b2)).into()]);
    }
    table.into()
}

fn weights(w: &Weights, variant: Variant) -> Exhibit {
    let mut table = Table::new("Weights", ["weight", "start", "learned"]);
    let drivers = variant.multipliers().iter().chain(variant.scale_factors()).map(|scale| scale.driver().name());
    let names = ["shift of b1", "shift of b2", "p", "q"].into_iter().chain(drivers);
    for ((name, start), learned) in names.zip(Weights::start(variant).iter()).zip(w.iter()) {
        table.push([name.into(), start.into(), learned.into()]);
    }
    table.into()
}
