//! The turn machine, the reading that it drives, and whole conversations as a person has them.

mod account;
mod adviser;
mod causes;
mod choices;
mod corrected;
mod demos;
mod evasions;
mod limits;
mod lines;
mod projection;
mod reader;
mod readings;
mod replaced;
mod revisions;
mod scenarios;
mod scripted;
mod simulation;
mod sums;
mod talk;
mod trade;
mod trials;
mod turns;
mod walks;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 64, ..Config::default() }
}
