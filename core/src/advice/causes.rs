//! Clues become causes. Each draft is made afresh from the whole story, and replaces the suggestions of the last.

use serde::Deserialize;

use super::{
    changes::{self, Named},
    story::Story,
};
use crate::{
    NodeId,
    derive::cause::{Rivals, trial},
    graph::{Advice, Change, Edge, Graph, Kind, Node, Origin, Relationship, Status},
    log::Investigation,
    model::{ModelError, prompt},
    reading::{self, Label},
    source::closeness::{closest, mostly_agree, say_the_same},
    source::words::{capitalised, is_bullet, listed, spelling},
    task::Channel,
};

const HOW_MANY: [&str; 6] = ["two", "three", "four", "five", "six", "seven"];
/// Each idea is held against this many clues, and one must be this likely to tell against it.
const CLUES_CHECKED: usize = 3;
const TESTED: f32 = 0.9;
/// A change that no idea takes up comes after this many of them.
const BEFORE_CHANGES: usize = 2;
/// Stating the pattern first brings the true cause to the head of the list.
const TASK: &str = "Give \"pattern\": in one sentence, exactly when or where it goes wrong and what is special then. Then \
    \"causes\": {0} different causes that would explain that pattern, likeliest first. Each is a sentence of under twelve \
    words that names a specific thing I mentioned and what it does. Leave out what I have tested and found fine.";

pub(super) async fn draft(
    channel: &Channel,
    investigation: &Investigation,
    on_trial: Option<&NodeId>,
) -> Result<Vec<Change>, ModelError> {
    #[derive(Deserialize)]
    struct Listed {
        causes: Vec<String>,
    }
    channel.doing("Thinking of causes");
    let graph = investigation.graph();
    let (story, rivals) = (Story::of(graph, channel.scope()), Rivals::of(graph));
    let out = rivals.explanations.iter().filter(|it| it.is_out()).take(12).map(|it| prompt::brief(graph.label(&it.id)));
    let out = listed(out.map(|label| format!("\"{label}\"")), "and");
    let ideas = channel.scope().ideas.clamp(2, HOW_MANY.len() + 1);
    let task = prompt::fill(TASK, &[HOW_MANY[ideas - 2]]);
    let task = if out.is_empty() { task } else { format!("I have ruled out {out}. {task}") };
    let schema =
        prompt::object(&[("pattern", prompt::text(240)), ("causes", prompt::list(prompt::text(160), ideas, ideas))]);
    let Listed { causes } = channel.write_like(graph.statement(), story.ask(&task), schema, 80 * ideas as u32).await?;

    let is_kept = |node: &Node| node.origin == Origin::Person || Some(&node.id) == on_trial || is_taken_up(graph, node);
    let mut fresh = investigation.node_ids.fresh::<NodeId>('e');
    let named = changes::named(channel, graph).await?;
    let causes =
        causes.iter().map(|it| it.split_once(' ').filter(|(first, _)| is_bullet(first)).map_or(&**it, |it| it.1));
    let mut suspects: Vec<_> = causes.filter_map(|it| Some((it, story.sources_of(it)?))).collect();
    let passed_over = named.iter().filter(|change| !suspects.iter().any(|(cause, _)| change.is_taken_up_by(cause)));
    let passed_over: Vec<_> = passed_over.map(|change| (change.text, change.clue.sources.clone())).collect();
    let place = BEFORE_CHANGES.min(suspects.len());
    suspects.splice(place..place, passed_over);
    let mut ranked: Vec<Node> = Vec::new();
    for (cause, sources) in suspects {
        let cause = capitalised(cause.trim().trim_end_matches(['.', ';']));
        let restates = graph.situation().is_some_and(|problem| mostly_agree(&cause, &problem.label));
        let is_it =
            |node: &&Node| mostly_agree(&cause, &node.label) || (is_idea(node) && say_the_same(&cause, &node.label));
        if spelling(&cause).is_empty() || restates || ranked.iter().any(|it| is_it(&it)) {
            continue;
        }
        let same_words = |node: &&Node| spelling(&node.label) == spelling(&cause);
        let known =
            graph.of_kind(Kind::Explanation).find(|node| if is_kept(node) { is_it(node) } else { same_words(node) });
        ranked.push(known.cloned().unwrap_or_else(|| Node {
            origin: Origin::Engine,
            sources,
            ..Node::new(fresh(), Kind::Explanation, Status::Provisional, cause)
        }));
    }
    if ranked.is_empty() {
        return Ok(Vec::new());
    }
    let ranked = ordered(channel, graph, ranked, &named).await?;
    let dropped = graph.of_kind(Kind::Explanation).filter(|node| ranked.iter().all(|it| it.id != node.id));
    let mut changes: Vec<_> = dropped.flat_map(|node| drop_off(graph, node, is_kept(node))).collect();
    for (rank, mut node) in (0..).zip(ranked) {
        node.advice.get_or_insert_with(Advice::default).rank = Some(rank);
        if graph.node(&node.id).is_some() {
            changes.push(Change::UpdateNode(node.into()));
        } else {
            let link = graph
                .anchor()
                .map(|it| Edge::new(&node.id, Relationship::Explains, &graph.situation().unwrap_or(it).id));
            changes.extend([Change::add(node)].into_iter().chain(link.map(Change::AddEdge)));
        }
    }
    Ok(changes)
}

