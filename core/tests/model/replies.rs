use confidence_core::model::{ModelError, Reply, ReplyReader};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use serde_json::json;

use crate::wire::{end, event, line};

fn read_in_pieces(status: u16, body: &[u8], size: usize) -> Result<Reply, ModelError> {
    let mut reader = ReplyReader::new(status);
    body.chunks(size).try_for_each(|piece| reader.push(piece))?;
    reader.finish()
}

/// Also checks that it makes no difference how the bytes arrive.
fn read(status: u16, body: &str) -> Result<Reply, ModelError> {
    let whole = read_in_pieces(status, body.as_bytes(), usize::MAX);
    assert_eq!(read_in_pieces(status, body.as_bytes(), 1), whole);
    whole
}

#[test]
fn real_replies_are_read() {
    for body in [include_str!("captured/ollama-reply.ndjson"), include_str!("captured/llama-reply.sse")] {
        assert!(read(200, body).unwrap().text.contains("\"answer\""));
    }
}

#[test]
fn thinking_is_left_out_of_the_text() {
    let inline = ["<th", "ink>{hm}</thi", "nk>\n\n", "[1]"].map(line).concat() + &end("stop");
    let apart = event(json!({ "reasoning_content": "hm" }), None) + &event(json!({ "content": "[1]" }), Some("stop"));
    let unopened = line("Okay, {hm}.</think>\n[1]") + &end("stop");
    for body in [inline, apart, unopened] {
        assert_eq!(read(200, &body).unwrap().text, "[1]");
    }
}

#[test]
fn complete_json_is_taken_however_it_is_wrapped() {
    let as_thinking =
        event(json!({ "reasoning_content": "[1" }), None) + &event(json!({ "reasoning_content": "]" }), Some("stop"));
    let padded = line("[1] \n\n \t ") + &end("length");
    let fenced = line("```json\n[1]\n```\nI hope that helps.") + &end("stop");
    for body in [as_thinking, padded, fenced] {
        assert_eq!(read(200, &body).unwrap().text, "[1]", "{body}");
    }
}

#[test]
fn pings_and_usage_events_are_passed_over() {
    let answer = event(json!({ "content": "{}" }), Some("stop"));
    let body = format!(": ping\n\ndata: {{\"choices\":[]}}\n\nevent: message\n{answer}data: [DONE]\n\n");
    assert_eq!(read(200, &body).unwrap().text, "{}");
}

#[test]
fn each_fault_inside_a_200_is_named() {
    let crashed = || ModelError::Server("runner crashed".into());
    for (body, error) in [
        (line("{") + "{\"error\":\"runner crashed\"}\n", crashed()),
        ("data: {\"error\":{\"message\":\"runner crashed.\"}}\n\n".into(), crashed()),
        ("error: {\"code\":500,\"message\":\"runner crashed\"}\n\n".into(), crashed()),
        (String::new(), ModelError::Cut),
        (line("{}"), ModelError::Cut),
        (line("{") + "{\"message\":{\"con", ModelError::Cut),
        (event(json!({ "content": "{}" }), None) + "data: [DONE]\n\n", ModelError::Cut),
        (line("{\"a\":") + &end("length"), ModelError::Length),
        (line("{\"a\": }") + &end("stop"), ModelError::BadReply),
        (end("stop"), ModelError::IgnoresSchema),
        ("{\"error\":\"structured output is unavailable\"}\n".into(), ModelError::IgnoresSchema),
        (line("{") + "garbage\n", ModelError::BadReply),
        (line("Sure! Here it is") + &end("length"), ModelError::IgnoresSchema),
        (line("<think>Let me see") + &end("length"), ModelError::OnlyThinking),
        ("<!doctype html>\n<p>Welcome".into(), ModelError::NotAModelServer),
        ("OK".into(), ModelError::NotAModelServer),
        ("{\"hello\":1}".into(), ModelError::NotAModelServer),
    ] {
        assert_eq!(read(200, &body), Err(error), "{body}");
    }
}

#[test]
fn each_status_is_named() {
    for (status, body, error) in [
        (404, r#"{"error":"model 'nope' not found"}"#, ModelError::ModelMissing),
        (404, "404 page not found", ModelError::NotAModelServer),
        (307, "", ModelError::NotAModelServer),
        (403, "", ModelError::Forbidden),
        (503, r#"{"error":"server busy, please try again.  maximum pending requests exceeded"}"#, ModelError::Busy),
        (502, "<h1>Bad Gateway</h1>", ModelError::Unreachable),
        (400, r#"{"error":"the input length exceeds the context length"}"#, ModelError::TooLong),
        (
            400,
            r#"{"error":{"message":"request (6031 tokens) exceeds the available context size"}}"#,
            ModelError::TooLong,
        ),
        (400, r#"{"error":"\"all-minilm\" does not support chat"}"#, ModelError::CannotChat),
        (500, "{\n  \"error\": \"out of memory\"\n}\n", ModelError::Server("out of memory".into())),
    ] {
        assert_eq!(read(status, body), Err(error), "{status} {body}");
    }
}

#[test]
fn an_endless_stream_is_refused_before_it_fills_memory() {
    let deep = "[".repeat(100_000) + "\n";
    for (status, piece) in
        [(200, "x".repeat(4096)), (500, "x\n".repeat(2048)), (200, line(&"x".repeat(4096))), (200, deep)]
    {
        let mut reader = ReplyReader::new(status);
        assert!((0..300).any(|_| reader.push(piece.as_bytes()).is_err()));
    }
}

#[test]
fn the_long_wait_for_a_prompt_ends_with_the_first_token() {
    let mut reader = ReplyReader::new(200);
    reader.push((": ping\n".to_owned() + &event(json!({ "role": "assistant" }), None)).as_bytes()).unwrap();
    assert_eq!(reader.patience(), ReplyReader::FIRST_WAIT);
    reader.push(event(json!({ "content": "{" }), None).as_bytes()).unwrap();
    assert!(reader.patience() < ReplyReader::FIRST_WAIT);
}

/// A reply of one character to a line, and its text.
fn stream_of(words: &str, as_events: bool) -> (String, String) {
    let text = json!([words]).to_string();
    let piece = |it: char| if as_events { event(json!({ "content": it }), None) } else { line(&it.to_string()) };
    let last = if as_events { event(json!({}), Some("stop")) } else { end("stop") };
    (text.chars().map(piece).collect::<String>() + &last, text)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_survives_any_splitting(words in "\\PC{0,30}", as_events: bool, size in 1..90_usize) {
        let (body, text) = stream_of(&words, as_events);
        prop_assert_eq!(read_in_pieces(200, body.as_bytes(), size).unwrap().text, text);
    }

    #[test]
    fn a_stream_cut_anywhere_is_called_cut(words in "\\PC{0,4}", as_events: bool, at: prop::sample::Index) {
        let (body, _) = stream_of(&words, as_events);
        let kept = &body.as_bytes()[..at.index(body.trim_end().len())];
        prop_assert_eq!(read_in_pieces(200, kept, 7), Err(ModelError::Cut));
    }

    #[test]
    fn noise_is_never_taken_for_a_reply(noise in vec(any::<u8>(), 0..200), status in prop_oneof![Just(200_u16), 0..600_u16]) {
        prop_assert!(read_in_pieces(status, &noise, 5).is_err());
    }
}
