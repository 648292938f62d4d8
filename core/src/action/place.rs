//! Putting figures in the worksheet. A figure takes the place of the one that it corrects or repeats, so none counts twice.

use std::collections::HashSet;

use rust_decimal::prelude::ToPrimitive;

use super::{Planned, consequences::withdraw, live, require};
use crate::{
    NodeId,
    derive::decision::{months_in, placing::Placing},
    graph::{Cell, Change, Edge, Graph, Kind, Line, LineKind, Node, Relationship, Role, Status, Topic},
    limits,
    quantity::Amount,
    refusal::Refusal,
};

pub(super) fn assign(graph: &Graph, figure: &Node, role: Role, option: Option<&NodeId>) -> Result<Planned, Refusal> {
    let kind = LineKind::from(role);
    // A limit holds for every option, and a cost of nobody's is asked about.
    let options: Vec<_> = option.filter(|_| role != Role::Limit).cloned().into_iter().collect();
    let kind = Some(kind).filter(|kind| !kind.needs_option() || !options.is_empty());
    all(graph, &[Placing { figure: figure.id.clone(), kind, options, ..Placing::default() }])
}

pub(super) fn all(graph: &Graph, placings: &[Placing]) -> Result<Planned, Refusal> {
    let first = placings.first().ok_or(Refusal::NotPossible("There is no figure to place."))?;
    let mut after = graph.clone();
    let mut changes = Vec::new();
    for placing in placings {
        let made = one(&after, placing)?;
        made.iter().try_for_each(|change| after.change(change))?;
        changes.extend(made);
    }
    Ok(match first.kind {
        Some(_) => Planned::new("Placed", None, changes),
        None => Planned::new("To place", Some(&first.figure), changes),
    })
}

fn one(graph: &Graph, placing: &Placing) -> Result<Vec<Change>, Refusal> {
    let figure = live(graph, &placing.figure)?;
    let amount = figure.amount.as_ref().filter(|_| figure.kind != Kind::Unknown);
    let amount = amount.ok_or(Refusal::NotPossible("Only a figure can be counted."))?;
    let is_option = |id| live(graph, id).is_ok_and(|it| it.kind == Kind::Option);
    require(placing.options.iter().all(is_option), "A figure can belong only to an option.")?;
    require(
        !placing.kind.is_some_and(LineKind::needs_option) || !placing.options.is_empty(),
        "Say which option that is for.",
    )?;
    let is_other_figure = |id| live(graph, id).is_ok_and(|it| it.amount.is_some() && it.id != figure.id);
    require(placing.of.iter().chain(&placing.replaces).all(is_other_figure), "That is not another figure.")?;

    let line = figure.line.clone().unwrap_or_default();
    let line = Line {
        kind: placing.kind,
        guess: None,
        of: placing.of.clone(),
        each: placing.each.clone().or(line.each),
        start_months: placing.start_months.map(|months| months.min(limits::HORIZON_MONTHS)).or(line.start_months),
        ..line
    };
    let placed = Node {
        amount: Some(Amount { per: placing.per.or(amount.per), ..amount.clone() }),
        role: Some(match placing.kind {
            Some(LineKind::Extra) if placing.less => Role::Gain,
            kind => kind.map_or(Role::Neither, LineKind::role),
        }),
        line: Some(line),
        flagged: false,
        ..figure.clone()
    };
    let is_replaced = |other: &&Node| {
        other.id != figure.id
            && (Some(&other.id) == placing.replaces.as_ref() || is_twin(graph, other, &placed, placing))
    };
    let replaced: Vec<_> = graph.evidence().filter(is_replaced).collect();
    let mut changes = succeed(graph, &replaced, &figure.id);
    changes.extend((figure.line_kind() == Some(LineKind::Horizon)).then_some(Change::SetHorizon(None)));
    if placing.kind == Some(LineKind::Horizon) {
        changes.push(horizon(amount)?);
    }
    let link = |option| Edge::new(&figure.id, Relationship::AppliesTo, option);
    changes.extend(graph.targets(&figure.id, Relationship::AppliesTo).map(|old| Change::RemoveEdge(link(&old.id))));
    changes.extend(placing.options.iter().map(|option| Change::AddEdge(link(option))));
    let loose = graph.situation().map(|situation| Edge::new(&figure.id, Relationship::Supports, &situation.id));
    changes.extend(loose.map(if placing.options.is_empty() { Change::AddEdge } else { Change::RemoveEdge }));
    changes.extend([Change::UpdateNode(placed.into()), Change::UnmarkAsked(Topic::Place(figure.id.clone()))]);
    Ok(changes)
}

