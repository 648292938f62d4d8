//! After any run of answers and corrections, exactly what the person left standing is shared.

use std::collections::{BTreeSet, HashMap};

use confidence_core::{
    NodeId,
    action::Action,
    derive::Assessment,
    export::{Format, document},
    filing::Meaning,
    format::{self, OldWordings, Shared, link},
    graph::{Aim, Change, Inquiry, Kind, Node, Origin, Outcome, Polarity, Status},
    history,
    log::Investigation,
    source::Source,
    turn::Input,
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::person::{FACT, Person, cost, doubt, explanation, filing, option};

/// Every part of every contribution has a word and a number of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Plant {
    Word(u32),
    Number(u32),
}

type Plants = BTreeSet<Plant>;

/// "Né zq11qz £7,011,540,189.", or with a number that is no sum: "Né zq12qz X7012684032."
fn planted(serial: u32) -> String {
    let digits = number(serial);
    let sum = format!("£7,{},{},{}", &digits[1..4], &digits[4..7], &digits[7..]);
    format!("Né zq{serial}qz {}.", if serial.is_multiple_of(3) { format!("X{digits}") } else { sum })
}

/// No sum of two of these is a third.
fn number(serial: u32) -> String {
    format!("7{serial:03}{:06}", u64::from(serial).pow(3) * 7919 % 1_000_000)
}

fn plants(text: &str) -> Plants {
    let text = text.to_lowercase().replace(',', "");
    let words = text.split("zq").skip(1).filter_map(|rest| rest.split_once("qz")?.0.parse().ok());
    let numbers = text.split(|letter: char| !letter.is_ascii_digit());
    let numbers = numbers.filter_map(|it| it.get(1..4)?.parse().ok().filter(|serial| number(*serial) == it));
    words.map(Plant::Word).chain(numbers.map(Plant::Number)).collect()
}

fn quoted_by(node: &Node) -> Plants {
    node.sources.iter().flat_map(|source| plants(&source.quote)).collect()
}

fn part(kind: u8, words: &str, node: &Node) -> (String, Meaning) {
    let meaning = match kind % 8 {
        0 => FACT,
        1 => option(words),
        2 => doubt(words).1,
        3 => explanation(words).1,
        4 | 5 if words.contains('£') => cost(words, usize::from(kind % 2)).1,
        6 if node.is_open() => Meaning::Settles { unknown: node.id.clone(), polarity: None, sure: kind < 128 },
        _ if node.is_evidence() => Meaning::Conflicts { earlier: node.id.clone(), sure: kind < 128 },
        _ => Meaning::Goal,
    };
    (words.to_owned(), meaning)
}

/// Stands in for a model that works the words and numbers of some node into a suggestion, in spellings of its own.
fn suggestion(id: &str, kind: Kind, seen: &Node) -> Change {
    let text = |own: String| {
        let echo = |plant| match plant {
            Plant::Word(serial) => format!("ZQ{serial}QZ of {own} and "),
            Plant::Number(serial) => format!("{} of {own} and ", number(serial)),
        };
        format!("Could {own} be {}this?", plants(&seen.statement()).into_iter().map(echo).collect::<String>())
    };
    let status = if kind == Kind::Unknown { Status::Unknown } else { Status::Provisional };
    let (description, check) = (text(format!("{id}d")), Some(text(format!("{id}c"))));
    Change::add(Node {
        origin: Origin::Engine,
        description,
        check,
        ..Node::new(id.into(), kind, status, text(id.into()))
    })
}

/// A card that was edited or taken back, and the words on it that the person did away with.
type Struck = (Node, String);

