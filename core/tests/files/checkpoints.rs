//! The evidence at an earlier point.

use confidence_core::{
    checkpoint::{self, CheckpointError, Manifest},
    format,
};
use serde_json::{Value, json};

use crate::{examples, fixture};

fn findings_at(index: usize, edit: impl FnOnce(&mut Value)) -> Result<String, String> {
    let mut manifest: Value = serde_json::from_str(&fixture("late-orders.checkpoints.json")).unwrap();
    edit(&mut manifest);
    let manifest: Manifest = format::json::read(&manifest.to_string()).unwrap();
    let projection = manifest.projection(format::import(&fixture("late-orders.json")).unwrap().graph(), index);
    projection.map(|it| it.finding_ids().collect::<Vec<_>>().join(" ")).map_err(|error| error.to_string())
}

#[test]
fn findings_come_in_the_order_of_the_fixture() {
    let reversed = |manifest: &mut Value| manifest["checkpoints"][1]["includedFindings"] = json!(["f2", "f1"]);
    assert_eq!(findings_at(1, reversed).unwrap(), "f1 f2");
}

#[test]
fn a_fault_anywhere_in_a_manifest_is_named() {
    for (place, value, expected) in [
        ("/manifestVersion", json!(2), "not version 2"),
        ("/contributions/1/id", json!("c1"), "contributions[1]: the id \"c1\" is repeated"),
        ("/findingsById/f1/id", json!("f2"), "findingsById.f1: its id is \"f2\""),
        ("/checkpoints/2/id", json!("checkpoint-1"), "checkpoints[2]: the id \"checkpoint-1\" is repeated"),
        ("/checkpoints/3/includedContributions/0", json!("c9"), "includedContributions[0]: the id \"c9\" is unknown"),
        ("/checkpoints/3/includedFindings/8", json!("f99"), "includedFindings[8]: the id \"f99\" is unknown"),
    ] {
        let message = findings_at(1, |manifest| *manifest.pointer_mut(place).unwrap() = value).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_log_gives_the_evidence_of_the_time() {
    let investigation = examples::cause();
    let said = |count| serde_json::to_string(&checkpoint::from_log(&investigation, count).unwrap().evidence).unwrap();
    assert_eq!(said(0), "[]");
    assert!(said(1).contains("cleared in May") && !said(1).contains("never"));
    assert!(said(2).contains("never") && !said(2).contains("cleared in May") && !said(2).contains("knee"));
    assert_eq!(checkpoint::from_log(&investigation, 4), Err(CheckpointError::OutOfRange { wanted: 4, count: 4 }));
    let plain = format::import(&fixture("late-orders.json")).unwrap();
    assert_eq!(checkpoint::from_log(&plain, 0), Err(CheckpointError::NoHistory));
}
