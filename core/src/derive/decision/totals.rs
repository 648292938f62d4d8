//! Adds up each option's lines, and holds the totals against the person's limits.

use std::collections::HashMap;

use rust_decimal::Decimal;

use super::{
    ANY_HORIZON, Counted, Interval, Uncountable,
    bounds::{self, Bound},
    lines::Counter,
    units,
};
use crate::{
    NodeId,
    figures::could_be_money,
    graph::{Cell, Graph, Kind, LineKind, Node, Relationship, Role, Row, Status, Topic},
    quantity::Unit,
};

#[derive(Clone, Debug, PartialEq)]
pub struct OptionTotals {
    pub id: NodeId,
    /// Dropped by the person, or ruled out by a limit.
    pub is_out: bool,
    pub ruled_out_by: Option<NodeId>,
    pub figures: Vec<Counted>,
    /// Whether anything has been said of its money. If not, it is unknown, not free.
    pub is_priced: bool,
    pub reasons_for: Vec<NodeId>,
    pub reasons_against: Vec<NodeId>,
    /// How much more it could cost within the limits on spending: at the outset, and in a year.
    headroom: [Option<Decimal>; 2],
}

impl OptionTotals {
    /// The net cost over `months`.
    pub fn over(&self, months: u32) -> Interval {
        Interval::total(self.figures.iter().map(|figure| figure.over(months)))
    }

    pub fn one_off(&self) -> Interval {
        Interval::total(self.figures.iter().filter(|it| !it.recurs()).map(|it| it.over(0)))
    }

    /// What recurs, in the first year.
    pub fn yearly(&self) -> Interval {
        Interval::total(
            self.figures.iter().filter(|it| it.recurs()).map(|it| it.repeated(it.timing.paid(12) - it.timing.paid(0))),
        )
    }

    /// Whether any of its figures recurs, or any does not.
    pub fn has_figures(&self, recurring: bool) -> bool {
        self.figures.iter().any(|figure| figure.recurs() == recurring)
    }

    /// Whether it is one sum at the start and the same again every year.
    pub fn is_straight(&self) -> bool {
        self.figures.iter().all(|figure| figure.timing.is_straight())
    }

    pub(super) fn headroom(&self, recurring: bool) -> Option<Decimal> {
        self.headroom[usize::from(recurring)]
    }
}

pub(super) struct Totals {
    pub options: Vec<OptionTotals>,
    pub unit: Option<Unit>,
    pub uncountable: Option<Uncountable>,
}

/// The figures of which nobody has said whose they are, or what. Oldest first.
pub fn unplaced(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.nodes().filter(|node| node.is_evidence() && node.kind != Kind::Unknown && node.amount.is_some()).filter(
        |node| {
            let has_option = || {
                graph.links(&node.id).any(|edge| edge.relationship == Relationship::AppliesTo && edge.from == node.id)
            };
            // A figure goes with its option, when that is taken back.
            let is_ownerless = |kind: LineKind| kind.needs_option() && node.line.is_none() && !has_option();
            let is_a_share = node.amount.as_ref().is_some_and(|it| it.unit == Some(Unit::Percent))
                && node.role != Some(Role::Neither);
            let has_lost_its_base =
                is_a_share && node.base().is_some_and(|id| !graph.node(id).is_some_and(Node::is_live));
            node.line_kind().is_none_or(is_ownerless) || has_lost_its_base
        },
    )
}

