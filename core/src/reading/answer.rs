//! Reads an answer: what it settles, what it conflicts with, and what doubts it voices.
//!
//! The side matters are found first. The clauses that are left are then the answer to the question itself, which a
//! small model judges far better without the rest.

use super::{
    Part, Read,
    answered::{answered, to_confirm},
    checks::{SETTLES, TOUCHES},
    conflicts, doubt,
    judge::Judge,
    other_questions,
    prompt::brief,
    sorting,
};
use crate::{
    filing::{Item, Meaning},
    graph::{Graph, Node},
    model::ModelError,
};

/// An answer of up to this many clauses is kept whole as the value. A longer one is searched for the words that count.
pub(super) const SHORT_ANSWER: usize = 3;

pub(super) async fn read(
    judge: &Judge,
    graph: &Graph,
    asked: &Node,
    part: &Part<'_>,
    read: &mut Read,
) -> Result<(), ModelError> {
    let (question, reply) = (brief(&asked.label), part.text());
    judge.doing("Reading your answer");
    let concern = doubt::concern(judge, part).await?;
    let statements = conflicts::leads(judge, graph, part, read.looks_again).await?;
    let mut questions = other_questions::leads(judge, graph, Some(asked), part).await?;
    read.shortlisted |= statements.is_partial || questions.is_partial;
    let touches_own = async || judge.check(&TOUCHES, &[&reply, &question]).await;
    if questions.likeliest.first().is_some_and(|(_, touches)| touches.is_no()) && statements.likeliest.is_empty() {
        // A faint sign of another question is weighed against this, which costs least while the server holds the reply.
        touches_own().await?;
    }
    let part = &if concern.is_yes() { part.finer() } else { part.clone() };

    let mut items = Vec::from_iter(doubt::beside_answer(judge, graph, asked, part, concern, &questions).await?);
    let is_doubted = |it: &Node| items.iter().any(|item| item.meaning == Meaning::SameDoubt { unknown: it.id.clone() });
    questions.likeliest.retain(|(it, _)| !is_doubted(it));
    // A faint sign of another question counts for nothing beside one of a conflict.
    let may_answer_another =
        questions.likeliest.first().is_some_and(|(_, touches)| !touches.is_no() || statements.likeliest.is_empty());
    let free = if items.is_empty() { part.clone() } else { part.asides().unfiled(&items) };
    let mut strays = false;
    if !free.clauses.is_empty() && may_answer_another {
        let own = touches_own().await?;
        let others = other_questions::find(judge, graph, &questions, Some((asked, own)), &free).await?;
        strays = own.is_no() && !others.is_empty();
        items.extend(others);
    }
    let undoubted = part.without(|clause| items.iter().any(|it| it.span.contains(&clause.start) && is_doubt(it)));
    let mut rest = part.unfiled(&items);
    for conflict in conflicts::find(judge, graph, &statements, &undoubted).await? {
        // The answer itself may be what goes against an earlier statement.
        if conflict.span.start != part.span().start {
            rest = rest.without(|clause| *clause == conflict.span);
        }
        items.push(conflict);
    }

    judge.doing("Reading your answer");
    // What is left of a reply that is about something else seldom answers, however definite it sounds.
    if strays && !rest.clauses.is_empty() && !judge.holds(&SETTLES, &[&reply, &question]).await? {
        items.extend(filed_as(&rest, Meaning::Fact { hedged: true, about: Some(asked.id.clone()) }));
    } else if !rest.clauses.is_empty() {
        items.extend(own_answer(judge, graph, asked, &rest).await?);
    }
    read.items.extend(items);
    Ok(())
}

fn filed_as(part: &Part, meaning: Meaning) -> Vec<Item> {
    part.runs().into_iter().map(|span| Item { span, meaning: meaning.clone() }).collect()
}

fn is_doubt(item: &Item) -> bool {
    matches!(item.meaning, Meaning::Doubt { .. } | Meaning::SameDoubt { .. })
}

/// Reads words that answer no particular unknown.
pub(super) async fn read_unasked(
    judge: &Judge,
    graph: &Graph,
    part: &Part<'_>,
    read: &mut Read,
) -> Result<(), ModelError> {
    let statements = conflicts::leads(judge, graph, part, read.looks_again).await?;
    let questions = other_questions::leads(judge, graph, None, part).await?;
    read.shortlisted |= statements.is_partial || questions.is_partial;
    let mut items = conflicts::find(judge, graph, &statements, part).await?;
    items.extend(other_questions::find(judge, graph, &questions, None, &part.unfiled(&items)).await?);
    items.extend(sorting::sort(judge, graph, &part.unfiled(&items)).await?);
    read.items.extend(items);
    Ok(())
}

/// Files the clauses that speak to the question that was asked.
async fn own_answer(judge: &Judge, graph: &Graph, asked: &Node, part: &Part<'_>) -> Result<Vec<Item>, ModelError> {
    if part.clauses.len() <= SHORT_ANSWER && part.said.text.len() <= super::PART_BYTES {
        return Ok(filed_as(part, answered(judge, graph, asked, &part.text()).await?));
    }
    let question = brief(&asked.label);
    let mut on_topic = Vec::new();
    for clause in &part.clauses {
        if judge.holds(&TOUCHES, &[part.of(clause), &question]).await? {
            on_topic.push(clause.clone());
        }
    }
    // A reply that opens with a bare "Yes" names no topic.
    if on_topic.is_empty() && part.span().start == part.said.whole().start {
        on_topic.push(part.clauses[0].clone());
    }
    let answering = part.without(|clause| !on_topic.contains(clause));
    let mut filed = sorting::sort(judge, graph, &part.without(|clause| on_topic.contains(clause))).await?;
    if !answering.clauses.is_empty() {
        let meaning = answered(judge, graph, asked, &answering.text()).await?;
        // Another clause may take back what these ones say.
        let stands = judge.check(&SETTLES, &[&part.text(), &question]).await?.is_yes();
        filed.extend(filed_as(&answering, if stands { meaning } else { to_confirm(meaning) }));
    }
    Ok(filed)
}
