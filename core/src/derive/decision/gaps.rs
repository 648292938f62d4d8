//! Like for like: what must still be asked before the options can be compared.

use super::{Counted, Decision, OptionTotals};
use crate::graph::{Cell, Graph, Kind, LineKind, Node, Relationship, Row, Topic};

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

/// Whether a cell is still to be filled.
pub(super) fn lacks(graph: &Graph, option: &OptionTotals, row: Row) -> bool {
    let is_blank = in_cell(graph, option, row).next().is_none();
    let was_asked = graph.aim().is_none() || graph.was_asked(&Topic::Cell(Cell::new(&option.id, row)));
    let has = |test: &dyn Fn(&Counted) -> bool| option.figures.iter().any(test);
    match row {
        Row::Lasts => is_blank && has(&Counted::can_wear_out),
        Row::MoneyIn if was_asked => is_blank && !has(&|it| it.kind == LineKind::Deposit),
        // A grant that was mentioned with the price says nothing of what comes in afterwards.
        Row::MoneyIn => !has(&|it| it.row == row && it.recurs()),
        _ => is_blank,
    }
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

    /// The cells of a row that are neither filled nor known to be empty, and whether they stand in the way if skipped.
    fn gaps_in(&self, graph: &Graph, row: Row) -> Vec<(Cell, bool)> {
        let is_wanted = graph.aim().is_some() && (ALWAYS.contains(&row) || graph.was_asked(&Topic::Row(row)));
        let mut figures = self.standing().flat_map(|option| in_cell(graph, option, row)).peekable();
        let has_figures = figures.peek().is_some();
        if !(is_wanted || has_figures) || figures.any(|it| it.line_kind() == Some(LineKind::Extra)) {
            return Vec::new();
        }
        let is_empty = |option: &OptionTotals| graph.is_empty_cell(&Cell::new(&option.id, row));
        let matters = has_figures || row == Row::UpFront || self.standing().any(is_empty);
        let gaps = self.standing().filter(|option| !is_empty(option) && lacks(graph, option, row));
        gaps.map(|option| (Cell::new(&option.id, row), matters)).collect()
    }

    /// Whether some total would be different over another length of time.
    pub fn depends_on_time(&self) -> bool {
        self.standing().flat_map(|option| &option.figures).any(|figure| !figure.timing.is_timeless())
    }
}
