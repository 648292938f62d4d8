//! Goes through an opening that is already filed: which sentence is the problem, which answer an open question, and
//! which are only a guess or a doubt.

use std::collections::HashMap;

use serde_json::json;

use super::story::{Line, Story, say_the_same};
use crate::{
    NodeId, action,
    graph::{Aim, Asks, Change, Edge, Graph, Kind, Node, Origin, Relationship, Status, Topic},
    log::Investigation,
    model::ModelError,
    reading::{Judge, prompt, unsaid_words},
    source::{
        Source, Span, is_question, sentences,
        words::{capitalised, content, spelling},
    },
};

/// A long opening is gone through this many sentences at a time.
const AT_A_TIME: usize = 12;
const SORTS: [&str; 6] = ["problem", "change", "tried", "guess", "doubt", "other"];
const TASK: &str = "Label each number: \"problem\" (what is going wrong), \"change\" (something new), \"tried\" (a fix I tried), \"guess\" (what I \
    or others blame), \"doubt\" (a fact I say I don't know) or \"other\".";

pub(super) async fn take(judge: &Judge, investigation: &Investigation) -> Result<Vec<Change>, ModelError> {
    judge.doing("Going through your description");
    let Ok(said) = action::opening(investigation) else { return Ok(Vec::new()) };
    let told = sentences(&said.text);
    let mut sorts = Vec::new();
    for part in told.chunks(AT_A_TIME) {
        let story = Story {
            lines: part.iter().map(|span| Line { text: said.text[span.clone()].into(), clue: None }).collect(),
        };
        let numbers: Vec<_> = (1..=part.len()).map(|number| number.to_string()).collect();
        let sort = json!({"type": "string", "enum": SORTS});
        let fields: Vec<_> = numbers.iter().map(|number| (number.as_str(), sort.clone())).collect();
        let mut reply: HashMap<String, String> = judge.write(story.ask(TASK), prompt::object(&fields), 200).await?;
        sorts.extend(numbers.iter().map(|number| reply.remove(number).unwrap_or_default()));
    }
    let with = |sort: &'static str| told.iter().zip(&sorts).filter(move |(_, it)| *it == sort).map(|(span, _)| span);

    let mut after = Draft { investigation: investigation.clone(), changes: Vec::new() };
    let is_a_choice = after.graph().aim() == Some(Aim::Choice);
    if let Some(place) = sorts
        .iter()
        .position(|sort| sort == "problem")
        .filter(|_| !is_a_choice && !after.graph().was_asked(&Topic::Problem))
    {
        after.add(action::set_problem(&after.investigation, place, false).map(|it| it.changes).unwrap_or_default());
    }
    for (sort, asks) in [("change", Asks::Change), ("tried", Asks::Tried)] {
        let question = after.graph().asking(asks).map(|question| question.id.clone());
        let clues = with(sort).flat_map(|span| stated_in(investigation.graph(), &said.cite(span)));
        after.add(
            clues
                .filter_map(|clue| {
                    Some(Change::AddEdge(Edge::new(&clue.id, Relationship::Supports, question.as_ref()?)))
                })
                .collect(),
        );
    }
    // A question in the opening is the one that they came with, unless it names a suspect.
    for span in with("doubt").filter(|span| !is_question(&said.text[(*span).clone()])) {
        after.add(doubt(&after.investigation, said.cite(span)));
    }
    let guesses: Vec<&Span> = with("guess").take(AT_A_TIME).collect();
    for span in &guesses {
        after.add(hedge(after.graph(), &said.cite(span)));
    }
    if !is_a_choice && !guesses.is_empty() {
        let guesses: Vec<_> = guesses.into_iter().map(|span| said.cite(span)).collect();
        let named = their_causes(judge, &after.investigation, &guesses).await?;
        after.add(named);
    }
    Ok(after.changes)
}

/// Changes that build on each other.
struct Draft {
    investigation: Investigation,
    changes: Vec<Change>,
}

impl Draft {
    fn graph(&self) -> &Graph {
        self.investigation.graph()
    }

