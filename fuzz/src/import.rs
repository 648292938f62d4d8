//! Any text is refused with a message, or opens as an investigation that can be shown, exported and saved again.

#![no_main]

mod mutate_json;

use confidence_core::{
    export::{self, Format},
    format, history,
    log::Investigation,
    view::State,
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match format::import(text) {
        Ok(investigation) => exercise(investigation),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mutated = seed.is_multiple_of(2).then(|| mutate_json::mutate(&data[..size], seed)).flatten();
    match mutated.filter(|json| json.len() <= max_size) {
        Some(json) => {
            data[..json.len()].copy_from_slice(&json);
            json.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});

fn exercise(mut investigation: Investigation) {
    State::of(&investigation, None);
    for step in history::steps(&investigation) {
        step.receipt(investigation.graph());
    }
    for kind in Format::ALL {
        export::render(&investigation, kind);
    }
    format::import(&format::share(&investigation)).expect("a file for sharing opens");
    investigation.after_contributions(1);

    investigation.undo(0);
    let reopened = format::import(&format::backup(&investigation)).expect("a backup opens");
    assert_eq!(reopened.graph(), investigation.graph());
}
