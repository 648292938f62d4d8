//! Takes what was taken back out of one entry. Every match here is exhaustive, so a new kind of change cannot slip by.

use std::sync::Arc;

use super::{GAP, taken::Taken};
use crate::{
    NodeId,
    graph::{Change, Chore, Confirmation, Ending, Finding, Node, Outcome, Reading, Status, Topic},
    log::{Cause, Entry, Event},
    source::{Asked, Contribution, Source},
};

const QUESTION_GONE: &str = "[A question about something that was taken back]";
const REASONING_GONE: &str = "The reasoning of the time is left out, since it drew on something later taken back.";

/// `place` counts the entries that count. Prose is dropped, since it retells the evidence in words of its own.
pub(super) fn entry(taken: &Taken, place: usize, mut entry: Entry) -> Option<Entry> {
    let rewriter = Rewriter { taken, is_exposed: taken.until.is_some_and(|until| place <= until) };
    match &mut entry.event {
        Event::Said(said) => rewriter.contribution(said),
        Event::Changed(batch) => {
            match &mut batch.cause {
                Cause::Acted { summary: _, node } => rewriter.rename(node),
                Cause::Imported | Cause::Read(_) | Cause::Suggested => {}
            }
            batch.changes.retain(|change| !rewriter.is_dropped(change));
            batch.changes.iter_mut().for_each(|change| rewriter.change(change));
        }
        Event::Narrated(_) | Event::Undone | Event::Redone => return None,
    }
    Some(entry)
}

struct Rewriter<'a> {
    taken: &'a Taken<'a>,
    /// Whether the entry was written before the last retraction.
    is_exposed: bool,
}

