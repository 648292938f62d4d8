//! Writes the shared log. Every value is built afresh, field by field, so a new field or kind of change does not
//! compile until it is given a place here.

mod ending;
mod node;
mod topic;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{
    GAP,
    cuts::{Cuts, is_a_name},
    receipt_of, replayed,
    struck::Struck,
    words::{Author, Words},
};
use crate::{
    NodeId,
    graph::{Cell, Change, Chore, Confirmation, Edge, Finding, Inquiry, Job, Kind, Rate, Reading},
    log::{Batch, Cause, Contribution, Entry, Event, Investigation},
    source::Source,
    understanding::Projection,
};

pub(super) fn investigation(struck: &Struck, cuts: &Cuts) -> Investigation {
    let original = struck.original;
    let mut copier = Copier {
        struck,
        cuts,
        words: Words::default(),
        log: Vec::new(),
        wordings: HashMap::new(),
        altered: HashSet::new(),
        hidden_sums: HashSet::new(),
        reopenings: HashMap::new(),
        reworked: HashMap::new(),
    };
    for change in original.entries().filter_map(|entry| entry.batch()).flat_map(|batch| &batch.changes) {
        if let Change::Reopen(inquiry) = change {
            *copier.reopenings.entry(*inquiry).or_default() += 1;
        }
    }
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
    // Prose for exactly this evidence has no fingerprint of any other. But a sentence may have been kept from a time when
    // the adviser had other words in view, and code's wording stands in for one that could have borrowed from them.
    if let Some(prose) = original.prose(&Projection::of(shared.graph()).revision()) {
        let mut prose = prose.clone();
        prose.sentences.retain(|it| !it.plain && copier.words.was_always_safe(&it.text));
        shared.narrate(prose, shared.log().last().map_or(0, |entry| entry.at));
    }
    shared
}

struct Copier<'a> {
    struck: &'a Struck<'a>,
    cuts: &'a Cuts<'a>,
    words: Words,
    log: Vec<Entry>,
    /// How each label and value of a node is shared.
    wordings: HashMap<(&'a NodeId, &'a str), String>,
    /// The nodes that, at this point of the log, say less than they did.
    altered: HashSet<&'a NodeId>,
    /// The figures that counted at this point, and whose amounts are not shared.
    hidden_sums: HashSet<&'a NodeId>,
    /// How often each inquiry is yet to be reopened.
    reopenings: HashMap<Inquiry, usize>,
    reworked: HashMap<Inquiry, ending::Reworked>,
}

impl<'a> Copier<'a> {
    /// What the person typed and left standing is public, as are their options and sums, and what stands of a fixture.
    fn allow_what_stands(&mut self) {
        let Struck { original, graph, .. } = self.struck;
        for said in original.contributions() {
            let text = self.cuts.cuts.get(&said.id).map_or(&said.text, |cut| &cut.text);
            text.split(GAP).for_each(|part| self.words.allow(part));
        }
        let imported = original.entries().filter_map(|entry| entry.batch()).filter(|it| it.cause == Cause::Imported);
        for change in imported.flat_map(|batch| &batch.changes) {
            match change {
                Change::AddFinding(it) if graph.finding(&it.id).is_some() => self.words.allow(&it.text),
                Change::AddNode(node) if node.kind != Kind::State && self.struck.stands(node, |it| &it.label) => {
                    let value = node.value.iter().filter(|_| self.struck.stands(node, |it| &it.value));
                    value.chain([&node.label]).for_each(|text| self.words.allow(text));
                }
                _ => {}
            }
        }
        for option in graph.of_kind(Kind::Option).filter(|it| it.sources.iter().any(|source| is_a_name(it, source))) {
            option.label.split(char::is_numeric).for_each(|words| self.words.allow(words));
        }
        for sum in
            graph.nodes().filter(|it| it.is_live() && it.kind != Kind::Unknown).filter_map(|node| node.amount.as_ref())
        {
            self.words.allow(&sum.to_string());
        }
    }

    fn contribution(&mut self, Contribution { id, text, answering }: &Contribution) -> Contribution {
        let answering = answering.as_ref().and_then(|asked| self.asked(asked));
        let cut = self.cuts.cuts.get(id);
        cut.iter().flat_map(|cut| cut.parts()).for_each(|part| self.words.hide(&text[part.clone()]));
        Contribution { id: id.clone(), text: cut.map_or(text, |cut| &cut.text).clone(), answering }
    }

    fn batch(&mut self, Batch { cause, changes, report }: &'a Batch) -> Batch {
        changes.iter().filter_map(Change::written).for_each(|node| self.hide_what_has_no_span(node, cause));
        let read = if let Cause::Read(id) = cause { self.struck.original.contribution(id) } else { None };
        let copied = changes.iter().filter_map(|change| self.change(change, read)).collect();
        for change in changes {
            if let Change::RetractContribution(id) = change {
                self.words.put_away(self.struck.original.contribution(id).map_or("", |said| &said.text));
            }
        }
        let cause = match cause {
            Cause::Acted { summary, node } => Cause::Acted { summary: summary.clone(), node: self.some_id(node) },
            Cause::Imported | Cause::Read(_) | Cause::Suggested => cause.clone(),
        };
        Batch { cause, changes: copied, report: report.as_deref().map(receipt_of) }
    }

