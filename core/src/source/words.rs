//! Spelling-level helpers. They compare and shorten text; what it means is for the model or the person.

use std::collections::HashSet;

use unicode_segmentation::UnicodeSegmentation;

/// The words of `text` in lower case, without punctuation.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.unicode_words().map(|word| word.to_lowercase().replace('’', "'"))
}

/// A key that two texts share when they differ only in case, spacing and punctuation.
pub fn spelling(text: &str) -> String {
    words(text).collect::<Vec<_>>().join(" ")
}

/// The start of each word, so that "delivery" meets "deliveries" in any suffixing language.
pub fn stems(text: &str) -> impl Iterator<Item = String> {
    words(text)
        .map(|word| word.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(&word).chars().take(5).collect())
}

/// `text` on one line, cut at a word to about `most` characters.
pub fn shorten(text: &str, most: usize) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let Some((cut, _)) = line.char_indices().nth(most) else { return line };
    let kept = line[..cut].rsplit_once(' ').map_or(&line[..cut], |(whole_words, _)| whole_words);
    format!("{}…", kept.trim_end_matches([',', ';', ':']))
}

/// `text` in quotation marks, short enough to stand inside a sentence.
pub fn quoted(text: &str) -> String {
    format!("“{}”", shorten(text, 160).trim_end_matches(['.', ';', ',']))
}

/// `text` with a capital letter and a closing mark.
pub fn as_sentence(text: &str) -> String {
    let text = capitalised(text.trim().trim_end_matches([',', ';', ':', '—', '–', ' ']));
    if text.ends_with(['.', '!', '?', '…', '。', '！', '？']) { text } else { text + "." }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// The regular English plural of a noun.
pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = String>, joiner: &str) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {joiner} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Whether a word only marks an item of a list: "2.", "(3)" or "•".
pub fn is_bullet(word: &str) -> bool {
    !word.contains(char::is_alphabetic) && word.ends_with(['.', ')', '-', '*', '•'])
}

/// English words that claim nothing by themselves. The list can only spare a word from a check: a word that is not on
/// it, in any language, is always checked.
pub fn is_grammar(word: &str) -> bool {
    const GRAMMAR: &str = "a an any the this that these those there it its i me my we us our you your they them their he she \
        his her is are was were be been being am has have had do does did and but also while with of to as which in on at for";
    GRAMMAR.split(' ').any(|listed| listed == word)
}

/// The English words that only stand for a question's own.
pub fn is_yes_or_no(word: &str) -> bool {
    matches!(word.to_lowercase().as_str(), "yes" | "yep" | "yeah" | "no" | "nope")
}

/// A lower-case English contraction, as it would be with its apostrophe.
pub fn with_apostrophe(word: String) -> String {
    const VERBS: &str = "is are was were has have had do does did ca wo could would should";
    match (word.strip_suffix("nt"), word.as_str()) {
        (Some(root), _) if VERBS.split(' ').any(|verb| verb == root) => format!("{root}n't"),
        (_, "thats" | "theres" | "hes" | "shes") => format!("{}'s", &word[..word.len() - 1]),
        (_, "im" | "ive") => format!("i'{}", &word[1..]),
        _ => word,
    }
}

/// Whether some text has a grammar word that other languages lack. One that has none may still be English.
pub fn seems_english(text: &str) -> bool {
    const ONLY_ENGLISH: &str = "the this that these those there it our you your they their were been has have does did and \
        with which should would i'm i've we're we've it's";
    words(text).any(|word| word.ends_with("n't") || ONLY_ENGLISH.split(' ').any(|it| it == word))
}

/// Whether an English question is one that a yes or a no would not answer.
pub fn asks_for_detail(question: &str) -> bool {
    let first = words(question).next().unwrap_or_default();
    ["what", "how", "when", "where", "who", "why", "which"].iter().any(|it| first.split('\'').next() == Some(it))
}

/// Whether an English question has the form that a yes or a no answers: its last sentence opens with an auxiliary verb,
/// and offers no alternatives.
pub fn asks_yes_or_no(question: &str) -> bool {
    let last = super::sentences(question).pop().map_or("", |span| &question[span]);
    opens_with_auxiliary(last) && !words(last).any(|word| word == "or")
}

pub(super) fn opens_with_auxiliary(text: &str) -> bool {
    const AUXILIARIES: &str = "is are was were am do does did has have had can could will would should shall";
    words(text).next().is_some_and(|first| AUXILIARIES.split(' ').any(|verb| verb == first))
}

/// The English words for none at all, as a whole reply.
pub fn is_nothing(reply: &str) -> bool {
    matches!(spelling(reply).as_str(), "no" | "nope" | "none" | "nothing" | "nil" | "zero")
}

/// Whether some English words are no more than a yes, a no or a shrug. Such a reply is never made into an option, a
/// clue or a cause, so the list can only leave a question standing.
pub fn is_a_shrug(text: &str) -> bool {
    const SHRUGS: &str = "know idea clue sure really dunno not don't can't say think so";
    let is_empty = |word: &str| {
        is_grammar(word) || is_yes_or_no(word) || is_nothing(word) || SHRUGS.split(' ').any(|it| it == word)
    };
    words(text).map(with_apostrophe).all(|word| is_empty(&word) || word == "i'm")
}

/// Whether some English words hold a negative.
pub fn is_negated(text: &str) -> bool {
    words(text).map(with_apostrophe).any(|word| word == "not" || word.ends_with("n't") || is_nothing(&word))
}

/// The stems of the words that claim something.
pub fn content(text: &str) -> HashSet<String> {
    words(text).filter(|word| !is_grammar(word)).flat_map(|word| stems(&word).collect::<Vec<_>>()).collect()
}

/// The place of the one label that `text` has a word of which the other labels lack.
pub fn named_alone(text: &str, labels: &[&str]) -> Option<usize> {
    let (said, labels): (_, Vec<_>) = (content(text), labels.iter().map(|label| content(label)).collect());
    let is_its_own = |stem: &&String| labels.iter().filter(|label| label.contains(*stem)).count() == 1;
    let mut named = (0..labels.len()).filter(|&place| labels[place].intersection(&said).any(|stem| is_its_own(&stem)));
    named.next().filter(|_| named.next().is_none())
}

#[cfg(test)]
mod tests {
    #[test]
    fn plurals_are_spelt_by_their_ending() {
        assert_eq!(["box", "delivery", "day", "wash"].map(super::plural), ["boxes", "deliveries", "days", "washes"]);
    }
}
