//! The turn machine and the reading that it drives.

mod projection;
mod recordings;
mod scripted;
mod simulation;
mod turns;
