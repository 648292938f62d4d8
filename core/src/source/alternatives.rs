//! Splits a list of alternatives at its "or"s and commas. This goes by form alone, so the person confirms the result.

use std::ops::Range;

use super::{
    Span, is_question, sentences, trimmed,
    words::{capitalised, is_bullet, spelling},
};
use crate::quantity::{self, Quantity, Unit};

/// More words than this are a story, not the name of an option.
const LONGEST: usize = 16;
const SEPARATORS: [&str; 4] = [" or ", " vs ", " vs. ", " versus "];
/// A list begins after one of these.
const OPENERS: [&str; 6] = ["between ", "either ", "whether ", "options are ", "choice is ", ": "];
/// Words that may lead into an option without being part of its name.
const LEAD_INS: &str = "so well i we can could should shall do might to just else either";

#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    pub span: Span,
    /// Its words, less a price and what leads into it.
    pub label: String,
    /// Its price, if its words hold just one sum of money.
    pub sum: Option<Quantity>,
}

/// The alternatives in a sentence that asks which, names a list, or prices them.
pub fn in_opening(text: &str) -> Vec<Alternative> {
    let offers = |sentence: Span| {
        let found = in_sentence(text, sentence.clone(), false);
        let lower = text[sentence.clone()].to_ascii_lowercase();
        let is_posed = is_question(&lower) || OPENERS[..3].iter().any(|opener| lower.contains(opener));
        let are_short = found.iter().all(|it| it.label.split(' ').count() <= LONGEST);
        (found.len() > 1 && are_short && (is_posed || found.iter().all(|it| it.sum.is_some()))).then_some(found)
    };
    sentences(text).into_iter().rev().find_map(offers).unwrap_or_default()
}

/// The alternatives in a reply that was asked to list them: one to a line, or in one sentence.
pub fn in_list(text: &str) -> Vec<Alternative> {
    let mut end = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        end += line.len();
        end - line.len()..end
    });
    let lines = distinct(lines.filter_map(|line| alternative(text, line)));
    if lines.len() > 1 {
        return lines;
    }
    let split = |commas| sentences(text).into_iter().map(move |sentence| in_sentence(text, sentence, commas));
    let listed = split(false).find(|found| found.len() > 1).map(|_| split(true).find(|found| found.len() > 1));
    let one_each = || distinct(sentences(text).into_iter().filter_map(|sentence| alternative(text, sentence)));
    let by_commas = || split(true).next().filter(|found| found.len() > 1 && sentences(text).len() == 1);
    listed.flatten().or_else(by_commas).unwrap_or_else(one_each)
}

fn in_sentence(text: &str, sentence: Span, is_a_list: bool) -> Vec<Alternative> {
    let lower = text[sentence.clone()].to_ascii_lowercase();
    let figures: Vec<_> = quantity::parse(&text[sentence.clone()]).into_iter().map(|it| it.range).collect();
    let find = |marks: &[&str], from: usize| {
        let found = marks.iter().flat_map(|mark| lower.match_indices(mark).map(|(at, mark)| at..at + mark.len()));
        let is_between_words =
            |cut: &Range<usize>| figures.iter().all(|it| !(it.start < cut.start && cut.start < it.end));
        let mut found: Vec<_> = found.filter(|cut| cut.start >= from && is_between_words(cut)).collect();
        found.sort_by_key(|cut| cut.start);
        found
    };
    let mut cuts = find(&SEPARATORS, 0);
    let opener = find(&OPENERS, 0).into_iter().rfind(|opener| cuts.first().is_none_or(|cut| opener.end <= cut.start));
    let mut start = opener.as_ref().map_or(0, |opener| opener.end);
    if cuts.is_empty() && opener.as_ref().is_some_and(|opener| lower[opener.clone()] == *OPENERS[0]) {
        cuts.extend(find(&[" and "], start).into_iter().take(1));
    }
    let commas = find(&[", "], start);
    let last = cuts.last().map_or(if is_a_list { lower.len() } else { 0 }, |cut| cut.start);
    let end = commas.iter().map(|comma| comma.start).find(|&at| at > last).unwrap_or(lower.len());
    let within: Vec<_> = commas.into_iter().filter(|comma| comma.end < last).collect();
    // "A, B, or C" and "Should we A, B or C" are lists. In "If so, A or B", what comes before the comma is not.
    let is_led_in = lower.split(' ').take(2).filter(|word| LEAD_INS.split(' ').any(|it| it == *word)).count() == 2;
    if is_a_list || is_led_in || opener.is_some() || lower[..last].ends_with(',') {
        cuts.extend(within);
        cuts.sort_by_key(|cut| cut.start);
    } else if let Some(comma) = within.iter().rfind(|comma| cuts.first().is_some_and(|cut| comma.end < cut.start)) {
        start = comma.end;
    }
    let starts = std::iter::once(start).chain(cuts.iter().map(|cut| cut.end));
    let pieces = starts.zip(cuts.iter().map(|cut| cut.start).chain([end])).filter(|(start, end)| start < end);
    distinct(pieces.filter_map(|(start, end)| alternative(text, sentence.start + start..sentence.start + end)))
}

