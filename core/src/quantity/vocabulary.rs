//! Just enough English grammar to see what a number counts and where its phrase stops.

use super::cursor::Cursor;
use super::words;

pub(super) const DETERMINERS: &str = "the|a|an|this|that|these|those|my|our|your|his|her|its|their|each|every|any|\
    some|no|another|which|either|neither|both";

pub(super) const PREPOSITIONS: &str = "of|in|on|at|to|for|from|by|with|within|without|over|under|about|around|into|\
    across|after|before|during|until|till|since|through|per|than|like|between|towards|against|off|via|up|down|out|en";

/// These start another clause, or another item of a list.
pub(super) const CONJUNCTIONS: &str = "and|but|or|so|because|if|unless|when|while|whereas|though|although|then|plus|\
    versus|vs|as|which|who|where|y|et|und|mais|pero|aber|o|ou|oder|puis|dann|luego";

pub(super) const AUXILIARIES: &str = "is|are|was|were|be|been|has|have|had|does|do|did|will|would|can|could|should|\
    might|must|isn|wasn|doesn|didn|won|hasn";

const OTHER_FUNCTION_WORDS: &str = "i|we|you|he|she|it|they|me|us|them|him|not|now|here|there|today|yesterday|\
    tomorrow|ago|again|already|also|too|just|yet|still|once|twice|last|next|always|perhaps|maybe|sometimes|afterwards|\
    upfront|total|overall|all|max|tops|ish|less|thanks|x|anyway|instead|back|left";

/// Verbs that would pass for plural nouns.
pub(super) const VERBS: &str = "needs|says|seems|sounds|looks|keeps|gets|goes|comes|makes|takes|gives|means|feels|covers|includes|\
    wants|leaves|remains|stays|applies|fails|costs|pays|buys|saves|adds|brings|starts|ends|depends|happens";

const IRREGULAR_PLURALS: &str = "people|staff|children|men|women|sheep|cattle|fish|deer|mice|geese|teeth|personnel|\
    crew|aircraft|police|fte|head|folk|pax|ppl";

/// Near these, a bare number is a sum of money.
pub(super) const MONEY_WORDS: &str = "cost|costs|costing|price|priced|revenue|revenues|turnover|budget|worth|valued|\
    valuation|profit|profits|sales|salary|wages|rent|fee|fees|pay|pays|paid|paying|spend|spends|spent|spending|save|\
    saves|saving|savings|owe|owes|earn|earns|funding|loan|debt|debts|losses|earnings|expenses|charge|charges";

/// The figure after a count of these is the size of each: "12 monthly payments of £250".
pub(super) const INSTALMENTS: &str = "payments|repayments|instalments|installments|mensualités|mensualidades";

/// Whether this could be a noun or an adjective.
pub(super) fn is_content(at: Cursor) -> bool {
    let lists = [DETERMINERS, PREPOSITIONS, CONJUNCTIONS, AUXILIARIES, OTHER_FUNCTION_WORDS, VERBS];
    at.is_word() && !lists.iter().any(|list| at.is(list)) && !words::is_number_word(at)
}

pub(super) fn is_plural(at: Cursor) -> bool {
    let word = at.text();
    let regular = word.len() > 2 && word.ends_with('s') && !["ss", "us", "is"].iter().any(|end| word.ends_with(end));
    regular || word.ends_with("children") || at.is(IRREGULAR_PLURALS)
}

/// Whether this is one letter, or has no vowel: "p", "pcw", "wkly".
pub(super) fn is_abbreviation(at: Cursor) -> bool {
    let word = at.text();
    let stem = word.strip_suffix("ly").filter(|stem| stem.len() > 1).unwrap_or(word);
    at.is_word() && word.is_ascii() && (word.len() == 1 || !stem.contains(['a', 'e', 'i', 'o', 'u', 'y']))
}

/// The end of the plural noun phrase that starts here: "parcels", "full-time senior hires".
pub(super) fn things(start: Cursor) -> Option<Cursor> {
    let mut at = start;
    for _ in 0..4 {
        if !is_content(at) && !at.next().joins("-") {
            return None;
        }
        if is_plural(at) {
            return Some(at.next());
        }
        at = if at.next().joins("-") { at.step(2) } else { at.next() };
    }
    None
}

/// The end of the noun after "one" or "1".
pub(super) fn thing(at: Cursor) -> Option<Cursor> {
    let at = at.skip("more|extra");
    let verb_or_adverb = is_plural(at) || at.text().ends_with("ed") || at.text().ends_with("ly");
    let idiom = at.is("thing|way|point|hand|side|reason|option|idea|problem|worry|time|another|else|go|possibility");
    (is_content(at) && at.text().len() > 1 && !verb_or_adverb && !idiom).then(|| at.next())
}
