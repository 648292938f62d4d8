//! The conversation as a person reads it: each step, with a receipt of what it changed.

use std::{collections::HashSet, sync::Arc};

use indexmap::IndexMap;
use serde::Serialize;

use crate::{
    NodeId,
    derive::decision::{duration, worksheet::understood},
    graph::{Aim, Asks, Change, Graph, Kind, Node, Origin, Polarity, Reading, Relationship, Status, Topic},
    log::{Batch, Cause, Contribution, Entry, Investigation, Report, Timestamp},
    source::{
        Span, clauses,
        words::{listed, quoted},
    },
};

const NOTED: &str = "Noted";

/// One thing that the person did, and all that followed from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub number: u32,
    pub at: Timestamp,
    entries: Vec<Arc<Entry>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReceiptLine {
    /// What happened, in a word or two: "Settled", "New question".
    pub verb: String,
    pub text: String,
    pub node_id: Option<NodeId>,
}

/// The steps that count, oldest first.
pub fn steps(investigation: &Investigation) -> Vec<Step> {
    let entries: Vec<_> = investigation.entries().cloned().collect();
    let step = |entries: &[Arc<Entry>]| Step { number: entries[0].step, at: entries[0].at, entries: entries.to_vec() };
    entries.chunk_by(|a, b| a.step == b.step).map(step).collect()
}

/// The step that Undo would take back.
pub fn last_step(investigation: &Investigation) -> Option<Step> {
    steps(investigation).pop()
}

/// What some steps changed, in one line: "Settled · Noted ×2".
pub fn tally(steps: &[Step], graph: &Graph) -> String {
    let mut counts = IndexMap::<String, usize>::new();
    for line in steps.iter().flat_map(|step| step.receipt(graph)) {
        *counts.entry(line.verb).or_default() += 1;
    }
    let counted = |(verb, count)| if count == 1 { verb } else { format!("{verb} ×{count}") };
    if counts.is_empty() {
        "No change".into()
    } else {
        counts.into_iter().map(counted).collect::<Vec<_>>().join(" · ")
    }
}

impl Step {
    /// What the person typed, unless they used a control.
    pub fn said(&self) -> Option<&Contribution> {
        self.entries.iter().find_map(|entry| entry.contribution())
    }

    /// What the person typed, if the reader or the adviser said what it was and nothing else was done in this step.
    pub fn was_read(&self) -> Option<&Contribution> {
        let is_judged = self.batches().next()?.report.as_ref().is_some_and(|it| !it.judgements.is_empty());
        self.entries.first()?.contribution().filter(|_| is_judged)
    }

    pub fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.entries.iter().filter_map(|entry| entry.batch())
    }

    /// How each batch came about, for the inspector.
    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.batches().filter_map(|batch| batch.report.as_deref())
    }

    /// The nodes that this step added or changed.
    pub fn touched(&self) -> impl Iterator<Item = &NodeId> {
        self.batches().flat_map(|batch| &batch.changes).filter_map(|change| Some(&change.written()?.id))
    }

    /// What the step changed. Whatever has been taken back since, by the standard of `graph`, is left out.
    pub fn receipt(&self, graph: &Graph) -> Vec<ReceiptLine> {
        if self.said().is_some_and(|said| graph.is_retracted(&said.id)) {
            return Vec::new();
        }
        let mut lines: Vec<_> = self.batches().flat_map(|batch| self.lines(graph, batch)).collect();
        lines.retain(|line| line.node_id.as_ref().and_then(|id| graph.node(id)).is_none_or(Node::is_shown));
        // An opening is noted before it is read. Only what it came to is told.
        let reread: HashSet<_> = lines.iter().filter(|it| it.verb != NOTED).map(|it| it.text.clone()).collect();
        lines.retain(|line| line.verb != NOTED || !reread.contains(&line.text));
        lines
    }

    fn lines(&self, graph: &Graph, batch: &Batch) -> Vec<ReceiptLine> {
        let described = batch.changes.iter().filter_map(|change| describe(graph, change));
        match &batch.cause {
            Cause::Imported => vec![line("Opened from a file", graph.statement(), None)],
            Cause::Suggested => described.collect(),
            Cause::Acted { summary, node } => {
                let is_news = |change: &&Change| match change {
                    Change::UpdateNode(it) => it.flagged || (it.amount.is_some() && it.status == Status::Superseded),
                    Change::AddNode(it) => it.kind == Kind::Option,
                    _ => false,
                };
                let placed = batch
                    .changes
                    .iter()
                    .filter_map(Change::written)
                    .filter(|it| it.is_live() && it.line_kind().is_some());
                let placed: Vec<_> =
                    placed.filter(|_| node.is_none()).map(|figure| figure_line(graph, figure)).collect();
                let own = line(summary, node.as_ref().map_or("", |id| graph.label(id)), node.as_ref());
                let news = batch.changes.iter().filter(is_news).filter_map(|change| describe(graph, change));
                (placed.is_empty()).then_some(own).into_iter().chain(news).chain(placed).collect()
            }
            Cause::Read(_) => {
                let is_partial = batch.report.as_ref().is_some_and(|report| report.shortlisted);
                let partial = is_partial.then(|| {
                    line(
                        "Checked against",
                        "the closest questions and facts, and only the start and end of a very long answer",
                        None,
                    )
                });
                // A second batch only places what the first filed.
                let said = self.said().filter(|_| batch.report.is_some());
                let is_news =
                    |node: &&Node| said.is_some() && node.amount.is_some() && node.is_evidence() && !node.flagged;
                let updated =
                    batch.changes.iter().filter(|it| matches!(it, Change::UpdateNode(_))).filter_map(Change::written);
                let corrected = updated
                    .filter(is_news)
                    .map(|figure| ReceiptLine { verb: "Now".into(), ..figure_line(graph, figure) });
                let mut lines: Vec<_> = described.chain(corrected).collect();
                lines.extend(
                    said.into_iter().flat_map(|said| uncited(said, batch, lines.is_empty())).collect::<Vec<_>>(),
                );
                lines.extend(partial);
                lines
            }
        }
    }
}

