//! Finds a doubt that the person voiced, and turns it into a question.

use serde::Deserialize;

use super::{
    Part,
    checks::{IS_UNCERTAIN, NAMES_DOUBT, RAISES_CONCERN, SAME_QUESTION, TOUCHES},
    ground,
    judge::Judge,
    other_questions::others,
    part::is_bare,
    prompt::{self, brief},
    shortlist::{Reach, Shortlist, closest, share_a_word},
    standing::Standing,
};
use crate::{
    filing::{Item, Meaning},
    graph::{Graph, Kind, Node},
    model::ModelError,
    quantity::numbers,
    source::{
        Span,
        words::{seems_english, spelling},
    },
};

/// A lead of less than this, either way, is too faint to go by alone.
const FAINT: f64 = 0.12;

/// How far the `side` of an answer seems to raise a concern. In other languages than English, one way of asking misses most.
pub(super) async fn concern(judge: &Judge, part: &Part<'_>, side: &Part<'_>) -> Result<Standing, ModelError> {
    if part.is_lone_clause() && is_bare(&part.text()) {
        return Ok(Standing::NO_CHANCE);
    }
    let concern = judge.check(&RAISES_CONCERN, &[&side.text()]).await?;
    if concern.lead >= FAINT || part.clauses.len() == 1 || seems_english(&part.text()) {
        return Ok(concern);
    }
    let named = judge.check(&NAMES_DOUBT, &[&side.text()]).await?;
    Ok(if named.lead >= FAINT { named } else { concern })
}

/// The doubt, if any, that an answer voices about something other than what was `asked`.
pub(super) async fn beside_answer(
    judge: &Judge,
    graph: &Graph,
    asked: &Node,
    part: &Part<'_>,
    side: &Part<'_>,
    concern: Standing,
) -> Result<Option<Item>, ModelError> {
    if !concern.is_worth_a_look {
        return Ok(None);
    }
    let has_opening = side.span().start == part.span().start;
    let answers_later = has_opening && side.clauses.len() > 1;
    let span = match in_asides(judge, part).await? {
        None if answers_later || (has_opening && concern.is_emphatic()) => {
            in_opening(judge, part, answers_later).await?
        }
        span => span,
    };
    let Some(span) = span else { return Ok(None) };
    let words = part.of(&span);
    let known = Shortlist::of(judge, &TOUCHES, words, &others(graph, Some(asked)), Reach::UntilFound).await?;
    if let Some((known, _)) = known.likeliest.first().filter(|(_, touches)| touches.lead > -FAINT) {
        return Ok(Some(Item { span, meaning: Meaning::SameDoubt { unknown: known.id.clone() } }));
    }
    // Doubting their own answer names nothing new. That is hard for a model to tell in other languages than English.
    let is_plain = concern.is_emphatic() || (concern.is_yes() && !seems_english(&part.text()));
    if !is_plain && !judge.holds(&NAMES_DOUBT, &[words]).await? {
        return Ok(None);
    }
    let likely: Vec<_> = [asked].into_iter().chain(known.likeliest.first().map(|(known, _)| *known)).collect();
    let item = doubt(judge, graph, part, &span, &likely).await?;
    Ok(item.filter(|item| item.meaning != Meaning::SameDoubt { unknown: asked.id.clone() }))
}

/// A doubt about one of the `questions` that an answer touches. One that the graph has may not sound like a new concern.
pub(super) async fn already_asked(
    judge: &Judge,
    part: &Part<'_>,
    questions: &Shortlist<'_>,
) -> Result<Option<Item>, ModelError> {
    for known in questions.likely() {
        if let Some(span) = in_asides(judge, part).await?
            && judge.check(&TOUCHES, &[part.of(&span), &brief(&known.label)]).await?.is_worth_a_look
        {
            return Ok(Some(Item { span, meaning: Meaning::SameDoubt { unknown: known.id.clone() } }));
        }
    }
    Ok(None)
}

/// The uncertain words after the opening clause.
async fn in_asides(judge: &Judge, part: &Part<'_>) -> Result<Option<Span>, ModelError> {
    let mut asides = part.asides();
    if asides.clauses.is_empty() || !judge.holds(&IS_UNCERTAIN, &[&asides.text()]).await? {
        return Ok(None);
    }
    // The answer may run on for a clause or two before the doubt begins.
    while asides.clauses.len() > 1
        && !judge.holds(&IS_UNCERTAIN, &[part.of(&asides.clauses[0])]).await?
        && judge.check(&RAISES_CONCERN, &[&asides.asides().text()]).await?.is_worth_a_look
    {
        asides = asides.asides();
    }
    // A figure that follows the doubt is a fact of its own.
    while let [_, .., last] = &asides.clauses[..]
        && !numbers(part.of(last)).is_empty()
        && !judge.holds(&IS_UNCERTAIN, &[part.of(last)]).await?
    {
        asides.clauses.pop();
    }
    Ok(Some(asides.span()))
}

/// A hedged answer is uncertain too, so the opening clause must be plainly a concern of its own. If a later clause
/// answers, it is enough that it names something to find out.
async fn in_opening(judge: &Judge, part: &Part<'_>, answers_later: bool) -> Result<Option<Span>, ModelError> {
    let Some(opening) = part.clauses.first() else { return Ok(None) };
    let words = [part.of(opening)];
    let concern = judge.check(&RAISES_CONCERN, &words).await?;
    let is_its_own = concern.is_emphatic()
        || (answers_later && concern.is_worth_a_look && judge.holds(&NAMES_DOUBT, &words).await?);
    Ok((is_its_own && judge.holds(&IS_UNCERTAIN, &words).await?).then(|| opening.clone()))
}

/// Words the doubt in a clause as a question, unless the graph already asks it. The `likely` unknowns are tried first.
pub(super) async fn doubt(
    judge: &Judge,
    graph: &Graph,
    part: &Part<'_>,
    clause: &Span,
    likely: &[&Node],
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
    let question = match judge.write_like(&message, prompt::shown(INSTRUCTIONS, &[EXAMPLE], input), schema, 120).await {
        Ok(Worded { question }) => question,
        // Asking again would get the same, and their own words will do.
        Err(ModelError::BadReply | ModelError::Length) => String::new(),
        Err(error) => return Err(error),
    };
    // It will stand as the person's own question, so it may hold few words that are not theirs.
    let is_theirs = !spelling(&question).is_empty() && ground::unsaid_words(&message, &question).len() <= 2;
    let question = if is_theirs { question } else { part.of(clause).to_owned() };

    let is_near = |node: &&Node| !likely.contains(node) && share_a_word(&question, &node.label);
    let others: Vec<_> = graph.of_kind(Kind::Unknown).filter(is_near).collect();
    for known in likely.iter().copied().chain(closest(&question, &others, |node| node.label.clone(), 1)) {
        if spelling(&known.label) == spelling(&question)
            || judge.check(&SAME_QUESTION, &[&question, &brief(&known.label)]).await?.is_emphatic()
        {
            let unknown = known.id.clone();
            let meaning = if known.is_unsettled() {
                Meaning::SameDoubt { unknown }
            } else {
                Meaning::Fact { hedged: true, about: Some(unknown) }
            };
            return Ok(Some(Item { span: clause.clone(), meaning }));
        }
    }
    Ok(Some(Item { span: clause.clone(), meaning: Meaning::Doubt { question, why: String::new() } }))
}
