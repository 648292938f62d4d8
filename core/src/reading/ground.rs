//! Grounds an interpretation in its source: which of its words the source supports, and which it adds.
//!
//! Words that the source has are supported, and a number that it lacks is added. The model judges only the rest,
//! run by run, and doubt counts as added.

use std::collections::HashSet;

use serde::Serialize;
use unicode_segmentation::UnicodeSegmentation;

use super::{
    checks::{ADDED, HEDGED},
    judge::Judge,
};
use crate::{
    model::ModelError,
    quantity::numbers,
    source::{Span, words::stems},
    turn::Task,
};

/// Verbatim parts of the interpretation that do not overlap.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Grounding {
    pub supported_by_source: Vec<String>,
    pub added_by_interpretation: Vec<String>,
}

pub fn ground(source: String, interpretation: String) -> Task<Grounding> {
    Task::new(async move |line| {
        let added = additions(&Judge::new(line), &source, &interpretation).await?;
        let is_added = |word: &Span| added.iter().any(|run| run.start <= word.start && word.end <= run.end);
        let words = words(&interpretation);
        let supported = words.split(is_added).filter_map(|run| Some(run.first()?.start..run.last()?.end));
        let text = |span: Span| interpretation[span].to_owned();
        Ok(Grounding {
            supported_by_source: supported.map(text).collect(),
            added_by_interpretation: added.iter().cloned().map(text).collect(),
        })
    })
}

/// The runs of words in `interpretation` that go beyond `source`.
pub(super) async fn additions(judge: &Judge, source: &str, interpretation: &str) -> Result<Vec<Span>, ModelError> {
    judge.doing("Checking what was added");
    let is_unsaid = unsaid_in(source);
    let is_invented = |word: &Span| invents_a_number(source, &interpretation[word.clone()]);
    let words = words(interpretation);
    // A run also ends at punctuation, and a number stands alone, since code decides about it.
    let joined = |a: &Span, b: &Span| {
        let [first, second] = [a, b].map(|word| is_unsaid(&interpretation[word.clone()]) && !is_invented(word));
        first && second && interpretation[a.end..b.start].trim().is_empty()
    };
    // Where the source only wonders and the interpretation asserts, its new words are what made it firm.
    let hardens = is_unsaid(interpretation) && judge.holds_more(&HEDGED, source, interpretation).await?;
    let mut added: Vec<Span> = Vec::new();
    for run in words.chunk_by(joined) {
        let span = run[0].start..run[run.len() - 1].end;
        let text = &interpretation[span.clone()];
        let is_added = if !numbers(text).is_empty() && run.len() == 1 {
            is_invented(&span)
        } else {
            is_unsaid(text)
                && !is_only_grammar(text)
                && (hardens || judge.holds(&ADDED, &[source, interpretation, text]).await?)
        };
        if is_added {
            let last_claim = run.iter().rfind(|&word| !is_only_grammar(&interpretation[word.clone()]));
            let span = span.start..last_claim.map_or(span.end, |word| word.end);
            // One or two short words between two additions only join them: "on Sunday due to a fault".
            match added.last_mut().filter(|last| interpretation[last.end..span.start].trim().chars().count() <= 3) {
                Some(last) => last.end = span.end,
                None => added.push(span),
            }
        }
    }
    Ok(added)
}

/// Each word, with a currency or percent sign that touches it.
fn words(text: &str) -> Vec<Span> {
    let is_sign = |letter: char| matches!(letter, '£' | '$' | '€' | '¥' | '₹' | '%');
    let widened = |(start, word): (usize, &str)| {
        let before = text[..start].chars().next_back().filter(|&it| is_sign(it) && it != '%').map_or(0, char::len_utf8);
        start - before..start + word.len() + usize::from(text[start + word.len()..].starts_with('%'))
    };
    text.unicode_word_indices().map(widened).collect()
}

/// Whether some text has a word that `source` has in no form.
fn unsaid_in(source: &str) -> impl Fn(&str) -> bool + use<> {
    let start = |stem: String| stem.chars().take(4).collect::<String>();
    let said: HashSet<_> = stems(source).map(start).collect();
    move |text| stems(text).map(start).any(|stem| !said.contains(&stem))
}

/// Articles, pronouns and the verb "to be" claim nothing by themselves, so a call about them alone is wasted.
fn is_only_grammar(text: &str) -> bool {
    crate::source::words::words(text).all(|word| crate::source::words::is_grammar(&word))
}

/// The words of `text` that `source` lacks, by spelling alone.
pub(super) fn unsaid_words(source: &str, text: &str) -> Vec<String> {
    let is_unsaid = unsaid_in(source);
    let words = words(text).into_iter().map(|word| &text[word]);
    words.filter(|word| is_unsaid(word) && !is_only_grammar(word)).map(str::to_owned).collect()
}

pub(super) fn invents_a_number(source: &str, text: &str) -> bool {
    let stated = numbers(text);
    !stated.is_empty() && {
        let said = numbers(source);
        stated.iter().any(|number| !said.contains(number))
    }
}
