//! Like for like: what must still be asked before the options can be compared.

use std::collections::HashSet;

use super::{Decision, OptionTotals};
use crate::{
    NodeId,
    graph::{Cell, Graph, Kind, LineKind, Node, Relationship, Row, Topic},
};

/// The rows that are asked of every option, in a choice that began with the person's words.
const ALWAYS: [Row; 3] = [Row::UpFront, Row::Recurring, Row::MoneyIn];

/// The figures in a cell, whether or not they can be counted yet.
pub fn in_cell<'a>(graph: &'a Graph, option: &'a OptionTotals, row: Row) -> impl Iterator<Item = &'a Node> {
    graph.pointing_to(&option.id, Relationship::AppliesTo).filter(move |node| row_of(node, option) == Some(row))
}

/// A price for each of something recurs if its count does, so a counted line knows its row better than its node.
fn row_of(node: &Node, option: &OptionTotals) -> Option<Row> {
    let recurs = || {
        let line = option.figures.iter().find(|line| line.node == node.id);
        line.map_or(node.amount.as_ref().is_some_and(|it| it.per.is_some()), |line| line.recurs())
    };
    Some(match node.line_kind().filter(|_| node.kind != Kind::Unknown)? {
        LineKind::Gain | LineKind::BackAtEnd => Row::MoneyIn,
        LineKind::Lasts => Row::Lasts,
        LineKind::Loss => Row::Loss,
        LineKind::Loan => Row::Recurring,
        LineKind::Deposit | LineKind::PaidTowards => Row::UpFront,
        LineKind::Cost | LineKind::Extra if recurs() => Row::Recurring,
        LineKind::Cost | LineKind::Extra => Row::UpFront,
        _ => return None,
    })
}

impl Decision {
    /// The first thing to ask or, failing that, a skipped cell that still keeps the options from being compared.
    pub(super) fn find_gap(&self, graph: &Graph) -> Option<Topic> {
        let is_led = graph.aim().is_some();
        // The decision's own question asks for all the costs and gains of every option.
        if !is_led && graph.was_asked(&Topic::Unknown(self.node.clone())) {
            return None;
        }
        let is_new = |topic: &Topic| is_led && !graph.was_asked(topic);
        let gaps: Vec<_> = Row::ALL.into_iter().flat_map(|row| self.gaps_in(graph, row)).collect();
        let cell = gaps.iter().find_map(|(cell, _)| {
            [Topic::Cell(cell.clone()), Topic::Blank(cell.clone())].into_iter().find(|topic| !graph.was_asked(topic))
        });
        let horizon = Some(Topic::Horizon).filter(|_| self.horizon_months.is_none() && self.depends_on_time());
        let has_money = self.standing().any(|option| !option.figures.is_empty());
        let skipped = || gaps.iter().find(|(_, matters)| *matters).map(|(cell, _)| Topic::Cell(cell.clone()));
        [Topic::Priority, Topic::Limits]
            .into_iter()
            .find(is_new)
            .or(cell)
            .or(horizon.filter(is_new))
            .or(Some(Topic::Missing).filter(|topic| has_money && is_new(topic)))
            .or_else(skipped)
    }

    /// The cells of a row that are neither filled nor known to be empty, and whether another option's is filled.
    fn gaps_in(&self, graph: &Graph, row: Row) -> Vec<(Cell, bool)> {
        let filled: HashSet<&NodeId> =
            self.standing().filter(|option| in_cell(graph, option, row).next().is_some()).map(|it| &it.id).collect();
        let is_difference =
            self.standing().any(|it| in_cell(graph, it, row).any(|node| node.line_kind() == Some(LineKind::Extra)));
        let is_wanted = graph.aim().is_some() && (ALWAYS.contains(&row) || graph.was_asked(&Topic::Row(row)));
        let is_gap = |option: &&OptionTotals| {
            let wears_out = || option.figures.iter().any(|it| it.row == Row::UpFront && !it.stated.high.is_zero());
            !filled.contains(&option.id)
                && !graph.is_empty_cell(&Cell::new(&option.id, row))
                && (row != Row::Lasts || wears_out())
        };
        let gaps = self.standing().filter(|_| !is_difference && (is_wanted || !filled.is_empty())).filter(is_gap);
        gaps.map(|option| (Cell::new(&option.id, row), !filled.is_empty())).collect()
    }

    /// Whether some total would be different over another length of time.
    pub fn depends_on_time(&self) -> bool {
        self.standing().flat_map(|option| &option.figures).any(|figure| !figure.timing.is_timeless())
    }
}
