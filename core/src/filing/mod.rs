//! A filing says what each part of an answer is. The reader's judgements and the person's own clicks both
//! end up as one, and code builds the Proposal from it.

mod propose;

pub use propose::{intents, propose};
use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{
    NodeId,
    figures::{self, Figure},
    graph::{Graph, Kind, Line, LineKind, Polarity, Role, Topic},
    log::Contribution,
    quantity::Amount,
    source::{
        Span,
        alternatives::{Alternative, alternative},
        clauses, is_question, words,
    },
};

/// As few words as "No, not yet". They mean little without their question.
pub const BARE: usize = 5;

/// One part of an answer, and what it is. A part may be listed more than once; one that is not listed is set aside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub span: Span,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Meaning {
    /// Answers an unknown. If it is not `sure`, the person is asked to confirm.
    Settles {
        unknown: NodeId,
        polarity: Option<Polarity>,
        sure: bool,
    },
    /// Voices a doubt that the graph already has.
    SameDoubt {
        unknown: NodeId,
    },
    /// Voices a new doubt.
    Doubt {
        question: String,
        why: String,
    },
    /// States something, perhaps with a hedge, perhaps bearing on an unknown that it does not settle.
    Fact {
        hedged: bool,
        about: Option<NodeId>,
    },
    /// States something that cannot be true along with an earlier statement.
    Conflicts {
        earlier: NodeId,
        sure: bool,
    },
    /// Holds a sum of money. `option` counts the graph's options, then this filing's.
    Figure {
        amount: Amount,
        role: Role,
        option: Option<usize>,
        hedged: bool,
        #[serde(default)]
        line: Line,
    },
    /// Names an option. `added` lists the words of the label that the person did not say.
    Option {
        label: String,
        #[serde(default)]
        added: Vec<String>,
    },
    /// Offers a cause. `added` lists the parts of the label that the person did not say.
    Explanation {
        label: String,
        added: Vec<String>,
    },
    Goal,
    Limit,
}

impl Item {
    pub fn fact(span: Span, about: Option<&NodeId>) -> Self {
        Self { span, meaning: Meaning::Fact { hedged: false, about: about.cloned() } }
    }

    pub fn option(named: Alternative) -> Self {
        Self { span: named.span, meaning: Meaning::Option { label: named.label, added: Vec::new() } }
    }

    /// A figure that is yet to be placed. `option` and `guess` are what it seems to be.
    pub fn figure(figure: Figure, option: Option<usize>, guess: Option<LineKind>, hedged: bool) -> Self {
        let line = Line { guess, ..figure.line };
        Self {
            span: figure.span,
            meaning: Meaning::Figure { amount: figure.amount, role: Role::Neither, option, hedged, line },
        }
    }
}

/// Makes a figure of each sum of money in a filing's statements, limits and options. None counts until it is placed.
pub fn with_figures(graph: &Graph, answer: &Contribution, items: Vec<Item>) -> Vec<Item> {
    let mut options = graph.of_kind(Kind::Option).count()..;
    let mut seen: HashSet<_> =
        items.iter().filter(|it| matches!(it.meaning, Meaning::Figure { .. })).map(|it| it.span.start).collect();
    let mut filed = Vec::new();
    // An option comes first, since it knows whose its sum is.
    let (named, stated): (Vec<_>, Vec<_>) =
        items.into_iter().partition(|it| matches!(it.meaning, Meaning::Option { .. }));
    let is_shared = |span: &Span| named.iter().filter(|it| it.span == *span).count() > 1;
    let named: Vec<_> =
        named.iter().map(|item| (item.clone(), options.next().filter(|_| !is_shared(&item.span)))).collect();
    for (mut item, option) in named.into_iter().chain(stated.into_iter().map(|item| (item, None))) {
        let (guess, hedged) = match &mut item.meaning {
            Meaning::Fact { hedged, .. } => (None, *hedged),
            Meaning::Settles { sure, .. } => (None, !*sure),
            Meaning::Limit => (Some(LineKind::Most), false),
            Meaning::Option { label, .. } => {
                // A price in its name would outlive a correction of the price.
                let is_priced = !figures::find(label, &(0..label.len()), figures::is_money).is_empty();
                *label = alternative(label, 0..label.len()).filter(|_| is_priced).map_or(label.clone(), |it| it.label);
                (Some(LineKind::Cost), false)
            }
            _ => {
                filed.push(item);
                continue;
            }
        };
        let found = figures::find(&answer.text, &item.span, figures::is_money);
        // A figure's node holds its words, so the same words need no second node.
        let is_held = |clause: &Span| found.iter().any(|it| clause.contains(&it.span.start));
        if matches!(item.meaning, Meaning::Fact { about: None, .. } | Meaning::Limit) && !found.is_empty() {
            let rest = clauses(&answer.text[item.span.clone()])
                .into_iter()
                .map(|it| item.span.start + it.start..item.span.start + it.end);
            filed.extend(
                rest.filter(|clause| !is_held(clause)).map(|span| Item { span, meaning: item.meaning.clone() }),
            );
        } else {
            filed.push(item);
        }
        let new = found.into_iter().filter(|it| {
            seen.insert(it.span.start)
                && it.words.last().is_some_and(|own| own.start == it.span.start || seen.insert(own.start))
        });
        filed.extend(new.map(|figure| Item::figure(figure, option, guess, hedged)));
    }
    filed
}

/// A filing that rests on form alone, for when nobody reads: a question mark asks, the first other clause may settle
/// what was asked, and the rest are facts. The person is asked before anything is settled.
pub fn by_form(graph: &Graph, answer: &Contribution) -> Vec<Item> {
    let mut asked = match answer.answering.as_ref().map(|asked| &asked.topic) {
        Some(Topic::Unknown(id)) => graph.node(id).filter(|node| graph.is_unsettled(node)),
        _ => None,
    };
    let mut known: HashSet<_> = graph.of_kind(Kind::Unknown).map(|node| words::spelling(&node.label)).collect();
    let item = |span: Span| {
        let text = &answer.text[span.clone()];
        let meaning = if is_question(text) {
            known.insert(words::spelling(text)).then(|| Meaning::Doubt { question: text.into(), why: String::new() })?
        } else if let Some(asked) = asked.take() {
            Meaning::Settles { unknown: asked.id.clone(), polarity: None, sure: false }
        } else {
            Meaning::Fact { hedged: false, about: None }
        };
        Some(Item { span, meaning })
    };
    clauses(&answer.text).into_iter().filter_map(item).collect()
}
