//! Reads an answer: what it settles, what it conflicts with, and what doubts it voices.
//!
//! The side matters are found first. The clauses that are left are then the answer to the question itself, which a
//! small model judges far better without the rest.

use serde::Deserialize;

use super::{
    Part, Read,
    calibration::Verdict,
    checks::{CLASHES, CONTRADICTS, IS_NO, OTHER_DOUBT, SAME_QUESTION, SETTLES, TOUCHES},
    ground,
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
    source::{
        Span,
        words::{as_sentence, spelling},
    },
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
    let whole = Answered::of(judge, &reply, &question).await?;
    let has_doubt = judge.check(&OTHER_DOUBT, &[&reply, &question]).await?.is_yes();
    let mut items = cross_check(judge, graph, Some(asked), part, &mut read.shortlisted).await?;

    let voices_known_doubt = items.iter().any(|item| matches!(item.meaning, Meaning::SameDoubt { .. }));
    let free = part.without(|clause| items.iter().any(|item| item.span.contains(&clause.start)));
    // Where the question is answered, the opening words are that answer and not the doubt.
    let opens_with_answer = whole.settles.is_yes() && free.clauses.len() > 1;
    let free = free.without(|clause| opens_with_answer && clause.start == part.span().start);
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

/// How far some words answer a question.
#[derive(Clone)]
struct Answered {
    settles: Checked,
    polarity: Option<Polarity>,
}

impl Answered {
    async fn of(judge: &Judge, words: &str, question: &str) -> Result<Self, ModelError> {
        let settles = judge.check(&SETTLES, &[words, question]).await?;
        let [yes, no, stated] = ["Yes", "No", "Stated"].map(|label| settles.chance(label));
        // That check's "Yes" often means only "yes, it answers". Explanations are ruled out on this, so it is asked outright.
        let polarity = match settles.verdict {
            Verdict::No => None,
            _ if stated > 4.0 * (yes + no) => None,
            _ if no < yes / 1000.0 => Some(Polarity::Yes),
            _ => match judge.check(&IS_NO, &[words, question]).await?.verdict {
                Verdict::Yes => Some(Polarity::No),
                Verdict::Unsure => None,
                Verdict::No => Some(Polarity::Yes).filter(|_| yes > no),
            },
        };
        Ok(Self { settles, polarity })
    }

    fn meaning(&self, unknown: &NodeId) -> Meaning {
        let unknown = unknown.clone();
        match self.settles.verdict {
            Verdict::No if self.settles.chance("Unknown") > 0.5 => Meaning::SameDoubt { unknown },
            Verdict::No => Meaning::Fact { hedged: true, about: Some(unknown) },
            verdict => Meaning::Settles { unknown, polarity: self.polarity, sure: verdict == Verdict::Yes },
        }
    }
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
            && is_borne_out(judge, part, &span, statement).await?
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

/// Whether a seeming conflict survives a second opinion. With many facts in the graph, most seeming ones are not.
async fn is_borne_out(judge: &Judge, part: &Part<'_>, clause: &Span, earlier: &Node) -> Result<bool, ModelError> {
    let earlier = brief(&earlier.statement());
    let second = judge.check(&CLASHES, &[part.of(clause), &as_sentence(&earlier)]).await?;
    Ok(!second.is_no()
        || (second.is_worth_a_look && judge.is_emphatic(&CONTRADICTS, &[&part.text(), &earlier]).await?))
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
            is_contested = own.is_yes() && !judge.is_emphatic(&TOUCHES, &[words, &question]).await?;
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
    const INSTRUCTIONS: &str = "Turn the doubt into one short question that stands alone, in the message's language.";
    const EXAMPLE: (&str, &str) = (
        "Message: \"£140 return. The dog's coming, and I've no clue if he's allowed on deck.\"\n\
         Doubt: \"I've no clue if he's allowed on deck.\"",
        r#"{"question": "Is the dog allowed on deck?"}"#,
    );
    judge.doing("Noting a new question");
    let message = part.said.text.get(..clause.end).filter(|start| start.len() <= super::PART_BYTES);
    let message = message.map_or(part.text(), str::to_owned);
    let input = prompt::fill("Message: \"{0}\"\nDoubt: \"{1}\"", &[&message, part.of(clause)]);
    let schema = prompt::object(&[("question", prompt::text(160))]);
    let Worded { question } = judge.write(prompt::shown(INSTRUCTIONS, &[EXAMPLE], input), schema, 120).await?;
    // It will stand as the person's own question, so it may hold few words that are not theirs.
    let is_theirs = !spelling(&question).is_empty() && ground::unsaid_words(&message, &question).len() <= 2;
    let question = if is_theirs { question } else { part.of(clause).to_owned() };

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
