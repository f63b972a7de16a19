//! The default mode: a few networks, each stopped early on training rows that it holds aside.

use effort_core::{Error, Fold, Predictor, Result, Seed, Split, Training};
use ndarray::{Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use crate::{Ensemble, MAX_EPOCHS, Network, Settings, Trainer};

/// Each network holds one of this many parts of the rows aside.
const PARTS: usize = 5;
/// A saved loss curve has at most this many points, and its last.
const CURVE_POINTS: usize = 100;

/// What ends training before the last epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stopping {
    /// The error on rows held aside has stopped falling. The weights of its best epoch are kept.
    HeldOut,
    /// The training loss has stopped falling, by scikit-learn's rule.
    Plateau,
    /// Nothing does.
    Never,
}

/// The training of one network, by our own loop or by burn's autodiff.
pub(crate) trait Train {
    type Network: Predictor + Clone;

    /// Trains until `epochs` epochs have been run in all, or the run ends on a plateau.
    fn train_to(&mut self, epochs: usize) -> Result<&Self::Network>;

    /// The network as it stands.
    fn network(&self) -> &Self::Network;

    /// The mean squared error of each epoch so far.
    fn losses(&self) -> &[f64];
}

impl Train for Trainer {
    type Network = Network;

    fn train_to(&mut self, epochs: usize) -> Result<&Network> {
        Self::train_to(self, epochs)
    }

    fn network(&self) -> &Network {
        Self::network(self)
    }

    fn losses(&self) -> &[f64] {
        Self::losses(self)
    }
}

/// How the networks of an [`Ensemble`] are trained and stopped, whatever their shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Schedule {
    pub settings: Settings,
    pub networks: usize,
    pub stopping: Stopping,
    pub patience: usize,
}

/// The rows to learn.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub x: ArrayView2<'a, f64>,
    pub y: ArrayView2<'a, f64>,
    pub groups: Option<&'a [usize]>,
}

impl<'a> Rows<'a> {
    pub fn of(data: &'a Training) -> Self {
        Self { x: data.x(), y: data.y(), groups: data.groups() }
    }
}

impl Schedule {
    pub fn check(&self) -> Result<()> {
        self.settings.check()?;
        Error::unless_in("networks", self.networks, 1..=100)?;
        Error::unless_in("patience", self.patience, 1..=MAX_EPOCHS)
    }

    /// Starts each network with `new_trainer`, which is given the features and targets that the network may learn.
    pub fn start<T: Train>(
        self,
        rows: Rows,
        seed: Seed,
        new_trainer: impl Fn(Settings, ArrayView2<f64>, ArrayView2<f64>, Seed) -> Result<T>,
    ) -> Result<Run<T>> {
        self.check()?;
        // Rows that cannot be parted, because they are all of one group, leave nothing to hold aside.
        let split = |folds| Split::KFold { folds, repeats: self.networks.div_ceil(folds) };
        let parted = |folds| split(folds).indices(rows.x.nrows(), rows.groups, seed.split("held aside")).ok();
        let folds = if self.stopping == Stopping::HeldOut { (2..=PARTS).rev().find_map(parted) } else { None };
        let settings =
            Settings { stop_on_plateau: self.stopping != Stopping::Never && folds.is_none(), ..self.settings };
        let member = |index: usize| {
            let Some(Fold { train, test, .. }) = folds.as_ref().map(|folds| &folds[index]) else {
                return Ok(Member { trainer: new_trainer(settings, rows.x, rows.y, seed.nth(index))?, held: None });
            };
            let [x, y] = [rows.x, rows.y].map(|array| array.select(Axis(0), train));
            let trainer = new_trainer(settings, x.view(), y.view(), seed.nth(index))?;
            let [x, y] = [rows.x, rows.y].map(|array| array.select(Axis(0), test));
            let held = HeldAside { x, y, losses: Vec::new(), best: trainer.network().clone(), best_epoch: 0 };
            Ok(Member { trainer, held: Some(held) })
        };
        Ok(Run { members: (0..self.networks).map(member).collect::<Result<_>>()?, patience: self.patience })
    }
}

/// One network in training.
struct Member<T: Train> {
    trainer: T,
    held: Option<HeldAside<T::Network>>,
}

/// The rows that a network holds aside, and its best weights on them so far.
struct HeldAside<N> {
    x: Array2<f64>,
    y: Array2<f64>,
    losses: Vec<f64>,
    best: N,
    /// Counted from 1; 0 before the first epoch.
    best_epoch: usize,
}

impl<T: Train> Member<T> {
    fn train_to(&mut self, epochs: usize, patience: usize) -> Result<()> {
        let Some(held) = &mut self.held else { return self.trainer.train_to(epochs).map(drop) };
        while held.losses.len() < epochs.min(held.best_epoch + patience) {
            let network = self.trainer.train_to(held.losses.len() + 1)?;
            let loss = (network.predict(held.x.view()) - &held.y).pow2().mean().unwrap_or_default();
            held.losses.push(loss);
            if held.best_epoch == 0 || loss < held.losses[held.best_epoch - 1] {
                (held.best, held.best_epoch) = (network.clone(), held.losses.len());
            }
        }
        Ok(())
    }
}

/// The training of an [`Ensemble`], which can be read at any epoch and then continued.
pub(crate) struct Run<T: Train> {
    members: Vec<Member<T>>,
    patience: usize,
}

impl<T: Train> Run<T> {
    pub fn train_to(&mut self, epochs: usize) -> Result<Ensemble<T::Network>> {
        self.members.iter_mut().try_for_each(|member| member.train_to(epochs, self.patience))?;
        let kept = |member: &Member<T>| match &member.held {
            Some(held) => (held.best.clone(), held.best_epoch),
            None => (member.trainer.network().clone(), member.trainer.losses().len()),
        };
        let (networks, epochs) = self.members.iter().map(kept).unzip();
        let first = &self.members[0];
        let held_out = first.held.as_ref().map_or_default(|held| thinned(&held.losses));
        Ok(Ensemble { networks, epochs, training: thinned(first.trainer.losses()), held_out })
    }
}

fn thinned(losses: &[f64]) -> Vec<(usize, f32)> {
    let stride = losses.len().div_ceil(CURVE_POINTS);
    let kept = |&(epoch, loss): &(usize, f32)| loss.is_finite() && ((epoch - 1) % stride == 0 || epoch == losses.len());
    (1..).zip(losses.iter().map(|&loss| loss as f32)).filter(kept).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    fn held_aside(groups: &[usize]) -> Vec<Option<Vec<usize>>> {
        let x = Array2::from_shape_fn((groups.len(), 1), |(row, _)| groups[row] as f64);
        let schedule = Schedule { settings: Settings::KERAS, networks: 3, stopping: Stopping::HeldOut, patience: 1 };
        let rows = Rows { x: x.view(), y: x.view(), groups: Some(groups) };
        let run =
            schedule.start(rows, Seed(1), |settings, x, y, seed| Trainer::new(Shape::mlp(2), settings, x, y, seed));
        let groups_of = |held: HeldAside<Network>| held.x.iter().map(|&group| group as usize).collect();
        run.unwrap().members.into_iter().map(|member| member.held.map(groups_of)).collect()
    }

    #[test]
    fn a_group_is_held_aside_whole() {
        let mut held = held_aside(&[0, 1, 2, 0, 1, 2, 0, 1, 2]);
        held.sort();
        assert_eq!(held, [0, 1, 2].map(|group| Some(vec![group; 3])));
        assert_eq!(held_aside(&[4; 9]), [None, None, None]);
    }
}
