//! Actions that bring words of the person's own. The words become a contribution, and pass through the validator.

use super::{Action, live, require, restate, search, typed};
use crate::{
    apply::{Extras, apply},
    derive::cause::trial,
    filing::{self, Item, Meaning},
    graph::{Change, Edge, Graph, Inquiry, Kind, Node, Relationship, Status, Topic},
    log::{Asked, Batch, Cause, Contribution, Investigation, Report, Timestamp},
    proposal::Proposal,
    refusal::{Refusal, check_text},
    source::{
        Span, trimmed,
        words::{capitalised, is_yes_or_no, quoted, spelling},
    },
};

/// A proposal for some words, and what else they change.
#[derive(Default)]
pub(super) struct Filed {
    pub proposal: Proposal,
    pub changes: Vec<Change>,
}

impl From<Vec<Change>> for Filed {
    fn from(changes: Vec<Change>) -> Self {
        Self { proposal: Proposal::default(), changes }
    }
}

impl Filed {
    pub fn of(investigation: &Investigation, said: &Contribution, items: &[Item]) -> Self {
        Self { proposal: filing::propose(investigation, said, items), changes: Vec::new() }
    }

    pub fn apply(self, investigation: &mut Investigation, at: Timestamp) -> Result<(), Refusal> {
        self.apply_with(investigation, Report::default(), at)
    }

    pub fn apply_with(self, investigation: &mut Investigation, report: Report, at: Timestamp) -> Result<(), Refusal> {
        let verdict = apply(investigation, self.proposal, Extras { changes: self.changes, report }, at);
        if verdict.accepted() { Ok(()) } else { Err(Refusal::Rejected(verdict.violations)) }
    }
}

/// The investigation after `action`, or nothing if it is not an action of this kind.
pub(super) fn perform(
    before: &Investigation,
    action: &Action,
    at: Timestamp,
) -> Option<Result<Investigation, Refusal>> {
    let graph = before.graph();
    if let Action::Answer { unknown, polarity } = action
        && let Some(settled) = graph.node(unknown).filter(|node| is_settled_in_words(graph, node))
    {
        let cause = Cause::Acted { summary: format!("Taken as a {}", polarity.name()), node: Some(unknown.clone()) };
        let changes = vec![Change::update(settled, |node| node.polarity = Some(*polarity)), Change::Focus(None)];
        let mut after = before.clone();
        return Some(after.commit(Batch { cause, changes, report: None }, at).map(|()| after).map_err(Refusal::from));
    }
    let (text, answering) = words_of(graph, action)?;
    Some(check_text(&text).and_then(|()| {
        let mut after = before.clone();
        let said = after.say(&text, answering, at);
        file(&mut after, &said, action, at).map(|()| after)
    }))
}

fn is_settled_in_words(graph: &Graph, node: &Node) -> bool {
    graph.is_evidence(node) && node.value.as_deref().is_some_and(|value| !is_yes_or_no(&spelling(value)))
}

/// The words that an action brings, and the question that they answer.
pub(super) fn words_of(graph: &Graph, action: &Action) -> Option<(String, Option<Asked>)> {
    let asked = |topic, text: &str| Some(Asked { topic, text: text.into() });
    Some(match action {
        Action::Add { text, .. } | Action::GiveReason(text) => (text.clone(), None),
        Action::Edit { node, text } => (text.clone(), asked(Topic::Correction(node.clone()), "Your correction")),
        Action::Split { unknown, questions } => {
            (questions.join("\n"), asked(Topic::Correction(unknown.clone()), "Split into"))
        }
        Action::Answer { unknown, polarity } => {
            (capitalised(polarity.name()), asked(Topic::Unknown(unknown.clone()), graph.label(unknown)))
        }
        Action::Report { explanation, result } => {
            let question = graph.node(explanation).map(trial::question).unwrap_or_default();
            (capitalised(result.name()), asked(Topic::Trial(explanation.clone()), &question))
        }
        Action::Fill { cell, text } => {
            let heading = format!("{}, for {}", cell.row.name(), quoted(graph.label(&cell.option)));
            (text.clone(), asked(Topic::Cell(cell.clone()), &heading))
        }
        _ => return None,
    })
}

/// Files the unread words as those of `action`.
pub(super) fn file(
    investigation: &mut Investigation,
    said: &Contribution,
    action: &Action,
    at: Timestamp,
) -> Result<(), Refusal> {
    let graph = investigation.graph();
    let filed = match action {
        Action::Fill { cell, .. } => return typed::fill(investigation, said, cell, at),
        Action::Add { meaning, .. } => {
            let items = vec![Item { span: said.whole(), meaning: meaning.clone() }];
            Filed::of(investigation, said, &filing::with_figures(graph, said, items))
        }
        Action::Edit { node, .. } => restate::edit(investigation, said, live(graph, node)?)?,
        Action::Split { unknown, .. } => split(investigation, said, live(graph, unknown)?)?,
        Action::Answer { unknown, polarity } => {
            let unknown = live(graph, unknown)?;
            let takes_one = unknown.kind == Kind::Unknown && !graph.is_decision(unknown) && !unknown.asks_for_clues();
            require(takes_one, "That is not a yes-or-no question.")?;
            search::settle(investigation, unknown, said, *polarity).into()
        }
        Action::Report { explanation, result } => {
            search::report(investigation, live(graph, explanation)?, said, *result)?.into()
        }
        Action::GiveReason(_) => reason(investigation, said)?,
        plain => super::plan(investigation, plain)?.changes.into(),
    };
    filed.apply(investigation, at)
}

fn reason(investigation: &Investigation, said: &Contribution) -> Result<Filed, Refusal> {
    let ending = investigation.graph().ending(Inquiry::Choice).filter(|it| !it.outcome.nodes().is_empty());
    let mut ending = ending.ok_or(Refusal::NotPossible("Choose an option first."))?.clone();
    let mut filed = Filed::of(investigation, said, &[Item::fact(said.whole(), None)]);
    let reason = filed.proposal.added_nodes[0].id.clone();
    filed.proposal.added_edges = vec![Edge::new(&reason, Relationship::Favours, &ending.outcome.nodes()[0])];
    ending.reasoning.insert(0, format!("Your reason: {}.", quoted(&said.text)));
    ending.rested_on.push(reason);
    filed.changes.push(Change::End(ending));
    Ok(filed)
}

fn split(investigation: &Investigation, said: &Contribution, unknown: &Node) -> Result<Filed, Refusal> {
    let graph = investigation.graph();
    require(graph.is_unsettled(unknown), "Only an open question can be split.")?;
    let mut start = 0;
    let lines = said.text.split_inclusive('\n').map(|line| {
        start += line.len();
        trimmed(&said.text, start - line.len()..start)
    });
    let doubt = |span: Span| Item {
        meaning: Meaning::Doubt { question: said.text[span.clone()].into(), why: String::new() },
        span,
    };
    let items: Vec<_> = lines.filter(|span| !span.is_empty()).map(doubt).collect();
    require(items.len() > 1, "Write at least two questions to split it into.")?;
    let mut proposal = filing::propose(investigation, said, &items);
    for part in &proposal.added_nodes {
        let dependants = graph.pointing_to(&unknown.id, Relationship::DependsOn);
        proposal.added_edges.extend(dependants.map(|node| Edge::new(&node.id, Relationship::DependsOn, &part.id)));
        proposal.added_edges.push(Edge::new(&part.id, Relationship::Replaces, &unknown.id));
    }
    Ok(Filed { proposal, changes: vec![Change::update(unknown, |node| node.status = Status::Superseded)] })
}
