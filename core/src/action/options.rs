//! Taking down the options of a choice.

use super::{Planned, require, search::opening};
use crate::{
    apply::changes_for,
    filing::{self, Item},
    graph::{Aim, Change, Edge, Kind, LineKind, Node, Relationship, Role, Status, Topic},
    log::Investigation,
    refusal::Refusal,
    source::{alternatives, words::spelling},
};

/// Adds options that the opening names.
pub(crate) fn named(investigation: &Investigation, options: &[Item]) -> Result<Vec<Change>, Refusal> {
    Ok(changes_for(investigation, &filing::propose(investigation, opening(investigation)?, options)))
}

/// The button named each option with its price, so pressing it places those too.
pub(super) fn take(investigation: &Investigation, role: Role) -> Result<Planned, Refusal> {
    let (graph, said) = (investigation.graph(), opening(investigation)?);
    let found = alternatives::in_opening(&said.text);
    require(graph.decision().is_none() && !found.is_empty(), "The opening has no further options to take.")?;
    let mut changes = named(investigation, &found.iter().cloned().map(Item::option).collect::<Vec<_>>())?;
    let options = changes.iter().filter_map(Change::written).filter(|node| node.kind == Kind::Option);
    let priced = options.zip(&found).filter_map(|(option, named)| {
        let at = named.span.start + named.sum.as_ref()?.range.start;
        let holds_it = |node: &&Node| {
            let mut cited = node.sources.iter().filter(|source| source.contribution_id == said.id);
            cited.any(|source| source.span().is_some_and(|span| span.contains(&at)))
        };
        Some((graph.of_kind(Kind::Metric).find(holds_it)?, option.id.clone()))
    });
    for (figure, option) in priced.collect::<Vec<_>>() {
        let loose = graph.situation().map(|it| Edge::new(&figure.id, Relationship::Supports, &it.id));
        changes.extend(loose.map(Change::RemoveEdge));
        changes.push(Change::AddEdge(Edge::new(&figure.id, Relationship::AppliesTo, &option)));
        changes.push(Change::update(figure, |node| {
            let line = node.line.get_or_insert_default();
            (line.kind, line.guess, node.role) = (Some(LineKind::from(role)), None, Some(role));
        }));
    }
    changes.extend([Change::SetAim(Aim::Choice), Change::MarkAsked(Topic::OptionsRead), Change::Focus(None)]);
    Ok(Planned::new("This is a choice", None, changes))
}

pub(super) fn add_idle(investigation: &Investigation) -> Result<Planned, Refusal> {
    const IDLE: &str = "Leave things as they are";
    let graph = investigation.graph();
    let decision = graph.decision().ok_or(Refusal::NotPossible("Name an option first."))?;
    require(graph.of_kind(Kind::Option).all(|it| spelling(&it.label) != spelling(IDLE)), "That is already an option.")?;
    let option = Node::new(investigation.node_ids.fresh('n')(), Kind::Option, Status::Known, IDLE);
    let link = Change::AddEdge(Edge::new(&option.id, Relationship::ContainedIn, &decision.id));
    Ok(Planned::new("Added an option", None, [Change::add(option), link, Change::MarkAsked(Topic::OptionsRead)]))
}
