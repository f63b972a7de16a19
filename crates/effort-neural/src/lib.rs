//! MLP, DFCNN and FractalNN for software effort and duration.
