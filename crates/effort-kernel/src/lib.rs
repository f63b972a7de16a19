//! Kernel estimators of software effort: KELM, GRNN and a Gaussian process.
