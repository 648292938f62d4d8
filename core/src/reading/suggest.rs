//! Where new words are needed: explanations, the questions that test them, and questions about a choice.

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
    derive::explanations::Rivals,
    filing::Meaning,
    graph::{Graph, Kind, Node, Relationship},
    model::ModelError,
    source::words::{as_sentence, capitalised, is_grammar, seems_english, shorten, spelling},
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

/// Suggests a few causes that differ from those the graph has.
pub(super) async fn explanations(judge: &Judge, bench: &mut Workbench<'_>) -> Result<(), ModelError> {
    #[derive(Deserialize)]
    struct Listed {
        causes: Vec<String>,
    }
    const INSTRUCTIONS: &str = "You are a practical troubleshooter. Give the three likeliest other causes, each quite different, \
        and each a plain sentence of under ten words. Write in the language of the situation.";
    const EXAMPLE: (&str, &str) = (
        "Situation: Our pots have been cracking in the kiln since April. I wonder if it's the new clay.\nAlready considered: The new clay",
        r#"{"causes": ["The pots go in before they are dry", "The kiln heats up too fast", "The walls are thrown too thick"]}"#,
    );
    judge.doing("Thinking of other explanations");
    let graph = bench.graph;
    let input = situation(graph) + &listing("Already considered", &bench.labels(Kind::Explanation));
    let schema = prompt::object(&[("causes", prompt::list(prompt::text(110), 3, 3))]);
    let Listed { causes } =
        judge.write_like(graph.statement(), prompt::shown(INSTRUCTIONS, &[EXAMPLE], input), schema, 220).await?;
    for cause in
        causes.iter().map(|cause| cause.trim().trim_end_matches('.')).filter(|cause| !spelling(cause).is_empty())
    {
        if is_known_cause(judge, graph, cause, &bench.labels(Kind::Explanation)).await? {
            continue;
        }
        if let Some((id, situation)) = bench.suggest(Kind::Explanation, cause, |_| ()).zip(graph.anchor()) {
            bench.link(&id, Relationship::Explains, &graph.situation().unwrap_or(situation).id);
        }
    }
    Ok(())
}

/// Drafts the question whose answer must be yes if an explanation holds.
///
/// Asked for the question alone, a model often turns it round ("Is the feed adequate?"), and a no would then rule out
/// the very cause that it shows. So it states the sign first, and the question must keep to the sign's words.
pub(super) async fn test(judge: &Judge, bench: &mut Workbench<'_>, explanation: &NodeId) -> Result<(), ModelError> {
    #[derive(Deserialize)]
    struct Test {
        #[serde(rename = "must")]
        sign: String,
        question: String,
        check: String,
    }
    const INSTRUCTIONS: &str = "Help test a suspected cause. Say what must be true of the suspect itself if it is to blame: one \
        concrete thing that the person could see, in under twelve words. Turn exactly that into a yes-or-no question. Give a \
        quick way to check. Write in the language of the problem.";
    const EXAMPLES: &[(&str, &str)] = &[
        (
            "Problem: Our pots crack in the kiln.\nSuspect: The new clay",
            r#"{"must": "The cracked pots are made from the new clay.", "question": "Are the cracked pots made from the new clay?", "check": "Look at the batch marks."}"#,
        ),
        (
            "Problem: Fewer people borrow our audiobooks.\nSuspect: Too few copies",
            r#"{"must": "All copies of popular titles are often out.", "question": "Are all copies of popular titles often out?", "check": "Open the top five in the catalogue."}"#,
        ),
        (
            "Problem: The bees have left the hive.\nSuspect: The neighbour",
            r#"{"must": "The neighbour has sprayed their garden lately.", "question": "Has the neighbour sprayed their garden lately?", "check": "Knock and ask."}"#,
        ),
    ];
    judge.doing("Working out what to ask");
    let graph = bench.graph;
    // Only the problem: given the whole opening, the model asks its figures back, or tests their guess every time.
    let problem = graph.situation().map_or(graph.statement(), |situation| &situation.label);
    let input = format!("Problem: {}\nSuspect: {}", brief(problem), brief(graph.label(explanation)));
    let schema = prompt::object(&["must", "question", "check"].map(|field| (field, prompt::text(170))));
    let Test { sign, question, check } =
        judge.write_like(graph.statement(), prompt::shown(INSTRUCTIONS, EXAMPLES, input), schema, 300).await?;
    if spelling(&sign).is_empty() {
        return Ok(());
    }
    let keeps_to_it =
        ground::unsaid_words(&sign, &question).is_empty() && ground::unsaid_words(&question, &sign).is_empty();
    let question = match keeps_to_it {
        // A number that the person's opening lacks may not stand in a question.
        _ if ground::invents_a_number(graph.statement(), &sign) => {
            asked_outright(graph, "Is there any sign of this:", graph.label(explanation))
        }
        true => question,
        false => asked_outright(graph, "Is it true that", &sign),
    };
    let unknown = match same_question(judge, bench, &question).await? {
        Some(known) => Some(known),
        None => bench.suggest(Kind::Unknown, question.trim(), |node| {
            node.description = "It tests one of the explanations.".into();
            node.check = Some(as_sentence(&check)).filter(|_| !spelling(&check).is_empty());
        }),
    };
    // A question that is already settled was worded for another purpose, and must rule nothing out by accident.
    if let Some(unknown) = unknown.filter(|id| graph.node(id).is_none_or(|node| graph.is_unsettled(node))) {
        bench.link(explanation, Relationship::ExpectsYes, &unknown);
    }
    Ok(())
}

/// A claim as a question whose yes agrees with it.
fn asked_outright(graph: &Graph, lead_in: &str, claim: &str) -> String {
    let claim = claim.trim().trim_end_matches('.');
    match claim.split_once(' ') {
        _ if !seems_english(graph.statement()) && !seems_english(claim) => format!("{claim}?"),
        Some((first, rest)) if first != "I" && is_grammar(&first.to_lowercase()) => {
            format!("{lead_in} {} {rest}?", first.to_lowercase())
        }
        _ => format!("{lead_in} “{claim}”?"),
    }
}

/// More to ask: other explanations if every one has had its test, or else questions.
pub(super) async fn further(judge: &Judge, bench: &mut Workbench<'_>) -> Result<(), ModelError> {
    let graph = bench.graph;
    if graph.decision().is_none() && graph.seeks_cause() && Rivals::of(graph).live().next().is_none() {
        explanations(judge, bench).await
    } else {
        questions(judge, bench).await
    }
}

async fn questions(judge: &Judge, bench: &mut Workbench<'_>) -> Result<(), ModelError> {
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
    let input = situation(graph)
        + &listing("Option", &bench.labels(Kind::Option))
        + &listing("No price yet", &unpriced(graph))
        + &listing("Already asked", &asked);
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

/// The options with no figure, where another has one. Left to itself, a model seldom asks for the missing price.
fn unpriced(graph: &Graph) -> Vec<(&NodeId, &str)> {
    let has_figure =
        |option: &&Node| graph.pointing_to(&option.id, Relationship::AppliesTo).any(|it| it.amount.is_some());
    let (priced, unpriced): (Vec<_>, Vec<_>) = graph.of_kind(Kind::Option).partition(has_figure);
    unpriced.into_iter().filter(|_| !priced.is_empty()).map(|option| (&option.id, option.label.as_str())).collect()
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
