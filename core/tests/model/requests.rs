use std::time::Duration;

use confidence_core::model::{Call, Message, ModelError, Reply, Request, Scope, Speaker, recording::Recording};
use serde_json::{Value, json};

use crate::wire::{Script, Wire, end, line, written};

const FIELDS: &str = r#"{"properties":{"why":{},"answer":{}}}"#;
const IN_ORDER: &str = r#"{"why":"Scripted reason","answer":"Scripted"}"#;
const SORTED: &str = r#"{"answer":"Scripted","why":"Scripted reason"}"#;

fn request(content: &str) -> Request {
    let messages = vec![Message { role: Speaker::User, content: content.into() }];
    Request { messages, schema: serde_json::from_str(FIELDS).unwrap(), max_tokens: 40, may_think: true }
}

fn ask(wire: &mut Wire) -> Result<String, ModelError> {
    wire.call(&request("Is it?")).map(|reply| reply.text)
}

fn usual(_: &Value) -> String {
    written(IN_ORDER)
}

fn sent(wire: &Wire, pointer: &str) -> Value {
    wire.sent.iter().map(|body| body.pointer(pointer).cloned()).collect()
}

#[test]
fn ollama_may_not_cut_the_prompt_and_the_reply_is_capped() {
    let mut wire = Wire::ollama(json!({}), usual);
    ask(&mut wire).unwrap();
    let expected = json!({
        "model": "scripted", "messages": [{ "role": "user", "content": "Is it?" }], "stream": true,
        "options": { "temperature": 0, "seed": 7, "num_ctx": 4096, "num_predict": 40 },
        "think": false, "truncate": false, "shift": false, "keep_alive": "1h", "format": request("").schema,
    });
    assert_eq!(wire.sent, [expected]);
    assert_eq!(wire.sent[0]["format"].to_string(), FIELDS);
}

#[test]
fn another_server_gets_the_schema_in_order_and_the_same_cap() {
    let mut wire = Wire::listing(json!({ "data": [{ "id": "scripted" }] }), usual);
    ask(&mut wire).unwrap();
    assert_eq!(wire.sent[0]["response_format"]["json_schema"]["schema"].to_string(), FIELDS);
    assert_eq!(wire.sent[0]["max_tokens"], 40);
}

