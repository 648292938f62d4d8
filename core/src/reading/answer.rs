//! Reads an answer: what it settles, what it conflicts with, and what doubts it voices.
//!
//! The side matters are found first, in the words after the opening clause. What is left is then the answer to the
//! question itself. A small model judges each far better without the other, and the server reads each about once.

use super::{
    Part, Read,
    answered::{answered, to_confirm},
    checks::{SETTLES, TOUCHES},
    conflicts::{self, Caution},
    doubt,
    judge::Judge,
    other_questions,
    prompt::brief,
    shortlist::{Reach, Shortlist, share_a_word},
    sorting,
};
use crate::{
    filing::{Item, Meaning},
    graph::{Graph, Node},
    model::ModelError,
    source::Span,
};

/// An answer of up to this many clauses is kept whole as the value. A longer one is searched for the words that count.
pub(super) const SHORT_ANSWER: usize = 3;

/// Words that fall this far short of settling a question are a guess at it, or say that it is not known.
const PLAINLY_OPEN: f64 = -0.08;

/// `reach` is how widely conflicts are looked for.
pub(super) async fn read(
    judge: &Judge,
    graph: &Graph,
    asked: &Node,
    part: &Part<'_>,
    reach: Reach,
    read: &mut Read,
) -> Result<(), ModelError> {
    let question = brief(&asked.label);
    let side = part.side(&question);
    // Words that keep to the question's subject seldom go against a statement on another.
    let keeps_to_it = part.is_lone_clause() || (side.clauses != part.clauses && share_a_word(&side.text(), &question));
    let reach = if keeps_to_it { Reach::SharingAWord } else { reach };
    judge.doing("Reading your answer");
    let concern = doubt::concern(judge, part, &side).await?;
    let part = &if concern.is_yes() { part.finer() } else { part.clone() };
    let mut doubts = Vec::from_iter(doubt::beside_answer(judge, graph, asked, part, &side, concern).await?);

    let (opening, aside) = part.unfiled(&doubts).split_at(side.span().start);
    let (conflicts, is_partial) = conflicts::in_answer(judge, graph, &opening, &aside, reach).await?;
    // The answer itself may be what goes against an earlier statement.
    let is_a_conflict =
        |clause: &Span| clause.start != part.span().start && conflicts.iter().any(|it| it.span == *clause);

    judge.doing("Reading your answer");
    let mut questions =
        other_questions::at_a_glance(judge, graph, asked, &opening, &aside.without(is_a_conflict)).await?;
    if doubts.is_empty() {
        doubts.extend(doubt::already_asked(judge, &part.without(is_a_conflict), &questions).await?);
    }
    let is_doubted =
        |node: &Node| doubts.iter().any(|it| it.meaning == Meaning::SameDoubt { unknown: node.id.clone() });
    questions.likeliest.retain(|(node, _)| !is_doubted(node));

    let rest = part.unfiled(&doubts).without(is_a_conflict);
    let free = if doubts.is_empty() { part.clone() } else { part.asides().unfiled(&doubts) };
    let named = other_questions::named_instead(graph, asked, &free);
    let mut others = Vec::new();
    if !free.clauses.is_empty() && (named.is_some() || may_stray(judge, &rest, &question, &questions).await?) {
        questions = other_questions::leads(judge, graph, Some(asked), part).await?;
        // A faint sign of another question counts for nothing beside a conflict.
        questions.likeliest.retain(|(node, touches)| !is_doubted(node) && (!touches.is_no() || conflicts.is_empty()));
        others = other_questions::beside(judge, graph, &questions, (asked, named), part, &free).await?;
    }

    let rest = rest.unfiled(&others);
    let whole = [&part.text(), question.as_str()];
    let own = if rest.clauses.is_empty() {
        Vec::new()
    } else if !others.is_empty() && !judge.holds(&TOUCHES, &whole).await? && !judge.holds(&SETTLES, &whole).await? {
        // What is left of a reply that is about something else seldom answers, however definite it sounds.
        filed_as(&rest, Meaning::Fact { hedged: true, about: Some(asked.id.clone()) })
    } else {
        own_answer(judge, graph, asked, &rest).await?
    };
    read.items.extend([doubts, others, conflicts, own].concat());
    read.shortlisted |= is_partial || questions.is_partial;
    Ok(())
}

/// Whether a reply needs a closer look for an answer to another question. It does not if a `glance` found none, and it
/// either plainly settles this one or plainly leaves it open.
async fn may_stray(
    judge: &Judge,
    reply: &Part<'_>,
    question: &str,
    glance: &Shortlist<'_>,
) -> Result<bool, ModelError> {
    if glance.likely().next().is_some() || reply.clauses.is_empty() || !is_short(reply) {
        return Ok(true);
    }
    let settles = judge.check(&SETTLES, &[&reply.text(), question]).await?;
    Ok(!settles.is_emphatic() && (settles.lead > PLAINLY_OPEN || !glance.likeliest.is_empty()))
}

fn is_short(part: &Part) -> bool {
    part.clauses.len() <= SHORT_ANSWER && part.said.text.len() <= super::PART_BYTES
}

fn filed_as(part: &Part, meaning: Meaning) -> Vec<Item> {
    part.runs().into_iter().map(|span| Item { span, meaning: meaning.clone() }).collect()
}

/// Reads words that answer no particular unknown.
pub(super) async fn read_unasked(
    judge: &Judge,
    graph: &Graph,
    part: &Part<'_>,
    reach: Reach,
    read: &mut Read,
) -> Result<(), ModelError> {
    let statements = conflicts::leads(judge, graph, part, reach).await?;
    let questions = other_questions::leads(judge, graph, None, part).await?;
    read.shortlisted |= statements.is_partial || questions.is_partial;
    let mut items = conflicts::find(judge, graph, &statements, part, Caution::High).await?;
    items.extend(other_questions::find(judge, graph, &questions, None, &part.unfiled(&items)).await?);
    items.extend(sorting::sort(judge, graph, &part.unfiled(&items)).await?);
    read.items.extend(items);
    Ok(())
}

/// Files the clauses that speak to the question that was asked.
async fn own_answer(judge: &Judge, graph: &Graph, asked: &Node, part: &Part<'_>) -> Result<Vec<Item>, ModelError> {
    if is_short(part) {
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
    if on_topic.is_empty() && part.opens_the_message() {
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
