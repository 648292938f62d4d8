//! Sorts the evidence by subject. Code knows which of its own questions each clue answers, and what each figure was
//! placed as, so nothing here guesses at meaning.

use std::collections::HashSet;

use super::{Evidence, figure};
use crate::{
    ContributionId,
    derive::cause::{open, trial},
    figures,
    filing::BARE,
    graph::{Aim, Asks, Finding, Graph, Kind, Node, Polarity, Relationship},
    source::{
        is_question, sentences, stated_part,
        words::{content, is_a_shrug, is_nothing, is_yes_or_no, quoted, spelling, words},
    },
};

/// In the order that they are told. A `usize` is the place of an option or a trial among its like.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Subject {
    Problem,
    Background,
    Options,
    /// With the name of their option.
    Figures(usize, String),
    /// Figures that are no one option's, with what they are.
    Terms(String),
    Matters,
    Limits,
    Change,
    Contrast,
    Detail,
    Difference,
    Oddity,
    /// Answers to other questions, and what was added unasked.
    Further,
    Tried,
    /// With how it came out.
    Trial(usize, String),
    Cause,
    /// With the name of the option that it is for.
    Reason(String),
}

/// Some words of the account, and what they rest on.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub subject: Subject,
    pub text: String,
    pub cites: String,
    pub voice: Voice,
    pub hedged: bool,
    /// The question without which the words mean nothing.
    pub question: Option<String>,
    pub said_in: Option<ContributionId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Voice {
    Person,
    /// Code's words for a figure or a verdict. For an option's figure they lack their subject: "costs £900 up front".
    Code,
    /// The person's words, which frame the account and are no evidence.
    Framing,
}

/// The parts that tell one item of the evidence. A price in the opening is told there, and again with its option.
pub(super) fn of(graph: &Graph, item: &Evidence) -> Vec<Part> {
    let finding = graph.finding(&item.id.as_str().into()).filter(|_| item.is_finding);
    let node = match finding {
        Some(finding) => finding.node_ids.first().and_then(|id| graph.node(id)),
        None => graph.node(&item.id.as_str().into()),
    };
    let part = |subject, voice, text: &str| Part {
        subject,
        text: text.into(),
        cites: item.id.clone(),
        voice,
        hedged: item.hedged,
        question: None,
        said_in: finding.map(|it| it.contribution_id.clone()),
    };
    let own = |subject| part(subject, Voice::Person, without_verdict(&item.text));
    let opening = finding.and_then(|it| in_opening(graph, it));
    if let Some(node) = node.filter(|it| it.asks == Some(Asks::Trial)) {
        let verdict = is_yes_or_no(&spelling(&item.text)).then(|| part(of_trial(graph, node), Voice::Code, ""));
        return vec![verdict.unwrap_or_else(|| own(of_trial(graph, node)))];
    }
    let follow_up = node.and_then(|it| open::question_to(graph, it)).filter(|it| it.asks == Some(Asks::FollowUp));
    let opens_bare = finding.is_some_and(|it| it.start == Some(0)) && words(&item.text).count() <= BARE;
    if let Some(question) = item.answers.clone().or(follow_up.filter(|_| opens_bare).map(|it| it.label.clone())) {
        if !stands_alone(&item.text, &question) {
            return vec![Part { question: Some(question), ..part(Subject::Further, Voice::Person, &item.text) }];
        }
        let mut held = finding.iter().flat_map(|it| &it.node_ids).filter_map(|id| figure::told(graph, graph.node(id)?));
        return vec![own(held.next().map_or(Subject::Further, |(subject, _)| subject))];
    }
    let is_sole = finding.is_none_or(|it| it.node_ids.len() == 1);
    if let Some((subject, worded)) = node.filter(|_| is_sole).and_then(|it| figure::told(graph, it)) {
        let is_theirs = matches!(subject, Subject::Figures(..));
        let Some(worded) = worded else { return vec![own(opening.unwrap_or(subject))] };
        let coded = part(subject.clone(), Voice::Code, &worded);
        return match opening {
            Some(opening) => [own(opening)].into_iter().chain(is_theirs.then_some(coded)).collect(),
            None if item.hedged || node.is_some_and(|it| figure::says_more(graph, it, &item.text)) => {
                vec![own(subject)]
            }
            None => vec![coded],
        };
    }
    let subject = match (opening, node.and_then(|it| of_node(graph, it))) {
        (Some(Subject::Problem), _) => Subject::Problem,
        (_, Some(subject)) | (Some(subject), _) => subject,
        // What a fixture came with has no place in anything that was typed.
        _ if finding.is_some_and(|it| it.start.is_some()) => Subject::Further,
        _ => Subject::Background,
    };
    let name = node.filter(|_| subject == Subject::Options).map(|it| part(Subject::Options, Voice::Code, &it.label));
    vec![name.unwrap_or_else(|| own(subject))]
}

/// Says so where the selection has `left_out` some figures of an option, lest those that are `told` pass for all.
pub(super) fn gaps<'a>(graph: &Graph, told: &[Part], left_out: impl Iterator<Item = &'a Evidence>) -> Vec<Part> {
    let mut subjects: HashSet<_> =
        told.iter().map(|it| &it.subject).filter(|it| matches!(it, Subject::Figures(..))).collect();
    if subjects.is_empty() {
        return Vec::new();
    }
    let gaps = left_out.flat_map(|it| of(graph, it)).filter(|it| subjects.remove(&it.subject));
    gaps.map(|it| Part { text: "has other figures too".into(), voice: Voice::Code, hedged: false, ..it }).collect()
}

