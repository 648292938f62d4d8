//! Tells the person what they are about to share.

use std::collections::HashSet;

use super::{GAP, cuts::Cuts, struck::Struck};
use crate::{
    graph::{Graph, Kind, Status},
    log::Event,
    source::words::{quoted, spelling},
};

/// What is shared and what is left out, as lines for the person.
#[derive(Clone, Debug, PartialEq)]
pub struct SharingSummary {
    pub goes: Vec<String>,
    pub left_out: Vec<String>,
    /// Whether any item has an old wording that is left out.
    pub hides_old_wordings: bool,
}

impl SharingSummary {
    pub(super) fn of(struck: &Struck, cuts: &Cuts, shared: &Graph) -> Self {
        let Struck { original, graph, .. } = struck;
        let (retracted, said): (Vec<_>, Vec<_>) = original.contributions().partition(|it| graph.is_retracted(&it.id));
        let counted: HashSet<_> = original.entries().map(|entry| entry.step).collect();
        let undone = original.log().iter().filter(|entry| entry.event == Event::Undone).map(|entry| entry.step);
        let undone: HashSet<_> = undone.filter(|step| !counted.contains(step)).collect();
        let mut reports = original.entries().filter_map(|entry| entry.batch()?.report.as_ref());
        let reports =
            reports.any(|it| it.calls > 0).then(|| "The inspector’s record of what the model was asked".into());
        let replaced = graph.nodes().filter(|node| node.status == Status::Superseded).count();
        let shortened = graph.nodes().zip(shared.nodes()).filter(|(was, is)| was.statement() != is.statement()).count();

        let gone: HashSet<_> = struck.wordings.iter().map(|(node, _)| spelling(&node.statement())).collect();
        let still_shown = graph.nodes().zip(shared.nodes()).filter_map(|(was, is)| {
            let is_whole = was.statement() == is.statement();
            let repeats = cuts.holders.contains(&was.id) || (is_whole && gone.contains(&spelling(&was.statement())));
            match is.amount.as_ref().filter(|_| !is_whole && is.kind != Kind::Unknown) {
                Some(sum) => Some(sum.to_string()),
                None => {
                    (repeats && is.kind != Kind::State && !struck.edited.contains(&was.id)).then(|| quoted(&is.label))
                }
            }
        });
        let still_shown =
            still_shown.map(|it| format!("{it}: another item still has this. Take it back to leave it out"));
        let goes = [
            counting(said.len(), "thing that you typed, with its time", "things that you typed, with their times"),
            counting(graph.nodes().count(), "item of the graph", "items of the graph, with their links and history"),
            counting(
                replaced,
                "replaced item. Take it back to leave it out",
                "replaced items. Take one back to leave it out",
            ),
            reports.clone().filter(|_| struck.is_empty()),
        ];
        let marked = format!("that you took back, shown as {GAP}");
        let left_out = [
            counting(undone.len(), "step that you undid", "steps that you undid"),
            counting(retracted.len(), &format!("answer {marked}"), &format!("answers {marked}")),
            counting(struck.retracted.len(), "item that you took back", "items that you took back"),
            counting(
                struck.edited.len(),
                "item’s wording before you edited it",
                "items’ wordings before you edited them",
            ),
            counting(shortened, "other item’s copy of those words", "other items’ copies of those words"),
            reports.filter(|_| !struck.is_empty()),
            Some("Your settings, and anything that you have not sent".into()),
        ];
        Self {
            goes: goes.into_iter().flatten().chain(still_shown).collect(),
            left_out: left_out.into_iter().flatten().collect(),
            hides_old_wordings: !struck.edited.is_empty(),
        }
    }
}

fn counting(count: usize, one: &str, many: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
}