/// Returns the investigation, and what each edit wrote over, by its step.
fn play(start: u8, moves: &[(u8, u8, u8)]) -> (Investigation, HashMap<u32, Struck>) {
    let (mut serial, mut edits) = (0, HashMap::new());
    let mut words = || {
        serial += 1;
        planted(serial)
    };
    let mut person = Person::new(Investigation::default());
    person.send(Input::Say([words(), words(), words()].join(" ")));
    person.act(Action::SetAim(if start.is_multiple_of(2) { Aim::Cause } else { Aim::Choice }));
    for (place, &(what, which, how)) in moves.iter().enumerate() {
        let nodes: Vec<_> = person.graph().nodes().cloned().collect();
        let node = &nodes[usize::from(which) % nodes.len()];
        let said: Vec<_> = person.investigation().contributions().map(|said| said.id.clone()).collect();
        let contribution = said[usize::from(which) % said.len()].clone();
        let question = person.engine.assessment().question.iter();
        let choice = question.flat_map(|it| it.choices.iter().chain(&it.ways_out)).cycle().nth(how.into());
        let parts = [part(how, &words(), node), part(which, &words(), node)];
        let (text, items) = filing(&parts.each_ref().map(|(words, meaning)| (words.as_str(), meaning.clone())));
        let input = match what % 28 {
            0..4 => Input::Say(text),
            4..7 => Input::Volunteer(text),
            7 => Input::Revise { contribution, text },
            8..12 => Input::Act(choice.map_or(Action::Resume(Inquiry::Choice), |choice| choice.action.clone())),
            12..15 => Input::Act(Action::Edit { node: node.id.clone(), text: words() }),
            15..18 => Input::Act(Action::Retract(node.id.clone())),
            18 => Input::Act(Action::RetractAnswer(contribution)),
            19 | 20 if node.kind == Kind::Explanation => {
                let result = if how < 128 { Polarity::Yes } else { Polarity::No };
                Input::Act(Action::Report { explanation: node.id.clone(), result })
            }
            19 if node.kind == Kind::Option => Input::Act(Action::CostsNothing(node.id.clone())),
            20 if node.kind == Kind::Option => Input::Act(Action::End(Outcome::Chose(node.id.clone()))),
            19 => Input::Act(Action::GiveReason(words())),
            20 => Input::Act(Action::End(Outcome::NotEstablished)),
            21 => Input::Act(Action::Ask(node.id.clone())),
            22 if history::steps(person.investigation()).len() > 1 => Input::Undo,
            22 | 23 => Input::Redo,
            24 => {
                person.narrate();
                continue;
            }
            25 if node.origin == Origin::Engine && node.status == Status::Provisional => {
                person.suggest(vec![Change::update(node, |node| node.status = Status::Withdrawn)]);
                continue;
            }
            _ => {
                let kind = if how < 128 { Kind::Unknown } else { Kind::Explanation };
                person.suggest(vec![suggestion(&format!("s{place}"), kind, node)]);
                continue;
            }
        };
        let is_edit = matches!(input, Input::Act(Action::Edit { .. }));
        // Many random moves are refused, which changes nothing.
        if person.try_send(input).is_ok() && is_edit {
            let is_reworded = person.graph().label(&node.id) != node.label;
            let old = if is_reworded { node.label.clone() } else { node.value.clone().unwrap() };
            edits.insert(history::last_step(person.investigation()).unwrap().number, (node.clone(), old));
        }
        if person.investigation().unread().is_some() && person.try_send(Input::File(items)).is_err() {
            person.send(Input::Undo);
        }
    }
    (person.investigation().clone(), edits)
}

fn changes(investigation: &Investigation) -> impl Iterator<Item = &Change> {
    investigation.entries().filter_map(|entry| entry.batch()).flat_map(|batch| &batch.changes)
}

fn versions(investigation: &Investigation) -> impl Iterator<Item = &Node> {
    changes(investigation).filter_map(Change::written)
}

