//! (K + λI)⁻¹y for a symmetric K, of which only the lower triangle is read, and then overwritten.

use effort_core::{Error, Result};
use faer::{
    Auto, Conj, Mat, MatMut, Par,
    dyn_stack::{MemBuffer, MemStack},
    linalg::{cholesky::llt, householder},
};
use ndarray::ArrayView1;

use crate::tridiagonal;

fn singular(lambda: f64) -> Error {
    Error::parameter("lambda", format_args!("is too small at {lambda:e}: the kernel matrix is singular"))
}

/// The solution for one λ, by Cholesky factorisation.
pub(crate) fn solve(mut k: MatMut<f64>, y: ArrayView1<f64>, lambda: f64) -> Result<Vec<f64>> {
    let n = y.len();
    (0..n).for_each(|i| k[(i, i)] += lambda);
    // Wide panels make fewer passes over a matrix that is too large for the cache.
    let params = llt::factor::LltParams { block_size: 384, ..Auto::<f64>::auto() }.into();
    let mut scratch = MemBuffer::new(llt::factor::cholesky_in_place_scratch::<f64>(n, Par::Seq, params));
    let stack = MemStack::new(&mut scratch);
    llt::factor::cholesky_in_place(k.as_mut(), Default::default(), Par::Seq, stack, params)
        .map_err(|_| singular(lambda))?;
    let mut solution = y.to_vec();
    llt::solve::solve_in_place(k.as_ref(), MatMut::from_column_major_slice_mut(&mut solution, n, 1), Par::Seq, stack);
    Ok(solution)
}

/// The solution for each λ, by the cheaper way.
pub(crate) fn solve_all(k: MatMut<f64>, y: ArrayView1<f64>, lambdas: &[f64]) -> Vec<Result<Vec<f64>>> {
    // A reduction takes as long as about this many Cholesky factorisations, and it suffers more once K leaves the cache.
    if lambdas.len() >= 5 + y.len() / 300 {
        return solve_reduced(k, y, lambdas);
    }
    let mut copy = Mat::zeros(y.len(), y.len());
    let of_lambda = |&lambda| {
        copy.copy_from_triangular_lower(k.as_ref());
        solve(copy.as_mut(), y, lambda)
    };
    lambdas.iter().map(of_lambda).collect()
}

/// The solution for every λ from one factorisation, K = QTQᵀ with T tridiagonal: it is Q(T + λI)⁻¹Qᵀy.
///
/// This is the first step of an eigendecomposition, and all of it that is needed.
fn solve_reduced(mut k: MatMut<f64>, y: ArrayView1<f64>, lambdas: &[f64]) -> Vec<Result<Vec<f64>>> {
    const BLOCK: usize = 1;
    let (n, count) = (y.len(), lambdas.len());
    let factors = tridiagonal::reduce(k.as_mut());
    let to_apply = householder::apply_block_householder_sequence_on_the_left_in_place_scratch::<f64>(n, BLOCK, count);
    let mut scratch = MemBuffer::new(to_apply);
    let stack = MemStack::new(&mut scratch);
    let reflectors = k.as_ref().submatrix(1, 0, n - 1, n - 1);

    let mut rotated = Mat::from_fn(n, 1, |i, _| y[i]);
    householder::apply_block_householder_sequence_transpose_on_the_left_in_place_with_conj(
        reflectors,
        factors.as_ref(),
        Conj::No,
        rotated.as_mut().subrows_mut(1, n - 1),
        Par::Seq,
        stack,
    );
    let diagonal: Vec<f64> = (0..n).map(|i| k[(i, i)]).collect();
    let below: Vec<f64> = (1..n).map(|i| k[(i, i - 1)]).collect();
    let mut solutions = Mat::from_fn(n, count, |i, _| rotated[(i, 0)]);
    let solved: Vec<Result<()>> =
        (0..count).map(|j| solve_tridiagonal(&diagonal, &below, lambdas[j], solutions.col_as_slice_mut(j))).collect();
    householder::apply_block_householder_sequence_on_the_left_in_place_with_conj(
        reflectors,
        factors.as_ref(),
        Conj::No,
        solutions.as_mut().subrows_mut(1, n - 1),
        Par::Seq,
        stack,
    );
    solved.into_iter().enumerate().map(|(j, solved)| solved.map(|()| solutions.col_as_slice(j).to_vec())).collect()
}

/// Replaces `b` with (T + λI)⁻¹b, by the Thomas algorithm, which is stable as the matrix is positive definite.
fn solve_tridiagonal(diagonal: &[f64], below: &[f64], lambda: f64, b: &mut [f64]) -> Result<()> {
    let mut pivots: Vec<f64> = diagonal.iter().map(|value| value + lambda).collect();
    for i in 1..b.len() {
        let multiplier = below[i - 1] / pivots[i - 1];
        pivots[i] -= multiplier * below[i - 1];
        b[i] -= multiplier * b[i - 1];
    }
    if !pivots.iter().all(|&pivot| pivot > 0.0) {
        return Err(singular(lambda));
    }
    for i in (0..b.len()).rev() {
        b[i] = (b[i] - below.get(i).map_or(0.0, |above| above * b[i + 1])) / pivots[i];
    }
    Ok(())
}
