//! Settles a figure that has two readings where the words around it can, and leaves both where they cannot.

use rust_decimal::Decimal;

use super::figure::Figure;
use super::numerals::Doubt;
use super::rates::Rate;
use super::vocabulary::MONEY_WORDS;
use super::{Period, Unit};

/// How many tokens away a remark on notation still casts doubt.
const REACH: isize = 30;
const NOTATION: &str = "comma|commas|decimal|decimals|separator|separators|locale|locales|notation|european format|\
    european style|continental|german|french|spanish|italian|dutch|what country|which country";
const ENGLISH: &str = "the|is|it|and|of|for|we|they|says|was|costs|month|year";
/// Common words of languages that write a decimal comma.
const CONTINENTAL: &str = "der|das|und|ist|sind|von|mit|bei|für|etwa|le|les|des|du|et|est|sont|pour|el|los|las|del|es|por|\
    para|una|une|de|prozent";
const PER_LITRE: &str = "/|pro|je|der|den|le|du|par|el|al|por";
/// Currencies of countries that group thousands with a point.
const POINT_GROUPING: &str = "EUR BRL DKK NOK SEK ISK TRY IDR VND ARS CLP COP RON HUF CZK PLN kr peso";
const COME_IN_MILLIONS: &str = "people|users|customers|subscribers|visitors|views|rows|records|units|downloads|\
    households|followers|residents|passengers|requests|members";
const DIMENSIONS: &str = "long|wide|high|tall|deep|thick|away|apart|across|square|x|×|in length|in height|in width";

/// The smaller and the larger reading; they are equal if there is only one. May find the figure's unit.
pub(super) fn readings(figure: &mut Figure, rate: Option<Rate>) -> (Decimal, Decimal) {
    let value = figure.value;
    let Some(doubt) = figure.doubt else { return (value, value) };
    let rival = doubt.rival();
    let settled = match doubt {
        Doubt::Point(_) if figure.unit == Some(Unit::Percent) || figure.multiple < Decimal::ONE => Some(value),
        Doubt::Point(_) => point_groups(figure).then_some(rival),
        Doubt::Comma(_) => comma_groups(figure).then_some(value),
        Doubt::Metres(_) if figure.unit.is_none() && figure.end.is(DIMENSIONS) => {
            figure.unit = Some("metre".into());
            Some(rival)
        }
        Doubt::Metres(_) => is_millions(figure, rate).then_some(value),
        Doubt::Open(_) => None,
    };
    settled.map_or((value.min(rival), value.max(rival)), |value| (value, value))
}

/// "1.200 €" is twelve hundred, as only the price of fuel or power has three decimals.
fn point_groups(figure: &Figure) -> bool {
    let Some(unit) = &figure.unit else { return false };
    let unit_price = figure.end.step(4).recently(4, "l|litre|liter|litro|kwh|gallon");
    let continental = figure.start.at == figure.digits.at || !figure.start.near(REACH, ENGLISH);
    let round = figure.digits.text().ends_with(".000");
    POINT_GROUPING.split(' ').any(|code| code == unit.name()) && !unit_price && (continental || round)
}

/// "1,200" is twelve hundred, unless it could have decimals and the text is continental or speaks of notation.
fn comma_groups(figure: &Figure) -> bool {
    match figure.unit {
        Some(Unit::Count) => true,
        Some(Unit::Currency(_)) => !figure.end.eat(PER_LITRE).is_some_and(|unit| unit.is("l|litre|liter|litro")),
        _ => !is_continental(figure) && !figure.start.near(REACH, NOTATION),
    }
}

/// A space before "%" is a continental habit too.
fn is_continental(figure: &Figure) -> bool {
    let spaced_percent = figure.end.follows("%") && !figure.end.back().is_glued();
    (spaced_percent || figure.start.near(REACH, CONTINENTAL)) && !figure.start.near(REACH, ENGLISH)
}

fn is_millions(figure: &Figure, rate: Option<Rate>) -> bool {
    let accounts = rate.is_some_and(|rate| rate.period == Period::Year) && !figure.end.is("a|each|every|per year");
    let priced = figure.start.recently(4, MONEY_WORDS) && !figure.start.follows("for") && !figure.end.is("of");
    match figure.unit {
        // "3m users", but "3m cables" are three metres long.
        Some(Unit::Count) => figure.end.follows(COME_IN_MILLIONS),
        Some(_) => true,
        None => accounts || priced || figure.end.skip("in|of").is(MONEY_WORDS),
    }
}
