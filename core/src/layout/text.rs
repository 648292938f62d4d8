//! Breaks a label into lines. There is no font to ask, so widths are those of Helvetica and Arial, which the cards
//! are set in, and generous guesses for other scripts.

use unicode_segmentation::UnicodeSegmentation;

/// Hundredths of an em, for the characters from the space to the tilde.
#[rustfmt::skip]
const ASCII_WIDTHS: [u8; 95] = [
    28, 28, 36, 56, 56, 89, 67, 20, 34, 34, 39, 59, 28, 34, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 59,
    59, 59, 56, 102, 67, 67, 73, 73, 67, 62, 78, 73, 28, 50, 67, 56, 84, 73, 78, 67, 78, 73, 67, 62, 73, 67, 95, 67, 67,
    62, 28, 28, 28, 47, 56, 34, 56, 56, 50, 56, 56, 28, 56, 56, 23, 23, 50, 23, 84, 56, 56, 56, 56, 34, 50, 28, 56, 50,
    73, 50, 50, 50, 34, 26, 34, 59,
];
const ELLIPSIS: &str = "…";

/// In ems.
fn width(grapheme: &str) -> f64 {
    match grapheme.chars().next().unwrap_or(' ') {
        _ if grapheme.contains('\u{fe0f}') => 1.3,
        letter @ ' '..='~' => f64::from(ASCII_WIDTHS[letter as usize - 32]) / 100.0,
        '‘' | '’' | '“' | '”' => 0.34,
        '€' | '–' => 0.56,
        letter @ ..'\u{900}' if letter.is_uppercase() => 0.9,
        ..'\u{900}' => 0.66,
        '\u{2600}'..'\u{2c00}' | '\u{1f000}'..'\u{20000}' => 1.3,
        _ => 1.02,
    }
}

/// Chinese and Japanese may break between any two characters.
fn breaks_after(grapheme: &str) -> bool {
    grapheme.starts_with(|letter| matches!(letter, ' ' | '\u{2e80}'..'\u{a000}' | '\u{ff00}'..'\u{fff0}'))
}

/// At most `most` lines of at most `ems` each. A word that is longer than a line is split, and an ellipsis stands for
/// what does not fit.
pub(super) fn wrap(text: &str, ems: f64, most: usize) -> Vec<String> {
    let spaced =
        text.split(|letter: char| letter.is_whitespace() || letter.is_control()).filter(|word| !word.is_empty());
    // No line holds more than this, so the rest of a long text need not be looked at.
    let enough = most * 200;
    let text: String = spaced.flat_map(|word| word.chars().chain([' '])).take(enough).collect();
    let mut rest = text.trim_end();
    let mut lines = Vec::new();
    while !rest.is_empty() && lines.len() < most {
        let (line, after) = first_line(rest, ems);
        lines.push(if lines.len() + 1 == most && !after.is_empty() {
            first_line(rest, ems - width(ELLIPSIS)).0.to_owned() + ELLIPSIS
        } else {
            line.to_owned()
        });
        rest = after;
    }
    lines
}

fn first_line(text: &str, ems: f64) -> (&str, &str) {
    let (mut used, mut last_break) = (0.0, None);
    for (start, grapheme) in text.grapheme_indices(true) {
        used += width(grapheme);
        if used > ems && grapheme != " " && start > 0 {
            let (line, rest) = text.split_at(last_break.unwrap_or(start));
            return (line.trim_end(), rest.trim_start());
        }
        // A break that would leave most of the line empty is worse than a split word.
        if breaks_after(grapheme) && used > ems / 4.0 {
            last_break = Some(start + grapheme.len());
        }
    }
    (text, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_breaks_between_words() {
        assert_eq!(
            wrap("Orders  leave the\nwarehouse two days late", 9.5, 3),
            ["Orders leave the", "warehouse two days", "late"]
        );
    }

    #[test]
    fn what_does_not_fit_becomes_an_ellipsis() {
        assert_eq!(wrap("one two three four five six seven", 6.5, 2), ["one two three", "four five six…"]);
    }

    #[test]
    fn text_without_spaces_still_breaks() {
        assert_eq!(wrap("注文の発送が二日遅れている", 5.2, 3), ["注文の発送", "が二日遅れ", "ている"]);
        assert_eq!(wrap(&"W".repeat(100_000), 4.0, 2), ["WWWW", "WWW…"]);
    }

    #[test]
    fn a_character_of_several_code_points_stays_whole() {
        assert_eq!(wrap("👩‍👩‍👧👩‍👩‍👧👩‍👩‍👧", 2.7, 2), ["👩‍👩‍👧👩‍👩‍👧", "👩‍👩‍👧"]);
    }

    #[test]
    fn blank_text_has_no_lines() {
        assert!(wrap(" \u{0}\n", 5.0, 2).is_empty());
    }
}
