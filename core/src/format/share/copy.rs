//! Writes the shared log. Every value is built afresh, field by field, so a new field or kind of change does not
//! compile until it is given a place here.

use std::{collections::HashSet, sync::Arc};

use super::{
    GAP,
    cuts::{Cuts, is_a_name},
    receipt_of, replayed,
    withdrawn::Withdrawn,
    words::{Author, Words},
};
use crate::{
    NodeId,
    action::{Action, plan},
    graph::{
        Change, Chore, Confirmation, Edge, Ending, Finding, Kind, Node, Origin, Outcome, Rate, Reading, Role, Status,
        Topic,
    },
    log::{Batch, Cause, Entry, Event, Investigation},
    quantity::Unit,
    source::{Asked, Contribution, Source},
    understanding::Projection,
};

const QUESTION_GONE: &str = "[A question about something that was taken back]";
const REASONS_GONE: &str = "Reasons that drew on something later taken back or edited are left out.";

pub(super) fn investigation(withdrawn: &Withdrawn, cuts: &Cuts) -> Investigation {
    let original = withdrawn.original;
    let mut copier = Copier {
        withdrawn,
        cuts,
        words: Words::default(),
        log: Vec::new(),
        altered: HashSet::new(),
        hidden_sums: HashSet::new(),
    };
    copier.allow_what_stands();
    for entry in original.entries() {
        let event = match &entry.event {
            Event::Said(said) => Event::Said(copier.contribution(said)),
            Event::Changed(batch) => Event::Changed(copier.batch(batch)),
            Event::Narrated(_) | Event::Undone | Event::Redone => continue,
        };
        copier.log.push(Entry { at: entry.at, step: entry.step, event });
    }
    let mut shared = replayed(copier.log, original.name.clone().filter(|name| copier.words.was_always_safe(name)));
    // Prose for exactly this evidence was written from nothing else, so it is safe whenever it was written.
    if let Some(prose) = original.prose(&Projection::of(shared.graph()).revision()) {
        shared.narrate(prose.clone(), shared.log().last().map_or(0, |entry| entry.at));
    }
    shared
}

struct Copier<'a> {
    withdrawn: &'a Withdrawn<'a>,
    cuts: &'a Cuts<'a>,
    words: Words,
    log: Vec<Entry>,
    /// The nodes that, at this point of the log, say less than they did.
    altered: HashSet<&'a NodeId>,
    /// The figures that counted at this point, and whose amounts are not shared.
    hidden_sums: HashSet<&'a NodeId>,
}

impl<'a> Copier<'a> {
    /// What the person typed and left standing is public, as are their options and sums, and what stands of a fixture.
    fn allow_what_stands(&mut self) {
        let Withdrawn { original, graph, .. } = self.withdrawn;
        for said in original.contributions() {
            let text = self.cuts.cuts.get(&said.id).map_or(&said.text, |cut| &cut.text);
            text.split(GAP).for_each(|part| self.words.allow(part));
        }
        let imported = original.entries().filter_map(|entry| entry.batch()).filter(|it| it.cause == Cause::Imported);
        for change in imported.flat_map(|batch| &batch.changes) {
            match change {
                Change::AddFinding(it) if graph.finding(&it.id).is_some() => self.words.allow(&it.text),
                Change::AddNode(node) if node.kind != Kind::State && self.withdrawn.stands(node, |it| &it.label) => {
                    let value = node.value.iter().filter(|_| self.withdrawn.stands(node, |it| &it.value));
                    value.chain([&node.label]).for_each(|text| self.words.allow(text));
                }
                _ => {}
            }
        }
        for option in graph.of_kind(Kind::Option).filter(|it| it.sources.iter().any(|source| is_a_name(it, source))) {
            option.label.split(char::is_numeric).for_each(|words| self.words.allow(words));
        }
        for sum in graph.nodes().filter(|node| node.is_live()).filter_map(|node| node.amount.as_ref()) {
            self.words.allow(&sum.to_string());
        }
    }

    fn contribution(&mut self, Contribution { id, text, answering }: &Contribution) -> Contribution {
        let answering = answering.as_ref().and_then(|asked| self.asked(asked));
        let cut = self.cuts.cuts.get(id);
        cut.iter().flat_map(|cut| cut.parts()).for_each(|part| self.words.hide(&text[part.clone()]));
        Contribution { id: id.clone(), text: cut.map_or(text, |cut| &cut.text).clone(), answering }
    }

