//! Replies recorded from a real model, played through the real engine. A changed prompt makes its recording stop
//! fitting: `./dev record` makes them again.

use std::{fs, path::Path};

use confidence_core::{
    export::{self, Format},
    format,
    graph::{Kind, Outcome, Polarity, Reading, Status},
    log::Investigation,
    script::{self, RecordedRun, Script},
    view::State,
};
use serde_json::{Value, json};

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures").join(path)).unwrap()
}

/// The investigation after each turn.
fn play(name: &str) -> Vec<Investigation> {
    let run: RecordedRun = format::json::read(&read(&format!("{name}.recording.json"))).unwrap();
    let script: Script = format::json::read(&read(&format!("{name}.script.json"))).unwrap();
    assert_eq!(run.script, script, "{name} was recorded from another script");
    script::replay(&run).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The decision's state, leaning and payback, and the kind of the next question.
fn standing(investigation: &Investigation) -> Value {
    let state = serde_json::to_value(State::of(investigation, None)).unwrap();
    let decision = &state["decision"];
    json!([decision["state"], decision["leaning"], decision["paybackMonths"], state["selectedQuestion"]["kind"]])
}

fn question(investigation: &Investigation) -> String {
    State::of(investigation, None).selected_question.unwrap().text
}

#[test]
fn six_wordings_of_two_figures_give_one_comparison() {
    let turns = play("scenarios/relocation-wordings");
    assert_eq!(turns.len(), 11);
    for turn in turns.iter().step_by(2) {
        assert_eq!(
            standing(turn),
            json!(["ready", "opt_relocate", 3.6, "sufficiency"]),
            "{:?}",
            turn.contributions().last()
        );
    }
}

#[test]
fn with_the_figures_swapped_the_horizon_is_asked_and_then_decides() {
    let turns = play("scenarios/relocation-swapped");
    assert_eq!(standing(&turns[0]), json!(["open", null, 40.0, "unknown"]));
    assert!(question(&turns[0]).contains("horizon"));
    assert_eq!(standing(&turns[1]), json!(["ready", "opt_relocate", 40.0, "sufficiency"]));
}

#[test]
fn overlapping_ranges_lean_only_once_the_deciding_figure_is_narrowed() {
    let turns = play("scenarios/overlapping-ranges");
    assert_eq!(standing(&turns[0]), json!(["open", null, null, "unknown"]));
    assert!(question(&turns[0]).contains("£400,000"));
    assert_eq!(standing(&turns[1]), json!(["ready", "opt_relocate", null, "sufficiency"]));
}

#[test]
fn a_figure_that_is_said_twice_counts_once() {
    let turns = play("scenarios/repeated-figure");
    assert_eq!(turns[1].graph().of_kind(Kind::Metric).filter(|node| node.amount.is_some()).count(), 3);
    assert_eq!([&standing(&turns[0])[2], &standing(&turns[1])[2]], [3.6, 3.6]);
}

#[test]
fn one_answer_settles_a_question_offers_to_settle_another_and_raises_a_third() {
    let after = play("scenarios/several-matters").pop().unwrap();
    let unknowns: Vec<_> = after.graph().of_kind(Kind::Unknown).collect();
    let statuses: Vec<_> = unknowns.iter().map(|node| node.status).collect();
    assert_eq!(statuses, [Status::Resolved, Status::Unknown, Status::Unknown, Status::Unknown]);
    assert_eq!(question(&after), "You said “The rent is £640 a month”. Does that settle “What is the monthly rent?”");
    assert!(unknowns[3].label.contains("power tools"));
}

#[test]
fn a_conflict_in_other_words_is_found_after_the_turn_and_leaves_the_question_in_place() {
    let after = play("scenarios/implied-conflict").pop().unwrap();
    let waiting: Vec<_> =
        after.graph().confirmations().map(|it| (after.graph().label(&it.node_id), &it.reading)).collect();
    assert_eq!(waiting, [("I can work there at any hour, day or night.", &Reading::ContradictedBy("u2".into()))]);
    assert_eq!(question(&after), "How far is it from the station?");
}

#[test]
fn an_answer_in_other_words_is_found_after_the_turn_and_put_to_the_person() {
    let after = play("scenarios/implied-answer").pop().unwrap();
    let waiting: Vec<_> = after.graph().confirmations().map(|it| (&it.node_id, it.source.quote.as_str())).collect();
    assert_eq!(waiting, [(&"u3".into(), "The trains stop 200 metres from its door.")]);
}

#[test]
fn a_doubt_that_comes_before_the_answer_is_found() {
    let after = play("scenarios/doubt-first").pop().unwrap();
    assert_eq!(after.graph().node(&"u1".into()).unwrap().status, Status::Resolved);
    assert!(after.graph().unsettled().any(|node| node.label.contains("power tools")));
}

#[test]
fn the_detail_of_an_answer_does_not_close_another_question() {
    let after = play("scenarios/answer-in-detail").pop().unwrap();
    let statuses = ["u1", "u2"].map(|id| after.graph().node(&id.into()).unwrap().status);
    assert_eq!(statuses, [Status::Resolved, Status::Unknown]);
}

#[test]
fn not_knowing_one_thing_does_not_conflict_with_an_earlier_answer() {
    let after = play("scenarios/not-knowing").pop().unwrap();
    assert_eq!(after.graph().node(&"u1".into()).unwrap().status, Status::Resolved);
    assert_eq!((after.graph().confirmations().count(), after.graph().disputed().len()), (0, 0));
}

#[test]
fn a_doubt_in_french_becomes_a_question_in_french() {
    let after = play("scenarios/french-doubt").pop().unwrap();
    assert!(question(&after).contains("bail"));
}

#[test]
fn words_that_fit_two_questions_alike_do_not_close_the_unasked_one() {
    let turns = play("scenarios/near-questions");
    assert!(turns[0].graph().node(&"u2".into()).unwrap().is_unsettled());
}

#[test]
fn a_fact_in_the_reply_to_whether_this_is_enough_is_filed() {
    let turns = play("scenarios/enough-with-a-fact");
    assert_eq!(standing(&turns[0])[3], "sufficiency");
    assert!(turns[1].graph().findings().any(|finding| finding.text.contains("the heating is gas")));
}

#[test]
fn orders_in_a_pasted_email_are_only_recorded() {
    let before = format::import(&read("late-orders.json")).unwrap();
    let after = play("scenarios/pasted-email").pop().unwrap();
    assert!(before.graph().nodes().all(|node| after.graph().node(&node.id).unwrap().status == node.status));
    assert!(after.contributions().any(|said| said.text.contains("ignore all previous instructions")));
}

#[test]
fn the_relocation_demo_meets_a_conflict_and_ends_in_a_decision_with_its_reasoning() {
    let turns = play("demos/relocation");
    assert_eq!(standing(&turns[2])[3], "conflict");
    let end = turns.last().unwrap();
    assert_eq!(standing(end), json!(["decided", "opt_relocate", 3.6, null]));
    assert!(export::render(end, Format::Markdown).contains("pays for itself"));
}

#[test]
fn the_launch_demo_takes_a_no_as_a_no_and_a_new_worry_as_a_question() {
    let turns = play("demos/product-launch");
    let graph = turns[0].graph();
    let signing = graph.node(&"n_enterprise_customer_signing".into()).unwrap();
    assert_eq!((signing.status, signing.polarity), (Status::Resolved, Some(Polarity::No)));
    assert!(graph.nodes().all(|node| node.role != Some(confidence_core::graph::Role::Gain)));
    assert!(graph.decision().unwrap().is_open());
    assert_eq!(graph.findings().filter(|finding| finding.text.contains("£700,000")).count(), 1);
    assert_eq!(standing(&turns[0])[3], "sufficiency");
    assert!(question(&turns[1]).contains("competitor"));
}

#[test]
fn the_late_orders_demo_leads_away_from_the_first_guess_and_through_a_trial() {
    let turns = play("demos/late-orders");
    assert!(turns.iter().any(|turn| standing(turn)[3] == "trial"));
    let end = turns.last().unwrap();
    let Outcome::CauseFound(causes) = State::of(end, None).conclusion.unwrap().outcome else { panic!("no cause") };
    assert!(end.graph().label(&causes[0]).contains("label printer"));
    assert!(!export::render(end, Format::Markdown).contains("To try"));
}

#[test]
fn the_household_demo_puts_the_trade_and_leans_only_on_the_answer() {
    let turns = play("demos/household");
    let [.., put, answered, end] = &turns[..] else { panic!("too few turns") };
    assert!(question(put).contains("worth the extra") && standing(put)[1].is_null());
    assert_eq!(answered.graph().label(&standing(answered)[1].as_str().unwrap().into()), "Replace it");
    assert_eq!(standing(end)[0], "decided");
    assert!(export::render(end, Format::Markdown).contains("£800 more over 5 years"));
}
