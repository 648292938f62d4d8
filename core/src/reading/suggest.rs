//! Where reading needs new words: a cause that the person offers, and further questions where code has none.

use serde::Deserialize;

use super::{
    checks::{SAME_CLAIM, SAME_QUESTION, SETTLES, TOUCHES},
    ground,
    judge::Judge,
    prompt::{self, brief, inert},
    shortlist::closest,
    workbench::Workbench,
};
use crate::{
    NodeId,
    filing::Meaning,
    graph::{Graph, Kind, Relationship},
    model::ModelError,
    source::words::{as_sentence, capitalised, shorten, spelling},
};

/// How many things already said, or already asked, a prompt shows.
const SHOWN: usize = 6;

fn situation(graph: &Graph) -> String {
    let opening = graph.statement();
    let later = graph.nodes().rev().filter(|node| node.is_evidence() && !opening.contains(&node.label)).take(SHOWN);
    let later: String =
        later.collect::<Vec<_>>().iter().rev().map(|node| format!("\nKnown: {}", brief(&node.statement()))).collect();
    format!("Situation: {}{later}", inert(&shorten(opening, 900)))
}

fn listing(heading: &str, labels: &[(&NodeId, &str)]) -> String {
    labels.iter().rev().take(SHOWN).rev().map(|(_, label)| format!("\n{heading}: {}", brief(label))).collect()
}

/// Words the cause that the person offers in `clause`, unless the graph has it already.
pub(super) async fn their_explanation(
    judge: &Judge,
    graph: &Graph,
    message: &str,
    clause: &str,
) -> Result<Option<Meaning>, ModelError> {
    #[derive(Deserialize)]
    struct Worded {
        cause: String,
    }
    const EXAMPLE: (&str, &str) = (
        "Message: \"Our pots keep cracking. I wonder if it's the new clay.\"\nGuess: \"I wonder if it's the new clay.\"",
        r#"{"cause": "The new clay"}"#,
    );
    let input = prompt::fill("Message: \"{0}\"\nGuess: \"{1}\"", &[message, clause]);
    let messages = prompt::shown("Name the cause that they guess at, in a few of their own words.", &[EXAMPLE], input);
    let Worded { cause } =
        judge.write_like(message, messages, prompt::object(&[("cause", prompt::text(90))]), 80).await?;
    let known: Vec<_> = graph.of_kind(Kind::Explanation).map(|node| (&node.id, node.label.as_str())).collect();
    if spelling(&cause).is_empty() || is_known_cause(judge, graph, &cause, &known).await? {
        return Ok(None);
    }
    let label = capitalised(cause.trim());
    let added = ground::unsupported(judge, message, &label).await?;
    Ok(Some(Meaning::Explanation { label, added }))
}

async fn is_known_cause(
    judge: &Judge,
    graph: &Graph,
    cause: &str,
    known: &[(&NodeId, &str)],
) -> Result<bool, ModelError> {
    for (_, label) in closest(cause, known, |(_, label)| label.to_owned(), 1) {
        if spelling(label) == spelling(cause)
            || judge.check(&SAME_CLAIM, &[cause, &brief(label), &brief(graph.statement())]).await?.is_yes()
        {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) async fn questions(judge: &Judge, bench: &mut Workbench<'_>) -> Result<(), ModelError> {
    #[derive(Deserialize)]
    struct Drafted {
        questions: Vec<Draft>,
    }
    #[derive(Deserialize)]
    struct Draft {
        ask: String,
        why: String,
    }
    const INSTRUCTIONS: &str = "You are a practical adviser. Ask the four questions that matter most, the most important first. \
        Each is short, asks for one concrete fact about their own case that they know or can easily find out, and is not answered already. \
        Say why in under twelve words. Write in the language of the situation.";
    const EXAMPLE: (&str, &str) = (
        "Situation: The kiln has cracked. We could patch it for £300 or buy a used one.\nOption: Patch the kiln\nOption: Buy a used one",
        r#"{"questions": [{"ask": "How long does the repairer expect a patch to last?", "why": "A short-lived patch only delays the bigger bill."}, {"ask": "What would a used kiln cost, delivered?", "why": "It is the price to set against the patch."}, {"ask": "Has the kiln needed other repairs lately?", "why": "More faults would favour replacing it."}, {"ask": "How long can you manage without firing?", "why": "A used kiln may take weeks to find."}]}"#,
    );
    judge.doing("Working out what to ask");
    let graph = bench.graph;
    let asked: Vec<_> = graph.unsettled().map(|node| (&node.id, node.label.as_str())).collect();
    let input = situation(graph) + &listing("Option", &bench.labels(Kind::Option)) + &listing("Already asked", &asked);
    let draft = prompt::object(&[("ask", prompt::text(170)), ("why", prompt::text(130))]);
    let schema = prompt::object(&[("questions", prompt::list(draft, 4, 4))]);
    let Drafted { questions } =
        judge.write_like(graph.statement(), prompt::shown(INSTRUCTIONS, &[EXAMPLE], input), schema, 600).await?;
    let opening = shorten(graph.statement(), 900);
    for Draft { ask, why } in questions.into_iter().filter(|draft| !spelling(&draft.ask).is_empty()) {
        let touched = judge.check(&TOUCHES, &[&opening, &ask]).await?;
        let is_answered =
            touched.is_emphatic() || (touched.is_yes() && judge.check(&SETTLES, &[&opening, &ask]).await?.is_yes());
        if is_answered || same_question(judge, bench, &ask).await?.is_some() {
            continue;
        }
        let why = if spelling(&why).is_empty() { "It could change the picture.".into() } else { as_sentence(&why) };
        if let Some((id, anchor)) =
            bench.suggest(Kind::Unknown, ask.trim(), |node| node.description = why).zip(graph.anchor())
        {
            bench.link(&anchor.id, Relationship::DependsOn, &id);
        }
    }
    Ok(())
}

/// The unknown that already asks this, if the closest one does.
async fn same_question(judge: &Judge, bench: &Workbench<'_>, question: &str) -> Result<Option<NodeId>, ModelError> {
    for (id, label) in closest(question, &bench.labels(Kind::Unknown), |(_, label)| label.to_owned(), 1) {
        if spelling(label) == spelling(question)
            || judge.check(&SAME_QUESTION, &[question, &brief(label)]).await?.is_yes()
        {
            return Ok(Some(id.clone()));
        }
    }
    Ok(None)
}
