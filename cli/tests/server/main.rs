//! The command line against a scripted model server.

mod scripted;

use std::{fs, net::TcpListener, process::Command};

use scripted::{Script, Scripted, asks_for_causes, response, usual};
use serde_json::Value;
use tempfile::TempDir;

const CLUE: &str = "The café’s ovens were moved in May.";
const IDEA: &str = "Scripted text";

struct Outcome {
    code: i32,
    printed: String,
    said: String,
}

/// Holds `why.json`, a search for a cause that has come to the point of needing ideas.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let unaided = |args: &[&str]| -> Value {
            let outcome = folder.run(&unused_url(), &[args, &["--no-model", "-o", "next.json"]].concat());
            assert_eq!(outcome.code, 0, "{}", outcome.said);
            fs::rename(folder.0.path().join("next.json"), folder.0.path().join("why.json")).unwrap();
            serde_json::from_str(&outcome.printed).unwrap()
        };
        unaided(&["start", "--text", "Our loaves come out flat."]);
        let mut state = unaided(&["act", "why.json", "--action", r#"{"setAim": "cause"}"#]);
        while state["selectedQuestion"]["kind"] == "unknown" {
            state = unaided(&[
                "act",
                "why.json",
                "--action",
                &state["selectedQuestion"]["waysOut"][0]["action"].to_string(),
            ]);
        }
        folder
    }

    /// The reader is not to be found, and every proxy setting names a port with nothing behind it.
    fn run(&self, url: &str, args: &[&str]) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_confidence"));
        command.current_dir(&self.0).env_clear().env("ALL_PROXY", unused_url());
        command.env("CONFIDENCE_CACHE", self.0.path()).env("CONFIDENCE_READER_BASE", self.0.path());
        let output = command.args(args).args(["--json", "--url", url]).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code().unwrap(), printed: text(output.stdout), said: text(output.stderr) }
    }

    fn add_clue(&self, url: &str, flags: &[&str]) -> Outcome {
        self.run(url, &[&["answer", "why.json", "--unasked", "--text", CLUE], flags].concat())
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Gives what was said of the failure.
    #[track_caller]
    fn assert_kept_and_resumed(&self, url: &str, flags: &[&str], message: &str) -> String {
        let failed = self.add_clue(url, &[&["-o", "out.json"], flags].concat());
        assert!(failed.code == 3 && failed.said.contains(message), "exit {}: {}", failed.code, failed.said);
        assert!(self.read("out.json").contains(CLUE));
        let read = self.run(&Scripted::start(usual).url, &["read", "out.json"]);
        assert!(read.code == 0 && read.printed.contains(IDEA), "{}", read.said);
        failed.said
    }
}

fn unused_url() -> String {
    format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap())
}

