//! The situation graph: what the log adds up to.
//!
//! Invariants, kept by [`Graph::change`], the only way in: ids are unique, a node keeps its kind, and every edge
//! joins two different nodes that exist. Nodes are never removed; they change status.

mod change;
mod edge;
mod line;
mod node;
mod parts;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

pub use change::{Broken, Change};
pub use edge::{Edge, Relationship};
use indexmap::{IndexMap, IndexSet};
pub use line::{Cell, Line, LineKind, Row};
pub use node::{Advice, Asks, Confidence, Kind, Node, Origin, Parked, Polarity, Role, Status};
pub use parts::{Aim, Chore, Confirmation, Ending, Finding, Inquiry, Job, Outcome, Rate, Reading, Topic};

use crate::{ContributionId, FindingId, NodeId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    statement: String,
    nodes: IndexMap<NodeId, Arc<Node>>,
    edges: IndexSet<Edge>,
    /// The edges at each node, in either direction.
    links: HashMap<NodeId, Vec<Edge>>,
    findings: IndexMap<FindingId, Arc<Finding>>,
    retracted: HashSet<ContributionId>,
    held: Option<Topic>,
    asked: HashSet<Topic>,
    confirmations: Vec<Confirmation>,
    horizon_months: Option<u32>,
    rates: Vec<Rate>,
    aim: Option<Aim>,
    empty: HashSet<Cell>,
    describes_danger: bool,
    done: HashSet<Chore>,
    /// The fingerprint of what each job was last shown.
    advised: HashMap<Job, String>,
    endings: Vec<Ending>,
}

