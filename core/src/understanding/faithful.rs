//! Decides, with no model, whether a sentence says only what its evidence says.
//!
//! Code cannot tell a hedge or a "not" from any other word, so it holds on to every word: a sentence may join and
//! reorder the person's words, change their grammar, and leave out a whole aside, and nothing else. That turns down
//! some good paraphrases, and the plain wording stands in for them.

use std::collections::HashSet;

use super::Evidence;
use crate::{
    quantity::numbers,
    source::{
        sentences,
        words::{asks_for_detail, is_grammar, is_yes_or_no, stems, with_apostrophe, words},
    },
};

pub fn is_faithful(sentence: &str, cited: &[&Evidence]) -> bool {
    let told = claims(sentence);
    let given = || cited.iter().flat_map(|item| item.answers.iter().chain([&item.text]));
    let allowed: Vec<_> = given().flat_map(|text| claims(text)).collect();
    let figures: HashSet<_> = given().flat_map(|text| numbers(text)).collect();
    !cited.is_empty()
        && !sentence.contains(['?', '？'])
        // Between two findings, "as" would make one the cause of the other.
        && (cited.len() == 1 || count_as(sentence) <= given().map(|text| count_as(text)).sum())
        && numbers(sentence).iter().all(|number| figures.contains(number))
        && (!stutters(sentence) || given().any(|text| stutters(text)))
        && told.iter().all(|word| times(&told, word) <= times(&allowed, word))
        && cited.iter().all(|item| keeps(&told, item))
}

/// A model that is denied the word it wants falls back on articles, or repeats itself.
fn stutters(text: &str) -> bool {
    let is_article = |word: &str| matches!(word, "a" | "an" | "the");
    let words: Vec<_> = text.split_whitespace().collect();
    words
        .windows(2)
        .any(|pair| pair[0] == pair[1] || (is_article(pair[0]) && (is_article(pair[1]) || pair[1] == "not")))
}

fn times(claims: &[String], wanted: &str) -> usize {
    claims.iter().filter(|word| *word == wanted).count()
}

fn count_as(text: &str) -> usize {
    words(text).filter(|word| word == "as").count()
}

/// The words that claim something, each cut to its stem. "No", "not" and "n't" are one word, and so are a contraction
/// with and without its apostrophe, and a number in figures and in words.
fn claims(text: &str) -> Vec<String> {
    const MORE_GRAMMAR: &str = "another although though whereas mine ours yours myself ourselves yourself yourselves";
    let claim = |word: String| {
        let word = with_apostrophe(word);
        let (root, ending) = word.split_once('\'').unwrap_or((&word, ""));
        match &numbers(root)[..] {
            _ if matches!(root, "no" | "nope" | "cannot") || ending == "t" => Some("not".to_owned()),
            _ if is_grammar(root) || is_yes_or_no(root) || MORE_GRAMMAR.split(' ').any(|it| it == root) => None,
            [number] if root.chars().all(char::is_alphabetic) => Some(number.to_string()),
            _ => stems(root).next(),
        }
    };
    words(text).filter_map(claim).collect()
}

/// Whether the sentence has all of what the item says. A firm answer may lose whole sentences after its first.
fn keeps(told: &[String], item: &Evidence) -> bool {
    let parts = sentences(&item.text).into_iter().map(|span| {
        // "No, not since May" holds one denial.
        let mut part = claims(&item.text[span]);
        part.dedup();
        part
    });
    let mut parts = parts.filter(|part| !part.is_empty()).enumerate();
    let asked: HashSet<_> = item.answers.iter().flat_map(|question| claims(question)).collect();
    // A bare yes or no says nothing without most of its question. Fuller words can stand by themselves.
    let own_words = claims(&item.text).len();
    let named = asked.iter().filter(|word| told.contains(word)).count();
    // Whether "Is the roof sound?" holds is for a yes or a no to say. Other words must name their subject themselves.
    let opens_with_yes_or_no = words(&item.text).next().is_some_and(|first| is_yes_or_no(&first));
    let is_indirect = item.answers.as_ref().is_some_and(|it| !asks_for_detail(it) && !opens_with_yes_or_no);
    let names_the_question = match own_words {
        _ if is_indirect => {
            named > 0 && told.iter().all(|word| !asked.contains(word) || claims(&item.text).contains(word))
        }
        0 => named > 0 && named == asked.len(),
        1..=3 => 2 * named >= asked.len(),
        _ => true,
    };
    names_the_question
        && parts.all(|(place, part)| {
            let is_left_out = || {
                let own = part.iter().filter(|word| {
                    !asked.contains(*word) && claims(&item.text).iter().filter(|it| it == word).count() == 1
                });
                own.filter(|word| told.contains(word)).count() == 0
            };
            is_kept(told, &part, &asked) || (place > 0 && item.answers.is_some() && !item.hedged && is_left_out())
        })
}

