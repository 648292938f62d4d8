//! Currency signs, codes and names.

use super::cursor::Cursor;
use super::{Quantity, Unit};

/// ISO 4217's code for no currency. It holds the place of a cent's until the whole text has been read.
pub(super) const UNNAMED: &str = "XXX";
const HAVE_CENTS: &str = "EUR USD AUD CAD NZD SGD HKD CHF ZAR KES BRL MXN";

/// Written before or after the number. "kr", "peso" and "FCFA" name several currencies, so they stay units of
/// their own.
const SIGNS: &[(&str, &str)] = &[
    ("GBP", "£|gbp"),
    ("USD", "$|usd"),
    ("EUR", "€|eur"),
    ("JPY", "¥|jpy"),
    ("INR", "₹|₨|inr|rs|rs ."),
    ("CHF", "chf|sfr|sfr .|fr ."),
    ("CNY", "cny|rmb"),
    ("AUD", "aud"),
    ("CAD", "cad"),
    ("NZD", "nzd"),
    ("KRW", "₩"),
    ("RUB", "₽"),
    ("TRY", "₺"),
    ("ILS", "₪"),
    ("NGN", "₦"),
    ("PHP", "₱"),
    ("VND", "₫"),
    ("THB", "฿"),
    ("UAH", "₴"),
    ("PLN", "zł|pln"),
    ("CZK", "kč|czk"),
    ("SEK", "sek"),
    ("NOK", "nok"),
    ("DKK", "dkk"),
    ("IDR", "rp"),
    ("KES", "ksh"),
    ("kr", "kr|kr ."),
];

/// Only in capitals, since several are also words.
const CODES: &str = "AED ARS BDT BGN BRL CLP COP EGP GHS HKD HUF IDR ILS ISK KES KRW KWD LKR MAD MXN MYR NGN NPR PEN PHP \
    PKR QAR RON RSD RUB SAR SGD THB TRY TWD TZS UAH UGX VND ZAR";

/// The capitals before a dollar sign, as in "A$".
const DOLLARS: &[(&str, &str)] = &[
    ("USD", "us"),
    ("AUD", "a|au|aud"),
    ("CAD", "c|ca|cad|can|cdn"),
    ("NZD", "nz|nzd"),
    ("HKD", "hk"),
    ("SGD", "s|sg"),
    ("BRL", "r"),
    ("MXN", "mx|mex"),
    ("TWD", "nt"),
];

/// Written only after the number.
const NAMES: &[(&str, &str)] = &[
    ("GBP", "pound|pounds|quid|sterling|pounds sterling|british pounds|livres sterling|libras|pfund|sterline"),
    ("USD", "dollar|dollars|buck|bucks|us dollars|us - dollar|us $|american dollars|dólares|dolares|dollari"),
    ("EUR", "euro|euros|евро"),
    ("AUD", "australian dollars|aussie dollars"),
    ("CAD", "canadian dollars|dollars canadiens|kanadische dollar|dólares canadienses|$ cad|$ can"),
    ("NZD", "new zealand dollars|nz dollars"),
    ("SGD", "singapore dollars"),
    ("HKD", "hong kong dollars"),
    ("JPY", "yen|japanese yen|円"),
    ("CNY", "yuan|renminbi|元"),
    ("KRW", "korean won|원"),
    ("INR", "rupee|rupees|indian rupees"),
    ("PKR", "pakistani rupees"),
    ("CHF", "francs|swiss francs|francs suisses|schweizer franken|franken|franchi"),
    ("SEK", "kronor|swedish kronor|swedish krona"),
    ("NOK", "norwegian kroner"),
    ("DKK", "danish kroner"),
    ("PLN", "zloty|zlotys|złotych|zl"),
    ("HUF", "forint|forints"),
    ("RUB", "roubles|rubles|руб|рублей"),
    ("TRY", "lira|turkish lira"),
    ("BRL", "reais"),
    ("MXN", "mexican pesos|pesos mexicanos"),
    ("ZAR", "rand"),
    ("NGN", "naira"),
    ("THB", "baht"),
    ("MYR", "ringgit"),
    ("IDR", "rupiah"),
    ("ILS", "shekels"),
    ("AED", "dirhams"),
    ("kr", "kroner|krona|krone"),
    ("peso", "peso|pesos"),
    ("FCFA", "fcfa|cfa|francs cfa"),
];

fn sign(at: Cursor) -> Option<(&'static str, Cursor)> {
    at.look_up(SIGNS).or_else(|| Some((CODES.split(' ').find(|&code| code == at.typed())?, at.next())))
}

/// Whether `word`, in lower case, is the code of a common currency: "eur", "kr".
pub(super) fn is_code(word: &str) -> bool {
    word == "kr" || (word.len() == 3 && SIGNS.iter().any(|(code, _)| code.eq_ignore_ascii_case(word)))
}

/// The currency written just before the number at `number`, and where it starts.
pub(super) fn before(number: Cursor) -> Option<(&'static str, Cursor)> {
    let end = if number.back().joins("-") { number.back() } else { number };
    let last = end.back();
    if last.text() == "$"
        && (last.is_glued() || last.back().text().len() == 3)
        && last.back().typed().bytes().all(|b| b.is_ascii_uppercase())
        && let Some((code, _)) = last.back().look_up(DOLLARS)
    {
        return Some((code, last.back()));
    }
    // Rand and ringgit look like a room or a part, unless the sum is large.
    if end.is_glued() && end.text().len() > 3 && matches!(last.typed(), "R" | "RM") && end.text().ends_with('0') {
        return Some((if last.typed() == "R" { "ZAR" } else { "MYR" }, last));
    }
    if last.typed() == "PHP" && end.text().len() <= 3 {
        return None;
    }
    let ends_here = |start| sign(start).filter(|(_, after)| after.at == end.at).map(|(code, _)| (code, start));
    ends_here(last.back()).or_else(|| ends_here(last))
}

/// The currency written from here on, after a number.
pub(super) fn after(at: Cursor) -> Option<(&'static str, Cursor)> {
    if let Some(named) = at.skip("de|di|d '").look_up(NAMES) {
        return Some(named);
    }
    let (code, end) = sign(at)?;
    // In "3 £20 notes" and "in 2019 EUR 500" it belongs to the next number.
    let leads = !at.is_glued() && end.is_digits() && (end.is_glued() || at.is_word());
    (!leads).then_some((code, if end.follows(".") { end.back() } else { end }))
}

/// Gives cents the one currency with cents that the other quantities name, or else no unit.
pub(super) fn name_cents(quantities: &mut [Quantity]) {
    let units = quantities.iter().filter_map(|quantity| quantity.amount.unit.as_ref());
    let mut named = units.filter(|unit| HAVE_CENTS.split(' ').any(|code| code == unit.name()));
    let only = named.next().filter(|first| named.all(|other| other == *first)).cloned();
    for quantity in quantities.iter_mut().filter(|quantity| quantity.amount.unit.as_ref().is_some_and(is_unnamed)) {
        quantity.amount.unit.clone_from(&only);
    }
}

pub(super) fn is_unnamed(unit: &Unit) -> bool {
    unit.name() == UNNAMED
}
