//! The steps of a search for a cause: its open questions, its suspects and their trials.

use super::{
    Gist, Planned,
    consequences::{findings_of, unsettle},
    correct, require,
};
use crate::{
    NodeId,
    derive::cause::{open::QUESTIONS, trial},
    filing::BARE,
    graph::{Aim, Asks, Change, Edge, Graph, Kind, Node, Origin, Parked, Polarity, Relationship, Status, Topic},
    log::{Contribution, Investigation},
    refusal::Refusal,
    source::{
        Span,
        closeness::say_the_same,
        is_question, sentences, statements,
        words::{capitalised, is_a_shrug, is_negated, quoted, shorten, spelling, words},
    },
};

/// The most suspects that are taken from one answer.
const MOST_SUSPECTS: usize = 6;

/// The words that the situation was described in.
pub(crate) fn opening(investigation: &Investigation) -> Result<&Contribution, Refusal> {
    let source = investigation.graph().situation().and_then(|situation| situation.sources.first());
    let said = source.and_then(|source| investigation.contribution(&source.contribution_id));
    said.ok_or(Refusal::NotPossible("This investigation did not begin with your own words."))
}

pub(super) fn set_aim(investigation: &Investigation, aim: Aim) -> Result<Planned, Refusal> {
    let graph = investigation.graph();
    let situation = graph.situation().ok_or(Refusal::NotPossible("Describe the situation first."))?;
    let mut changes = vec![Change::SetAim(aim), Change::Focus(None)];
    if aim != Aim::Cause {
        // What was read as a guess at the cause stays as evidence, and is no longer a suspect to be tried.
        let is_unused = |node: &&Node| node.asks_for_clues() || node.kind == Kind::Explanation;
        let unused =
            graph.nodes().filter(is_unused).filter(|node| node.is_open() || node.status == Status::Provisional);
        changes.extend(unused.map(|node| Change::update(node, |node| node.status = Status::Withdrawn)));
        return Ok(Planned::new("This is a choice", None, changes));
    }
    // Options that the person never agreed to were only a misreading.
    let unagreed = graph.decision().into_iter().chain(graph.of_kind(Kind::Option));
    let unagreed = unagreed.filter(|_| graph.aim() == Some(Aim::Choice) && !graph.was_asked(&Topic::OptionsRead));
    changes.extend(unagreed.map(|node| Change::update(node, |node| node.status = Status::Withdrawn)));
    let mut fresh = investigation.node_ids.fresh::<NodeId>('q');
    for question in QUESTIONS.iter().filter(|it| graph.asking(it.asks).is_none()) {
        let node = Node::new(fresh(), Kind::Unknown, Status::Unknown, question.label);
        let link = Edge::new(&situation.id, Relationship::DependsOn, &node.id);
        let node = Node { origin: Origin::Engine, description: question.why.into(), asks: Some(question.asks), ..node };
        changes.extend([Change::add(node), Change::AddEdge(link)]);
    }
    Ok(Planned::new("This is a search for a cause", None, changes))
}

/// Makes one sentence of the opening the problem. With `offers_the_rest`, each other statement becomes a suspect.
pub(crate) fn set_problem(
    investigation: &Investigation,
    sentence: usize,
    offers_the_rest: bool,
) -> Result<Planned, Refusal> {
    let (graph, said) = (investigation.graph(), opening(investigation)?);
    let (situation, span) =
        graph.situation().zip(sentences(&said.text).into_iter().nth(sentence)).ok_or(Refusal::Gone)?;
    let source = said.cite(&span);
    let mut changes = vec![
        Change::update(situation, |node| (node.label, node.sources) = (shorten(&source.quote, 400), vec![source])),
        Change::MarkAsked(Topic::Problem),
    ];
    changes.extend(suspects(investigation, said, |it| offers_the_rest && !span.contains(&it.start)));
    Ok(Planned::new("The problem", Some(&situation.id), changes))
}

/// Whether each statement in the answer to a question is a suspect in its own right.
pub(super) fn names_suspects(question: &Node) -> bool {
    matches!(question.asks, Some(Asks::Change | Asks::Contrast | Asks::Difference))
}

