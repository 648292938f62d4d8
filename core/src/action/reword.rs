//! Actions that bring words of the person's own. The words become a contribution, and pass through the validator.

use super::{
    Action,
    consequences::{consequences, drawn_from},
    correct, live, require,
};
use crate::{
    apply::{Extras, apply},
    filing::{self, Item, Meaning},
    graph::{Change, Edge, Graph, Kind, Node, Origin, Relationship, Status, Topic},
    log::{Investigation, Timestamp},
    proposal::Proposal,
    quantity::{self, Amount},
    refusal::{Refusal, check_text},
    source::{Asked, Contribution, Span, trimmed, words::spelling},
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
    let items = filing::with_figures(said, vec![Item { span: said.whole(), meaning: meaning.clone() }]);
    filing::propose(investigation, said, &items)
}

fn edit(investigation: &Investigation, said: &Contribution, node: &Node) -> Result<Vec<Change>, Refusal> {
    let graph = investigation.graph();
    let source = said.cite(&said.whole());
    let edits_answer = node.kind == Kind::Unknown && graph.is_evidence(node);
    let mut edited = Node { sources: vec![source.clone()], flagged: false, ..node.clone() };
    if edits_answer {
        // Whether the new words are a yes or a no has not been read, so nothing may be ruled out on them.
        (edited.value, edited.polarity) = (Some(source.quote.clone()), None);
    } else {
        (edited.label, edited.origin, edited.question, edited.added) =
            (source.quote.clone(), Origin::Person, None, Vec::new());
    }
    let is_taken = |other: &Node| other.id != node.id && spelling(&other.label) == spelling(&edited.label);
    let must_differ = !edits_answer && matches!(node.kind, Kind::Unknown | Kind::Option | Kind::Explanation);
    require(!must_differ || !graph.of_kind(node.kind).any(is_taken), "Another one already has those words.")?;
    let mut changes = Vec::new();
    if let Some(was) = &node.amount {
        edited.amount = sole_amount(&said.text, was);
        require(edited.amount.is_some(), "A figure needs exactly one sum in its wording.")?;
        changes.push(Change::UnmarkAsked(Topic::Figure(node.id.clone())));
    }
    if graph.is_evidence(node) || node.kind == Kind::Goal {
        changes.extend(consequences(graph, &[node]));
        changes.extend(conclusions_from(graph, node));
        changes.push(correct::finding(investigation, &edited, &source));
    }
    changes.extend((node.kind == Kind::State).then_some(Change::SetStatement(source.quote)));
    changes.push(Change::UpdateNode(edited.into()));
    Ok(changes)
}

/// Removes the links by which the old words ruled something in or out. A reason for or against an option decides
/// nothing by itself, so it stays, and the option's flag asks for a second look.
fn conclusions_from(graph: &Graph, node: &Node) -> Vec<Change> {
    let is_reason = |edge: &&Edge| {
        edge.relationship != Relationship::RulesOut && graph.node(&edge.to).is_some_and(|it| it.kind == Kind::Option)
    };
    drawn_from(graph, node).filter(|edge| !is_reason(edge)).cloned().map(Change::RemoveEdge).collect()
}

/// The one amount in `text` that could take the place of `was`: one in the same unit, or else any sum of money.
pub(super) fn sole_amount(text: &str, was: &Amount) -> Option<Amount> {
    let found: Vec<_> = quantity::parse(text).into_iter().map(|found| found.amount).collect();
    let has_unit =
        |amount: &&Amount| amount.unit.is_some() && (amount.unit == was.unit || filing::could_be_money(amount));
    let mut amounts: Vec<_> = found.iter().filter(has_unit).collect();
    if amounts.is_empty() {
        amounts.extend(found.iter().filter(|amount| amount.unit.is_none()));
    }
    let [amount] = amounts[..] else { return None };
    Some(Amount { unit: amount.unit.clone().or(was.unit.clone()), ..amount.clone() })
}

fn split(
    investigation: &Investigation,
    said: &Contribution,
    unknown: &Node,
) -> Result<(Proposal, Vec<Change>), Refusal> {
    let graph = investigation.graph();
    require(graph.is_unsettled(unknown), "Only an open question can be split.")?;
    let mut start = 0;
    let lines = said.text.split_inclusive('\n').map(|line| {
        start += line.len();
        trimmed(&said.text, start - line.len()..start)
    });
    let doubt = |span: Span| Item {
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
