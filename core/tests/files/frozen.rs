//! Files of every released format version must open for good. When a test here fails, mend the reader and leave the files alone.

use std::{collections::HashSet, fs};

use confidence_core::{
    format,
    graph::{Cell, Inquiry, Kind, Row},
    log::Investigation,
};
use serde_json::{Value, json};

use crate::{examples, fixture, repository};

/// The version and name of each frozen file.
const FROZEN: [(u32, &str); 5] = [(1, "choice"), (1, "cause"), (1, "unread"), (2, "trials"), (2, "worksheet")];

/// What the log adds up to. Nothing derived is here, since policy may change while files may not.
fn folded(investigation: &Investigation, version: u32) -> Value {
    let graph = investigation.graph();
    let mut folded = json!({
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
    });
    if version > 1 {
        let cells = graph.of_kind(Kind::Option).flat_map(|option| Row::ALL.map(|row| Cell::new(&option.id, row)));
        folded["aim"] = json!(graph.aim());
        folded["emptyCells"] = json!(cells.filter(|cell| graph.is_empty_cell(cell)).collect::<Vec<_>>());
    }
    folded
}

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn each_frozen_file_folds_to_what_its_author_saw_and_is_saved_with_the_same_log() {
    let files = |version| repository(&format!("fixtures/format-v{version}")).read_dir().unwrap().count();
    assert_eq!((1..=format::VERSION).map(files).sum::<usize>(), FROZEN.len());
    for (version, name) in FROZEN {
        let text = fixture(&format!("format-v{version}/{name}.json"));
        let (investigation, mut file) = (format::import(&text).unwrap(), json_of(&text));
        let seen = json_of(&fixture(&format!("folded-v{version}/{name}.json")));
        assert_eq!(folded(&investigation, version), seen, "{name}");
        assert_eq!(std::mem::replace(&mut file["formatVersion"], format::VERSION.into()), version, "{name}");
        assert_eq!(json_of(&format::backup(&investigation)), file, "{name}");
    }
}

#[test]
fn the_frozen_files_use_every_kind_of_event_and_change() {
    let schema = json_of(&fs::read_to_string(repository("docs/investigation.schema.json")).unwrap());
    let files = FROZEN.map(|(version, name)| fixture(&format!("format-v{version}/{name}.json"))).concat();
    let used: HashSet<_> = files.split('"').collect();
    let mut unused = Vec::new();
    for kind in "Event Cause Change Topic Chore Job Reading Outcome Aim Asks LineKind Row".split(' ') {
        let definition = &schema["$defs"][kind];
        for variant in definition["oneOf"].as_array().map_or(std::slice::from_ref(definition), Vec::as_slice) {
            let listed = variant["enum"].as_array().or(variant["required"].as_array());
            let names = listed.map_or(std::slice::from_ref(&variant["const"]), Vec::as_slice);
            unused.extend(
                names.iter().filter(|it| !used.contains(it.as_str().unwrap())).map(|it| format!("{kind} {it}")),
            );
        }
    }
    assert!(unused.is_empty(), "no frozen file has {unused:?}");
}

/// How the files of the current version were made. It never replaces one.
#[test]
#[ignore = "writes into fixtures/"]
fn freeze_the_examples_that_are_missing() {
    for (name, example) in [("trials", examples::trials()), ("worksheet", examples::worksheet())] {
        let path = |folder| repository(&format!("fixtures/{folder}-v{}/{name}.json", format::VERSION));
        if !path("format").exists() {
            fs::write(path("format"), format::backup(&example)).unwrap();
            fs::write(path("folded"), format!("{:#}\n", folded(&example, format::VERSION))).unwrap();
        }
    }
}
