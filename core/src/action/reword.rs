//! Rewording a node.

use super::{
    consequences::{consequences, drawn_from},
    correct, require,
    worded::Filed,
};
use crate::{
    figures,
    graph::{Change, Edge, Graph, Kind, Node, Origin, Relationship, Topic},
    log::Investigation,
    quantity::{self, Amount},
    refusal::Refusal,
    source::{Contribution, words::spelling},
};

pub(super) fn edit(investigation: &Investigation, said: &Contribution, node: &Node) -> Result<Filed, Refusal> {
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
    Ok(changes.into())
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
        |amount: &&Amount| amount.unit.is_some() && (amount.unit == was.unit || figures::could_be_money(amount));
    let mut amounts: Vec<_> = found.iter().filter(has_unit).collect();
    if amounts.is_empty() {
        amounts.extend(found.iter().filter(|amount| amount.unit.is_none()));
    }
    let [amount] = amounts[..] else { return None };
    Some(Amount { unit: amount.unit.clone().or(was.unit.clone()), ..amount.clone() })
}
