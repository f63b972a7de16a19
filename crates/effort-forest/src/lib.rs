//! Random forests and extra trees for software effort.
