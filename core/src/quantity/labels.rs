//! Numbers that name something and measure nothing: dates, times, versions, codes, addresses and models.

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::figure::Figure;
use super::vocabulary::{self, DETERMINERS, MONEY_WORDS};
use super::{Unit, numerals, rates, words};

const MONTHS: &str = "january|february|march|april|may|june|july|august|september|october|november|december|jan|feb|\
    mar|apr|jun|jul|aug|sep|sept|oct|nov|dec|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|\
    noviembre|diciembre|janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre|januar|\
    februar|märz|juni|juli|oktober|dezember";
const WEEKDAYS: &str = "monday|tuesday|wednesday|thursday|friday|saturday|sunday";
const CLOCK: &str = "am|pm|a . m|p . m|o ' clock|oclock|uhr|noon|gmt|utc|bst|cet|est|sharp";

/// Nouns that take a number as their name.
const NUMBERED: &str = "room|flat|apartment|apt|unit|suite|floor|level|block|building|plot|ward|bay|bed|gate|platform|\
    terminal|junction|exit|route|bus|flight|line|track|lane|seat|row|column|table|figure|page|pages|p .|pp .|chapter|\
    section|clause|paragraph|article|schedule|appendix|rule|form|item|step|stage|phase|tier|band|grade|class|year|week|\
    day|term|round|sprint|option|plan|question|version|ver|v .|release|build|model|type|series|mark|size|part|batch|lot|\
    order|invoice|ticket|issue|bug|case|job|policy|account|claim|booking|error|status|port|channel|site|zone|box|rack|\
    node|server|machine|age|aged|windows|iphone|ios|android|macos|ubuntu|python|java|postgres|pixel|galaxy|office|iso|\
    covid|ftse|formula|episode|season|highway|http";
/// Nouns for a code, which a verb or a colon may part from it.
const CODES: &str = "number|no .|nr|nr .|nº|n °|№|#|ref|ref .|reference|id|code|postcode|zip|pin|serial|isbn|sku|po|ext|\
    ext .|extension|phone|tel|tel .|mobile|fax|version|password|registration";
const STREETS: &str = "street|road|lane|avenue|drive|close|crescent|terrace|gardens|square|place|way|court|boulevard|st|\
    rd|ave";
const BEFORE_YEAR: &str =
    "in|since|until|till|by|before|after|during|early|late|mid|circa|year|spring|summer|autumn|winter";

/// Whether the figure, or the range from `first` to `last`, is a name.
pub(super) fn is_label(first: &Figure, last: &Figure) -> bool {
    if is_product(last) || is_one_day(first) {
        return true;
    }
    if last.is_money() && first.start.at < first.digits.at {
        return false;
    }
    if is_in_code(first, last) || is_clock_time(first, last) {
        return true;
    }
    if last.is_money() || last.unit == Some(Unit::Percent) || last.is_scaled() {
        return false;
    }
    if is_year(first, last) {
        return true;
    }
    !last.has_firm_unit()
        && (is_date(first, last)
            || is_named(first, last)
            || is_address(last)
            || (last.unit.is_none() && rates::read(last.end).is_none() && is_bare_label(first, last))
            || (last.unit.is_none() && touches_number(first, last)))
}

/// Names that look like a figure with its unit.
fn is_product(figure: &Figure) -> bool {
    let at = figure.digits;
    let race_or_screen = at.next().is("k") && at.step(2).is("run|race|tv|screen|monitor|monitors|video|display|camera");
    figure.start.at == at.at
        && (race_or_screen
            || at.is("401 k|401 ( k|480 p|720 p|1080 p|1440 p|2160 p|3 d|2 d|4 g|5 g") && !at.is("4 g of|5 g of"))
}

/// "one day we might sell", but not "it takes one day".
fn is_one_day(figure: &Figure) -> bool {
    let measured = figure.start.follows("take|takes|took|for|in|within|by|only|just|about|lasted|lasts|of|than");
    figure.start.is("one day") && !measured && rates::read(figure.end).is_none()
}

/// Part of a longer run without spaces: "LS6", "4QT", "3rd", "INV-204", "12/03/2026", "14:30", "007".
fn is_in_code(first: &Figure, last: &Figure) -> bool {
    let (start, end) = (first.start, last.end);
    let (before, link) = (start.step(-2), start.back());
    let opens = |at: Cursor| at.is("c|ca|approx|about|circa|sub|mid|under|over|x") && !at.has_capital();
    let after_letters = start.is_glued() && link.is_word() && !opens(link);
    let after_word =
        link.joins("-|/|_|.|@") && before.is_word() && !opens(before) && (link.is("_|@") || !last.is_money());
    let after_digits =
        link.joins("-|/|:|_") && before.is_digits() && !last.is_money() && last.unit != Some(Unit::Percent);
    let ends_in_digits = end.back().is_digits();
    let before_letters = end.is_glued() && end.is_word() && ends_in_digits && rates::read(end).is_none();
    let before_digits = end.joins("-|/|:|_") && end.next().is_digits() && last.unit.is_none() && !last.is_scaled();
    let compound = end.joins("-|_|@") && end.next().is_word() && last.unit.is_none() && !last.is_scaled();
    let mixed = end.is_glued() && end.is_digits() && end.back().is_word();
    let text = first.digits.text();
    let padded = text.len() > 1 && text.starts_with('0') && numerals::is_plain(&text[..2]);
    after_letters || after_word || after_digits || before_letters || before_digits || compound || mixed || padded
}

