//! The networks against their peers, and as estimators.

mod estimators;
mod peers;
mod training;