/// Whether an answer says what it is about, so that its question can go unsaid.
fn stands_alone(answer: &str, question: &str) -> bool {
    let opens_with_verdict = words(answer).next().is_some_and(|first| is_yes_or_no(&first));
    !opens_with_verdict && words(answer).count() > BARE && !content(answer).is_disjoint(&content(question))
}

/// A "Yes," or "No," before a statement means nothing away from its question.
fn without_verdict(text: &str) -> &str {
    let parts = text.split_once([',', '.', ';', ':', '!']);
    let parts = parts.filter(|(first, rest)| (is_yes_or_no(first) || is_nothing(first)) && !is_a_shrug(rest));
    parts.map_or(text, |(_, rest)| rest.trim_start())
}

fn of_node(graph: &Graph, node: &Node) -> Option<Subject> {
    let asked = graph.targets(&node.id, Relationship::Supports).find_map(|it| Some((it, it.asks?)));
    let favoured = graph.targets(&node.id, Relationship::Favours).next();
    Some(match (node.kind, asked) {
        (Kind::State, _) => Subject::Problem,
        (Kind::Option, _) => Subject::Options,
        (Kind::Goal, _) => Subject::Matters,
        (Kind::Constraint, _) => Subject::Limits,
        (Kind::Explanation, _) if node.is_firm() => Subject::Cause,
        (_, Some((_, Asks::Change))) => Subject::Change,
        (_, Some((_, Asks::Contrast))) => Subject::Contrast,
        (_, Some((_, Asks::Detail))) => Subject::Detail,
        (_, Some((_, Asks::Difference))) => Subject::Difference,
        (_, Some((_, Asks::Oddity))) => Subject::Oddity,
        (_, Some((_, Asks::Tried))) => Subject::Tried,
        (_, Some((trial, Asks::Trial))) => of_trial(graph, trial),
        _ => Subject::Reason(quoted(&favoured?.label)),
    })
}

/// A trial that worked may have done so for another reason than its suspect, so it only points there.
fn of_trial(graph: &Graph, node: &Node) -> Subject {
    let outcome = match (node.polarity, trial::first_suspect(graph, node)) {
        (Some(Polarity::Yes), Some(suspect)) => format!("A trial pointed to {}", quoted(&suspect.label)),
        (Some(Polarity::No), Some(suspect)) => format!("A trial ruled out {}", quoted(&suspect.label)),
        _ => "From a trial".into(),
    };
    Subject::Trial(graph.of_kind(Kind::Unknown).take_while(|it| it.id != node.id).count(), outcome)
}

/// The situation is the whole opening until one sentence is picked as the problem. Until then, the first stands for it.
fn in_opening(graph: &Graph, finding: &Finding) -> Option<Subject> {
    let situation = graph.situation()?;
    let source = situation.sources.first()?;
    let (from, problem) = (source.start.unwrap_or(0), sentences(&source.quote).into_iter().next()?);
    let is_opening = source.contribution_id == finding.contribution_id;
    let is_within = finding.start.and_then(|it| it.checked_sub(from)).is_some_and(|it| it < problem.end);
    if (is_opening && is_within) || spelling(&finding.text) == spelling(&situation.label) {
        return Some(Subject::Problem);
    }
    is_opening.then_some(Subject::Background)
}

pub(super) fn is_of_the_problem(graph: &Graph, finding: &Finding) -> bool {
    in_opening(graph, finding) == Some(Subject::Problem)
}

/// The problem, where no evidence states it: a fixture's central statement, or what the opening puts as a question.
pub(super) fn framing(graph: &Graph) -> Option<Part> {
    let situation = graph.situation().filter(|it| !it.is_firm())?;
    let part = |subject, text: &str| Part {
        subject,
        text: text.into(),
        cites: situation.id.to_string(),
        voice: Voice::Framing,
        hedged: false,
        question: None,
        said_in: situation.sources.first().map(|it| it.contribution_id.clone()),
    };
    if situation.sources.is_empty() {
        return Some(part(Subject::Problem, &graph.statement()[sentences(graph.statement()).into_iter().next()?]));
    }
    let text = &situation.label;
    // Only in a why may a later question be the problem. One that holds a sum is told by the sum's finding.
    let wanted = if graph.aim() == Some(Aim::Cause) { usize::MAX } else { 1 };
    let (place, asked) = sentences(text).into_iter().take(wanted).enumerate().find(|(_, span)| {
        let is_listed = graph.of_kind(Kind::Unknown).any(|it| spelling(&it.label) == spelling(&text[span.clone()]));
        is_question(&text[span.clone()]) && !is_listed && figures::find(text, span, figures::is_money).is_empty()
    })?;
    let start = stated_part(text, asked.clone()).map_or(asked.start, |lead| lead.end + ", ".len());
    let subject = if place == 0 { Subject::Problem } else { Subject::Background };
    graph.aim().map(|_| part(subject, &text[start..asked.end]))
}
