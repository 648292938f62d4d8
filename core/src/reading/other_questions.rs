//! Holds an answer against the open questions that were not asked.

use super::{
    Part,
    answer::SHORT_ANSWER,
    answered::{answered, to_confirm},
    checks::{SETTLES, TOUCHES},
    judge::{CLEAR_LEAD, Judge},
    prompt::brief,
    shortlist::{Reach, Shortlist, beginnings, closest, share_a_word},
    standing::Standing,
};
use crate::{
    filing::{Item, Meaning},
    graph::{Graph, Node},
    model::ModelError,
    quantity::{self, Unit},
    source::words::words,
};

/// An aside of this many words has room for an answer of its own.
const MANY_WORDS: usize = 25;

pub(super) fn others<'a>(graph: &'a Graph, asked: Option<&Node>) -> Vec<&'a Node> {
    graph.unsettled().filter(|node| asked.is_none_or(|it| it.id != node.id)).collect()
}

/// The questions that a whole part may be about.
pub(super) async fn leads<'a>(
    judge: &Judge,
    graph: &'a Graph,
    asked: Option<&Node>,
    part: &Part<'_>,
) -> Result<Shortlist<'a>, ModelError> {
    Shortlist::of(judge, &TOUCHES, &part.text(), &others(graph, asked), Reach::Closest).await
}

/// Like [`leads`], in fewer calls. Unless the `aside` is long or a sum follows the answer, it tries only the questions
/// that share a word with the reply which the `asked` one lacks.
pub(super) async fn at_a_glance<'a>(
    judge: &Judge,
    graph: &'a Graph,
    asked: &Node,
    opening: &Part<'_>,
    aside: &Part<'_>,
) -> Result<Shortlist<'a>, ModelError> {
    let all = others(graph, Some(asked));
    let sharing = |words: &str| {
        let telling = &beginnings(words) - &beginnings(&asked.label);
        all.iter().copied().filter(|node| !beginnings(&node.label).is_disjoint(&telling)).collect::<Vec<_>>()
    };
    let after_the_answer = if opening.clauses.is_empty() { aside.finer().asides() } else { aside.clone() }.text();
    let is_money = |found: &quantity::Quantity| matches!(found.amount.unit, Some(Unit::Currency(_)));
    let says_more =
        words(&after_the_answer).count() >= MANY_WORDS || quantity::parse(&after_the_answer).iter().any(is_money);
    // A word in the opening may begin a matter that the aside completes.
    let reply =
        if sharing(&opening.text()).is_empty() { aside.text() } else { [opening.text(), aside.text()].join(" ") };
    let tried = if says_more { all.clone() } else { sharing(&reply) };
    let mut leads = Shortlist::of(judge, &TOUCHES, &reply, &tried, Reach::Closest).await?;
    leads.is_partial |= tried.len() < all.len();
    Ok(leads)
}

/// The question that a reply opens with a word of, if it opens with none of the `asked` one's.
pub(super) fn named_instead<'a>(graph: &'a Graph, asked: &Node, reply: &Part<'_>) -> Option<&'a Node> {
    let opening = reply.of(reply.clauses.first().filter(|_| reply.opens_the_message())?);
    let mut named = others(graph, Some(asked));
    named.retain(|node| !share_a_word(opening, &asked.label) && share_a_word(opening, &node.label));
    closest(opening, &named, |node| node.label.clone(), 1).pop()
}

/// [`find`] for the answer to a question, which may have named another instead.
pub(super) async fn beside(
    judge: &Judge,
    graph: &Graph,
    leads: &Shortlist<'_>,
    (asked, named): (&Node, Option<&Node>),
    part: &Part<'_>,
    free: &Part<'_>,
) -> Result<Vec<Item>, ModelError> {
    if leads.likeliest.is_empty() && named.is_none() {
        return Ok(Vec::new());
    }
    let touches = async |node: &Node| judge.check(&TOUCHES, &[&part.text(), &brief(&node.label)]).await;
    let own = touches(asked).await?;
    let mut items = find(judge, graph, leads, Some((asked, own)), free).await?;
    // A model often denies that a reply addresses a question when the answer is no.
    if let Some(named) = named.filter(|_| items.is_empty() && own.is_no() && free.clauses.len() <= SHORT_ANSWER)
        && touches(named).await?.lead > own.lead
    {
        items.extend(on_a_faint_sign(judge, graph, named, free).await?);
    }
    Ok(items)
}

