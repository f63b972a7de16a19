//! Support vector regression for software effort.
