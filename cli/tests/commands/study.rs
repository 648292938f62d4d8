//! `understanding` and its checkpoints.

use serde_json::{Value, json};

use crate::folder::Folder;

const AT: [&str; 6] =
    ["understanding", "--file", "late-orders.json", "--manifest", "late-orders.checkpoints.json", "--checkpoint"];

#[test]
fn each_checkpoint_passes_its_own_findings_and_no_later_one() {
    let folder = Folder::new();
    let fixture: Value = serde_json::from_str(&folder.read("late-orders.json")).unwrap();
    let findings = fixture["findings"].as_array().unwrap();
    for (checkpoint, count) in [("0", 0), ("1", 2), ("2", 7), ("3", 9)] {
        let ids: Vec<_> = findings[..count].iter().map(|finding| &finding["id"]).collect();
        assert_eq!(folder.json(&[&AT[..], &[checkpoint]].concat()), json!({"calls": 0, "findingIds": ids}));
        let full = folder.json(&[&AT[..], &[checkpoint, "--include-output"]].concat());
        for field in ["currentUnderstanding", "modelInput"] {
            let holds = |finding: &Value| full[field].as_str().unwrap().contains(finding["text"].as_str().unwrap());
            assert!(findings[..count].iter().all(holds) && !findings[count..].iter().any(holds), "{full}");
        }
    }
    folder.assert_no_call();
}

#[test]
fn a_bad_checkpoint_exits_2_before_any_call() {
    let folder = Folder::new();
    folder.fails(2, &[&AT[..], &["4", "--live"]].concat(), "Checkpoint 4 is out of range");
    folder.fails(2, &[&AT[..], &["-1", "--live"]].concat(), "--checkpoint");
    folder.fails(2, &AT[..5], "--checkpoint");
    for (findings, expected) in [(["f1", "f77"], "\"f77\" is unknown"), (["f1", "f1"], "\"f1\" is repeated")] {
        let mut manifest: Value = serde_json::from_str(&folder.read(AT[4])).unwrap();
        manifest["checkpoints"][1]["includedFindings"] = json!(findings);
        folder.write("bad.json", manifest.to_string());
        folder.fails(2, &[&AT[..4], &["bad.json", "--checkpoint", "1", "--live"]].concat(), expected);
    }
    folder.assert_no_call();
}

#[test]
fn an_export_has_checkpoints_of_its_own() {
    let folder = Folder::new();
    folder.no_deal("They will not sign.");
    let at = |count| folder.json(&["understanding", "--file", "no-deal.json", "--checkpoint", count]);
    assert_eq!([&at("0")["findingIds"], &at("1")["findingIds"]], [&json!([]), &json!(["f1"])]);
}
