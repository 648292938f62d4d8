//! Options and decisions keep their identity. (An attempt to close a decision is dropped, in `mend`.)

use std::collections::HashSet;

use super::{Context, Rule, Violation};
use crate::{
    graph::{Kind, Relationship},
    source::words::spelling,
};

pub(super) fn check(cx: &Context) -> Vec<Violation> {
    let mut found = Vec::new();
    let mut labels: HashSet<_> = cx.graph.of_kind(Kind::Option).map(|option| spelling(&option.label)).collect();
    for option in cx.proposal.added_nodes.iter().filter(|node| node.kind == Kind::Option) {
        if !labels.insert(spelling(&option.label)) {
            found.push(Rule::Identity.broken(Some(&option.id), format!("\"{}\" is already an option.", option.label)));
        }
    }
    for update in &cx.proposal.updated_nodes {
        let option = cx.graph.node(&update.node_id).filter(|node| node.kind == Kind::Option);
        if option.is_some_and(|option| option.status != update.new_status) {
            found.push(Rule::Identity.broken(Some(&update.node_id), "Only the person picks or drops an option."));
        }
    }
    let mut decision = cx.graph.decision().map(|node| &node.id);
    for edge in cx.proposal.added_edges.iter().filter(|edge| edge.relationship == Relationship::ContainedIn) {
        let is_option = cx.node(&edge.from).is_some_and(|node| node.kind == Kind::Option);
        if is_option && *decision.get_or_insert(&edge.to) != &edge.to {
            found.push(Rule::Identity.broken(Some(&edge.to), "The options already belong to another decision."));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::rules::{Rule::Identity, testing::*};

    fn adding_option(label: &str) -> serde_json::Value {
        let option = with(adding_fact(label), "/addedNodes/0/kind", json!("option"));
        with(option, "/addedEdges", json!([edge("new", "contained_in", "d")]))
    }

    #[test]
    fn an_option_is_not_added_again_under_another_id() {
        rejects(Identity, "already an option", "Ashby", adding_option("buy from Ashby."));
        accepts("Or mill our own", adding_option("Mill our own"));
    }

    #[test]
    fn a_proposal_neither_drops_an_option_nor_replaces_the_decision() {
        rejects(Identity, "drops", "Hm", json!({"updatedNodes": [{"nodeId": "a", "newStatus": "provisional"}]}));
        let edges = json!([edge("a", "contained_in", "new")]);
        rejects(Identity, "another decision", "Hm", with(adding_unknown("Who is best?"), "/addedEdges", edges));
    }

    #[test]
    fn closing_the_decision_is_left_out_and_reported() {
        let closing = with(resolving("confirmed", "may_resolve", "Yes"), "/resolvedUnknownNodeIds", json!(["u", "d"]));
        let verdict = verdict("Yes", closing);
        assert!(verdict.accepted());
        assert_eq!(verdict.proposal.resolved_unknown_node_ids, ["u".into()]);
        assert_eq!(verdict.violations.iter().map(|it| it.rule).collect::<Vec<_>>(), [Identity]);
    }
}
