//! Benchmarks of the effort workspace.
