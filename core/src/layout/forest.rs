//! Which node hangs from which: a spanning forest of the graph, in reading order.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use crate::{
    NodeId,
    graph::{Edge, Graph, Kind, Node, Relationship},
};

/// A node, and where it hangs.
#[derive(Clone)]
pub(super) struct Branch<'a> {
    pub node: &'a Node,
    /// Always earlier in the forest.
    pub parent: Option<usize>,
    /// The edge that joins it to its parent, unless it hangs there in place of another node.
    pub edge: Option<&'a Edge>,
    pub level: usize,
    /// The situation and the decision are in column 0. Columns to their left are negative.
    pub column: i32,
    pub is_decision: bool,
    pub folded: usize,
}

pub(super) struct Forest<'a> {
    pub branches: Vec<Branch<'a>>,
    places: HashMap<&'a NodeId, usize>,
}

/// A node's parent, by age, and the edge between them.
type Hanger<'a> = Option<(usize, Option<&'a Edge>)>;

impl<'a> Forest<'a> {
    fn new(branches: Vec<Branch<'a>>) -> Self {
        let places = branches.iter().enumerate().map(|(place, branch)| (&branch.node.id, place)).collect();
        Self { branches, places }
    }

    /// What hangs from a node that is not admitted moves up to take its place.
    pub fn grow(graph: &'a Graph, admits: impl Fn(&Node) -> bool) -> Self {
        let nodes: Vec<_> = graph.nodes().collect();
        let admitted: Vec<_> = nodes.iter().map(|node| admits(node)).collect();
        let (reached, hangers) = span(graph, &nodes, &admitted);
        let decision = graph.decision().map(|node| &node.id);
        let mut children = vec![Vec::new(); nodes.len()];
        let mut roots = Vec::new();
        for &age in reached.iter().filter(|&&age| admitted[age]) {
            hangers[age].map_or(&mut roots, |(parent, _)| &mut children[parent]).push(age);
        }

        let mut branches: Vec<Branch> = Vec::with_capacity(nodes.len());
        let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, None::<usize>)).collect();
        while let Some((age, parent)) = waiting.pop() {
            let (node, above) = (nodes[age], parent.map(|parent| &branches[parent]));
            let is_decision = decision == Some(&node.id);
            let is_shallow = || children[age].iter().all(|&child| children[child].is_empty());
            let column = match above {
                None => 0,
                Some(_) if parent == Some(0) && is_decision => 0,
                Some(_) if parent == Some(0) && is_given(node) && is_shallow() => -1,
                Some(above) if above.column < 0 => above.column - 1,
                Some(above) => above.column + 1,
            };
            let (level, edge) = (above.map_or(0, |above| above.level + 1), hangers[age].and_then(|(_, edge)| edge));
            children[age].sort_by_key(|&child| (decision == Some(&nodes[child].id), group(nodes[child]), child));
            waiting.extend(children[age].iter().rev().map(|&child| (child, Some(branches.len()))));
            branches.push(Branch { node, parent, edge, level, column, is_decision, folded: 0 });
        }
        Self::new(branches)
    }

    pub fn place_of(&self, id: &NodeId) -> Option<usize> {
        self.places.get(id).copied()
    }

    /// Adds to the marked branches all that they hang from.
    pub fn with_ancestors(&self, mut marked: Vec<bool>) -> Vec<bool> {
        for (place, branch) in self.branches.iter().enumerate().rev() {
            if let Some(parent) = branch.parent {
                marked[parent] |= marked[place];
            }
        }
        marked
    }

    /// Keeps the marked branches, which must include their ancestors.
    pub fn keep(self, marked: &[bool]) -> Self {
        let mut moved_to = vec![0; marked.len()];
        let mut kept = Vec::new();
        for (place, branch) in self.branches.into_iter().enumerate().filter(|(place, _)| marked[*place]) {
            moved_to[place] = kept.len();
            kept.push(Branch { parent: branch.parent.map(|parent| moved_to[parent]), ..branch });
        }
        Self::new(kept)
    }
}

/// Joins the nodes by their closest edges, and among those by the oldest, so that a later edge moves nothing.
/// Returns the nodes in the order reached, and what each hangs from.
fn span<'a>(graph: &'a Graph, nodes: &[&Node], admitted: &[bool]) -> (Vec<usize>, Vec<Hanger<'a>>) {
    let ages: HashMap<_, _> = nodes.iter().enumerate().map(|(age, node)| (&node.id, age)).collect();
    let edges: Vec<_> = graph.edges().filter(|edge| edge.relationship != Relationship::SaysNothing).collect();
    let mut offers = vec![Vec::new(); nodes.len()];
    for (number, edge) in edges.iter().enumerate() {
        let (from, to) = (ages[&edge.from], ages[&edge.to]);
        let cost = (!(admitted[from] && admitted[to]), distance(edge.relationship), number);
        offers[from].push(Reverse((cost, to, Some(from))));
        offers[to].push(Reverse((cost, from, Some(to))));
    }

    let (mut reached, mut is_reached) = (Vec::new(), vec![false; nodes.len()]);
    let mut hangers: Vec<Hanger> = vec![None; nodes.len()];
    // A decision that is cut off from the situation still stands over its options, though they may be older.
    let heads = [graph.situation().or(graph.anchor()), graph.decision()].into_iter().flatten();
    for root in heads.map(|node| ages[&node.id]).chain(0..nodes.len()) {
        let mut frontier = BinaryHeap::from([Reverse(((false, 0, 0), root, None::<usize>))]);
        while let Some(Reverse(((_, _, number), age, from))) = frontier.pop() {
            if std::mem::replace(&mut is_reached[age], true) {
                continue;
            }
            hangers[age] = from.and_then(|from| {
                let beside = hangers[from].map(|(parent, _)| (parent, None));
                // Rival statements stand side by side, not one under the other.
                let is_rival = matches!(edges[number].relationship, Relationship::Contradicts | Relationship::Replaces);
                beside.filter(|_| is_rival || !admitted[from]).or(admitted[from].then_some((from, Some(edges[number]))))
            });
            reached.push(age);
            frontier.extend(offers[age].drain(..));
        }
    }
    (reached, hangers)
}

/// How loosely an edge ties its ends.
fn distance(relationship: Relationship) -> u8 {
    match relationship {
        Relationship::ContainedIn | Relationship::AppliesTo | Relationship::Explains => 0,
        Relationship::ExpectsYes | Relationship::ExpectsNo => 1,
        Relationship::DependsOn | Relationship::Supports => 2,
        _ => 3,
    }
}

fn is_given(node: &Node) -> bool {
    matches!(node.kind, Kind::Observation | Kind::Metric | Kind::Constraint | Kind::Goal)
}

/// Siblings of a sort stay together. Those that keep coming are last, where they displace the least.
fn group(node: &Node) -> u8 {
    match node.kind {
        Kind::State | Kind::Goal => 0,
        Kind::Constraint => 1,
        Kind::Metric | Kind::Observation => 2,
        Kind::Option | Kind::Explanation => 3,
        Kind::Unknown => 4,
    }
}
