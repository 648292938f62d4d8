//! The quantity parser against the tuning cases, a table of phrasings, and seeded properties.

use confidence_core::quantity::{Amount, Period, Quantity, Unit, format_short, format_tick, numbers, parse};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rust_decimal::Decimal;
use serde_json::{Value, json};

/// An amount as the table writes it: `~5000..7000 GBP /year`, `1.2?1200` for rival readings, or `18?` if partly unread.
fn brief(amount: &Amount) -> String {
    let mut text = format!("{}{}", if amount.approximate { "~" } else { "" }, amount.low);
    if amount.low != amount.high {
        text += &format!("{}{}", if amount.ambiguous { "?" } else { ".." }, amount.high);
    } else if amount.ambiguous {
        text += "?";
    }
    text.extend(amount.unit.iter().map(|unit| format!(" {unit}")));
    text.extend(amount.per.iter().map(|period| format!(" /{period}")));
    text
}

fn table() -> impl Iterator<Item = (String, &'static str)> {
    let rows = include_str!("quantities.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    rows.map(|row| row.split_once(" =>").unwrap()).map(|(text, want)| (text.replace("\\n", "\n"), want.trim()))
}

fn tuning_cases() -> impl Iterator<Item = Value> {
    include_str!("../../eval/cases/tuning/quantities.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

/// What the validator relies on: an amount in words holds no number that its source lacks.
fn assert_grounded(text: &str) {
    for Quantity { range, span, amount } in parse(text) {
        assert_eq!(text[range], span);
        let shown = numbers(&amount.to_string());
        for source in [span.as_str(), text] {
            let cited = numbers(source);
            assert!(shown.iter().all(|value| cited.contains(value)), "{text:?}: {amount} is not in {source:?}");
        }
    }
}

#[test]
fn every_tuning_case_is_read() {
    for case in tuning_cases() {
        let text = case["text"].as_str().unwrap();
        let expected = case["expect"].as_array().unwrap().iter().map(|entry| {
            let mut entry = entry.clone();
            entry["ambiguous"] = json!(case["ambiguous"] == true);
            serde_json::from_value::<Amount>(entry).unwrap()
        });
        let read: Vec<Amount> = parse(text).into_iter().map(|quantity| quantity.amount).collect();
        assert_eq!(read, expected.collect::<Vec<_>>(), "{text}");
        assert_grounded(text);
    }
}

#[test]
fn every_phrasing_in_the_table_is_read() {
    let wrong = table().filter_map(|(text, want)| {
        let got = parse(&text).iter().map(|quantity| brief(&quantity.amount)).collect::<Vec<_>>().join("; ");
        (got != want).then(|| format!("{text:?}: got [{got}], want [{want}]"))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_phrasing_in_the_table_is_grounded() {
    table().for_each(|(text, _)| assert_grounded(&text));
}

#[test]
fn numbers_are_the_same_however_written() {
    for (text, want) in [
        ("three vans", "3"),
        ("£600k or 600,000", "600000"),
        ("5-7k", "5000 7000"),
        ("1.200", "1.2 1200"),
        ("on 12/03/2026, in room four", "12 3 2026 4"),
        ("v2.14.1 of INV-204", "2 14 1 204"),
        ("£300 every six months", "600 6"),
        ("-£340.00", "340"),
        ("one van", "1"),
        ("a year is the one that no one wants, as a one-off", ""),
    ] {
        assert_eq!(numbers(text).iter().map(Decimal::to_string).collect::<Vec<_>>().join(" "), want, "{text}");
    }
}

#[test]
fn amounts_are_shown_in_plain_words() {
    for (text, want) in [
        ("roughly £600k", "about £600,000"),
        ("£5-7k p.a.", "£5,000–£7,000 a year"),
        ("6-8 wks", "6–8 weeks"),
        ("$22.5/hr", "$22.50 an hour"),
        ("-3.5%", "-3.5%"),
        ("CHF 1'200", "1,200 CHF"),
        ("12 miles", "12 miles"),
        ("2.750", "2.75 or 2,750"),
    ] {
        assert_eq!(parse(text)[0].amount.to_string(), want);
    }
}

#[test]
fn short_forms_keep_three_figures() {
    let pounds = Unit::from("GBP");
    for (value, want) in [
        ("1400000", "£1.4m"),
        ("600000", "£600k"),
        ("999999", "£1m"),
        ("2350.4", "£2,350"),
        ("-12345", "-£12.3k"),
        ("0.35", "£0.35"),
        ("0", "£0"),
    ] {
        assert_eq!(format_short(value.parse().unwrap(), Some(&pounds)), want);
    }
    assert_eq!([500, 2_500, 10_000].map(|tick| format_tick(tick.into(), Some(&pounds))), ["£500", "£2.5k", "£10k"]);
    assert!(format_short(Decimal::MAX, None).ends_with("tn"));
}

#[test]
fn a_quantity_is_stored_as_plain_strings() {
    let stored = json!({"span": "£1.5k pcm", "low": "1500", "high": "1500", "unit": "GBP", "per": "month",
        "approximate": false, "ambiguous": false});
    let quantity = &parse("rent is £1.5k pcm")[0];
    assert_eq!(serde_json::to_value(quantity).unwrap(), stored);
    assert_eq!(serde_json::from_value::<Quantity>(stored).unwrap().amount, quantity.amount);
}

#[test]
fn long_runs_and_huge_numbers_are_survived() {
    for piece in ["9", "1,", "111 ", "million ", "one thousand ", "£", "1-", "a ", "£2 x ", "twice ", "£1k"] {
        let text = piece.repeat(1_000);
        assert!(parse(&text).iter().all(|quantity| quantity.amount.high <= Decimal::from(10_u64.pow(15))));
    }
    assert_eq!(parse("£999999999999999 trillion a second"), []);
}

const PIECES: &str = "0|1|7|12|250|2024|1,200|1.200|0.5|999999999999999|0.0000000000000000000000001|£|$|€|%|-|–|/|.|,|:|\
    k|m|bn|p|hundred|million|trillion|grand|one|twenty|half|a|and|to|or|from|between|every|twice|year|months|hours|\
    seconds|pcm|biweekly|people|room|about|x|*|for|after|per|weekly|pcw|½|万|\n|é";

fn soup() -> impl Strategy<Value = String> {
    let piece = (prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), prop::bool::weighted(0.7));
    prop::collection::vec(piece, 0..12).prop_map(|pieces| {
        pieces.into_iter().flat_map(|(piece, spaced)| [piece, if spaced { " " } else { "" }]).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_well_formed_quantities(
        text in prop_oneof![4 => soup(), 1 => prop::collection::vec(any::<char>(), 0..40).prop_map(String::from_iter)],
    ) {
        for quantity in parse(&text) {
            prop_assert!(quantity.amount.low <= quantity.amount.high);
            prop_assert!(quantity.each(&text).is_none_or(|thing| !thing.is_empty() && !thing.contains(' ')));
            for (_, words) in quantity.term(&text).into_iter().chain(quantity.start(&text)) {
                prop_assert!(text.get(words).is_some_and(|words| !words.is_empty()));
            }
        }
        assert_grounded(&text);
    }

    #[test]
    fn a_shown_amount_reads_back_the_same(
        low in -10_000_000_000_i64..10_000_000_000,
        width in prop_oneof![Just(0_i64), 1_i64..1_000_000],
        unit in prop::sample::select(vec!["GBP", "USD", "EUR", "CHF", "percent", "hour", "kg", "mile"]),
        per in prop::option::of(prop::sample::select(Period::ALL.to_vec())),
        approximate: bool,
    ) {
        let (low, high) = (Decimal::new(low, 2), Decimal::new(low + width, 2));
        let amount = Amount { low, high, unit: Some(unit.into()), per, approximate, ambiguous: false };
        let read: Vec<Amount> = parse(&amount.to_string()).into_iter().map(|quantity| quantity.amount).collect();
        prop_assert_eq!(read, vec![amount]);
    }
}

/// The last sum of money in `text`.
fn sum(text: &str) -> Quantity {
    parse(text).into_iter().rfind(|it| matches!(it.amount.unit, Some(Unit::Currency(_)))).unwrap()
}

#[test]
fn the_price_of_each_of_something_names_the_thing() {
    let cases = [
        ("its ink works out at 9p a page.", "page"),
        ("£28 a head", "head"),
        ("£28 a head is too much", "head"),
        ("£28 + VAT a head including drinks", "head"),
        ("a £28-a-head buffet", "head"),
        ("£28pp", "person"),
        ("The sitter charges £48 a night and stays in our house", "night"),
        ("£48 for the room per night", "night"),
        ("the nightly rate is £48", "night"),
        ("48 € par nuit", "night"),
        ("£40 per person per night", "person-night"),
        ("45p/mile", "mile"),
        ("30p per kWh", "kwh"),
        ("£50 a square metre", "m²"),
        ("£5 each", "item"),
        ("£5 each including VAT", "item"),
        ("£5 for each ticket", "ticket"),
        ("£2 a bus ride", "ride"),
        ("£90 a call-out", "call-out"),
        ("9 € pro Stück", "stück"),
        ("each visit costs about £27", "visit"),
        ("twice a week at £27 a visit", "visit"),
        ("$12/user/month", "user"),
        ("£9 a month per seat", "seat"),
        ("£52 a day per child", "child-day"),
        ("14 nights at £48", "night"),
        ("a house with 3 bedrooms at £300,000", ""),
        ("£1,100 per calendar month", ""),
        ("£600 every other month", ""),
        ("£380 a week", ""),
        ("£900, a lot of money", ""),
        ("is £900 a lot?", ""),
        ("£900 a new boiler would last", ""),
        ("for £900 a plumber will fix it", ""),
        ("we paid £500 a month ago", ""),
        ("14 x £48 a night", ""),
        ("£48 per night and the deposit is £100", ""),
        ("900 € por la reparación", ""),
    ];
    assert_eq!(
        cases.map(|(text, _)| (text, sum(text).each(text).unwrap_or_default())),
        cases.map(|(text, want)| (text, want.to_owned()))
    );
}

type Months = (u32, std::ops::Range<usize>);

fn assert_months(read: fn(&Quantity, &str) -> Option<Months>, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(text, want)| {
        let got = read(&sum(text), text).map(|(months, words)| format!("{months}: {}", &text[words]));
        (got.as_deref().unwrap_or_default() != want).then(|| format!("{text:?}: got {got:?}, want {want:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_term_is_given_in_months_with_its_words() {
    assert_months(
        Quantity::term,
        &[
            ("£1,500 up front, then £320 a month for 48 months", "48: 48 months"),
            ("£99 a month over two years", "24: two years"),
            ("£99 a month + VAT, fixed for a year and a half", "18: a year and a half"),
            ("£10,000 over 4 years", "48: 4 years"),
            ("a £10,000 loan at 6.9% APR over 4 years", "48: 4 years"),
            ("£20 a month for the first year", "12: the first year"),
            ("£20 a month for the first 6 months", "6: 6 months"),
            ("£20 a week for a year", "12: a year"),
            ("£35 a month after 12 months for 2 years", "24: 2 years"),
            ("36 monthly payments of £480", "36: 36 monthly payments"),
            ("thirty-six payments of £480 a month", "36: thirty-six payments"),
            ("4 quarterly instalments of £300", "12: 4 quarterly instalments"),
            ("36 x £480 a month", "36: 36"),
            ("£480pm x 36 months", "36: 36 months"),
            ("3 x £480 a month", ""),
            ("£52 a day for 48 weeks a year", ""),
            ("£99 a month for 2-3 years", ""),
            ("£99 a week for 6 weeks", ""),
            ("£99 a month for 3 people", ""),
            ("£600 for a year", ""),
        ],
    );
}

#[test]
fn a_later_start_is_given_in_months_with_its_words() {
    assert_months(
        Quantity::start,
        &[
            ("£35 a month after 12 months", "12: 12 months"),
            ("£35 a month after the first year", "12: the first year"),
            ("£35 a month after year 2", "24: year 2"),
            ("£400 a year from year 3", "24: year 3"),
            ("£400 a year from the second year", "12: the second year"),
            ("£35 a month for 2 years, starting in 6 months", "6: 6 months"),
            ("£20 a month for the first year, then £35 a month", "12: the first year"),
            ("£5 a month for 3 months, then £9 a month for 3 months, then £35 a month", "6: 3 months"),
            ("£2k a month after tax", ""),
            ("£400 a year from 2031", ""),
            ("£6,500 after 4 years", ""),
        ],
    );
}