fn is_clock_time(first: &Figure, last: &Figure) -> bool {
    let on_dial = last.unit.is_none() && last.value < Decimal::from(24) && !last.is_scaled();
    let text = first.digits.text();
    let minutes = text.split_once('.').is_none_or(|(_, minutes)| minutes.len() == 2 && minutes < "60");
    let introduced = first.start.follows("at|until|till|til|past|half|before|after|quarter to") && minutes;
    on_dial && (last.end.is(CLOCK) || last.end.is("past") || introduced && rates::read(last.end).is_none())
}

fn is_year(first: &Figure, last: &Figure) -> bool {
    let within = |from: i32| {
        [first, last]
            .iter()
            .all(|f| f.is_plain() && f.digits.text().len() == 4 && (from.into()..=2100.into()).contains(&f.value))
    };
    let start = first.start;
    if start.follows(BEFORE_YEAR) && within(1500) {
        return !(last.unit.is_some() && start.follows("by|in|after") && (last.value % Decimal::ONE_HUNDRED).is_zero());
    }
    if !within(1900) || last.has_firm_unit() || rates::read(last.end).is_some() {
        return false;
    }
    let round = (last.value % Decimal::from(50)).is_zero();
    match last.unit {
        Some(_) => {
            start.follows(DETERMINERS) || (!round && (!start.back().is_word() || start.follows("for|of|from|on|to")))
        }
        None => {
            !(start.follows(MONEY_WORDS) && round
                || start.recently(3, MONEY_WORDS) && start.follows("is|was|about|around|of|us|me") && round)
        }
    }
}

fn is_date(first: &Figure, last: &Figure) -> bool {
    let day = last.value <= Decimal::from(31);
    let month_before = first.start.follows(MONTHS) || first.start.follows(WEEKDAYS) || first.start.follows("'");
    day && (last.digits.next().skip("of|de|.").is(MONTHS) || words::is_number_word(last.digits) && last.end.is(MONTHS))
        || (month_before && last.unit.is_none() && (day || first.start.is_glued()) && !first.start.follows("\n '"))
}

/// "room 12", "my reference is 4471", but not "we order 500 boxes" or "gave the ward 20 beds".
fn is_named(first: &Figure, last: &Figure) -> bool {
    let start = first.start;
    let counts = last.unit.is_some() || rates::read(last.end).is_some();
    if let Some(noun) = start.behind(NUMBERED) {
        let verb = noun.follows("to|we|i|they|ll|will|would|can|could|should|must|usually|d")
            && noun.is("order|build|release|issue|plan|invoice|seat");
        let complete = noun.follows(DETERMINERS) || noun.follows("last|next|per");
        return !(counts
            && (verb || complete || first.digits.is_word() && noun.is("day|week|year|order") && noun.at > 0));
    }
    let linked = start
        .behind("is|was|:|' s|is :")
        .is_some_and(|link| link.follows(CODES) && !link.follows("extension|phone|mobile"));
    let dialled =
        start.recently(4, "call|ring|dial|phone|rang|dialled") && start.follows("on|at|call|ring|dial|rang|dialled");
    let grouped = first.digits.text().contains(',');
    start.follows(CODES) && !(counts && start.follows("phone|extension")) && !grouped
        || !counts && !grouped && (linked || dialled || start.follows("no"))
}

/// "14 Mill Lane".
fn is_address(figure: &Figure) -> bool {
    let name = figure.digits.next();
    let street = |at: Cursor| at.is(STREETS) && (at.has_capital() || at.is("street|road|lane|avenue|crescent"));
    vocabulary::is_content(name) && (street(name.next()) || (name.next().has_capital() && street(name.step(2))))
}

/// Signs that count only for a number with no unit and no rate.
fn is_bare_label(first: &Figure, last: &Figure) -> bool {
    let (start, end) = (first.start, last.end);
    let word = start.back();
    let opens_sentence = word.starts_line() || word.follows(".|!|?|:");
    let proper_name = word.has_capital() && vocabulary::is_content(word) && !word.is(MONEY_WORDS);
    let model = proper_name
        && !first.digits.text().contains(',')
        && (!opens_sentence || end.is("is|was|has|keeps|broke|came|won"));
    let list_item = start.behind("(").unwrap_or(start).starts_line()
        && end.is_glued()
        && end.is(".|)")
        && end.next().token().is_some()
        && last.value < Decimal::ONE_HUNDRED;
    let unround = |figure: &Figure, digits: usize| {
        figure.is_plain() && figure.digits.text().len() >= digits && !figure.digits.text().ends_with("0")
    };
    let serial = unround(last, 7) || (first.digits.at != last.digits.at && unround(last, 4));
    let determined = start.follows("the|these|those|other|a|an")
        && !first.digits.text().contains(',')
        && !(last.value % Decimal::ONE_HUNDRED).is_zero();
    let version =
        start.recently(4, "upgrade|upgraded|upgrading|updated|downgraded|version") && start.follows("to|from");
    let fraction = end.is("third|thirds|fifth|fifths|tenths|first|second");
    let dialling_code = start.follows("+") && end.back().at > first.digits.at;
    let hours = start.is("9 to 5|nine to five");
    model
        || list_item
        || serial
        || determined
        || version
        || fraction
        || dialling_code
        || hours
        || start.follows("9 to|nine to")
}

/// One group of a phone or card number, or of a spoken one: "555 123 4567", "(555) 123", "twenty twenty".
fn touches_number(first: &Figure, last: &Figure) -> bool {
    let (before, after) = (first.start.back(), last.end);
    if first.digits.is_word() {
        return words::is_number_word(before) || words::is_number_word(after);
    }
    let bracketed = before.is("(") && after.is(")") && after.next().is_digits();
    before.is_digits() || after.is_digits() || bracketed || (before.is(")") && before.back().is_digits())
}
