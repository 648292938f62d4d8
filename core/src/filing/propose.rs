//! Builds the Proposal for a filing.

use std::collections::HashSet;

use super::{Item, Meaning};
use crate::{
    NodeId,
    graph::{Confirmation, Edge, Graph, Kind, Line, Node, Origin, Polarity, Reading, Relationship, Role, Status},
    log::{Contribution, Investigation},
    proposal::{AnswerMeaning, MutationIntent, NodeUpdate, Proposal, ResolutionGuidance, SupportCategory},
    source::{Source, words},
};

/// Builds the proposal for a filing of `answer`.
pub fn propose(investigation: &Investigation, answer: &Contribution, items: &[Item]) -> Proposal {
    let graph = investigation.graph();
    let mut fresh = investigation.node_ids.fresh('n');
    let mut draft = Draft {
        graph,
        answer,
        fresh: &mut fresh,
        proposal: Proposal::default(),
        situation: graph.situation().or(graph.anchor()).map(|node| node.id.clone()).unwrap_or_default(),
        decision: graph.decision().map(|node| node.id.clone()),
        options: graph.of_kind(Kind::Option).map(|option| option.id.clone()).collect(),
    };
    if graph.is_empty() {
        draft.open();
    }
    // Figures need their options, and a statement that holds a figure needs no second node.
    let mut items: Vec<_> = items.iter().collect();
    items.sort_by_key(|item| match item.meaning {
        Meaning::Option { .. } => 0,
        Meaning::Figure { .. } | Meaning::Limit | Meaning::Goal => 1,
        Meaning::Conflicts { .. } => 3,
        _ => 2,
    });
    items.into_iter().for_each(|item| draft.file(item));
    draft.finish()
}

struct Draft<'a> {
    graph: &'a Graph,
    answer: &'a Contribution,
    fresh: &'a mut dyn FnMut() -> NodeId,
    proposal: Proposal,
    situation: NodeId,
    decision: Option<NodeId>,
    options: Vec<NodeId>,
}

