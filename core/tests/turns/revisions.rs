//! Revise, Edit, Take back and settling a conflict: the new words keep what the old ones were and whose, and all that
//! rested on them is worked out again or flagged.

use confidence_core::{
    action::{Action, ConflictVerdict},
    derive::cause::{Fit, Standing},
    export::{self, Format},
    filing::Meaning,
    format,
    graph::{Asks, Edge, Kind, Polarity, Relationship, Role, Row::*},
};

use crate::talk::Talk;

fn priced() -> Talk {
    let mut talk = Talk::pricing(&["Ashby", "Birch"]);
    talk.tell("Ashby", UpFront, "The quote is £2,000.").tell("Birch", UpFront, "£4,000").pass();
    talk
}

/// Two suspects, the first of them on trial.
fn wilting() -> Talk {
    let mut talk = Talk::start("The tomato plants are wilting.");
    talk.press("Find the cause").say("We changed the compost. We moved the pots.").pass().press("compost");
    talk
}

fn cause_found() -> Talk {
    let mut talk = wilting();
    talk.press("No").press("pots").press("Yes").press("That says it all").press("Cause found");
    assert!(!talk.is_flagged());
    talk
}

/// The compost expects a yes to a question, which has had a no in words.
fn tested() -> Talk {
    let mut talk = wilting();
    talk.press("come back");
    let question = "Is the soil soggy?".to_owned();
    talk.act(Action::Add { text: question.clone(), meaning: Meaning::Doubt { question, why: String::new() } });
    let (compost, test) = (talk.id(Kind::Explanation, "compost"), talk.id(Kind::Unknown, "soggy"));
    talk.act(Action::Link(Edge::new(&compost, Relationship::ExpectsYes, &test)));
    let meaning = Meaning::Settles { unknown: test, polarity: Some(Polarity::No), sure: true };
    talk.act(Action::Add { text: "It is bone dry.".into(), meaning });
    assert_eq!(talk.standing("compost"), Standing::Weakened);
    talk
}

fn brief(talk: &Talk) -> String {
    export::render(talk.engine.investigation(), Format::Markdown)
}

#[test]
fn a_revised_opening_is_read_and_the_later_answers_stay() {
    let mut talk = wilting();
    talk.revise("tomato", "The pepper plants are wilting. They are in the greenhouse.");
    assert!(talk.graph().statement().contains("pepper") && !talk.has_finding("tomato"));
    assert!(["pepper", "greenhouse", "compost", "pots"].iter().all(|words| talk.has_finding(words)));
    assert!(talk.question().text.contains("compost"));

    let mut talk = Talk::start("Should we repair it for £600 or replace it for £3,000?");
    talk.press("Choose between").press("only the money").press("No hard limit");
    talk.tell("Repair", Recurring, "£100 a year").over("5 years");
    talk.revise("£600", "Should we repair it for £900 or replace it for £1,200?");
    assert_eq!((talk.totals(), talk.leaning()), (vec!["1400".into(), "1200".into()], Some("Replace it")));
}

#[test]
fn a_corrected_price_keeps_its_option_and_the_old_one_is_nowhere() {
    let routes: [fn(&mut Talk) -> &mut Talk; 5] = [
        |talk| talk.revise("£2,000", "The quote is £6,000."),
        |talk| talk.edit(Kind::Metric, "£2,000", "The quote is £6,000."),
        |talk| talk.fill("Ashby", UpFront, "£6,000"),
        |talk| talk.volunteer("It is now £6,000.").press("For “Ashby”").press("In place of"),
        |talk| {
            let meaning = Meaning::Conflicts { earlier: talk.id(Kind::Metric, "£2,000"), sure: true };
            talk.act(Action::Add { text: "It is now £6,000.".into(), meaning }).press("It has changed")
        },
    ];
    for route in routes {
        let mut talk = priced();
        route(&mut talk);
        assert_eq!((talk.totals(), talk.leaning()), (vec!["6000".into(), "4000".into()], Some("Birch")));
        let understanding = talk.state().current_understanding;
        assert!(understanding.contains("£6,000") && !understanding.contains("£2,000"), "{understanding}");
    }
}

#[test]
fn editing_an_answer_corrects_the_figure_in_it() {
    let mut talk = priced();
    let question = "Is delivery extra?".to_owned();
    talk.act(Action::Add { text: question.clone(), meaning: Meaning::Doubt { question, why: String::new() } });
    let meaning = Meaning::Settles { unknown: talk.id(Kind::Unknown, "delivery"), polarity: None, sure: true };
    talk.act(Action::Add { text: "Yes, it is £300.".into(), meaning }).press("For “Ashby”").press("A one-off cost");
    assert_eq!(talk.edit(Kind::Unknown, "delivery", "Yes, it is £450.").totals(), ["2450", "4000"]);
    assert!(!talk.state().current_understanding.contains("£300"));
}

#[test]
fn reversing_what_ruled_out_a_rival_flags_the_cause_and_the_brief_says_so() {
    let routes: [fn(&mut Talk) -> &mut Talk; 4] = [
        |talk| talk.revise("No", "Yes"),
        |talk| talk.edit(Kind::Unknown, "compost", "Yes"),
        |talk| talk.act(Action::RetractAnswer(talk.said("No"))),
        |talk| talk.act(Action::Reopen(talk.id(Kind::Explanation, "compost"))),
    ];
    for route in routes {
        let mut talk = cause_found();
        assert!(route(&mut talk).is_flagged() && talk.standing("compost") != Standing::RuledOut);
        let brief = brief(&talk);
        assert!(!brief.contains("A trial ruled out") || brief.contains("has changed"), "{brief}");
    }
}

