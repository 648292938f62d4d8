//! Reads an answer: what it settles, what it conflicts with, and what doubts it voices.
//!
//! The side matters are found first. The clauses that are left are then the answer to the question itself, which a
//! small model judges far better without the rest.

use super::{
    Part, Read,
    answered::Answered,
    calibration::Verdict,
    checks::{NAMES_DOUBT, OTHER_DOUBT, TOUCHES},
    cross_check::cross_check,
    doubt::doubt,
    judge::Judge,
    prompt::brief,
    sorting,
};
use crate::{
    NodeId,
    filing::{Item, Meaning},
    graph::Graph,
    model::ModelError,
};

/// An answer of up to this many clauses is kept whole as the value. A longer one is searched for the words that count.
pub(super) const SHORT_ANSWER: usize = 3;

pub(super) async fn read(
    judge: &Judge,
    graph: &Graph,
    asked: &NodeId,
    part: &Part<'_>,
    read: &mut Read,
) -> Result<(), ModelError> {
    let (question, reply) = (brief(graph.label(asked)), part.text());
    judge.doing("Reading your answer");
    let whole = Answered::of(judge, &reply, &question).await?;
    let doubts = judge.check(&OTHER_DOUBT, &[&reply, &question]).await?;
    let mut items = cross_check(judge, graph, Some(asked), part, &mut read.shortlisted).await?;

    let voices_known_doubt = items.iter().any(|item| matches!(item.meaning, Meaning::SameDoubt { .. }));
    let free = part.without(|clause| items.iter().any(|item| item.span.contains(&clause.start)));
    // Where the question is answered, the opening words are that answer and not the doubt.
    let opens_with_answer = whole.settles.is_yes() && free.clauses.len() > 1;
    let free = free.without(|clause| opens_with_answer && clause.start == part.span().start);
    if doubts.is_yes()
        && !voices_known_doubt
        && !free.clauses.is_empty()
        && (items.is_empty() || judge.check(&OTHER_DOUBT, &[&free.text(), &question]).await?.is_yes())
        && let Some((clause, _)) = judge.best_clause(&OTHER_DOUBT, &free, &[&question]).await?
        && judge.holds(&NAMES_DOUBT, &[part.of(&clause)]).await?
    {
        items.extend(doubt(judge, graph, part, &clause, Some(asked)).await?);
    }

    judge.doing("Reading your answer");
    let rest = part.without(|clause| items.iter().any(|item| item.span.contains(&clause.start)));
    let settles_another = items.iter().any(|item| matches!(item.meaning, Meaning::Settles { .. }));
    let only_conflicts = items.iter().all(|item| matches!(item.meaning, Meaning::Conflicts { .. }));
    if !rest.clauses.is_empty() {
        let is_plain = whole.settles.is_yes() && !settles_another;
        let answered = if is_plain { whole } else { Answered::of(judge, &rest.text(), &question).await? };
        items.extend(own_answer(judge, graph, asked, &rest, answered).await?);
    } else if only_conflicts && !whole.settles.is_no() && judge.holds(&TOUCHES, &[&reply, &question]).await? {
        items.push(Item { span: part.span(), meaning: whole.meaning(asked) });
    }
    read.items.extend(items);
    Ok(())
}

/// Reads words that answer no particular unknown.
pub(super) async fn read_unasked(
    judge: &Judge,
    graph: &Graph,
    part: &Part<'_>,
    read: &mut Read,
) -> Result<(), ModelError> {
    let items = cross_check(judge, graph, None, part, &mut read.shortlisted).await?;
    let rest = part.without(|clause| items.iter().any(|item| item.span.contains(&clause.start)));
    read.items.extend(items);
    read.items.extend(sorting::sort(judge, graph, &rest).await?);
    Ok(())
}

/// Files the clauses that speak to the question that was asked.
async fn own_answer(
    judge: &Judge,
    graph: &Graph,
    asked: &NodeId,
    part: &Part<'_>,
    answered: Answered,
) -> Result<Vec<Item>, ModelError> {
    let question = brief(graph.label(asked));
    if part.clauses.len() <= SHORT_ANSWER && part.said.text.len() <= super::PART_BYTES {
        return Ok(part.runs().into_iter().map(|span| Item { span, meaning: answered.meaning(asked) }).collect());
    }
    let mut items = Vec::new();
    for clause in &part.clauses {
        if judge.holds(&TOUCHES, &[part.of(clause), &question]).await? {
            items.push(clause.clone());
        }
    }
    // A reply that opens with a bare "Yes" names no topic.
    if items.is_empty() && part.span().start == part.said.whole().start {
        items.push(part.clauses[0].clone());
    }
    let answering = part.without(|clause| !items.contains(clause));
    let mut filed = sorting::sort(judge, graph, &part.without(|clause| items.contains(clause))).await?;
    if !answering.clauses.is_empty() {
        let mut narrowly = Answered::of(judge, &answering.text(), &question).await?;
        if narrowly.settles.verdict != answered.settles.verdict {
            narrowly.settles.verdict = Verdict::Unsure;
        }
        filed.extend(answering.runs().into_iter().map(|span| Item { span, meaning: narrowly.meaning(asked) }));
    }
    Ok(filed)
}