impl Draft<'_> {
    /// Until someone says which sentence is the problem, the situation is all of the opening.
    fn open(&mut self) {
        let source = self.answer.cite(&self.answer.whole());
        self.situation =
            self.add(Kind::State, Status::Provisional, &words::shorten(&source.quote, 400), source).id.clone();
    }

    fn file(&mut self, item: &Item) {
        let source = self.answer.cite(&item.span);
        match &item.meaning {
            Meaning::Settles { unknown, polarity, sure: true } => self.update(unknown, source, Some(*polarity)),
            Meaning::Settles { unknown, polarity, sure: false } => {
                self.confirm(unknown, Reading::Settles(*polarity), source.clone());
                let said = self.statement(source, true);
                self.link(&said, Relationship::Supports, unknown);
            }
            Meaning::SameDoubt { unknown } => self.update(unknown, source, None),
            Meaning::Doubt { question, why } => {
                let node = self.add(Kind::Unknown, Status::Unknown, question, source);
                node.description =
                    Some(why.trim()).filter(|why| !why.is_empty()).unwrap_or("You raised this yourself.").into();
                node.question = Some(node.label.clone());
                let (id, anchor) = (node.id.clone(), self.decision.clone().unwrap_or(self.situation.clone()));
                self.link(&anchor, Relationship::DependsOn, &id);
            }
            Meaning::Fact { hedged, about } => {
                let said = self.statement(source, *hedged);
                self.link(&said, Relationship::Supports, &about.clone().unwrap_or(self.situation.clone()));
            }
            Meaning::Conflicts { earlier, sure } => {
                let later = self.statement(source.clone(), false);
                if *sure {
                    self.link(&later, Relationship::Contradicts, earlier);
                } else {
                    self.confirm(earlier, Reading::ContradictedBy(later), source);
                }
            }
            Meaning::Figure { amount, role, option, hedged, line } => {
                let is_limit = *role == Role::Limit || line.guess.is_some_and(|guess| guess.role() == Role::Limit);
                let kind = if is_limit { Kind::Constraint } else { Kind::Metric };
                let status = if *hedged { Status::Provisional } else { Status::Known };
                let node = self.add(kind, status, &source.quote.clone(), source);
                (node.amount, node.role) = (Some(amount.clone()), Some(*role));
                node.line = Some(line.clone()).filter(|line| *line != Line::default());
                let id = node.id.clone();
                if let Some(option) = option.and_then(|place| self.options.get(place)).cloned() {
                    self.link(&id, Relationship::AppliesTo, &option);
                }
            }
            Meaning::Option { label, added } => self.option(source, label, added),
            Meaning::Explanation { label, added } => {
                let node = self.add(Kind::Explanation, Status::Provisional, label, source);
                node.added.clone_from(added);
                let id = node.id.clone();
                self.link(&id, Relationship::Explains, &self.situation.clone());
            }
            Meaning::Goal => drop(self.add(Kind::Goal, Status::Known, &source.quote.clone(), source)),
            Meaning::Limit => drop(self.add(Kind::Constraint, Status::Known, &source.quote.clone(), source)),
        }
    }

    fn add(&mut self, kind: Kind, status: Status, label: &str, source: Source) -> &mut Node {
        let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
        self.proposal
            .added_nodes
            .push(Node { sources: vec![source], ..Node::new((self.fresh)(), kind, status, label) });
        self.proposal.added_nodes.last_mut().expect("a node was just added")
    }

    fn link(&mut self, from: &NodeId, relationship: Relationship, to: &NodeId) {
        self.proposal.added_edges.push(Edge::new(from, relationship, to));
    }

    fn confirm(&mut self, node: &NodeId, reading: Reading, source: Source) {
        self.proposal.to_confirm.push(Confirmation { node_id: node.clone(), reading, source });
    }

    /// The node that holds these words as a statement, added if there is none yet.
    fn statement(&mut self, source: Source, hedged: bool) -> NodeId {
        let held = self.proposal.added_nodes.iter().find(|node| node.is_evidence() && node.sources[0] == source);
        held.map(|node| node.id.clone()).unwrap_or_else(|| {
            let status = if hedged { Status::Provisional } else { Status::Known };
            self.add(Kind::Observation, status, &source.quote.clone(), source).id.clone()
        })
    }

    /// Adds words to an unknown. They resolve it if they come with an outcome.
    fn update(&mut self, unknown: &NodeId, source: Source, outcome: Option<Option<Polarity>>) {
        let updates = &mut self.proposal.updated_nodes;
        let place = updates.iter().position(|update| update.node_id == *unknown).unwrap_or_else(|| {
            let missing = Node::new(unknown.clone(), Kind::Unknown, Status::Unknown, "");
            let node = self.graph.node(unknown).unwrap_or(&missing);
            updates.push(NodeUpdate::of(node, node.status));
            updates.len() - 1
        });
        let update = &mut updates[place];
        update.sources.push(source);
        if let Some(polarity) = outcome {
            (update.new_status, update.polarity) = (Status::Resolved, polarity.or(update.polarity));
        }
    }

    fn option(&mut self, source: Source, label: &str, added: &[String]) {
        let decision = self.decision.clone().unwrap_or_else(|| {
            let node = self.add(Kind::Unknown, Status::Unknown, "Which option is best?", source.clone());
            node.description = "This is the choice that you have to make.".into();
            node.question = Some(node.label.clone());
            let id = node.id.clone();
            self.link(&self.situation.clone(), Relationship::DependsOn, &id);
            self.decision.insert(id).clone()
        });
        let status = if added.is_empty() { Status::Known } else { Status::Provisional };
        let option = self.add(Kind::Option, status, &words::capitalised(label.trim()), source);
        option.added = added.to_vec();
        let id = option.id.clone();
        self.link(&id, Relationship::ContainedIn, &decision);
        self.options.push(id);
    }

    /// Hangs loose nodes from the situation, and says what the proposal does.
    fn finish(self) -> Proposal {
        let mut proposal = self.proposal;
        let linked: HashSet<_> =
            proposal.added_edges.iter().flat_map(|edge| [edge.from.clone(), edge.to.clone()]).collect();
        let loose = proposal.added_nodes.iter().filter(|node| !linked.contains(&node.id) && node.id != self.situation);
        proposal.added_edges.extend(loose.map(|node| Edge::new(&node.id, Relationship::Supports, &self.situation)));
        proposal.mutation_intent = intents(&proposal).into_iter().map(|(intent, _)| intent).collect();
        proposal.mutation_intent.dedup();
        proposal.answer_meaning = meaning(&proposal);
        proposal
    }
}

/// What a proposal does, node by node.
pub fn intents(proposal: &Proposal) -> Vec<(MutationIntent, Option<NodeId>)> {
    let updates = proposal.updated_nodes.iter().map(|update| match update.new_status {
        Status::Resolved => (MutationIntent::ResolveExisting, &update.node_id),
        Status::Known | Status::Supported => (MutationIntent::AddEvidence, &update.node_id),
        _ => (MutationIntent::ReuseExisting, &update.node_id),
    });
    let additions = proposal.added_nodes.iter().map(|node| match node.kind {
        Kind::Unknown => (MutationIntent::AddNewUnknown, &node.id),
        _ => (MutationIntent::AddEvidence, &node.id),
    });
    let mut intents: Vec<_> = updates.chain(additions).map(|(intent, id)| (intent, Some(id.clone()))).collect();
    intents.sort_by_key(|(intent, _)| *intent as u8);
    if proposal.changes_nothing() {
        intents.push((MutationIntent::NoChangeNeeded, None));
    }
    intents
}

fn meaning(proposal: &Proposal) -> AnswerMeaning {
    let resolutions: Vec<_> = proposal.resolutions().collect();
    let states_firmly = proposal.added_nodes.iter().any(|node| node.origin == Origin::Person && node.is_firm());
    let category = match resolutions[..] {
        [only] if only.polarity == Some(Polarity::No) => SupportCategory::Negative,
        [] if !states_firmly => SupportCategory::Uncertain,
        _ => SupportCategory::Confirmed,
    };
    let guidance =
        if resolutions.is_empty() { ResolutionGuidance::MustRemainUnresolved } else { ResolutionGuidance::MayResolve };
    // The meaning is in the cited words themselves; nothing is paraphrased.
    AnswerMeaning { support_category: Some(category), resolution_guidance: Some(guidance), ..Default::default() }
}