/// A suspect for each of the `wanted` statements, in the person's words, so that every change and contrast gets its turn.
pub(crate) fn suspects(
    investigation: &Investigation,
    said: &Contribution,
    wanted: impl Fn(&Span) -> bool,
) -> Vec<Change> {
    let graph = investigation.graph();
    let mut fresh = investigation.node_ids.fresh::<NodeId>('e');
    let mut known: std::collections::HashSet<_> =
        graph.of_kind(Kind::Explanation).map(|it| spelling(&it.label)).collect();
    let told = statements(&said.text).into_iter().filter(wanted).map(|span| said.cite(&span));
    // So few words with a negative, as in "Not that I know", leave nothing to try.
    let names_nothing =
        |text: &str| is_question(text) || is_a_shrug(text) || (words(text).count() <= BARE && is_negated(text));
    let told = told.filter(|source| !names_nothing(&source.quote) && known.insert(spelling(&source.quote)));
    let suspect = |source: crate::source::Source| {
        let label = capitalised(shorten(&source.quote, 400).trim_end_matches(['.', ';']));
        let node = Node::new(fresh(), Kind::Explanation, Status::Provisional, label);
        let link = graph.situation().map(|it| Change::AddEdge(Edge::new(&node.id, Relationship::Explains, &it.id)));
        [Change::add(Node { origin: Origin::Engine, sources: vec![source], ..node })].into_iter().chain(link)
    };
    told.take(MOST_SUSPECTS).flat_map(suspect).collect()
}

/// An explanation for each cause that the person guesses at, and has not before.
pub(crate) fn explanations(investigation: &Investigation, said: &Contribution, gist: &Gist) -> Vec<Change> {
    let graph = investigation.graph();
    let Some(situation) = graph.situation().filter(|_| graph.seeks_cause()) else { return Vec::new() };
    let mut fresh = investigation.node_ids.fresh::<NodeId>('e');
    let theirs = graph.of_kind(Kind::Explanation).filter(|it| it.origin == Origin::Person);
    let mut known: Vec<_> = theirs.map(|it| it.label.clone()).collect();
    let mut changes = Vec::new();
    for (label, words) in gist.guesses(said).take(MOST_SUSPECTS) {
        if !is_a_shrug(&label) && !known.iter().any(|it| say_the_same(it, &label)) {
            let node = Node::new(fresh(), Kind::Explanation, Status::Provisional, &label);
            let link = Change::AddEdge(Edge::new(&node.id, Relationship::Explains, &situation.id));
            changes.extend([Change::add(Node { sources: vec![said.cite(words)], ..node }), link]);
            known.push(label);
        }
    }
    changes
}

fn require_explanation(node: &Node) -> Result<(), Refusal> {
    require(node.kind == Kind::Explanation, "Only an explanation can be tried.")
}

pub(super) fn take_up(graph: &Graph, explanation: &Node) -> Result<Planned, Refusal> {
    require_explanation(explanation)?;
    let topic = Topic::Trial(explanation.id.clone());
    let mut changes = Vec::new();
    if let Some(trial) = trial::of(graph, explanation) {
        changes.extend(findings_of(graph, &[trial]).into_iter().map(|it| Change::RemoveFinding(it.id.clone())));
        changes.extend(unsettle(graph, trial));
    }
    changes.push(Change::update(explanation, |node| node.status = Status::Provisional));
    changes.extend([Change::UnmarkAsked(topic.clone()), Change::Hold(topic)]);
    Ok(Planned::new("To try", Some(&explanation.id), changes))
}

/// The unknown that records an explanation's trial, and the changes that add it if it is new.
pub(super) fn trial_of(investigation: &Investigation, explanation: &Node) -> Result<(Node, Vec<Change>), Refusal> {
    require_explanation(explanation)?;
    if let Some(trial) = trial::of(investigation.graph(), explanation) {
        return Ok((trial.clone(), Vec::new()));
    }
    let label = format!("Did the trial of {} work?", quoted(&explanation.label));
    let trial = Node {
        origin: Origin::Engine,
        asks: Some(Asks::Trial),
        description: trial::wording(explanation),
        ..Node::new(investigation.node_ids.fresh('q')(), Kind::Unknown, Status::Unknown, label)
    };
    let link = Change::AddEdge(Edge::new(&explanation.id, Relationship::ExpectsYes, &trial.id));
    Ok((trial.clone(), vec![Change::add(trial), link]))
}