/// The plants that must be shared, and those that may be. Between them lie the words that a struck card quoted and did
/// not show, and those that a standing card has as its sum, or has picked out of a longer text.
fn bounds<'a>(investigation: &Investigation, edits: impl Iterator<Item = &'a Struck>) -> (Plants, Plants) {
    let graph = investigation.graph();
    let said = investigation.contributions().filter(|said| !graph.is_retracted(&said.id));
    let mut must: Plants = said.flat_map(|said| plants(&said.text)).collect();
    let mut may = must.clone();
    let gone = versions(investigation).filter(|node| graph.node(&node.id).unwrap().status == Status::Retracted);
    for (node, words) in gone.map(|node| (node.clone(), node.statement())).chain(edits.cloned()) {
        must = &must - &quoted_by(&node);
        let shown = &plants(&words) & &quoted_by(&node);
        let standing = graph.nodes().filter(|it| it.is_live() && it.origin == Origin::Person);
        let held = standing.flat_map(|it| match &it.amount {
            _ if plants(&it.label).len() < shown.len() => quoted_by(it),
            Some(sum) => plants(&sum.to_string()),
            None => Plants::new(),
        });
        may = &may - &(&shown - &held.collect());
    }
    let sums = graph.nodes().filter(|it| it.is_live() && it.kind != Kind::Unknown).filter_map(|it| it.amount.as_ref());
    (must, &may | &sums.flat_map(|sum| plants(&sum.to_string())).collect())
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
        let is_untouched = plants(&serde_json::to_string(was).unwrap()).is_subset(standing);
        // What code wrote can also quote a suggestion, or hold a sum of figures.
        if is_untouched && was.asks.is_none() && !(was.origin == Origin::Person && was.sources.is_empty()) {
            assert_eq!(unplaced(was), unplaced(is));
        }
        assert!(was.amount == is.amount || !was.is_live() || was.kind == Kind::Unknown);
    }
    let endings = |it: &Investigation| -> Vec<_> { it.graph().endings().iter().map(|it| it.outcome.name()).collect() };
    assert_eq!(endings(original), endings(shared));
    let undercut = |it: Assessment| (it.rivals.undercut, it.decision.is_some_and(|it| it.undercut));
    assert_eq!(undercut(Assessment::of(before)), undercut(Assessment::of(after)));
    let story = |it: &Investigation| -> Vec<_> {
        history::steps(it).iter().map(|step| (step.number, step.at, step.said().map(|said| said.id.clone()))).collect()
    };
    assert_eq!(story(original), story(shared));
}

/// Checks the file for sharing, and returns it.
fn checked_file(original: &Investigation, shared: &Shared, (must, may): &(Plants, Plants)) -> String {
    let file = document(shared, Format::Json);
    let (lost, leaked) = (must - &plants(&file), &plants(&file) - may);
    assert!(lost.is_empty() && leaked.is_empty(), "lost {lost:?} and leaked {leaked:?} in {file}");
    let opened = format::import(&file).unwrap();
    assert_spans_hold(&opened);
    assert_looks_the_same(original, &opened, must);
    file
}

proptest! {
    #![proptest_config(Config { cases: 50, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn exactly_what_stands_is_shared(start: u8, moves in prop::collection::vec(any::<(u8, u8, u8)>(), 1..30)) {
        let (original, edits) = play(start, &moves);
        let steps = history::steps(&original);
        let shared = Shared::of(&original, OldWordings::LeftOut);
        let file = checked_file(&original, &shared, &bounds(&original, steps.iter().filter_map(|it| edits.get(&it.number))));
        let linked = format::backup(&link::decode(&link::encode(&shared).unwrap()).unwrap());
        prop_assert_eq!(plants(&linked), plants(&file));
        for text in Format::ALL.map(|format| document(&shared, format)).into_iter().chain([shared.file_stem()]) {
            prop_assert!(plants(&text).is_subset(&plants(&file)), "{}", text);
        }

        checked_file(&original, &Shared::of(&original, OldWordings::Included), &bounds(&original, [].iter()));
        let typed: Plants = original.contributions().flat_map(|said| plants(&said.text)).collect();
        prop_assert!(typed.is_subset(&plants(&format::backup(&original))));
    }
}
