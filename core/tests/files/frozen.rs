//! Files of format version 1 must open for good. When a test here fails, mend the reader and leave the files alone.

use std::{collections::HashSet, fs};

use confidence_core::{format, graph::Inquiry, log::Investigation};
use serde_json::{Value, json};

use crate::{examples, fixture, repository};

const NAMES: [&str; 3] = ["choice", "cause", "unread"];

/// What the log adds up to. Nothing derived is here, since policy may change while files may not.
fn folded(investigation: &Investigation) -> Value {
    let graph = investigation.graph();
    json!({
        "name": investigation.name,
        "statement": graph.statement(),
        "nodes": graph.nodes().collect::<Vec<_>>(),
        "edges": graph.edges().collect::<Vec<_>>(),
        "findings": graph.findings().collect::<Vec<_>>(),
        "confirmations": graph.confirmations().collect::<Vec<_>>(),
        "horizonMonths": graph.horizon_months(),
        "rates": graph.rates(),
        "endings": [graph.ending(Inquiry::Choice), graph.ending(Inquiry::Cause)],
        "danger": graph.describes_danger(),
        "contributions": investigation.contributions().collect::<Vec<_>>(),
        "unread": investigation.unread().map(|answer| &answer.id),
    })
}

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn each_frozen_file_folds_to_what_its_author_saw_and_is_saved_unchanged() {
    assert_eq!(repository("fixtures/format-v1").read_dir().unwrap().count(), NAMES.len());
    for name in NAMES {
        let file = fixture(&format!("format-v1/{name}.json"));
        let investigation = format::import(&file).unwrap();
        assert_eq!(folded(&investigation), json_of(&fixture(&format!("folded-v1/{name}.json"))), "{name}");
        let mut saved = json_of(&format::backup(&investigation));
        saved["formatVersion"] = 1.into();
        assert_eq!(saved, json_of(&file), "{name}");
    }
}

#[test]
fn the_frozen_files_use_every_kind_of_event_and_change() {
    let schema = json_of(&fs::read_to_string(repository("docs/investigation.schema.json")).unwrap());
    let files = NAMES.map(|name| fixture(&format!("format-v1/{name}.json"))).concat();
    let used: HashSet<_> = files.split('"').collect();
    for kind in ["Event", "Cause", "Change", "Topic", "Chore", "Reading", "Outcome"] {
        for variant in schema["$defs"][kind]["oneOf"].as_array().unwrap() {
            let listed = variant["enum"].as_array().or(variant["required"].as_array());
            for name in listed.map_or(std::slice::from_ref(&variant["const"]), Vec::as_slice) {
                assert!(used.contains(name.as_str().unwrap()), "no frozen file has the {kind} {name}");
            }
        }
    }
}

/// How the frozen files were made. It never replaces one.
#[test]
#[ignore = "writes into fixtures/"]
fn freeze_the_examples_that_are_missing() {
    for (name, example) in NAMES.into_iter().zip([examples::choice(), examples::cause(), examples::unread()]) {
        let path = repository(&format!("fixtures/format-v1/{name}.json"));
        if !path.exists() {
            fs::write(&path, format::backup(&example)).unwrap();
            fs::write(repository(&format!("fixtures/folded-v1/{name}.json")), format!("{:#}\n", folded(&example)))
                .unwrap();
        }
    }
}
