//! Confidence Engine.