impl Rewriter<'_> {
    fn contribution(&self, said: &mut Contribution) {
        if let Some(cut) = self.taken.cuts.get(&said.id) {
            said.text.clone_from(&cut.text);
        }
        if let Some(asked) = &mut said.answering {
            self.asked(asked);
        }
    }

    fn asked(&self, Asked { topic, text }: &mut Asked) {
        let tells = match &*topic {
            Topic::Unknown(id) => self.taken.nodes.contains_key(id),
            Topic::Confirm(id) | Topic::Figure(id) => self.is_tainted([id]),
            Topic::Conflict { earlier, later } => self.is_tainted([earlier, later]),
            Topic::Horizon | Topic::Rate { .. } | Topic::Sufficiency => self.is_exposed && self.taken.was_compared,
            Topic::Correction(_) => false,
        };
        *text = if tells { QUESTION_GONE.into() } else { self.taken.phrases.blank(text) };
        self.topic(topic);
    }

    fn is_dropped(&self, change: &Change) -> bool {
        matches!(change, Change::AddFinding(finding) if self.taken.findings.contains(&finding.id))
            || matches!(change, Change::RemoveFinding(id) if self.taken.findings.contains(id))
    }

    fn change(&self, change: &mut Change) {
        match change {
            Change::SetStatement(statement) => *statement = self.statement(statement),
            Change::AddNode(node) | Change::UpdateNode(node) => *node = Arc::new(self.node(node)),
            Change::AddEdge(edge) | Change::RemoveEdge(edge) => self.rename([&mut edge.from, &mut edge.to]),
            Change::AddFinding(finding) => self.finding(Arc::make_mut(finding)),
            Change::Focus(node) => self.rename(node),
            Change::MarkAsked(topic) | Change::UnmarkAsked(topic) => self.topic(topic),
            Change::AddConfirmation(waiting) | Change::RemoveConfirmation(waiting) => self.confirmation(waiting),
            Change::Done(Chore::Test(node) | Chore::Weigh(node)) => self.rename([node]),
            Change::End(ending) => self.ending(ending),
            Change::Done(Chore::Screen(_) | Chore::Explain | Chore::Draft(_))
            | Change::RemoveFinding(_)
            | Change::RetractContribution(_)
            | Change::SetHorizon(_)
            | Change::SetRate(_)
            | Change::SeekCause
            | Change::NoteDanger
            | Change::Reopen(_) => {}
        }
    }

    /// The statement is a copy of the opening, or of a correction to it.
    fn statement(&self, statement: &str) -> String {
        let copied = self.taken.investigation.contributions().find(|said| said.text.trim() == statement);
        let cut = copied.and_then(|said| self.taken.cuts.get(&said.id));
        cut.map_or_else(|| self.taken.phrases.blank(statement), |cut| cut.text.trim().to_owned())
    }

    fn node(&self, node: &Node) -> Node {
        if let Some(id) = self.taken.nodes.get(&node.id) {
            // An empty node keeps the node's place, so that the steps around it fold and read as they did.
            let held = node.sources.iter().filter(|source| self.taken.span(source).is_some());
            let sources = held.map(|source| self.source(source)).collect();
            return Node { sources, ..Node::new(id.clone(), node.kind, Status::Retracted, GAP) };
        }
        let blank = |text: &String| self.taken.phrases.blank(text);
        let is_answer_gone = self.taken.has_retracted_value(node);
        let label = self.wording(&node.label, node);
        Node {
            id: node.id.clone(),
            kind: node.kind,
            status: node.status,
            added: node.added.iter().filter(|words| label == node.label || label.contains(*words)).cloned().collect(),
            label,
            description: blank(&node.description),
            origin: node.origin,
            value: node.value.as_ref().map(|value| if is_answer_gone { GAP.into() } else { self.wording(value, node) }),
            polarity: node.polarity.filter(|_| !is_answer_gone),
            sources: node.sources.iter().map(|source| self.source(source)).collect(),
            question: node.question.as_ref().map(blank),
            check: node.check.as_ref().map(blank),
            parked: node.parked,
            amount: node.amount.clone(),
            role: node.role,
            flagged: node.flagged,
        }
    }

    /// Wording that was lifted from a quote loses what the quote loses.
    fn wording(&self, wording: &str, node: &Node) -> String {
        let lifted = node.sources.iter().find_map(|source| {
            let cut = self.taken.cuts.get(&source.contribution_id)?;
            let span = self.taken.span_of(wording, source).filter(|span| cut.touches(span))?;
            Some(cut.text[cut.moved(&span)].to_owned())
        });
        lifted.unwrap_or_else(|| self.taken.phrases.blank(wording))
    }

    fn source(&self, source: &Source) -> Source {
        let (quote, start) = match (self.taken.span(source), self.taken.cuts.get(&source.contribution_id)) {
            (Some(span), Some(cut)) => (cut.text[cut.moved(&span)].to_owned(), Some(cut.moved(&span).start)),
            (Some(_), None) => (source.quote.clone(), source.start),
            (None, _) => (self.taken.phrases.blank(&source.quote), None),
        };
        Source { contribution_id: source.contribution_id.clone(), quote, start }
    }

    fn finding(&self, Finding { id: _, text, contribution_id, start, answers, hedged: _, node_ids }: &mut Finding) {
        let quoted = Source { contribution_id: contribution_id.clone(), quote: text.clone(), start: *start };
        Source { quote: *text, start: *start, .. } = self.source(&quoted);
        *answers = answers.as_deref().map(|question| self.taken.phrases.blank(question));
        self.rename(node_ids);
    }

    fn topic(&self, topic: &mut Topic) {
        match topic {
            Topic::Unknown(id) | Topic::Confirm(id) | Topic::Figure(id) | Topic::Correction(id) => self.rename([id]),
            Topic::Conflict { earlier, later } => self.rename([earlier, later]),
            Topic::Horizon | Topic::Rate { .. } | Topic::Sufficiency => {}
        }
    }

    fn confirmation(&self, Confirmation { node_id, reading, source }: &mut Confirmation) {
        match reading {
            Reading::ContradictedBy(other) | Reading::RuledOutBy(other) => self.rename([other]),
            Reading::Settles(polarity) if self.taken.investigation.graph().is_retracted(&source.contribution_id) => {
                *polarity = None;
            }
            Reading::Settles(_) => {}
        }
        self.rename([node_id]);
        *source = self.source(source);
    }

    /// Recorded reasoning holds sums, from which a figure could be worked out, so blanking words is not enough.
    fn ending(&self, Ending { outcome, leaning, reasoning, rested_on, still_unknown }: &mut Ending) {
        *reasoning = if self.is_tainted(&*rested_on) || (self.is_exposed && self.taken.was_compared) {
            vec![REASONING_GONE.into()]
        } else {
            reasoning.iter().map(|sentence| self.taken.phrases.blank(sentence)).collect()
        };
        match outcome {
            Outcome::Chose(option) => self.rename([option]),
            Outcome::CauseFound(causes) | Outcome::BestGuess(causes) => self.rename(causes),
            Outcome::NoDecision | Outcome::NotEstablished => {}
        }
        self.rename(leaning.iter_mut().chain(rested_on).chain(still_unknown));
    }

    fn is_tainted<'b>(&self, ids: impl IntoIterator<Item = &'b NodeId>) -> bool {
        self.is_exposed && ids.into_iter().any(|id| self.taken.tainted.contains(id))
    }

    fn rename<'b>(&self, ids: impl IntoIterator<Item = &'b mut NodeId>) {
        for id in ids {
            if let Some(new) = self.taken.nodes.get(&*id) {
                id.clone_from(new);
            }
        }
    }
}
