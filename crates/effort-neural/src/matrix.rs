//! Burn's tensors, and the fused operations that the layers add to them.
//!
//! Activations have one row for each unit and one column for each project, so that vector instructions run along the
//! batch and the weights, which are the larger operand, are never repacked. A convolution's activations have one row
//! for each channel, which holds the whole batch at the first position, then at the second, and so on. A step to the
//! neighbouring position is then a shift of the row, and flattening is free.

use std::ops::Range;

use burn::{
    backend::{Flex, ops::FloatTensorOps, tensor::FloatTensor},
    tensor::TensorData,
};
use pulp::{Arch, Simd, WithSimd};

use crate::shape::TAPS;

/// The numbers in the widest vector register.
const LANES: usize = 16;

/// Runs `kernel` compiled for the widest vector instructions that this processor has.
#[inline(always)]
pub(crate) fn vectorised<R>(kernel: impl FnOnce() -> R) -> R {
    Arch::new().dispatch(kernel)
}

/// The sum of each row of `values`, or of its squares.
struct RowSums<'a, const SQUARES: bool> {
    values: &'a [f32],
    columns: usize,
}

impl<const SQUARES: bool> WithSimd for RowSums<'_, SQUARES> {
    type Output = Vec<f32>;

    // The compiler may not reorder a sum, so this one is vectorised by hand.
    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Vec<f32> {
        let mut sums = vec![0.0; self.values.len() / self.columns];
        for (sum, row) in sums.iter_mut().zip(self.values.chunks_exact(self.columns)) {
            let (vectors, rest) = S::as_simd_f32s(row);
            let mut lanes = simd.splat_f32s(0.0);
            for &vector in vectors {
                lanes = simd.add_f32s(lanes, if SQUARES { simd.mul_f32s(vector, vector) } else { vector });
            }
            *sum = simd.reduce_sum_f32s(lanes);
            for &value in rest {
                *sum += if SQUARES { value * value } else { value };
            }
        }
        sums
    }
}

/// A two-dimensional tensor of burn's CPU backend, in row-major order. A clone shares its values until either changes.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    tensor: FloatTensor<Flex>,
    rows: usize,
    columns: usize,
}

/// An operand of a product: a matrix, its transpose, or some of its rows.
pub(crate) struct View(FloatTensor<Flex>);

impl View {
    /// The matrix product.
    pub fn times(self, other: Self) -> Matrix {
        let (rows, columns) = (self.0.layout().shape()[0], other.0.layout().shape()[1]);
        Matrix { tensor: Flex::float_matmul(self.0, other.0), rows, columns }
    }
}

impl Matrix {
    pub fn new(rows: usize, columns: usize, values: Vec<f32>) -> Self {
        Self { tensor: FloatTensor::<Flex>::from_data(TensorData::new(values, [rows, columns])), rows, columns }
    }

    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self::new(rows, columns, vec![0.0; rows * columns])
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn values(&self) -> &[f32] {
        self.tensor.storage()
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        self.tensor.storage_mut()
    }

    pub fn view(&self) -> View {
        View(self.tensor.clone())
    }

    pub fn t(&self) -> View {
        View(self.tensor.transpose(0, 1))
    }

    pub fn band(&self, rows: Range<usize>) -> View {
        View(self.tensor.narrow(0, rows.start, rows.len()))
    }

    /// The same values in `rows` rows.
    pub fn reshaped(self, rows: usize) -> Self {
        let columns = self.rows * self.columns / rows;
        Self { tensor: self.tensor.reshape([rows, columns].into()), rows, columns }
    }

    /// The transpose, copied into row-major order.
    pub fn transposed(&self) -> Self {
        Self { tensor: self.t().0.to_contiguous(), rows: self.columns, columns: self.rows }
    }

    pub fn sum_of_squares(&self) -> f32 {
        Arch::new().dispatch(RowSums::<true> { values: self.values(), columns: self.rows * self.columns })[0]
    }

    pub fn row_sums(&self) -> Vec<f32> {
        Arch::new().dispatch(RowSums::<false> { values: self.values(), columns: self.columns })
    }

    /// Adds each row's bias, and raises what lies below `floor` to it. A value that is not a number stays so.
    pub fn add_bias(&mut self, biases: &[f32], floor: f32) {
        let columns = self.columns;
        let rows = self.values_mut().chunks_exact_mut(columns);
        vectorised(
            #[inline(always)]
            move || {
                for (row, &bias) in rows.zip(biases) {
                    let activate = |value: f32| if value + bias < floor { floor } else { value + bias };
                    let (chunks, rest) = row.as_chunks_mut::<LANES>();
                    chunks.iter_mut().for_each(|chunk| *chunk = std::array::from_fn(|i| activate(chunk[i])));
                    rest.iter_mut().for_each(|value| *value = activate(*value));
                }
            },
        );
    }

    /// Replaces each value a by f(a, b), where b is the value of `other` in the same place.
    #[inline(always)]
    pub fn combine(&mut self, other: &Self, f: impl Fn(f32, f32) -> f32) {
        let (values, others) = (self.values_mut(), other.values());
        vectorised(
            #[inline(always)]
            move || {
                for (a, &b) in values.iter_mut().zip(others) {
                    *a = f(*a, b);
                }
            },
        );
    }

    /// Three rows for each channel: its values at the previous, the same and the next position, with zeros past the
    /// ends. A convolution is a matrix product with them.
    pub fn unfolded(&self, batch: usize) -> Self {
        let mut values = Vec::with_capacity(TAPS * self.rows * self.columns);
        for channel in self.values().chunks_exact(self.columns) {
            values.resize(values.len() + batch, 0.0);
            values.extend_from_slice(&channel[..self.columns - batch]);
            values.extend_from_slice(channel);
            values.extend_from_slice(&channel[batch..]);
            values.resize(values.len() + batch, 0.0);
        }
        Self::new(TAPS * self.rows, self.columns, values)
    }

    /// Adds the adjoint of [`Self::unfolded`]: each row of `taps` goes back to the positions that it was read from.
    pub fn add_folded(&mut self, taps: &Self, batch: usize) {
        let columns = self.columns;
        let channels = self.values_mut().chunks_exact_mut(columns).zip(taps.values().chunks_exact(TAPS * columns));
        vectorised(
            #[inline(always)]
            move || {
                for (channel, taps) in channels {
                    for (start, tap) in
                        [(0, batch..columns), (0, columns..2 * columns), (batch, 2 * columns..3 * columns)]
                    {
                        for (sum, value) in channel[start..].iter_mut().zip(&taps[tap]) {
                            *sum += value;
                        }
                    }
                }
            },
        );
    }
}
