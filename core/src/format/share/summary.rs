//! Tells the person what they are about to share.

use std::collections::HashSet;

use serde::Serialize;

use super::{GAP, taken::Taken};
use crate::{
    graph::Status,
    log::{Event, Investigation},
    source::words::{quoted, spelling},
};

/// What goes into the file for sharing and what is left out, as lines for the person.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SharingSummary {
    pub goes: Vec<String>,
    pub left_out: Vec<String>,
}

pub fn sharing_summary(investigation: &Investigation) -> SharingSummary {
    let (graph, taken) = (investigation.graph(), Taken::of(investigation));
    let (retracted, said): (Vec<_>, Vec<_>) = investigation.contributions().partition(|it| graph.is_retracted(&it.id));
    let counted: HashSet<_> = investigation.entries().map(|entry| entry.step).collect();
    let undone = investigation.log().iter().filter(|entry| entry.event == Event::Undone).map(|entry| entry.step);
    let undone: HashSet<_> = undone.filter(|step| !counted.contains(step)).collect();
    let mut batches = investigation.entries().filter_map(|entry| entry.batch());
    let has_reports = batches.any(|batch| batch.report.as_ref().is_some_and(|report| report.calls > 0));
    let reports =
        |goes: bool| (has_reports && goes).then(|| "The inspector’s record of what the model was asked".into());

    let goes = [
        counting(said.len(), "thing that you typed, with its time", "things that you typed, with their times"),
        counting(graph.nodes().count(), "item of the graph", "items of the graph, with their links and history"),
        counting(
            graph.nodes().filter(|node| node.status == Status::Superseded).count(),
            "replaced item. Take it back to leave it out",
            "replaced items. Take one back to leave it out",
        ),
        reports(taken.is_empty()),
    ];
    let marked = format!("that you took back, shown as {GAP}");
    let left_out = [
        counting(undone.len(), "step that you undid", "steps that you undid"),
        counting(retracted.len(), &format!("answer {marked}"), &format!("answers {marked}")),
        counting(
            taken.nodes.len(),
            "item that you took back, and its words",
            "items that you took back, and their words",
        ),
        reports(!taken.is_empty()),
        Some("Your settings, and anything that you have not sent".into()),
    ];
    SharingSummary {
        goes: goes.into_iter().flatten().chain(still_shown(&taken)).collect(),
        left_out: left_out.into_iter().flatten().collect(),
    }
}

/// A warning for each item that says the same as one that was taken back.
fn still_shown(taken: &Taken) -> Vec<String> {
    let graph = taken.investigation.graph();
    let gone: HashSet<_> = taken.nodes.keys().map(|id| spelling(graph.label(id))).collect();
    let twins = taken.standing().filter(|node| gone.contains(&spelling(&node.label)));
    twins
        .map(|node| format!("{}: you took these words back, but another item still has them", quoted(&node.label)))
        .collect()
}

fn counting(count: usize, one: &str, many: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
}