    fn asked(&mut self, Asked { topic, text }: &Asked) -> Option<Asked> {
        let (author, about) = match topic {
            Topic::Unknown(id) => (Author::Model, vec![id]),
            Topic::Confirm(id) | Topic::Figure(id) => (Author::Code, vec![id]),
            Topic::Conflict { earlier, later } => (Author::Code, vec![earlier, later]),
            Topic::Horizon | Topic::Rate { .. } | Topic::Sufficiency | Topic::Correction(_) => (Author::Code, vec![]),
        };
        let is_safe = self.words.is_safe(text, author) && !about.iter().any(|id| self.altered.contains(id));
        Some(Asked { topic: self.topic(topic)?, text: if is_safe { text } else { QUESTION_GONE }.into() })
    }

    fn batch(&mut self, Batch { cause, changes, report }: &'a Batch) -> Batch {
        changes.iter().filter_map(Change::written).for_each(|node| self.hide_what_has_no_span(node, cause));
        let read = if let Cause::Read(id) = cause { self.withdrawn.original.contribution(id) } else { None };
        let copied = changes.iter().filter_map(|change| self.change(change, read)).collect();
        for change in changes {
            if let Change::RetractContribution(id) = change {
                self.words.put_away(self.withdrawn.original.contribution(id).map_or("", |said| &said.text));
            }
        }
        let cause = match cause {
            Cause::Acted { summary, node } => Cause::Acted { summary: summary.clone(), node: self.some_id(node) },
            Cause::Imported | Cause::Read(_) | Cause::Suggested => cause.clone(),
        };
        Batch { cause, changes: copied, report: report.as_deref().map(receipt_of) }
    }

    /// Hides the withdrawn words of a node that are in no contribution.
    fn hide_what_has_no_span(&mut self, node: &Node, cause: &Cause) {
        let label = Some(&node.label).filter(|_| !self.withdrawn.stands(node, |it| &it.label));
        let value = node.value.as_ref().filter(|_| !self.withdrawn.stands(node, |it| &it.value));
        if *cause == Cause::Imported {
            label.into_iter().chain(value).for_each(|text| self.words.hide(text));
        } else if let (Some(name), Kind::Option | Kind::Explanation) = (label, node.kind) {
            self.words.hide_name(name);
        }
        if let Some(sum) = node.amount.as_ref().filter(|_| !self.withdrawn.stands(node, |it| &it.amount)) {
            [sum.low, sum.high].iter().for_each(|value| self.words.hide(&value.to_string()));
        }
    }

    fn change(&mut self, change: &'a Change, read: Option<&Contribution>) -> Option<Change> {
        let graph = self.withdrawn.graph;
        Some(match change {
            Change::SetStatement(statement) => Change::SetStatement(self.statement(statement, read)),
            Change::AddNode(node) => Change::AddNode(Arc::new(self.node(node))),
            Change::UpdateNode(node) => Change::UpdateNode(Arc::new(self.node(node))),
            Change::AddEdge(edge) => Change::AddEdge(self.edge(edge)),
            Change::RemoveEdge(edge) => Change::RemoveEdge(self.edge(edge)),
            Change::AddFinding(it) => Change::AddFinding(Arc::new(self.finding(graph.finding(&it.id)?))),
            Change::RemoveFinding(id) => Change::RemoveFinding(graph.finding(id)?.id.clone()),
            Change::Focus(node) => Change::Focus(self.some_id(node)),
            Change::MarkAsked(topic) => Change::MarkAsked(self.topic(topic)?),
            Change::UnmarkAsked(topic) => Change::UnmarkAsked(self.topic(topic)?),
            Change::AddConfirmation(waiting) => Change::AddConfirmation(self.confirmation(waiting)?),
            Change::RemoveConfirmation(waiting) => Change::RemoveConfirmation(self.confirmation(waiting)?),
            Change::SetHorizon(_) | Change::SetRate(_) if read.is_some_and(|it| graph.is_retracted(&it.id)) => {
                return None;
            }
            Change::SetRate(Rate { from, to, factor }) => {
                Change::SetRate(Rate { from: self.unit(from)?, to: self.unit(to)?, factor: *factor })
            }
            Change::Done(chore) => Change::Done(match chore {
                Chore::Test(node) => Chore::Test(self.id(node)),
                Chore::Weigh(node) => Chore::Weigh(self.id(node)),
                Chore::Screen(_) | Chore::Explain | Chore::Draft(_) => chore.clone(),
            }),
            Change::End(ending) => Change::End(self.ending(ending)),
            Change::RetractContribution(_)
            | Change::SetHorizon(_)
            | Change::SeekCause
            | Change::NoteDanger
            | Change::Reopen(_) => change.clone(),
        })
    }

    /// The statement is a copy of the opening or of a correction to it, unless it came with a fixture.
    fn statement(&mut self, statement: &str, read: Option<&Contribution>) -> String {
        match read.filter(|said| said.text.trim() == statement) {
            Some(said) => self.cuts.cuts.get(&said.id).map_or(statement, |cut| cut.text.trim()).into(),
            None if statement == self.withdrawn.graph.statement() => self.words.blank(statement, Author::Model),
            None => GAP.into(),
        }
    }

