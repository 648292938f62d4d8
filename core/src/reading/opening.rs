//! Reads the first thing that a person writes: is it a choice, a why or both, and what are their own options?
//!
//! Questions and other explanations are drafted afterwards, in `suggest`. Asked for all of it in one call, a small
//! model turns options into causes and loses them.

use serde::Deserialize;

use super::{
    Part, Read,
    checks::{ASKS_WHY, IS_CHOICE, SAME_CLAIM},
    ground,
    judge::Judge,
    prompt::{self, brief},
    shortlist::closest,
    sorting::{self, Sort},
};
use crate::{
    filing::{Item, Meaning},
    graph::{Change, Graph, Kind},
    model::ModelError,
    source::{Span, words::spelling},
};

pub(super) async fn read(judge: &Judge, graph: &Graph, part: &Part<'_>, read: &mut Read) -> Result<(), ModelError> {
    judge.doing("Reading your situation");
    let text = part.text();
    let is_choice = judge.holds(&IS_CHOICE, &[&text]).await?;
    let asks_why = judge.holds(&ASKS_WHY, &[&text]).await?;
    read.changes.extend(asks_why.then_some(Change::SeekCause));
    let options = if is_choice { options(judge, part, part.span()).await? } else { Vec::new() };
    let options = if options.len() > 1 { options } else { Vec::new() };

    judge.doing("Sorting what you said");
    for (clause, sort) in sorting::sorts(judge, part).await? {
        // The question that they came with is the investigation itself, not one more unknown in it.
        let names_an_option = options.iter().any(|option| option.span == clause);
        let is_their_question = part.of(&clause).ends_with(['?', '？']) || sort == Sort::Worry;
        let sort = match sort {
            _ if names_an_option && (is_their_question || sort == Sort::Option) => continue,
            Sort::Worry => Sort::Fact,
            sort => sort,
        };
        let filed = sorting::file(judge, graph, part, clause.clone(), sort, asks_why).await?;
        let is_no_statement =
            |item: &Item| matches!(item.meaning, Meaning::Fact { .. }) && part.of(&clause).ends_with(['?', '？']);
        read.items.extend(filed.filter(|item| !is_no_statement(item)));
    }
    read.items.extend(options);
    Ok(())
}

const INSTRUCTIONS: &str = "List the options that the person is choosing between. Use their own words, two to six words each, \
    without prices. Add none of your own. If they name only one thing to do, the second option is not doing it.";

const EXAMPLES: &[(&str, &str)] = &[
    (
        "The kiln has cracked. We could patch it for £300, buy a used one, or send the pots out for firing.",
        r#"{"options": ["Patch the kiln", "Buy a used one", "Send the pots out for firing"]}"#,
    ),
    (
        "should i take up beekeeping? the garden is small",
        r#"{"options": ["Take up beekeeping", "Don't take up beekeeping"]}"#,
    ),
];

async fn options(judge: &Judge, part: &Part<'_>, span: Span) -> Result<Vec<Item>, ModelError> {
    #[derive(Deserialize)]
    struct Listed {
        options: Vec<String>,
    }
    judge.doing("Finding your options");
    let schema = prompt::object(&[("options", prompt::list(prompt::text(70), 2, 5))]);
    let Listed { options } = judge
        .write_like(&part.said.text, prompt::shown(INSTRUCTIONS, EXAMPLES, prompt::inert(part.of(&span))), schema, 200)
        .await?;
    let clauses: Vec<_> = part.clauses.iter().filter(|clause| span.contains(&clause.start)).collect();
    let mut seen = std::collections::HashSet::from([String::new()]);
    let is_pair = options.len() == 2;
    let options = options.into_iter().filter(|label| seen.insert(spelling(label))).filter_map(|label| {
        let clause = *closest(&label, &clauses, |clause| part.of(clause).to_owned(), 1).first()?;
        let cited = if ground::invents_a_number(part.of(clause), &label) { span.clone() } else { clause.clone() };
        let added = ground::unsaid_words(&part.said.text, &label);
        // Told to add none of its own, a model still does. Those are mostly in words that the person never used.
        let said = ground::unsaid_words("", &label).len() - added.len();
        Some((said > 0 && said + 1 >= added.len(), Item { span: cited, meaning: Meaning::Option { label, added } }))
    });
    let options: Vec<_> = options.collect();
    // The second of a pair may be only not doing the first, which nobody says: "Quit", or "Stay".
    let keeps_both = is_pair && options.first().is_some_and(|(is_theirs, _)| *is_theirs);
    Ok(options.into_iter().filter(|(is_theirs, _)| *is_theirs || keeps_both).map(|(_, option)| option).collect())
}

/// The option that a later clause names, unless the graph has it.
pub(super) async fn further_option(
    judge: &Judge,
    graph: &Graph,
    part: &Part<'_>,
    clause: &Span,
) -> Result<Vec<Item>, ModelError> {
    let Some(first) = options(judge, part, clause.clone()).await?.into_iter().next() else { return Ok(Vec::new()) };
    let Meaning::Option { label, .. } = &first.meaning else { return Ok(Vec::new()) };
    let known: Vec<_> = graph.of_kind(Kind::Option).collect();
    for option in closest(label, &known, |option| option.label.clone(), 2) {
        let is_known = spelling(&option.label) == spelling(label)
            || judge.holds(&SAME_CLAIM, &[label, &brief(&option.label), &brief(graph.statement())]).await?;
        if is_known {
            return Ok(Vec::new());
        }
    }
    Ok(vec![first])
}
