//! Further questions, where the method has none: for a choice that money does not come into, and for a fixture.

use serde::Deserialize;

use crate::{
    NodeId,
    derive::Assessment,
    graph::{Aim, Change, Chore, Edge, Graph, Kind, Node, Origin, Relationship, Status, Topic},
    log::Investigation,
    model::{
        ModelError, Scope,
        prompt::{self, brief, inert},
    },
    reading::{self, Label, invents_a_number},
    source::{
        closeness::mostly_agree,
        words::{as_sentence, shorten, spelling},
    },
    task::Channel,
};

/// How many things already said, or already asked, a prompt shows in the least context.
const SHOWN: usize = 6;
/// The most questions in one draft.
const MOST: usize = 4;
/// Questions are drafted unasked at most this many times.
const ROUNDS: u32 = 3;

const INSTRUCTIONS: &str = "You are a practical adviser. Ask the four questions that matter most, the most important first. \
    Each is short, asks for one concrete fact about their own case that they know or can easily find out, and is not answered already. \
    Say why in under twelve words. Write in the language of the situation.";
const EXAMPLE: (&str, &str) = (
    "Situation: The kiln has cracked. We could patch it for £300 or buy a used one.\nOption: Patch the kiln\nOption: Buy a used one",
    r#"{"questions": [{"ask": "How long does the repairer expect a patch to last?", "why": "A short-lived patch only delays the bigger bill."}, {"ask": "What would a used kiln cost, delivered?", "why": "It is the price to set against the patch."}, {"ask": "Has the kiln needed other repairs lately?", "why": "More faults would favour replacing it."}, {"ask": "How long can you manage without firing?", "why": "A used kiln may take weeks to find."}]}"#,
);

/// They are drafted once for such a choice, and as they run out for a fixture that is neither a choice nor a why.
pub(super) fn due(graph: &Graph, assessment: &Assessment) -> Option<Chore> {
    let has_run_out = assessment.question.as_ref().is_some_and(|question| !question.is_real());
    let rounds = match &assessment.decision {
        Some(decision) if graph.aim() == Some(Aim::Choice) => {
            u32::from(decision.leaning.is_none() && decision.options.iter().all(|option| option.figures.is_empty()))
        }
        None if graph.aim().is_none() && !graph.seeks_cause() => ROUNDS,
        _ => 0,
    };
    let chore = (0..rounds).map(Chore::Draft).find(|chore| !graph.is_done(chore));
    chore.filter(|_| has_run_out && !graph.was_asked(&Topic::Sufficiency))
}

fn situation(graph: &Graph, scope: Scope) -> String {
    let opening = graph.statement();
    let later = graph.evidence().filter(|node| !opening.contains(&node.label)).map(Node::statement);
    let label = |node: &Node| node.label.clone();
    let listing = |heading: &str, texts: Vec<String>| -> String {
        let latest = texts.iter().rev().take(scope.scaled(SHOWN)).rev();
        latest.map(|text| format!("\n{heading}: {}", brief(text))).collect()
    };
    format!("Situation: {}", inert(&shorten(opening, scope.scaled(900))))
        + &listing("Known", later.collect())
        + &listing("Option", graph.of_kind(Kind::Option).map(label).collect())
        + &listing("Already asked", graph.unsettled().map(label).collect())
}

pub(crate) async fn draft(channel: &Channel, investigation: &Investigation) -> Result<Vec<Change>, ModelError> {
    #[derive(Deserialize)]
    struct Drafted {
        questions: Vec<Draft>,
    }
    #[derive(Deserialize)]
    struct Draft {
        ask: String,
        why: String,
    }
    channel.doing("Working out what to ask");
    let graph = investigation.graph();
    let draft = prompt::object(&[("ask", prompt::text(170)), ("why", prompt::text(130))]);
    let count = channel.scope().ideas.min(MOST);
    let schema = prompt::object(&[("questions", prompt::list(draft, count, count))]);
    let messages = prompt::shown(INSTRUCTIONS, &[EXAMPLE], situation(graph, channel.scope()));
    let Drafted { questions } = channel.write_like(graph.statement(), messages, schema, 600).await?;

    let opening = shorten(graph.statement(), 600);
    let queries = questions.iter().map(|it| reading::Kind::Other.query(&[&it.ask], &opening)).collect();
    let answered = reading::judge(channel, queries, false).await?;
    let mut asked: Vec<_> = graph.of_kind(Kind::Unknown).map(|node| node.label.clone()).collect();
    let (mut fresh, mut changes) = (investigation.node_ids.fresh::<NodeId>('n'), Vec::new());
    for (Draft { ask, why }, answered) in questions.into_iter().zip(answered) {
        let is_new = !asked.iter().any(|it| spelling(it) == spelling(&ask) || mostly_agree(it, &ask));
        let is_open = answered.of(&[Label::Yes, Label::No, Label::Value]) < 0.5;
        let is_sound = !spelling(&ask).is_empty() && !invents_a_number(graph.statement(), &ask);
        let Some(anchor) = graph.anchor().filter(|_| is_new && is_open && is_sound) else { continue };
        let why = Some(why).filter(|why| !spelling(why).is_empty() && !invents_a_number("", why));
        // A figure of the person's that it repeats goes if they take the opening back.
        let cited = crate::action::opening(investigation).ok().filter(|_| invents_a_number("", &ask));
        let node = Node {
            origin: Origin::Engine,
            description: as_sentence(why.as_deref().unwrap_or("It could change the picture.")),
            sources: cited.map(|said| said.cite(&said.whole())).into_iter().collect(),
            ..Node::new(fresh(), Kind::Unknown, Status::Unknown, ask.trim())
        };
        let link = Edge::new(&anchor.id, Relationship::DependsOn, &node.id);
        changes.extend([Change::add(node), Change::AddEdge(link)]);
        asked.push(ask);
    }
    Ok(changes)
}
