//! Meaning that matters changes the graph, and each intent has the change that it names.

use super::{Context, Rule, Violation};
use crate::{
    graph::{Kind, Node},
    proposal::{MutationIntent, SupportCategory},
    source::words::spelling,
};

pub(super) fn check(cx: &Context) -> Vec<Violation> {
    let mut faults: Vec<_> = cx.proposal.mutation_intent.iter().filter_map(|&intent| unmet(cx, intent)).collect();
    if cx.proposal.changes_nothing() && has_meaning(cx) {
        faults.push("The answer says something that matters, but nothing in the graph changes.");
    }
    faults.into_iter().map(|message| Rule::Intents.broken(None, message)).collect()
}

fn unmet(cx: &Context, intent: MutationIntent) -> Option<&'static str> {
    let proposal = cx.proposal;
    let adds_unknown = proposal.added_nodes.iter().any(|node| node.kind == Kind::Unknown);
    let adds_other = proposal.added_nodes.iter().any(|node| node.kind != Kind::Unknown);
    let updated = || proposal.updated_nodes.iter().map(|update| &update.node_id);
    let linked = || proposal.added_edges.iter().flat_map(|edge| [&edge.from, &edge.to]);
    let confirmed = || proposal.to_confirm.iter().map(|waiting| &waiting.node_id);
    let (met, message) = match intent {
        MutationIntent::ResolveExisting => {
            (proposal.resolutions().next().is_some(), "The intent is to resolve an unknown, but none is resolved.")
        }
        MutationIntent::ReuseExisting => (
            updated().chain(linked()).chain(confirmed()).any(|id| cx.graph.node(id).is_some_and(Node::is_unsettled)),
            "The intent is to reuse an unknown, but no open one is updated or linked.",
        ),
        MutationIntent::AddNewUnknown => (adds_unknown, "The intent is to add an unknown, but none is added."),
        MutationIntent::AddEvidence => (
            adds_other || updated().chain(linked()).next().is_some(),
            "The intent is to add evidence, but none is added.",
        ),
        MutationIntent::NoChangeNeeded => {
            (proposal.changes_nothing(), "The intent is to change nothing, but the graph changes.")
        }
    };
    (!met).then_some(message)
}

/// A firm statement matters, unless the graph already holds those words.
fn has_meaning(cx: &Context) -> bool {
    let meaning = spelling(&cx.proposal.answer_meaning.user_supported_meaning);
    let said = spelling(cx.answer.map_or("", |answer| &answer.text));
    let is_firm = cx.answer_is(SupportCategory::Confirmed) || cx.answer_is(SupportCategory::Negative);
    let is_waived = !is_firm && cx.proposal.mutation_intent == [MutationIntent::NoChangeNeeded];
    let mut held = cx.graph.nodes().map(|node| &node.label).chain(cx.graph.findings().map(|finding| &finding.text));
    !meaning.is_empty() && !is_waived && !held.any(|text| [&meaning, &said].contains(&&spelling(text)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::rules::{Rule::Intents, testing::*};

    fn idle(category: &str, meaning: &str) -> serde_json::Value {
        json!({
            "answerMeaning": {"userSupportedMeaning": meaning, "supportCategory": category},
            "mutationIntent": "no_change_needed",
        })
    }

    #[test]
    fn understanding_an_answer_and_changing_nothing_is_rejected() {
        rejects(Intents, "nothing in the graph changes", "They do.", idle("confirmed", "Ashby delivers"));
    }

    #[test]
    fn each_intent_needs_its_change() {
        for intent in ["resolve_existing", "reuse_existing", "add_new_unknown", "add_evidence"] {
            rejects(Intents, "The intent is", "Hm.", json!({"mutationIntent": intent}));
        }
        let busy = with(adding_fact("Rye is cheap"), "/mutationIntent", json!(["no_change_needed"]));
        rejects(Intents, "change nothing", "Rye is cheap", busy);
    }

    #[test]
    fn not_knowing_and_repeating_need_no_change() {
        accepts("No idea.", idle("uncertain", "They do not know"));
        accepts("Flour may get dearer.", idle("confirmed", "Prices might rise"));
    }

    #[test]
    fn several_intents_with_their_changes_are_accepted() {
        let both = with(adding_fact("Rye is cheap"), "/resolvedUnknownNodeIds", json!(["u"]));
        accepts("Yes. Rye is cheap", with(both, "/mutationIntent", json!(["resolve_existing", "add_evidence"])));
    }
}