    /// A node that was taken back is left empty in its place, so that the steps around it fold and read as they did.
    fn node(&mut self, node: &'a Node) -> Node {
        let (withdrawn, now) = (self.withdrawn, self.withdrawn.present(node));
        let mut prose = |text: &Option<String>, stands: bool| {
            // The model's words are checked even if they are not shared, since later text may repeat them.
            let is_checked = stands || node.origin == Origin::Engine;
            text.clone().filter(|text| is_checked && self.words.is_safe(text, Author::Model) && stands)
        };
        let has_label = withdrawn.stands(node, |it| &it.label);
        prose(&Some(node.label.clone()).filter(|_| !has_label), false);
        let description = prose(&Some(node.description.clone()), withdrawn.stands(node, |it| &it.description));
        let question = prose(&node.question, withdrawn.stands(node, |it| &it.question));
        let check = prose(&node.check, withdrawn.stands(node, |it| &it.check));
        let label = if has_label { self.wording(&node.label, node) } else { GAP.into() };
        let has_value = withdrawn.stands(node, |it| &it.value);
        let value = node.value.as_ref().map(|value| if has_value { self.wording(value, node) } else { GAP.into() });
        let is_on_show = now.is_some_and(|now| now.is_live() && now.amount == node.amount);
        let has_sum = is_on_show || (label == node.label && withdrawn.stands(node, |it| &it.amount));
        let is_quoted = |source: &&Source| self.cuts.span(source).is_some() || withdrawn.stands(node, |it| &it.sources);
        let sources: Vec<_> = node.sources.iter().filter(is_quoted).collect();

        let counts = node.is_live() && node.amount.is_some() && node.role != Some(Role::Neither);
        let is_altered = label != node.label || value != node.value;
        for (set, is_in) in [(&mut self.hidden_sums, counts && !has_sum), (&mut self.altered, is_altered)] {
            _ = if is_in { set.insert(&node.id) } else { set.remove(&node.id) };
        }
        self.words.hides_sums = !self.hidden_sums.is_empty();
        Node {
            id: self.id(&node.id),
            kind: node.kind,
            status: now.map_or(Status::Retracted, |_| node.status),
            added: node.added.iter().filter(|words| label == node.label || label.contains(*words)).cloned().collect(),
            label,
            description: description.unwrap_or_default(),
            origin: node.origin,
            value: now.and(value),
            polarity: node.polarity.filter(|_| has_value && withdrawn.stands(node, |it| &it.polarity)),
            sources: sources.into_iter().map(|source| self.source(source)).collect(),
            question,
            check,
            parked: now.and(node.parked),
            amount: node.amount.clone().filter(|_| has_sum),
            role: now.and(node.role),
            flagged: now.is_some() && node.flagged,
        }
    }

    /// Wording that was lifted from a quote is lifted again from what is left of it.
    fn wording(&mut self, wording: &str, node: &Node) -> String {
        let mut lifted = node.sources.iter().rev().filter_map(|source| {
            Some((self.cuts.span_of(wording, source)?, self.cuts.cuts.get(&source.contribution_id)))
        });
        match lifted.next() {
            Some((span, Some(cut))) if cut.touches(&span) => cut.text[cut.moved(&span)].into(),
            Some(_) => wording.into(),
            None => self.words.blank(wording, Author::Model),
        }
    }

    fn source(&mut self, source: &Source) -> Source {
        let Source { contribution_id, quote, start } = source;
        let (quote, start) = match (self.cuts.span(source), self.cuts.cuts.get(contribution_id)) {
            (Some(span), Some(cut)) => (cut.text[cut.moved(&span)].into(), Some(cut.moved(&span).start)),
            (Some(_), None) => (quote.clone(), *start),
            (None, _) => (self.words.blank(quote, Author::Model), None),
        };
        Source { contribution_id: contribution_id.clone(), quote, start }
    }

    fn finding(
        &mut self,
        Finding { id, text, contribution_id, start, answers, hedged, node_ids }: &Finding,
    ) -> Finding {
        let quoted = Source { contribution_id: contribution_id.clone(), quote: text.clone(), start: *start };
        let Source { contribution_id, quote: text, start } = self.source(&quoted);
        let answers = answers.as_ref().map(|question| self.words.blank(question, Author::Model));
        Finding { id: id.clone(), text, contribution_id, start, answers, hedged: *hedged, node_ids: self.ids(node_ids) }
    }

