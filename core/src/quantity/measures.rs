//! The units that can follow a number: money, percentages, time and physical measures.

use rust_decimal::Decimal;

use super::cursor::Cursor;
use super::{Period, Unit, currency, vocabulary};

const ENGLISH_TIME: &[(Period, &str)] = &[
    (Period::Second, "second|seconds|sec|secs"),
    (Period::Minute, "minute|minutes|min|mins"),
    (Period::Hour, "hour|hours|hr|hrs|h"),
    (Period::Day, "day|days"),
    (Period::Week, "week|weeks|wk|wks"),
    (Period::Fortnight, "fortnight|fortnights"),
    (Period::Month, "month|months|mo|mos|mth|mths|mnth|mnths"),
    (Period::Quarter, "quarter|quarters|qtr"),
    (Period::Year, "year|years|yr|yrs|annum"),
];

/// French, Spanish, Portuguese, Italian, German, Dutch, the Scandinavian languages and Polish.
const FOREIGN_TIME: &[(Period, &str)] = &[
    (Period::Minute, "minuto|minutos|minuti|minuten"),
    (Period::Hour, "heure|heures|hora|horas|ora|ore|stunde|stunden|std|uur|timme|timmar|godzinę"),
    (Period::Day, "jour|jours|día|días|dia|dias|giorno|giorni|tag|tage|tagen|dag|dagen|dagar|dzień|nuit|noche|nacht"),
    (
        Period::Week,
        "semaine|semaines|semana|semanas|settimana|settimane|woche|wochen|weken|vecka|veckan|uke|uge|tydzień",
    ),
    (
        Period::Month,
        "mois|mes|mês|meses|mese|mesi|monat|monate|monaten|maand|maanden|mnd|månad|månaden|mån|måned|måneden|miesiąc",
    ),
    (Period::Quarter, "trimestre|trimestres|quartal|kwartaal|kvartal|kwartał"),
    (Period::Year, "an|ans|année|années|annee|año|años|ano|anos|anno|anni|jahr|jahre|jahren|jaar|år|året|rok"),
];

const PERCENT: &str = "%|percent|per cent|per - cent|pct|pc|percentage point|percentage points|pour cent|por ciento|\
    por cento|per cento|prozent|procent";

/// Units that are a multiple of another: the unit, and the multiple in hundredths.
const MULTIPLES: &[((&str, i64), &str)] = &[
    (("GBP", 1), "p|pence|penny"),
    ((currency::UNNAMED, 1), "cent|cents|¢|ct|cts|centime|centimes|céntimo|céntimos|centimos|centavo|centavos"),
    (("USD", 1), "us cents|us - cent"),
    (("EUR", 1), "euro cent|euro cents|euro - cent|eurocent|centimes d ' euro|céntimos de euro"),
    (("CHF", 1), "rappen"),
    (("EUR", 100_000), "teur|keur"),
    (("GBP", 500), "fiver"),
    (("GBP", 1_000), "tenner"),
    (("percent", 1), "basis points|bps"),
    (("year", 1_000), "decade|decades"),
    (("year", 10_000), "centuries"),
];

const MEASURES: &[(&str, &str)] = &[
    ("mg", "mg|milligrams"),
    ("g", "g|gram|grams|grammes"),
    ("kg", "kg|kgs|kilo|kilos|kilogram|kilograms"),
    ("tonne", "tonne|tonnes"),
    ("ton", "ton|tons"),
    ("lb", "lb|lbs"),
    ("oz", "oz|ounce|ounces"),
    ("mm", "mm|millimetres|millimeters"),
    ("cm", "cm|centimetres|centimeters"),
    ("metre", "metre|metres|meter|meters"),
    ("km", "km|kms|kilometre|kilometres|kilometer|kilometers"),
    ("inch", "inch|inches"),
    ("ft", "ft|foot|feet"),
    ("yard", "yard|yards|yds"),
    ("mile", "mile|miles|mi"),
    ("m²", "m ²|m 2|sqm|sq m|square metre|square metres|square meter|square meters"),
    ("m³", "m ³|m 3|cubic metres|cubic meters"),
    ("sq ft", "sqft|sq ft|sq . ft|ft ²|square foot|square feet"),
    ("acre", "acre|acres"),
    ("hectare", "ha|hectare|hectares"),
    ("ml", "ml|millilitres|milliliters"),
    ("litre", "l|litre|litres|liter|liters"),
    ("gallon", "gallon|gallons"),
    ("pint", "pint|pints"),
    ("kB", "kb|kilobytes"),
    ("MB", "mb|megabytes"),
    ("GB", "gb|gigabyte|gigabytes"),
    ("TB", "tb|terabyte|terabytes"),
    ("Mbps", "mbps"),
    ("Gbps", "gbps"),
    ("ms", "ms|milliseconds"),
    ("watt", "watt|watts"),
    ("kW", "kw|kilowatts"),
    ("MW", "mw|megawatts"),
    ("kWh", "kwh|kilowatt hours"),
    ("MWh", "mwh"),
    ("mph", "mph"),
    ("km/h", "kph|km / h"),
    ("mpg", "mpg"),
    ("°C", "° c|℃|degrees c|degrees celsius"),
    ("°F", "° f|℉|degrees f|degrees fahrenheit"),
    ("degree", "°|degree|degrees"),
];

