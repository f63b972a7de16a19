//! Leak-free comparative studies of effort estimators, and their statistics.