/// Every word is there, and each short word or figure ("not", "may", "45") still stands by a word that it stood by.
fn is_kept(told: &[String], part: &[String], asked: &HashSet<String>) -> bool {
    let follows = |first: &String, second: &String| told.windows(2).any(|pair| pair[0] == *first && pair[1] == *second);
    part.iter().enumerate().all(|(place, word)| {
        let is_loose = word.chars().count() <= 3 || word.contains(char::is_numeric);
        let (before, after) = (place.checked_sub(1).map(|it| &part[it]), part.get(place + 1));
        let answers_bare = place == 0 && asked.iter().any(|it| follows(word, it) || follows(it, word));
        let stands_by =
            after.is_some_and(|after| follows(word, after)) || before.is_some_and(|before| follows(before, word));
        told.contains(word) && (!is_loose || stands_by || answers_bare || (part.len() == 1 && asked.is_empty()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faithful(sentence: &str, notes: &[&str]) -> bool {
        let item = |note: &&str| {
            let (answers, text) =
                note.split_once("? ").map_or((None, *note), |(question, text)| (Some(format!("{question}?")), text));
            Evidence { id: String::new(), is_finding: true, text: text.into(), answers, hedged: false }
        };
        is_faithful(sentence, &notes.iter().map(item).collect::<Vec<_>>().iter().collect::<Vec<_>>())
    }

    #[test]
    fn joining_and_regrammaring_are_faithful() {
        let notes = ["We have 3 vans.", "The depot isn't staffed on Sundays."];
        assert!(faithful("You have 3 vans, and the depot is not staffed on Sundays.", &notes));
        assert!(faithful("The lift has not been serviced.", &["Has the lift been serviced? No. Sorry, slow typist."]));
    }

    #[test]
    fn a_sentence_needs_evidence_and_may_not_ask() {
        assert!(!faithful("You have vans.", &[]));
        assert!(!faithful("You have vans?", &["We have vans."]));
    }

    #[test]
    fn a_question_is_not_asserted_and_a_stutter_is_not_shown() {
        assert!(!faithful(
            "The roof is sound: it leaks after heavy rain.",
            &["Is the roof sound? It leaks after heavy rain."]
        ));
        assert!(faithful("The roof leaks after rain.", &["Is the roof sound? The roof leaks after rain."]));
        assert!(!faithful("There is a a shed.", &["Is there a shed? Yes."]));
    }

    #[test]
    fn numbers_are_neither_invented_nor_swapped() {
        assert!(!faithful("You have 4 vans.", &["We have 3 vans."]));
        assert!(!faithful("You have 9 vans and 3 drivers.", &["We have 3 vans.", "We have 9 drivers."]));
    }

    #[test]
    fn hedges_hold_and_causes_are_not_added() {
        assert!(!faithful("Pricing is part of it.", &["Pricing may be part of it."]));
        assert!(!faithful("80 orders are waiting.", &["About 80 orders are waiting."]));
        assert!(!faithful("Sales fell as prices rose.", &["Sales fell.", "Prices rose."]));
        assert!(!faithful("Sales fell because prices rose.", &["Sales fell.", "Prices rose."]));
    }

    #[test]
    fn a_no_is_not_dropped_added_or_moved() {
        assert!(!faithful("Overtime has been offered.", &["No overtime has been offered."]));
        assert!(!faithful("The lift has been serviced.", &["Has the lift been serviced? No."]));
        assert!(!faithful("The lift has not been serviced.", &["Has the lift been serviced? Yes."]));
        assert!(!faithful("There isn't not enough staff.", &["Is there not enough staff? Yes."]));
        let notes = ["The van does not start.", "The lorry leaks."];
        assert!(!faithful("The van starts, and the lorry does not leak.", &notes));
        assert!(!faithful("The van does not start, and the lorry does not leak.", &notes));
    }
}
