//! Files words by what they were read as.

use super::{Gist, Sort, clues};
use crate::{
    action::{ConflictVerdict, live, plan, search, worded::Filed},
    filing::{self, BARE},
    graph::{Change, Kind, Topic},
    log::{Contribution, Investigation, Report, Timestamp},
    refusal::Refusal,
    source::words::{content, is_a_shrug, words},
};

/// Files the unread answer. If the validator objects, there is one repair, by code: each clause is kept whole, as not certain.
pub(crate) fn file(
    investigation: &mut Investigation,
    gist: &Gist,
    report: Report,
    at: Timestamp,
) -> Result<(), Refusal> {
    let said = investigation.unread().cloned().ok_or(Refusal::Gone)?;
    let report = Report { shortlisted: gist.is_partial, ..report };
    match attempt(investigation, &said, gist, report.clone(), at) {
        Err(Refusal::Rejected(violations)) => {
            let mut pieces = Gist::by_form(&said).pieces;
            pieces.iter_mut().filter(|it| it.sort != Sort::Empty).for_each(|it| it.sort = Sort::Hedged);
            let plain = Gist { pieces, bearings: Vec::new(), ..gist.clone() };
            attempt(investigation, &said, &plain, Report { violations, ..report }, at)
        }
        outcome => outcome,
    }
}

fn attempt(
    investigation: &mut Investigation,
    said: &Contribution,
    gist: &Gist,
    report: Report,
    at: Timestamp,
) -> Result<(), Refusal> {
    let graph = investigation.graph().clone();
    let topic = said.answering.as_ref().map(|asked| &asked.topic);
    // Unless it is answered, such a question stays, with its buttons.
    let stays = topic.filter(|it| matches!(it, Topic::Confirm(_) | Topic::Conflict { .. }));
    let mut changes = Vec::from_iter(stays.cloned().map(Change::UnmarkAsked));
    changes.extend(gist.pressed.iter().filter_map(|action| plan(investigation, action).ok()).flat_map(|it| it.changes));
    changes.extend(search::explanations(investigation, said, gist));
    changes.extend(gist.screening(&graph, said));
    // What else the words say is filed in the same step, and must not be given the same ids.
    changes.iter().for_each(|change| investigation.note_ids(change));
    let mut filed = match topic {
        Some(Topic::Unknown(id)) if live(&graph, id).is_ok_and(|it| it.asks_for_clues()) => {
            clues::answer(investigation, said, gist, live(&graph, id)?)
        }
        _ if (gist.pressed.is_some() || stays.is_some()) && only_presses(said) => Filed::default(),
        _ if graph.decision().is_some() => {
            let mut items = gist.items(&graph, said, None);
            // An answer to a question about the options names them again, often in other words.
            let is_open = matches!(topic, None | Some(Topic::Sufficiency));
            if is_open || (stays.is_none() && graph.of_kind(Kind::Option).count() < 2) {
                items.extend(gist.options(&graph, said));
            }
            Filed::of(investigation, said, &filing::with_figures(&graph, said, items))
        }
        _ => Filed::of(investigation, said, &gist.items(&graph, said, None)),
    };
    filed.changes.splice(..0, changes);
    filed.apply_with(investigation, report, at)
}

/// Whether a reply to a question with buttons says nothing else. "It only happens after rain" may settle a conflict, but
/// it is a clue too.
fn only_presses(said: &Contribution) -> bool {
    let Some(asked) = &said.answering else { return false };
    let buttons = ConflictVerdict::ALL.map(ConflictVerdict::name).join(" ");
    let offered = content(&format!("{} {buttons}", asked.text));
    let is_offered = |word: String| is_a_shrug(&word) || content(&word).is_subset(&offered);
    let is_enough = asked.topic == Topic::Sufficiency && !said.text.contains(char::is_numeric);
    words(&said.text).count() <= BARE && (is_enough || words(&said.text).all(is_offered))
}
