//! The default software effort estimator.
