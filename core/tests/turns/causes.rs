//! The search for a cause, from the opening to the shortlist.

use confidence_core::{
    derive::{cause::Standing, question::QuestionKind},
    graph::{Aim, Asks, Kind, Origin, Status, Topic},
    turn::{Effect, Input, Manner, Reader},
};

use crate::{
    adviser::{Adviser, asks_for},
    reader::Judged,
    scripted::asked_in,
    talk::Talk,
};

const WIFI: &str = "I work from home three days a week. My laptop keeps dropping off the wifi.";
const BREAD: &str =
    "We switched to a new flour supplier last month, and the kitchen has been colder. Why is the bread not rising?";

const WIFI_READ: &[Judged] = &[("role", "keeps dropping", "problem", 1.0)];

fn wifi_adviser() -> Adviser {
    Adviser { causes: &["The router is too far away", "Battery low"], ..Adviser::default() }
}

fn problem(talk: &Talk) -> &str {
    &talk.graph().situation().unwrap().label
}

fn was_shown(talk: &Talk, job: &str, words: &str) -> bool {
    let last = talk.requests.iter().rfind(|request| asks_for(request, job));
    last.unwrap().messages.iter().any(|message| message.content.contains(words))
}

#[test]
fn the_problem_is_the_symptom_wherever_it_stands_and_the_adviser_sees_it() {
    let talk = Talk::advised(WIFI, WIFI_READ, wifi_adviser());
    assert_eq!(problem(&talk), "My laptop keeps dropping off the wifi.");
    assert!(was_shown(&talk, "causes", "dropping off the wifi"));
}

#[test]
fn with_no_model_the_person_says_which_sentence_is_the_problem() {
    let mut talk = Talk::start(WIFI);
    assert_eq!(talk.press("Find the cause").pass().question().topic, Topic::Problem);
    assert_eq!(problem(talk.press("My laptop")), "My laptop keeps dropping off the wifi.");
    assert!(talk.labels(Kind::Explanation).iter().all(|suspect| !suspect.contains("wifi")));
}

#[test]
fn what_comes_late_in_a_long_opening_is_not_missed() {
    let background =
        "The allotment lies behind the old railway sidings at the very far end of the village. ".repeat(10);
    let talk = Talk::advised(
        &format!("{background}Why are the leeks turning yellow?"),
        &[("role", "leeks", "problem", 1.0)],
        Adviser::default(),
    );
    assert!(problem(&talk).contains("leeks") && was_shown(&talk, "causes", "leeks"));

    let choice = format!("{background}Should I mend the shed or buy a greenhouse?");
    let options = &["Mend the shed", "Buy a greenhouse"];
    let names = [("name", "mend the shed", "begins", 1.0), ("name", "buy a greenhouse", "begins", 1.0)];
    let advised = Talk::read(&choice, &[&names[..], &[("aim", "Should I", "choice", 1.0)]].concat());
    assert_eq!(advised.labels(Kind::Option), options);
    assert_eq!(Talk::start(&choice).press("Choose between").labels(Kind::Option), options);
}

#[test]
fn a_guess_in_the_opening_is_the_persons_suspect_and_a_doubt_stays_open() {
    let talk = Talk::advised(
        "The pond has turned green. I suspect the pump or the new fish food. I don't know if the lamp still works.",
        &[
            ("role", "turned green", "problem", 1.0),
            ("role", "I suspect", "cause", 1.0),
            ("name", "the pump", "begins", 1.0),
            ("name", "the new fish food", "begins", 1.0),
            ("role", "the lamp", "doubt", 1.0),
        ],
        Adviser::default(),
    );
    let theirs = talk.graph().of_kind(Kind::Explanation).filter(|it| it.origin == Origin::Person);
    assert_eq!(theirs.map(|it| it.label.as_str()).collect::<Vec<_>>(), ["The pump", "The new fish food"]);
    assert!(talk.graph().node(&talk.id(Kind::Unknown, "lamp")).unwrap().is_open());
    let firm: Vec<_> = talk.graph().findings().filter(|it| !it.hedged).map(|it| it.text.as_str()).collect();
    assert_eq!(firm, ["The pond has turned green."]);
}

#[test]
fn a_guess_whose_name_is_read_in_fragments_is_one_whole_suspect() {
    let opening = "The clock stops. I think the spring has gone slack or the oil is old, because that happened before.";
    let names = ["the spring", "gone", "the oil", "that happened"].map(|words| ("name", words, "begins", 1.0));
    let guess = [("aim", "", "cause", 1.0), ("role", &opening[17..], "cause", 1.0)];
    let talk = Talk::read(opening, &[&guess[..], &names].concat());
    assert_eq!(talk.labels(Kind::Explanation), ["The spring has gone slack", "The oil is old"]);
}

