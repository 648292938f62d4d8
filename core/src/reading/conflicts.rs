//! Holds an answer against what the person said before.
//!
//! Most conflicts share a word with the statement that they go against, and most other statements share none. So where
//! work can go on behind the next question, a turn waits only for those that do, and the rest get a [`second_look`].

use std::collections::HashSet;

use super::{
    Part,
    checks::{CONTRADICTS, EXCLUDES},
    figures,
    judge::Judge,
    prompt::brief,
    shortlist::{Shortlist, share_a_word},
    workbench::Workbench,
};
use crate::{
    filing::{Item, Meaning},
    graph::{Confirmation, Graph, Node, Reading},
    log::Investigation,
    model::ModelError,
    source::{Contribution, Source, Span},
};

fn statements(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.evidence().filter(|node| node.is_firm())
}

/// The statements that a whole part may go against.
pub(super) async fn leads<'a>(
    judge: &Judge,
    graph: &'a Graph,
    part: &Part<'_>,
    looks_again: bool,
) -> Result<Shortlist<'a>, ModelError> {
    judge.doing("Checking it against what you said before");
    let reply = part.text();
    let (near, far): (Vec<_>, Vec<_>) =
        statements(graph).partition(|node| !looks_again || share_a_word(&reply, &node.statement()));
    let mut leads = Shortlist::of(judge, &CONTRADICTS, &reply, &near).await?;
    leads.is_partial |= !far.is_empty();
    Ok(leads)
}

/// The clauses that go against earlier statements. One that seems to go against two is given to the likelier.
pub(super) async fn find(
    judge: &Judge,
    graph: &Graph,
    leads: &Shortlist<'_>,
    part: &Part<'_>,
) -> Result<Vec<Item>, ModelError> {
    let mut items = Vec::new();
    for &(earlier, whole) in &leads.likeliest {
        if figures::is_of_another_option(graph, earlier, &part.text()) {
            continue;
        }
        let said = brief(&earlier.statement());
        let Some((span, clause)) = judge.locate(&CONTRADICTS, &part.unfiled(&items), &said, whole).await? else {
            continue;
        };
        let first = clause.with(whole);
        if first.is_no() {
            continue;
        }
        if first.is_emphatic() || !judge.check(&EXCLUDES, &[part.of(&span), &said]).await?.with(first).is_no() {
            items
                .push(Item { span, meaning: Meaning::Conflicts { earlier: earlier.id.clone(), sure: first.is_yes() } });
        }
    }
    Ok(items)
}

/// Holds an answer that is already filed against the statements that [`leads`] passed over. Few of those are conflicts,
/// so the model must be sure, and even then the person is asked first.
pub(super) async fn second_look(
    judge: &Judge,
    investigation: &Investigation,
    bench: &mut Workbench<'_>,
    said: &Contribution,
) -> Result<(), ModelError> {
    judge.doing("Checking it against what you said before");
    let graph = bench.graph;
    let since: HashSet<_> = investigation.contributions().map(|it| &it.id).skip_while(|id| **id != said.id).collect();
    let in_question: HashSet<_> =
        graph.disputed().into_iter().chain(graph.confirmations().map(|it| &it.node_id)).collect();
    let is_earlier = |node: &Node| node.sources.iter().all(|source| !since.contains(&source.contribution_id));
    let holder = |clause: &Span| {
        let quotes = |source: &Source| {
            source.contribution_id == said.id
                && source.start.is_some_and(|start| (start..start + source.quote.len()).contains(&clause.start))
        };
        graph.evidence().find(|node| !in_question.contains(&node.id) && node.sources.iter().any(quotes))
    };
    for part in super::parts(said) {
        let (reply, stated) = (part.text(), part.without(|clause| holder(clause).is_none()));
        if stated.clauses.is_empty() {
            continue;
        }
        let far: Vec<_> = statements(graph)
            .filter(|node| is_earlier(node) && !in_question.contains(&node.id))
            .filter(|node| !share_a_word(&reply, &node.statement()))
            .collect();
        let leads = Shortlist::of(judge, &CONTRADICTS, &stated.text(), &far).await?;
        for Item { span, meaning } in find(judge, graph, &leads, &stated).await? {
            if let (Meaning::Conflicts { earlier, sure: true }, Some(later)) = (meaning, holder(&span)) {
                let reading = Reading::ContradictedBy(later.id.clone());
                bench.proposal.to_confirm.push(Confirmation { node_id: earlier, reading, source: said.cite(&span) });
            }
        }
        if judge.is_spent() {
            break;
        }
    }
    Ok(())
}