#[test]
fn a_model_that_cannot_be_held_to_a_schema_is_shown_it_from_then_on() {
    fn unless_held(body: &Value, held: String) -> String {
        if body.get("format").is_some() { held } else { written(format!("```json\n{IN_ORDER}\n```")) }
    }
    let scripts: [Script; 5] = [
        |body| unless_held(body, end("stop")),
        |body| unless_held(body, r#"{"error":"structured output is unavailable"}"#.into()),
        |body| unless_held(body, written("Sure, here it is.")),
        |body| unless_held(body, written(r#"{"reply":"Of its own making"}"#)),
        |body| unless_held(body, line("<think>Well") + &end("length")),
    ];
    for script in scripts {
        let mut wire = Wire::ollama(json!({}), script);
        assert_eq!([ask(&mut wire).unwrap(), ask(&mut wire).unwrap()], [IN_ORDER; 2]);
        assert_eq!(sent(&wire, "/options/num_predict"), json!([40, 1540, 1540]));
        assert!(wire.sent[2]["messages"][0]["content"].as_str().unwrap().ends_with(FIELDS));
    }
}

#[test]
fn a_way_that_brings_no_reply_is_not_kept_and_the_first_cause_is_named() {
    let mut wire = Wire::ollama(json!({}), |body| match body.get("format") {
        Some(_) => line("<think>Well") + &end("length"),
        None => written("Sure!"),
    });
    assert_eq!(ask(&mut wire), Err(ModelError::OnlyThinking));
    wire.script = usual;
    ask(&mut wire).unwrap();
    assert_eq!(sent(&wire, "/options/num_predict"), json!([40, 1540, 40]));
}

#[test]
fn a_server_that_sorts_keys_is_sent_the_fields_as_a_list_with_the_same_prompt() {
    let mut wire =
        Wire::ollama(json!({}), |body| written(if body["format"]["allOf"].is_array() { IN_ORDER } else { SORTED }));
    assert_eq!([ask(&mut wire).unwrap(), ask(&mut wire).unwrap()], [IN_ORDER; 2]);
    assert_eq!(sent(&wire, "/format/allOf/0/required/0"), json!([null, "why", "why"]));
    assert_eq!(wire.sent[0]["messages"], wire.sent[2]["messages"]);
}

#[test]
fn where_a_list_does_not_help_the_sorted_reply_serves_and_is_not_asked_for_twice_again() {
    let scripts: [Script; 2] = [
        |_| written(SORTED),
        |body| if body["format"]["allOf"].is_array() { r#"{"error":"bad schema"}"#.into() } else { written(SORTED) },
    ];
    for script in scripts {
        let mut wire = Wire::ollama(json!({}), script);
        assert_eq!([ask(&mut wire).unwrap(), ask(&mut wire).unwrap()], [SORTED; 2]);
        assert_eq!(sent(&wire, "/format/allOf/0/required/0"), json!([null, "why", null]));
    }
}

#[test]
fn a_thinking_model_thinks_over_ideas_once_it_is_seen_to_be_quick() {
    for (tokens_a_second, thinks) in [(5, false), (50, true)] {
        let listed = json!({ "capabilities": ["completion", "thinking"] });
        let mut wire = Wire { tokens_a_second, ..Wire::ollama(listed, usual) };
        for may_think in [true, true, false] {
            wire.call(&Request { may_think, ..request("Is it?") }).unwrap();
        }
        assert_eq!(sent(&wire, "/think"), json!([false, thinks, false]));
        assert_eq!(wire.sent[1]["options"]["num_predict"], if thinks { 1540 } else { 40 });
    }
}

#[test]
fn a_model_that_overruns_its_budget_answers_without_thinking_from_then_on() {
    let script: Script = |body| if body["think"] == true { line("<think>Hm") + &end("length") } else { usual(body) };
    let listed = json!({ "capabilities": ["completion", "thinking"] });
    let mut wire = Wire { tokens_a_second: 50, ..Wire::ollama(listed, script) };
    assert!((0..3).all(|_| ask(&mut wire).is_ok()));
    assert_eq!(sent(&wire, "/think"), json!([false, true, false, false]));
    assert!(wire.sent.iter().all(|body| body.get("format").is_some()));
}

#[test]
fn a_large_model_has_more_context_from_the_start_and_more_ideas_once_it_is_seen_to_be_quick() {
    for (size, tokens_a_second, context, ideas) in [("2.5B", 50, 4096, 5), ("8.2B", 5, 8192, 5), ("8.2B", 50, 8192, 7)]
    {
        let mut wire =
            Wire { tokens_a_second, ..Wire::ollama(json!({ "details": { "parameter_size": size } }), usual) };
        assert_eq!(wire.server.profile.scope(), Scope { context, ideas: 5 });
        assert!((0..2).all(|_| ask(&mut wire).is_ok()));
        assert_eq!(wire.server.profile.scope(), Scope { context, ideas });
        assert_eq!(sent(&wire, "/options/num_ctx"), json!([context, context]));
    }
}

#[test]
fn another_server_is_never_assumed_to_have_more_context_than_it_lists() {
    for (listed, context) in [(json!(null), 4096), (json!(4096), 4096), (json!(32768), 8192)] {
        let model = json!({ "id": "scripted", "meta": { "n_params": 8_000_000_000_u64, "n_ctx": listed } });
        assert_eq!(Wire::listing(json!({ "data": [model] }), usual).server.profile.scope().context, context);
    }
}

#[test]
fn a_silence_is_unusual_sooner_in_mid_reply_and_later_on_a_server_that_has_been_slow_to_start() {
    let (mut server, request) = (Wire::ollama(json!({}), usual).server, request("Is it?"));
    let mut call = Call::new(&server, &request);
    assert_eq!(call.usual_silence().as_secs(), 60);
    call.heard(1, Duration::from_secs(100));
    assert_eq!(call.usual_silence().as_secs(), 20);
    server.profile = call.profile();
    assert_eq!(Call::new(&server, &request).usual_silence().as_secs(), 200);
}

#[test]
fn a_recording_replays_by_request_and_notices_a_changed_prompt() {
    let reply = Reply { text: IN_ORDER.into() };
    let mut recording = Recording::new("m".into(), Scope::WIDEST);
    recording.record(&request("Is it?"), reply.clone());
    let saved: Recording = serde_json::from_str(&serde_json::to_string(&recording).unwrap()).unwrap();
    assert_eq!((saved.scope, saved.replay(&request("Is it?"))), (Scope::WIDEST, Ok(reply)));
    for changed in [request("Is it so?"), Request { schema: json!({}), ..request("Is it?") }] {
        assert!(matches!(saved.replay(&changed), Err(ModelError::NotRecorded(_))));
    }
}
