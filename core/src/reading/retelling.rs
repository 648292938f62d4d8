//! The pattern that holds a sentence of the Current Understanding to the person's own words while it is written.
//!
//! Told to copy, a small model still paraphrases, and every paraphrase must then be thrown away. So the schema lets
//! it choose only the person of the pronouns, the joins, and how a question's words lead into its answer. A server
//! may ignore the pattern, so each sentence is still checked afterwards.

use std::{cmp::Ordering, collections::BTreeSet};

use super::prompt::inert;
use crate::{
    source::{
        sentences,
        words::{asks_for_detail, capitalised, is_grammar, is_yes_or_no, with_apostrophe},
    },
    understanding::Evidence,
};

/// English words of the speaker, each with what it becomes when said back.
const SAID_BACK: &str = "i you, we you, me you, my your, our your, ours yours, myself yourself, \
    ourselves yourselves, i'm you're, we're you're, i've you've, we've you've, i'd you'd, we'd you'd, i'll you'll, \
    we'll you'll";
/// These change only in some places, so the model picks.
const MAY_BECOME: &str = "am are, was were, wasn't weren't, its it's, mine yours, us you";

/// What it takes to turn a question into a statement.
const FILLERS: &str = "the|a|there|it|you|is|are|was|were|has|have|been|does|do|did|not|no|won't|can't|isn't|aren't|hasn't|haven't|doesn't|don't|didn't|No|The|There|It|You";
const JOINS: &str = r"(\. |; |, and |, but )";
/// Before a word that already joins, and in other languages.
const BARE_JOINS: &str = r"(\. |; |。)";

pub(super) fn pattern(group: &[&Evidence], is_english: bool) -> String {
    let sentence = |(place, item): (usize, &&Evidence)| {
        let voice = Voice::of(item, is_english);
        let join = if place > 0 { voice.join_before(item.text.split(' ').next().unwrap_or_default()) } else { "" };
        join.to_owned() + &voice.retold(item, place > 0)
    };
    format!(r"^{}(\.|。)$", group.iter().enumerate().map(sentence).collect::<String>())
}

#[derive(Clone, Copy, PartialEq)]
enum Voice {
    /// The speaker's "I" and "we" become "you".
    SaidBack,
    /// The words quote somebody, so the model picks which of them change.
    Quoting,
    /// No English word may come in.
    Foreign,
}

impl Voice {
    fn of(item: &Evidence, is_english: bool) -> Self {
        let quotes = item.text.contains(['"', '“', '‘']) || item.text.contains(" '");
        match (is_english, quotes) {
            (false, _) => Self::Foreign,
            (true, true) => Self::Quoting,
            (true, false) => Self::SaidBack,
        }
    }

    fn retold(self, item: &Evidence, follows: bool) -> String {
        let [text, question] =
            [&item.text, item.answers.as_deref().unwrap_or_default()].map(|it| inert(it).replace('\\', "/"));
        if let Some(option) = text.strip_prefix("One option is ").filter(|_| !item.is_finding) {
            let start = if follows { "another is" } else { "One option is" };
            return format!("{start} {}", escaped(option.trim_end_matches('.')));
        }
        let asked: Vec<_> =
            question.split(' ').map(bare).filter(|it| !it.is_empty()).map(|it| self.spellings(it)).collect();
        let any = match self {
            Self::Foreign => format!("({})", asked.join("|")),
            _ => format!("(({})(s|d|ed|n't)?|{FILLERS})", asked.join("|")),
        };
        let lead = format!("{any}( {any}){{0,{}}}", asked.len().min(20) + 4);
        let (first, rest) = text.split_once(' ').unwrap_or((&text, ""));
        if asks_for_detail(&question) {
            // After a second clause, the question's words would seem to belong to that one.
            let tail = if text.trim_end_matches('.').contains(", ") || sentences(&text).len() > 1 {
                ""
            } else {
                &format!("( {lead})?")
            };
            format!("({lead}(: |; | ))?{}{tail}", self.in_order(&text))
        } else if self != Self::Foreign && !asked.is_empty() && is_yes_or_no(bare(first)) {
            let stated = self.stated(&question).unwrap_or(lead);
            if rest.contains(char::is_alphanumeric) {
                format!("{stated}(: |; |, ){}", self.in_order(rest))
            } else {
                stated
            }
        } else {
            // Without a yes or a no, code cannot tell which way round the question should be stated.
            self.in_order(&text)
        }
    }

    /// A yes-or-no question as a statement. Only its opening verb moves, and only grammar may be left out.
    fn stated(self, question: &str) -> Option<String> {
        let words: Vec<_> = question.split(' ').map(bare).filter(|word| !word.is_empty()).collect();
        let (verb, words) = words.split_first()?;
        let filler = format!("({}(n't)?|{FILLERS})", self.spellings(verb));
        let is_loose = |word: &str| is_grammar(&word.to_lowercase()) || word.starts_with("any") || word == "ever";
        let first = words.iter().position(|word| !is_loose(word))?;
        let each = words.iter().enumerate().map(|(place, word)| {
            let form = format!("{}(s|d|ed)?", self.spellings(word));
            match place.cmp(&first) {
                Ordering::Less => format!("({filler} ){{0,2}}({form} )?"),
                Ordering::Equal => format!("({filler} ){{0,3}}{form}"),
                Ordering::Greater => format!("( {filler}){{0,3}}( {form}){}", if is_loose(word) { "?" } else { "" }),
            }
        });
        Some(each.collect())
    }

