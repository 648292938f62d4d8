//! Splits text into the pieces that are filed one by one. Only punctuation and length decide where.

use unicode_segmentation::UnicodeSegmentation;

use super::{
    Span, trimmed,
    words::{asks_for_detail, opens_with_auxiliary},
};

/// A piece is cut at a space once it is this long, so that no prompt or label grows without bound.
const LONGEST: usize = 400;

/// The sentences of `text`, in order. Together they hold every letter and digit of it.
pub fn sentences(text: &str) -> Vec<Span> {
    split(text, |_| false)
}

/// Sentences, split further at semicolons and spaced dashes.
pub fn clauses(text: &str) -> Vec<Span> {
    split(text, |word| word.ends_with(';') || matches!(word, "—" | "–" | "--"))
}

/// Clauses, split further where a comma and a conjunction join two statements: "We moved, and it got colder."
pub fn statements(text: &str) -> Vec<Span> {
    let cut = |clause: Span| {
        let joins = [", and ", ", but "].into_iter().flat_map(|join| text[clause.clone()].match_indices(join));
        let mut joins: Vec<_> = joins.map(|(at, join)| clause.start + at..clause.start + at + join.len()).collect();
        joins.sort_by_key(|join| join.start);
        let starts = std::iter::once(clause.start).chain(joins.iter().map(|join| join.end));
        let ends = joins.iter().map(|join| join.start).chain([clause.end]);
        starts.zip(ends).map(|(start, end)| trimmed(text, start..end.max(start))).collect::<Vec<_>>()
    };
    clauses(text).into_iter().flat_map(cut).filter(|span| text[span.clone()].contains(char::is_alphanumeric)).collect()
}

/// The part of a clause that states something. Of one that ends in a question, that is what leads up to it: "I have
/// reseeded it twice, so what is going on?"
pub fn stated_part(text: &str, clause: Span) -> Option<Span> {
    let words = &text[clause.clone()];
    if !is_question(words) {
        return Some(clause);
    }
    let (lead, _) = words.rsplit_once(", ")?;
    (!asks_for_detail(lead) && !opens_with_auxiliary(lead) && lead.split(' ').count() > 3)
        .then(|| clause.start..clause.start + lead.len())
}

/// Whether some words end in a question mark.
pub fn is_question(words: &str) -> bool {
    words.trim_end().ends_with(['?', '？', '؟'])
}

/// Unicode's sentence rules never break before a lower-case letter, and many people type in lower case.
fn split(text: &str, also_ends: impl Fn(&str) -> bool) -> Vec<Span> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut words = words_with_gaps(text).peekable();
    while let Some((word, end)) = words.next() {
        let next = words.peek().map_or("", |(next, _)| next.trim());
        let between_figures = next.starts_with(|c: char| !c.is_alphabetic()) && !word.trim().ends_with(';');
        let ends = ends_sentence(word.trim(), next) || (also_ends(word.trim()) && !between_figures);
        if ends || ends_line(word, next) || next.is_empty() || end - start >= LONGEST {
            let piece = trimmed(text, start..end);
            if text[piece.clone()].contains(char::is_alphanumeric) {
                pieces.push(piece);
            }
            start = end;
        }
    }
    pieces
}

/// Each run of non-space text with the space after it, and the byte at which that ends.
fn words_with_gaps(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let mut graphemes = text.grapheme_indices(true).peekable();
    std::iter::from_fn(move || {
        let start = graphemes.peek()?.0;
        let mut end = start;
        let mut closed = false;
        while let Some((at, grapheme)) = graphemes.next_if(|(_, next)| !closed || next.trim().is_empty()) {
            end = at + grapheme.len();
            closed = grapheme.trim().is_empty() || grapheme.ends_with(['。', '！', '？']) || end - start >= LONGEST;
        }
        Some((&text[start..end], end))
    })
}

/// A single line break before a lower-case word is an email's wrapping, not an end.
fn ends_line(word: &str, next: &str) -> bool {
    match word.matches('\n').count() {
        0 => false,
        1 => !next.starts_with(char::is_lowercase),
        _ => true,
    }
}

fn ends_sentence(word: &str, next: &str) -> bool {
    let word = word.trim_end_matches(['"', '\'', '”', '’', ')']);
    let Some(stem) = word.strip_suffix('.') else {
        return word.ends_with(['!', '?', '…', '。', '！', '？', '।', '؟']);
    };
    let is_title = ["Mr", "Mrs", "Ms", "Dr", "St", "Prof", "approx", "vs", "ca", "e.g", "i.e"].contains(&stem);
    let is_dotted =
        stem.contains('.') && stem.split('.').all(|part| part.len() == 1 && part.chars().all(char::is_alphabetic));
    !is_title && (!is_dotted || next.starts_with(char::is_uppercase))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(text: &str) -> Vec<&str> {
        clauses(text).into_iter().map(|span| &text[span]).collect()
    }

    #[test]
    fn lower_case_sentences_are_split() {
        assert_eq!(
            pieces("yes it is. cost £4.50 each! why? dunno"),
            ["yes it is.", "cost £4.50 each!", "why?", "dunno"]
        );
    }

    #[test]
    fn abbreviations_and_ranges_stay_whole() {
        let text = "Dr. Rao quoted approx. £5 – £7 p.a. for it";
        assert_eq!(pieces(text), [text]);
    }

    #[test]
    fn semicolons_lists_and_cjk_stops_split() {
        assert_eq!(
            pieces("rent is up; sales are down\n- staff left"),
            ["rent is up;", "sales are down", "- staff left"]
        );
        assert_eq!(pieces("订单晚了。我不知道原因。"), ["订单晚了。", "我不知道原因。"]);
    }

    #[test]
    fn a_wrapped_line_is_one_sentence() {
        assert_eq!(pieces("the van will\r\nnot start"), ["the van will\r\nnot start"]);
    }

    #[test]
    fn text_without_punctuation_is_cut_to_length_and_loses_nothing() {
        for text in ["word ".repeat(1000), "é".repeat(5000)] {
            let cut = pieces(&text);
            assert!(cut.iter().all(|piece| piece.len() <= 2 * LONGEST));
            assert_eq!(cut.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }
}
