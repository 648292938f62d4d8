//! What code derives from the graph, and what the person's actions do to it. No model is involved.

mod case;
mod chooser;
mod corrections;
mod decisions;
mod logs;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
