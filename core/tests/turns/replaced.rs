//! A revision that says something else, and not the same thing better.

use confidence_core::{
    action::Action,
    derive::cause::Standing,
    graph::{Edge, Kind, Polarity, Relationship, Row::*, Topic},
};

use crate::talk::Talk;

fn priced(options: [&str; 2]) -> Talk {
    let mut talk = Talk::pricing(&options);
    talk.tell(options[0], UpFront, "£2,000").tell(options[1], UpFront, "£4,000").pass();
    talk
}

#[test]
fn another_option_does_not_inherit_the_figures_of_the_one_that_it_replaces() {
    for (old, new, added) in [
        (["Ashby", "Birch"], "Birch\nCedar", "Cedar"),
        (["Buy the Ford", "Lease"], "Buy the Kia\nLease", "Buy the Kia"),
    ] {
        let mut talk = priced(old);
        talk.revise(old[0], new);
        assert_eq!((talk.labels(Kind::Option), talk.leaning()), (vec![old[1], added], None));
        assert_eq!(talk.tell(added, UpFront, "£5,000").pass().totals(), ["4000", "5000"]);
    }
}

#[test]
fn a_respelt_option_keeps_its_figures_and_a_further_one_is_added() {
    let mut talk = priced(["Ashbi", "Birch"]);
    assert_eq!(talk.revise("Ashbi", "Ashby\nBirch").leaning(), Some("Ashby"));
    talk.revise("Ashby", "Ashby\nBirch\nCedar");
    assert_eq!(talk.question().topic, Topic::Cell(talk.cell("Cedar", UpFront)));
    assert!(talk.revise("Ashby", "Ashby").question().topic == Topic::Options);
}

#[test]
fn a_price_in_the_opening_goes_with_its_option() {
    let mut talk = Talk::start("Should we repair it for £600 or replace it for £3,000?");
    talk.press("Choose between").revise("repair", "Should we lease one for £900 or replace it for £3,000?");
    talk.press("For “Lease one”").press("A one-off cost").press("only the money").press("No hard limit");
    assert_eq!(talk.pass().totals(), ["3000", "900"]);
}

#[test]
fn a_sum_revised_to_nothing_empties_its_cell() {
    let mut talk = priced(["Ashby", "Birch"]);
    talk.revise("£4,000", "Nothing");
    assert_eq!((talk.totals(), talk.leaning()), (vec!["2000".into(), "0".into()], Some("Birch")));
    assert!(!talk.has_finding("Nothing"));
    assert_eq!(talk.revise("Nothing", "£3,000").totals(), ["2000", "3000"]);
}

#[test]
fn a_goal_or_a_clue_revised_to_a_shrug_is_gone() {
    let mut talk = Talk::between(&["Used", "New"]);
    talk.say("Having a warranty").revise("warranty", "Nothing");
    assert!(talk.labels(Kind::Goal).is_empty() && talk.question().topic == Topic::Limits);

    let mut talk = Talk::start("The tomato plants are wilting.");
    talk.press("Find the cause").say("We changed the compost.").revise("compost", "I don't know.");
    assert!(talk.labels(Kind::Explanation).is_empty() && !talk.has_finding("know") && !talk.has_finding("compost"));
}

fn on_trial() -> Talk {
    let mut talk = Talk::start("The tomato plants are wilting.");
    talk.press("Find the cause").say("We changed the compost. The pots were moved.").pass().press("compost");
    talk
}

#[test]
fn a_verdict_is_asked_again_when_the_account_of_its_trial_changes() {
    let mut talk = on_trial();
    talk.say("They are no better.").press("No").press("pots");
    talk.edit(Kind::Observation, "no better", "They perked up.");
    assert!(
        talk.standing("compost") != Standing::RuledOut && talk.question().text.contains("You said “They perked up”")
    );

    talk.press("Yes").say("The compost was waterlogged.").revise("perked", "It rained. Then they wilted again.");
    assert!(talk.standing("waterlogged") != Standing::Confirmed && talk.question().text.contains("So did that show"));
}

#[test]
fn a_doubt_that_a_correction_raises_comes_before_the_trial_in_hand() {
    let mut talk = on_trial();
    let meaning = confidence_core::filing::Meaning::Doubt { question: "Is the soil soggy?".into(), why: String::new() };
    talk.act(Action::Add { text: "Is the soil soggy?".into(), meaning });
    let (soggy, compost) = (talk.id(Kind::Unknown, "soggy"), talk.id(Kind::Explanation, "compost"));
    talk.act(Action::Link(Edge::new(&compost, Relationship::ExpectsYes, &soggy)));
    talk.act(Action::Answer { unknown: soggy.clone(), polarity: Polarity::Yes }).act(Action::Try(compost));
    talk.act(Action::Edit { node: soggy.clone(), text: "Only at the bottom.".into() });
    assert_eq!(talk.question().topic, Topic::Confirm(soggy));
}
