//! One batch through the layers, and its gradient back through them.

use crate::{
    adam::Step,
    layer::{Layer, Memory},
    matrix::Matrix,
    shape::{Architecture, FRACTAL_DEPTH, convolutions},
};

/// The floor of a hidden unit.
const RELU: f32 = 0.0;

/// Each layer's input and output for the latest batch.
///
/// One tape serves every batch, and each entry is freed only as its successor arrives. Freeing them all at once would
/// have the allocator return the pages to the system and fault them in again on every step.
#[derive(Clone, Debug)]
pub(crate) struct Tape {
    inputs: Vec<Matrix>,
    outputs: Vec<Matrix>,
    /// How many of the layers, from the first, are convolutions.
    convolutions: usize,
    batch: usize,
}

impl Tape {
    pub fn new(architecture: Architecture, layers: usize) -> Self {
        let empty = vec![Matrix::zeros(1, 1); layers];
        let convolutions = if architecture == Architecture::Fractal { convolutions(FRACTAL_DEPTH) } else { 0 };
        Self { inputs: empty.clone(), outputs: empty, convolutions, batch: 0 }
    }

    /// The last hidden layer.
    pub fn latent(&self) -> &Matrix {
        &self.inputs[self.inputs.len() - 1]
    }

    /// The predictions.
    pub fn output(&self) -> &Matrix {
        &self.outputs[self.outputs.len() - 1]
    }

    /// Runs the network on `x`, which has a column for each project.
    pub fn forward(&mut self, layers: &[Layer], mut x: Matrix) {
        self.batch = x.columns();
        if self.convolutions > 0 {
            let block = self.block(layers, 0, FRACTAL_DEPTH, &x.reshaped(1).unfolded(self.batch));
            x = block.reshaped(layers[self.convolutions].weights.rows());
        }
        for index in self.convolutions..layers.len() {
            x = self.layer(layers, index, x, if index + 1 < layers.len() { RELU } else { f32::NEG_INFINITY });
        }
    }

    fn layer(&mut self, layers: &[Layer], index: usize, x: Matrix, floor: f32) -> Matrix {
        self.outputs[index] = layers[index].forward(&x, floor);
        self.inputs[index] = x;
        self.outputs[index].clone()
    }

    /// F₁ = conv; Fₖ = (conv + Fₖ₋₁ ∘ Fₖ₋₁) / 2 (Larsson, Maire and Shakhnarovich 2017), from the layer at `index` on.
    fn block(&mut self, layers: &[Layer], index: usize, depth: usize, unfolded: &Matrix) -> Matrix {
        let mut y = self.layer(layers, index, unfolded.clone(), RELU);
        if depth > 1 {
            let middle = self.block(layers, index + 1, depth - 1, unfolded).unfolded(self.batch);
            let long = self.block(layers, index + 1 + convolutions(depth - 1), depth - 1, &middle);
            y.combine(&long, |short, long| (short + long) / 2.0);
        }
        y
    }
}

/// The backward pass. Each layer takes its step as soon as the gradient has passed it, while it is in the cache.
pub(crate) struct Descent<'a> {
    pub layers: &'a mut [Layer],
    pub memories: &'a mut [Memory],
    pub tape: &'a Tape,
    pub step: Step,
}

impl Descent<'_> {
    /// Moves every weight, given the gradient of the loss with respect to the predictions.
    pub fn run(mut self, mut gradient: Matrix) {
        let last = self.layers.len() - 1;
        for index in (self.tape.convolutions..=last).rev() {
            if index < last {
                self.through_relu(index, &mut gradient, 1.0);
            }
            let Some(before) = self.layer(index, &gradient, index > 0) else { return };
            gradient = before;
        }
        let filters = self.layers[0].biases.len();
        self.block(0, FRACTAL_DEPTH, gradient.reshaped(filters), 1.0, None);
    }

    fn through_relu(&self, index: usize, gradient: &mut Matrix, share: f32) {
        gradient.combine(&self.tape.outputs[index], move |gradient, y| gradient * if y > RELU { share } else { 0.0 });
    }

    /// Updates one layer, and gives the gradient with respect to its input if that is `wanted`.
    fn layer(&mut self, index: usize, delta: &Matrix, wanted: bool) -> Option<Matrix> {
        let layer = &mut self.layers[index];
        let before = wanted.then(|| layer.backward(delta));
        layer.update(&self.tape.inputs[index], delta, &mut self.memories[index], self.step);
        before
    }

    /// Updates a block whose output has the gradient `share` × `gradient`, and adds that of its input to `before`.
    fn block(&mut self, index: usize, depth: usize, mut gradient: Matrix, share: f32, mut before: Option<&mut Matrix>) {
        let share = if depth > 1 { share / 2.0 } else { share };
        if depth > 1 {
            let mut middle = Matrix::zeros(gradient.rows(), gradient.columns());
            self.block(index + 1 + convolutions(depth - 1), depth - 1, gradient.clone(), share, Some(&mut middle));
            self.block(index + 1, depth - 1, middle, 1.0, before.as_deref_mut());
        }
        self.through_relu(index, &mut gradient, share);
        if let (Some(taps), Some(before)) = (self.layer(index, &gradient, before.is_some()), before) {
            before.add_folded(&taps, self.tape.batch);
        }
    }
}
