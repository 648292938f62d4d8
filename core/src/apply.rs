//! Turns a proposal that the validator accepts into primitive changes, and makes all of them or none.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::{
    graph::{Change, Finding, Graph, Kind, Node, Origin, Status, Topic},
    log::{Batch, Cause, Contribution, Investigation, Report, Timestamp},
    proposal::Proposal,
    rules::{Verdict, validate},
    source::Source,
};

/// What is committed along with a proposal.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Changes that say nothing about the world, such as marking work as done, or that the person's words asked for.
    pub changes: Vec<Change>,
    pub report: Report,
}

/// Validates `proposal` for the unread answer, or as the engine's suggestions if there is none, and applies it if it
/// is accepted. Otherwise the investigation is untouched.
pub fn apply(investigation: &mut Investigation, proposal: Proposal, extras: Extras, at: Timestamp) -> Verdict {
    let answer = investigation.unread().cloned();
    let mut verdict = validate(investigation, answer.as_ref(), proposal);
    if verdict.accepted() {
        let mut changes = answer.as_ref().map(|answer| answered(investigation.graph(), answer)).unwrap_or_default();
        changes.extend(changes_for(investigation, &verdict.proposal));
        changes.extend(extras.changes);
        let mut report = Report { proposal: verdict.proposal.clone(), ..extras.report };
        report.violations.extend(verdict.violations.iter().cloned());
        let cause = answer.map_or(Cause::Suggested, |answer| Cause::Read(answer.id));
        if let Err(broken) = investigation.commit(Batch { cause, changes, report: Some(Box::new(report)) }, at) {
            verdict.violations.push(broken.into());
        }
    }
    verdict
}

/// The first words describe the situation. Later ones mean that their question has had its turn.
fn answered(graph: &Graph, answer: &Contribution) -> Vec<Change> {
    let mut changes = match answer.answering.as_ref().map(|asked| &asked.topic) {
        None if graph.is_empty() => vec![Change::SetStatement(answer.text.trim().to_owned())],
        None | Some(Topic::Sufficiency | Topic::Correction(_)) => Vec::new(),
        Some(topic) => vec![Change::MarkAsked(topic.clone()), Change::Focus(None)],
    };
    // Having said that this is enough, the person has now said more.
    changes.extend(graph.was_asked(&Topic::Sufficiency).then_some(Change::UnmarkAsked(Topic::Sufficiency)));
    changes
}

/// The changes that an accepted proposal stands for.
pub(crate) fn changes_for(investigation: &Investigation, proposal: &Proposal) -> Vec<Change> {
    let graph = investigation.graph();
    let mut findings = Findings::default();
    let mut changes = Vec::new();
    for update in &proposal.updated_nodes {
        let Some(node) = graph.node(&update.node_id) else { continue };
        let resolves = update.new_status == Status::Resolved;
        changes.push(Change::update(node, |node| {
            node.status = update.new_status;
            node.sources.extend(update.sources.iter().cloned());
            if resolves {
                node.value.clone_from(&update.new_value);
                (node.polarity, node.parked, node.flagged) = (update.polarity, None, false);
            }
        }));
        if resolves {
            findings.cite(node, &update.sources, Some(&node.label), false);
        }
    }
    for node in &proposal.added_nodes {
        let mut node = node.clone();
        node.question.take_if(|question| *question == node.label);
        if node.origin == Origin::Person && (node.is_evidence() || node.kind == Kind::Goal) {
            findings.cite(&node, &node.sources, None, !node.is_firm());
        }
        changes.push(Change::add(node));
    }
    changes.extend(proposal.added_edges.iter().filter(|edge| !graph.has_edge(edge)).cloned().map(Change::AddEdge));
    changes.extend(proposal.to_confirm.iter().cloned().map(Change::AddConfirmation));
    changes.extend(findings.into_changes(investigation));
    changes
}

/// One finding for each run of cited words, however many nodes cite it.
#[derive(Default)]
struct Findings(IndexMap<(Option<usize>, String), Finding>);

impl Findings {
    fn cite(&mut self, node: &Node, sources: &[Source], answers: Option<&String>, hedged: bool) {
        for source in sources {
            let finding = self.0.entry(self.key(source, hedged)).or_insert_with(|| Finding {
                answers: answers.cloned(),
                hedged,
                ..Finding::quoting(source)
            });
            finding.node_ids.push(node.id.clone());
        }
    }

    /// Words within an answer to a question, such as a figure's, belong to that answer's finding. Answers come first.
    fn key(&self, source: &Source, hedged: bool) -> (Option<usize>, String) {
        let span = |start: Option<usize>, text: &str| start.map(|start| start..start + text.len());
        let holds_it = |answer: &&Finding| {
            let spans = span(answer.start, &answer.text).zip(span(source.start, &source.quote));
            !hedged
                && answer.contribution_id == source.contribution_id
                && spans.is_some_and(|(outer, inner)| outer.start <= inner.start && inner.end <= outer.end)
        };
        let answer = self.0.values().take_while(|finding| finding.answers.is_some()).find(holds_it);
        answer.map_or((source.start, source.quote.clone()), |answer| (answer.start, answer.text.clone()))
    }

    fn into_changes(self, investigation: &Investigation) -> Vec<Change> {
        let mut findings: Vec<_> = self.0.into_values().collect();
        findings.sort_by_key(|finding| finding.start);
        let mut fresh = investigation.finding_ids.fresh('f');
        findings.into_iter().map(|finding| Change::AddFinding(Arc::new(Finding { id: fresh(), ..finding }))).collect()
    }
}