    /// These words and no others, in this order. A sentence may run on into the next.
    fn in_order(self, text: &str) -> String {
        let mut pattern = String::new();
        let mut join_is_open = false;
        for sentence in sentences(text).into_iter().map(|span| &text[span]) {
            let words: Vec<_> = sentence.trim_end_matches(['.', '!', '。', '！', ',', ';', ':']).split(' ').collect();
            if !pattern.is_empty() {
                pattern += if join_is_open { self.join_before(words[0]) } else { " " };
            }
            join_is_open = !sentence.ends_with(['?', '？']);
            let each = words.iter().enumerate().map(|(place, word)| {
                // "Type I" and "ME" are no pronouns.
                let follows_a_name = *word == "I" && place > 0 && words[place - 1].starts_with(char::is_uppercase);
                let is_unsure = follows_a_name || (word.len() > 1 && !word.contains(char::is_lowercase));
                if is_unsure && self == Self::SaidBack { Self::Quoting } else { self }.spellings(word)
            });
            pattern += &each.collect::<Vec<_>>().join(" ");
        }
        pattern
    }

    fn join_before(self, word: &str) -> &'static str {
        let joins_already = matches!(&*word.to_lowercase(), "and" | "but" | "so" | "or");
        if self == Self::Foreign || joins_already { BARE_JOINS } else { JOINS }
    }

    /// A word in either case, with its apostrophe put back, or said back to the speaker.
    fn spellings(self, word: &str) -> String {
        let (root, punctuation) = word.split_at(word.trim_end_matches([',', ';', ':']).len());
        let (lower, mended) = (root.to_lowercase(), with_apostrophe(root.to_lowercase().replace('’', "'")));
        let forms = match (self, changed(SAID_BACK, &mended)) {
            (Self::Foreign, _) => vec![root, &lower],
            (Self::SaidBack, Some(you)) => vec![you],
            (_, you) => [root, &mended].into_iter().chain(you).chain(changed(MAY_BECOME, &mended)).collect(),
        };
        let forms = forms.into_iter().flat_map(|form| [capitalised(form), form.to_owned()]);
        let forms: BTreeSet<_> = forms.map(|form| escaped(&(form + punctuation))).collect();
        format!("({})", Vec::from_iter(forms).join("|"))
    }
}

fn changed(pairs: &'static str, word: &str) -> Option<&'static str> {
    pairs.split(", ").find_map(|pair| pair.strip_prefix(word)?.strip_prefix(' '))
}

fn bare(word: &str) -> &str {
    word.trim_matches(|letter: char| matches!(letter, '?' | '¿' | '？' | '.' | ',' | '!' | ':' | ';'))
}

fn escaped(text: &str) -> String {
    text.chars().flat_map(|letter| "^$.()|{}*+?".contains(letter).then_some('\\').into_iter().chain([letter])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(note: &str, sentence: &str) -> bool {
        let (answers, text) =
            note.split_once("? ").map_or((None, note), |(asked, text)| (Some(format!("{asked}?")), text));
        let item = Evidence { id: String::new(), is_finding: true, text: text.into(), answers, hedged: false };
        regex::Regex::new(&pattern(&[&item], crate::source::words::seems_english(note))).unwrap().is_match(sentence)
    }

    #[test]
    fn a_statement_keeps_its_words_and_is_said_back() {
        let note = "i havent paid the $90 (plus tax). No van is free";
        assert!(allows(note, "You haven't paid the $90 (plus tax), and no van is free."));
        assert!(!allows(note, "I haven't paid the $90 (plus tax), and no van is free."));
        assert!(!allows(note, "You haven't paid the $90 (plus tax). No, van is free."));
        assert!(!allows(note, "You haven't settled the $90 (plus tax), and no van is free."));
    }

    #[test]
    fn a_sentence_that_opens_with_a_join_gets_no_second_one() {
        assert!(allows("The van runs. But it leaks", "The van runs; but it leaks."));
        assert!(!allows("The van runs. But it leaks", "The van runs, but but it leaks."));
    }

    #[test]
    fn names_abbreviations_and_other_scripts_stay_whole() {
        assert!(allows("I have Type I diabetes and ME", "You have Type I diabetes and ME."));
        assert!(!allows("Dr. Rao has the file", "Dr, and Rao has the file."));
        assert!(allows("订单晚了。我不知道原因。", "订单晚了。我不知道原因。"));
    }

    #[test]
    fn a_question_is_stated_only_after_a_yes_or_a_no() {
        assert!(!allows("Is the roof sound? It leaks after rain", "The roof is sound: it leaks after rain."));
    }

    #[test]
    fn an_answer_borrows_only_from_its_question() {
        assert!(allows("Has the lift been serviced? No.", "The lift has not been serviced."));
        assert!(!allows("Will the neighbours object to the noise? No.", "Noise objects are not."));
        assert!(allows("What does a service cost? about £90", "A service costs about £90."));
        assert!(!allows("What does a service cost? about £90", "A service costs £90."));
    }

    #[test]
    fn quotations_and_other_languages_may_keep_their_pronouns() {
        assert!(allows("She wrote “I will pay, and I mean it”", "She wrote “I will pay, and I mean it”."));
        assert!(!allows("Le garage me demande 900 €. Il pleut", "Le garage you demande 900 €, and il pleut."));
        assert!(allows("Le garage me demande 900 €", "Le garage me demande 900 €."));
    }
}
