//! Files, links, exports, scripts and checkpoints, through the public API.

mod checkpoints;
mod examples;
mod exports;
mod frozen;
mod import;
mod leaks;
mod links;
#[cfg(target_os = "linux")]
mod memory;
mod person;
mod scripts;
mod sharing;

use std::path::PathBuf;

use confidence_core::{
    format::{OldWordings, Shared},
    log::Investigation,
};

fn repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn shared(investigation: &Investigation) -> Shared {
    Shared::of(investigation, OldWordings::LeftOut)
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(repository("fixtures").join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}
