//! Fills in what a proposal may leave out, and makes the two repairs that stand in for a rejection.

use super::{Rule, Violation};
use crate::{
    graph::{Graph, Kind, Origin, Polarity, Status},
    log::{Contribution, Investigation},
    proposal::{NodeUpdate, Proposal, ProposedQuestion, SupportCategory},
    source::{Source, words},
};

pub(super) fn mend(
    investigation: &Investigation,
    answer: Option<&Contribution>,
    mut proposal: Proposal,
) -> (Proposal, Vec<Violation>) {
    let graph = investigation.graph();
    join_resolutions(graph, &mut proposal);
    let mut notes = keep_decisions_open(graph, &mut proposal);
    notes.extend(word_questions(&mut proposal));
    if let Some(answer) = answer {
        cite_answer(answer, &mut proposal);
    }
    (proposal, notes)
}

/// A resolution may be stated as an update, as an id in the list, or both. Afterwards it is both.
fn join_resolutions(graph: &Graph, proposal: &mut Proposal) {
    for id in &proposal.resolved_unknown_node_ids {
        let is_updated = proposal.updated_nodes.iter().any(|update| update.node_id == *id);
        if let (false, Some(node)) = (is_updated, graph.node(id)) {
            proposal.updated_nodes.push(NodeUpdate::of(node, Status::Resolved));
        }
    }
    let listed = &proposal.resolved_unknown_node_ids;
    let unlisted: Vec<_> =
        proposal.resolutions().map(|it| it.node_id.clone()).filter(|id| !listed.contains(id)).collect();
    proposal.resolved_unknown_node_ids.extend(unlisted);
}

fn keep_decisions_open(graph: &Graph, proposal: &mut Proposal) -> Vec<Violation> {
    let decisions = proposal.updated_nodes.iter().filter_map(|update| {
        let decision = graph.node(&update.node_id).filter(|node| graph.is_decision(node))?;
        (update.new_status != decision.status || proposal.resolved_unknown_node_ids.contains(&decision.id))
            .then_some(&decision.id)
    });
    let closed: Vec<_> = decisions.collect();
    proposal.updated_nodes.retain(|update| !closed.contains(&&update.node_id));
    proposal.resolved_unknown_node_ids.retain(|id| !closed.contains(&id));
    let note = "Only the person closes a decision, so that part of the proposal was left out.";
    closed.into_iter().map(|id| Violation { mended: true, ..Rule::Identity.broken(Some(id), note) }).collect()
}

fn word_questions(proposal: &mut Proposal) -> Vec<Violation> {
    let (about, mut wording) = match proposal.selected_question.clone() {
        Some(ProposedQuestion::Text(text)) => (None, Some(text)),
        Some(ProposedQuestion::About { node_id, text }) => (node_id, Some(text)),
        None => (None, None),
    };
    let mut notes = Vec::new();
    for node in proposal.added_nodes.iter_mut().filter(|node| node.kind == Kind::Unknown) {
        if node.status == Status::Provisional {
            node.status = Status::Unknown;
        }
        if about.as_ref().is_none_or(|id| *id == node.id) {
            node.question = node.question.take().or(wording.take()).filter(|text| !text.trim().is_empty());
        }
        if node.question.is_none() {
            let note = "The new unknown came with no question, so code worded one from its label.";
            notes.push(Violation { mended: true, ..Rule::NewUnknowns.broken(Some(&node.id), note) });
        }
    }
    notes
}

fn cite_answer(answer: &Contribution, proposal: &mut Proposal) {
    let locate = |sources: &mut Vec<Source>| {
        if sources.is_empty() {
            sources.push(answer.cite(&answer.whole()));
        }
        // Whoever writes a proposal by hand cannot know the id that the answer will get.
        for source in sources.iter_mut().filter(|source| source.start.is_none()) {
            if let Some(start) = answer.text.find(&source.quote) {
                *source = answer.cite(&(start..start + source.quote.len()));
            }
        }
    };
    for node in proposal.added_nodes.iter_mut().filter(|node| node.origin == Origin::Person || !node.sources.is_empty())
    {
        locate(&mut node.sources);
    }
    let is_lone_no = proposal.answer_meaning.support_category == Some(SupportCategory::Negative)
        && proposal.resolutions().count() == 1;
    for update in &mut proposal.updated_nodes {
        locate(&mut update.sources);
        if update.new_status == Status::Resolved {
            update.polarity = update.polarity.or(is_lone_no.then_some(Polarity::No));
            let said = update.sources.iter().map(|source| source.quote.as_str()).collect::<Vec<_>>().join(" ");
            let stands = |value: &String| !value.trim().is_empty() && (!is_lone_no || !skips_a_word(value, &said));
            update.new_value = update.new_value.take().filter(stands).or(Some(said));
        }
    }
}

/// Whether `value` joins two words that the person had another between, as "will sign" does for "will not sign".
fn skips_a_word(value: &str, said: &str) -> bool {
    let (value, said): (Vec<_>, Vec<_>) = (words::words(value).collect(), words::words(said).collect());
    let joined: std::collections::HashSet<_> = value.windows(2).map(|pair| (&pair[0], &pair[1])).collect();
    said.windows(3).any(|three| joined.contains(&(&three[0], &three[2])))
}
