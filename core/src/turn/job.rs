//! The piece of model work in hand, and what is done with its result.

use super::{RequestId, Task};
use crate::{
    action,
    apply::{Extras, apply},
    filing::{self, Item, Meaning},
    graph::{Change, Chore},
    log::{Investigation, Report, Timestamp},
    proposal::Proposal,
    reading::{Read, follow_up::Suggestions},
    rules::Verdict,
    understanding::{Projection, Prose},
};

pub(super) struct Job {
    pub work: Work,
    pub task: Task<Outcome>,
    /// The call in flight, and when it was sent.
    pub call: (RequestId, Timestamp),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Work {
    /// Warming up or calibrating. It changes nothing in the investigation.
    Prepare,
    Read,
    Chore(Chore),
    Narrate(Projection),
}

pub(super) enum Outcome {
    Prepared,
    Read(Read),
    Suggested(Suggestions),
    Narrated(Prose),
}

/// Files the unread answer as it was read. If the validator objects, there is one repair, by code.
pub(super) fn file(
    investigation: &mut Investigation,
    read: &Read,
    mut report: Report,
    at: Timestamp,
) -> Result<(), Box<Verdict>> {
    let Some(said) = investigation.unread().cloned() else { return Ok(()) };
    report.shortlisted = read.shortlisted;
    let planned = read.action.as_ref().and_then(|action| action::plan(investigation, action).ok());
    let changes: Vec<_> =
        read.changes.iter().cloned().chain(planned.into_iter().flat_map(|planned| planned.changes)).collect();
    // What else the words say is filed in the same step, and must not be given the same ids.
    changes.iter().for_each(|change| investigation.note_ids(change));
    let mut attempt = |items: &[Item], report: Report| {
        let proposal = filing::propose(investigation, &said, items);
        apply(investigation, proposal, Extras { changes: changes.clone(), report }, at)
    };
    let first = attempt(&read.items, report.clone());
    if first.accepted() {
        return Ok(());
    }
    report.violations.clone_from(&first.violations);
    let repaired: Vec<_> = read.items.iter().map(|item| repair(item, &first, &said.text)).collect();
    let second = attempt(&repaired, report);
    if second.accepted() { Ok(()) } else { Err(Box::new(second)) }
}

/// Puts the person's own words in place of a wording that the validator turned down.
fn repair(item: &Item, verdict: &Verdict, said: &str) -> Item {
    let faults = verdict.violations.iter().filter(|violation| !violation.mended);
    let mut faulty = faults
        .filter_map(|fault| verdict.proposal.added_nodes.iter().find(|node| Some(&node.id) == fault.node_id.as_ref()));
    let is_faulty = faulty.any(|node| node.sources.iter().any(|source| source.start == Some(item.span.start)));
    let words = said[item.span.clone()].to_owned();
    let meaning = match &item.meaning {
        Meaning::Doubt { question, .. } if is_faulty && *question != words => {
            Meaning::Doubt { question: words, why: String::new() }
        }
        Meaning::Explanation { .. } if is_faulty => Meaning::Explanation { label: words, added: Vec::new() },
        Meaning::Doubt { .. } | Meaning::Option { .. } if is_faulty => Meaning::Fact { hedged: true, about: None },
        sound => sound.clone(),
    };
    Item { span: item.span.clone(), meaning }
}

/// Adds what a chore came up with. Suggestions that the validator turns down are dropped, and the chore is done anyway.
pub(super) fn suggest(
    investigation: &mut Investigation,
    suggestions: Suggestions,
    marks: Vec<Change>,
    mut report: Report,
    at: Timestamp,
) {
    let changes = suggestions.changes.into_iter().chain(marks.clone()).collect();
    let verdict = apply(investigation, suggestions.proposal, Extras { changes, report: report.clone() }, at);
    if !verdict.accepted() {
        report.violations = verdict.violations;
        apply(investigation, Proposal::default(), Extras { changes: marks, report }, at);
    }
}
