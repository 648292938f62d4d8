//! Ceilings, floors, and limits that are not money.

use confidence_core::{
    action::Action,
    graph::{Row::*, Topic},
};

use crate::talk::Talk;

fn limited(words: &str, button: &str) -> Talk {
    let mut talk = Talk::between(&["Ashby", "Birch"]);
    talk.press("only the money").say(words).press(button);
    talk
}

#[test]
fn a_ceiling_is_on_the_costs_up_front_or_on_all_of_them() {
    // Ashby is £900 and then nothing. Birch is £200, and £1,400 in all.
    for (button, out) in [("up front", vec![]), ("in all", vec!["Birch"])] {
        let mut talk = limited("No more than £1,000.", button);
        assert!(talk.receipt().contains(button));
        talk.tell("Ashby", UpFront, "£900").tell("Birch", UpFront, "£200").tell("Birch", Recurring, "£50 a month");
        assert_eq!(talk.over("2 years").out(), out);
    }
}

#[test]
fn a_monthly_ceiling_holds_against_a_yearly_cost() {
    let mut talk = limited("I can manage £100 a month at most.", "recurring costs");
    talk.tell("Ashby", UpFront, "£9,000").tell("Ashby", Recurring, "£1,200 a year").tell(
        "Birch",
        Recurring,
        "£1,201 a year",
    );
    talk.over("1 year");
    assert_eq!((talk.out(), talk.leaning()), (vec!["Birch"], Some("Ashby")));
}

#[test]
fn an_offer_in_another_currency_is_not_ahead_until_there_is_a_rate() {
    let mut talk = limited("Our limit is £10,000.", "in all");
    talk.tell("Ashby", UpFront, "£12,000").tell("Birch", UpFront, "€20,000");
    assert!(talk.leaning().is_none() && matches!(talk.question().topic, Topic::Rate { .. }));
    talk.say("£1 is €1.17");
    assert_eq!((talk.out(), talk.leaning()), (vec!["Ashby", "Birch"], None));
}

#[test]
fn savings_to_keep_are_no_ceiling() {
    let mut talk = Talk::between(&["Ashby", "Birch"]);
    talk.press("only the money").say("I must keep at least £1,000 in savings");
    talk.fill("Ashby", UpFront, "£2,000").fill("Birch", UpFront, "£3,000");
    assert!(talk.out().is_empty());
    talk.press("Leave it out").pass();
    assert_eq!((talk.out(), talk.leaning()), (vec![], Some("Ashby")));
}

#[test]
fn a_floor_rules_out_the_option_that_brings_in_too_little() {
    let mut talk = limited("I need at least £50,000 a year", "The least");
    talk.tell("Birch", Recurring, "£9,000 a year");
    talk.tell("Ashby", MoneyIn, "£4,000 a month").tell("Birch", MoneyIn, "£52,000 a year").over("1 year");
    assert_eq!((talk.out(), talk.leaning()), (vec!["Ashby"], Some("Birch")));
}

#[test]
fn only_the_person_says_what_a_limit_in_words_rules_out() {
    for (button, out) in [("none is ruled out", vec![]), ("rules out “Ashby”", vec!["Ashby"])] {
        let talk = limited("It has to be finished by June.", button);
        assert_eq!(talk.out(), out);
        assert!(matches!(talk.question().topic, Topic::Cell(_)));
    }
}

#[test]
fn a_ceiling_on_everything_counts_the_first_year_when_no_horizon_is_given() {
    let mut talk = limited("No more than £1,000.", "in all");
    talk.tell("Ashby", UpFront, "£2,000").tell("Birch", UpFront, "£900").tell("Birch", Recurring, "£100 a month");
    talk.act(Action::Dismiss(Topic::Horizon)).pass();
    assert_eq!(talk.leaning(), None);
}

#[test]
fn a_ceiling_for_each_of_something_is_put_to_the_person() {
    let mut talk = limited("No more than £30 a head.", "in all");
    assert_eq!(talk.press("rules out “Birch”").out(), ["Birch"]);
}

#[test]
fn what_must_be_left_of_savings_makes_the_rest_the_most_that_can_be_paid_up_front() {
    for (limit, savings) in [("We have £9,000. We must keep £4,000.", None), ("We must keep £4,000.", Some("£9,000"))]
    {
        let mut talk = Talk::between(&["New", "Used"]);
        talk.press("only the money").say(limit);
        match savings {
            Some(savings) => talk.say(savings).press("must be left of the £9,000").press("Leave it out"),
            None => talk.press("Leave it out").press("must be left of the £9,000"),
        };
        talk.tell("New", UpFront, "£5,100").tell("Used", UpFront, "£4,900");
        assert_eq!(talk.out(), ["New"], "{limit}");
    }
}
