//! `ground` and `compare`, on replies recorded from a real model. Each line of `rivals.tsv` is one command.

use std::fs;

use serde_json::{Value, json};

use crate::folder::{Folder, repository};

/// The result of each command that holds these words.
fn replay(words: &str) -> Vec<Value> {
    let recording = repository("fixtures/scenarios/rivals.recording.json");
    let commands = fs::read_to_string(repository("fixtures/scenarios/rivals.tsv")).unwrap();
    let run = |command: &str| {
        let args: Vec<_> = command.split('\t').chain(["--json", "--replay", recording.to_str().unwrap()]).collect();
        let output = Folder::new().run(&args);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let results: Vec<_> = commands.lines().filter(|command| command.contains(words)).map(run).collect();
    assert!(!results.is_empty());
    results
}

/// Whether they disagree, whether they need the same evidence, and whether that changes what to learn next.
fn upshot(comparison: &Value) -> Value {
    let disagree = comparison["disagreement"] != json!([]);
    json!([disagree, comparison["sameEvidenceNeeded"], comparison["changesInformationNeededNext"]])
}

#[test]
fn a_strength_that_the_source_lacks_is_added_and_never_supported() {
    for grounding in replay("materially") {
        let [supported, added] = ["supportedBySource", "addedByInterpretation"].map(|it| grounding[it].to_string());
        assert!(added.contains("materially") && !supported.contains("materially"), "{grounding}");
        assert!(supported.to_lowercase().contains("pricing"), "{grounding}");
    }
}

#[test]
fn rival_causes_need_different_evidence_though_they_share_a_goal() {
    for comparison in [replay("suppliers"), replay("checkout")].concat() {
        assert_eq!(upshot(&comparison), json!([true, false, true]));
        assert_ne!(comparison["evidenceForA"], comparison["evidenceForB"]);
    }
}

#[test]
fn two_wordings_of_one_cause_do_not_disagree() {
    assert_eq!(upshot(&replay("not enough people")[0]), json!([false, true, false]));
}

#[test]
fn one_cause_held_more_and_less_firmly_makes_its_strength_the_thing_to_learn() {
    let comparison = &replay("real contributor")[0];
    assert_eq!(upshot(comparison), json!([true, false, true]));
    assert!(comparison["disagreement"].to_string().contains("differ over its strength"));
    assert!(comparison["reason"].to_string().contains("how much it matters"));
}
