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
    let models = json!([{ "name": "large:cloud" }, { "name": "scripted:latest", "digest": "1" }]);
    response(200, &json!({ "models": models }).to_string())
}

/// The least JSON that fits, or a hesitant "No".
pub fn usual(call: &Value) -> String {
    let content = call.get("format").map_or("No".into(), |schema| instance_of(schema).to_string());
    let alternatives = json!([{ "token": "No", "logprob": -0.6 }, { "token": "Yes", "logprob": -0.9 }]);
    let mut line = json!({ "message": { "content": content }, "done": true, "done_reason": "stop" });
    if call["logprobs"] == true {
        line["logprobs"] = json!([{ "token": "No", "top_logprobs": alternatives }]);
    }
    response(200, &line.to_string())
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
