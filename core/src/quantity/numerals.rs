//! Numbers in digits: which marks group thousands, and which starts the decimals.

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::{currency, vocabulary};

/// The most digits that a `Decimal` always holds.
const MOST_DIGITS: usize = 28;

/// Why a number has a second reading. Each holds that other reading.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Doubt {
    /// "1.200", read as 1.2.
    Point(Decimal),
    /// "1,200", read as 1200.
    Comma(Decimal),
    /// "3m", read as three million.
    Metres(Decimal),
    /// Nothing around it can settle the matter: "12,0000".
    Open(Decimal),
}

impl Doubt {
    pub fn rival(self) -> Decimal {
        let (Self::Point(rival) | Self::Comma(rival) | Self::Metres(rival) | Self::Open(rival)) = self;
        rival
    }
}

/// Reads the digits here, with any further groups after single spaces: "1 250 000,50".
pub(super) fn read(start: Cursor) -> Option<(Decimal, Option<Doubt>, Cursor)> {
    if start.text() == "." && start.next().is_digits() && start.next().is_glued() {
        let opens = !start.is_glued() || start.follows("£|$|€|(|~");
        return Some((decimal("0", start.next().text()).filter(|_| opens)?, None, start.step(2)));
    }
    if !start.is_digits() {
        return None;
    }
    let mut text = start.text().to_owned();
    let mut end = start.next();
    if text.len() <= 3 && is_plain(&text) && !text.starts_with('0') {
        while is_plain(end.back().text()) && is_spaced_group(end) && text.len() <= 2 * MOST_DIGITS {
            text.push('\'');
            text.push_str(end.text());
            end = end.next();
        }
    }
    let (value, doubt) = interpret(&text)?;
    Some(after_stray_space(start, value).unwrap_or((value, doubt, end)))
}

/// "5, 000" can only be five thousand; "£12, 500" may be one sum or two.
fn after_stray_space(start: Cursor, head: Decimal) -> Option<(Decimal, Option<Doubt>, Cursor)> {
    let (group, end) = (start.step(2), start.step(3));
    if !start.next().is(",") || !is_spaced_group(group) {
        return None;
    }
    let (value, _) = interpret(&[start.text(), group.text()].join(",")).filter(|_| start.text().len() <= 3)?;
    if group.text().starts_with("00") {
        return Some((value, None, end));
    }
    let may_be_one = currency::before(start).is_some() && !vocabulary::is_content(end) && !end.is("%|,");
    may_be_one.then_some((value, Some(Doubt::Open(head)), end))
}

fn is_spaced_group(at: Cursor) -> bool {
    let group = at.text().split(['.', ',']).next().unwrap_or_default();
    let after = at.next();
    // "3 500ml bottles" and "12 100-page reports" hold two numbers each.
    let describes = (after.is_glued() && after.is_word()) || (after.joins("-") && after.next().is_word());
    at.is_digits()
        && at.token().is_some_and(|token| token.blanks == 1)
        && group.len() == 3
        && at.text().len() < "000,000".len()
        && (!describes || group.starts_with('0') || after.is("kr|zł|kč|eur|euro|euros|chf"))
}

pub(super) fn is_plain(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit())
}

/// Gives nothing for digits that are no number in any country, such as "2.14.1".
fn interpret(text: &str) -> Option<(Decimal, Option<Doubt>)> {
    let Some(last) = text.rfind(['.', ',', '\'']) else {
        return Some((decimal(text, "")?, None));
    };
    let (head, mark, tail) = (&text[..last], &text[last..=last], &text[last + 1..]);
    if mark == "'" || head.contains(mark) {
        return Some((decimal(&ungroup(text)?, "")?, None));
    }
    if !is_plain(head) {
        return Some((decimal(&ungroup(head)?, tail)?, None));
    }
    let (split, joined) = (decimal(head, tail)?, decimal(&[head, tail].concat(), "")?);
    Some(match (mark, head.len(), tail.len()) {
        _ if head.starts_with('0') => (split, None),
        (".", ..=3, 3) => (split, Some(Doubt::Point(joined))),
        (",", ..=3, 3) => (joined, Some(Doubt::Comma(split))),
        (",", _, 3..) => (joined, Some(Doubt::Open(split))),
        _ => (split, None),
    })
}

/// The bare digits, if one mark groups them in threes or in the Indian way ("12,50,000").
fn ungroup(text: &str) -> Option<String> {
    let mark = text.chars().find(|c| !c.is_ascii_digit())?;
    let groups: Vec<&str> = text.split(mark).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return None };
    let all_of = |size: usize| middle.iter().all(|group| group.len() == size);
    let grouped = first.len() <= 3 && last.len() == 3 && (all_of(3) || (mark == ',' && all_of(2)));
    let network_address =
        mark == '.' && groups.len() == 4 && *last != "000" && groups.iter().all(|group| group.parse::<u8>().is_ok());
    (grouped && !network_address && !first.starts_with('0')).then(|| groups.concat())
}

pub(super) fn decimal(whole: &str, fraction: &str) -> Option<Decimal> {
    if whole.len() + fraction.len() > MOST_DIGITS {
        return None;
    }
    Decimal::try_from_i128_with_scale([whole, fraction].concat().parse().ok()?, fraction.len() as u32).ok()
}
