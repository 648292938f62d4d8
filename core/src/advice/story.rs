//! The whole story as a plain numbered list, which is all that the adviser is shown.
//!
//! Given a conversation, a model passes over clues that it holds; given this list, it does not. Every job's prompt
//! begins with it, and it only grows at the end, so a server reads each clue once.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::{
    NodeId,
    filing::BARE,
    fingerprint,
    graph::{Asks, Graph, Kind, Node, Relationship},
    model::{
        Message, Scope,
        prompt::{self, inert},
    },
    quantity::numbers,
    source::{
        Source, clauses, is_question,
        words::{shorten, words},
    },
};

pub(super) const ROLE: &str = "You are a practical troubleshooter. Reply in JSON.";
/// With a job's own words and its reply, this many bytes fit the least context.
const BUDGET: usize = 7000;

pub(super) struct Line<'a> {
    pub text: String,
    /// Absent for a question in the opening, which is no evidence but may be all that names the problem.
    pub clue: Option<&'a Node>,
}

pub(super) struct Story<'a> {
    pub lines: Vec<Line<'a>>,
}

impl<'a> Story<'a> {
    /// Of a story that is too long, the problem and the newest clues.
    pub fn of(graph: &'a Graph, scope: Scope) -> Self {
        let opening = graph.statement();
        let began = graph.situation().and_then(|it| it.sources.first());
        let is_of_opening =
            |node: &&Node| node.sources.first().zip(began).is_some_and(|(a, b)| a.contribution_id == b.contribution_id);
        let (first, later): (Vec<_>, Vec<_>) =
            graph.evidence().filter(|it| it.asks != Some(Asks::Trial)).partition(is_of_opening);
        let asked =
            clauses(opening).into_iter().map(|span| &opening[span]).filter(|it| is_question(it) || first.is_empty());
        let asked: Vec<_> = asked.map(|text| Line { text: text.into(), clue: None }).collect();
        let line = |clue: &'a Node| Line { text: in_context(graph, clue), clue: Some(clue) };
        let mut lines: Vec<_> =
            first.iter().copied().map(line).chain(asked).chain(later.into_iter().map(line)).collect();
        let mut room = scope.scaled(BUDGET);
        let fitting = lines
            .iter()
            .rev()
            .take_while(|line| room.checked_sub(line.text.len() + 8).map(|left| room = left).is_some());
        let left_out = lines.len() - fitting.count();
        let problem =
            graph.situation().filter(|_| left_out > 0).map(|it| Line { text: shorten(&it.label, 400), clue: None });
        lines.splice(..left_out, problem);
        Self { lines }
    }

    /// It is the same for every adviser, so a change of model redoes no job.
    pub fn fingerprint(graph: &'a Graph) -> String {
        let Self { lines } = Self::of(graph, Scope::WIDEST);
        fingerprint(lines.iter().flat_map(|line| [&line.text, "\n"]).collect::<String>().as_bytes())
    }

    /// The story, and then what to do with it.
    pub fn ask(&self, task: &str) -> Vec<Message> {
        let lines: String =
            self.lines.iter().zip(1..).map(|(line, number)| format!("{number}. {}\n", inert(&line.text))).collect();
        prompt::shown(ROLE, &[], format!("My problem, and what I know:\n{lines}\n{task}"))
    }

    /// The schema of a list of up to `most` of its numbers.
    pub fn numbers(&self, most: usize) -> Value {
        prompt::list(json!({"type": "integer", "minimum": 1, "maximum": self.lines.len().max(1)}), 0, most)
    }

    pub fn clues(&self, numbers: &[usize]) -> Vec<NodeId> {
        let mut seen = HashSet::new();
        let clues = numbers.iter().filter_map(|number| self.lines.get(number.checked_sub(1)?)?.clue);
        clues.map(|clue| clue.id.clone()).filter(|id| seen.insert(id.clone())).collect()
    }

    /// The person's words for each number in `text`, or nothing if it has a number that they never gave.
    pub fn sources_of(&self, text: &str) -> Option<Vec<Source>> {
        let sources = || self.lines.iter().filter_map(|line| line.clue).flat_map(|clue| &clue.sources);
        let mut found: Vec<_> = numbers(text)
            .iter()
            .map(|number| sources().find(|it| numbers(&it.quote).contains(number)).cloned())
            .collect::<Option<_>>()?;
        found.dedup();
        Some(found)
    }
}

/// A few words such as "Only on Mondays" need the question that they open the answer to.
fn in_context(graph: &Graph, clue: &Node) -> String {
    let opens_bare = clue.sources.first().is_some_and(|it| it.start == Some(0)) && words(&clue.label).count() <= BARE;
    let question = graph.targets(&clue.id, Relationship::Supports).find(|it| it.kind == Kind::Unknown && opens_bare);
    shorten(&question.map_or_else(|| clue.statement(), |question| format!("{} {}", question.label, clue.label)), 500)
}
