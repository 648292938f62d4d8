//! The command line against a scripted model server.

mod scripted;

use std::{fs, net::TcpListener, process::Command};

use scripted::{Script, Scripted, response, usual};
use tempfile::TempDir;

const OPENING: &str = "The café’s boiler failed, and a repair would cost £900.";

struct Outcome {
    code: i32,
    printed: String,
    said: String,
}

/// Runs in a folder that also holds the cache. Every proxy setting names a port with nothing behind it.
fn confidence(folder: &TempDir, url: &str, args: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_confidence"));
    command.current_dir(folder).env_clear().env("CONFIDENCE_CACHE", folder.path().join("cache"));
    let output = command.env("ALL_PROXY", unused_url()).args(args).args(["--json", "--url", url]).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code().unwrap(), printed: text(output.stdout), said: text(output.stderr) }
}

fn start(folder: &TempDir, url: &str, flags: &[&str]) -> Outcome {
    confidence(folder, url, &[&["start", "--text", OPENING], flags].concat())
}

fn unused_url() -> String {
    format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap())
}

#[track_caller]
fn assert_kept_and_readable(url: &str, flags: &[&str], message: &str) {
    let folder = TempDir::new().unwrap();
    let failed = start(&folder, url, &[&["-o", "out.json"], flags].concat());
    assert!(failed.code == 3 && failed.said.contains(message), "exit {}: {}", failed.code, failed.said);
    assert!(fs::read_to_string(folder.path().join("out.json")).unwrap().contains(OPENING));
    let read = confidence(&folder, &Scripted::start(usual).url, &["read", "out.json"]);
    assert!(read.code == 0 && read.printed.contains("£900"), "{}", read.said);
}

#[test]
fn every_failed_call_exits_3_and_leaves_the_answer_to_be_read() {
    let faults: [(Script, &str); 6] = [
        (|_| response(404, r#"{"error":"model 'scripted' not found"}"#), "not installed"),
        (|_| response(503, r#"{"error":"server busy"}"#), "is busy"),
        (|_| response(200, r#"{"error":"runner crashed"}"#), "runner crashed"),
        (|_| response(200, "{\"message\":{\"content\":\"Y\"},\"done\":false}\n"), "stopped in the middle"),
        (|_| response(200, "<!doctype html>"), "not Ollama"),
        (|_| "HTTP/1.1 307 Moved\r\nLocation: /api/tags\r\nContent-Length: 0\r\n\r\n".into(), "not Ollama"),
    ];
    for (script, message) in faults {
        assert_kept_and_readable(&Scripted::start(script).url, &[], message);
    }
    assert_kept_and_readable(&unused_url(), &[], "could not be reached");
}

#[test]
fn silence_before_or_during_a_reply_is_given_up_on() {
    let silences: [Script; 2] = [|_| String::new(), |_| "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{".into()];
    for script in silences {
        assert_kept_and_readable(&Scripted::start(script).url, &["--timeout", "1"], "gone quiet");
    }
}

#[test]
fn a_missing_or_cloud_model_is_sent_nothing() {
    let server = Scripted::start(usual);
    assert_kept_and_readable(&server.url, &["--model", "other"], "Installed: large:cloud, scripted.");
    assert_kept_and_readable(&server.url, &["--model", "large:cloud"], "--allow-cloud");
    assert!(server.take_requests().iter().all(|(_, path, _)| path == "/api/tags"));
    assert_eq!(start(&TempDir::new().unwrap(), &server.url, &["--model", "large:cloud", "--allow-cloud"]).code, 0);
}

#[test]
fn a_run_picks_a_local_model_with_one_look_up_and_keeps_one_connection() {
    let server = Scripted::start(usual);
    assert_eq!(start(&TempDir::new().unwrap(), &server.url, &[]).code, 0);
    let requests = server.take_requests();
    assert!(requests.len() > 1 && requests.iter().all(|(connection, ..)| *connection == 0));
    assert!(requests[1..].iter().all(|(_, path, body)| path == "/api/chat" && body["model"] == "scripted:latest"));
}

#[test]
fn a_calibration_is_made_once_and_a_cache_that_cannot_be_written_is_not_fatal() {
    let (server, folder) = (Scripted::start(usual), TempDir::new().unwrap());
    let calls = || {
        assert_eq!(start(&folder, &server.url, &[]).code, 0);
        server.take_requests().len()
    };
    let first = calls();
    assert!(calls() < first);
    fs::remove_dir_all(folder.path().join("cache")).unwrap();
    fs::write(folder.path().join("cache"), "a file in the folder's place").unwrap();
    assert_eq!(calls(), first);
}

#[test]
fn a_server_that_rejects_log_probabilities_is_asked_for_them_once() {
    let server = Scripted::start(|call| match call.get("logprobs") {
        Some(_) => response(400, r#"{"error":"logprobs are not supported"}"#),
        None => usual(call),
    });
    assert_eq!(start(&TempDir::new().unwrap(), &server.url, &[]).code, 0);
    assert_eq!(server.take_requests().iter().filter(|(.., body)| body["logprobs"] == true).count(), 1);
}

#[test]
fn a_recording_replays_with_no_server_until_the_words_change() {
    let folder = TempDir::new().unwrap();
    let graph = |outcome: Outcome| {
        serde_json::from_str::<serde_json::Value>(&outcome.printed).unwrap()["situationGraph"].take()
    };
    let live = graph(start(&folder, &Scripted::start(usual).url, &["--record", "run.json"]));
    assert_eq!(graph(start(&folder, &unused_url(), &["--replay", "run.json"])), live);
    let changed = confidence(&folder, &unused_url(), &["start", "--text", "Other words.", "--replay", "run.json"]);
    assert!(changed.code == 3 && changed.said.contains("Record it again"), "{}", changed.said);
}

#[test]
fn a_bad_address_or_recording_exits_2_and_overwrites_nothing() {
    let (server, folder) = (Scripted::start(usual), TempDir::new().unwrap());
    assert_eq!(start(&folder, "my server", &[]).code, 2);
    fs::write(folder.path().join("notes.txt"), "Mine").unwrap();
    assert_eq!(start(&folder, &server.url, &["--record", "notes.txt"]).code, 2);
    assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "Mine");
}
