//! After any run of answers and corrections, exactly what the person left standing is shared.

use std::collections::{BTreeSet, HashMap};

use confidence_core::{
    NodeId,
    action::Action,
    export::{Format, document},
    filing::Meaning,
    format::{self, OldWordings, Shared, link},
    graph::{Change, Inquiry, Kind, Node, Origin, Outcome, Status},
    history,
    log::Investigation,
    source::Source,
    turn::Input,
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::person::{FACT, Person, cost, doubt, explanation, option};

type Plants = BTreeSet<u32>;

/// Every part of every contribution has a word and a number of its own: "Né zq12qz is £7,012,684,032."
fn planted(serial: u32) -> String {
    let digits = number(serial);
    format!("Né zq{serial}qz is £7,{},{},{}.", &digits[1..4], &digits[4..7], &digits[7..])
}

/// No sum of two of these is a third.
fn number(serial: u32) -> String {
    format!("7{serial:03}{:06}", u64::from(serial).pow(3) * 7919 % 1_000_000)
}

fn words_in(text: &str) -> Plants {
    text.to_lowercase().split("zq").skip(1).filter_map(|rest| rest.split_once("qz")?.0.parse().ok()).collect()
}

fn numbers_in(text: &str) -> Plants {
    let text = text.replace(',', "");
    let numbers = text.split(|letter: char| !letter.is_ascii_digit());
    numbers.filter_map(|it| it.get(1..4)?.parse().ok().filter(|serial| number(*serial) == it)).collect()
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

/// Stands in for a model that works the word and the number of some node into a suggestion, in a spelling of its own.
fn suggestion(id: &str, kind: Kind, seen: &Node) -> Change {
    let text = |own: String| {
        let echo = |serial| format!("{} for {own} as ZQ{serial}QZ of {own} and ", number(serial));
        format!("Could {own} be {}this?", words_in(&seen.statement()).into_iter().map(echo).collect::<String>())
    };
    let status = if kind == Kind::Unknown { Status::Unknown } else { Status::Provisional };
    let node = Node::new(id.into(), kind, status, text(id.into()));
    Change::add(Node {
        origin: Origin::Engine,
        description: text(format!("{id}d")),
        check: Some(text(format!("{id}c"))),
        ..node
    })
}

/// Returns the investigation, and the step of each edit with the plants that the person wrote over.
fn play(moves: &[(u8, u8, u8)]) -> (Investigation, HashMap<u32, Plants>) {
    let (mut serial, mut edits) = (0, HashMap::new());
    let mut words = || {
        serial += 1;
        planted(serial)
    };
    let (first, second, third) = (words(), words(), words());
    let mut person = Person::opening(&[(&first, FACT), (&second, option(&second)), doubt(&third)]);
    for (place, &(what, which, how)) in moves.iter().enumerate() {
        let nodes: Vec<_> = person.graph().nodes().cloned().collect();
        let node = &nodes[usize::from(which) % nodes.len()];
        let said: Vec<_> = person.investigation().contributions().map(|said| said.id.clone()).collect();
        let contribution = said[usize::from(which) % said.len()].clone();
        let choices = person.engine.assessment().question.iter().flat_map(|question| question.choices.clone());
        let choice = choices.cycle().nth(how.into()).map(|choice| choice.action);
        let parts = [part(how, &words(), node), part(which, &words(), node)];
        let parts = parts.each_ref().map(|(words, meaning)| (words.as_str(), meaning.clone()));
        let input = match what % 20 {
            0..5 => {
                _ = person.try_say(&parts);
                continue;
            }
            5 => {
                _ = person.try_file(|text| Input::Revise { contribution, text }, &parts);
                continue;
            }
            6 => {
                person.narrate();
                continue;
            }
            7 | 8 => {
                let kind = if how < 128 { Kind::Unknown } else { Kind::Explanation };
                person.suggest(vec![suggestion(&format!("s{place}"), kind, node)]);
                continue;
            }
            9..12 => {
                if person.try_send(Input::Act(Action::Edit { node: node.id.clone(), text: words() })).is_ok() {
                    let is_answer = node.kind == Kind::Unknown && person.graph().is_evidence(node);
                    let old = node.value.as_ref().filter(|_| is_answer).unwrap_or(&node.label);
                    let theirs = node.sources.iter().flat_map(|source| words_in(&source.quote)).collect();
                    edits.insert(history::last_step(person.investigation()).unwrap().number, &words_in(old) & &theirs);
                }
                continue;
            }
            12 | 13 => Input::Act(Action::Retract(node.id.clone())),
            14 => Input::Act(Action::RetractAnswer(contribution)),
            15 if node.kind == Kind::Option && how < 128 => Input::Act(Action::CostsNothing(node.id.clone())),
            15 if node.kind == Kind::Option => Input::Act(Action::End(Outcome::Chose(node.id.clone()))),
            15 => Input::Act(Action::End(Outcome::NotEstablished)),
            16 => Input::Act(choice.unwrap_or(Action::Resume(Inquiry::Choice))),
            17 => Input::Act(Action::Ask(node.id.clone())),
            18 if history::steps(person.investigation()).len() > 1 => Input::Undo,
            _ => Input::Redo,
        };
        // Many random moves are refused, which changes nothing.
        _ = person.try_send(input);
    }
    (person.investigation().clone(), edits)
}

fn changes(investigation: &Investigation) -> impl Iterator<Item = &Change> {
    investigation.entries().filter_map(|entry| entry.batch()).flat_map(|batch| &batch.changes)
}

fn versions(investigation: &Investigation) -> impl Iterator<Item = &Node> {
    changes(investigation).filter_map(Change::written)
}

/// The plants that were typed and still count, less those on any card that was taken back.
fn not_taken_back(investigation: &Investigation) -> Plants {
    let graph = investigation.graph();
    let gone = versions(investigation).filter(|node| graph.node(&node.id).unwrap().status == Status::Retracted);
    let gone: Plants = gone.flat_map(|node| &node.sources).flat_map(|source| words_in(&source.quote)).collect();
    let said = investigation.contributions().filter(|said| !graph.is_retracted(&said.id));
    &said.flat_map(|said| words_in(&said.text)).collect::<Plants>() - &gone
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

fn assert_looks_the_same(original: &Investigation, shared: &Investigation, standing: &Plants) {
    let (before, after) = (original.graph(), shared.graph());
    let ids: HashMap<_, _> = before.nodes().zip(after.nodes()).map(|(was, is)| (&was.id, &is.id)).collect();
    assert!(before.edges().map(|it| (ids[&it.from], ids[&it.to])).eq(after.edges().map(|it| (&it.from, &it.to))));
    assert!(before.findings().map(|it| &it.id).eq(after.findings().map(|it| &it.id)));
    assert!(before.nodes().map(|it| (it.kind, it.status)).eq(after.nodes().map(|it| (it.kind, it.status))));
    for (was, is) in before.nodes().zip(after.nodes()) {
        let unplaced = |node: &Node| {
            let sources = node.sources.iter().map(|source| Source { start: None, ..source.clone() }).collect();
            Node { id: NodeId::default(), sources, ..node.clone() }
        };
        let told = serde_json::to_string(was).unwrap();
        if (&words_in(&told) | &numbers_in(&told)).is_subset(standing) {
            assert_eq!(unplaced(was), unplaced(is));
        }
        assert!(was.amount == is.amount || !was.is_live());
    }
    let endings = |it: &Investigation| -> Vec<_> { it.graph().endings().iter().map(|it| it.outcome.name()).collect() };
    assert_eq!(endings(original), endings(shared));
    let story = |investigation: &Investigation| -> Vec<_> {
        let lines = |step: &history::Step| step.receipt(investigation.graph()).len();
        history::steps(investigation).iter().map(|step| (step.number, step.at, lines(step))).collect()
    };
    assert_eq!(story(original), story(shared));
}

/// Checks everything that is made from `shared`.
fn assert_shares(original: &Investigation, shared: &Shared, standing: &Plants) {
    // A figure or a question can outlive the words around it. Its sum is on show, and so is shared.
    let sums = original.graph().nodes().filter(|node| node.is_live()).filter_map(|node| node.amount.as_ref());
    let numbers = standing | &sums.flat_map(|sum| numbers_in(&sum.to_string())).collect();
    let file = document(shared, Format::Json);
    let linked = format::backup(&link::decode(&link::encode(shared).unwrap()).unwrap());
    for whole in [&file, &linked] {
        assert_eq!((&words_in(whole), &numbers_in(whole)), (standing, &numbers), "{whole}");
    }
    for text in Format::ALL.map(|format| document(shared, format)).into_iter().chain([shared.file_stem()]) {
        assert!(words_in(&text).is_subset(standing) && numbers_in(&text).is_subset(&numbers), "{text}");
    }
    let opened = format::import(&file).unwrap();
    assert_spans_hold(&opened);
    assert_looks_the_same(original, &opened, standing);
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn exactly_what_stands_is_shared(moves in prop::collection::vec(any::<(u8, u8, u8)>(), 1..30)) {
        let (original, edits) = play(&moves);
        let kept = not_taken_back(&original);
        let steps = history::steps(&original);
        let edited_out = steps.iter().filter_map(|step| edits.get(&step.number)).flatten().copied().collect();
        assert_shares(&original, &Shared::of(&original, OldWordings::LeftOut), &(&kept - &edited_out));
        assert_shares(&original, &Shared::of(&original, OldWordings::Included), &kept);
        let typed: Plants = original.contributions().flat_map(|said| words_in(&said.text)).collect();
        prop_assert!(typed.is_subset(&words_in(&format::backup(&original))));
    }
}
