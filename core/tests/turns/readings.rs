//! Figures whose other words, or whose neighbours, change what they come to.

use confidence_core::{
    action::Action,
    graph::{Row::*, Topic},
};

use crate::talk::Talk;

#[test]
fn the_words_of_a_figure_or_of_its_question_name_no_option() {
    for (other, row, words) in
        [("Pay by the month", Recurring, "£8 a month"), ("Pay up front", UpFront, "£96 up front")]
    {
        let mut talk = Talk::pricing(&["Ashby", other]);
        talk.tell("Ashby", row, words).act(Action::SetHorizon(Some(12))).pass();
        assert_eq!(talk.totals(), ["96", "0"], "{words}");
    }
    let mut talk = Talk::pricing(&["Pay as you go", "Season ticket"]);
    assert!(
        talk.answer("as you go", Recurring, "Usually £5 per ticket").question().text.contains("For “Pay as you go”")
    );
}

#[test]
fn what_is_typed_into_a_cell_stays_there_whatever_option_it_names() {
    let mut talk = Talk::pricing(&["Ashby", "Birch"]);
    assert_eq!(talk.fill("Ashby", UpFront, "£300, unlike Birch").pass().totals(), ["300", "0"]);
}

#[test]
fn the_check_quotes_words_that_say_more_than_the_figure() {
    let mut talk = Talk::pricing(&["Ashby", "Birch"]);
    talk.tell("Ashby", UpFront, "£900").answer("Birch", UpFront, "£200 more than that");
    assert!(talk.question().text.contains("You said “£200 more than that”"));
}

#[test]
fn a_stated_saving_comes_off_the_other_options_figure() {
    let mut talk = Talk::pricing(&["Petrol", "Hybrid"]);
    talk.tell("Petrol", Recurring, "£900 a year");
    talk.answer("Hybrid", Recurring, "£200 a year less").press("No, ask").press("A saving on what the others cost");
    assert!(talk.receipt().contains("a saving"));
    assert_eq!(talk.over("5 years").totals(), ["4500", "3500"]);
    assert_eq!(talk.revise("£200", "£300 a year less").totals(), ["4500", "3000"]);
}

#[test]
fn the_check_says_when_a_sum_would_count_once() {
    let mut talk = Talk::pricing(&["Ashby", "Birch"]);
    talk.tell("Ashby", UpFront, "£50").answer("Birch", UpFront, "Ashby also charges £50 for a key.");
    assert!(talk.question().text.contains("counts once"));
    talk.press("No, ask").press("cost, on top of the rest").press("The same as");
    assert_eq!(talk.pass().totals(), ["100", "100"]);
}

#[test]
fn a_deposit_does_not_wear_out() {
    let mut talk = Talk::pricing(&["Hire", "Buy"]);
    talk.tell("Hire", UpFront, "£400").tell("Buy", UpFront, "£480").tell("Hire", Recurring, "£10 a month");
    let money_in = Topic::Cell(talk.cell("Hire", MoneyIn));
    talk.pass_until(|it| *it == money_in).press("is a deposit").pass().say("2 years").press("wear out");
    assert_eq!(talk.question().topic, Topic::Cell(talk.cell("Buy", Lasts)));
    assert_eq!(talk.say("1 year").pass().totals(), ["240", "960"]);
}

#[test]
fn a_recurring_price_for_each_waits_for_its_count() {
    for words in ["$12/user/month", "$12 per user per month", "$12 a month per user", "$144 a user a year"] {
        let mut talk = Talk::pricing(&["Hosted", "Our own"]);
        talk.tell("Hosted", Recurring, words);
        assert!(talk.question().text.ends_with("how many users would there be?"), "{words}");
        assert_eq!(talk.say("5").agree().over("1 year").totals(), ["720", "0"], "{words}");
    }
    let mut talk = Talk::pricing(&["Hosted", "Our own"]);
    assert_eq!(talk.tell("Hosted", Recurring, "$12/user/month for 5 users").over("1 year").totals(), ["720", "0"]);
}

#[test]
fn a_count_at_a_price_is_their_product() {
    for (words, total) in [
        ("14 nights at £48", "672"),
        ("3 days at £200", "600"),
        ("14 nights at £672 in all", "672"),
        ("two tickets at £50", "100"),
    ] {
        let mut talk = Talk::pricing(&["Go", "Stay"]);
        assert_eq!(talk.tell("Go", UpFront, words).pass().totals(), [total, "0"], "{words}");
    }
}

#[test]
fn a_ceiling_on_everything_waits_to_hear_of_a_short_horizon() {
    let mut talk = Talk::between(&["Ashby", "Birch"]);
    talk.press("only the money").say("No more than £1,000.").press("in all");
    talk.tell("Ashby", UpFront, "£900").tell("Birch", Recurring, "£100 a month");
    assert_eq!(talk.over("6 months").leaning(), Some("Birch"));
}

#[test]
fn a_part_can_wear_out_sooner_than_the_whole() {
    let mut talk = Talk::pricing(&["Stove", "Heater"]);
    talk.tell("Stove", UpFront, "£900, and it lasts 12 years").tell("Heater", UpFront, "£200");
    talk.answer("Stove", Recurring, "A £60 seal, which goes after 2 years.").press("cost, on top");
    talk.press("until the £60 alone");
    assert_eq!(talk.over("6 years").totals(), ["1080", "200"]);
}

#[test]
fn the_sum_that_a_percentage_is_of_can_be_typed_when_it_is_asked_about() {
    let mut talk = Talk::pricing(&["Agent", "Direct"]);
    assert!(talk.answer("Agent", Recurring, "They keep 10%").question().text.contains("type that sum"));
    talk.say("The rent is £800 a month").press("share of £800 a month, as a recurring cost").press("Leave it out");
    assert_eq!(talk.over("1 year").totals(), ["960", "0"]);
}
