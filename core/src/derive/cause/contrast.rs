//! Two explanations side by side, from what the graph already holds. It names no winner.

use super::{Fit, Rivals};
use crate::{
    NodeId,
    graph::{Graph, Kind, Node, Polarity},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contrast {
    /// The questions that either expects an answer to. Those that tell the two apart come first.
    pub tests: Vec<Test>,
    /// Evidence that bears differently on the two, and how on each.
    pub differing: Vec<(NodeId, [Fit; 2])>,
    /// Evidence that speaks for both, or against both.
    pub shared: Vec<(NodeId, Fit)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub unknown: NodeId,
    /// The answer that each of the two expects, if it expects any.
    pub expects: [Option<Polarity>; 2],
}

impl Test {
    /// Whether some answer would count against one and not the other.
    pub fn tells_apart(&self) -> bool {
        self.expects[0] != self.expects[1]
    }
}

impl Rivals {
    pub fn contrast(&self, graph: &Graph, pair: [&NodeId; 2]) -> Option<Contrast> {
        let rivals = [self.rival(pair[0])?, self.rival(pair[1])?];
        let test = |unknown: &Node| {
            let expects =
                |id: &NodeId| self.tested_by(graph, &unknown.id).find(|(it, _)| it.id == *id).map(|(_, answer)| answer);
            Test { unknown: unknown.id.clone(), expects: pair.map(expects) }
        };
        let tests = graph.of_kind(Kind::Unknown).map(test).filter(|test| test.expects != [None; 2]);
        let mut contrast = Contrast { tests: tests.collect(), ..Contrast::default() };
        contrast.tests.sort_by_key(|test| !test.tells_apart());
        for clue in graph.evidence() {
            match rivals.map(|rival| rival.fit(&clue.id)) {
                [a, b] if a != b => contrast.differing.push((clue.id.clone(), [a, b])),
                [Fit::SaysNothing, _] => {}
                [both, _] => contrast.shared.push((clue.id.clone(), both)),
            }
        }
        Some(contrast)
    }
}
