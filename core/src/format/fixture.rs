//! Plain fixtures, `{situationGraph, findings}`: a graph with no history, which becomes the first entry of a log.

use std::{collections::HashSet, sync::Arc};

use serde::Deserialize;

use super::{ImportError, fixture_node::FixtureNode, json::Document};
use crate::{
    NodeId,
    graph::{Broken, Change, Edge, Ending, Finding, Graph},
    lenient,
    log::{Batch, Cause, Investigation},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fixture {
    situation_graph: FixtureGraph,
    #[serde(default, deserialize_with = "lenient::or_default")]
    findings: Vec<Arc<Finding>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FixtureGraph {
    central_statement: Option<String>,
    nodes: Vec<FixtureNode>,
    #[serde(default, deserialize_with = "lenient::or_default")]
    edges: Vec<Edge>,
    active_unknown_node_id: Option<NodeId>,
    #[serde(default, deserialize_with = "lenient::or_default")]
    resolved_node_ids: Vec<NodeId>,
}

/// What a printed [`crate::view::State`] has beyond a fixture. In another shape, these are unknown fields.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Printed {
    selected_question: Option<PrintedQuestion>,
    decision: Option<PrintedDecision>,
    conclusion: Option<Ending>,
}

#[derive(Deserialize)]
struct PrintedQuestion {
    kind: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PrintedDecision {
    horizon_months: Option<u32>,
    record: Option<Ending>,
}

pub(super) fn import(document: &Document) -> Result<Investigation, ImportError> {
    let Fixture { situation_graph: graph, findings } = document.read()?;
    let printed: Printed = document.read().unwrap_or_default();
    let resolved: HashSet<_> = graph.resolved_node_ids.iter().collect();
    let nodes = graph.nodes.into_iter().map(|node| Change::add(node.with_status(&resolved)));
    // The sufficiency question names the decision's node too, but is derived and must not be held as a question on it.
    let is_held = printed.selected_question.is_none_or(|question| question.kind == "unknown");
    let focus = graph.active_unknown_node_id.filter(|id| is_held && !id.as_str().is_empty());

    let mut draft = Draft::default();
    draft.add("situationGraph.centralStatement", graph.central_statement.map(Change::SetStatement))?;
    draft.add_all("situationGraph.nodes", nodes)?;
    draft.add_all("situationGraph.edges", graph.edges.into_iter().map(Change::AddEdge))?;
    draft.add_all("findings", findings.into_iter().map(Change::AddFinding))?;
    draft.add("situationGraph.activeUnknownNodeId", focus.map(|id| Change::Focus(Some(id))))?;
    if let Some((place, id)) = graph.resolved_node_ids.iter().enumerate().find(|(_, id)| draft.graph.node(id).is_none())
    {
        return Err(ImportError::at(
            format!("situationGraph.resolvedNodeIds[{place}]"),
            Broken::MissingNode(id.clone()),
        ));
    }
    if let Some(decision) = printed.decision {
        draft.add("decision.horizonMonths", decision.horizon_months.map(|months| Change::SetHorizon(Some(months))))?;
        draft.add("decision.record", decision.record.map(Change::End))?;
    }
    draft.add("conclusion", printed.conclusion.map(Change::End))?;

    let mut investigation = Investigation::default();
    let batch = Batch { cause: Cause::Imported, changes: draft.changes, report: None };
    investigation.commit(batch, 0).map_err(|broken| ImportError::at("situationGraph", broken))?;
    Ok(investigation)
}

/// The changes so far, each tried on a graph so that a fault is reported at its place in the file.
#[derive(Default)]
struct Draft {
    graph: Graph,
    changes: Vec<Change>,
}

impl Draft {
    fn add(&mut self, place: &str, change: Option<Change>) -> Result<(), ImportError> {
        change.into_iter().try_for_each(|change| self.try_on(change)).map_err(|broken| ImportError::at(place, broken))
    }

    fn add_all(&mut self, list: &str, changes: impl Iterator<Item = Change>) -> Result<(), ImportError> {
        changes.enumerate().try_for_each(|(place, change)| {
            self.try_on(change).map_err(|broken| ImportError::at(format!("{list}[{place}]"), broken))
        })
    }

    fn try_on(&mut self, change: Change) -> Result<(), Broken> {
        self.graph.change(&change)?;
        self.changes.push(change);
        Ok(())
    }
}
