//! Reads an answer: what it settles, what it conflicts with, and what doubts it voices.
//!
//! The side matters are found first. The clauses that are left are then the answer to the question itself, which a
//! small model judges far better without the rest.

use serde::Deserialize;

use super::{
    Part, Read,
    calibration::Verdict,
    checks::{CONTRADICTS, OTHER_DOUBT, SAME_QUESTION, SETTLES, TOUCHES},
    judge::{Checked, Judge},
    prompt::{self, brief},
    shortlist::closest,
    sorting,
};
use crate::{
    NodeId,
    filing::{Item, Meaning},
    graph::{Graph, Kind, Node, Polarity},
    model::ModelError,
    source::{Span, words::spelling},
};

/// How many other questions, and how many earlier statements, an answer is held against.
const SHORTLIST: usize = 4;
/// An answer of up to this many clauses is kept whole as the value. A longer one is searched for the words that count.
const SHORT_ANSWER: usize = 3;

pub(super) async fn read(
    judge: &Judge,
    graph: &Graph,
    asked: &NodeId,
    part: &Part<'_>,
    read: &mut Read,
) -> Result<(), ModelError> {
    let (question, reply) = (brief(graph.label(asked)), part.text());
    judge.doing("Reading your answer");
    let settles = judge.check(&SETTLES, &[&reply, &question]).await?;
    let has_doubt = judge.check(&OTHER_DOUBT, &[&reply, &question]).await?.is_yes();
    let mut items = cross_check(judge, graph, Some(asked), part, &mut read.shortlisted).await?;

    let voices_known_doubt = items.iter().any(|item| matches!(item.meaning, Meaning::SameDoubt { .. }));
    let free = part.without(|clause| items.iter().any(|item| item.span.contains(&clause.start)));
    if has_doubt
        && !voices_known_doubt
        && !free.clauses.is_empty()
        && (items.is_empty() || judge.check(&OTHER_DOUBT, &[&free.text(), &question]).await?.is_yes())
        && let Some((clause, _)) = judge.locate(&OTHER_DOUBT, &free, &question).await?
    {
        items.extend(doubt(judge, graph, part, &clause, Some(asked)).await?);
    }

    judge.doing("Reading your answer");
    let rest = part.without(|clause| items.iter().any(|item| item.span.contains(&clause.start)));
    let settles_another = items.iter().any(|item| matches!(item.meaning, Meaning::Settles { .. }));
    let only_conflicts = items.iter().all(|item| matches!(item.meaning, Meaning::Conflicts { .. }));
    if !rest.clauses.is_empty() {
        let is_plain = settles.is_yes() && !settles_another;
        let settles = if is_plain { settles } else { judge.check(&SETTLES, &[&rest.text(), &question]).await? };
        items.extend(own_answer(judge, graph, asked, &rest, settles).await?);
    } else if only_conflicts && !settles.is_no() && judge.holds(&TOUCHES, &[&reply, &question]).await? {
        items.push(Item { span: part.span(), meaning: as_answer(asked, &settles) });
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
    settles: Checked,
) -> Result<Vec<Item>, ModelError> {
    let question = brief(graph.label(asked));
    if part.clauses.len() <= SHORT_ANSWER && part.said.text.len() <= super::PART_BYTES {
        return Ok(part.runs().into_iter().map(|span| Item { span, meaning: as_answer(asked, &settles) }).collect());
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
        let narrowly = judge.check(&SETTLES, &[&answering.text(), &question]).await?;
        let verdict = if narrowly.verdict == settles.verdict { settles.verdict } else { Verdict::Unsure };
        let agreed = narrowly.with_verdict(verdict);
        filed.extend(answering.runs().into_iter().map(|span| Item { span, meaning: as_answer(asked, &agreed) }));
    }
    Ok(filed)
}

fn as_answer(unknown: &NodeId, settles: &Checked) -> Meaning {
    let unknown = unknown.clone();
    match settles.verdict {
        Verdict::No if settles.chance("Unknown") > 0.5 => Meaning::SameDoubt { unknown },
        Verdict::No => Meaning::Fact { hedged: true, about: Some(unknown) },
        verdict => Meaning::Settles { unknown, polarity: polarity(settles), sure: verdict == Verdict::Yes },
    }
}

/// Explanations are ruled out on this, so it must be plain.
fn polarity(settles: &Checked) -> Option<Polarity> {
    let [yes, no] = ["Yes", "No"].map(|label| settles.chance(label));
    let plain = |this: f64, that: f64| this > 4.0 * that && this > settles.chance("Stated") / 4.0;
    plain(yes, no).then_some(Polarity::Yes).or(plain(no, yes).then_some(Polarity::No))
}

/// Holds a part against the closest other questions and earlier statements.
async fn cross_check(
    judge: &Judge,
    graph: &Graph,
    asked: Option<&NodeId>,
    part: &Part<'_>,
    shortlisted: &mut bool,
) -> Result<Vec<Item>, ModelError> {
    judge.doing("Checking it against what you said before");
    let reply = part.text();
    let unknowns: Vec<_> = graph.unsettled().filter(|node| Some(&node.id) != asked).collect();
    let statements: Vec<_> =
        graph.nodes().filter(|node| node.is_evidence() && node.is_firm() && !graph.is_decision(node)).collect();
    *shortlisted |= unknowns.len().max(statements.len()) > SHORTLIST;

    // All the calls that share the whole reply as their prefix come before any that do not.
    let (mut touched, mut disputed) = (Vec::new(), Vec::new());
    for unknown in closest(&reply, &unknowns, |node| node.label.clone(), SHORTLIST) {
        touched.push((unknown, judge.check(&TOUCHES, &[&reply, &brief(&unknown.label)]).await?));
    }
    for statement in closest(&reply, &statements, Node::statement, SHORTLIST) {
        disputed.push((statement, judge.check(&CONTRADICTS, &[&reply, &brief(&statement.statement())]).await?));
    }
    touched.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    disputed.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));

    // One clause gets one of each: where it seems to do the same to two nodes, the likelier is nearly always the one.
    let (mut items, mut conflicts) = (Vec::<Item>::new(), Vec::<Item>::new());
    for (statement, _) in disputed {
        if let Some((span, verdict @ (Verdict::Yes | Verdict::Unsure))) =
            judge.locate(&CONTRADICTS, part, &brief(&statement.statement())).await?
            && conflicts.iter().all(|item| item.span != span)
        {
            conflicts.push(Item {
                span,
                meaning: Meaning::Conflicts { earlier: statement.id.clone(), sure: verdict == Verdict::Yes },
            });
        }
    }
    for (unknown, _) in touched {
        let free = part.without(|clause| items.iter().any(|item| item.span.contains(&clause.start)));
        let item = about_another(judge, asked.map(|id| graph.label(id)), unknown, &free).await?;
        // Words that go against something known are seldom also about an open question that nobody asked.
        items.extend(item.filter(|item| conflicts.iter().all(|conflict| !item.span.contains(&conflict.span.start))));
    }
    items.extend(conflicts);
    Ok(items)
}

