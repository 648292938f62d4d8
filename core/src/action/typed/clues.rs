//! What is typed in a search for a cause. Every clause that states something is kept as a clue.

use crate::{
    action::{search, worded::Filed},
    filing::{Item, Meaning},
    graph::{Change, Edge, Node, Relationship, Status},
    log::Investigation,
    refusal::Refusal,
    source::{
        Contribution, clauses,
        words::{is_a_shrug, shorten},
    },
};

fn clues(investigation: &Investigation, said: &Contribution, about: Option<&Node>) -> Filed {
    let items: Vec<_> = clauses(&said.text)
        .into_iter()
        .filter(|clause| !is_a_shrug(&said.text[clause.clone()]))
        .map(|clause| Item::fact(clause, about.map(|it| &it.id)))
        .collect();
    Filed::of(investigation, said, &items)
}

/// The answer to an open question.
pub(super) fn answer(investigation: &Investigation, said: &Contribution, question: &Node) -> Filed {
    let mut filed = clues(investigation, said, Some(question));
    filed.changes.push(Change::update(question, |node| {
        (node.status, node.parked, node.value) = (Status::Resolved, None, Some(shorten(&said.text, 400)));
        node.sources.push(said.cite(&said.whole()));
    }));
    filed.changes.extend(search::suspects(investigation, said, |_| search::names_suspects(question)));
    filed
}

/// How a trial went, in words. Whether they mean that it worked is asked next.
pub(super) fn result(investigation: &Investigation, said: &Contribution, suspect: &Node) -> Result<Filed, Refusal> {
    let (trial, changes) = search::trial_of(investigation, suspect)?;
    let mut filed = Filed { changes, ..clues(investigation, said, None) };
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
