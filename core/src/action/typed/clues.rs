//! What is typed in a search for a cause. Every clause that states something is kept as a clue.

use super::{Gist, Sort};
use crate::{
    action::{search, worded::Filed},
    filing::{Item, Meaning},
    graph::{Change, Edge, Kind, Node, Relationship, Status, Topic},
    log::{Contribution, Investigation},
    refusal::Refusal,
    source::{Span, words::shorten},
};

/// The answer to an open question.
pub(super) fn answer(investigation: &Investigation, said: &Contribution, gist: &Gist, question: &Node) -> Filed {
    let mut filed = Filed::of(investigation, said, &gist.items(investigation.graph(), said, Some(&question.id)));
    filed.changes.push(Change::update(question, |node| {
        (node.status, node.parked, node.value) = (Status::Resolved, None, Some(shorten(&said.text, 400)));
        node.sources.push(said.cite(&said.whole()));
    }));
    // They have just said that they do not know it, so it is listed as open and not asked back.
    let doubts = filed.proposal.added_nodes.iter().filter(|node| node.kind == Kind::Unknown);
    filed.changes.extend(doubts.map(|it| Change::MarkAsked(Topic::Unknown(it.id.clone()))).collect::<Vec<_>>());
    let is_a_suspect = |statement: &Span| match gist.sort_at(statement.end - 1) {
        Sort::Empty | Sort::Doubt | Sort::Cause | Sort::Tried => false,
        sort => sort == Sort::Change || search::names_suspects(question),
    };
    filed.changes.extend(search::suspects(investigation, said, is_a_suspect));
    filed
}

/// How a trial went, in words. Whether they mean that it worked is asked next.
pub(super) fn result(investigation: &Investigation, said: &Contribution, suspect: &Node) -> Result<Filed, Refusal> {
    let (trial, changes) = search::trial_of(investigation, suspect)?;
    let told = Gist::by_form(said).pieces.into_iter().filter(|piece| piece.sort != Sort::Empty);
    let items: Vec<_> = told.map(|piece| Item::fact(piece.span, None)).collect();
    let mut filed = Filed { changes, ..Filed::of(investigation, said, &items) };
    let told = filed.proposal.added_nodes.iter().map(|clue| Edge::new(&clue.id, Relationship::Supports, &trial.id));
    filed.changes.extend(told.map(Change::AddEdge).collect::<Vec<_>>());
    Ok(filed)
}

/// A suspect of the person's own.
pub(super) fn suspect(investigation: &Investigation, said: &Contribution) -> Filed {
    let meaning = Meaning::Explanation { label: shorten(&said.text, 400), added: Vec::new() };
    let guess = Item { span: said.whole(), meaning: Meaning::Fact { hedged: true, about: None } };
    Filed::of(investigation, said, &[Item { span: said.whole(), meaning }, guess])
}
