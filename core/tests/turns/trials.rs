//! Only a trial, or the person's word, confirms a cause or rules one out.

use confidence_core::{
    action::Action,
    derive::{cause::Standing, question::QuestionKind},
    filing::Meaning,
    format,
    graph::{Aim, Edge, Inquiry, Kind, Outcome, Relationship, Topic},
    turn::{Input, Manner, Reader},
};

use crate::{adviser::Adviser, talk::Talk};

fn adviser() -> Adviser {
    Adviser {
        causes: &["Battery low", "The dock overheats"],
        trial: "Swap the battery for a spare",
        ..Adviser::default()
    }
}

fn at_the_first_trial(adviser: Adviser) -> Talk {
    let mut talk = Talk::advised("My laptop switches itself off.", &[], adviser);
    assert_eq!(talk.pass().question().kind, QuestionKind::Trial);
    talk
}

#[test]
fn a_trial_that_worked_and_the_persons_own_words_make_the_cause() {
    let mut talk = at_the_first_trial(adviser());
    assert!(talk.question().text.contains("Swap the battery for a spare. If it can safely be undone"));
    talk.press("Yes");
    assert!(talk.standing("Battery") != Standing::Confirmed && !talk.offers("Cause found"));
    talk.say("A bent contact in the battery bay.").press("Cause found: A bent contact");
    let found = Outcome::CauseFound(vec![talk.id(Kind::Explanation, "bent contact")]);
    assert_eq!(talk.graph().ending(Inquiry::Cause).unwrap().outcome, found);
    assert!(talk.engine.assessment().question.is_none() && !talk.engine.assessment().rivals.undercut);
}

#[test]
fn a_list_number_is_no_part_of_a_cause_and_a_trial_must_share_more_with_it_than_the_problem() {
    let causes = &["1. The laptop is damp", "(2) The dock overheats"];
    let talk = at_the_first_trial(Adviser { causes, trial: "Reinstall the laptop", ..adviser() });
    assert!(talk.question().text.starts_with("Next to test: “The laptop is damp”. Look it over closely."));
    assert!(talk.offers("Try first: The dock overheats"));
}

#[test]
fn the_person_can_try_another_of_the_shortlist_first() {
    let mut talk = at_the_first_trial(adviser());
    let [battery, dock] = ["Battery", "dock"].map(|words| Topic::Trial(talk.id(Kind::Explanation, words)));
    assert_eq!(talk.press("Try first: The dock").question().topic, dock);
    assert_eq!(talk.press("No").question().topic, battery);
}

#[test]
fn words_at_a_trial_are_a_clue_and_never_a_yes() {
    let mut talk = at_the_first_trial(adviser());
    talk.say("It's always plugged in at my desk");
    assert!(talk.has_finding("plugged in") && talk.standing("Battery") != Standing::Confirmed);
    assert!(talk.question().kind == QuestionKind::Confirm && !talk.offers("Cause found"));
    talk.press("No");
    assert!(talk.receipt().starts_with("Taken as a no") && talk.receipt().contains("rules out “Battery low”"));
    assert_eq!(talk.question().topic, Topic::Trial(talk.id(Kind::Explanation, "dock")));
}

#[test]
fn a_yes_or_no_to_a_sign_only_fits_or_weakens_and_the_receipt_says_which() {
    for (button, standing, receipt) in [
        ("Yes", Standing::Fits, "speaks for “Battery low”"),
        ("No", Standing::Weakened, "counts against “Battery low”"),
    ] {
        let mut talk = at_the_first_trial(adviser());
        let question = "Is my laptop battery low?".to_owned();
        talk.act(Action::Add { text: question.clone(), meaning: Meaning::Doubt { question, why: String::new() } });
        let (battery, sign) = (talk.id(Kind::Explanation, "Battery"), talk.id(Kind::Unknown, "battery low?"));
        talk.act(Action::Link(Edge::new(&battery, Relationship::ExpectsYes, &sign))).press(button);
        assert!(talk.receipt().contains(receipt));
        assert_eq!(talk.standing("Battery"), standing);
        talk.press("I can’t try that").press("I can’t try that").pass();
        assert!(talk.question().kind == QuestionKind::Sufficiency && !talk.offers("Cause found"));
    }
}

#[test]
fn a_suspect_that_was_ruled_out_stays_out_when_the_adviser_offers_it_again() {
    for button in ["No", "I know it’s not that"] {
        let mut talk = at_the_first_trial(adviser());
        talk.press(button).say("The dock is cool to the touch.").press("No");
        assert_eq!(talk.labels(Kind::Explanation).len(), 2);
        assert_eq!([talk.standing("Battery"), talk.standing("dock")], [Standing::RuledOut; 2]);
        talk.pass().press("not established");
        assert_eq!(talk.graph().ending(Inquiry::Cause).unwrap().outcome, Outcome::NotEstablished);
    }
}

#[test]
fn the_person_can_leave_and_come_back_with_the_result() {
    let mut talk = at_the_first_trial(adviser());
    talk.press("come back").press("I can’t try that");
    talk.engine.open(format::import(&format::backup(talk.engine.investigation())).unwrap());
    talk.pass().press("Report on: Battery low").press("Yes");
    assert!(!talk.offers("That says it all"), "the adviser's wording is never confirmed at a click");
    talk.say("The cells were worn out.");
    assert!(talk.standing("cells") == Standing::Confirmed && talk.offers("Cause found: The cells were worn out"));
}