impl Graph {
    /// The person's own description of the situation.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// How many nodes there are, those taken back included.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, id: &NodeId) -> Option<&Node> {
        self.nodes.get(id).map(Arc::as_ref)
    }

    /// The node's label, or nothing if there is no such node.
    pub fn label(&self, id: &NodeId) -> &str {
        self.node(id).map_or("", |node| &node.label)
    }

    /// Every node that was not taken back, oldest first.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = &Node> + Clone {
        self.nodes.values().map(Arc::as_ref).filter(|node| node.is_shown())
    }

    /// The live nodes of one kind, oldest first.
    pub fn of_kind(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &Node> + Clone {
        self.nodes().filter(move |node| node.kind == kind && node.is_live())
    }

    /// Every edge between nodes that were not taken back, oldest first.
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(|edge| self.is_shown(edge))
    }

    pub fn has_edge(&self, edge: &Edge) -> bool {
        self.edges.contains(edge)
    }

    /// The edges at a node, in either direction.
    pub fn links(&self, id: &NodeId) -> impl Iterator<Item = &Edge> + use<'_> {
        self.links.get(id).into_iter().flatten().filter(|edge| self.is_shown(edge))
    }

    /// The live nodes that `from` points to with `relationship`.
    pub fn targets<'a>(&'a self, from: &'a NodeId, relationship: Relationship) -> impl Iterator<Item = &'a Node> {
        let edges = self.links(from).filter(move |edge| edge.relationship == relationship && edge.from == *from);
        edges.filter_map(|edge| self.node(&edge.to)).filter(|node| node.is_live())
    }

    /// The live nodes that point to `to` with `relationship`.
    pub fn pointing_to<'a>(&'a self, to: &'a NodeId, relationship: Relationship) -> impl Iterator<Item = &'a Node> {
        let edges = self.links(to).filter(move |edge| edge.relationship == relationship && edge.to == *to);
        edges.filter_map(|edge| self.node(&edge.from)).filter(|node| node.is_live())
    }

    fn is_shown(&self, edge: &Edge) -> bool {
        [&edge.from, &edge.to].iter().all(|end| self.node(end).is_some_and(Node::is_shown))
    }

    /// The findings that stand, oldest first.
    pub fn findings(&self) -> impl DoubleEndedIterator<Item = &Finding> + Clone {
        self.findings.values().map(Arc::as_ref)
    }

    pub fn finding(&self, id: &FindingId) -> Option<&Finding> {
        self.findings.get(id).map(Arc::as_ref)
    }

    pub fn is_retracted(&self, id: &ContributionId) -> bool {
        self.retracted.contains(id)
    }

    /// The node for the situation as a whole.
    pub fn situation(&self) -> Option<&Node> {
        self.of_kind(Kind::State).next()
    }

    /// Whether this is an unknown that options are `contained_in`.
    pub fn is_decision(&self, node: &Node) -> bool {
        node.kind == Kind::Unknown
            && self.pointing_to(&node.id, Relationship::ContainedIn).any(|option| option.kind == Kind::Option)
    }

    pub fn decision(&self) -> Option<&Node> {
        let mut containers =
            self.of_kind(Kind::Option).flat_map(|option| self.targets(&option.id, Relationship::ContainedIn));
        containers.find(|node| node.kind == Kind::Unknown)
    }

    /// What a new question hangs from: the decision if there is one, else the situation.
    pub fn anchor(&self) -> Option<&Node> {
        self.decision().or_else(|| self.situation()).or_else(|| self.nodes().next())
    }

    /// Whether this is a fact, a figure, a limit or an answer. A decision that has been made is none of these.
    pub fn is_evidence(&self, node: &Node) -> bool {
        node.is_evidence() && !self.is_decision(node)
    }

    pub fn evidence(&self) -> impl Iterator<Item = &Node> + Clone {
        self.nodes().filter(|node| self.is_evidence(node))
    }

    /// Whether this is an unknown with no answer yet, parked or not, other than a decision.
    pub fn is_unsettled(&self, node: &Node) -> bool {
        node.is_unsettled() && !self.is_decision(node)
    }

    /// Whether some explanation expects a yes or a no of this unknown.
    pub fn is_test(&self, node: &Node) -> bool {
        let expecting = [Relationship::ExpectsYes, Relationship::ExpectsNo];
        expecting.into_iter().any(|expects| self.pointing_to(&node.id, expects).next().is_some())
    }

    pub fn unsettled(&self) -> impl Iterator<Item = &Node> {
        self.nodes().filter(|node| self.is_unsettled(node))
    }

    /// Pairs of live statements that cannot both be true, as (earlier, later).
    pub fn conflicts(&self) -> impl Iterator<Item = (&Node, &Node)> {
        let edges = self.edges.iter().filter(|edge| edge.relationship == Relationship::Contradicts);
        let pairs = edges.filter_map(|edge| {
            let (from, to) = (self.nodes.get_full(&edge.from)?, self.nodes.get_full(&edge.to)?);
            // An answer can come long after its question, so there only the edge tells which was said first.
            let is_answer = from.2.kind == Kind::Unknown || to.2.kind == Kind::Unknown;
            Some(if is_answer || to.0 < from.0 { (&**to.2, &**from.2) } else { (&**from.2, &**to.2) })
        });
        pairs.filter(|(earlier, later)| self.is_evidence(earlier) && self.is_evidence(later))
    }

    /// The statements that are in a conflict.
    pub fn disputed(&self) -> HashSet<&NodeId> {
        self.conflicts().flat_map(|(earlier, later)| [&earlier.id, &later.id]).collect()
    }

    /// The unknown on which the next question is held, while it is open.
    pub fn focus(&self) -> Option<&Node> {
        let Topic::Unknown(id) = self.held.as_ref()? else { return None };
        self.node(id).filter(|node| node.is_open())
    }

    pub fn held(&self) -> Option<&Topic> {
        self.held.as_ref()
    }

    /// The live unknown that asks this, the latest if there are several.
    pub fn asking(&self, asks: Asks) -> Option<&Node> {
        self.of_kind(Kind::Unknown).rfind(|node| node.asks == Some(asks))
    }

    pub fn was_asked(&self, topic: &Topic) -> bool {
        self.asked.contains(topic)
    }

    /// The readings that wait for the person's yes or no, and that later changes have not made moot.
    pub fn confirmations(&self) -> impl Iterator<Item = &Confirmation> {
        self.confirmations.iter().filter(|waiting| match waiting.reading {
            Reading::Settles(_) => self.node(&waiting.node_id).is_some_and(|it| self.is_unsettled(it)),
            _ => waiting.nodes().all(|id| self.node(id).is_some_and(Node::is_live)),
        })
    }

    /// Every reading that was never answered, moot or not.
    pub(crate) fn all_confirmations(&self) -> &[Confirmation] {
        &self.confirmations
    }

    pub fn horizon_months(&self) -> Option<u32> {
        self.horizon_months
    }

    pub fn rates(&self) -> &[Rate] {
        &self.rates
    }

    /// Absent for a fixture, which brings its own questions.
    pub fn aim(&self) -> Option<Aim> {
        self.aim
    }

    pub fn is_empty_cell(&self, cell: &Cell) -> bool {
        self.empty.contains(cell)
    }

    /// Whether the person wants to know why something is happening.
    pub fn seeks_cause(&self) -> bool {
        self.aim == Some(Aim::Cause) || self.of_kind(Kind::Explanation).next().is_some()
    }

    pub fn describes_danger(&self) -> bool {
        self.describes_danger
    }

    pub fn is_done(&self, chore: &Chore) -> bool {
        match chore {
            Chore::Advise { job, inputs } => self.advised.get(job) == Some(inputs),
            chore => self.done.contains(chore),
        }
    }

    /// Whether the adviser has ever done this job.
    pub fn was_advised(&self, job: &Job) -> bool {
        self.advised.contains_key(job)
    }

    pub fn endings(&self) -> &[Ending] {
        &self.endings
    }

    pub fn ending(&self, inquiry: Inquiry) -> Option<&Ending> {
        self.endings.iter().find(|ending| ending.outcome.inquiry() == inquiry)
    }
}
