//! Actions that bring words of the person's own. The words become a contribution, and pass through the validator.

use super::{Action, correct, live, require};
use crate::{
    apply::{Extras, apply},
    filing::{self, Item, Meaning},
    graph::{Change, Edge, Finding, Kind, Node, Origin, Relationship, Status, Topic},
    log::{Investigation, Timestamp},
    proposal::Proposal,
    quantity,
    refusal::{Refusal, check_text},
    source::{Asked, Contribution},
};

/// The investigation after `action`, or nothing if it is not an action of this kind.
pub(super) fn perform(
    before: &Investigation,
    action: &Action,
    at: Timestamp,
) -> Option<Result<Investigation, Refusal>> {
    let correcting = |node, text: &str| Some(Asked { topic: Topic::Correction(Clone::clone(node)), text: text.into() });
    Some(match action {
        Action::Add { text, meaning } => {
            with_words(before, text, None, at, |after, said| Ok((add(after, said, meaning), Vec::new())))
        }
        Action::Edit { node, text } => {
            with_words(before, text, correcting(node, "Your correction"), at, |after, said| {
                Ok((Proposal::default(), edit(after, said, live(after.graph(), node)?)?))
            })
        }
        Action::Split { unknown, questions } => {
            with_words(before, &questions.join("\n"), correcting(unknown, "Split into"), at, |after, said| {
                split(after, said, live(after.graph(), unknown)?)
            })
        }
        _ => return None,
    })
}

fn with_words(
    before: &Investigation,
    text: &str,
    answering: Option<Asked>,
    at: Timestamp,
    plan: impl FnOnce(&Investigation, &Contribution) -> Result<(Proposal, Vec<Change>), Refusal>,
) -> Result<Investigation, Refusal> {
    check_text(text)?;
    let mut after = before.clone();
    let said = after.say(text, answering, at);
    let (proposal, changes) = plan(&after, &said)?;
    let verdict = apply(&mut after, proposal, Extras { changes, ..Extras::default() }, at);
    if verdict.accepted() { Ok(after) } else { Err(Refusal::Rejected(verdict.violations)) }
}

fn add(investigation: &Investigation, said: &Contribution, meaning: &Meaning) -> Proposal {
    let items =
        filing::with_figures(investigation.graph(), said, vec![Item { span: said.whole(), meaning: meaning.clone() }]);
    filing::propose(investigation, said, &items)
}

fn edit(investigation: &Investigation, said: &Contribution, node: &Node) -> Result<Vec<Change>, Refusal> {
    let graph = investigation.graph();
    let source = said.cite(&said.whole());
    let edits_answer = node.kind == Kind::Unknown && node.is_evidence() && !graph.is_decision(node);
    let mut edited = Node { sources: vec![source.clone()], flagged: false, ..node.clone() };
    if edits_answer {
        // Whether the new words are a yes or a no has not been read, so nothing may be ruled out on them.
        (edited.value, edited.polarity) = (Some(source.quote.clone()), None);
    } else {
        (edited.label, edited.origin, edited.question, edited.added) =
            (source.quote.clone(), Origin::Person, None, Vec::new());
    }
    if node.amount.is_some() {
        let mut amounts =
            quantity::parse(&said.text).into_iter().map(|found| found.amount).filter(filing::could_be_money);
        edited.amount = amounts.next();
        require(edited.amount.is_some() && amounts.next().is_none(), "A figure needs exactly one sum in its wording.")?;
    }
    let mut changes =
        if node.is_evidence() || node.kind == Kind::Goal { correct::consequences(graph, &[node]) } else { Vec::new() };
    if (edited.is_evidence() && !graph.is_decision(node)) || node.kind == Kind::Goal {
        let finding = Finding {
            id: investigation.finding_ids.fresh('f')(),
            answers: edits_answer.then(|| node.label.clone()),
            hedged: !edited.is_firm(),
            node_ids: vec![node.id.clone()],
            ..Finding::quoting(&source)
        };
        changes.push(Change::AddFinding(finding.into()));
    }
    changes.extend((node.kind == Kind::State).then_some(Change::SetStatement(source.quote)));
    changes.push(Change::UpdateNode(edited.into()));
    Ok(changes)
}

fn split(
    investigation: &Investigation,
    said: &Contribution,
    unknown: &Node,
) -> Result<(Proposal, Vec<Change>), Refusal> {
    let graph = investigation.graph();
    require(unknown.is_unsettled() && !graph.is_decision(unknown), "Only an open question can be split.")?;
    let mut start = 0;
    let lines = said.text.split_inclusive('\n').map(|line| {
        start += line.len();
        crate::source::trimmed(&said.text, start - line.len()..start)
    });
    let doubt = |span: crate::source::Span| Item {
        meaning: Meaning::Doubt { question: said.text[span.clone()].into(), why: String::new() },
        span,
    };
    let items: Vec<_> = lines.filter(|span| !span.is_empty()).map(doubt).collect();
    require(items.len() > 1, "Write at least two questions to split it into.")?;
    let mut proposal = filing::propose(investigation, said, &items);
    for part in &proposal.added_nodes {
        let dependants = graph.pointing_to(&unknown.id, Relationship::DependsOn);
        proposal.added_edges.extend(dependants.map(|node| Edge::new(&node.id, Relationship::DependsOn, &part.id)));
        proposal.added_edges.push(Edge::new(&part.id, Relationship::Replaces, &unknown.id));
    }
    Ok((proposal, vec![Change::update(unknown, |node| node.status = Status::Superseded)]))
}