#[test]
fn a_trial_that_showed_nothing_either_way_rules_nothing_out_and_can_be_made_again() {
    let mut talk = at_the_first_trial(adviser());
    talk.say("It was only on for a minute.").press("I couldn’t tell");
    assert!(talk.receipt().contains("still a suspect") && talk.standing("Battery") != Standing::RuledOut);
    assert_eq!(talk.question().topic, Topic::Trial(talk.id(Kind::Explanation, "dock")));
    talk.press("No").pass().press("Report on: Battery low");
    assert_eq!(talk.question().topic, Topic::Trial(talk.id(Kind::Explanation, "Battery")));
}

#[test]
fn a_risky_trial_names_who_to_call_and_holds_none_of_the_advisers_words() {
    for (trade, who) in [
        ("Pierce|gas", "gas engineer"),
        ("Pierce|mains", "electrician"),
        ("Pierce|roof", "roofer"),
        ("Pierce|medicines", "doctor"),
        ("Pierce|machinery", "trained to repair"),
    ] {
        let adviser = Adviser { trial: "Pierce the battery", ..adviser() };
        let mut talk = Talk::advised("My laptop switches itself off.", &[("trade", trade, "yes", 0.6)], adviser);
        assert!(talk.pass().question().text.contains(who) && !talk.question().text.contains("Pierce"));
    }
}

#[test]
fn with_no_adviser_a_risky_suspect_still_names_who_to_call() {
    let mut talk = Talk::read("The hob clicks.", &[("aim", "", "cause", 1.0), ("trade", "hob|gas", "yes", 1.0)]);
    assert!(talk.say("We had a new valve.").pass().press("new valve").question().text.contains("gas engineer"));
    assert!(!talk.receipt().contains("Updated"));
}

#[test]
fn a_trial_with_two_risky_subjects_names_who_to_call_for_each() {
    let script = [("aim", "", "cause", 1.0), ("trade", "mains", "yes", 0.6), ("trade", "medicines", "yes", 0.9)];
    let mut talk = Talk::read("The lamp makes my hand tingle.", &script);
    let trial = &talk.say("It has a new flex.").pass().press("new flex").question().text;
    assert!(trial.contains("ask an electrician; or a doctor or pharmacist."), "{trial}");
}

#[test]
fn a_trial_is_forbidden_outright_only_where_danger_was_described_and_its_subject_is_risky() {
    let [cause, danger, gas] = [("aim", "", "cause", 1.0), ("danger", "", "danger", 1.0), ("trade", "gas", "yes", 1.0)];
    for (script, expected) in [
        (&[cause, danger, gas][..], "Do not try this yourself: ask a registered gas engineer"),
        (&[cause, danger], "If this involves any danger, do not try it yourself: ask a qualified professional"),
        (&[cause], "Look it over closely"),
    ] {
        let mut talk = Talk::read("The hob clicks.", script);
        assert!(talk.say("We had a new valve.").pass().press("new valve").question().text.contains(expected));
    }
}

#[test]
fn someone_who_outruns_the_adviser_still_gets_the_cautious_trial() {
    let mut talk = Talk::with(Manner::Watching, &[("trade", "gas", "yes", 1.0)], adviser());
    talk.engine.update(Input::UseReader(Reader::Loading), 0).unwrap();
    let mut inputs = vec![Input::Say("My laptop switches itself off.".into()), Input::Act(Action::SetAim(Aim::Cause))];
    inputs.extend(
        ["A new dock.", "At home.", "It goes dark.", "The dock is in.", "A restart."].map(|it| Input::Say(it.into())),
    );
    for input in inputs.into_iter().chain([Input::UseReader(Reader::Ready)]) {
        talk.engine.update(input, 0).unwrap();
    }
    assert!(talk.say("The fan is loud.").question().text.contains("gas engineer"));
}

#[test]
fn with_no_model_the_changes_and_contrasts_are_the_suspects_and_code_words_their_trials() {
    let mut talk = Talk::start("The tomato plants are wilting.");
    talk.press("Find the cause")
        .say("We changed to a peat-free compost.")
        .say("Only the ones by the wall wilt.")
        .pass();
    assert_eq!(
        talk.buttons()[..3],
        ["We changed to a peat-free compost", "Only the ones by the wall wilt", "None of these"]
    );
    talk.press("compost");
    assert!(talk.question().kind == QuestionKind::Trial && talk.question().text.contains("peat-free compost"));
    talk.press("Yes").press("That says it all").press("Cause found");
    assert_eq!(talk.standing("compost"), Standing::Confirmed);
}

#[test]
fn the_person_can_turn_down_every_suspect_or_name_their_own() {
    let at_the_pick = || {
        let mut talk = Talk::start("The tomato plants are wilting.");
        talk.press("Find the cause").say("We changed the compost. We moved the pots.").pass();
        talk
    };
    let mut talk = at_the_pick();
    talk.press("None of these");
    assert!(talk.question().reason.contains("the cause is something else") && !talk.offers("Cause found"));
    let mut talk = at_the_pick();
    talk.say("Vine weevil in the roots");
    assert_eq!(talk.question().topic, Topic::Trial(talk.id(Kind::Explanation, "weevil")));
}
