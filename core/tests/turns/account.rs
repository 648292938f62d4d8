//! The plain Current Understanding: the problem, and then what is established, by subject.

use confidence_core::{
    action::Action,
    filing::Meaning,
    graph::{Aim, Kind, Polarity, Row::*},
};

use crate::talk::Talk;

fn why(opening: &str) -> Talk {
    let mut talk = Talk::start(opening);
    talk.act(Action::SetAim(Aim::Cause));
    talk
}

#[test]
fn a_choice_is_told_as_its_options_their_figures_and_what_matters() {
    let mut talk = Talk::between(&["Repair", "Replace"]);
    talk.say("Having a warranty").press("No hard limit").tell("Repair", UpFront, "£600");
    talk.tell("Replace", UpFront, "To replace it is £3,000.")
        .tell("Repair", Recurring, "£1,400 a year")
        .over("4 years");
    let expected = "I cannot make up my mind. The options are “Repair” and “Replace”. “Repair” costs £600 up front and \
        £1,400 a year. “Replace” costs £3,000 up front. 4 years is the time to compare over. What matters most: Having a \
        warranty.";
    assert_eq!(talk.state().current_understanding, expected);
}

#[test]
fn words_that_qualify_a_figure_are_kept() {
    let mut talk = Talk::pricing(&["Repair", "Replace"]);
    let account = talk.fill("Repair", UpFront, "£600 before tax").state().current_understanding;
    assert!(account.ends_with("For “Repair”: £600 before tax."), "{account}");
}

#[test]
fn a_search_is_told_by_subject_with_each_trial_as_a_statement() {
    let mut talk = why("The tomato plants are wilting.");
    talk.say("New compost").say("Only the ones by the wall.").pass();
    let suspect = |talk: &Talk, words| talk.id(Kind::Explanation, words);
    let (compost, wall) = (suspect(&talk, "compost"), suspect(&talk, "wall"));
    talk.act(Action::Report { explanation: compost, result: Polarity::No });
    talk.act(Action::Report { explanation: wall, result: Polarity::Yes }).say("The wall keeps the rain off.");
    let expected = "The tomato plants are wilting. What changed: New compost. When and where: Only the ones by the wall. \
        A trial ruled out “New compost”. A trial pointed to “Only the ones by the wall”. What was found: The wall keeps \
        the rain off.";
    assert_eq!(talk.state().current_understanding, expected);
}

#[test]
fn the_problem_comes_first_though_it_stood_late_and_is_a_question() {
    let mut talk = why("We keep hens. Why have they stopped laying?");
    talk.pass().press("Why have they stopped");
    assert_eq!(talk.state().current_understanding, "Why have they stopped laying? We keep hens.");
}

#[test]
fn a_hedge_is_kept_and_nothing_is_told_twice() {
    let mut talk = why("The tomato plants are wilting.");
    let fact = |text: &str, hedged| Action::Add { text: text.into(), meaning: Meaning::Fact { hedged, about: None } };
    talk.act(fact("The soil is dry.", true)).act(fact("the tomato plants are wilting", false));
    let expected = "The tomato plants are wilting. Also: The soil is dry (not certain).";
    assert_eq!(talk.state().current_understanding, expected);
}

#[test]
fn sentences_that_were_told_one_by_one_are_not_told_again_together() {
    let said = "We changed to a peat-free compost. The pots were moved to the wall.";
    let mut talk = why("The tomato plants are wilting.");
    talk.say(said).act(Action::Add { text: said.into(), meaning: Meaning::Fact { hedged: false, about: None } });
    assert_eq!(talk.state().current_understanding, format!("The tomato plants are wilting. What changed: {said}"));
}

#[test]
fn a_yes_or_no_is_not_told_away_from_its_question() {
    let account = why("The tomato plants are wilting.").say("Yes, we moved the pots.").state().current_understanding;
    assert_eq!(account, "The tomato plants are wilting. What changed: We moved the pots.");
}

#[test]
fn a_long_account_still_begins_with_the_problem() {
    let clues: Vec<_> = (1..=30).map(|row| format!("Row {row} was given some new compost.")).collect();
    let account = why("The tomato plants are wilting.").say(&clues.join(" ")).state().current_understanding;
    assert!(account.starts_with("The tomato plants are wilting. What changed: Row"), "{account}");
}