    fn change(&mut self, change: &'a Change, read: Option<&Contribution>) -> Option<Change> {
        let graph = self.struck.graph;
        let is_cut = read.is_some_and(|said| self.cuts.cuts.contains_key(&said.id));
        Some(match change {
            Change::SetStatement(statement) => Change::SetStatement(self.statement(statement, read)),
            Change::AddNode(node) => Change::AddNode(Arc::new(self.node(node))),
            Change::UpdateNode(node) => Change::UpdateNode(Arc::new(self.node(node))),
            Change::AddEdge(edge) => Change::AddEdge(self.edge(edge)),
            Change::RemoveEdge(edge) => Change::RemoveEdge(self.edge(edge)),
            Change::AddFinding(it) => Change::AddFinding(Arc::new(self.finding(graph.finding(&it.id)?))),
            Change::RemoveFinding(id) => Change::RemoveFinding(graph.finding(id)?.id.clone()),
            Change::Focus(node) => Change::Focus(self.some_id(node)),
            Change::Hold(topic) => Change::Hold(self.topic(topic)?.0),
            Change::MarkEmpty(cell) => Change::MarkEmpty(Cell::new(&self.id(&cell.option), cell.row)),
            Change::UnmarkEmpty(cell) => Change::UnmarkEmpty(Cell::new(&self.id(&cell.option), cell.row)),
            Change::MarkAsked(topic) => Change::MarkAsked(self.topic(topic)?.0),
            Change::UnmarkAsked(topic) => Change::UnmarkAsked(self.topic(topic)?.0),
            Change::AddConfirmation(waiting) => Change::AddConfirmation(self.confirmation(waiting)?),
            Change::RemoveConfirmation(waiting) => Change::RemoveConfirmation(self.confirmation(waiting)?),
            Change::SetHorizon(Some(months)) if is_cut && graph.horizon_months() != Some(*months) => return None,
            Change::SetRate(rate) | Change::RemoveRate(rate) if !graph.rates().contains(rate) => return None,
            Change::SetRate(_) if read.is_some_and(|said| graph.is_retracted(&said.id)) => return None,
            Change::SetRate(rate) => Change::SetRate(self.rate(rate)?),
            Change::RemoveRate(rate) => Change::RemoveRate(self.rate(rate)?),
            Change::Done(chore) => Change::Done(match chore {
                Chore::Test(node) => Chore::Test(self.id(node)),
                Chore::Weigh(node) => Chore::Weigh(self.id(node)),
                // A fingerprint would let a guess at what the adviser was shown be checked.
                Chore::Advise { job, inputs: _ } => Chore::Advise {
                    job: if let Job::Examine(node) = job { Job::Examine(self.id(node)) } else { job.clone() },
                    inputs: String::new(),
                },
                Chore::Screen(_) | Chore::Explain | Chore::Draft(_) => chore.clone(),
            }),
            Change::End(ending) => Change::End(self.ending(ending)),
            Change::Reopen(inquiry) => {
                self.reopenings.entry(*inquiry).and_modify(|to_come| *to_come -= 1);
                change.clone()
            }
            Change::RetractContribution(_)
            | Change::SetHorizon(_)
            | Change::SeekCause
            | Change::SetAim(_)
            | Change::NoteDanger => change.clone(),
        })
    }

    /// The statement is a copy of the opening or of a correction to it, unless it came with a fixture.
    fn statement(&mut self, statement: &str, read: Option<&Contribution>) -> String {
        match read.filter(|said| said.text.trim() == statement) {
            Some(said) => self.cuts.cuts.get(&said.id).map_or(statement, |cut| cut.text.trim()).into(),
            None if statement == self.struck.graph.statement() => self.words.blank(statement, Author::Model),
            None => GAP.into(),
        }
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
            _ if self.struck.graph.is_retracted(&source.contribution_id) => return None,
            Reading::Settles(polarity) => Reading::Settles(*polarity),
            Reading::ContradictedBy(other) => Reading::ContradictedBy(self.id(other)),
            Reading::RuledOutBy(other) => Reading::RuledOutBy(self.id(other)),
        };
        Some(Confirmation { node_id: self.id(node_id), reading, source: self.source(source) })
    }

    fn rate(&mut self, Rate { from, to, factor }: &Rate) -> Option<Rate> {
        Some(Rate { from: self.unit(from)?, to: self.unit(to)?, factor: *factor })
    }

    fn edge(&self, Edge { from, to, relationship }: &Edge) -> Edge {
        Edge { from: self.id(from), to: self.id(to), relationship: *relationship }
    }

    fn id(&self, id: &NodeId) -> NodeId {
        self.struck.renamed.get(id).unwrap_or(id).clone()
    }

    fn some_id(&self, id: &Option<NodeId>) -> Option<NodeId> {
        id.as_ref().map(|id| self.id(id))
    }

    fn ids(&self, ids: &[NodeId]) -> Vec<NodeId> {
        ids.iter().map(|id| self.id(id)).collect()
    }
}
