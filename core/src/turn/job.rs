//! One piece of model work.
