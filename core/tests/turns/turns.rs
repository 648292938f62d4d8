//! The turn machine's bookkeeping, with a SCRIPTED reader and adviser.

use confidence_core::{
    format,
    graph::Status,
    model::ModelError,
    refusal::Refusal,
    task::{Need, Supply},
    turn::{Effect, Engine, Failure, Input, Manner, Reader},
    view::TurnView,
};
use serde_json::json;

use crate::{
    adviser::Adviser,
    scripted::{Dice, asked_in, settle},
    talk::Talk,
};

const LAUNCH: &str = include_str!("../../../fixtures/product-launch.json");

fn say(text: &str) -> Input {
    Input::Say(text.into())
}

fn launch(reader: Reader, has_adviser: bool) -> Engine {
    let mut engine = Engine::new(format::import(LAUNCH).unwrap(), Manner::Watching);
    engine.update(Input::UseReader(reader), 0).unwrap();
    engine.update(Input::UseAdviser(has_adviser), 0).unwrap();
    engine
}

#[test]
fn an_answer_is_saved_before_any_call_and_outlives_a_failure() {
    let mut engine = launch(Reader::Absent, true);
    let effects = engine.update(say("They will not sign."), 1).unwrap();
    assert_eq!(effects[0], Effect::Save);
    let (id, _) = asked_in(&effects).unwrap();
    assert_eq!(engine.update(say("They will not sign."), 2), Err(Refusal::Unread));

    engine.update(Input::Supply { id, supply: Supply::Reply(Err(ModelError::Cut)) }, 3).unwrap();
    assert!(matches!(engine.failure(), Some(Failure::Model(ModelError::Cut))));
    assert_eq!(engine.investigation().unread().unwrap().text, "They will not sign.");

    let mut dice = Dice(7);
    settle(&mut engine, Input::Retry, |need| dice.supply(need));
    assert!(engine.investigation().unread().is_none() && engine.failure().is_none());
    assert_eq!(engine.investigation().contributions().count(), 1);
}

#[test]
fn scores_that_come_after_undo_change_nothing() {
    let mut engine = launch(Reader::Ready, false);
    let (id, need) = asked_in(&engine.update(say("They will not sign."), 1).unwrap()).unwrap();
    assert!(engine.update(Input::Undo, 2).unwrap().contains(&Effect::Abort(id)));
    let log = engine.investigation().log().to_vec();
    assert_eq!(engine.update(Input::Supply { id, supply: Dice(1).supply(&need) }, 3), Ok(vec![]));
    assert_eq!(engine.investigation().log(), log);
}

#[test]
fn an_answer_that_needs_reading_waits_for_a_reader_that_is_loading() {
    for (then, is_read_by_reader) in [(Reader::Ready, true), (Reader::Absent, false)] {
        let mut engine = launch(Reader::Loading, true);
        assert_eq!(engine.update(say("They will not sign."), 1).unwrap(), [Effect::Save]);
        let (_, need) = asked_in(&engine.update(Input::UseReader(then), 2).unwrap()).unwrap();
        assert_eq!(matches!(need, Need::Scores(_)), is_read_by_reader);
    }
}

#[test]
fn a_reader_that_arrives_starts_no_work_on_a_file_that_was_only_opened() {
    assert_eq!(launch(Reader::Loading, true).update(Input::UseReader(Reader::Ready), 1), Ok(vec![]));
}

#[test]
fn a_reply_that_runs_out_of_tokens_gets_one_more_try_with_more() {
    let mut engine = launch(Reader::Absent, true);
    settle(&mut engine, say("Who knows."), |need| match need {
        Need::Reply(request) if request.max_tokens < 200 => Supply::Reply(Err(ModelError::Length)),
        need => Adviser::default().supply(&[], need),
    });
    assert!(engine.failure().is_none() && engine.investigation().unread().is_none());
}

#[test]
fn the_judgements_of_a_turn_do_not_grow_with_the_graph_and_the_receipt_says_so() {
    let turn = |count: usize| {
        let node = |n: usize| {
            let (kind, status, mark) =
                if n.is_multiple_of(2) { ("unknown", "unknown", "?") } else { ("observation", "known", ".") };
            json!({"id": format!("x{n}"), "kind": kind, "status": status, "label": format!("Site {n} is open{mark}")})
        };
        let graph = json!({"centralStatement": "Sites", "nodes": (0..count).map(node).collect::<Vec<_>>(), "edges": [], "activeUnknownNodeId": "x0"});
        let mut talk = Talk::on(&json!({"situationGraph": graph, "findings": []}).to_string(), &[]);
        (talk.say("It is.").queries, TurnView::latest(talk.engine.investigation()).unwrap())
    };
    let (small, large) = (turn(20), turn(2000));
    assert_eq!(small.0, large.0);
    assert!(large.1.receipt.iter().any(|line| line.text.contains("the closest")));
}

#[test]
fn of_a_long_paste_nothing_is_lost_and_what_was_not_read_is_not_known() {
    let sentences: Vec<_> = (1..=200).map(|n| format!("Depot {n} sent its stock report a little late.")).collect();
    let mut talk = Talk::on(LAUNCH, &[("answer", "Depot 1 ", "yes", 1.0)]);
    talk.say(&sentences.join(" "));
    assert!(sentences.iter().all(|sentence| talk.has_finding(sentence)) && talk.receipt().contains("start and end"));
    let is_hedged = |words| talk.graph().findings().find(|it| it.text.contains(words)).unwrap().hedged;
    assert_eq!(["Depot 20 ", "Depot 100 ", "Depot 200 "].map(is_hedged), [false, true, false]);
    assert!(talk.graph().nodes().all(|node| node.status != Status::Resolved));
}
