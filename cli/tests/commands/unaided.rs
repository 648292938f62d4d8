//! Whole conversations with `--no-model` and no reader, in which a button is pressed by typing its label.

use serde_json::{Value, json};

use crate::folder::Folder;

/// Saves the state after each answer under its number, from 1, and gives the last.
fn converse(folder: &Folder, opening: &str, answers: &[&str]) -> Value {
    let start = folder.json(&["start", "--no-model", "--text", opening, "-o", "0.json"]);
    answers.iter().enumerate().fold(start, |_, (turn, answer)| {
        let [before, after] = [turn, turn + 1].map(|turn| format!("{turn}.json"));
        folder.json(&["answer", &before, "--no-model", "--text", answer, "-o", &after])
    })
}

#[test]
fn a_choice_comes_to_its_totals_and_a_sum_that_is_volunteered_takes_the_leaning_away() {
    let folder = Folder::new();
    let answers = [
        "Make a choice",
        "Repair or replace",
        "Yes",
        "Nothing",
        "No",
        "£600",
        "£3,000",
        "£1,400 a year",
        "£1,000 a year",
        "Nothing, for any of them",
        "10 years",
        "Nothing",
    ];
    let state = converse(&folder, "The boiler has failed.", &answers);
    let (decision, totals) = (&state["decision"], &state["decision"]["totals"]);
    assert_eq!([&totals[0]["low"], &totals[1]["high"], &decision["state"]], ["14600", "13000", "ready"]);
    assert_eq!([&decision["leaning"], &decision["cheapest"]], [&totals[1]["optionId"]; 2]);
    assert_eq!(decision["horizonMonths"], 120);

    let later = folder.json(&["answer", "12.json", "--no-model", "--unasked", "--text", "The flue would be £2,000."]);
    assert_eq!([&later["decision"]["leaning"], &later["selectedQuestion"]["kind"]], [&Value::Null, &json!("confirm")]);
    folder.assert_no_call();
}

#[test]
fn a_why_comes_through_a_trial_to_its_cause() {
    let folder = Folder::new();
    let answers = [&["Find the cause", "We fitted a new filter."][..], &["Nothing"; 5], &["We fitted a new filter"]];
    let state = converse(&folder, "The tap runs slowly.", &answers.concat());
    assert_eq!([&state["selectedQuestion"]["kind"], &state["explanations"][0]["standing"]], ["trial", "suggested"]);
    folder.json(&["answer", "8.json", "--no-model", "--text", "Yes", "-o", "worked.json"]);
    let found = folder.json(&["answer", "worked.json", "--no-model", "--text", "The filter was in backwards."]);
    let best = &found["explanations"][0];
    assert_eq!([&best["label"], &best["standing"]], ["The filter was in backwards.", "confirmed"]);
    folder.assert_no_call();
}

#[test]
fn words_that_are_volunteered_are_kept_and_leave_the_question_as_it_is() {
    let folder = Folder::new();
    let before = converse(&folder, "The tap runs slowly.", &["Find the cause"]);
    let after = folder.json(&["answer", "1.json", "--no-model", "--unasked", "--text", "The shower is fine."]);
    assert_eq!(after["selectedQuestion"], before["selectedQuestion"]);
    assert_eq!(after["findings"][1]["text"], "The shower is fine.");
    folder.assert_no_call();
}

#[test]
fn a_saved_answer_is_read_with_no_model_and_settles_nothing_unasked() {
    let folder = Folder::new();
    let answer = ["answer", crate::folder::LAUNCH, "--text", "They will not sign.", "-o", "unread.json"];
    folder.fails(3, &answer, "saved, unread");
    let state = folder.json(&["read", "unread.json", "--no-model"]);
    assert_eq!([&state["unreadAnswer"], &state["selectedQuestion"]["kind"]], [&Value::Null, &json!("confirm")]);
}