#[test]
fn every_failed_call_exits_3_and_leaves_the_work_to_be_taken_up() {
    let faults: [(Script, &str); 7] = [
        (|_| response(404, r#"{"error":"model 'scripted' not found"}"#), "not installed"),
        (|_| response(503, r#"{"error":"server busy"}"#), "is busy"),
        (|_| response(200, r#"{"error":"runner crashed"}"#), "runner crashed"),
        (|_| response(200, "{\"message\":{\"content\":\"{\"},\"done\":false}\n"), "stopped in the middle"),
        (|_| response(200, r#"{"message":{"content":"Sure!"},"done":true}"#), "ignores the format"),
        (|_| response(200, "<!doctype html>"), "not Ollama"),
        (|_| "HTTP/1.1 307 Moved\r\nLocation: /api/tags\r\nContent-Length: 0\r\n\r\n".into(), "not Ollama"),
    ];
    let folder = Folder::new();
    for (script, message) in faults {
        folder.assert_kept_and_resumed(&Scripted::start(script).url, &[], message);
    }
    folder.assert_kept_and_resumed(&unused_url(), &[], "could not be reached");
}

#[test]
fn silence_before_or_during_a_reply_is_mentioned_and_then_given_up_on() {
    let silences: [Script; 2] = [|_| String::new(), |_| "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{".into()];
    let folder = Folder::new();
    for script in silences {
        let said = folder.assert_kept_and_resumed(&Scripted::start(script).url, &["--timeout", "2"], "gone quiet");
        assert!(said.contains("unusually silent"), "{said}");
    }
}

#[test]
fn a_missing_or_cloud_model_is_sent_nothing() {
    let (server, folder) = (Scripted::start(usual), Folder::new());
    folder.assert_kept_and_resumed(&server.url, &["--model", "other"], "Installed: large:cloud, scripted, huge.");
    folder.assert_kept_and_resumed(&server.url, &["--model", "large:cloud"], "--allow-cloud");
    assert!(server.take_requests().iter().all(|(_, path, _)| path == "/api/tags"));
    assert_eq!(folder.add_clue(&server.url, &["--model", "large:cloud", "--allow-cloud"]).code, 0);
}

#[test]
fn a_run_picks_a_local_model_that_fits_with_one_look_up_and_keeps_one_connection() {
    let server = Scripted::start(usual);
    let outcome = Folder::new().add_clue(&server.url, &[]);
    assert!(outcome.printed.contains(IDEA) && !outcome.said.contains("silent"), "{}", outcome.said);
    let requests = server.take_requests();
    assert!(requests.len() > 2 && requests.iter().all(|(connection, ..)| *connection == 0));
    assert!(requests[1..].iter().all(|(_, path, body)| path == "/api/chat" && body["model"] == "scripted:latest"));
}

#[test]
fn a_large_model_has_one_larger_context_throughout_and_drafts_causes_once() {
    let server = Scripted::start(usual);
    assert_eq!(Folder::new().add_clue(&server.url, &["--model", "huge"]).code, 0);
    let calls = server.take_requests().split_off(1);
    assert!(calls.iter().all(|(.., body)| body["options"]["num_ctx"] == 8192));
    assert_eq!(calls.iter().filter(|(.., body)| asks_for_causes(body)).count(), 1);
}

#[test]
fn a_server_with_no_structured_output_is_asked_for_it_once() {
    let server = Scripted::start(|call| match call.get("format") {
        Some(_) => response(500, r#"{"error":"structured output is unavailable"}"#),
        None => usual(call),
    });
    assert!(Folder::new().add_clue(&server.url, &[]).printed.contains(IDEA));
    assert_eq!(server.take_requests().iter().filter(|(.., body)| body.get("format").is_some()).count(), 1);
}

#[test]
fn check_model_reports_each_job() {
    let folder = Folder(TempDir::new().unwrap());
    let checked = folder.run(&Scripted::start(usual).url, &["check-model"]);
    let checked: Value = serde_json::from_str(&checked.printed).unwrap();
    assert_eq!(
        (&checked["jobs"][0]["job"], &checked["jobs"][0]["worked"]),
        (&"Thinking of causes".into(), &true.into())
    );
    assert!(checked["summary"].as_str().unwrap().contains("of 5 short jobs worked"));
    assert_eq!(folder.run(&unused_url(), &["check-model"]).code, 3);
}

#[test]
fn a_recording_replays_with_no_server_until_the_words_change() {
    let folder = Folder::new();
    let graph = |outcome: Outcome| serde_json::from_str::<Value>(&outcome.printed).unwrap()["situationGraph"].take();
    let live = graph(folder.add_clue(&Scripted::start(usual).url, &["--model", "huge", "--record", "run.json"]));
    assert_eq!(graph(folder.add_clue(&unused_url(), &["--replay", "run.json"])), live);
    let other = ["answer", "why.json", "--unasked", "--text", "Other words.", "--replay", "run.json"];
    let changed = folder.run(&unused_url(), &other);
    assert!(changed.code == 3 && changed.said.contains("Record it again"), "{}", changed.said);
}

#[test]
fn a_bad_address_or_recording_exits_2_and_overwrites_nothing() {
    let (server, folder) = (Scripted::start(usual), Folder::new());
    assert_eq!(folder.add_clue("my server", &[]).code, 2);
    fs::write(folder.0.path().join("notes.txt"), "Mine").unwrap();
    assert_eq!(folder.add_clue(&server.url, &["--record", "notes.txt"]).code, 2);
    assert_eq!(folder.read("notes.txt"), "Mine");
}