/// `tried` replaces the stated value of some figures.
pub(super) fn totals(
    graph: &Graph,
    decision: &NodeId,
    tried: &HashMap<NodeId, Decimal>,
    horizon: Option<u32>,
) -> Totals {
    let options: Vec<_> =
        graph.pointing_to(decision, Relationship::ContainedIn).filter(|it| it.kind == Kind::Option).collect();
    let standing = options.iter().filter(|option| option.status != Status::RuledOut);
    let figures = standing.flat_map(|option| graph.pointing_to(&option.id, Relationship::AppliesTo));
    let sums = figures
        .filter(|it| it.is_evidence() && it.line_kind().is_some_and(|kind| kind.needs_option() && !kind.is_factor()));
    let sums = sums.filter(|it| it.base().is_none() || it.amount.as_ref().is_some_and(could_be_money));
    let amounts = sums.filter_map(|it| it.amount.as_ref()).filter(|it| !it.high.is_zero());
    let unit = units::common_unit(amounts.filter_map(|amount| amount.unit.as_ref()));
    let is_shared = |node: &&Node| {
        node.line_kind().is_some_and(|kind| kind.is_factor() && !kind.needs_option())
            && graph.targets(&node.id, Relationship::AppliesTo).next().is_none()
    };
    let counter = Counter {
        graph,
        tried,
        unit,
        worth: unit.map(|unit| units::worth_in(unit, graph.rates())).unwrap_or_default(),
        disputed: graph.disputed(),
        shared: graph.of_kind(Kind::Metric).filter(is_shared).collect(),
    };
    let (bounds, no_rate) = bounds::of(&counter);
    // Until the horizon has been asked, it may yet be short enough for any running cost.
    let is_past_asking = graph.aim().is_none() || graph.was_asked(&Topic::Horizon);
    let horizon = horizon.or(is_past_asking.then_some(ANY_HORIZON[0]));
    let mut lines: Vec<_> = options.iter().map(|option| counter.lines(option)).collect();
    add_what_extras_are_over(&mut lines);
    let counted = options.into_iter().zip(lines).map(|(option, lines)| total(graph, option, lines, &bounds, horizon));
    let (options, faults): (Vec<_>, Vec<_>) = counted.unzip();
    // In a fixture, one figure alone could give no leaning, so it is not chased.
    let could_lean =
        graph.aim().is_some() || graph.nodes().filter(|it| it.is_live() && it.amount.is_some()).nth(1).is_some();
    let loose = unplaced(graph).next().filter(|_| could_lean).map(|figure| Uncountable::Unplaced(figure.id.clone()));
    Totals { options, unit: unit.cloned(), uncountable: loose.or(faults.into_iter().flatten().next()).or(no_rate) }
}

/// "£200 a year more" is on top of the same row of the first option that is stated in full.
fn add_what_extras_are_over(options: &mut [Vec<Result<Counted, Uncountable>>]) {
    for row in [Row::UpFront, Row::Recurring] {
        let in_row = |lines: &[Result<Counted, _>]| {
            lines.iter().flatten().filter(|it| it.row == row).cloned().collect::<Vec<_>>()
        };
        let is_relative = |lines: &[Counted]| !lines.is_empty() && lines.iter().all(|it| it.kind == LineKind::Extra);
        let Some(base) = options.iter().map(|lines| in_row(lines)).find(|lines| !is_relative(lines)) else { continue };
        for lines in options.iter_mut().filter(|lines| is_relative(&in_row(lines))) {
            lines.extend(base.iter().cloned().map(Ok));
        }
    }
}

/// An option's totals and, if it is still in the running, the first of its figures that cannot be counted.
fn total(
    graph: &Graph,
    option: &Node,
    lines: Vec<Result<Counted, Uncountable>>,
    bounds: &[Bound],
    horizon: Option<u32>,
) -> (OptionTotals, Option<Uncountable>) {
    let fault = lines.iter().find_map(|line| line.clone().err());
    let figures: Vec<_> = lines.into_iter().flatten().collect();
    let is_empty = |row| graph.is_empty_cell(&Cell::new(&option.id, row));
    let knows_income = fault.is_none() && (is_empty(Row::MoneyIn) || figures.iter().any(|it| it.row == Row::MoneyIn));
    let rooms: Vec<_> =
        bounds.iter().filter(|it| knows_income || !it.is_floor()).map(|it| (it, it.room(&figures, horizon))).collect();
    let broken = rooms.iter().find(|(_, room)| *room < Decimal::ZERO).map(|(bound, _)| bound.node.clone());
    let headroom = |recurring| rooms.iter().filter(|(bound, _)| bound.caps(recurring)).map(|(_, room)| *room).min();
    let reasons = |relationship| {
        graph.pointing_to(&option.id, relationship).filter(|it| !it.is_unsettled()).map(|it| it.id.clone())
    };
    let ruled_out_by = reasons(Relationship::RulesOut).next().or(broken);
    let is_out = ruled_out_by.is_some() || option.status == Status::RuledOut;
    let totals = OptionTotals {
        id: option.id.clone(),
        is_out,
        ruled_out_by,
        is_priced: !figures.is_empty() || is_empty(Row::UpFront),
        reasons_for: reasons(Relationship::Favours).collect(),
        reasons_against: reasons(Relationship::CountsAgainst).collect(),
        headroom: [false, true].map(headroom),
        figures,
    };
    (totals, fault.filter(|_| !is_out))
}
