//! The plain Current Understanding of answers that mean nothing alone.

use confidence_core::graph::Row::*;

use crate::talk::Talk;

#[test]
fn a_figure_is_told_with_whose_it_is_and_what() {
    let mut talk = Talk::between(&["Repair", "Replace"]);
    talk.say("Having a warranty").press("No hard limit").tell("Repair", UpFront, "£600");
    talk.tell("Replace", UpFront, "To replace it is £3,000.")
        .tell("Repair", Recurring, "£1,400 a year")
        .over("4 years");
    let expected = "What matters most: Having a warranty. A one-off cost, for “Repair”: £600. To replace it is £3,000. \
        A recurring cost, for “Repair”: £1,400 a year. The time to compare over: 4 years.";
    let account = talk.state().current_understanding;
    assert!(account.ends_with(expected), "{account}");
}

#[test]
fn a_clue_of_a_few_words_is_told_with_its_question() {
    let mut talk = Talk::start("The tomato plants are wilting.");
    let account = talk.press("Find the cause").say("New compost").state().current_understanding;
    assert!(account.contains("“What changed around the time it started?”, you said: “New compost.”"), "{account}");
}

#[test]
fn the_opening_comes_first_in_whole_sentences_and_then_the_options() {
    let mut talk = Talk::start("The boiler has failed. Should we repair it for £900 or replace it for £3,200?");
    assert_eq!(
        talk.press("Choose between").state().current_understanding,
        "The boiler has failed. Should we repair it for £900, or replace it for £3,200? The options are “Repair it” and “Replace it”."
    );
}

#[test]
fn a_long_account_still_begins_with_the_problem() {
    let mut talk = Talk::start("The tomato plants are wilting.");
    let clues: Vec<_> = (1..=30).map(|row| format!("Row {row} was given some new compost.")).collect();
    let account = talk.press("Find the cause").say(&clues.join(" ")).state().current_understanding;
    assert!(account.starts_with("The tomato plants are wilting. Row"), "{account}");
}
