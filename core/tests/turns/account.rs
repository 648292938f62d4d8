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
