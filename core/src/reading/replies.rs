//! Reads words typed in reply to a question that a button could have answered.

use super::{
    Part, Read,
    checks::ENOUGH,
    judge::Judge,
    part::is_bare,
    prompt::{self, brief},
    tokens::likeliest,
};
use crate::{
    action::{Action, ConflictVerdict},
    graph::{Change, Graph, Topic},
    model::ModelError,
    quantity,
    source::{
        Asked, Contribution,
        words::{content, is_a_shrug, words},
    },
};

/// These replies change what is held true, so a reading must be this likely. Otherwise the question stands.
const CLEARLY: f64 = 0.97;

/// A reply of more words than this may tell us something as well as say that it is enough.
const BARE_REPLY: usize = 8;

/// Returns whether the reply is dealt with. If not, it is read as words added unasked.
pub(super) async fn read(
    judge: &Judge,
    graph: &Graph,
    topic: &Topic,
    part: &Part<'_>,
    read: &mut Read,
) -> Result<bool, ModelError> {
    judge.doing("Reading your answer");
    let reply = part.text();
    read.action = match topic {
        Topic::Sufficiency => {
            let is_enough = quantity::parse(&reply).is_empty() && judge.holds(&ENOUGH, &[&reply]).await?;
            read.changes.extend(is_enough.then_some(Change::MarkAsked(Topic::Sufficiency)));
            return Ok(is_enough && part.clauses.len() == 1 && words(&reply).count() <= BARE_REPLY);
        }
        Topic::Confirm(node) => {
            let question = part.said.answering.as_ref().map_or(String::new(), |asked| prompt::inert(&asked.text));
            let ask = format!(
                "Question: {question}\nReply: \"{}\"\nIs their answer Yes, No or Unclear?",
                prompt::inert(&reply)
            );
            let picked = clearly(judge, ask, &["Yes", "No", "Unclear"]).await?.filter(|&picked| picked < 2);
            let is_waiting = graph.confirmations().any(|waiting| waiting.node_id == *node);
            // Unless it is answered, the question stays, with its buttons.
            read.changes.push(Change::UnmarkAsked(topic.clone()));
            picked.filter(|_| is_waiting).map(|picked| Action::Confirm { node: node.clone(), yes: picked == 0 })
        }
        Topic::Conflict { earlier, later } => {
            let said = |id| graph.node(id).map_or(String::new(), |node| brief(&node.statement()));
            let ask = format!(
                "Earlier they said \"{}\", and later \"{}\". Asked about it, they reply: \"{}\"\n\
                 A) The earlier statement was a mistake\nB) Things have changed since\nC) The earlier statement is the right one\n\
                 D) Both are true\nE) They do not say\nWhich fits the reply? Answer with its letter.",
                said(earlier),
                said(later),
                prompt::inert(&reply)
            );
            let verdict = clearly(judge, ask, &["A", "B", "C", "D", "E"])
                .await?
                .and_then(|picked| ConflictVerdict::ALL.get(picked));
            // Unless it is settled, the question stays, with its buttons.
            read.changes.push(Change::UnmarkAsked(topic.clone()));
            verdict.map(|&verdict| Action::SettleConflict { earlier: earlier.clone(), later: later.clone(), verdict })
        }
        _ => None,
    };
    Ok(read.action.is_some() && part.clauses.len() == 1)
}

/// Whether some words, if they pressed a button, say nothing else: they are few and, in reply to a conflict or a reading,
/// all the question's own. "It only happens after rain" may settle a conflict, but it is a clue too.
pub(super) fn could_only_press(said: &Contribution) -> bool {
    let to_settle = said.answering.as_ref().filter(|it| matches!(it.topic, Topic::Conflict { .. } | Topic::Confirm(_)));
    let adds_to = |asked: &Asked| {
        let offered = content(
            &[&asked.text, &ConflictVerdict::ALL.map(ConflictVerdict::name).join(" ")].map(String::as_str).join(" "),
        );
        words(&said.text).any(|word| !is_a_shrug(&word) && !content(&word).is_subset(&offered))
    };
    is_bare(&said.text) && !to_settle.is_some_and(adds_to)
}

async fn clearly(judge: &Judge, question: String, labels: &[&str]) -> Result<Option<usize>, ModelError> {
    let chances = judge.choose(prompt::closed(question), labels).await?;
    Ok(Some(likeliest(&chances)).filter(|&best| chances[best] >= CLEARLY))
}
