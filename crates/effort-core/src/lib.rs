//! Projects, estimators, preprocessing, folds and measures for software effort estimation.