fn distinct(found: impl Iterator<Item = Alternative>) -> Vec<Alternative> {
    let mut seen = std::collections::HashSet::new();
    found.filter(|it| seen.insert(spelling(&it.label))).collect()
}

/// The option that some words name.
pub fn alternative(text: &str, span: Span) -> Option<Alternative> {
    let span = trimmed(text, span);
    let words = &text[span.clone()];
    let mut sums = quantity::parse(words);
    sums.retain(|it| matches!(it.amount.unit, Some(Unit::Currency(_))));
    let name = |words: &str| {
        let is_in = |list: &str, word: &str| list.split(' ').any(|listed| listed == spelling(word));
        let mut kept: Vec<_> = words.split_whitespace().collect();
        // "Do" leads into "do we move", and is part of "do nothing".
        let leads_in =
            |rest: &[&str]| is_in(LEAD_INS, rest[0]) && (spelling(rest[0]) != "do" || is_in("i we", rest[1]));
        while kept.len() > 1 && (is_bullet(kept[0]) || leads_in(&kept)) {
            kept.remove(0);
        }
        while kept.len() > 1 && !sums.is_empty() && kept.last().is_some_and(|word| is_in("for at costs is ", word)) {
            kept.pop();
        }
        Some(capitalised(kept.join(" ").trim_end_matches(['.', ',', ';', ':', '?', '!'])))
            .filter(|it| !spelling(it).is_empty())
    };
    let before = sums.first().and_then(|sum| name(&words[..sum.range.start])).filter(|it| it.len() > 3);
    let label = before.or_else(|| name(words))?;
    Some(Alternative { span, label, sum: sums.pop().filter(|_| sums.is_empty()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(found: Vec<Alternative>) -> Vec<String> {
        found
            .into_iter()
            .map(|it| it.label + &it.sum.map(|sum| format!(" = {}", sum.span)).unwrap_or_default())
            .collect()
    }

    #[test]
    fn an_opening_offers_its_alternatives_without_their_prices() {
        let named = |text| labels(in_opening(text));
        assert_eq!(
            named("Our boiler has failed. Fix it for £900, or replace it for £3,200?"),
            ["Fix it = £900", "Replace it = £3,200"]
        );
        assert_eq!(
            named("We can repair it for £600 or replace it with a new one for £3,000"),
            ["Repair it = £600", "Replace it with a new one = £3,000"]
        );
        assert_eq!(named("I'm torn between a kayak and a canoe, which is dearer."), ["A kayak", "A canoe"]);
        assert_eq!(named("If it rains, should we cancel or do nothing?"), ["Cancel", "Do nothing"]);
        assert!(named("It stops five or six times a day. It is hot or damp there.").is_empty());
    }

    #[test]
    fn a_list_is_split_at_lines_or_at_its_commas_and_ors() {
        let named = |text| labels(in_list(text));
        assert_eq!(named("- ferry\n2. flight or train\n"), ["Ferry", "Flight or train"]);
        assert_eq!(
            named("Either the ferry, a flight or the train. I like boats."),
            ["The ferry", "A flight", "The train"]
        );
        assert_eq!(named("ferry, flight"), ["Ferry", "Flight"]);
        assert_eq!(named("Take up beekeeping."), ["Take up beekeeping"]);
    }
}
