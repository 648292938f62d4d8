//! Holds an answer that is already filed against the statements and questions that its turn did not wait for.
//!
//! Few of those bear on it, so the model must be sure, and even then the person is asked first.

use std::collections::HashSet;

use super::{
    Part,
    checks::{CONTRADICTS, TOUCHES},
    conflicts::{self, Caution},
    judge::Judge,
    other_questions, parts,
    prompt::brief,
    shortlist::{Reach, Shortlist, share_a_word},
    workbench::Workbench,
};
use crate::{
    filing::{Item, Meaning},
    graph::{Confirmation, Graph, Node, Reading, Topic},
    log::Investigation,
    model::ModelError,
    source::{Contribution, Source, Span},
};

pub(super) async fn take(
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
    let is_untouched = |node: &Node| {
        !in_question.contains(&node.id) && node.sources.iter().all(|source| !since.contains(&source.contribution_id))
    };
    let holder = |clause: &Span| {
        let quotes = |source: &Source| {
            source.contribution_id == said.id
                && source.start.is_some_and(|start| (start..start + source.quote.len()).contains(&clause.start))
        };
        graph.evidence().find(|node| !in_question.contains(&node.id) && node.sources.iter().any(quotes))
    };
    let asked = match said.answering.as_ref().map(|asked| &asked.topic) {
        Some(Topic::Unknown(id)) => graph.node(id),
        _ => None,
    };
    for part in parts(said) {
        let stated = part.without(|clause| holder(clause).is_none());
        let reply = part.text();
        let mut found =
            far_conflicts(judge, graph, &stated, |node| is_untouched(node) && !share_a_word(&reply, &node.statement()))
                .await?;
        if let Some(asked) = asked {
            found.extend(far_answers(judge, graph, asked, &part.asides(), is_untouched).await?);
        }
        for Item { span, meaning } in found {
            let (node_id, reading) = match (meaning, holder(&span)) {
                (Meaning::Conflicts { earlier, sure: true }, Some(later)) => {
                    (earlier, Reading::ContradictedBy(later.id.clone()))
                }
                (Meaning::Settles { unknown, polarity, sure: true }, _) => (unknown, Reading::Settles(polarity)),
                _ => continue,
            };
            bench.proposal.to_confirm.push(Confirmation { node_id, reading, source: said.cite(&span) });
        }
        if judge.is_spent() {
            break;
        }
    }
    Ok(())
}

async fn far_conflicts(
    judge: &Judge,
    graph: &Graph,
    stated: &Part<'_>,
    is_far: impl Fn(&Node) -> bool,
) -> Result<Vec<Item>, ModelError> {
    if stated.clauses.is_empty() {
        return Ok(Vec::new());
    }
    let far: Vec<_> = conflicts::statements(graph).filter(|node| is_far(node)).collect();
    let leads = Shortlist::of(judge, &CONTRADICTS, &stated.text(), &far, Reach::Closest).await?;
    conflicts::find(judge, graph, &leads, stated, Caution::High).await
}

async fn far_answers(
    judge: &Judge,
    graph: &Graph,
    asked: &Node,
    asides: &Part<'_>,
    is_untouched: impl Fn(&Node) -> bool,
) -> Result<Vec<Item>, ModelError> {
    if asides.clauses.is_empty() {
        return Ok(Vec::new());
    }
    let (words, mut far) = (asides.text(), other_questions::others(graph, Some(asked)));
    far.retain(|node| is_untouched(node));
    let leads = Shortlist::of(judge, &TOUCHES, &words, &far, Reach::Closest).await?;
    if leads.likely().next().is_none() {
        return Ok(Vec::new());
    }
    let own = judge.check(&TOUCHES, &[&words, &brief(&asked.label)]).await?;
    other_questions::find(judge, graph, &leads, Some((asked, own)), asides).await
}