#[test]
fn revising_how_a_trial_went_takes_away_the_confirmation_that_rested_on_it() {
    let mut talk = wilting();
    talk.say("They perked up.").press("Yes").press("That says it all").revise("perked", "They are still wilting.");
    assert!(talk.standing("compost") != Standing::Confirmed && !talk.offers("Cause found"));
}

#[test]
fn a_cell_that_brings_a_rival_back_flags_the_cause() {
    let mut talk = tested();
    let (compost, pots) = (talk.id(Kind::Explanation, "compost"), talk.id(Kind::Explanation, "pots"));
    talk.act(Action::ConfirmCause(pots)).press("Cause found");
    assert!(!talk.is_flagged());
    let evidence = talk.id(Kind::Unknown, "soggy");
    assert!(talk.act(Action::SetFit { evidence, explanation: compost, fit: Fit::SaysNothing }).is_flagged());
}

#[test]
fn a_cost_that_is_uncounted_after_deciding_flags_the_decision() {
    let mut talk = priced();
    talk.press("Choose “Ashby”");
    assert!(!talk.is_flagged());
    let figure = talk.id(Kind::Metric, "£2,000");
    assert!(talk.act(Action::Assign { figure, role: Role::Neither, option: None }).is_flagged());
}

#[test]
fn an_answer_that_is_edited_or_replaced_is_asked_again_for_its_yes_or_no() {
    let routes: [fn(&mut Talk) -> &mut Talk; 2] = [
        |talk| talk.edit(Kind::Unknown, "soggy", "It is sodden."),
        |talk| {
            let meaning = Meaning::Conflicts { earlier: talk.id(Kind::Unknown, "soggy"), sure: true };
            talk.act(Action::Add { text: "It is sodden.".into(), meaning }).press(ConflictVerdict::Changed.name())
        },
    ];
    for route in routes {
        let mut talk = tested();
        assert!(route(&mut talk).question().text.contains("Is that a yes or a no"));
        assert_eq!(talk.press("Yes").standing("compost"), Standing::Fits);
    }
}

#[test]
fn an_explanation_that_is_reworded_into_another_is_no_longer_ruled_out() {
    for button in ["No", "I know it’s not that"] {
        let mut talk = wilting();
        talk.press(button).edit(Kind::Explanation, "compost", "Blight from next door");
        assert_eq!(talk.standing("Blight"), Standing::Suggested);
        assert!(talk.graph().asking(Asks::Trial).is_none());
    }
}

#[test]
fn a_small_rewording_of_a_clue_keeps_its_row_of_the_table() {
    let mut talk = wilting();
    talk.volunteer("The pots by the door are fine.");
    let (evidence, explanation) = (talk.id(Kind::Observation, "door"), talk.id(Kind::Explanation, "compost"));
    talk.act(Action::SetFit { evidence, explanation, fit: Fit::Conflicts });
    talk.edit(Kind::Observation, "door", "The pots by the back door are fine.");
    assert_eq!(talk.standing("compost"), Standing::Weakened);
    talk.revise("back door", "The two pots by the back door are fine.");
    assert_eq!(talk.standing("compost"), Standing::Weakened);
}

#[test]
fn a_revised_limit_is_still_a_limit_and_a_revised_option_keeps_its_figures() {
    let mut talk = Talk::between(&["Ashby", "Birch"]);
    talk.press("only the money").say("No more than £5,000.").press("in all");
    talk.tell("Ashby", UpFront, "£2,000").tell("Birch", UpFront, "£4,000").pass();
    assert_eq!(talk.revise("£5,000", "No more than £3,000.").out(), ["Birch"]);
    talk.revise("Ashby", "Ashby and Sons\nBirch");
    assert_eq!((talk.totals(), talk.leaning()), (vec!["2000".into(), "4000".into()], Some("Ashby and Sons")));

    let mut talk = Talk::between(&["Ashby", "Birch"]);
    talk.press("only the money").say("Done by June.").press("none is ruled out").revise("June", "Done by April.");
    assert_eq!(talk.labels(Kind::Constraint), ["Done by April."]);
    assert!(talk.question().text.contains("April"));
}

#[test]
fn taking_back_an_unrelated_remark_leaves_the_reasons_for_a_decision() {
    let mut talk = priced();
    talk.volunteer("My sister is visiting.").press("Choose “Ashby”");
    let brief = brief(talk.act(Action::RetractAnswer(talk.said("sister"))));
    assert!(brief.contains("The figures lean towards “Ashby”") && !brief.contains("sister"), "{brief}");
}

#[test]
fn a_text_with_hundreds_of_sums_makes_a_file_in_proportion_to_it() {
    let bytes = |count: usize| {
        let sums: Vec<_> = (0..count).map(|n| format!("part {n} is £{}", 101 + n)).collect();
        let mut talk = priced();
        talk.volunteer(&sums.join(", "));
        assert_eq!(talk.labels(Kind::Metric).len(), count + 2);
        let backup = format::backup(talk.engine.investigation());
        assert!(**format::import(&backup).unwrap().graph() == *talk.graph());
        backup.len()
    };
    let (half, all) = (bytes(175), bytes(349));
    assert!(all < 1_000_000 && all < half * 21 / 10, "{half} bytes, and then {all}");
}