fn line(verb: &str, text: &str, node: Option<&NodeId>) -> ReceiptLine {
    ReceiptLine { verb: verb.into(), text: text.into(), node_id: node.cloned() }
}

fn describe(graph: &Graph, change: &Change) -> Option<ReceiptLine> {
    let about = |verb, id| Some(line(verb, graph.label(id), Some(id)));
    match change {
        Change::AddNode(node) if node.kind == Kind::State || graph.is_decision(node) => None,
        // The shortlist shows the engine's suspects, and the method's questions are seen when they are asked.
        Change::AddNode(node)
            if node.origin == Origin::Engine && (node.kind == Kind::Explanation || node.asks.is_some()) =>
        {
            None
        }
        Change::AddNode(node) if node.amount.is_some() && graph.decision().is_some() => {
            Some(figure_line(graph, graph.node(&node.id).unwrap_or(node)))
        }
        Change::AddNode(node) => Some(line(added(node), &node.label, Some(&node.id))),
        // The line for a figure already shows where it stands now.
        Change::UpdateNode(node) if node.amount.is_some() && node.is_live() && !node.flagged => None,
        Change::UpdateNode(node) if node.asks_for_clues() => None,
        // How a suspect is ranked or to be tried is nothing that the person said.
        Change::UpdateNode(node)
            if node.kind == Kind::Explanation
                && node.status == Status::Provisional
                && (node.advice.is_some() || (node.check.is_some() && !node.flagged)) =>
        {
            None
        }
        Change::UpdateNode(node) if node.kind == Kind::State => Some(line("The problem", &node.label, Some(&node.id))),
        Change::UpdateNode(node) if node.status == Status::Resolved && !node.flagged => Some(settled(graph, node)),
        Change::UpdateNode(node) => Some(line(updated(node), &node.label, Some(&node.id))),
        Change::MarkEmpty(cell) => {
            Some(line(&format!("{}: nothing for", cell.row.name()), graph.label(&cell.option), Some(&cell.option)))
        }
        Change::AddEdge(edge) => match edge.relationship {
            Relationship::Contradicts => about("Conflicts with", &edge.to),
            Relationship::Favours => about("Speaks for", &edge.to),
            Relationship::CountsAgainst => about("Speaks against", &edge.to),
            _ => None,
        },
        Change::AddConfirmation(waiting) if matches!(waiting.reading, Reading::Settles(_)) => {
            about("May settle", &waiting.node_id)
        }
        Change::AddConfirmation(waiting) => about("To check against", &waiting.node_id),
        Change::SetAim(Aim::Cause) => Some(line("Taken as", "a search for a cause", None)),
        Change::SetAim(Aim::Choice) => Some(line("Taken as", "a choice", None)),
        Change::SetHorizon(Some(months)) => Some(line("Horizon", &duration((*months).into()), None)),
        Change::SetRate(rate) => Some(line("Rate", &format!("1 {} = {} {}", rate.from, rate.factor, rate.to), None)),
        _ => None,
    }
}

fn figure_line(graph: &Graph, figure: &Node) -> ReceiptLine {
    let figure = graph.node(&figure.id).unwrap_or(figure);
    line("Figure", &understood(graph, figure), Some(&figure.id))
}

