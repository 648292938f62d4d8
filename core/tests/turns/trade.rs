//! What matters most, weighed by the person against its price.

use confidence_core::{
    action::Action,
    export::{self, Format},
    graph::{Inquiry, Row::UpFront, Topic},
};

use crate::talk::Talk;

fn at_the_trade() -> Talk {
    let mut talk = Talk::between(&["Used", "New"]);
    talk.say("Having a warranty").press("No hard limit");
    talk.tell("Used", UpFront, "£500").tell("New", UpFront, "£800").pass();
    talk
}

#[test]
fn the_price_is_shown_and_the_record_and_brief_give_the_reason() {
    let mut talk = at_the_trade();
    assert!(talk.leaning().is_none() && talk.question().text.contains("warranty"));
    assert_eq!(talk.press("“New” is worth paying £300 more").leaning(), Some("New"));
    talk.press("Choose “New”").act(Action::GiveReason("I cannot face another breakdown.".into()));
    let record = talk.graph().ending(Inquiry::Choice).unwrap().reasoning.join(" ");
    for text in [record, export::render(talk.engine.investigation(), Format::Markdown)] {
        assert!(["£300 more", "warranty", "another breakdown"].iter().all(|it| text.contains(it)), "{text}");
    }
    assert!(!talk.decision().undercut);
}

#[test]
fn the_other_answers_lean_to_the_cheaper_option_or_to_neither() {
    for (button, leaning, verdict) in [
        ("best on that too", Some("Used"), "cheapest, and also best"),
        ("the money decides", Some("Used"), "lean towards “Used”"),
        ("can’t say", None, "Only you can weigh"),
    ] {
        let mut talk = at_the_trade();
        assert_eq!(talk.press(button).leaning(), leaning);
        assert!(talk.question().reason.contains(verdict), "{}", talk.question().reason);
    }
}

#[test]
fn the_trade_is_put_again_only_when_its_price_rises() {
    let mut talk = at_the_trade();
    assert_eq!(talk.press("is worth").fill("New", UpFront, "£700").leaning(), Some("New"));
    talk.fill("New", UpFront, "£1,500");
    assert!(talk.leaning().is_none() && talk.offers("worth paying £1,000 more"));
}

#[test]
fn words_at_the_trade_are_kept_and_decide_nothing() {
    let mut talk = at_the_trade();
    talk.say("Not really, although my sister would disagree.");
    assert!(talk.has_finding("sister") && talk.leaning().is_none() && talk.question().topic == Topic::Trade);
}
