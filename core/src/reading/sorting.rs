//! Says what each clause is, where no question tells us: in something added unasked.

use super::{
    Part,
    checks::{HEDGED, IS_LIMIT, OFFERS_CAUSE},
    doubt::doubt,
    judge::Judge,
    options, prompt, suggest,
    tokens::likeliest,
};
use crate::{
    filing::{Item, Meaning},
    graph::Graph,
    model::ModelError,
    source::Span,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sort {
    Fact,
    Worry,
    Option,
    Limit,
    Aim,
    Chat,
}

const SORTS: [(&str, Sort); 6] = [
    ("Fact", Sort::Fact),
    ("Worry", Sort::Worry),
    ("Option", Sort::Option),
    ("Limit", Sort::Limit),
    ("Aim", Sort::Aim),
    ("Chat", Sort::Chat),
];

const INSTRUCTIONS: &str = "Say in one word what a sentence is. Fact: it tells us something. Worry: something they do not \
    know and wonder about. Option: a course of action they could take. Limit: a hard limit or deadline. Aim: what they \
    want to achieve. Chat: a greeting, thanks or feeling.";

const EXAMPLES: &[(&str, &str)] = &[
    ("The glaze costs £40 a tub.", "Fact"),
    ("I'm not sure the floor would take it.", "Worry"),
    ("Or we could borrow the school's kiln.", "Option"),
    ("It has to be ready by June.", "Limit"),
    ("Ugh, sorry, long day.", "Chat"),
    ("What I want most is a quiet life.", "Aim"),
    ("They won't deliver on Sundays.", "Fact"),
    ("what if the bees swarm", "Worry"),
];

/// Anything but a fact must be this likely. A fact is filed in the person's own words, so it is the safe default.
const CLEARLY: f64 = 0.7;

/// The sort of each clause. They are asked in a row, since they share a prefix.
async fn sorts(judge: &Judge, part: &Part<'_>) -> Result<Vec<(Span, Sort)>, ModelError> {
    let mut sorted = Vec::new();
    for clause in &part.clauses {
        let messages = prompt::shown(INSTRUCTIONS, EXAMPLES, prompt::inert(part.of(clause)));
        let chances = judge.choose(messages, &SORTS.map(|(label, _)| label)).await?;
        let best = likeliest(&chances);
        let holds_a_figure = part.of(clause).contains(char::is_numeric);
        let is_clear = chances[best] >= CLEARLY && !(SORTS[best].1 == Sort::Chat && holds_a_figure);
        sorted.push((clause.clone(), if is_clear { SORTS[best].1 } else { Sort::Fact }));
    }
    Ok(sorted)
}

/// Files clauses that were added unasked.
pub(super) async fn sort(judge: &Judge, graph: &Graph, part: &Part<'_>) -> Result<Vec<Item>, ModelError> {
    judge.doing("Sorting what you said");
    let mut items = Vec::new();
    for (clause, sort) in sorts(judge, part).await? {
        // A sum beside an option is usually its price, and the option one that the graph has.
        if sort == Sort::Option && graph.decision().is_some() {
            let options = options::further_option(judge, graph, part, &clause).await?;
            if !options.is_empty() {
                items.extend(options);
                continue;
            }
        }
        items.extend(file(judge, graph, part, clause, sort, graph.seeks_cause()).await?);
    }
    Ok(items)
}

/// Files one clause as its sort. One that seems only chat gets no item.
async fn file(
    judge: &Judge,
    graph: &Graph,
    part: &Part<'_>,
    span: Span,
    sort: Sort,
    seeks_cause: bool,
) -> Result<Option<Item>, ModelError> {
    let words = part.of(&span);
    let may_offer_cause = seeks_cause && matches!(sort, Sort::Fact | Sort::Worry | Sort::Option);
    let meaning = match sort {
        _ if may_offer_cause && judge.holds(&OFFERS_CAUSE, &[words]).await? => {
            suggest::their_explanation(judge, graph, &part.text(), words).await?
        }
        Sort::Worry => return doubt(judge, graph, part, &span, &[]).await,
        Sort::Limit => judge.holds(&IS_LIMIT, &[words]).await?.then_some(Meaning::Limit),
        Sort::Aim => Some(Meaning::Goal),
        Sort::Chat => return Ok(None),
        Sort::Fact | Sort::Option => None,
    };
    let meaning = match meaning {
        Some(meaning) => meaning,
        None => Meaning::Fact { hedged: judge.holds(&HEDGED, &[words]).await?, about: None },
    };
    Ok(Some(Item { span, meaning }))
}