#[test]
fn two_changes_in_one_sentence_are_two_suspects_and_no_choice() {
    let mut talk = Talk::start(BREAD);
    assert!(!talk.offers("Choose between"));
    talk.press("Find the cause").pass().press("Why is the bread");
    assert_eq!(talk.labels(Kind::Explanation).len(), 2);
    talk.press("flour").press("No");
    assert_eq!([talk.standing("flour"), talk.standing("colder")], [Standing::RuledOut, Standing::Suggested]);
    assert!(talk.graph().decision().is_none());
}

#[test]
fn a_why_that_is_misread_as_a_choice_is_put_right_with_one_click() {
    let script = [("aim", "", "choice", 1.0), ("name", "flour", "begins", 1.0), ("name", "kitchen", "begins", 1.0)];
    let mut talk = Talk::read(BREAD, &script);
    assert!(talk.receipt().contains("Taken as: a choice"));
    talk.press("This is a why");
    assert!(talk.graph().aim() == Some(Aim::Cause) && talk.question().text.contains("changed"));
    assert!(talk.graph().decision().is_none() && talk.labels(Kind::Option).is_empty());
}

#[test]
fn in_an_answer_a_guess_is_their_suspect_and_no_fact_and_an_empty_phrase_is_neither() {
    let script = [
        ("aim", "", "cause", 1.0),
        ("role", "I can't think of anything", "empty", 1.0),
        ("role", "My son blames", "cause", 1.0),
        ("name", "the microwave", "begins", 1.0),
    ];
    let mut talk = Talk::read(WIFI, &script);
    talk.say("I can't think of anything, except that we moved the desk. My son blames the microwave.");
    assert_eq!(talk.labels(Kind::Explanation)[0], "The microwave");
    let told: Vec<_> = talk.graph().findings().skip(2).map(|it| (it.text.as_str(), it.hedged)).collect();
    assert_eq!(told, [("except that we moved the desk.", false), ("My son blames the microwave.", true)]);
}

#[test]
fn an_idea_that_the_person_has_already_tested_goes_to_the_end() {
    let mut talk = Talk::advised(WIFI, &[("bearing", "next to it|router", "against", 1.0)], wifi_adviser());
    talk.say("It happens even when I sit next to it.").pass();
    assert!(talk.state().explanations[0].label.contains("Battery"));
}

