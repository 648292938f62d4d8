//! The one graph and the one `check` that the rules' tests share.

use serde_json::{Value, json};

use super::{Rule, validate};
use crate::{
    graph::{Change, Edge, Node},
    log::{Asked, Batch, Cause, Investigation},
};

/// A choice between two suppliers, with an open question, a settled one and a fact.
fn investigation() -> Investigation {
    let nodes = json!([
        {"id": "s", "kind": "state", "status": "provisional", "label": "Choosing a flour supplier"},
        {"id": "d", "kind": "unknown", "status": "unknown", "label": "Which supplier?"},
        {"id": "a", "kind": "option", "status": "known", "label": "Buy from Ashby"},
        {"id": "b", "kind": "option", "status": "known", "label": "Buy from Brook"},
        {"id": "u", "kind": "unknown", "status": "unknown", "label": "Does Ashby deliver in 2027?"},
        {"id": "r", "kind": "unknown", "status": "resolved", "label": "Is Brook organic?", "value": "No"},
        {"id": "k", "kind": "observation", "status": "provisional", "label": "Flour may get dearer"},
    ]);
    let edges = json!([edge("a", "contained_in", "d"), edge("b", "contained_in", "d"), edge("d", "depends_on", "u")]);
    let nodes = serde_json::from_value::<Vec<Node>>(nodes).unwrap().into_iter().map(Change::add);
    let edges = serde_json::from_value::<Vec<Edge>>(edges).unwrap().into_iter().map(Change::AddEdge);
    let mut investigation = Investigation::default();
    investigation
        .commit(Batch { cause: Cause::Imported, changes: nodes.chain(edges).collect(), report: None }, 0)
        .unwrap();
    investigation
}

pub fn edge(from: &str, relationship: &str, to: &str) -> Value {
    json!({"fromNodeId": from, "toNodeId": to, "relationship": relationship})
}

/// A proposal that adds one unknown, complete in every way.
pub fn adding_unknown(label: &str) -> Value {
    json!({
        "mutationIntent": "add_new_unknown",
        "addedNodes": [{"id": "new", "kind": "unknown", "label": label, "description": "It affects the choice."}],
        "addedEdges": [edge("d", "depends_on", "new")],
        "selectedQuestion": label,
    })
}

/// A proposal that adds one known fact.
pub fn adding_fact(label: &str) -> Value {
    json!({
        "mutationIntent": "add_evidence",
        "addedNodes": [{"id": "new", "kind": "observation", "status": "known", "label": label}],
        "addedEdges": [edge("new", "supports", "s")],
    })
}

/// A proposal that settles the open question.
pub fn resolving(category: &str, guidance: &str, value: &str) -> Value {
    json!({
        "answerMeaning": {"userSupportedMeaning": value, "supportCategory": category, "resolutionGuidance": guidance},
        "mutationIntent": "resolve_existing",
        "updatedNodes": [{"nodeId": "u", "previousStatus": "unknown", "newStatus": "resolved", "newValue": value}],
    })
}

/// `proposal` with the value at a JSON pointer replaced or added.
pub fn with(mut proposal: Value, pointer: &str, value: Value) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    proposal.pointer_mut(parent).unwrap()[key] = value;
    proposal
}

pub fn verdict(answer: &str, proposal: Value) -> super::Verdict {
    let mut investigation = investigation();
    let asked = Asked { topic: crate::graph::Topic::Unknown("u".into()), text: String::new() };
    let answer = investigation.say(answer, Some(asked), 1);
    validate(&investigation, Some(&answer), serde_json::from_value(proposal).unwrap())
}

#[track_caller]
pub fn accepts(answer: &str, proposal: Value) {
    let verdict = verdict(answer, proposal);
    assert!(verdict.accepted(), "{:#?}", verdict.violations);
}

/// Asserts that `rule` objects, in a message that holds `words`.
#[track_caller]
pub fn rejects(rule: Rule, words: &str, answer: &str, proposal: Value) {
    let violations = verdict(answer, proposal).violations;
    let objects = |it: &super::Violation| it.rule == rule && !it.mended && it.message.contains(words);
    assert!(violations.iter().any(objects), "{violations:#?}");
}
