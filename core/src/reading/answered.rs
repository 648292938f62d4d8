//! Whether some words settle a question, and if so whether as a yes or a no.

use super::{
    checks::{IS_GUESS, IS_NO, SETTLES},
    judge::Judge,
    prompt::brief,
    standing::Verdict,
};
use crate::{
    filing::Meaning,
    graph::{Edge, Graph, Node, Polarity, Relationship},
    model::ModelError,
    quantity::numbers,
    source::words::asks_for_detail,
};

/// What `words` mean for `unknown`: they settle it, guess at it, or only say that it is not known.
pub(super) async fn answered(judge: &Judge, graph: &Graph, unknown: &Node, words: &str) -> Result<Meaning, ModelError> {
    let texts = [words, &brief(&unknown.label)];
    let standing = judge.check(&SETTLES, &texts).await?;
    let unknown = unknown.id.clone();
    if standing.is_no() {
        let is_guess = !numbers(words).is_empty() || judge.holds(&IS_GUESS, &texts).await?;
        return Ok(if is_guess {
            Meaning::Fact { hedged: true, about: Some(unknown) }
        } else {
            Meaning::SameDoubt { unknown }
        });
    }
    // Explanations are ruled out on a yes or a no, so there it is asked outright. Elsewhere it only words the receipt.
    let is_test = |edge: &Edge| matches!(edge.relationship, Relationship::ExpectsYes | Relationship::ExpectsNo);
    let polarity = if graph.links(&unknown).any(is_test) {
        match judge.check(&IS_NO, &texts).await?.verdict() {
            Verdict::Yes => Some(Polarity::No),
            Verdict::Unsure => None,
            Verdict::No => Some(Polarity::Yes),
        }
    } else {
        (!asks_for_detail(texts[1]) && judge.chance(&SETTLES, &texts, "Denied").await? > 0.6).then_some(Polarity::No)
    };
    Ok(Meaning::Settles { unknown, polarity, sure: standing.is_yes() })
}

/// The same meaning, but one that the person must confirm before it settles anything.
pub(super) fn to_confirm(meaning: Meaning) -> Meaning {
    match meaning {
        Meaning::Settles { unknown, polarity, .. } => Meaning::Settles { unknown, polarity, sure: false },
        other => other,
    }
}
