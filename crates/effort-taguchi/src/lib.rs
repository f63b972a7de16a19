//! Effort networks trained by Taguchi's orthogonal arrays.
