//! A filing says what each part of an answer is. The model's judgements and the person's clicks in guided mode both
//! end up as one, and code builds the Proposal from it.

use serde::{Deserialize, Serialize};

use crate::{
    NodeId,
    graph::{Confirmation, Edge, Graph, Kind, Node, Origin, Polarity, Reading, Relationship, Role, Status},
    log::Investigation,
    proposal::{AnswerMeaning, MutationIntent, NodeUpdate, Proposal, ResolutionGuidance, SupportCategory},
    quantity::{self, Amount, Unit},
    source::{Contribution, Source, Span, words},
};

/// One part of an answer, and what it is. A part may be listed more than once; one that is not listed is set aside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub span: Span,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Meaning {
    /// Answers an unknown. If it is not `sure`, the person is asked to confirm.
    Settles {
        unknown: NodeId,
        polarity: Option<Polarity>,
        sure: bool,
    },
    /// Voices a doubt that the graph already has.
    SameDoubt {
        unknown: NodeId,
    },
    /// Voices a new doubt.
    Doubt {
        question: String,
        why: String,
    },
    /// States something, perhaps with a hedge, perhaps bearing on an unknown that it does not settle.
    Fact {
        hedged: bool,
        about: Option<NodeId>,
    },
    /// States something that cannot be true along with an earlier statement.
    Conflicts {
        earlier: NodeId,
        sure: bool,
    },
    /// Holds a sum of money. `option` counts the graph's options, then this filing's.
    Figure {
        amount: Amount,
        role: Role,
        option: Option<usize>,
        hedged: bool,
    },
    /// Names an option. `added` lists the words of the label that the person did not say.
    Option {
        label: String,
        #[serde(default)]
        added: Vec<String>,
    },
    /// Offers a cause. `added` lists the parts of the label that the person did not say.
    Explanation {
        label: String,
        added: Vec<String>,
    },
    Goal,
    Limit,
}

/// Whether an amount is money, or a bare number that may be.
pub fn could_be_money(amount: &Amount) -> bool {
    matches!(amount.unit, None | Some(Unit::Currency(_)))
}

/// Adds to a filing made by hand the sums of money in its statements, for the person to assign to an option.
pub fn with_figures(answer: &Contribution, mut items: Vec<Item>) -> Vec<Item> {
    let mut figures = Vec::new();
    for item in &items {
        let (role, hedged) = match item.meaning {
            Meaning::Fact { hedged, .. } => (Role::Neither, hedged),
            Meaning::Settles { .. } => (Role::Neither, false),
            Meaning::Limit => (Role::Limit, false),
            _ => continue,
        };
        let sums = quantity::parse(&answer.cite(&item.span).quote).into_iter().map(|found| found.amount);
        let sums = sums.filter(|amount| matches!(amount.unit, Some(Unit::Currency(_))));
        figures.extend(sums.map(|amount| Item {
            span: item.span.clone(),
            meaning: Meaning::Figure { amount, role, option: None, hedged },
        }));
    }
    items.retain(|item| item.meaning != Meaning::Limit || figures.iter().all(|figure| figure.span != item.span));
    items.extend(figures);
    items
}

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
    fn open(&mut self) {
        let first = crate::source::sentences(&self.answer.text).into_iter().next().unwrap_or(self.answer.whole());
        let source = self.answer.cite(&first);
        self.situation = self.add(Kind::State, Status::Provisional, &source.quote.clone(), source).id.clone();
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
            Meaning::Figure { amount, role, option, hedged } => self.figure(source, amount, *role, *option, *hedged),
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

    fn figure(&mut self, source: Source, amount: &Amount, role: Role, option: Option<usize>, hedged: bool) {
        let kind = if role == Role::Limit { Kind::Constraint } else { Kind::Metric };
        let status = if hedged { Status::Provisional } else { Status::Known };
        let node = self.add(kind, status, &source.quote.clone(), source);
        (node.amount, node.role) = (Some(amount.clone()), Some(role));
        let id = node.id.clone();
        if let Some(option) = option.and_then(|place| self.options.get(place)).cloned() {
            self.link(&id, Relationship::AppliesTo, &option);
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
        let linked: std::collections::HashSet<_> =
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