    fn add(&mut self, changes: Vec<Change>) {
        let batch = crate::log::Batch { cause: crate::log::Cause::Suggested, changes: changes.clone(), report: None };
        self.changes.extend(self.investigation.commit(batch, 0).map_or(Vec::new(), |()| changes));
    }
}

/// The statements that were filed from a sentence, and that the person has not reworded.
fn stated_in<'a>(graph: &'a Graph, sentence: &Source) -> Vec<&'a Node> {
    let span = sentence.start.map_or(0..0, |start| start..start + sentence.quote.len());
    let is_in =
        |it: &Source| it.contribution_id == sentence.contribution_id && it.start.is_some_and(|at| span.contains(&at));
    graph.evidence().filter(|node| node.sources.iter().any(is_in)).collect()
}

fn hedge(graph: &Graph, sentence: &Source) -> Vec<Change> {
    let stated = stated_in(graph, sentence).into_iter().filter(|node| node.kind == Kind::Observation);
    let hedged = |node: &Node| {
        let findings =
            action::findings_of(graph, &[node]).into_iter().flat_map(|it| action::refile(it, |it| it.hedged = true));
        findings.chain([Change::update(node, |node| node.status = Status::Provisional)]).collect::<Vec<_>>()
    };
    stated.flat_map(hedged).collect()
}

/// They have just said that they do not know it, so it is listed as open and not asked back.
fn doubt(investigation: &Investigation, sentence: Source) -> Vec<Change> {
    let graph = investigation.graph();
    let is_known = graph.of_kind(Kind::Unknown).any(|it| spelling(&it.label) == spelling(&sentence.quote));
    let Some(anchor) = graph.anchor().filter(|_| !is_known && !stated_in(graph, &sentence).is_empty()) else {
        return Vec::new();
    };
    let node = Node::new(investigation.node_ids.fresh('q')(), Kind::Unknown, Status::Unknown, sentence.quote.clone());
    let marks = [
        Change::AddEdge(Edge::new(&anchor.id, Relationship::DependsOn, &node.id)),
        Change::MarkAsked(Topic::Unknown(node.id.clone())),
    ];
    let hedged = hedge(graph, &sentence);
    let added = Change::add(Node { description: "You raised this yourself.".into(), sources: vec![sentence], ..node });
    [added].into_iter().chain(marks).chain(hedged).collect()
}

/// The causes that the person guesses at, one to a node. One that is not mostly in their own words is the model's.
async fn their_causes(
    judge: &Judge,
    investigation: &Investigation,
    guesses: &[Source],
) -> Result<Vec<Change>, ModelError> {
    #[derive(serde::Deserialize)]
    struct Named {
        blamed: Vec<String>,
    }
    let graph = investigation.graph();
    let story = Story { lines: guesses.iter().map(|guess| Line { text: guess.quote.clone(), clue: None }).collect() };
    let task = "\"blamed\": each separate thing that is blamed above, in two to five of my own words.";
    let Named { blamed } =
        judge.write(story.ask(task), prompt::object(&[("blamed", prompt::list(prompt::text(60), 1, 4))]), 120).await?;
    let mut fresh = investigation.node_ids.fresh::<NodeId>('e');
    let mut known: Vec<_> =
        graph.of_kind(Kind::Explanation).filter(|it| it.origin == Origin::Person).map(|it| it.label.clone()).collect();
    let mut changes = Vec::new();
    for label in blamed.iter().map(|label| capitalised(label.trim().trim_end_matches('.'))) {
        let is_in = |guess: &&Source| !content(&label).is_empty() && unsaid_words(&guess.quote, &label).is_empty();
        let Some(guess) = guesses.iter().find(is_in).filter(|_| !known.iter().any(|it| say_the_same(it, &label)))
        else {
            continue;
        };
        known.push(label.clone());
        let node =
            Node { sources: vec![guess.clone()], ..Node::new(fresh(), Kind::Explanation, Status::Provisional, label) };
        let link = graph.situation().map(|it| Change::AddEdge(Edge::new(&node.id, Relationship::Explains, &it.id)));
        changes.extend([Change::add(node)].into_iter().chain(link));
    }
    Ok(changes)
}
