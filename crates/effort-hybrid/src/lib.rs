//! Effort estimators that grow a forest on a network's features.