#[test]
fn a_change_that_the_adviser_passes_over_is_shortlisted_and_one_that_is_also_a_difference_comes_first() {
    let script = [WIFI_READ[0], ("role", "baby monitor", "change", 1.0)];
    let causes = &["The router is too far away", "Battery low", "An old driver"];
    for (difference, place) in [("Nobody else is in.", 2), ("The monitor is switched on.", 0)] {
        let mut talk = Talk::advised(WIFI, &script, Adviser { causes, ..wifi_adviser() });
        talk.say("We got a baby monitor. The desk is where it was.").say("At noon.").say("The icon goes grey.");
        let mut expected = causes.to_vec();
        expected.insert(place, "We got a baby monitor");
        assert_eq!(talk.say(difference).state().explanations.iter().map(|it| &it.label).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn an_adviser_with_no_usable_cause_is_named_with_a_way_out() {
    let mut talk = Talk::advised(WIFI, WIFI_READ, Adviser { causes: &[], question: "", ..wifi_adviser() });
    assert!(talk.say("We got a baby monitor.").pass().question().reason.contains("try another model"));
    let mut alone = Talk::read(WIFI, &[WIFI_READ[0], ("aim", "", "cause", 1.0)]);
    assert!(!alone.say("We got a baby monitor.").pass().question().reason.contains("model"));
}

#[test]
fn a_restated_symptom_is_no_cause() {
    let causes = &["The laptop keeps dropping off the wifi", "The router is too far away"];
    let talk = Talk::advised(WIFI, WIFI_READ, Adviser { causes, ..wifi_adviser() });
    assert_eq!(talk.labels(Kind::Explanation), ["The router is too far away"]);
}

#[test]
fn an_answer_settles_only_the_question_that_was_asked() {
    let mut talk = Talk::advised(WIFI, WIFI_READ, wifi_adviser());
    let asked = talk.question().node_id.clone();
    talk.say("I have already tried moving the router. It only happens upstairs.");
    let settled: Vec<_> = talk.graph().nodes().filter(|it| it.status == Status::Resolved).map(|it| &it.id).collect();
    assert_eq!(settled, [&asked]);
    assert_eq!(talk.standing("router is too far"), Standing::Suggested);
}

#[test]
fn a_clue_after_not_knowing_or_a_hedge_is_kept_and_reaches_the_adviser() {
    for answer in [
        "I don't know. We did get a baby monitor in May.",
        "Not sure, but we did get a baby monitor in May.",
        "Maybe nothing? Although we did get a baby monitor in May.",
    ] {
        let mut talk = Talk::advised(WIFI, WIFI_READ, wifi_adviser());
        talk.say(answer);
        assert!(talk.has_finding("baby monitor") && was_shown(&talk, "causes", "baby monitor"), "{answer}");
    }
}

#[test]
fn what_is_said_later_becomes_a_cause_and_a_suggestion_that_drops_off_goes() {
    let mut talk = Talk::advised(WIFI, WIFI_READ, wifi_adviser());
    talk.adviser.causes = &["The baby monitor jams the signal", "The router is too far away"];
    talk.say("We got a baby monitor.");
    let shortlist: Vec<_> = talk.state().explanations.into_iter().map(|it| it.label).collect();
    assert_eq!(shortlist, talk.adviser.causes);
}

#[test]
fn a_drafted_question_is_asked_only_if_it_is_open_new_and_put_to_the_person() {
    for (question, is_asked) in [
        ("Which room are you in when the signal goes?", true),
        ("Is the router of lower quality?", false),
        ("Is the router not working?", false),
        ("What is wrong with my router?", false),
        ("Which laptop keeps dropping off the wifi?", false),
    ] {
        let mut talk = Talk::advised(WIFI, WIFI_READ, Adviser { causes: &[], question, ..wifi_adviser() });
        talk.pass();
        let drafted: Vec<_> = talk.graph().nodes().filter(|it| it.asks == Some(Asks::FollowUp)).collect();
        assert_eq!(drafted.len(), usize::from(is_asked), "{question}");
    }
}

#[test]
fn no_drafted_question_waits_in_a_queue_where_its_premise_could_be_denied() {
    let question = "Which room are you in when the signal goes?";
    let mut talk = Talk::advised(WIFI, WIFI_READ, Adviser { causes: &[], question, ..wifi_adviser() });
    while talk.graph().asking(Asks::FollowUp).is_none() {
        talk.press("Nothing that I know of");
    }
    assert_eq!(talk.question().text, question);
}

#[test]
fn an_open_question_that_the_opening_answered_is_followed_up() {
    let talk = Talk::advised(
        "The cat has stopped eating. We changed her bowl last week.",
        &[("role", "stopped eating", "problem", 1.0), ("role", "her bowl", "change", 1.0)],
        Adviser::default(),
    );
    assert!(talk.question().text.starts_with("You said “We changed her bowl last week”. What else changed"));
}

#[test]
fn the_open_questions_wait_for_neither_a_reader_that_is_loading_nor_an_adviser_that_hangs() {
    let mut talk = Talk::with(Manner::Watching, &[], Adviser::default());
    talk.engine.update(Input::UseReader(Reader::Loading), 0).unwrap();
    let effects = talk.engine.update(Input::Say(WIFI.into()), 0).unwrap();
    assert!(effects[0] == Effect::Save && asked_in(&effects).is_some());
    assert!(talk.question().topic == Topic::Aim && !talk.engine.activity().unwrap().blocking);
    let find = talk.question().choices.iter().find(|it| it.label == "Find the cause").unwrap();
    let mut input = Input::Act(find.action.clone());
    for clue in ["We moved house.", "Only upstairs.", "The icon goes grey.", "The walls are thick.", "A restart.", ""] {
        talk.engine.update(input, 0).unwrap();
        assert!(talk.question().kind == QuestionKind::Unknown && talk.engine.investigation().unread().is_none());
        assert!(talk.engine.activity().is_none_or(|it| !it.blocking), "{}", talk.question().text);
        input = Input::Say(clue.into());
    }
}

#[test]
fn a_reader_that_arrives_late_reads_the_opening_and_leaves_the_question_on_show() {
    let script = [("aim", "", "choice", 1.0), ("danger", "wifi", "danger", 1.0)];
    let mut talk = Talk::with(Manner::Watching, &script, Adviser::default());
    talk.engine.update(Input::UseReader(Reader::Loading), 0).unwrap();
    talk.engine.update(Input::Say(WIFI.into()), 0).unwrap();
    talk.send(Input::UseReader(Reader::Ready));
    assert!(talk.graph().describes_danger() && talk.question().topic == Topic::Aim);
}

#[test]
fn the_shortlist_says_what_speaks_for_and_against_and_what_is_unexplained() {
    let mut talk = Talk::advised(WIFI, WIFI_READ, Adviser { fits: &[3], against: &[1], ..wifi_adviser() });
    talk.say("I moved my desk to the attic.").say("It never happens on my phone.").pass();
    let best = &talk.engine.assessment().rivals.explanations[0];
    assert_eq!(best.supported_by, [talk.id(Kind::Observation, "attic")]);
    assert_eq!(best.weakened_by, [talk.id(Kind::Observation, "from home")]);
    let unexplained: Vec<_> = best.unexplained(talk.graph()).map(|clue| clue.label.as_str()).collect();
    assert_eq!(unexplained, ["It never happens on my phone."]);
}

#[test]
fn where_nobody_is_watching_the_adviser_is_not_waited_for_until_the_open_questions_end() {
    let mut talk = Talk::with(Manner::Waiting, WIFI_READ, wifi_adviser());
    talk.say(WIFI).press("Find the cause").say("We got a baby monitor.");
    assert!(talk.requests.is_empty());
    assert!(talk.pass().question().text.contains("The router is too far away"));
    assert_eq!(talk.requests.iter().filter(|request| asks_for(request, "causes")).count(), 1);
}
