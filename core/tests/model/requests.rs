use confidence_core::model::{
    Address, CONTEXT_TOKENS, Expect, Kind, Message, ModelError, Reply, Request, Server, Speaker, recording::Recording,
};
use serde_json::{Value, json};

fn request(content: &str, expect: Expect) -> Request {
    Request { messages: vec![Message { role: Speaker::User, content: content.into() }], expect }
}

fn schema() -> Expect {
    Expect::Json { schema: json!({ "properties": { "why": {}, "answer": {} } }), max_tokens: 40 }
}

fn server(kind: Kind) -> Server {
    Server::new(kind, Address::default(), "m".into())
}

fn body(server: &Server, expect: Expect) -> Value {
    serde_json::from_str(&server.body(&request("Is it?", expect))).unwrap()
}

#[test]
fn ollama_is_asked_for_one_unpenalised_token_and_may_not_cut_the_prompt() {
    let options = json!({
        "temperature": 0, "seed": 7, "num_ctx": CONTEXT_TOKENS, "num_predict": 1,
        "repeat_penalty": 1, "presence_penalty": 0, "frequency_penalty": 0,
    });
    let expected = json!({
        "model": "m", "messages": [{ "role": "user", "content": "Is it?" }], "stream": true, "options": options,
        "think": false, "truncate": false, "shift": false, "keep_alive": "1h", "logprobs": true, "top_logprobs": 20,
    });
    assert_eq!(body(&server(Kind::Ollama), Expect::Token), expected);
}

#[test]
fn a_schema_keeps_the_order_of_its_fields_and_the_reply_is_capped() {
    let (ollama, other) = (body(&server(Kind::Ollama), schema()), body(&server(Kind::OpenAi), schema()));
    for sent in [&ollama["format"], &other["response_format"]["json_schema"]["schema"]] {
        assert_eq!(sent.to_string(), r#"{"properties":{"why":{},"answer":{}}}"#);
    }
    assert_eq!([&ollama["options"]["num_predict"], &other["max_tokens"]], [40, 40]);
    assert_eq!(ollama["options"]["num_ctx"], CONTEXT_TOKENS);
}

#[test]
fn a_server_that_rejects_log_probabilities_is_asked_once_more_without_them() {
    let server = server(Kind::OpenAi);
    assert_eq!(server.adapted(&ModelError::Server("out of memory".into())), None);
    let rejection = ModelError::from_response(400, br#"{"error":{"message":"top_logprobs is not supported"}}"#);
    let server = server.adapted(&rejection).unwrap();
    assert!(!body(&server, Expect::Token).to_string().contains("logprobs"));
    assert_eq!(server.adapted(&rejection), None);
}

#[test]
fn a_model_that_cannot_be_held_to_a_schema_is_shown_it_and_given_room_to_think() {
    for error in [ModelError::IgnoresSchema, ModelError::OnlyThinking] {
        let server = server(Kind::Ollama).adapted(&error).unwrap();
        let sent = body(&server, schema());
        assert_eq!((sent.get("format"), &sent["options"]["num_predict"]), (None, &json!(1540)));
        assert!(sent["messages"][0]["content"].as_str().unwrap().ends_with(r#"{"properties":{"why":{},"answer":{}}}"#));
        assert_eq!(server.adapted(&error), None);
    }
}

#[test]
fn a_recording_replays_by_request_and_notices_a_changed_prompt() {
    let reply = Reply { text: "Yes".into(), alternatives: vec![("Yes".into(), -0.0123), ("No".into(), -4.4)] };
    let mut recording = Recording::new("m".into());
    recording.record(&request("Is it?", Expect::Token), reply.clone());
    let saved: Recording = serde_json::from_str(&serde_json::to_string(&recording).unwrap()).unwrap();
    assert_eq!(saved.replay(&request("Is it?", Expect::Token)), Ok(reply));
    for changed in [request("Is it so?", Expect::Token), request("Is it?", schema())] {
        assert!(matches!(saved.replay(&changed), Err(ModelError::NotRecorded(_))));
    }
}
