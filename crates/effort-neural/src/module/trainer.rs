//! The training of a user's module by burn's autodiff and Adam.

use burn::{
    module::Module,
    optim::{AdamConfig, GradientsParams, ModuleOptimizer, decay::WeightDecayConfig},
    tensor::Device,
};
use effort_core::{Error, Result, Seed};
use ndarray::{Array2, ArrayView2, Axis};
use rand::{RngExt, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{
    ModuleConfig, TrainedModule,
    random::seeded,
    trained::{Origin, tensor},
};
use crate::{
    MAX_WEIGHTS, Settings,
    stopping::Train,
    trainer::{Plateau, unless_diverged},
};

pub(super) struct ModuleTrainer<C: ModuleConfig> {
    /// The module that records gradients.
    learning: C::Module,
    /// Its copy for prediction, as of the last epoch.
    trained: TrainedModule<C>,
    optimizer: ModuleOptimizer,
    settings: Settings,
    x: Array2<f64>,
    y: Array2<f64>,
    rng: ChaCha8Rng,
    first_error: Option<f64>,
    losses: Vec<f64>,
    plateau: Plateau,
}

fn device() -> Device {
    Device::flex().autodiff()
}

impl<C: ModuleConfig> ModuleTrainer<C> {
    pub fn new(config: &C, settings: Settings, x: ArrayView2<f64>, y: ArrayView2<f64>, seed: Seed) -> Result<Self> {
        let origin =
            Origin { config: config.clone(), inputs: x.ncols(), outputs: y.ncols(), seed: seed.split("weights") };
        let learning = origin.init(&device(), |count| {
            if count == 0 {
                return Err(Error::Invalid("the module has no weights to train".into()));
            }
            Error::unless_within("weights", count, MAX_WEIGHTS)
        })?;
        let decay = WeightDecayConfig::new((settings.l2 / settings.batch.min(x.nrows()) as f64) as f32);
        Ok(Self {
            trained: TrainedModule { origin, module: learning.valid() },
            learning,
            optimizer: AdamConfig::new().with_epsilon(settings.epsilon as f32).with_weight_decay(Some(decay)).init(),
            settings,
            x: x.to_owned(),
            y: y.to_owned(),
            rng: seed.split("shuffling").rng(),
            first_error: None,
            losses: Vec::new(),
            plateau: Plateau::START,
        })
    }

    fn epoch(&mut self) -> Result<()> {
        let mut order: Vec<usize> = (0..self.x.nrows()).collect();
        order.shuffle(&mut self.rng);
        let mut squares = 0.0;
        for batch in order.chunks(self.settings.batch) {
            squares += self.step(batch)?;
        }
        let error = squares / self.y.len() as f64;
        unless_diverged(error, self.first_error, self.losses.len() + 1)?;
        self.plateau.record(error / 2.0);
        self.losses.push(error);
        self.trained.module = self.learning.valid();
        Ok(())
    }

    /// One step on the projects of `batch`. Gives the sum of their squared errors before it.
    fn step(&mut self, batch: &[usize]) -> Result<f64> {
        let [x, y] = [&self.x, &self.y].map(|array| tensor(array.select(Axis(0), batch).view(), &device()));
        // Dropout draws in the forward pass.
        let module = &self.learning;
        let predicted = seeded(Seed(self.rng.random()), || C::forward(module, x));
        if predicted.dims() != y.dims() {
            let (found, expected) = (predicted.dims(), y.dims());
            return Err(Error::Invalid(format!("the module gives {found:?} rows and outputs, not {expected:?}")));
        }
        let squares = (predicted - y).square().sum();
        let count = batch.len() as f64;
        let gradients = squares.clone().div_scalar(2.0 * count).backward();
        let gradients = GradientsParams::from_grads(gradients, &self.learning);
        self.learning = self.optimizer.step(self.settings.rate, self.learning.clone(), gradients);

        let squares = f64::from(squares.into_scalar::<f32>());
        self.first_error.get_or_insert((squares / count).min(f32::MAX.into()));
        Ok(squares)
    }
}

impl<C: ModuleConfig> Train for ModuleTrainer<C> {
    type Network = TrainedModule<C>;

    fn train_to(&mut self, epochs: usize) -> Result<&TrainedModule<C>> {
        while self.losses.len() < epochs && !(self.settings.stop_on_plateau && self.plateau.is_reached()) {
            self.epoch()?;
        }
        Ok(&self.trained)
    }

    fn network(&self) -> &TrainedModule<C> {
        &self.trained
    }

    fn losses(&self) -> &[f64] {
        &self.losses
    }
}