/// Which way an answer was taken, as it stands now, and what follows from that.
fn settled(graph: &Graph, then: &Node) -> ReceiptLine {
    let now = graph.node(&then.id).filter(|now| now.value == then.value).unwrap_or(then);
    let Some(polarity) = now.polarity else { return line("Settled", &then.label, Some(&then.id)) };
    let (agreeing, opposed) = match polarity {
        Polarity::Yes => (Relationship::ExpectsYes, Relationship::ExpectsNo),
        Polarity::No => (Relationship::ExpectsNo, Relationship::ExpectsYes),
    };
    let against = if then.asks == Some(Asks::Trial) { "rules out" } else { "counts against" };
    let follows = [("speaks for", agreeing), (against, opposed)].into_iter().filter_map(|(verb, expects)| {
        let names = listed(graph.pointing_to(&then.id, expects).take(3).map(|it| quoted(&it.label)), "and");
        (!names.is_empty()).then(|| format!("{verb} {names}"))
    });
    let text = match listed(follows, "and") {
        follows if follows.is_empty() => then.label.clone(),
        follows if then.asks.is_some() => format!("That {follows}."),
        follows => format!("{} That {follows}.", then.label),
    };
    line(&format!("Taken as a {}", polarity.name()), &text, Some(&then.id))
}

fn added(node: &Node) -> &'static str {
    match (node.kind, node.origin) {
        (Kind::Unknown, Origin::Person) => "Your question",
        (Kind::Unknown, Origin::Engine) => "Worth asking",
        (Kind::Explanation, _) if node.is_firm() => "Confirmed as the cause",
        (Kind::Explanation, _) => "Your explanation",
        (Kind::Goal, _) => "What matters",
        (Kind::Observation | Kind::Metric, _) if node.is_firm() => NOTED,
        (Kind::Observation | Kind::Metric, _) => "Noted, not certain",
        (kind, _) => kind.name(),
    }
}

fn updated(node: &Node) -> &'static str {
    match node.status {
        _ if node.flagged => "Worth another look",
        Status::Superseded => "Replaced",
        Status::Provisional if node.is_evidence() => "Noted, not certain",
        _ if node.is_unsettled() => "Still open",
        _ => "Updated",
    }
}

/// The clauses that no node cites. They stay in the contribution, and the person is told so. Words that cite nothing but
/// pressed a button are only acknowledged, and only if the receipt is otherwise empty.
fn uncited(said: &Contribution, batch: &Batch, is_empty: bool) -> Vec<ReceiptLine> {
    let sources = batch.changes.iter().filter_map(Change::written).flat_map(|node| &node.sources);
    let sources = sources.filter(|source| source.contribution_id == said.id);
    let cited: Vec<_> = sources
        .filter_map(|source| source.start.map(|start| start..start.saturating_add(source.quote.len())))
        .collect();
    let acts = |change: &Change| !matches!(change, Change::MarkAsked(Topic::Unknown(_)) | Change::Focus(_));
    if cited.is_empty() && batch.changes.iter().any(acts) {
        return is_empty.then(|| line("Taken as", &said.text, None)).into_iter().collect();
    }
    let is_uncited = |clause: &Span| cited.iter().all(|span| span.end <= clause.start || clause.end <= span.start);
    clauses(&said.text)
        .into_iter()
        .filter(is_uncited)
        .map(|clause| line("Set aside", &said.text[clause], None))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        action::Action,
        filing::Item,
        turn::{Engine, Input},
    };

    /// Adds three clauses, and files the first two as facts.
    fn file(engine: &mut Engine, text: &str) {
        engine.update(Input::Volunteer(text.into()), 1).unwrap();
        engine
            .update(Input::File(clauses(text).into_iter().take(2).map(|span| Item::fact(span, None)).collect()), 2)
            .unwrap();
    }

    fn filed() -> Engine {
        let mut engine = Engine::default();
        engine.update(Input::Say("Why is it so cold?".into()), 0).unwrap();
        file(&mut engine, "The boiler broke. It is old. Thanks for reading.");
        engine
    }

    fn tally_of(engine: &Engine) -> String {
        tally(&steps(engine.investigation())[1..2], engine.investigation().graph())
    }

    #[test]
    fn an_answer_and_its_filing_are_one_step_that_accounts_for_every_clause() {
        let engine = filed();
        assert_eq!(steps(engine.investigation()).len(), 2);
        assert_eq!(tally_of(&engine), "Noted ×2 · Set aside");
    }

    #[test]
    fn an_answer_that_was_taken_back_has_no_receipt_until_that_is_undone() {
        let mut engine = filed();
        file(&mut engine, "The house is cold. The pipes bang. Sorry to go on.");
        let tally_of = |engine: &Engine| tally(&steps(engine.investigation())[2..3], engine.investigation().graph());
        let said = last_step(engine.investigation()).unwrap().said().unwrap().id.clone();
        engine.update(Input::Act(Action::RetractAnswer(said)), 3).unwrap();
        assert_eq!(tally_of(&engine), "No change");
        engine.update(Input::Undo, 4).unwrap();
        assert_eq!(tally_of(&engine), "Noted ×2 · Set aside");
    }
}
