//! Opening backups and plain fixtures, sound and unsound.

use confidence_core::{
    action::Action,
    format::{self, ImportError},
    graph::{Broken, Change, Status},
    limits,
    log::{Batch, Cause},
    turn::Input,
    view::State,
};
use serde_json::{Value, json};

use crate::{examples, fixture, person::Person, repository};

/// Each file of fixtures/invalid, and what its message must say.
const INVALID: [(&str, &str); 13] = [
    ("bad-status.json", "at situationGraph.nodes[0].status: unknown variant `certain`"),
    ("cut-off.json", "cut off: it ends at line 3"),
    ("dangling-edge.json", "at situationGraph.edges[0]: there is no node \"gone\""),
    ("dangling-edge-in-log.json", "at log[0]: there is no node \"gone\""),
    ("dangling-resolved-id.json", "at situationGraph.resolvedNodeIds[0]: there is no node \"gone\""),
    ("newer-version.json", "format version 3, from a newer"),
    ("not-json.json", "not valid JSON: it starts with “Orders are late.” and not"),
    ("other-json.json", "JSON, but not an investigation"),
    ("repeated-finding-id.json", "at findings[1]: the finding id \"f1\" is used twice"),
    ("repeated-key.json", "the key \"label\" twice in one object, at line 2"),
    ("repeated-node-id.json", "at situationGraph.nodes[1]: the node id \"s1\" is used twice"),
    ("step-out-of-order.json", "at log[0]: step 4 is out of order"),
    ("unknown-change.json", "at log[0].event.changed.changes[0]: unknown variant `deleteNode`"),
];

#[test]
fn every_invalid_file_is_refused_with_its_cause_and_place() {
    assert_eq!(repository("fixtures/invalid").read_dir().unwrap().count(), INVALID.len());
    for (name, expected) in INVALID {
        let message = format::import(&fixture(&format!("invalid/{name}"))).unwrap_err().to_string();
        assert!(message.contains(expected), "{name}: {message}");
    }
}

#[test]
fn a_file_cut_anywhere_is_called_cut_off() {
    let file = format::backup(&examples::unread());
    for end in (1..file.trim_end().len()).step_by(7).filter(|&end| file.is_char_boundary(end)) {
        assert!(matches!(format::import(&file[..end]), Err(ImportError::CutOff { .. })), "at {end}");
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let refusal = |text: &str| format::import(text).unwrap_err();
    assert_eq!(refusal(&" ".repeat(limits::FILE_BYTES + 1)), ImportError::TooLarge);
    assert!(matches!(refusal(&format!("{{\"ignored\":{}", "[".repeat(1_000_000))), ImportError::TooDeep { .. }));
    let nodes: Vec<_> =
        (0..=limits::NODES).map(|n| json!({"id": n.to_string(), "kind": "goal", "label": ""})).collect();
    let message = refusal(&json!({"situationGraph": {"nodes": nodes}}).to_string()).to_string();
    assert!(message.contains("at most 10000 nodes"), "{message}");
    let long = json!({"situationGraph": {"nodes": "é".repeat(100_000)}});
    assert!(refusal(&long.to_string()).to_string().len() < 600);
}

#[test]
fn an_investigation_stops_growing_while_its_backup_can_still_be_opened() {
    let statement = |megabytes: usize| {
        let changes = vec![Change::SetStatement("a".repeat(megabytes * 1_000_000))];
        Batch { cause: Cause::Suggested, changes, report: None }
    };
    let mut investigation = format::import(&fixture("product-launch.json")).unwrap();
    investigation.commit(statement(46), 1).unwrap();
    assert_eq!(investigation.commit(statement(4), 2), Err(Broken::Full));
    assert_eq!(investigation.log().len(), 2);

    let mut person = Person::new(investigation);
    assert_eq!(person.try_send(Input::Say("One more thing.".into())), Err(Broken::Full.into()));
    person.act(Action::Retract(person.id("enterprise")));
    person.send(Input::Undo);
    assert_eq!(person.investigation().log().len(), 4);
    assert!(format::backup(person.investigation()).len() <= limits::FILE_BYTES);
}

#[test]
fn a_backup_keeps_everything_even_what_redo_would_bring_back() {
    let mut original = examples::choice();
    original.undo(1);
    let mut opened = format::import(&format!("\u{feff}{}", format::backup(&original))).unwrap();
    assert_eq!((opened.log(), &opened.name), (original.log(), &original.name));
    assert!(opened.redo(2));
    assert_eq!(opened.graph(), examples::choice().graph());
}

#[test]
fn a_fixture_keeps_its_ids_and_its_question_and_cannot_be_undone() {
    let investigation = format::import(&fixture("late-orders.json")).unwrap();
    let state = State::of(&investigation, None);
    assert_eq!(state.selected_question.unwrap().node_id.as_str(), "u1");
    assert_eq!(state.situation_graph.resolved_node_ids, ["u3".into()]);
    assert_eq!((state.situation_graph.nodes.len(), state.findings.len()), (11, 9));
    assert!(!investigation.can_undo());
}

#[test]
fn a_node_without_a_status_gets_the_usual_one_for_its_kind() {
    let node = |id, kind| json!({"id": id, "kind": kind, "label": id, "status": null, "colour": "red"});
    let nodes = [node("s", "state"), node("o", "observation"), node("u", "unknown"), node("r", "unknown")];
    let file = json!({"situationGraph": {"nodes": nodes, "resolvedNodeIds": ["r"], "activeUnknownNodeId": "r"}});
    let investigation = format::import(&file.to_string()).unwrap();
    let statuses: Vec<_> = investigation.graph().nodes().map(|node| node.status).collect();
    assert_eq!(statuses, [Status::Provisional, Status::Known, Status::Unknown, Status::Resolved]);
    assert_eq!(State::of(&investigation, None).selected_question.unwrap().node_id.as_str(), "u");
}

#[test]
fn a_printed_state_opens_as_a_fixture_of_the_same_state() {
    let mut ready = Person::new(format::import(&fixture("product-launch.json")).unwrap());
    ready.act(Action::Retract(ready.id("enterprise")));
    ready.act(Action::SetHorizon(Some(24)));
    for original in [ready.investigation().clone(), examples::cause(), examples::choice()] {
        let printed = serde_json::to_value(State::of(&original, None)).unwrap();
        let again: Value =
            serde_json::to_value(State::of(&format::import(&printed.to_string()).unwrap(), None)).unwrap();
        for field in ["/situationGraph", "/findings", "/selectedQuestion/kind", "/decision/state", "/conclusion"] {
            assert_eq!(again.pointer(field), printed.pointer(field), "{field}");
        }
    }
}

#[test]
fn a_relationship_is_understood_however_it_is_typed() {
    let file = fixture("product-launch.json");
    for typed in ["Contained in", " CONTAINED_IN ", "containedIn", "contained-in.", "ｃｏｎｔａｉｎｅｄ＿ｉｎ"]
    {
        let retyped = format::import(&file.replace("contained_in", typed)).unwrap();
        assert_eq!(retyped.graph(), format::import(&file).unwrap().graph(), "{typed}");
    }
}

#[test]
fn whole_numbers_may_have_a_point() {
    let file = format::backup(&examples::unread());
    let pointed = file.replacen(",\"name\"", ".0,\"name\"", 1).replace(",\"step\"", ".0,\"step\"");
    assert_eq!(format::backup(&format::import(&pointed).unwrap()), file);
}
