//! The brief, the graph and the table, as other programs will read them.

use confidence_core::{
    action::Action,
    export::{Format, document, render},
    format::{self, OldWordings, Shared},
    graph::Outcome,
    log::Investigation,
};
use serde_json::json;

use crate::{examples, person::Person};

/// An investigation with `text` in every place that an export draws on.
fn saying(text: &str) -> Investigation {
    let kinds = ["state", "observation", "unknown", "option", "explanation", "constraint"];
    let node = |kind| json!({"id": format!("{text}{kind}"), "kind": kind, "label": text, "description": text});
    let edge = json!({"fromNodeId": format!("{text}option"), "toNodeId": format!("{text}unknown"), "relationship": "contained_in"});
    let graph = json!({"centralStatement": text, "nodes": kinds.map(node), "edges": [edge]});
    let findings = [json!({"id": text, "text": format!("{text} again"), "answers": text})];
    format::import(&json!({"situationGraph": graph, "findings": findings}).to_string()).unwrap()
}

const MARKUP: [&str; 8] = [
    "<script>alert(1)</script><img src=x onerror=\"alert(1)\"> &lt;b&gt;",
    "# *bold* _x_ `code` [a](https://example.org) ![b](c) ~~d~~ $e$ | f |",
    "1. one\n\n- two\n    three\n===",
    "- see www.example.org or https://example.org",
    "\" ]; evil -> node [label=\"\\N \\",
    "=SUM(A1:A9),\"x\"",
    "\t@cmd\u{1b}[2J",
    "+44 20 7946 0000",
];

#[test]
fn markup_stays_text_in_markdown() {
    use pulldown_cmark::{Event, Options, Parser};
    let shape = |markdown: &str| -> Vec<String> {
        let events = Parser::new_ext(markdown, Options::all()).filter(|event| !matches!(event, Event::Text(_)));
        events.map(|event| format!("{event:?}")).collect()
    };
    let plain = shape(&render(&saying("plain"), Format::Markdown));
    for text in MARKUP.iter().filter(|text| !text.contains('\n')) {
        assert_eq!(shape(&render(&saying(text), Format::Markdown)), plain, "{text}");
    }
    for text in MARKUP {
        let markdown = render(&saying(text), Format::Markdown);
        let texts = Parser::new(&markdown).filter_map(|it| if let Event::Text(text) = it { Some(text) } else { None });
        let read: String = texts.map(|text| text.to_string()).collect();
        let words: Vec<_> = text.split(char::is_control).flat_map(str::split_whitespace).collect();
        assert!(read.contains(&words.join(" ")), "{markdown}");
    }
}

#[test]
fn markup_adds_no_element_to_the_html_or_the_svg() {
    for format in [Format::Html, Format::Svg] {
        let tags = |text| -> std::collections::HashSet<String> {
            let document = render(&saying(text), format);
            assert!(!document.contains('\u{1b}'));
            document.split('<').map(|tag| tag.chars().take_while(char::is_ascii_alphanumeric).collect()).collect()
        };
        let plain = tags("plain words that are long enough to run over more than one line of a label");
        assert!(MARKUP.into_iter().all(|text| tags(text).is_subset(&plain)), "{format:?}");
    }
    assert!(render(&saying(MARKUP[0]), Format::Html).contains("&lt;script&gt;alert(1)&lt;/script&gt;"));
}

#[test]
fn markup_stays_inside_its_quotes_in_dot() {
    let outside_quotes = |text| {
        let dot = render(&saying(text), Format::Dot).replace("\\\\", "").replace("\\\"", "");
        assert!(!dot.contains("\\N"));
        dot.split('"').step_by(2).collect::<String>()
    };
    for text in MARKUP {
        assert_eq!(outside_quotes(text), outside_quotes("plain"));
    }
}

#[test]
fn a_title_is_whole_sentences() {
    let kept = "The cellar is damp and someone slipped on the stairs. A pipe may be leaking.";
    assert_eq!(saying(&format!("{kept} Rainwater may be getting in.")).title(), kept);
    let long = "Our boiler has broken down for the second time this winter, and it is 14 years old.";
    assert_eq!(saying(&format!("{long} We can repair it.")).title(), long);
    assert_eq!(examples::trials().title(), "They have stopped laying.");
}

fn rows(investigation: &Investigation) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(render(investigation, Format::Csv).as_bytes()).records().map(Result::unwrap).collect()
}

#[test]
fn no_cell_starts_a_formula() {
    for text in MARKUP {
        let rows = rows(&saying(text));
        assert_eq!(rows.len(), 3);
        assert!(rows.iter().flatten().all(|cell| !cell.trim_start().starts_with(['=', '+', '-', '@'])), "{rows:?}");
    }
    assert_eq!(&rows(&saying(MARKUP[5]))[0][3], "'=SUM(A1:A9),\"x\"");
}

