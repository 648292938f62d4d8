//! All that is asked of a model, and how its replies are read.

pub mod calibration;
