//! The changes that the person named. A small model often passes over the very one that matters, so code sees to it
//! that each gets its turn.

use std::collections::HashSet;

use crate::{
    derive::cause::open,
    graph::{Asks, Graph, Node},
    model::ModelError,
    reading::{Kind, Label, judge},
    source::{statements, words::content},
    task::{Channel, Query},
};

/// Only this many statements are looked at.
const MOST: usize = 8;

pub(super) struct Named<'a> {
    pub text: &'a str,
    pub clue: &'a Node,
    /// The words by which a cause is known to be about it: those that it brought into the story.
    words: HashSet<String>,
    /// Whether it came up again in what is different where the problem shows, which makes it the prime suspect.
    pub is_distinctive: bool,
}

impl Named<'_> {
    pub fn is_taken_up_by(&self, cause: &str) -> bool {
        !self.words.is_disjoint(&content(cause))
    }
}

pub(super) async fn named<'a>(channel: &Channel, graph: &'a Graph) -> Result<Vec<Named<'a>>, ModelError> {
    let answers = |clue: &Node, asks| open::question_of(graph, clue) == Some(asks);
    let differences = graph.evidence().filter(|clue| answers(clue, Asks::Difference));
    let different: HashSet<_> = differences.flat_map(|clue| content(&clue.label)).collect();
    let mut told = graph.situation().map(|problem| content(&problem.label)).unwrap_or_default();
    let mut named = Vec::new();
    for clue in graph.evidence() {
        for text in statements(&clue.label).into_iter().map(|span| &clue.label[span]) {
            let new: HashSet<_> = content(text).into_iter().filter(|word| told.insert(word.clone())).collect();
            if answers(clue, Asks::Change) && !new.is_empty() && named.len() < MOST {
                let is_distinctive = !new.is_disjoint(&different);
                named.push(Named {
                    text,
                    clue,
                    words: if is_distinctive { &new & &different } else { new },
                    is_distinctive,
                });
            }
        }
    }
    // Asked what changed, people also say what did not.
    let question = graph.asking(Asks::Change).map_or("", |it| &it.label);
    let role = |it: &Named| Query { span: 0..it.text.len(), ..Kind::Role.query(&[question], it.text) };
    let odds = judge(channel, named.iter().map(role).collect(), false).await?;
    let judged = named.into_iter().zip(odds);
    Ok(judged.filter(|(_, odds)| odds.is_absent() || odds.of(&[Label::Change]) >= 0.5).map(|(it, _)| it).collect())
}
