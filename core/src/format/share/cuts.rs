//! A contribution with parts cut out, and the way from its old spans to its new ones.

use super::GAP;
use crate::source::Span;

pub(super) struct Cut {
    pub text: String,
    /// Each part that was cut and the gap that stands for it, in order.
    gaps: Vec<(Span, Span)>,
}

impl Cut {
    /// `parts` are in order, apart, and on character boundaries.
    pub fn new(original: &str, parts: impl IntoIterator<Item = Span>) -> Self {
        let (mut text, mut gaps, mut done) = (String::new(), Vec::new(), 0);
        for part in parts {
            text += &original[done..part.start];
            done = part.end;
            gaps.push((part, text.len()..text.len() + GAP.len()));
            text += GAP;
        }
        Self { text: text + &original[done..], gaps }
    }

    /// The parts of the original that were cut.
    pub fn parts(&self) -> impl Iterator<Item = &Span> {
        self.gaps.iter().map(|(part, _)| part)
    }

    pub fn touches(&self, span: &Span) -> bool {
        let next = self.gaps.partition_point(|(part, _)| part.end <= span.start);
        self.gaps.get(next).is_some_and(|(part, _)| part.start < span.end)
    }

    /// Where a span of the original now is. An end that was cut moves out to take in the whole gap.
    pub fn moved(&self, span: &Span) -> Span {
        self.place(span.start, |gap| gap.start)..self.place(span.end, |gap| gap.end)
    }

    fn place(&self, byte: usize, if_cut: fn(&Span) -> usize) -> usize {
        match self.gaps[..self.gaps.partition_point(|(part, _)| part.start < byte)].last() {
            None => byte,
            Some((part, gap)) if byte < part.end => if_cut(gap),
            Some((part, gap)) => gap.end + (byte - part.end),
        }
    }
}

/// The runs of marked bytes, less the space and punctuation around each, which keep the sentences apart.
pub(super) fn marked_parts(text: &str, marked: &[bool]) -> Vec<Span> {
    let is_filler = |letter: char| letter.is_whitespace() || ".,;:!?".contains(letter);
    let mut end = 0;
    let runs = marked.chunk_by(|a, b| a == b).filter_map(|run| {
        end += run.len();
        let words = text[end - run.len()..end].trim_start_matches(is_filler);
        let start = end - words.len();
        run[0].then_some(start..start + words.trim_end_matches(is_filler).len())
    });
    runs.filter(|part| !part.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_before_across_inside_and_after_a_cut_still_quote_the_text() {
        let cut = Cut::new("één twee drie", std::iter::once(6..10));
        let quote = |span| &cut.text[cut.moved(&span)];
        assert_eq!(quote(0..6), "één ");
        assert_eq!(quote(0..8), "één [taken back]");
        assert_eq!(quote(7..9), "[taken back]");
        assert_eq!(quote(10..15), " drie");
        assert!(cut.touches(&(9..12)) && !cut.touches(&(0..6)) && !cut.touches(&(10..15)));
    }
}
