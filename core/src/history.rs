//! The conversation as a person reads it: each step, with a receipt of what it changed.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use crate::{
    NodeId,
    derive::decision::duration,
    graph::{Change, Graph, Kind, Node, Origin, Polarity, Reading, Relationship, Status, Topic},
    log::{Batch, Cause, Entry, Investigation, Report, Timestamp},
    source::{Contribution, clauses},
};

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
        lines.retain(|line| {
            line.node_id.as_ref().and_then(|id| graph.node(id)).is_none_or(|it| it.status != Status::Retracted)
        });
        lines
    }

    fn lines(&self, graph: &Graph, batch: &Batch) -> Vec<ReceiptLine> {
        let described = batch.changes.iter().filter_map(|change| describe(graph, change));
        match &batch.cause {
            Cause::Imported => vec![line("Opened from a file", graph.statement(), None)],
            Cause::Suggested => described.collect(),
            Cause::Acted { summary, node } => {
                let flagged = batch.changes.iter().filter(|change| change.written().is_some_and(|node| node.flagged));
                let own = line(summary, node.as_ref().map_or("", |id| graph.label(id)), node.as_ref());
                std::iter::once(own).chain(flagged.filter_map(|change| describe(graph, change))).collect()
            }
            Cause::Read(_) => {
                let is_partial = batch.report.as_ref().is_some_and(|report| report.shortlisted);
                let partial = is_partial
                    .then(|| line("Checked against", "the closest questions and facts, not all of them", None));
                described
                    .chain(self.said().into_iter().flat_map(|said| set_aside(said, batch)))
                    .chain(partial)
                    .collect()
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
        Change::AddNode(node) => Some(match (&node.amount, node.role) {
            (Some(amount), Some(role)) => {
                let option = graph.targets(&node.id, Relationship::AppliesTo).next();
                let whose = option.map(|option| format!(" of “{}”", option.label)).unwrap_or_default();
                let role = graph.node(&node.id).and_then(|now| now.role).unwrap_or(role);
                line("Figure", &format!("{amount}, {}{whose}", role.name()), Some(&node.id))
            }
            _ => line(added(node), &node.label, Some(&node.id)),
        }),
        // The line for a figure already shows where it stands now.
        Change::UpdateNode(node) if node.kind == Kind::Metric && node.is_live() && !node.flagged => None,
        Change::UpdateNode(node) => Some(line(updated(node), &node.label, Some(&node.id))),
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
        Change::SetHorizon(Some(months)) => Some(line("Horizon", &duration((*months).into()), None)),
        Change::SetRate(rate) => Some(line("Rate", &format!("1 {} = {} {}", rate.from, rate.factor, rate.to), None)),
        _ => None,
    }
}

fn added(node: &Node) -> &'static str {
    match (node.kind, node.origin) {
        (Kind::Unknown, Origin::Person) => "Your question",
        (Kind::Unknown, Origin::Engine) => "Worth asking",
        (Kind::Explanation, Origin::Person) => "Your explanation",
        (Kind::Explanation, Origin::Engine) => "Could also be",
        (Kind::Observation, _) if node.is_firm() => "Noted",
        (Kind::Observation, _) => "Noted, not certain",
        (kind, _) => kind.name(),
    }
}

fn updated(node: &Node) -> &'static str {
    match (node.status, node.polarity) {
        _ if node.flagged => "Worth another look",
        (Status::Resolved, Some(Polarity::No)) => "Settled as a no",
        (Status::Resolved, _) => "Settled",
        (Status::Superseded, _) => "Replaced",
        _ if node.is_unsettled() => "Still open",
        _ => "Updated",
    }
}

/// The clauses that no node cites. They stay in the contribution, and the person is told so.
fn set_aside<'a>(said: &'a Contribution, batch: &Batch) -> impl Iterator<Item = ReceiptLine> + 'a {
    let sources = batch.changes.iter().filter_map(Change::written).flat_map(|node| &node.sources);
    let sources = sources.filter(|source| source.contribution_id == said.id);
    let cited: Vec<_> = sources
        .filter_map(|source| source.start.map(|start| start..start.saturating_add(source.quote.len())))
        .collect();
    let acts = |change: &Change| {
        matches!(
            change,
            Change::SetHorizon(_)
                | Change::SetRate(_)
                | Change::RemoveEdge(_)
                | Change::RemoveConfirmation(_)
                | Change::MarkAsked(Topic::Sufficiency)
                | Change::UnmarkAsked(Topic::Figure(_))
        )
    };
    let was_an_instruction = batch.changes.iter().any(acts);
    let uncited = clauses(&said.text).into_iter().filter(move |clause| {
        !was_an_instruction && cited.iter().all(|span| span.end <= clause.start || clause.end <= span.start)
    });
    uncited.map(|clause| line("Set aside", &said.text[clause], None))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        action::Action,
        filing::{Item, Meaning},
        turn::{Engine, Input},
    };

    /// Says three clauses, and files the first two as facts.
    fn file(engine: &mut Engine, text: &str) {
        let fact = |span| Item { span, meaning: Meaning::Fact { hedged: false, about: None } };
        engine.update(Input::Say(text.into()), 1).unwrap();
        engine.update(Input::File(clauses(text).into_iter().take(2).map(fact).collect()), 2).unwrap();
    }

    fn filed() -> Engine {
        let mut engine = Engine::default();
        file(&mut engine, "The boiler broke. It is old. Thanks for reading.");
        engine
    }

    fn tally_of(engine: &Engine) -> String {
        tally(&steps(engine.investigation())[..1], engine.investigation().graph())
    }

    #[test]
    fn an_answer_and_its_filing_are_one_step_that_accounts_for_every_clause() {
        let engine = filed();
        assert_eq!(steps(engine.investigation()).len(), 1);
        assert_eq!(tally_of(&engine), "Noted ×2 · Set aside");
    }

    #[test]
    fn an_answer_that_was_taken_back_has_no_receipt_until_that_is_undone() {
        let mut engine = filed();
        file(&mut engine, "The house is cold. The pipes bang. Sorry to go on.");
        let tally_of = |engine: &Engine| tally(&steps(engine.investigation())[1..2], engine.investigation().graph());
        let said = last_step(engine.investigation()).unwrap().said().unwrap().id.clone();
        engine.update(Input::Act(Action::RetractAnswer(said)), 3).unwrap();
        assert_eq!(tally_of(&engine), "No change");
        engine.update(Input::Undo, 4).unwrap();
        assert_eq!(tally_of(&engine), "Noted ×2 · Set aside");
    }
}