#[test]
fn a_figure_has_its_number_unit_and_option_in_the_table() {
    let rows = rows(&examples::choice());
    let repairs = rows.iter().find(|row| row[3].contains("Repairs")).unwrap();
    assert_eq!(repairs.iter().skip(6).collect::<Vec<_>>(), ["180", "180", "GBP", "month", "a cost", "Repair it"]);
}

#[test]
fn the_brief_tells_the_outcome_what_is_open_and_what_was_corrected() {
    let choice = document(&Shared::of(&examples::choice(), OldWordings::Included), Format::Markdown);
    let cause = render(&examples::cause(), Format::Markdown);
    for (brief, line) in [
        (&choice, "# The oven\n"),
        (&choice, "**Decided: “Buy a new one”.**"),
        (&choice, "- Is the old oven still insured? *(being found out)*"),
        (&choice, "- Repairs run to £180 a month.\n  - Earlier: Repairs run to £150 a month."),
        (&cause, "**Cause found: “Rain may be getting in”.**"),
        (&cause, "- The gutters have never been cleared.\n  - Earlier: The gutters were cleared in May."),
    ] {
        assert!(brief.contains(line), "{line} is not in\n{brief}");
    }
}

#[track_caller]
fn assert_in_order(brief: &str, lines: &[&str]) {
    lines
        .iter()
        .fold(brief, |rest, line| rest.split_once(line).unwrap_or_else(|| panic!("{line} is not next in\n{brief}")).1);
}

/// Repairing is the cheaper by £2,300.
fn boiler(priority: &str) -> Person {
    let mut person = Person::new(Investigation::default());
    let opening = "The boiler has failed. We can repair it for £900 or replace it for £3,200.";
    person.converse(&[opening, "[Choose between]", priority, "[No hard limit]"]);
    while person.engine.assessment().decision.as_ref().is_none_or(|it| it.cheapest.is_none()) {
        person.act(person.engine.assessment().question.as_ref().unwrap().choices[0].action.clone());
    }
    person
}

#[test]
fn a_choice_against_the_figures_says_why_or_that_no_reason_was_given() {
    let mut person = boiler("[only the money]");
    person.converse(&["[Choose “Replace]"]);
    let brief = render(person.investigation(), Format::Markdown);
    assert_in_order(&brief, &["Decided: “Replace it”", "favoured “Repair it”. No reason for going against it", "£900"]);
    person.act(Action::GiveReason("We cannot face another cold week.".into()));
    let lines = [
        "**Decided: “Replace it”.**\n\n- Your reason: We cannot face another cold week.\n- For you, that outweighed",
        "## What would change it\n\nWithout your reason, the choice would be “Repair it”.",
        "## Next step\n\nGo ahead with “Replace it”.",
        "| Replace it (chosen) | £3,200 | costs £3,200 |",
        "## The account\n\nThe boiler has failed.",
    ];
    assert_in_order(&render(person.investigation(), Format::Markdown), &lines);
}

#[test]
fn a_trade_is_the_reason_and_its_price_is_what_would_change_it() {
    let mut person = boiler("A warranty");
    person.converse(&["[is worth]", "[Choose “Replace]"]);
    let lines =
        ["Decided", "you judge it worth that", "If “A warranty” were not worth £2,300 more, the choice would be"];
    assert_in_order(&render(person.investigation(), Format::Markdown), &lines);
}

#[test]
fn a_search_gives_how_the_cause_was_found_or_else_what_to_try() {
    let lines = [
        "Cause found: “They were laying under the hedge”",
        "You found it by testing “We moved the coop”",
        "(ruled out by a trial)",
    ];
    assert_in_order(&render(&examples::trials(), Format::Markdown), &lines);
    let mut person = Person::new(Investigation::default());
    person.converse(&["The hens have stopped laying.", "[Find the cause]", "We changed their feed."]);
    person.act(Action::End(Outcome::NotEstablished));
    let lines = [
        "**Cause not established.**",
        "not confirmed: “We changed their feed”",
        "Test “We changed their feed”",
        "what is safe",
    ];
    assert_in_order(&render(person.investigation(), Format::Markdown), &lines);
}

#[test]
fn a_worksheet_with_every_kind_of_line_has_a_row_for_each_option() {
    let lines = [
        "Your reason: We cannot have another breakdown.",
        "## The worksheet",
        "\n| Mend it |",
        "\n| Lease one (chosen) |",
    ];
    let brief = render(&examples::worksheet(), Format::Markdown);
    assert_in_order(&brief, &lines);
    // The account is a selection here, and must not pass off some of an option's figures as all of them.
    assert_in_order(&brief, &["## The account", "“Mend it” costs", "has other figures too", "This is a selection"]);
}
