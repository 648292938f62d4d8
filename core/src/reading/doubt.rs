//! Turns a doubt that the person voiced into a question.

use serde::Deserialize;

use super::{
    Part,
    checks::SAME_QUESTION,
    ground,
    judge::Judge,
    prompt::{self, brief},
    shortlist::closest,
};
use crate::{
    NodeId,
    filing::{Item, Meaning},
    graph::{Graph, Kind},
    model::ModelError,
    source::{Span, words::spelling},
};

/// Words the doubt in a clause as a question, unless the graph already asks it.
pub(super) async fn doubt(
    judge: &Judge,
    graph: &Graph,
    part: &Part<'_>,
    clause: &Span,
    asked: Option<&NodeId>,
) -> Result<Option<Item>, ModelError> {
    #[derive(Deserialize)]
    struct Worded {
        question: String,
    }
    const INSTRUCTIONS: &str = "Turn the doubt into one short question that stands alone, in the message's language.";
    const EXAMPLE: (&str, &str) = (
        "Message: \"£140 return. The dog's coming, and I've no clue if he's allowed on deck.\"\n\
         Doubt: \"I've no clue if he's allowed on deck.\"",
        r#"{"question": "Is the dog allowed on deck?"}"#,
    );
    judge.doing("Noting a new question");
    let message = part.said.text.get(..clause.end).filter(|start| start.len() <= super::PART_BYTES);
    let message = message.map_or(part.text(), str::to_owned);
    let input = prompt::fill("Message: \"{0}\"\nDoubt: \"{1}\"", &[&message, part.of(clause)]);
    let schema = prompt::object(&[("question", prompt::text(160))]);
    let Worded { question } = judge.write(prompt::shown(INSTRUCTIONS, &[EXAMPLE], input), schema, 120).await?;
    // It will stand as the person's own question, so it may hold few words that are not theirs.
    let is_theirs = !spelling(&question).is_empty() && ground::unsaid_words(&message, &question).len() <= 2;
    let question = if is_theirs { question } else { part.of(clause).to_owned() };

    let others: Vec<_> = graph.of_kind(Kind::Unknown).filter(|node| Some(&node.id) != asked).collect();
    let nearest = closest(&question, &others, |node| node.label.clone(), 1);
    for known in asked.and_then(|id| graph.node(id)).into_iter().chain(nearest) {
        if spelling(&known.label) == spelling(&question)
            || judge.holds(&SAME_QUESTION, &[&question, &brief(&known.label)]).await?
        {
            let is_reusable = known.is_unsettled() && Some(&known.id) != asked;
            return Ok(is_reusable
                .then(|| Item { span: clause.clone(), meaning: Meaning::SameDoubt { unknown: known.id.clone() } }));
        }
    }
    Ok(Some(Item { span: clause.clone(), meaning: Meaning::Doubt { question, why: String::new() } }))
}
