//! A SCRIPTED model server on loopback. No model is behind it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use serde_json::{Value, json};

pub struct Scripted {
    pub url: String,
    /// The number of the connection, the path and the body of each request.
    requests: Arc<Mutex<Vec<(usize, String, Value)>>>,
}

/// Gives the raw response to a chat request.
pub type Script = fn(&Value) -> String;

impl Scripted {
    pub fn start(chat: Script) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: listener.local_addr().unwrap().to_string(), requests: Arc::default() };
        let requests = server.requests.clone();
        thread::spawn(move || {
            for (number, mut stream) in listener.incoming().flatten().enumerate() {
                let requests = requests.clone();
                thread::spawn(move || {
                    while let Some((path, body)) = next_request(&stream) {
                        let response = if path == "/api/tags" { listing() } else { chat(&body) };
                        requests.lock().unwrap().push((number, path, body));
                        if stream.write_all(response.as_bytes()).is_err() {
                            break;
                        }
                    }
                });
            }
        });
        server
    }

    /// Those since the last time of asking.
    pub fn take_requests(&self) -> Vec<(usize, String, Value)> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

fn next_request(stream: &TcpStream) -> Option<(String, Value)> {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).ok()?;
    Some((head.first()?.split(' ').nth(1)?.to_owned(), serde_json::from_slice(&body).unwrap_or_default()))
}

pub fn response(status: u16, body: &str) -> String {
    format!("HTTP/1.1 {status} Scripted\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

fn listing() -> String {
    let models = json!([
        { "name": "large:cloud" },
        { "name": "scripted:latest", "digest": "1" },
        { "name": "copy", "digest": "1" },
        { "name": "huge", "size": 1_u64 << 50 },
    ]);
    response(200, &json!({ "models": models }).to_string())
}

pub fn asks_for_causes(call: &Value) -> bool {
    call["format"]["properties"].get("causes").is_some()
}

/// The least JSON that fits the schema, whether that is sent as the format or in the prompt.
pub fn usual(call: &Value) -> String {
    let shown = || {
        let prompt = call["messages"].as_array()?.last()?["content"].as_str()?;
        serde_json::from_str(prompt.split_once("fits this schema: ")?.1).ok()
    };
    let content = instance_of(&call.get("format").cloned().or_else(shown).unwrap()).to_string();
    response(200, &json!({ "message": { "content": content }, "done": true, "done_reason": "stop" }).to_string())
}

fn instance_of(schema: &Value) -> Value {
    match (&schema["enum"][0], schema["properties"].as_object(), schema["type"].as_str()) {
        (Value::Null, Some(fields), _) => fields.iter().map(|(name, field)| (name, instance_of(field))).collect(),
        (Value::Null, _, Some("array")) => {
            (0..schema["minItems"].as_u64().unwrap_or(0)).map(|_| instance_of(&schema["items"])).collect()
        }
        (Value::Null, ..) => "Scripted text".into(),
        (first, ..) => first.clone(),
    }
}
