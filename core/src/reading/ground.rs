//! Grounds an interpretation in its source: which of its words the source supports, and which it adds.
//!
//! Words that the source has are supported, and a number that it lacks is added. The model judges only the rest,
//! run by run. A run that it is unsure of is never called supported.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use unicode_segmentation::UnicodeSegmentation;

use super::{
    checks::{ADDED, TENTATIVE},
    judge::Judge,
    standing::Verdict,
};
use crate::{
    model::ModelError,
    quantity::numbers,
    source::{
        Span,
        words::{is_grammar, stems, words as lower_words},
    },
    turn::Task,
};

/// Out of its phrase, any word looks a little more added than it is, so it needs this much of a lead.
const ALONE: f64 = 0.1;

/// Verbatim parts of the interpretation that do not overlap. Words that could be either are in neither list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Grounding {
    pub supported_by_source: Vec<String>,
    pub added_by_interpretation: Vec<String>,
}

pub fn ground(source: String, interpretation: String) -> Task<Grounding> {
    Task::new(async move |line| {
        let Beyond { added, unclear } = beyond(&Judge::new(line), &source, &interpretation).await?;
        let is_beyond = |word: &Span| added.iter().chain(&unclear).any(|run| run.contains(&word.start));
        let words = words(&interpretation);
        let supported = words.split(is_beyond).filter_map(|run| Some(run.first()?.start..run.last()?.end));
        let text = |span: Span| interpretation[span].to_owned();
        Ok(Grounding {
            supported_by_source: supported.map(text).collect(),
            added_by_interpretation: added.iter().cloned().map(text).collect(),
        })
    })
}

/// The runs of words in an interpretation that go beyond its source, or may.
#[derive(Default)]
struct Beyond {
    added: Vec<Span>,
    unclear: Vec<Span>,
}

/// The words of a label that must not pass as the person's own.
pub(super) async fn unsupported(judge: &Judge, source: &str, label: &str) -> Result<Vec<String>, ModelError> {
    let Beyond { mut added, unclear } = beyond(judge, source, label).await?;
    added.extend(unclear);
    added.sort_by_key(|span| span.start);
    Ok(added.into_iter().map(|span| label[span].to_owned()).collect())
}

async fn beyond(judge: &Judge, source: &str, interpretation: &str) -> Result<Beyond, ModelError> {
    judge.doing("Checking what was added");
    let is_unsaid = unsaid_in(source);
    let is_invented = |word: &Span| invents_a_number(source, &interpretation[word.clone()]);
    let words = words(interpretation);
    // A run also ends at punctuation, and a number stands alone, since code decides about it.
    let joined = |a: &Span, b: &Span| {
        let [first, second] = [a, b].map(|word| is_unsaid(&interpretation[word.clone()]) && !is_invented(word));
        first && second && interpretation[a.end..b.start].trim().is_empty()
    };
    let mut beyond = Beyond::default();
    for run in words.chunk_by(joined) {
        let text = &interpretation[run[0].start..run[run.len() - 1].end];
        let Some(last_claim) = run.iter().rfind(|&word| !is_only_grammar(&interpretation[word.clone()])) else {
            continue;
        };
        let span = run[0].start..last_claim.end;
        if !numbers(text).is_empty() && run.len() == 1 {
            beyond.added.extend(is_invented(&span).then_some(span));
        } else if is_unsaid(text) {
            match has_source(judge, source, interpretation, run).await? {
                Verdict::No => beyond.added.push(span),
                Verdict::Unsure => beyond.unclear.push(span),
                Verdict::Yes => {}
            }
        }
    }
    // One or two short words between two additions only join them: "on Sunday due to a fault".
    beyond.added.dedup_by(|next, last| {
        let between = interpretation[last.end..next.start].trim();
        let is_joined = between.chars().count() <= 3 && is_only_grammar(between);
        last.end = if is_joined { next.end } else { last.end };
        is_joined
    });
    Ok(beyond)
}

/// Whether the source supports a run of words that it does not itself have.
async fn has_source(judge: &Judge, source: &str, interpretation: &str, run: &[Span]) -> Result<Verdict, ModelError> {
    let added = judge.check(&ADDED, &[source, &interpretation[run[0].start..run[run.len() - 1].end]]).await?;
    if !added.is_worth_a_look {
        return Ok(Verdict::Yes);
    }
    // Where the source only wonders and the interpretation asserts, its new words are what made it firm.
    if !added.is_no() || judge.holds_more(&TENTATIVE, source, interpretation).await? {
        return Ok(Verdict::No);
    }
    // One added word can hide among harmless ones.
    for word in run.iter().map(|word| &interpretation[word.clone()]).filter(|word| !is_only_grammar(word)) {
        if judge.check(&ADDED, &[source, word]).await?.lead >= ALONE {
            return Ok(Verdict::No);
        }
    }
    Ok(Verdict::Unsure)
}

/// Each word, with a currency or percent sign that touches it.
fn words(text: &str) -> Vec<Span> {
    let is_sign = |letter: char| matches!(letter, '£' | '$' | '€' | '¥' | '₹' | '%');
    let widened = |(start, word): (usize, &str)| {
        let before = text[..start].chars().next_back().filter(|&it| is_sign(it) && it != '%').map_or(0, char::len_utf8);
        start - before..start + word.len() + usize::from(text[start + word.len()..].starts_with('%'))
    };
    let mut words: Vec<Span> = text.unicode_word_indices().map(widened).collect();
    // A sign with a combining mark after it is a word of its own as well.
    words.dedup_by(|next, last| next.start < last.end);
    words
}

/// Whether some text has a word that `source` has in no form.
fn unsaid_in(source: &str) -> impl Fn(&str) -> bool + use<> {
    let start = |word: &str| stems(word).flat_map(|stem| stem.chars().take(4).collect::<Vec<_>>()).collect::<String>();
    let mut said: HashMap<_, Vec<_>> = HashMap::new();
    lower_words(source)
        .collect::<HashSet<_>>()
        .into_iter()
        .for_each(|word| said.entry(start(&word)).or_default().push(word));
    // Two forms of one word differ only in their endings: "price" and "pricing", but not "consider" and "consultant".
    let are_forms = |a: &str, b: &str| {
        let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
        shared + 2 >= a.chars().count().min(b.chars().count())
    };
    move |text| {
        lower_words(text)
            .any(|word| !said.get(&start(&word)).is_some_and(|near| near.iter().any(|it| are_forms(it, &word))))
    }
}

/// Articles, pronouns and the verb "to be" claim nothing by themselves, so a call about them alone is wasted.
fn is_only_grammar(text: &str) -> bool {
    lower_words(text).all(|word| is_grammar(&word))
}

/// The words of `text` that `source` lacks, by spelling alone.
pub(crate) fn unsaid_words(source: &str, text: &str) -> Vec<String> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_never_overlap() {
        assert!(words("x%\u{93e} £\u{93e}y 5%").windows(2).all(|pair| pair[0].end <= pair[1].start));
    }

    #[test]
    fn a_word_is_said_only_in_one_of_its_own_forms() {
        let source = "The consultant's price covers deliveries and the contract.";
        assert_eq!(
            unsaid_words(source, "Pricing covered delivery: consider contributions"),
            ["consider", "contributions"]
        );
    }
}
