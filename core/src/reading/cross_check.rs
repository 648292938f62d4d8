//! Holds an answer against what was not asked: the other open questions, and what the person said before.

use super::{
    Part,
    answer::SHORT_ANSWER,
    answered::Answered,
    calibration::Verdict,
    checks::{CLASHES, CONTRADICTS, SETTLES, TOUCHES},
    judge::{Checked, Judge},
    prompt::brief,
    shortlist::closest,
};
use crate::{
    NodeId,
    filing::{Item, Meaning},
    graph::{Graph, Node},
    model::ModelError,
    source::words::as_sentence,
};

/// How many other questions, and how many earlier statements, an answer is held against.
const SHORTLIST: usize = 4;

/// Holds a part against the closest other questions and earlier statements.
pub(super) async fn cross_check(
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
    for (statement, whole) in disputed {
        let found = conflict(judge, part, statement, &whole).await?;
        conflicts.extend(found.filter(|found| conflicts.iter().all(|item| item.span != found.span)));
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

/// The clause, if any, that goes against an earlier statement. With many facts in the graph most seeming conflicts are
/// not, so each gets a second opinion.
async fn conflict(judge: &Judge, part: &Part<'_>, earlier: &Node, whole: &Checked) -> Result<Option<Item>, ModelError> {
    let said = brief(&earlier.statement());
    let Some((span, first @ (Verdict::Yes | Verdict::Unsure))) = judge.locate(&CONTRADICTS, part, &said).await? else {
        return Ok(None);
    };
    let second = judge.check(&CLASHES, &[part.of(&span), &as_sentence(&said)]).await?;
    let stands = !second.is_no() || (whole.is_emphatic && second.is_worth_a_look);
    let meaning = Meaning::Conflicts { earlier: earlier.id.clone(), sure: first == Verdict::Yes };
    Ok(stands.then_some(Item { span, meaning }))
}

/// The words, if any, that are about an unknown that was not asked. They must fit it better than the one that was.
async fn about_another(
    judge: &Judge,
    asked: Option<&str>,
    unknown: &Node,
    part: &Part<'_>,
) -> Result<Option<Item>, ModelError> {
    let question = brief(&unknown.label);
    if part.clauses.is_empty() {
        return Ok(None);
    }
    // A faint sign is not followed clause by clause. It matters only where it stops a wrong closure of the question asked.
    let whole = judge.check(&TOUCHES, &[&part.text(), &question]).await?;
    let located = match asked {
        _ if !whole.is_no() => judge.locate(&TOUCHES, part, &question).await?,
        Some(asked)
            if whole.is_worth_a_look && !judge.check(&SETTLES, &[&part.text(), &brief(asked)]).await?.is_no() =>
        {
            Some((part.clauses[0].clone(), Verdict::No)).filter(|(first, _)| first.start == part.said.whole().start)
        }
        _ => None,
    };
    let Some((clause, touches)) = located else { return Ok(None) };
    // The opening words of a reply that is plainly about the question asked are the answer to it.
    if let Some(asked) = asked.filter(|_| clause.start == part.said.whole().start) {
        let own = judge.check(&TOUCHES, &[&part.text(), &brief(asked)]).await?;
        if own.score > whole.score {
            return Ok(None);
        }
    }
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
        let answered = Answered::of(judge, words, &question).await?;
        // Words that would also settle the question asked go to another one only if they are plainly about it.
        let mut is_contested = false;
        if let Some(asked) = asked.filter(|_| span.start == part.said.whole().start && !answered.settles.is_no()) {
            let own = judge.check(&SETTLES, &[words, &brief(asked)]).await?;
            is_contested = own.is_yes() && !judge.check(&TOUCHES, &[words, &question]).await?.is_emphatic;
            if is_contested && own.score >= answered.settles.score {
                return Ok(None);
            }
        }
        let meaning = match answered.meaning(&unknown.id) {
            settled @ Meaning::Settles { .. } if touches == Verdict::Yes && !is_contested => settled,
            Meaning::Settles { unknown, polarity, .. } if touches != Verdict::No || is_contested => {
                Meaning::Settles { unknown, polarity, sure: false }
            }
            _ if touches == Verdict::No => return Ok(None),
            _ => Meaning::SameDoubt { unknown: unknown.id.clone() },
        };
        return Ok(Some(Item { span, meaning }));
    }
    Ok(None)
}