/// Words that may stand between a number and its unit: "3 more weeks".
const QUALIFIERS: &str = "more|extra|additional|further|fewer|full|whole|working|work|business|calendar|billable|\
    straight|consecutive|long|man -|person -";

pub(super) fn english_time(at: Cursor) -> Option<(Period, Cursor)> {
    at.look_up(ENGLISH_TIME)
}

pub(super) fn foreign_time(at: Cursor) -> Option<(Period, Cursor)> {
    at.look_up(FOREIGN_TIME)
}

pub(super) fn any_time(at: Cursor) -> Option<(Period, Cursor)> {
    english_time(at).or_else(|| foreign_time(at))
}

/// The unit written from here on, what it multiplies the number by, and the position after it.
pub(super) fn read(at: Cursor) -> Option<(Unit, Decimal, Cursor)> {
    let at = if at.joins("-") { at.next() } else { at };
    // "5G" and "2H" are names, "5 p.m." is a time and "500 p/m" a rate, and "18 ct gold" is no price.
    let name = at.text().len() == 1 && at.has_capital() && !at.is("l");
    if name
        || (at.is("p /") && !at.is_glued())
        || (at.is("ct") && vocabulary::is_content(at.next()) && !at.next().is("pro|je|mehr|weniger"))
        || at.is("p . m|p . a|p . w|p . c|p / m|p / a|p / w|p / h|p / d|second hand|second - hand")
    {
        return None;
    }
    if let Some(((name, hundredths), end)) = at.look_up(MULTIPLES) {
        return Some((name.into(), Decimal::new(hundredths, 2), end));
    }
    let (unit, end) = unscaled(at).or_else(|| unscaled(at.eat(QUALIFIERS)?))?;
    Some((unit, Decimal::ONE, end))
}

fn unscaled(at: Cursor) -> Option<(Unit, Cursor)> {
    if let Some(end) = at.eat(PERCENT) {
        return Some((Unit::Percent, end));
    }
    if at.is("pound|pounds") && at.near(5, "weigh|weighs|weighed|weighing|weight|overweight|heavier|lighter") {
        return Some(("lb".into(), at.next()));
    }
    if let Some((name, end)) = currency::after(at).or_else(|| at.look_up(MEASURES)) {
        return Some((name.into(), end));
    }
    let letter = || at.look_up(&[(Period::Day, "d"), (Period::Year, "y")]).filter(|_| at.is_glued());
    let foreign = || foreign_time(at).filter(|_| !at.is("tag|ore|an") || (at.is("an") && at.follows("1")));
    english_time(at).or_else(letter).or_else(foreign).map(|(period, end)| (Unit::Time(period), end))
}

/// How many of `small` make one `large`, where that is exact.
pub(super) fn ratio(large: Period, small: Period) -> Option<Decimal> {
    let ratio = match (large, small) {
        (Period::Week, Period::Day) => 7,
        (Period::Year, Period::Month) => 12,
        (Period::Day, Period::Hour) => 24,
        (Period::Hour, Period::Minute) | (Period::Minute, Period::Second) => 60,
        _ => return None,
    };
    Some(ratio.into())
}
