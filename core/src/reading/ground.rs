//! Grounds a retelling in its source: which of its words the source supports, and which it adds.
//!
//! A number that the source lacks is added. The reader judges the rest, and what it is unsure of is never supported.

use serde::Serialize;
use unicode_segmentation::UnicodeSegmentation;

use super::{
    judge,
    judgement::{Kind, Label, Odds},
    message::{parts, within},
};
use crate::{
    model::ModelError,
    quantity::numbers,
    source::{Span, closeness::closest, sentences},
    task::{Channel, Query, Task},
};

/// A word at least this likely to be added is, and one less likely than this is supported.
const ADDED: f32 = 0.5;
const SUPPORTED: f32 = 0.1;
/// A whole sentence stands if it is less likely than this to add anything.
const STANDS: f32 = 0.3;

/// Verbatim parts of the interpretation that do not overlap. Words that could be either are in neither list.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Grounding {
    pub supported_by_source: Vec<String>,
    pub added_by_interpretation: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Support {
    Supported,
    Unclear,
    Added,
}

pub fn ground(source: String, interpretation: String) -> Task<Grounding> {
    Task::new(async move |channel| {
        channel.doing("Checking what was added");
        let parts: Vec<_> = parts(&source).into_iter().map(|part| &source[part.span]).collect();
        let mut grounding = Grounding::default();
        for sentence in sentences(&interpretation).into_iter().map(|span| &interpretation[span]) {
            let nearest = closest(sentence, &parts, str::to_owned, 1).concat();
            let odds = judge(&channel, queries(&nearest, sentence), true).await?;
            let judged: Vec<_> = words(sentence).into_iter().zip(support(&source, sentence, &odds)).collect();
            for run in judged.chunk_by(|a, b| a.1 == b.1) {
                let text = sentence[run[0].0.start..run[run.len() - 1].0.end].to_owned();
                match run[0].1 {
                    Support::Supported => grounding.supported_by_source.push(text),
                    Support::Added => grounding.added_by_interpretation.push(text),
                    Support::Unclear => {}
                }
            }
        }
        Ok(grounding)
    })
}

/// Whether each retelling, given after its source, says no more than that does. Only the reader's word counts.
pub(crate) async fn are_supported(channel: &Channel, told: &[(String, String)]) -> Result<Vec<bool>, ModelError> {
    let mut results = Vec::new();
    for (source, retelling) in told {
        results.push(stands(channel, source, retelling).await?);
    }
    Ok(results)
}

/// A sound sentence would hide what its neighbour adds, so each is judged alone.
async fn stands(channel: &Channel, source: &str, retelling: &str) -> Result<bool, ModelError> {
    for sentence in sentences(retelling).into_iter().map(|span| &retelling[span]) {
        let odds = judge(channel, queries(source, sentence), false).await?;
        if odds.iter().any(Odds::is_absent) || support(source, sentence, &odds).contains(&Support::Added) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Of the whole, and then of each word.
fn queries(source: &str, retelling: &str) -> Vec<Query> {
    let of_word = |word| within(Kind::Word, &[source], retelling, &(0..retelling.len()), &word);
    [Kind::Retelling.query(&[source], retelling)].into_iter().chain(words(retelling).into_iter().map(of_word)).collect()
}

fn support(source: &str, retelling: &str, odds: &[Odds]) -> Vec<Support> {
    let chance = |odds: &Odds| odds.of(&[Label::Added]);
    // If the whole adds something, it is in the words that are likeliest to.
    let most = odds[1..].iter().map(chance).fold(f32::MIN_POSITIVE, f32::max);
    let added = if chance(&odds[0]) >= STANDS { ADDED.min(most / 2.0) } else { ADDED };
    let support = |(word, odds): (Span, &Odds)| match chance(odds) {
        chance if chance >= added || invents_a_number(source, &retelling[word]) => Support::Added,
        chance if chance >= SUPPORTED || odds.is_absent() => Support::Unclear,
        _ => Support::Supported,
    };
    words(retelling).into_iter().zip(&odds[1..]).map(support).collect()
}

/// Each word, with a currency or percent sign that touches it.
fn words(text: &str) -> Vec<Span> {
    let widened = |(start, word): (usize, &str)| {
        let before = text[..start].chars().next_back().filter(|it| "£$€¥₹".contains(*it)).map_or(0, char::len_utf8);
        start - before..start + word.len() + usize::from(text[start + word.len()..].starts_with('%'))
    };
    let mut words: Vec<Span> = text.unicode_word_indices().map(widened).collect();
    // A sign with a combining mark after it is a word of its own as well.
    words.dedup_by(|next, last| next.start < last.end);
    words
}

pub(crate) fn invents_a_number(source: &str, text: &str) -> bool {
    let stated = numbers(text);
    !stated.is_empty() && {
        let said = numbers(source);
        stated.iter().any(|number| !said.contains(number))
    }
}

#[cfg(test)]
mod tests {
    use super::{Support::*, *};

    #[test]
    fn words_never_overlap() {
        assert!(words("x%\u{93e} £\u{93e}y 5%").windows(2).all(|pair| pair[0].end <= pair[1].start));
    }

    #[test]
    fn a_word_is_supported_only_if_it_was_judged_so_and_invents_no_number() {
        let odds = |chance: f32| Odds { chances: vec![(Label::Added, chance)], is_advisers: false };
        let judged = |whole, words: [Odds; 3]| support("It leaks", "Leaks 3 times", &[&[whole][..], &words].concat());
        assert_eq!(judged(odds(0.1), [0.0, 0.0, 0.3].map(odds)), [Supported, Added, Unclear]);
        assert_eq!(judged(odds(0.9), [0.0, 0.0, 0.3].map(odds)), [Supported, Added, Added]);
        assert_eq!(judged(Odds::default(), Default::default()), [Unclear, Added, Unclear]);
    }
}
