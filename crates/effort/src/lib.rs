//! Estimate the effort and duration of software projects, and compare estimators.
