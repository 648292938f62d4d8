//! Numbers that name something and measure nothing, known by the words around them: rooms, versions and models.

use super::cursor::Cursor;
use super::figure::Figure;
use super::vocabulary::{self, DETERMINERS, MONEY_WORDS};
use super::{Unit, codes, dates, rates};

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
/// Of those, the ones that can also have a price.
const ALSO_THINGS: &str = "extension|phone|mobile";
const DIAL: &str = "call|ring|dial|phone|rang|dialled";
const STREETS: &str = "street|road|lane|avenue|drive|close|crescent|terrace|gardens|square|place|way|court|boulevard|st|\
    rd|ave";

/// Whether the figure, or the range from `first` to `last`, is a name, a code or a date.
///
/// The firmer its unit, the fewer signs can outweigh it.
pub(super) fn is_label(first: &Figure, last: &Figure) -> bool {
    if last.is_money() && first.start.at < first.digits.at {
        return false;
    }
    if is_product(last) || is_one_day(first) || codes::is_in_code(first, last) || dates::is_clock_time(first, last) {
        return true;
    }
    if last.is_money() || last.unit == Some(Unit::Percent) || last.is_scaled() {
        return false;
    }
    let named = || dates::is_date(first, last) || is_numbered(first, last) || is_code(first, last) || is_address(last);
    dates::is_year(first, last)
        || match last.unit {
            Some(Unit::Count) => named(),
            Some(_) => false,
            None => named() || codes::touches_number(first, last) || (!counts(last) && is_bare_label(first, last)),
        }
}

fn counts(figure: &Figure) -> bool {
    figure.unit.is_some() || rates::read(figure.end).is_some()
}

/// Names that look like a figure with its unit.
fn is_product(figure: &Figure) -> bool {
    let at = figure.digits;
    let race_or_screen = at.next().is("k") && at.step(2).is("run|race|tv|screen|monitor|monitors|video|display|camera");
    race_or_screen
        || at.is("401 k|401 ( k|480 p|720 p|1080 p|1440 p|2160 p")
        || at.is("3 d print|3 d printer|3 d printing")
}

/// "one day we might sell", but not "it takes one day".
fn is_one_day(figure: &Figure) -> bool {
    let measured = figure.start.follows("take|takes|took|for|in|within|by|only|just|about|lasted|lasts|of|than");
    figure.start.is("one day") && !measured && rates::read(figure.end).is_none()
}

/// "room 12", but not "we order 500 boxes" or "gave the ward 20 beds".
fn is_numbered(first: &Figure, last: &Figure) -> bool {
    let Some(noun) = first.start.behind(NUMBERED) else { return false };
    let verb = noun.is("order|build|release|issue|plan|invoice|seat")
        && noun.follows("to|we|i|they|ll|will|would|can|could|should|must|usually|d");
    let complete = noun.follows(DETERMINERS) || noun.follows("last|next|per");
    !(counts(last) && (verb || complete))
}

/// "ref 4471", "my reference is 4471", "call 999".
fn is_code(first: &Figure, last: &Figure) -> bool {
    let start = first.start;
    if first.is_grouped() {
        return false;
    }
    if counts(last) {
        return start.follows(CODES) && !start.follows(ALSO_THINGS);
    }
    let linked =
        start.behind("is|was|:|' s|is :").is_some_and(|link| link.follows(CODES) && !link.follows(ALSO_THINGS));
    let dialled = start.follows(DIAL) || (start.follows("on|at") && start.recently(4, DIAL));
    start.follows(CODES) || start.follows("no") || linked || dialled
}

/// "14 Mill Lane".
fn is_address(figure: &Figure) -> bool {
    let name = figure.digits.next();
    let street = |at: Cursor| at.is(STREETS) && (at.has_capital() || at.is("street|road|lane|avenue|crescent"));
    vocabulary::is_content(name) && (street(name.next()) || (name.next().has_capital() && street(name.step(2))))
}

/// Signs that count only for a number with no unit and no rate.
fn is_bare_label(first: &Figure, last: &Figure) -> bool {
    let start = first.start;
    let determined = start.follows("the|these|those|other|a|an") && !first.is_grouped() && !last.is_multiple_of(100);
    let version =
        start.follows("to|from") && start.recently(4, "upgrade|upgraded|upgrading|updated|downgraded|version");
    let fraction = last.end.is("third|thirds|fifth|fifths|tenths");
    determined || version || fraction || is_model(first, last) || is_list_marker(first) || codes::is_serial(first, last)
}

/// A number after a proper name: "a Boeing 737". A capital proves less at the start of a sentence.
fn is_model(first: &Figure, last: &Figure) -> bool {
    let word = first.start.back();
    let proper_name = word.has_capital() && vocabulary::is_content(word) && !word.is(MONEY_WORDS);
    let opens_sentence = word.starts_line() || word.follows(".|!|?|:");
    proper_name && !first.is_grouped() && (!opens_sentence || last.end.is("is|was|has|keeps|broke|came|won"))
}

/// "1. Move" or "(2) Stay" at the head of a line.
fn is_list_marker(figure: &Figure) -> bool {
    let heads_line = figure.start.behind("(").unwrap_or(figure.start).starts_line();
    heads_line && figure.value < 100.into() && figure.end.is(".|)") && figure.end.next().token().is_some()
}
