//! Replies that do not give what was asked for. None of them becomes a cause, an option or a figure.

use confidence_core::{
    derive::{cause::Standing, question::QuestionKind},
    graph::{Kind, Row::UpFront, Topic},
};

use crate::talk::Talk;

const EVASIONS: [&str; 6] = ["I don't know.", "No idea", "Not sure.", "Not really", "Yes", "No"];

fn at_the_pick() -> Talk {
    let mut talk = Talk::start("The tap drips.");
    talk.press("Find the cause").say("We fitted a new washer.").pass();
    talk
}

#[test]
fn none_is_a_suspect() {
    for reply in EVASIONS {
        let mut talk = Talk::start("The tap drips.");
        assert!(talk.press("Find the cause").say(reply).labels(Kind::Explanation).is_empty());
        assert_eq!(at_the_pick().say(reply).labels(Kind::Explanation), ["We fitted a new washer"]);
    }
}

#[test]
fn none_is_the_cause_that_was_found() {
    for reply in EVASIONS {
        let mut talk = at_the_pick();
        let state = talk.press("washer").press("Yes").say(reply).state();
        assert!(state.explanations.iter().all(|it| it.standing != Standing::Confirmed || it.label.contains("washer")));
    }
}

#[test]
fn none_is_an_option_a_priority_or_a_limit() {
    for reply in EVASIONS {
        let mut talk = Talk::start("I cannot make up my mind.");
        assert!(talk.press("Make a choice").say(reply).labels(Kind::Option).is_empty());
        assert!(Talk::between(&["Ashby", "Birch"]).say(reply).labels(Kind::Goal).is_empty());
        let mut talk = Talk::between(&["Ashby", "Birch"]);
        assert!(talk.press("only the money").say(reply).labels(Kind::Constraint).is_empty());
    }
}

#[test]
fn a_bare_yes_to_something_missing_is_not_taken_for_nothing_missing() {
    let mut talk = Talk::pricing(&["Ashby", "Birch"]);
    talk.tell("Ashby", UpFront, "£900").tell("Birch", UpFront, "£950").pass_until(|it| *it == Topic::Missing);
    talk.say("Yes");
    assert!(talk.leaning().is_none() && talk.question().kind != QuestionKind::Sufficiency);
}

#[test]
fn a_number_in_passing_does_not_narrow_a_range() {
    for reply in ["Not until 2028.", "No, I only have 2 quotes.", "No, but the survey was £300."] {
        let mut talk = Talk::pricing(&["Ashby", "Birch"]);
        talk.tell("Ashby", UpFront, "£8,000 to £9,500").tell("Birch", UpFront, "£9,000").pass().say(reply);
        assert_eq!((talk.totals(), talk.leaning()), (vec!["8000 to 9500".into(), "9000".into()], None));
    }
}
