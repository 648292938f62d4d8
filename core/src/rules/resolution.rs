//! Nothing is resolved against `must_remain_unresolved`. A clear no resolves, and stays a no.

use super::{Context, Rule, Violation};
use crate::{
    graph::{Kind, Polarity, Status, Topic},
    proposal::{NodeUpdate, ResolutionGuidance, SupportCategory},
    source::words::words,
};

pub(super) fn check(cx: &Context) -> Vec<Violation> {
    let updates = cx.proposal.updated_nodes.iter();
    let mut found: Vec<_> =
        updates.filter_map(|update| Some(Rule::Resolution.broken(Some(&update.node_id), fault(cx, update)?))).collect();
    if leaves_a_no_open(cx) {
        found.push(Rule::Resolution.broken(None, "A clear no settles the question, but nothing is resolved."));
    }
    found
}

fn fault(cx: &Context, update: &NodeUpdate) -> Option<&'static str> {
    let node = cx.graph.node(&update.node_id)?;
    let resolves = update.new_status == Status::Resolved;
    let reads_as_yes = update.new_value.as_deref().and_then(|value| words(value).next()).is_some_and(|it| it == "yes")
        && update.sources.iter().all(|source| Some(&source.quote) != update.new_value.as_ref());
    if !node.is_live() || node.status == Status::Resolved {
        Some("What is settled or withdrawn changes only when the person says so.")
    } else if resolves && node.kind != Kind::Unknown {
        Some("Only an unknown can be resolved.")
    } else if resolves && guidance(cx) == Some(ResolutionGuidance::MustRemainUnresolved) {
        Some("The answer does not settle anything, yet an unknown is resolved.")
    } else if resolves && update.polarity == Some(Polarity::No) && reads_as_yes {
        Some("The answer was a no, but the value says yes.")
    } else if !resolves && cx.proposal.resolved_unknown_node_ids.contains(&node.id) {
        Some("The unknown is listed as resolved, but its update leaves it open.")
    } else if !resolves && update.new_status != node.status && !is_a_matter_of_degree(node.kind, update.new_status) {
        Some("An answer cannot give that status to this kind of node.")
    } else {
        None
    }
}

/// An answer can make a statement more or less sure. Dropping, parking and retracting are the person's own acts.
fn is_a_matter_of_degree(kind: Kind, status: Status) -> bool {
    match kind {
        Kind::Unknown => matches!(status, Status::Unknown | Status::Provisional),
        _ => matches!(status, Status::Known | Status::Supported | Status::Provisional),
    }
}

fn guidance(cx: &Context) -> Option<ResolutionGuidance> {
    cx.proposal.answer_meaning.resolution_guidance
}

fn leaves_a_no_open(cx: &Context) -> bool {
    let asked = cx.answer.and_then(|answer| match &answer.answering.as_ref()?.topic {
        Topic::Unknown(id) => cx.graph.node(id),
        _ => None,
    });
    cx.answer_is(SupportCategory::Negative)
        && guidance(cx) == Some(ResolutionGuidance::MayResolve)
        && asked.is_some_and(|node| node.is_open() && !cx.graph.is_decision(node))
        && cx.proposal.resolutions().next().is_none()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::{
        graph::Polarity,
        rules::{Rule::Resolution, testing::*},
    };

    #[test]
    fn a_guess_resolves_nothing() {
        rejects(Resolution, "does not settle", "Maybe", resolving("uncertain", "must_remain_unresolved", "Maybe"));
    }

    #[test]
    fn a_clear_no_resolves_as_a_no() {
        let verdict = verdict("They will not deliver.", resolving("negative", "may_resolve", "No"));
        assert!(verdict.accepted());
        assert_eq!(verdict.proposal.updated_nodes[0].polarity, Some(Polarity::No));
    }

    #[test]
    fn a_clear_no_is_neither_left_open_nor_turned_into_a_yes() {
        let meaning = json!({"supportCategory": "negative", "resolutionGuidance": "may_resolve"});
        rejects(Resolution, "clear no", "They refuse", with(adding_fact("They refuse"), "/answerMeaning", meaning));
        rejects(Resolution, "says yes", "They refuse", resolving("negative", "may_resolve", "Yes, they deliver"));
    }

    #[test]
    fn a_value_that_drops_the_not_gives_way_to_the_persons_words() {
        let verdict = verdict("They will not deliver.", resolving("negative", "may_resolve", "Ashby will deliver"));
        assert_eq!(verdict.proposal.updated_nodes[0].new_value.as_deref(), Some("They will not deliver."));
    }

    #[test]
    fn only_an_open_unknown_can_be_resolved() {
        rejects(Resolution, "settled or withdrawn", "It is", json!({"resolvedUnknownNodeIds": ["r"]}));
        rejects(Resolution, "Only an unknown", "It is", json!({"resolvedUnknownNodeIds": ["k"]}));
        rejects(Resolution, "that status", "Hm", json!({"updatedNodes": [{"nodeId": "u", "newStatus": "known"}]}));
    }
}
