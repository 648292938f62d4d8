//! A SCRIPTED reader, which makes the judgements that a test wrote for it. It shows nothing about the real one's.

use confidence_core::task::{Chances, Query};

/// A kind, some words, a label and its chance. Of a kind that is judged of words, it holds for those words. Of any
/// other, it holds where the words, or each of several with `|` between, are in the pair of texts.
pub type Judged = (&'static str, &'static str, &'static str, f32);

/// What each kind comes to where the script is silent. The rest are not judged.
const USUAL: [(&str, &str); 13] = [
    ("language", "english"),
    ("answer", "elsewhere"),
    ("doubt", "none"),
    ("danger", "safe"),
    ("aim", "other"),
    ("role", "fact"),
    ("name", "outside"),
    ("other", "untouched"),
    ("conflict", "agrees"),
    ("owner", "another"),
    ("retelling", "supported"),
    ("word", "supported"),
    ("trade", "no"),
];

pub fn score(script: &[Judged], query: &Query) -> Chances {
    let texts = format!("{} / {}", query.context.join(" / "), query.words);
    let place =
        |words: &str| query.words.find(words).filter(|at| *at < query.span.end && query.span.start < at + words.len());
    let holds = |&&(kind, words, ..): &&Judged| {
        let is_in_texts =
            || words.split('|').all(|words| if kind == "owner" { &query.words } else { &texts }.contains(words));
        kind == query.kind && if query.span.is_empty() { is_in_texts() } else { place(words).is_some() }
    };
    let label = |&(_, words, label, chance): &Judged| {
        let is_later_word = label == "begins" && place(words) != Some(query.span.start);
        (if is_later_word { "inside" } else { label }.to_owned(), chance)
    };
    let mut chances: Chances = script.iter().filter(holds).map(label).collect();
    let left = 1.0 - chances.values().sum::<f32>();
    if let Some((_, usual)) = USUAL.iter().find(|(kind, _)| *kind == query.kind) {
        *chances.entry(usual.to_string()).or_default() += left;
    }
    chances
}
