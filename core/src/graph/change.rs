//! The primitive changes that a log holds, and the invariants that each must keep.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Aim, Cell, Chore, Confirmation, Edge, Ending, Finding, Graph, Inquiry, Node, Rate, Topic};
use crate::{ContributionId, FindingId, NodeId, limits};

stored! {
    #[serde(rename_all = "camelCase")]
    pub enum Change {
        SetStatement(String),
        AddNode(Arc<Node>),
        /// Replaces the node that has the same id and kind.
        UpdateNode(Arc<Node>),
        AddEdge(Edge),
        RemoveEdge(Edge),
        AddFinding(Arc<Finding>),
        /// The finding stops being evidence. The contribution that it quotes stays.
        RemoveFinding(FindingId),
        /// The person took back all of a contribution. Its words are left out of every view and of the file for sharing.
        RetractContribution(ContributionId),
        /// Holds the next question on this unknown, or lets code choose again.
        Focus(Option<NodeId>),
        /// Keeps this question next for as long as it is on offer, or until the next `focus`.
        Hold(Topic),
        MarkAsked(Topic),
        UnmarkAsked(Topic),
        AddConfirmation(Confirmation),
        RemoveConfirmation(Confirmation),
        /// Sets the horizon of the comparison, in months.
        SetHorizon(Option<u32>),
        SetRate(Rate),
        RemoveRate(Rate),
        /// The person wants to know why. Only version 1 wrote this.
        SeekCause,
        SetAim(Aim),
        /// The person says that a cell of the worksheet holds nothing.
        MarkEmpty(Cell),
        UnmarkEmpty(Cell),
        /// The person described danger to life or health.
        NoteDanger,
        Done(Chore),
        End(Ending),
        Reopen(Inquiry),
    }
}

/// A change that would break an invariant of the graph.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Broken {
    #[error("the node id \"{0}\" is used twice")]
    RepeatedNode(NodeId),
    #[error("the finding id \"{0}\" is used twice")]
    RepeatedFinding(FindingId),
    #[error("there is no node \"{0}\"")]
    MissingNode(NodeId),
    #[error("the node \"{0}\" changes its kind")]
    ChangedKind(NodeId),
    #[error("an edge leads from \"{0}\" to itself")]
    Loop(NodeId),
    #[error("an investigation holds at most {} nodes", limits::NODES)]
    TooManyNodes,
    #[error("this investigation is as large as a file may be. Export it, and go on in a new one")]
    Full,
    #[error("the horizon must be from 1 to {} months", limits::HORIZON_MONTHS)]
    Horizon,
    #[error("a rate must be above zero, and between two different units")]
    Rate,
}

impl Graph {
    /// Makes one change, or leaves the graph as it was.
    pub fn change(&mut self, change: &Change) -> Result<(), Broken> {
        self.check(change)?;
        match change {
            Change::SetStatement(statement) => self.statement.clone_from(statement),
            Change::AddNode(node) | Change::UpdateNode(node) => self.write(node),
            Change::AddEdge(edge) => self.link(edge),
            Change::RemoveEdge(edge) => self.unlink(edge),
            Change::AddFinding(finding) => drop(self.findings.insert(finding.id.clone(), finding.clone())),
            Change::RemoveFinding(id) => drop(self.findings.shift_remove(id)),
            Change::RetractContribution(id) => drop(self.retracted.insert(id.clone())),
            Change::Focus(node) => self.held = node.clone().map(Topic::Unknown),
            Change::Hold(topic) => self.held = Some(topic.clone()),
            Change::MarkAsked(topic) => drop(self.asked.insert(topic.clone())),
            Change::UnmarkAsked(topic) => drop(self.asked.remove(topic)),
            // "Confirm this node" names its first waiting reading, so with another reading it is another question.
            Change::AddConfirmation(waiting) => {
                self.asked.remove(&Topic::Confirm(waiting.node_id.clone()));
                self.confirmations.push(waiting.clone());
            }
            Change::RemoveConfirmation(answered) => {
                self.asked.remove(&Topic::Confirm(answered.node_id.clone()));
                self.confirmations.retain(|waiting| waiting != answered);
            }
            Change::SetHorizon(months) => self.horizon_months = *months,
            Change::SetRate(rate) => {
                let same_pair =
                    |old: &Rate| [(&old.from, &old.to), (&old.to, &old.from)].contains(&(&rate.from, &rate.to));
                self.rates.retain(|old| !same_pair(old));
                self.rates.push(rate.clone());
            }
            Change::RemoveRate(rate) => self.rates.retain(|kept| kept != rate),
            Change::SeekCause => self.aim = Some(Aim::Cause),
            Change::SetAim(aim) => self.aim = Some(*aim),
            Change::MarkEmpty(cell) => drop(self.empty.insert(cell.clone())),
            Change::UnmarkEmpty(cell) => drop(self.empty.remove(cell)),
            Change::NoteDanger => self.describes_danger = true,
            Change::Done(Chore::Advise { job, inputs }) => drop(self.advised.insert(job.clone(), inputs.clone())),
            Change::Done(chore) => drop(self.done.insert(chore.clone())),
            Change::End(ending) => {
                self.endings.retain(|old| old.outcome.inquiry() != ending.outcome.inquiry());
                self.endings.push(ending.clone());
            }
            Change::Reopen(inquiry) => self.endings.retain(|old| old.outcome.inquiry() != *inquiry),
        }
        Ok(())
    }

