//! Confidence Engine.

pub mod quantity;
