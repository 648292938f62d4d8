//! The turn machine, the reading that it drives, and whole conversations as a person has them.

mod adviser;
mod causes;
mod evasions;
mod corrected;
mod revisions;
mod sums;
mod walks;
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

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 64, ..Config::default() }
}