pub(super) fn horizon(amount: &Amount) -> Result<Change, Refusal> {
    let months = months_in(amount).and_then(|months| months.ceil().to_u32());
    Ok(Change::SetHorizon(Some(months.ok_or(Refusal::NotPossible("That is no length of time up to 100 years."))?)))
}

/// Whether `placed` tells again what `earlier` did: the same sum for the same options, or the same factor or limit.
fn is_twin(graph: &Graph, earlier: &Node, placed: &Node, Placing { options, besides, .. }: &Placing) -> bool {
    let Some(kind) = placed.line_kind().filter(|kind| earlier.line_kind() == Some(*kind)) else { return false };
    let said_in = |node: &Node| node.sources.first().map(|source| source.contribution_id.clone());
    let sum = |node: &Node| node.amount.clone().map(|amount| (amount.low, amount.high, amount.per));
    let unit = |node: &Node| node.amount.as_ref().and_then(|amount| amount.unit.clone());
    let recurs = |node: &Node| node.amount.as_ref().is_some_and(|amount| amount.per.is_some());
    let start = |node: &Node| node.line.as_ref().and_then(|line| line.start_months);
    let is_alike = match kind.role() {
        _ if kind.is_factor() => true,
        Role::Limit => recurs(earlier) == recurs(placed) && said_in(earlier) != said_in(placed),
        _ if *besides => false,
        // Two equal fees in one breath are two fees.
        Role::Cost | Role::Gain | Role::Sunk => {
            let same_unit = unit(earlier).zip(unit(placed)).is_none_or(|(a, b)| a == b);
            sum(earlier) == sum(placed)
                && same_unit
                && start(earlier) == start(placed)
                && said_in(earlier) != said_in(placed)
        }
        Role::Neither => false,
    };
    let owners = || graph.targets(&earlier.id, Relationship::AppliesTo).map(|it| &it.id).collect::<HashSet<_>>();
    // "£40 a box" says more exactly what a bare "£40" did.
    let is_for_the_same = earlier.each() == placed.each() || (kind.role() == Role::Cost && earlier.each().is_none());
    is_alike
        && is_for_the_same
        && earlier.base() == placed.base()
        && ((kind.is_factor() && options.is_empty()) || owners() == options.iter().collect())
}

/// Puts `successor` in the place of some figures, for whatever was worked out from them too.
pub(super) fn succeed(graph: &Graph, replaced: &[&Node], successor: &NodeId) -> Vec<Change> {
    if replaced.is_empty() {
        return Vec::new();
    }
    let mut changes = withdraw(graph, replaced, Status::Superseded);
    // What else was said in the same words is not in doubt.
    let shares_words =
        |node: &Node| replaced.iter().flat_map(|old| &old.sources).any(|source| node.sources.contains(source));
    changes.retain(|change| change.written().is_none_or(|node| !node.flagged || !shares_words(node)));
    changes.extend(replaced.iter().map(|old| Change::AddEdge(Edge::new(successor, Relationship::Replaces, &old.id))));
    let is_replaced = |id: &NodeId| replaced.iter().any(|old| old.id == *id);
    let resting =
        graph.evidence().filter(|it| it.id != *successor && !is_replaced(&it.id) && it.base().is_some_and(is_replaced));
    changes.extend(
        resting.map(|it| Change::update(it, |node| node.line.get_or_insert_default().of = Some(successor.clone()))),
    );
    changes
}

pub(super) fn mark_empty(graph: &Graph, cells: &[Cell]) -> Result<Planned, Refusal> {
    let first = cells.first().ok_or(Refusal::NotPossible("There is no cell to mark."))?;
    let is_option = |cell: &Cell| live(graph, &cell.option).is_ok_and(|it| it.kind == Kind::Option);
    require(cells.iter().all(is_option), "Only an option has cells.")?;
    let lone = Some(&first.option).filter(|_| cells.len() == 1);
    let summary = format!("{}: nothing to count{}", first.row.name(), if lone.is_some() { " for" } else { "" });
    Ok(Planned::new(summary, lone, cells.iter().cloned().map(Change::MarkEmpty)))
}
