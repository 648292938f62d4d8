//! Edit and Revise: new words in place of old ones. Each node that came from the old words is matched with its part of
//! the new ones and reworded. One that has no part is taken back, and a part that has no node is filed as new.

mod matched;

pub(super) use matched::sole_figure;
use matched::{Matched, holds, is_a_clue_as_suspect, is_bare, spliced};

use super::{
    consequences::withdraw,
    require, retract,
    reword::{Wording, is_answered},
    worded::Filed,
};
use crate::{
    ContributionId,
    derive::cause::open,
    graph::{Asks, Change, Kind, Node, Status, Topic},
    log::{Contribution, Investigation, Timestamp},
    refusal::Refusal,
    source::words::{is_a_shrug, is_nothing, spelling},
};

/// Gives one node new words, and with it whatever else was filed from the same ones.
pub(super) fn edit(investigation: &Investigation, said: &Contribution, node: &Node) -> Result<Filed, Refusal> {
    let graph = investigation.graph();
    let source = said.cite(&said.whole());
    let is_taken = |other: &Node| other.id != node.id && spelling(&other.label) == spelling(&source.quote);
    let must_differ = !is_answered(node) && matches!(node.kind, Kind::Unknown | Kind::Option | Kind::Explanation);
    require(!must_differ || !graph.of_kind(node.kind).any(is_taken), "Another one already has those words.")?;
    require(node.asks != Some(Asks::Trade), "Answer that again instead: reopen it.")?;

    // The name of an option or a question only points to the words that it came from.
    let old = node.sources.last().filter(|_| is_answered(node) || graph.is_evidence(node) || node.kind == Kind::Goal);
    let others = || {
        graph.nodes().filter(|it| it.is_live() && it.id != node.id && it.kind != Kind::State && !graph.is_decision(it))
    };
    let is_statement =
        |it: &&Node| it.is_evidence() || is_answered(it) || it.kind == Kind::Goal || is_a_clue_as_suspect(it);
    let within = |it: &&Node| old.zip(it.sources.last()).is_some_and(|(old, own)| holds(old, own));
    let (inner, outer): (Vec<_>, Vec<_>) = others().filter(is_statement).partition(within);
    let mut matched = Matched::of(graph, said, &inner);
    let wording = match &node.amount {
        Some(was) if node.kind != Kind::Unknown => {
            let figure = &sole_figure(&said.text, was)
                .ok_or(Refusal::NotPossible("A figure needs exactly one sum in its wording."))?;
            let narrows =
                matches!(said.answering.as_ref().map(|it| &it.topic), Some(Topic::Figure(_))) && !was.ambiguous;
            matched.new_figures.clear();
            Wording::of_figure(source.clone(), figure, node, narrows || is_bare(said, figure))
        }
        _ => Wording::quoting(source.clone()),
    };
    if !node.asks_for_clues() || !is_answered(node) {
        matched.new_clauses.clear();
    }
    if old.is_none() {
        matched.new_figures.clear();
    }
    matched.reworded.extend(outer.into_iter().filter_map(|it| Some((it, spliced(it, old?, &source)?))));
    matched.reworded.push((node, wording));
    let mut filed = matched.file(
        investigation,
        said,
        open::question_to(graph, node).or(Some(node)).filter(|it| it.asks_for_clues()),
    );
    filed.changes.extend((node.kind == Kind::State).then_some(Change::SetStatement(source.quote)));
    Ok(filed)
}

/// Puts `text` in the place of an earlier contribution, in one step. Returns false, having done nothing, where there is
/// nothing to keep or the answer is better read afresh.
pub(crate) fn revise(
    investigation: &mut Investigation,
    id: &ContributionId,
    text: &str,
    at: Timestamp,
) -> Result<bool, Refusal> {
    if investigation.unread().is_some() {
        return Err(Refusal::Unread);
    }
    let graph = investigation.graph().clone();
    let earlier = investigation.contribution(id).filter(|_| !graph.is_retracted(id)).ok_or(Refusal::Gone)?.clone();
    let cites_it = |node: &&Node| node.sources.iter().any(|source| source.contribution_id == *id);
    let (old, replaced): (Vec<_>, Vec<_>) = graph.nodes().filter(cites_it).partition(|node| node.is_live());
    let topic = earlier.answering.as_ref().map(|asked| &asked.topic);
    let asked = match topic {
        Some(Topic::Unknown(id)) => graph.node(id),
        _ => None,
    };
    let is_to_read = asked.is_some_and(|it| it.asks.is_none())
        && old.iter().all(|it| it.amount.is_none() && it.kind != Kind::Option);
    let emptied = match topic {
        Some(Topic::Cell(cell) | Topic::Blank(cell)) if is_nothing(text) => Some(cell),
        _ => None,
    };
    // Words that name nothing cannot be the new wording of a goal, a clue or an option.
    let names_nothing = is_a_shrug(text) && !matches!(topic, None | Some(Topic::Trial(_) | Topic::Correction(_)));
    if old.is_empty() || is_to_read || (names_nothing && emptied.is_none()) {
        return Ok(false);
    }
    let mut after = investigation.clone();
    let said = after.say(text, earlier.answering.clone(), at);
    let whole = earlier.cite(&earlier.whole());
    let (kept_whole, parts): (Vec<_>, Vec<_>) = old.iter().partition(|node| {
        let cites_all = node.sources.contains(&whole)
            && node.amount.is_none()
            && node.kind != Kind::Option
            && !is_a_clue_as_suspect(node);
        // A lone clause of an opening or of an open answer may have become several.
        let is_a_clause =
            node.kind == Kind::Observation && (asked.is_some() || graph.situation().is_some_and(|it| cites_it(&it)));
        (cites_all && !is_a_clause && emptied.is_none())
            || graph.is_decision(node)
            || (is_answered(node) && asked.is_some_and(|it| it.id == node.id))
    });
    let mut matched = Matched::of(&graph, &said, &parts);
    let whole = said.cite(&said.whole());
    for node in kept_whole {
        let wording = Wording::quoting(whole.clone());
        let holds_the_words = node.kind != Kind::State && !node.asks_for_clues() && !graph.is_decision(node);
        matched.new_clauses.retain(|_| !holds_the_words);
        matched.reworded.push((
            node,
            if graph.is_decision(node) { Wording { text: node.label.clone(), ..wording } } else { wording },
        ));
    }
    retract::require_not_chosen(&graph, &matched.gone)?;
    let mut filed = matched.file(&after, &said, asked.filter(|it| it.asks_for_clues()));
    filed.changes.splice(
        ..0,
        retract::loose_ends(&graph, investigation.reading_of(id), id)
            .into_iter()
            .filter(|it| !matches!(it, Change::SetHorizon(_))),
    );
    filed.changes.extend(withdraw(&graph, &replaced, Status::Retracted));
    filed.changes.extend(graph.situation().filter(cites_it).map(|_| Change::SetStatement(whole.quote)));
    filed.changes.extend(emptied.cloned().map(Change::MarkEmpty));
    // That question stays until there are two.
    filed.changes.extend((topic == Some(&Topic::Options)).then_some(Change::UnmarkAsked(Topic::Options)));
    filed.changes.push(Change::RetractContribution(id.clone()));
    filed.apply(&mut after, at)?;
    *investigation = after;
    Ok(true)
}
