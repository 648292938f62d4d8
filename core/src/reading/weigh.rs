//! Judges how one node bears on the explanations or the options.

use super::{
    checks::{ASKS_FOR_SUM, BREAKS_LIMIT, OFFERS_CAUSE},
    figures,
    judge::Judge,
    prompt::{self, brief},
    suggest,
    workbench::Workbench,
};
use crate::{
    filing::Meaning,
    graph::{Change, Confirmation, Kind, Node, Origin, Reading, Relationship, Role, Status},
    model::ModelError,
    source::clauses,
};

/// Only this many of the latest nodes are weighed, so that opening a large investigation starts no long job.
pub(super) const RECENT: usize = 6;

/// The last words of a settled answer that has more than one clause. An answer is kept whole, so they are unsorted.
pub(super) fn aside(node: &Node) -> Option<&str> {
    let answer = node.value.as_deref().filter(|_| node.status == Status::Resolved && node.asks.is_none())?;
    clauses(answer).into_iter().skip(1).next_back().map(|clause| &answer[clause])
}

/// Looks in an answer for a cause that the person offered in passing.
///
/// Whether loose evidence fits an explanation is left to the person: a small model finds support for any of them.
pub(super) async fn cause_in_passing(
    judge: &Judge,
    bench: &mut Workbench<'_>,
    evidence: &Node,
) -> Result<(), ModelError> {
    judge.doing("Weighing the evidence");
    let graph = bench.graph;
    let answer = evidence.value.as_deref().unwrap_or_default();
    if let Some(aside) = aside(evidence)
        && judge.check(&OFFERS_CAUSE, &[aside]).await?.is_yes()
        && let Some(Meaning::Explanation { label, added }) =
            suggest::their_explanation(judge, graph, answer, aside).await?
    {
        let sources = evidence.sources.last().cloned();
        let explanation = bench.suggest(Kind::Explanation, &label, |node| {
            (node.origin, node.added, node.sources) = (Origin::Person, added, sources.into_iter().collect());
        });
        if let Some((explanation, situation)) = explanation.zip(graph.situation()) {
            bench.link(&explanation, Relationship::Explains, &situation.id);
        }
    }
    Ok(())
}

/// Finds out whether an unknown asks for a cost or a gain of one option, so that code can say when it would matter.
pub(super) async fn price(judge: &Judge, bench: &mut Workbench<'_>, unknown: &Node) -> Result<(), ModelError> {
    judge.doing("Working out what could change the choice");
    if !judge.check(&ASKS_FOR_SUM, &[&brief(&unknown.label)]).await?.is_yes() {
        return Ok(());
    }
    let context = format!("Question: {}\n", brief(&unknown.label));
    let question = format!("{context}Does it ask for the amount of a Cost, the amount of a Gain, or something Else?");
    let chances = judge.choose(prompt::closed(question), &["Cost", "Gain", "Else"]).await?;
    // A question that is judged not to matter is never asked, so this must be beyond doubt.
    let Some((role, _)) = [Role::Cost, Role::Gain].into_iter().zip(chances).find(|(_, chance)| *chance > 0.95) else {
        return Ok(());
    };
    let options: Vec<_> = bench.graph.of_kind(Kind::Option).collect();
    let labels: Vec<_> = options.iter().map(|option| brief(&option.label)).collect();
    if let Some(place) =
        figures::whose(judge, &brief(&unknown.label), &brief(&unknown.label), "that amount", &labels).await?
    {
        bench.link(&unknown.id, Relationship::AppliesTo, &options[place].id);
        bench.changes.push(Change::update(unknown, |node| node.role = Some(role)));
    }
    Ok(())
}

/// A limit rules an option out only with the person's yes.
pub(super) async fn rule_out(judge: &Judge, bench: &mut Workbench<'_>, limit: &Node) -> Result<(), ModelError> {
    judge.doing("Holding the options against your limits");
    let Some(source) = limit.sources.last() else { return Ok(()) };
    for option in bench.graph.of_kind(Kind::Option).filter(|option| option.status != Status::RuledOut).take(6) {
        if judge.check(&BREAKS_LIMIT, &[&brief(&limit.label), &brief(&option.label)]).await?.is_yes() {
            let reading = Reading::RuledOutBy(limit.id.clone());
            bench.proposal.to_confirm.push(Confirmation {
                node_id: option.id.clone(),
                reading,
                source: source.clone(),
            });
        }
    }
    Ok(())
}
