//! ANFIS and Mamdani inference for software effort.
