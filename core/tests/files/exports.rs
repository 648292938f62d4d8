//! The brief, the graph and the table, as other programs will read them.

use confidence_core::{
    export::{Format, document, render},
    format::{self, OldWordings, Shared},
    log::Investigation,
};
use serde_json::json;

use crate::examples;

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
fn a_title_that_is_cut_between_sentences_ends_with_the_full_stop() {
    let kept = "The cellar is damp and someone slipped on the stairs. A pipe may be leaking.";
    assert_eq!(saying(&format!("{kept} Rainwater may be getting in.")).title(), kept);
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