    fn check(&self, change: &Change) -> Result<(), Broken> {
        let exists = |id: &NodeId| self.node(id).ok_or_else(|| Broken::MissingNode(id.clone()));
        match change {
            Change::AddNode(node) if self.node(&node.id).is_some() => Err(Broken::RepeatedNode(node.id.clone())),
            Change::AddNode(_) if self.nodes.len() >= limits::NODES => Err(Broken::TooManyNodes),
            Change::UpdateNode(node) if exists(&node.id)?.kind != node.kind => {
                Err(Broken::ChangedKind(node.id.clone()))
            }
            Change::AddEdge(edge) if edge.from == edge.to => Err(Broken::Loop(edge.from.clone())),
            Change::AddEdge(edge) => exists(&edge.from).and(exists(&edge.to)).map(drop),
            Change::AddFinding(finding) if self.findings.contains_key(&finding.id) => {
                Err(Broken::RepeatedFinding(finding.id.clone()))
            }
            Change::Focus(Some(node)) => exists(node).map(drop),
            Change::AddConfirmation(waiting) => waiting.nodes().try_for_each(|node| exists(node).map(drop)),
            Change::SetHorizon(Some(months)) if !(1..=limits::HORIZON_MONTHS).contains(months) => Err(Broken::Horizon),
            Change::SetRate(rate) if rate.from == rate.to || rate.factor <= 0.into() => Err(Broken::Rate),
            Change::End(ending) => ending.outcome.nodes().iter().try_for_each(|node| exists(node).map(drop)),
            _ => Ok(()),
        }
    }

    /// Having weighed a statement says nothing of the words that take its place.
    fn write(&mut self, node: &Arc<Node>) {
        let old = self.nodes.insert(node.id.clone(), node.clone());
        if old.is_some_and(|old| (&old.label, &old.value) != (&node.label, &node.value)) {
            self.done.remove(&Chore::Weigh(node.id.clone()));
        }
    }

    fn link(&mut self, edge: &Edge) {
        if self.edges.insert(edge.clone()) {
            for end in [&edge.from, &edge.to] {
                self.links.entry(end.clone()).or_default().push(edge.clone());
            }
        }
    }

    fn unlink(&mut self, edge: &Edge) {
        if self.edges.shift_remove(edge) {
            for end in [&edge.from, &edge.to] {
                self.links.entry(end.clone()).or_default().retain(|kept| kept != edge);
            }
        }
    }
}

impl Change {
    pub fn add(node: Node) -> Self {
        Self::AddNode(Arc::new(node))
    }

    /// The node that this adds or replaces.
    pub fn written(&self) -> Option<&Node> {
        if let Self::AddNode(node) | Self::UpdateNode(node) = self { Some(node) } else { None }
    }

    /// Replaces `node` with an edited copy.
    pub fn update(node: &Node, edit: impl FnOnce(&mut Node)) -> Self {
        let mut node = node.clone();
        edit(&mut node);
        Self::UpdateNode(Arc::new(node))
    }
}
