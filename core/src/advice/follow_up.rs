//! One more open question, drafted from the whole story at the moment that it is wanted, so that none waits in a queue
//! while its premise is denied.

use serde::Deserialize;
use serde_json::json;

use super::story::Story;
use crate::{
    derive::cause::Rivals,
    graph::{Asks, Change, Edge, Graph, Kind, Node, Origin, Relationship, Status},
    log::Investigation,
    model::{ModelError, prompt},
    source::closeness::mostly_agree,
    source::words::{asks_for_detail, listed, seems_english, words},
    task::Channel,
};

/// The most that are asked unless the person wants more.
const MOST: usize = 2;
const TASK: &str = "Ask me one short question about something that I can see or remember and have not told you yet. Never ask \
    what the cause is. Call me \"you\".";

pub(super) fn may_ask(graph: &Graph) -> bool {
    graph.of_kind(Kind::Unknown).filter(|node| node.asks == Some(Asks::FollowUp)).count() < MOST
}

pub(super) async fn draft(channel: &Channel, investigation: &Investigation) -> Result<Vec<Change>, ModelError> {
    #[derive(Deserialize)]
    struct Drafted {
        question: String,
    }
    channel.doing("Working out what to ask");
    let graph = investigation.graph();
    let (story, rivals) = (Story::of(graph, channel.scope()), Rivals::of(graph));
    let suspects = listed(rivals.shortlist().map(|it| format!("\"{}\"", prompt::brief(graph.label(&it.id)))), "and");
    let task = if rivals.shortlist().count() > 1 {
        format!("{TASK} Its answer should help tell apart {suspects}.")
    } else {
        TASK.into()
    };
    // A question that opens so cannot be put as a diagnosis to agree with, nor turned round by a "not".
    let is_english = seems_english(graph.statement());
    let open = json!({"type": "string", "pattern": "^(What|Where|When|Which|How) [A-Za-z0-9 ,'-]{8,140}\\?$"});
    let schema = prompt::object(&[("question", if is_english { open } else { prompt::text(160) })]);
    let Drafted { question } = channel.write_like(graph.statement(), story.ask(&task), schema, 100).await?;

    let speaks_as_them = words(&question).any(|word| matches!(word.as_str(), "i" | "my" | "we" | "our"));
    let is_well_put = !is_english || (asks_for_detail(&question) && !speaks_as_them);
    let mut said = story.lines.iter().map(|line| &line.text).chain(graph.of_kind(Kind::Unknown).map(|it| &it.label));
    let is_new = words(&question).next().is_some() && !said.any(|text| mostly_agree(&question, text));
    let Some((sources, anchor)) = story.sources_of(&question).zip(graph.anchor()).filter(|_| is_well_put && is_new)
    else {
        return Ok(Vec::new());
    };
    let node = Node {
        origin: Origin::Engine,
        asks: Some(Asks::FollowUp),
        description: "The answer may point to a cause that nobody has thought of yet.".into(),
        sources,
        ..Node::new(investigation.node_ids.fresh('q')(), Kind::Unknown, Status::Unknown, question.trim())
    };
    let link = Edge::new(&anchor.id, Relationship::DependsOn, &node.id);
    Ok(vec![Change::add(node), Change::AddEdge(link)])
}
