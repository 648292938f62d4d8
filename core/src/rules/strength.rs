//! Nothing is stronger than the answer: quotes are verbatim, numbers are in the cited words, and hedges hold.

use super::{Context, Rule, Violation};
use crate::{
    NodeId,
    graph::{Kind, Node, Origin, Status},
    proposal::SupportCategory,
    quantity::numbers,
    source::Source,
};

pub(super) fn check(cx: &Context) -> Vec<Violation> {
    let mut found = Vec::new();
    let mut report = |id: &NodeId, faults: Vec<String>| {
        found.extend(faults.into_iter().map(|message| Rule::Strength.broken(Some(id), message)));
    };
    for node in &cx.proposal.added_nodes {
        let texts = [Some(&node.label), Some(&node.description), node.value.as_ref(), node.question.as_ref()];
        report(&node.id, misquotes(cx, &node.sources));
        report(&node.id, invented_numbers(texts.into_iter().flatten(), &node.sources));
        report(&node.id, overstatement(cx, node).into_iter().collect());
    }
    for update in &cx.proposal.updated_nodes {
        let Some(node) = cx.graph.node(&update.node_id) else { continue };
        // A value may repeat the question's own figures: "Will they sign in 2027?" "They will not sign in 2027."
        let question = Source { quote: node.label.clone(), ..Source::default() };
        report(&node.id, misquotes(cx, &update.sources));
        report(&node.id, invented_numbers(update.new_value.iter(), &[&update.sources[..], &[question]].concat()));
        let hardens = !node.is_firm() && matches!(update.new_status, Status::Known | Status::Supported);
        if hardens && (cx.answer_is(SupportCategory::Uncertain) || !node.added.is_empty()) {
            report(&node.id, vec![format!("\"{}\" would become known without the person's firm word.", node.label)]);
        }
    }
    for waiting in &cx.proposal.to_confirm {
        report(&waiting.node_id, misquotes(cx, std::slice::from_ref(&waiting.source)));
    }
    found
}

fn misquotes(cx: &Context, sources: &[Source]) -> Vec<String> {
    let is_verbatim = |source: &Source| {
        let answer = cx.answer.filter(|answer| answer.id == source.contribution_id);
        let Some(said) = answer.or_else(|| cx.investigation.contribution(&source.contribution_id)) else {
            return false;
        };
        !source.quote.is_empty()
            && match source.start {
                Some(start) => said.text.get(start..).is_some_and(|rest| rest.starts_with(&source.quote)),
                None => said.text.contains(&source.quote),
            }
    };
    let wrong = sources.iter().filter(|source| !is_verbatim(source));
    wrong.map(|source| format!("\"{}\" is not what the person wrote.", source.quote)).collect()
}

fn invented_numbers<'a>(texts: impl Iterator<Item = &'a String>, sources: &[Source]) -> Vec<String> {
    let mut stated: Vec<_> = texts.flat_map(|text| numbers(text)).collect();
    if !stated.is_empty() {
        let cited: std::collections::HashSet<_> = sources.iter().flat_map(|source| numbers(&source.quote)).collect();
        stated.retain(|number| !cited.contains(number));
    }
    stated.into_iter().map(|number| format!("The number {number} is not in the cited words.")).collect()
}

fn overstatement(cx: &Context, node: &Node) -> Option<String> {
    let is_quote = node.sources.iter().any(|source| source.quote.contains(node.label.trim()));
    let is_claim = matches!(node.kind, Kind::Observation | Kind::Metric | Kind::Explanation | Kind::State);
    let reason = if !node.is_firm() {
        return None;
    } else if node.origin == Origin::Engine || cx.answer.is_none() {
        "the person did not say it"
    } else if !node.added.is_empty() {
        "it adds to what the person said"
    } else if is_claim && cx.answer_is(SupportCategory::Uncertain) && !is_quote {
        "the answer was not sure"
    } else {
        return None;
    };
    Some(format!("\"{}\" cannot be known, since {reason}.", node.label))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::rules::{Rule::Strength, testing::*};

    #[test]
    fn quotes_are_verbatim() {
        let quoting = |quote| with(adding_fact("Rye is dear"), "/addedNodes/0/sources", json!([{"quote": quote}]));
        rejects(Strength, "not what the person wrote", "Sadly rye is dear.", quoting("rye is very dear"));
        accepts("Sadly rye is dear.", quoting("rye is dear"));
    }

    #[test]
    fn numbers_come_from_the_cited_words_however_they_are_spelt() {
        rejects(Strength, "number 700000", "It costs £600k.", adding_fact("It costs £700,000"));
        rejects(Strength, "number 4", "In three days.", resolving("confirmed", "may_resolve", "4 days"));
        accepts("It costs £600k.", adding_fact("It costs £600,000"));
        accepts("They will.", resolving("confirmed", "may_resolve", "They deliver in 2027"));
    }

    #[test]
    fn a_maybe_does_not_become_known() {
        let answer = "Pricing may be part of it.";
        let hedged = |label| with(adding_fact(label), "/answerMeaning", json!({"supportCategory": "uncertain"}));
        rejects(Strength, "was not sure", answer, hedged("Pricing materially caused it"));
        accepts(answer, with(hedged("Pricing may matter"), "/addedNodes/0/status", json!("provisional")));
    }

    #[test]
    fn the_engines_suggestions_and_additions_are_never_known() {
        rejects(
            Strength,
            "did not say",
            "Hm",
            with(adding_fact("Rye is dear"), "/addedNodes/0/origin", json!("engine")),
        );
        rejects(Strength, "adds to", "Rye", with(adding_fact("Rye is dear"), "/addedNodes/0/added", json!(["dear"])));
    }
}
