//! The commands that take an investigation one step on.

use serde_json::json;

use crate::folder::{CUSTOMER, DECISION, Folder, LAUNCH, node};

#[test]
fn a_clear_no_settles_the_question_but_only_the_person_closes_the_decision() {
    let folder = Folder::new();
    let state = folder.no_deal("They will not sign.");
    assert_eq!(state["turn"]["accepted"], true);
    assert_eq!(state["turn"]["violations"][0]["rule"], "identity");
    let customer = node(&state, CUSTOMER);
    assert_eq!(
        [&customer["status"], &customer["polarity"], &customer["value"]],
        ["resolved", "no", "They will not sign."]
    );
    assert_eq!([&node(&state, DECISION)["status"], &state["decision"]["state"]], ["unknown", "ready"]);
    assert_eq!(state["selectedQuestion"]["kind"], "sufficiency");

    let decided = folder.json(&["decide", "no-deal.json", "--option", "opt_wait", "-o", "decided.json"]);
    assert_eq!([&node(&decided, DECISION)["status"], &decided["decision"]["state"]], ["resolved", "decided"]);
    let undone = folder.json(&["undo", "decided.json", "-o", "undone.json"]);
    assert_eq!(undone["situationGraph"], state["situationGraph"]);
    assert_eq!(folder.json(&["redo", "undone.json"])["situationGraph"], decided["situationGraph"]);
    folder.assert_no_call();
}

#[test]
fn a_rejected_proposal_is_a_result_and_changes_nothing() {
    let folder = Folder::new();
    folder
        .write("no.json", json!({"mutationIntent": "resolve_existing", "resolvedUnknownNodeIds": ["u9"]}).to_string());
    let (state, before) = (folder.no_deal("They will not sign."), folder.json(&["show", LAUNCH]));
    assert_eq!(state["turn"]["accepted"], false);
    assert_eq!(state["situationGraph"], before["situationGraph"]);
    assert_eq!(folder.json(&["show", "no-deal.json"]), before);
}

#[test]
fn text_may_begin_with_a_hyphen_and_never_controls_the_terminal() {
    let folder = Folder::new();
    let answer = "--no, they won't \u{1b}[2J\u{9b}sign\u{7}";
    assert_eq!(node(&folder.no_deal(answer), CUSTOMER)["value"], answer);
    let shown = folder.text(&["show", "no-deal.json"]);
    assert!(shown.contains("--no, they won't") && !shown.contains(|it: char| it.is_control() && it != '\n'));
    assert_eq!(folder.json(&["quantities", "--text", "-£5 a month"])[0]["low"], "-5");
}

#[test]
fn an_action_is_one_step() {
    let folder = Folder::new();
    let park = json!({"park": {"unknown": CUSTOMER, "why": "finding_out"}}).to_string();
    let state = folder.json(&["act", LAUNCH, "--action", &park]);
    assert_eq!([&node(&state, CUSTOMER)["status"], &state["turn"]["receipt"][0]["verb"]], ["parked", "To find out"]);
}

#[test]
fn bad_arguments_exit_2_before_any_call_and_write_nothing() {
    let folder = Folder::new();
    folder.write("script.json", json!({"fixture": LAUNCH, "answers": ["No.", ""]}).to_string());
    for (args, expected) in [
        (&["start", "--text", " "][..], "nothing to send"),
        (&["start", "--text", &"a".repeat(100_001)], "the limit is 100 KB"),
        (&["start", "--text", "Help.", "--url", "not a url"], "address"),
        (&["answer", "absent.json", "--text", "No."], "absent.json: The file cannot be read"),
        (&["answer", "no.json", "--text", "No."], "not an investigation"),
        (&["answer", LAUNCH], "--text"),
        (&["decide", LAUNCH, "--option", CUSTOMER], "opt_launch_now or opt_wait"),
        (&["act", LAUNCH, "--action", "{\"fly\": 1}"], "unknown variant `fly`"),
        (&["undo", LAUNCH], "nothing to undo"),
        (&["redo", LAUNCH], "nothing to redo"),
        (&["run", "script.json"], "answers[1]"),
        (&["run", "no.json"], "either \"start\" or \"fixture\""),
        (&["export", LAUNCH, "--as", "pdf"], "json, md, html, svg, dot, csv"),
    ] {
        folder.fails(2, &[args, &["-o", "out.json"]].concat(), expected);
    }
    assert!(!folder.path("out.json").exists());
    folder.assert_no_call();
}

#[test]
fn a_script_finds_its_fixture_beside_it_and_prints_a_state_for_each_turn() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("scripts")).unwrap();
    folder.write("scripts/here.json", folder.read(LAUNCH));
    for fixture in ["here.json", LAUNCH] {
        let script = json!({"fixture": fixture, "answers": [{"choose": "Skip"}, {"undo": true}]});
        folder.write("scripts/skip.json", script.to_string());
        let states = folder.json(&["run", "scripts/skip.json"]);
        assert_eq!(
            [&node(&states[0], CUSTOMER)["status"], &node(&states[1], CUSTOMER)["status"]],
            ["parked", "unknown"]
        );
    }
}

#[test]
fn with_neither_reader_nor_model_the_answer_is_saved_unread_and_never_doubled() {
    let folder = Folder::new();
    folder.fails(3, &["start", "--text", "Orders are late.", "-o", "opening.json"], "opening.json");
    assert_eq!(folder.json(&["show", "opening.json"])["findings"][0]["text"], "Orders are late.");

    folder.fails(3, &["answer", LAUNCH, "--text", "They will not sign.", "-o", "one.json"], "saved, unread");
    folder.fails(3, &["answer", "one.json", "--text", "They will not sign.", "-o", "same.json"], "saved, unread");
    folder.fails(3, &["answer", "one.json", "--text", "Another.", "-o", "other.json"], "the new one was not taken");
    folder.fails(3, &["read", "one.json", "-o", "read.json"], "saved, unread");
    for name in ["same.json", "other.json", "read.json"] {
        assert_eq!(folder.read(name), folder.read("one.json"));
    }
    folder.fails(3, &["ground", "--source", "Sales fell.", "--interpretation", "Sales fell in May."], "Server");
}
