use confidence_core::{
    graph::Status,
    model::{Expect, ModelError, Reply, Request},
    refusal::Refusal,
    turn::{Effect, Failure, Input},
    view::TurnView,
};
use serde_json::json;

use crate::scripted::{Dice, call_in, engine_on, settle};

const LAUNCH: &str = include_str!("../../../fixtures/product-launch.json");

fn say(text: &str) -> Input {
    Input::Say(text.into())
}

#[test]
fn an_answer_is_saved_before_any_call_and_outlives_a_failure() {
    let mut engine = engine_on(LAUNCH);
    let effects = engine.update(say("They will not sign."), 1).unwrap();
    assert_eq!(effects[0], Effect::Save);
    let (id, _) = call_in(&effects).unwrap();
    assert_eq!(engine.update(say("They will not sign."), 2), Err(Refusal::Unread));

    engine.update(Input::Reply { id, result: Err(ModelError::Cut) }, 3).unwrap();
    assert!(matches!(engine.failure(), Some(Failure::Model(ModelError::Cut))));
    assert_eq!(engine.investigation().unread().unwrap().text, "They will not sign.");

    let mut dice = Dice(7);
    settle(&mut engine, Input::Retry, |request| dice.reply(request));
    assert!(engine.investigation().unread().is_none() && engine.failure().is_none());
    assert_eq!(engine.investigation().contributions().count(), 1);
}

#[test]
fn a_reply_that_comes_after_undo_changes_nothing() {
    let mut engine = engine_on(LAUNCH);
    let (id, request) = call_in(&engine.update(say("They will not sign."), 1).unwrap()).unwrap();
    assert!(engine.update(Input::Undo, 2).unwrap().contains(&Effect::Abort(id)));
    let log = engine.investigation().log().to_vec();
    assert_eq!(engine.update(Input::Reply { id, result: Ok(Dice(1).reply(&request)) }, 3), Ok(vec![]));
    assert_eq!(engine.investigation().log(), log);
}

/// Says yes to everything, and gives no log probabilities.
fn yes_man(request: &Request) -> Reply {
    match &request.expect {
        Expect::Token => Reply { text: "Yes".into(), ..Reply::default() },
        Expect::Json { schema, .. } => match schema.pointer("/properties/answer/enum/0") {
            Some(first) => Reply { text: json!({"answer": first}).to_string(), ..Reply::default() },
            None => Dice(3).reply(request),
        },
    }
}

#[test]
fn a_model_that_cannot_tell_costs_a_confirmation_and_closes_nothing() {
    let mut engine = engine_on(LAUNCH);
    let requests = settle(&mut engine, say("Who knows."), yes_man);
    assert!(engine.investigation().graph().nodes().all(|node| node.status != Status::Resolved));
    assert_eq!(TurnView::latest(engine.investigation()).unwrap().to_confirm, ["n_enterprise_customer_signing".into()]);
    assert_eq!(requests.iter().filter(|request| request.expect == Expect::Token).count(), 1);
}

#[test]
fn a_typed_yes_to_a_confirmation_is_filed_along_with_what_else_it_says() {
    let mut engine = engine_on(LAUNCH);
    settle(&mut engine, say("They will not sign."), yes_man);
    settle(&mut engine, say("Yes. The office is in Leeds."), yes_man);
    let graph = engine.investigation().graph();
    assert_eq!(graph.node(&"n_enterprise_customer_signing".into()).unwrap().status, Status::Resolved);
    assert!(graph.findings().any(|finding| finding.text.contains("Leeds")));
}

#[test]
fn a_reply_that_runs_out_of_tokens_gets_one_more_try_with_more() {
    let mut engine = engine_on(LAUNCH);
    let mut effects = engine.update(say("Who knows."), 0).unwrap();
    while let Some((id, request)) = call_in(&effects) {
        let is_cramped = matches!(request.expect, Expect::Json { max_tokens: ..200, .. });
        let result = if is_cramped { Err(ModelError::Length) } else { Ok(yes_man(&request)) };
        effects = engine.update(Input::Reply { id, result }, 0).unwrap();
    }
    assert!(engine.failure().is_none() && engine.investigation().unread().is_none());
}

#[test]
fn a_doubt_that_the_model_cannot_word_does_not_leave_the_answer_unread() {
    let mut garbled = 0;
    for seed in 1..=40 {
        let (mut engine, mut dice) = (engine_on(LAUNCH), Dice(seed));
        settle(&mut engine, say("They will not sign. Is our licence still good?"), |request| {
            if request.messages.last().unwrap().content.contains("\nDoubt: ") {
                garbled += 1;
                return Reply { text: "{\"question\": \"Is\n".into(), ..Reply::default() };
            }
            dice.reply(request)
        });
        assert!(engine.investigation().unread().is_none(), "seed {seed}");
    }
    assert!(garbled > 0);
}

#[test]
fn the_calls_of_a_turn_do_not_grow_with_the_graph_and_the_receipt_says_so() {
    let turn = |count: usize| {
        let node = |n: usize| match n % 2 {
            0 => {
                json!({"id": format!("x{n}"), "kind": "unknown", "status": "unknown", "label": format!("Is site {n} open?")})
            }
            _ => {
                json!({"id": format!("x{n}"), "kind": "observation", "status": "known", "label": format!("Site {n} is shut")})
            }
        };
        let graph = json!({"centralStatement": "Sites", "nodes": (0..count).map(node).collect::<Vec<_>>(), "edges": [], "activeUnknownNodeId": "x0"});
        let mut engine = engine_on(&json!({"situationGraph": graph, "findings": []}).to_string());
        settle(&mut engine, say("It is."), yes_man);
        TurnView::latest(engine.investigation()).unwrap()
    };
    let (small, large) = (turn(20), turn(2000));
    assert_eq!(small.calls, large.calls);
    assert!(large.receipt.iter().any(|line| line.text.contains("not all of them")));
}

#[test]
fn a_long_paste_is_read_in_parts_and_none_of_it_is_cut() {
    let sentences: Vec<_> =
        (1..=60).map(|n| format!("Depot {n} sent its stock report a little late this week.")).collect();
    let mut engine = engine_on(LAUNCH);
    let requests = settle(&mut engine, say(&sentences.join(" ")), yes_man);
    let prompts: Vec<_> = requests.iter().map(|request| &request.messages.last().unwrap().content).collect();
    assert!(prompts.iter().all(|prompt| prompt.len() < 2000));
    assert!(sentences.iter().all(|sentence| prompts.iter().any(|prompt| prompt.contains(sentence))));
    assert!(engine.investigation().unread().is_none());
}