/// The words, if any, that are about an unknown that was not asked. They must fit it better than the one that was.
async fn about_another(
    judge: &Judge,
    asked: Option<&str>,
    unknown: &Node,
    part: &Part<'_>,
) -> Result<Option<Item>, ModelError> {
    let question = brief(&unknown.label);
    let located = if part.clauses.is_empty() { None } else { judge.locate(&TOUCHES, part, &question).await? };
    let Some((clause, touches)) = located else { return Ok(None) };
    // A clause that raises a matter often leaves the answer to the next one.
    let onward = part.without(|other| other.start < clause.start).runs().swap_remove(0);
    let spans = if part.clauses.len() <= SHORT_ANSWER { vec![onward, clause] } else { vec![clause] };
    for span in spans {
        let words = part.of(&span);
        if let Some(asked) = asked
            && judge.check(&TOUCHES, &[words, &brief(asked)]).await?.score
                >= judge.check(&TOUCHES, &[words, &question]).await?.score
        {
            continue;
        }
        let has_no_rival = asked.is_some() && span == part.span();
        let settles = judge.check(&SETTLES, &[words, &question]).await?;
        let meaning = match as_answer(&unknown.id, &settles) {
            settled @ Meaning::Settles { .. } if touches == Verdict::Yes => settled,
            Meaning::Settles { unknown, polarity, .. } if touches == Verdict::Unsure || has_no_rival => {
                Meaning::Settles { unknown, polarity, sure: false }
            }
            _ if touches == Verdict::No => return Ok(None),
            _ => Meaning::SameDoubt { unknown: unknown.id.clone() },
        };
        return Ok(Some(Item { span, meaning }));
    }
    Ok(None)
}

/// Words the doubt in a clause as a question, unless the graph already asks it.
pub(super) async fn doubt(
    judge: &Judge,
    graph: &Graph,
    part: &Part<'_>,
    clause: &Span,
    asked: Option<&NodeId>,
) -> Result<Option<Item>, ModelError> {
    #[derive(Deserialize)]
    struct Worded {
        question: String,
    }
    judge.doing("Noting a new question");
    let input = prompt::fill("Message: \"{0}\"\nDoubt: \"{1}\"", &[&part.text(), part.of(clause)]);
    let messages = prompt::shown(
        "Turn the doubt into one short, direct question that stands alone, using the writer's own words and language. Reply as JSON.",
        &[],
        input,
    );
    let Worded { question } = judge.write(messages, prompt::object(&[("question", prompt::text(160))]), 120).await?;
    let question = if spelling(&question).is_empty() { part.of(clause).to_owned() } else { question };

    let others: Vec<_> = graph.of_kind(Kind::Unknown).filter(|node| Some(&node.id) != asked).collect();
    let nearest = closest(&question, &others, |node| node.label.clone(), 1);
    for known in asked.and_then(|id| graph.node(id)).into_iter().chain(nearest) {
        if spelling(&known.label) == spelling(&question)
            || judge.holds(&SAME_QUESTION, &[&question, &brief(&known.label)]).await?
        {
            let is_reusable = known.is_unsettled() && Some(&known.id) != asked;
            return Ok(is_reusable
                .then(|| Item { span: clause.clone(), meaning: Meaning::SameDoubt { unknown: known.id.clone() } }));
        }
    }
    Ok(Some(Item { span: clause.clone(), meaning: Meaning::Doubt { question, why: String::new() } }))
}