pub(super) fn put_off(investigation: &Investigation, explanation: &Node, why: Parked) -> Result<Planned, Refusal> {
    let (trial, mut changes) = trial_of(investigation, explanation)?;
    require(trial.is_unsettled(), "That has been tried.")?;
    changes.push(Change::update(&trial, |node| (node.status, node.parked) = (Status::Parked, Some(why))));
    changes.extend([Change::UnmarkAsked(Topic::Trial(explanation.id.clone())), Change::Focus(None)]);
    let summary = match why {
        Parked::FindingOut => "To try, and come back to",
        Parked::Skipped => "Not tried",
        Parked::Unknowable => "Not settled by its trial, so still a suspect",
    };
    Ok(Planned::new(summary, Some(&explanation.id), changes))
}

/// The trial of which these words tell how it went.
pub(super) fn trial_told_by<'a>(graph: &'a Graph, clue: &'a Node) -> Option<&'a Node> {
    graph.targets(&clue.id, Relationship::Supports).find(|it| it.asks == Some(Asks::Trial))
}

/// Takes back the verdict on a trial whose account has changed, so that it is asked for again.
pub(super) fn ask_verdict_again(graph: &Graph, trial: &Node) -> Vec<Change> {
    let Some(suspect) = trial::suspect(graph, trial).filter(|_| !trial.is_unsettled()) else { return Vec::new() };
    let stale = findings_of(graph, &[trial]).into_iter().map(|it| Change::RemoveFinding(it.id.clone()));
    let again = [Change::MarkAsked(Topic::Trial(suspect.id.clone())), Change::Focus(None)];
    stale.chain(unsettle(graph, trial)).chain(again).collect()
}

/// Settles a yes-or-no question with a word that needs no reading.
pub(super) fn settle(
    investigation: &Investigation,
    unknown: &Node,
    said: &Contribution,
    polarity: Polarity,
) -> Vec<Change> {
    let source = said.cite(&said.whole());
    let mut settled =
        Node { status: Status::Resolved, polarity: Some(polarity), parked: None, flagged: false, ..unknown.clone() };
    settled.value = Some(source.quote.clone());
    settled.sources.push(source.clone());
    let stale =
        findings_of(investigation.graph(), &[unknown]).into_iter().map(|it| Change::RemoveFinding(it.id.clone()));
    stale.chain([correct::finding(investigation, &settled, &source), Change::UpdateNode(settled.into())]).collect()
}

pub(super) fn report(
    investigation: &Investigation,
    explanation: &Node,
    said: &Contribution,
    result: Polarity,
) -> Result<Vec<Change>, Refusal> {
    let (trial, added) = trial_of(investigation, explanation)?;
    Ok([added, settle(investigation, &trial, said, result)].concat())
}

pub(super) fn confirm(graph: &Graph, explanation: &Node) -> Result<Planned, Refusal> {
    require(explanation.kind == Kind::Explanation, "Only an explanation can be the cause.")?;
    let trial = trial::of(graph, explanation);
    require(trial.is_none_or(|it| it.polarity != Some(Polarity::No)), "Its trial ruled it out. Reopen that first.")?;
    // Their word makes a trial that is still waiting needless.
    let waiting =
        trial.filter(|it| it.is_unsettled()).map(|it| Change::update(it, |node| node.status = Status::Withdrawn));
    let confirmed = Change::update(explanation, |node| {
        (node.status, node.origin, node.added, node.flagged) = (Status::Known, Origin::Person, Vec::new(), false);
    });
    Ok(Planned::new(
        "Confirmed as the cause",
        Some(&explanation.id),
        waiting.into_iter().chain([confirmed, Change::Focus(None)]),
    ))
}

/// What the person found takes the place of the suspect whose trial worked.
pub(super) fn found(investigation: &Investigation, suspect: &Node, said: &Contribution) -> Vec<Change> {
    let (graph, source) = (investigation.graph(), said.cite(&said.whole()));
    let cause =
        Node::new(investigation.node_ids.fresh('e')(), Kind::Explanation, Status::Known, shorten(&source.quote, 400));
    let links = [
        graph.situation().map(|it| Edge::new(&cause.id, Relationship::Explains, &it.id)),
        trial::of(graph, suspect).map(|it| Edge::new(&cause.id, Relationship::ExpectsYes, &it.id)),
        Some(Edge::new(&cause.id, Relationship::Replaces, &suspect.id)),
    ];
    let finding = correct::finding(investigation, &cause, &source);
    let replaced = Change::update(suspect, |node| node.status = Status::Superseded);
    let added = Change::add(Node { sources: vec![source], ..cause });
    [added, finding, replaced].into_iter().chain(links.into_iter().flatten().map(Change::AddEdge)).collect()
}
