//! The turn machine, the reading that it drives, and whole conversations as a person has them.

mod adviser;
mod causes;
mod choices;
mod limits;
mod lines;
mod projection;
mod recordings;
mod scripted;
mod simulation;
mod talk;
mod trade;
mod trials;
mod turns;
