//! Files, links, exports, scripts and checkpoints, through the public API.

mod checkpoints;
mod examples;
mod exports;
mod frozen;
mod import;
mod links;
mod person;
mod scripts;
mod sharing;

use std::path::PathBuf;

fn repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(repository("fixtures").join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}
