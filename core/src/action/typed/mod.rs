//! Files typed words: at once, where code asked the question and so knows what they are, or else as they were read.

mod clues;
mod gist;
mod guess;
mod read;
mod sums;

pub(crate) use gist::{Gist, Piece, Sort};
pub(crate) use read::file as file_read;
pub(super) use sums::fill;

use super::{
    live, search,
    worded::{self, Filed},
};
use crate::{
    derive::question::Question,
    filing::{self, Item},
    graph::{Aim, Change, Graph, Kind, LineKind, Parked, Status, Topic},
    log::{Contribution, Investigation, Timestamp},
    refusal::Refusal,
    source::{
        Span, alternatives, clauses, stated_part,
        words::{is_a_shrug, is_negated, spelling, words},
    },
};

/// Whether an answer on this topic, or with none words added unasked, cannot be filed until someone has read it.
pub(crate) fn needs_reading(graph: &Graph, topic: Option<&Topic>) -> bool {
    match topic {
        None => !graph.is_empty(),
        Some(Topic::Unknown(id)) => graph.node(id).is_none_or(|node| !node.asks_for_clues()),
        Some(topic) => {
            matches!(topic, Topic::Conflict { .. } | Topic::Confirm(_) | Topic::Sufficiency | Topic::Correction(_))
        }
    }
}

/// Files the unread answer if reading would add nothing. Returns whether it did. `question` is the one that was on show.
pub(crate) fn file_at_once(investigation: &mut Investigation, question: Option<&Question>, at: Timestamp) -> bool {
    let Some(said) = investigation.unread().cloned() else { return false };
    let topic = said.answering.as_ref().map(|asked| &asked.topic);
    let pressed = question.filter(|it| Some(&it.topic) == topic).and_then(|it| it.spelt_by(&said.text));
    let filed = match (pressed, topic) {
        (Some(button), _) => worded::file(investigation, &said, &button.action, at),
        _ if needs_reading(investigation.graph(), topic) => return false,
        (_, Some(topic)) if is_a_shrug(&said.text) => {
            shrug(investigation.graph(), &said, topic).apply(investigation, at)
        }
        // A clue can be filed unread, but the reader tells it from a guess.
        (_, Some(Topic::Unknown(_))) => return false,
        _ => by_topic(investigation, &said, topic, at),
    };
    filed.is_ok() || investigation.unread().is_none()
}

/// Files an answer that nobody could read, if its question says what it is or it may go `by_form`. Otherwise it waits.
pub(crate) fn file_unread(investigation: &mut Investigation, by_form: bool, at: Timestamp) -> Result<(), Refusal> {
    let said = investigation.unread().cloned().ok_or(Refusal::Gone)?;
    match said.answering.as_ref().map(|asked| &asked.topic) {
        topic if !needs_reading(investigation.graph(), topic) => by_topic(investigation, &said, topic, at),
        _ if by_form => file_items(investigation, filing::by_form(investigation.graph(), &said), at),
        _ => Ok(()),
    }
}

/// Files the unread answer as these items.
pub(crate) fn file_items(investigation: &mut Investigation, items: Vec<Item>, at: Timestamp) -> Result<(), Refusal> {
    let said = investigation.unread().ok_or(Refusal::NotPossible("There is no answer waiting to be filed."))?;
    Filed::of(investigation, said, &filing::with_figures(investigation.graph(), said, items)).apply(investigation, at)
}

/// A bare yes promises more, and some questions cannot be passed, so those stay. Any other has had its turn.
fn shrug(graph: &Graph, said: &Contribution, topic: &Topic) -> Filed {
    let stays = !is_negated(&said.text) && !words(&said.text).any(|word| word == "dunno");
    let change = match topic {
        Topic::Unknown(id) if !stays => graph.node(id).map(|it| {
            Change::update(it, |node| (node.status, node.parked) = (Status::Parked, Some(Parked::Unknowable)))
        }),
        _ if stays || sums::takes_a_click(topic) || matches!(topic, Topic::Options | Topic::Trial(_)) => {
            Some(Change::UnmarkAsked(topic.clone()))
        }
        _ => None,
    };
    Vec::from_iter(change).into()
}

fn by_topic(
    investigation: &mut Investigation,
    said: &Contribution,
    topic: Option<&Topic>,
    at: Timestamp,
) -> Result<(), Refusal> {
    let graph = investigation.graph();
    let filed = match topic {
        None => opening(investigation, said),
        Some(Topic::Unknown(id)) => clues::answer(investigation, said, &Gist::by_form(said), live(graph, id)?),
        Some(Topic::Trial(id)) => clues::result(investigation, said, live(graph, id)?)?,
        Some(Topic::Found(id)) => search::found(investigation, live(graph, id)?, said).into(),
        Some(Topic::Pick) => clues::suspect(investigation, said),
        Some(Topic::Options) => options(investigation, said),
        Some(topic) => return sums::reply(investigation, said, topic, at),
    };
    filed.apply(investigation, at)
}

/// Every clause that states something is kept as it was typed. What the opening is after is asked next.
fn opening(investigation: &Investigation, said: &Contribution) -> Filed {
    let mut items = Vec::new();
    for clause in clauses(&said.text) {
        let sums = crate::figures::find(&said.text, &clause, crate::figures::is_money);
        items.extend(stated_part(&said.text, clause).filter(|_| sums.is_empty()).map(|span| Item::fact(span, None)));
        items.extend(sums.into_iter().map(|sum| Item::figure(sum, None, Some(LineKind::Cost), false)));
    }
    Filed { changes: vec![Change::SetAim(Aim::Untold)], ..Filed::of(investigation, said, &items) }
}

fn options(investigation: &Investigation, said: &Contribution) -> Filed {
    let graph = investigation.graph();
    let mut named = alternatives::in_list(&said.text);
    named.retain(|it| graph.of_kind(Kind::Option).all(|known| spelling(&known.label) != spelling(&it.label)));
    let is_plain = said.text.trim().contains('\n')
        || (named.len() > 1 && named.iter().all(|it| words(&it.label).count() <= filing::BARE));
    let mut items: Vec<_> = named.into_iter().map(Item::option).collect();
    let names_none = |clause: &Span| items.iter().all(|it| it.span.end <= clause.start || clause.end <= it.span.start);
    let rest = clauses(&said.text).into_iter().filter(names_none).filter_map(|it| stated_part(&said.text, it));
    items.extend(rest.map(|span| Item::fact(span, None)).collect::<Vec<_>>());
    let mut filed = Filed::of(investigation, said, &filing::with_figures(graph, said, items));
    // The question stays until there are two. Lines of their own, or a few words each, need no checking.
    filed.changes.push(Change::UnmarkAsked(Topic::Options));
    filed.changes.extend(is_plain.then_some(Change::MarkAsked(Topic::OptionsRead)));
    filed
}
