//! Words the options that the person names, and drops any that the model made up.

use serde::Deserialize;

use super::{
    Part,
    checks::SAME_CLAIM,
    ground,
    judge::Judge,
    prompt::{self, brief},
    shortlist::closest,
};
use crate::{
    filing::{Item, Meaning},
    graph::{Graph, Kind},
    model::ModelError,
    source::{Contribution, Span, clauses, words::spelling},
};

/// Of a longer opening, only the end is searched for options, since that is where people come to their question.
const SEARCHED_BYTES: usize = 7000;

pub(crate) async fn options_in(judge: &Judge, said: &Contribution) -> Result<Vec<Item>, ModelError> {
    let all = Part { said, clauses: clauses(&said.text) };
    let part = all.without(|clause| said.text.len() - clause.start > SEARCHED_BYTES);
    options(judge, &part, part.span()).await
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