/// The words among `free` that are about questions which were not asked. `asked` comes with how far the whole part
/// addresses it.
pub(super) async fn find(
    judge: &Judge,
    graph: &Graph,
    leads: &Shortlist<'_>,
    asked: Option<(&Node, Standing)>,
    free: &Part<'_>,
) -> Result<Vec<Item>, ModelError> {
    let mut items = Vec::new();
    for (place, &(unknown, whole)) in leads.likeliest.iter().enumerate() {
        let is_instead = asked.is_some_and(|(_, own)| own.is_no() && whole.lead - own.lead >= CLEAR_LEAD);
        let free = free.unfiled(&items);
        if !whole.is_no() {
            items.extend(other_answer(judge, graph, asked, (unknown, whole), is_instead, &free).await?);
        } else if is_instead && place == 0 && free.clauses.len() <= SHORT_ANSWER {
            items.extend(on_a_faint_sign(judge, graph, unknown, &free).await?);
        }
    }
    Ok(items)
}

/// A reply that hardly seems to address `unknown` counts only if the whole of it plainly settles that.
async fn on_a_faint_sign(
    judge: &Judge,
    graph: &Graph,
    unknown: &Node,
    reply: &Part<'_>,
) -> Result<Option<Item>, ModelError> {
    let words = reply.text();
    let settles = judge.check(&SETTLES, &[&words, &brief(&unknown.label)]).await?;
    if !settles.is_emphatic() {
        return Ok(None);
    }
    let meaning = answered(judge, graph, unknown, &words).await?;
    Ok(Some(Item {
        span: reply.span(),
        meaning: if settles.lead >= CLEAR_LEAD { meaning } else { to_confirm(meaning) },
    }))
}

/// The words, if any, that are about `unknown`. They must fit it clearly better than they fit the question that was asked.
/// Each question comes with how far the whole reply addresses it. `is_instead` says that it answers only this one.
async fn other_answer(
    judge: &Judge,
    graph: &Graph,
    asked: Option<(&Node, Standing)>,
    (unknown, whole): (&Node, Standing),
    is_instead: bool,
    free: &Part<'_>,
) -> Result<Option<Item>, ModelError> {
    // The opening words are the answer to what was asked, unless the reply is plainly more about this.
    let keeps_opening = asked.is_some_and(|(_, own)| whole.lead - own.lead < CLEAR_LEAD);
    let free = free.without(|clause| keeps_opening && clause.start == free.said.whole().start);
    let Some((clause, best)) = judge.locate(&TOUCHES, &free, &brief(&unknown.label), whole).await? else {
        return Ok(None);
    };
    if !is_instead {
        let own = match asked {
            Some((asked, _)) => judge.check(&TOUCHES, &[free.of(&clause), &brief(&asked.label)]).await?,
            None => Standing::NO_CHANCE,
        };
        if best.is_no() || own.lead + CLEAR_LEAD / 2.0 >= best.lead {
            return Ok(None);
        }
    }
    // A clause that raises a matter often leaves the answer to the next one.
    let onward = free.without(|other| other.start < clause.start).runs().swap_remove(0);
    let mut span = if free.clauses.len() <= SHORT_ANSWER { onward } else { clause.clone() };
    let mut meaning = answered(judge, graph, unknown, free.of(&span)).await?;
    // Or the next one is a doubt about something else, and only clouds a plain answer.
    if !matches!(meaning, Meaning::Settles { .. })
        && judge.check(&SETTLES, &[free.of(&clause), &brief(&unknown.label)]).await?.is_emphatic()
    {
        meaning = to_confirm(answered(judge, graph, unknown, free.of(&clause)).await?);
        span = clause;
    }
    let touches = best.with(whole);
    let is_named = is_instead && !touches.is_no() && share_a_word(free.of(&span), &unknown.label);
    let meaning = if touches.is_yes() || is_named { meaning } else { to_confirm(meaning) };
    Ok(Some(Item { span, meaning }))
}