/// First what is about a distinctive change. A model often puts first what the person has already tested, so the reader
/// finds those, and they go to the end.
async fn ordered(
    channel: &Channel,
    graph: &Graph,
    mut ideas: Vec<Node>,
    named: &[Named<'_>],
) -> Result<Vec<Node>, ModelError> {
    ideas.sort_by_cached_key(|idea| !named.iter().any(|it| it.is_distinctive && it.is_taken_up_by(&idea.label)));
    let clues: Vec<_> = graph.evidence().filter(|clue| clue.is_firm() && clue.asks.is_none()).collect();
    let (mut likely, mut tested) = (Vec::new(), Vec::new());
    for idea in ideas {
        let near = closest(&idea.label, &clues, Node::statement, CLUES_CHECKED);
        let queries = near.iter().map(|clue| reading::Kind::Bearing.query(&[&clue.statement()], &idea.label));
        let odds = reading::judge(channel, queries.collect(), false).await?;
        if odds.iter().any(|it| it.of(&[Label::Against]) >= TESTED) { &mut tested } else { &mut likely }.push(idea);
    }
    Ok([likely, tested].concat())
}

/// Whether somebody holds it to be a cause, and it is not just a clue that is on offer as a suspect.
pub(super) fn is_idea(explanation: &Node) -> bool {
    explanation.advice.is_some() || explanation.origin == Origin::Person
}

/// Whether the person has tried it, ruled on it, or linked anything to it.
fn is_taken_up(graph: &Graph, explanation: &Node) -> bool {
    let is_linked = graph.links(&explanation.id).any(|edge| edge.to == explanation.id);
    let is_answered = graph.links(&explanation.id).filter_map(|edge| graph.node(&edge.to)).any(Node::is_evidence);
    explanation.status != Status::Provisional || is_linked || is_answered || trial::of(graph, explanation).is_some()
}

/// A suggestion that is no longer made goes, and takes with it the unasked questions that only it needed.
fn drop_off(graph: &Graph, explanation: &Node, is_kept: bool) -> Vec<Change> {
    if is_kept {
        let unranked = explanation.advice.as_ref().and_then(|advice| advice.rank);
        return unranked
            .map(|_| Change::update(explanation, |node| node.advice.get_or_insert_default().rank = None))
            .into_iter()
            .collect();
    }
    let questions = graph.links(&explanation.id).filter_map(|edge| graph.node(&edge.to)).filter(|question| {
        let others = graph.links(&question.id).filter(|edge| edge.to == question.id && edge.from != explanation.id);
        question.is_open() && question.origin == Origin::Engine && others.count() == 0
    });
    questions.chain([explanation]).map(|node| Change::update(node, |node| node.status = Status::Withdrawn)).collect()
}
