//! Nothing that was undone or taken back is in anything that is shared, and all the rest is.

use std::collections::BTreeSet;

use confidence_core::{
    action::Action,
    export::{Format, render},
    filing::{Item, Meaning},
    format::{self, link},
    graph::{Change, Inquiry, Kind, Node, Outcome, Status},
    history,
    log::Investigation,
    source::Source,
    turn::Input,
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::{
    examples, fixture,
    person::{FACT, Person, cost, doubt, explanation, option},
};

/// Every part of every answer has a marker word of its own, such as "zq12qz".
fn markers(text: &str) -> BTreeSet<String> {
    let text = text.to_lowercase();
    text.split("zq").skip(1).filter_map(|rest| Some(rest.split_once("qz")?.0.to_owned())).collect()
}

fn part(kind: u8, words: &str, node: &Node) -> (String, Meaning) {
    let meaning = match kind % 8 {
        0 => FACT,
        1 => option(words),
        2 => doubt(words).1,
        3 => explanation(words).1,
        4 => cost(words, 0).1,
        5 => cost(words, 1).1,
        6 if node.is_open() => Meaning::Settles { unknown: node.id.clone(), polarity: None, sure: kind < 128 },
        _ if node.is_evidence() => Meaning::Conflicts { earlier: node.id.clone(), sure: kind < 128 },
        _ => Meaning::Goal,
    };
    (words.to_owned(), meaning)
}

fn play(moves: &[(u8, u8, u8)]) -> Investigation {
    let mut serial = 0;
    let mut words = || {
        serial += 1;
        format!("Né zq{serial}qz is £{serial}00.")
    };
    let (first, second, third) = (words(), words(), words());
    let mut person = Person::opening(&[(&first, FACT), (&second, option(&second)), doubt(&third)]);
    for &(what, which, how) in moves {
        let nodes: Vec<_> = person.graph().nodes().cloned().collect();
        let node = &nodes[usize::from(which) % nodes.len()];
        let said: Vec<_> = person.investigation().contributions().map(|said| said.id.clone()).collect();
        let choices = person.engine.assessment().question.iter().flat_map(|question| question.choices.clone());
        let choice = choices.cycle().nth(how.into()).map(|choice| choice.action);
        let input = match what % 16 {
            0..5 => {
                let parts = [part(how, &words(), node), part(which, &words(), node)];
                let _ = person.try_say(&parts.each_ref().map(|(words, meaning)| (words.as_str(), meaning.clone())));
                continue;
            }
            5 => {
                person.narrate();
                continue;
            }
            6 | 7 => Input::Act(Action::Retract(node.id.clone())),
            8 => Input::Act(Action::RetractAnswer(said[usize::from(which) % said.len()].clone())),
            9 => Input::Act(Action::Edit { node: node.id.clone(), text: words() }),
            10 if node.kind == Kind::Option && how < 128 => Input::Act(Action::CostsNothing(node.id.clone())),
            10 if node.kind == Kind::Option => Input::Act(Action::End(Outcome::Chose(node.id.clone()))),
            10 => Input::Act(Action::End(Outcome::NotEstablished)),
            11 => Input::Act(choice.unwrap_or(Action::Resume(Inquiry::Choice))),
            12 => Input::Act(Action::Ask(node.id.clone())),
            13 | 14 if history::steps(person.investigation()).len() > 1 => Input::Undo,
            _ => Input::Redo,
        };
        // Many random moves are refused, which changes nothing.
        let _ = person.try_send(input);
    }
    person.investigation().clone()
}

fn changes(investigation: &Investigation) -> impl Iterator<Item = &Change> {
    investigation.entries().filter_map(|entry| entry.batch()).flat_map(|batch| &batch.changes)
}

fn versions(investigation: &Investigation) -> impl Iterator<Item = &Node> {
    changes(investigation)
        .filter_map(|it| if let Change::AddNode(node) | Change::UpdateNode(node) = it { Some(&**node) } else { None })
}

/// The markers of what was typed and still counts, less those of retracted nodes that no standing node quotes and shows.
fn markers_to_share(investigation: &Investigation) -> BTreeSet<String> {
    let graph = investigation.graph();
    let quoted = |node: &Node| node.sources.iter().flat_map(|source| markers(&source.quote)).collect::<BTreeSet<_>>();
    let gone = versions(investigation).filter(|node| graph.node(&node.id).unwrap().status == Status::Retracted);
    let standing = graph.nodes().filter(|node| node.kind != Kind::State);
    let shown: BTreeSet<_> = standing.flat_map(|node| &quoted(node) & &markers(&node.statement())).collect();
    let said = investigation.contributions().filter(|said| !graph.is_retracted(&said.id));
    &said.flat_map(|said| markers(&said.text)).collect::<BTreeSet<_>>() - &(&gone.flat_map(quoted).collect() - &shown)
}

fn assert_spans_hold(shared: &Investigation) {
    let mut sources: Vec<_> = versions(shared).flat_map(|node| node.sources.clone()).collect();
    sources.extend(changes(shared).filter_map(|change| match change {
        Change::AddConfirmation(waiting) => Some(waiting.source.clone()),
        Change::AddFinding(it) => {
            Some(Source { contribution_id: it.contribution_id.clone(), quote: it.text.clone(), start: it.start })
        }
        _ => None,
    }));
    for source in sources {
        let text = &shared.contribution(&source.contribution_id).unwrap().text;
        assert!(!source.quote.is_empty() && text[source.start.unwrap()..].starts_with(&source.quote), "{source:?}");
    }
}

fn assert_looks_the_same(original: &Investigation, shared: &Investigation, allowed: &BTreeSet<String>) {
    let (before, after) = (original.graph(), shared.graph());
    assert!(before.edges().eq(after.edges()));
    assert!(before.findings().map(|it| &it.id).eq(after.findings().map(|it| &it.id)));
    assert!(
        before
            .nodes()
            .map(|it| (&it.id, it.status, &it.amount))
            .eq(after.nodes().map(|it| (&it.id, it.status, &it.amount)))
    );
    for (was, is) in before.nodes().zip(after.nodes()).filter(|(was, _)| markers(&was.statement()).is_subset(allowed)) {
        assert_eq!(was.statement(), is.statement());
    }
    let story = |investigation: &Investigation| -> Vec<_> {
        let verbs = |step: &history::Step| step.receipt(investigation.graph()).into_iter().map(|line| line.verb);
        history::steps(investigation)
            .iter()
            .map(|step| (step.number, step.at, verbs(step).collect::<Vec<_>>()))
            .collect()
    };
    assert_eq!(story(original), story(shared));
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn exactly_what_stands_is_shared(moves in prop::collection::vec(any::<(u8, u8, u8)>(), 1..30)) {
        let original = play(&moves);
        let (allowed, file) = (markers_to_share(&original), format::share(&original));
        prop_assert_eq!(&markers(&file), &allowed, "{}", file);
        let linked = format::backup(&link::decode(&link::encode(&original).unwrap()).unwrap());
        for document in Format::ALL.map(|format| render(&original, format)).into_iter().chain([linked]) {
            prop_assert!(markers(&document).is_subset(&allowed), "{}", document);
        }
        let shared = format::import(&file).unwrap();
        assert_spans_hold(&shared);
        assert_looks_the_same(&original, &shared, &allowed);
    }
}

#[test]
fn with_nothing_taken_back_the_file_for_sharing_is_the_backup() {
    let investigation = examples::unread();
    assert_eq!(format::share(&investigation), format::backup(&investigation));
}

#[test]
fn a_retracted_figure_cannot_be_worked_out_from_a_recorded_decision() {
    let mut person = Person::opening(&[("Rent", option("Rent")), ("or buy?", option("buy"))]);
    person.say(&[cost("Rent is £777 a month.", 0), cost("To own it is £5,000.", 1)]);
    person.act(Action::SetHorizon(Some(12)));
    person.act(Action::End(Outcome::Chose(person.id("Buy"))));
    assert!(format::share(person.investigation()).contains("9,324"));
    person.act(Action::Retract(person.id("£777")));
    let file = format::share(person.investigation());
    assert!(!file.contains("777") && !file.contains("9,324"), "{file}");
}

#[test]
fn of_words_that_two_options_quote_only_the_retracted_one_goes() {
    let mut person = Person::new(Investigation::default());
    let text = "Should we hire Tom or Ann?";
    person.send(Input::Say(text.into()));
    let item = |name| Item { span: 0..text.len(), meaning: option(name) };
    person.send(Input::File(vec![item("Tom"), item("Ann")]));
    person.act(Action::Retract(person.id("Tom")));
    assert_eq!(format::for_sharing(person.investigation()).graph().statement(), "Should we hire [taken back] or Ann?");
    assert!(!format::share(person.investigation()).contains("Tom"));
}

#[test]
fn a_retracted_node_of_a_fixture_leaves_neither_its_words_nor_its_id() {
    let mut person = Person::new(format::import(&fixture("product-launch.json")).unwrap());
    person.say(&[("Nobody knows.", FACT)]);
    person.act(Action::Retract(person.id("enterprise")));
    let file = format::share(person.investigation());
    assert!(!file.contains("enterprise") && !file.contains("contract") && file.contains("Nobody knows."), "{file}");
}

#[test]
fn the_summary_counts_what_goes_and_what_is_left_out() {
    let summary = format::sharing_summary(&examples::choice());
    assert_eq!(summary.goes[0], "4 things that you typed, with their times");
    assert_eq!(summary.left_out[..2], ["1 step that you undid", "1 answer that you took back, shown as [taken back]"]);
}
