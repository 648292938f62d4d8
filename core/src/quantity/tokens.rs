//! Splits text into words, runs of digits and symbols, evening out the many ways to type each.

use std::ops::Range;

/// A line this long that runs on in lower case was wrapped, not ended.
const WRAPPED_LINE_BYTES: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// Digits, with any points, commas and apostrophes between them.
    Digits,
    /// Any other single character. A line break or a tab is the symbol `\n`.
    Symbol,
}

#[derive(Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    /// In lower case, with ASCII digits, dashes and apostrophes.
    pub text: String,
    pub typed: &'a str,
    pub bytes: Range<usize>,
    /// How many blanks part it from the token before.
    pub blanks: usize,
}

pub(super) fn tokenise(text: &str) -> Vec<Token<'_>> {
    let mut chars: Vec<(usize, char)> =
        text.char_indices().filter(|&(_, c)| !is_invisible(c)).map(|(at, c)| (at, plain(c))).collect();
    mark_products(&mut chars);
    let char_at = |index: usize| chars.get(index).map_or(' ', |&(_, c)| c);
    let mut tokens = Vec::new();
    let (mut index, mut blanks, mut line_start) = (0, 1, 0);
    while let Some(&(start, first)) = chars.get(index) {
        let from = index;
        index += 1;
        let wrapped = first == '\n' && start - line_start >= WRAPPED_LINE_BYTES && char_at(index).is_lowercase();
        if first == '\n' {
            line_start = start;
        }
        if first == ' ' || first == '*' || wrapped {
            // Markdown emphasis parts tokens, but never groups digits as one space does.
            blanks += if first == '*' { 2 } else { 1 };
            continue;
        }
        let kind = kind_of(first);
        let joins_digits = |at: usize| matches!(char_at(at), '.' | ',' | '\'') && char_at(at + 1).is_ascii_digit();
        while kind != Kind::Symbol && (kind_of(char_at(index)) == kind || (kind == Kind::Digits && joins_digits(index)))
        {
            index += 1;
        }
        let last = chars[index - 1].0;
        let end = last + text[last..].chars().next().map_or(0, char::len_utf8);
        let lower = chars[from..index].iter().flat_map(|&(_, c)| c.to_lowercase()).collect();
        tokens.push(Token { kind, text: lower, typed: &text[start..end], bytes: start..end, blanks });
        blanks = usize::from(first == '\n');
    }
    tokens
}

/// An asterisk between two figures multiplies them, and is no emphasis: "47*£289", "£289 * 47".
fn mark_products(chars: &mut [(usize, char)]) {
    for index in 0..chars.len() {
        let char_at = |by: isize| index.checked_add_signed(by).and_then(|at| chars.get(at)).map_or('\n', |&(_, c)| c);
        let reach = if char_at(-1) == ' ' && char_at(1) == ' ' { 2 } else { 1 };
        let is_figure = |c: char| c.is_ascii_digit() || matches!(c, '£' | '$' | '€');
        if char_at(0) == '*' && is_figure(char_at(-reach)) && is_figure(char_at(reach)) {
            chars[index].1 = '×';
        }
    }
}

fn kind_of(c: char) -> Kind {
    match c {
        '0'..='9' => Kind::Digits,
        '\u{300}'..='\u{36f}' => Kind::Word,
        // Chinese, Japanese and Korean put no spaces round a unit, so each character stands alone.
        _ if c.is_alphabetic() && c < '\u{2e80}' => Kind::Word,
        _ => Kind::Symbol,
    }
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\r' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn plain(c: char) -> char {
    let shifted = |from: char, to: char| char::from_u32(c as u32 - from as u32 + to as u32).unwrap_or(c);
    match c {
        '\n' | '\t' => '\n',
        '‐'..='―' | '−' => '-',
        '’' | '‘' | 'ʼ' | '´' => '\'',
        '⁄' => '/',
        '￥' => '¥',
        '￡' | '₤' => '£',
        '٫' => '.',
        '٬' => ',',
        '٪' => '%',
        '！'..='～' => shifted('！', '!'),
        '٠'..='٩' => shifted('٠', '0'),
        '۰'..='۹' => shifted('۰', '0'),
        '०'..='९' => shifted('०', '0'),
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
