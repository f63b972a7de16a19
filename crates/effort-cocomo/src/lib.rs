//! COCOMO as an estimator: plain, calibrated and as a back-propagation network.