    fn confirmation(&mut self, Confirmation { node_id, reading, source }: &Confirmation) -> Option<Confirmation> {
        let reading = match reading {
            _ if self.withdrawn.graph.is_retracted(&source.contribution_id) => return None,
            Reading::Settles(polarity) => Reading::Settles(*polarity),
            Reading::ContradictedBy(other) => Reading::ContradictedBy(self.id(other)),
            Reading::RuledOutBy(other) => Reading::RuledOutBy(self.id(other)),
        };
        Some(Confirmation { node_id: self.id(node_id), reading, source: self.source(source) })
    }

    fn ending(&mut self, ending: &Ending) -> Ending {
        let Ending { outcome, leaning, reasoning: _, rested_on, still_unknown } = ending;
        let outcome = match outcome {
            Outcome::Chose(option) => Outcome::Chose(self.id(option)),
            Outcome::CauseFound(causes) => Outcome::CauseFound(self.ids(causes)),
            Outcome::BestGuess(causes) => Outcome::BestGuess(self.ids(causes)),
            Outcome::NoDecision | Outcome::NotEstablished => outcome.clone(),
        };
        Ending {
            reasoning: self.reasoning(ending, &outcome),
            outcome,
            leaning: self.some_id(leaning),
            rested_on: self.ids(rested_on),
            still_unknown: self.ids(still_unknown),
        }
    }

    /// A reason drew on nothing withdrawn if the shared log gives it too. One that neither log gives was worded by an
    /// earlier release, and is checked as text. Only the last ending of each inquiry is worth the two replays.
    fn reasoning(&mut self, ending: &Ending, shared_outcome: &Outcome) -> Vec<String> {
        let inquiry = ending.outcome.inquiry();
        let changes = self.withdrawn.original.entries().filter_map(|entry| entry.batch()).flat_map(|it| &it.changes);
        let mut endings = changes.filter_map(|it| if let Change::End(ending) = it { Some(ending) } else { None });
        if !endings.rfind(|it| it.outcome.inquiry() == inquiry).is_some_and(|last| std::ptr::eq(last, ending)) {
            return Vec::new();
        }
        let before = self.withdrawn.original.entries().filter(|entry| !matches!(entry.event, Event::Narrated(_)));
        let then = reasons(before.take(self.log.len()).map(|entry| Entry::clone(entry)), &ending.outcome);
        let without = reasons(self.log.iter().cloned(), shared_outcome);
        let is_safe =
            |it: &&String| without.contains(*it) || (!then.contains(*it) && self.words.is_safe(it, Author::Code));
        let mut kept: Vec<_> = ending.reasoning.iter().filter(is_safe).cloned().collect();
        kept.extend((kept.len() < ending.reasoning.len()).then(|| REASONS_GONE.into()));
        kept
    }

    fn topic(&mut self, topic: &Topic) -> Option<Topic> {
        Some(match topic {
            Topic::Unknown(id) => Topic::Unknown(self.id(id)),
            Topic::Confirm(id) => Topic::Confirm(self.id(id)),
            Topic::Figure(id) => Topic::Figure(self.id(id)),
            Topic::Correction(id) => Topic::Correction(self.id(id)),
            Topic::Conflict { earlier, later } => Topic::Conflict { earlier: self.id(earlier), later: self.id(later) },
            Topic::Rate { from, to } => Topic::Rate { from: self.unit(from)?, to: self.unit(to)? },
            Topic::Horizon | Topic::Sufficiency => topic.clone(),
        })
    }

    /// A unit can be any word that the person counted in.
    fn unit(&mut self, unit: &Unit) -> Option<Unit> {
        self.words.is_safe(&unit.to_string(), Author::Model).then(|| unit.clone())
    }

    fn edge(&self, Edge { from, to, relationship }: &Edge) -> Edge {
        Edge { from: self.id(from), to: self.id(to), relationship: *relationship }
    }

    fn id(&self, id: &NodeId) -> NodeId {
        self.withdrawn.renamed.get(id).unwrap_or(id).clone()
    }

    fn some_id(&self, id: &Option<NodeId>) -> Option<NodeId> {
        id.as_ref().map(|id| self.id(id))
    }

    fn ids(&self, ids: &[NodeId]) -> Vec<NodeId> {
        ids.iter().map(|id| self.id(id)).collect()
    }
}

/// The reasons that this release would record for an outcome, after these entries.
fn reasons(entries: impl Iterator<Item = Entry>, outcome: &Outcome) -> HashSet<String> {
    let planned =
        plan(&replayed(entries, None), &Action::End(outcome.clone())).map(|it| it.changes).unwrap_or_default();
    planned
        .into_iter()
        .flat_map(|it| if let Change::End(ending) = it { ending.reasoning } else { Vec::new() })
        .collect()
}
