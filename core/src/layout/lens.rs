//! Which nodes are shown. A node that is shown brings along all that it hangs from.

use std::collections::HashSet;

use super::forest::Forest;
use crate::{
    NodeId,
    derive::Assessment,
    graph::{Graph, Kind, Node, Status},
};

/// The default shows every node that has not been replaced.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lens {
    pub filter: Filter,
    /// Shows only this node and its neighbours.
    pub focus: Option<NodeId>,
    /// Folds away the branches in which nothing is left open.
    pub fold: bool,
    /// Nodes whose children show in spite of the folding.
    pub unfolded: HashSet<NodeId>,
    /// Nodes that show in spite of everything else.
    pub revealed: HashSet<NodeId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    Everything,
    Open,
    Evidence,
    Options,
    Explanations,
    WithReplaced,
}

impl Filter {
    pub const ALL: [Self; 6] =
        [Self::Everything, Self::Open, Self::Evidence, Self::Options, Self::Explanations, Self::WithReplaced];

    /// The words that a person sees.
    pub fn name(self) -> &'static str {
        match self {
            Self::Everything => "Everything",
            Self::Open => "Open questions",
            Self::Evidence => "Evidence",
            Self::Options => "Options",
            Self::Explanations => "Explanations",
            Self::WithReplaced => "Replaced too",
        }
    }

    fn passes(self, node: &Node, parent: Option<&Node>) -> bool {
        let is_or_hangs_from = |kind| node.kind == kind || parent.is_some_and(|parent| parent.kind == kind);
        match self {
            Self::Everything | Self::WithReplaced => true,
            Self::Open => node.is_unsettled(),
            Self::Evidence => node.is_evidence(),
            Self::Options => is_or_hangs_from(Kind::Option),
            Self::Explanations => is_or_hangs_from(Kind::Explanation),
        }
    }
}

impl Lens {
    pub(super) fn admits(&self, node: &Node) -> bool {
        node.is_live() || self.filter == Filter::WithReplaced || self.revealed.contains(&node.id)
    }

    pub(super) fn apply<'a>(&self, graph: &Graph, assessment: &Assessment, forest: Forest<'a>) -> Forest<'a> {
        let forest = self.narrow(graph, forest);
        // Whoever narrows the view has asked for what is left, settled or not.
        let is_narrowed = self.focus.is_some() || !matches!(self.filter, Filter::Everything | Filter::WithReplaced);
        if self.fold && !is_narrowed { self.folded(assessment, forest) } else { forest }
    }

    fn narrow<'a>(&self, graph: &Graph, forest: Forest<'a>) -> Forest<'a> {
        let near: Option<HashSet<_>> =
            self.focus.as_ref().map(|id| graph.links(id).flat_map(|edge| [&edge.from, &edge.to]).chain([id]).collect());
        let wanted = forest.branches.iter().enumerate().map(|(place, branch)| {
            let (id, parent) = (&branch.node.id, branch.parent.map(|parent| forest.branches[parent].node));
            let is_near = near.as_ref().is_none_or(|near| near.contains(id));
            place == 0 || self.revealed.contains(id) || (is_near && self.filter.passes(branch.node, parent))
        });
        let kept = forest.with_ancestors(wanted.collect());
        forest.keep(&kept)
    }

    fn folded<'a>(&self, assessment: &Assessment, mut forest: Forest<'a>) -> Forest<'a> {
        let asked = assessment.question.as_ref().map(|question| &question.node_id);
        let wanted = forest.branches.iter().map(|branch| {
            let id = &branch.node.id;
            branch.parent.is_none_or(|parent| self.unfolded.contains(&forest.branches[parent].node.id))
                || is_in_play(assessment, branch.node)
                || asked == Some(id)
                || self.revealed.contains(id)
        });
        let kept = forest.with_ancestors(wanted.collect());
        for place in (0..kept.len()).rev().filter(|&place| !kept[place]) {
            let branch = &forest.branches[place];
            if let (Some(parent), count) = (branch.parent, branch.folded + 1) {
                forest.branches[parent].folded += count;
            }
        }
        forest.keep(&kept)
    }
}

fn is_in_play(assessment: &Assessment, node: &Node) -> bool {
    let is_candidate = matches!(node.kind, Kind::Option | Kind::Explanation) && node.is_live();
    node.is_open() || node.flagged || (is_candidate && assessment.status(node) != Status::RuledOut)
}
