//! No duplicate unknown.
//!
//! Code rejects only the same words, since one changed word (another supplier, another year) makes another
//! question. Whether different words mean the same is a judgement for the model, made before the proposal.

use std::collections::HashSet;

use super::{Context, Rule, Violation};
use crate::{graph::Kind, source::words::spelling};

pub(super) fn check(cx: &Context) -> Vec<Violation> {
    let mut added = cx.proposal.added_nodes.iter().filter(|node| node.kind == Kind::Unknown).peekable();
    if added.peek().is_none() {
        return Vec::new();
    }
    let mut seen: HashSet<_> = cx.graph.of_kind(Kind::Unknown).map(|node| spelling(&node.label)).collect();
    let repeats = added.filter(|node| !seen.insert(spelling(&node.label)));
    repeats
        .map(|node| Rule::Duplicates.broken(Some(&node.id), format!("\"{}\" is already a question.", node.label)))
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::{Rule::Duplicates, testing::*};

    #[test]
    fn the_same_question_is_rejected_even_if_settled() {
        rejects(Duplicates, "already", "and 2027?", adding_unknown("does  ASHBY deliver in 2027"));
        rejects(Duplicates, "already", "organic?", adding_unknown("Is Brook organic?"));
    }

    #[test]
    fn another_supplier_or_year_is_another_question() {
        accepts("What about Brook in 2027?", adding_unknown("Does Brook deliver in 2027?"));
        accepts("What about 2028?", adding_unknown("Does Ashby deliver in 2028?"));
    }
}
