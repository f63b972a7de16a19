//! Baseline effort estimators: median, power law, ATLM, LP4EE, analogy, lasso and stepwise regression.
