//! Each kind of line in the worksheet, against a total that was worked out by hand.

use confidence_core::graph::{Row::*, Topic};

use crate::talk::Talk;

#[test]
fn a_price_for_each_is_multiplied_by_a_count_that_one_click_repeats() {
    let mut talk = Talk::pricing(&["Inkjet", "Laser"]);
    talk.tell("Inkjet", UpFront, "£60").tell("Laser", UpFront, "£220");
    talk.tell("Inkjet", Recurring, "9p a page").say("200 pages a month").agree().tell("Laser", Recurring, "2p a page");
    talk.press("Yes, the same");
    // 7,200 pages.
    assert_eq!(talk.over("3 years").totals(), ["708", "364"]);
}

#[test]
fn a_daily_cost_counts_only_the_days_that_it_is_paid() {
    // 3 × 52 days, and 3 × 48.
    for (days, total) in [("3 days a week", "8112"), ("3 days a week, 48 weeks a year", "7488"), ("100 a year", "5200")]
    {
        let mut talk = Talk::pricing(&["Nursery", "Nanny"]);
        talk.tell("Nursery", Recurring, "£52 a day").say(days).agree().tell("Nanny", Recurring, "£700 a month");
        assert_eq!(talk.over("1 year").totals(), [total, "8400"], "{days}");
    }
}

#[test]
fn the_weeks_in_a_year_can_be_told_after_the_days_in_a_week() {
    let mut talk = Talk::pricing(&["Nursery", "Nanny"]);
    talk.tell("Nursery", Recurring, "£52 a day").say("3 days a week").agree().tell("Nanny", Recurring, "£700 a month");
    talk.pass().say("1 year").say("We only need it for 48 weeks a year.").press("The number of weeks");
    assert_eq!(talk.pass().totals(), ["7488", "8400"]);
}

#[test]
fn a_recurring_cost_runs_from_its_start_for_its_term() {
    let mut talk = Talk::pricing(&["Fibre", "Cable"]);
    talk.tell("Fibre", Recurring, "£25 a month for 12 months, then £45 a month after 12 months");
    talk.tell("Cable", Recurring, "£30 a month for 18 months");
    // 12 × 25 + 24 × 45, and 18 × 30.
    assert_eq!(talk.over("3 years").totals(), ["1380", "540"]);
}

#[test]
fn a_price_that_follows_another_starts_when_that_ends() {
    let mut talk = Talk::pricing(&["Fibre", "Cable"]);
    talk.tell("Fibre", Recurring, "£25 a month for the first 12 months, then £45 a month");
    assert_eq!(talk.over("3 years").totals(), ["1380", "0"]);
}

#[test]
fn a_percentage_is_of_the_line_that_the_person_picks() {
    let mut talk = Talk::pricing(&["Heat pump", "Furnace"]);
    talk.tell("Heat pump", UpFront, "$12,000").tell("Furnace", UpFront, "$9,000");
    talk.tell("Heat pump", MoneyIn, "A 30% tax credit").press("That share of $12,000, as one-off money in");
    assert_eq!(talk.pass().totals(), ["8400", "9000"]);
}

#[test]
fn a_percentage_of_a_salary_recurs_with_it() {
    let mut talk = Talk::pricing(&["Stay", "Move"]);
    talk.tell("Stay", MoneyIn, "£50,000 a year plus a 10% bonus").press("That share of £50,000 a year, as money in");
    assert_eq!(talk.tell("Move", MoneyIn, "£54,000 a year").over("2 years").totals(), ["-110000", "-108000"]);
}

#[test]
fn money_back_at_the_end_is_taken_off_once() {
    let mut talk = Talk::pricing(&["Buy", "Lease"]);
    talk.tell("Buy", UpFront, "£18,000").tell("Lease", Recurring, "£280 a month");
    talk.answer("Buy", MoneyIn, "I could sell it for £9,500 afterwards.").press("No, ask").press("back at the end");
    assert_eq!(talk.over("3 years").totals(), ["8500", "10080"]);
}

#[test]
fn a_deposit_that_comes_back_costs_nothing() {
    let mut talk = Talk::pricing(&["Hire", "Buy"]);
    talk.tell("Hire", UpFront, "£150 plus a £400 deposit").tell("Buy", UpFront, "£480");
    let money_in = Topic::Cell(talk.cell("Hire", MoneyIn));
    talk.pass_until(|it| *it == money_in).press("The £400 is a deposit");
    assert_eq!(talk.pass().totals(), ["150", "480"]);
    assert_eq!(talk.leaning(), Some("Hire"));
}

#[test]
fn a_deposit_and_its_return_count_once_and_another_sum_back_is_on_top() {
    for (back, total) in [("£400", "150"), ("£30", "120")] {
        let mut talk = Talk::pricing(&["Hire", "Buy"]);
        talk.tell("Hire", UpFront, "£150").tell("Buy", UpFront, "£480");
        talk.volunteer("They hold £400.").press("For “Hire”").press("A deposit");
        talk.volunteer(&format!("They hand over {back}.")).press("For “Hire”").press("Money back at the end");
        assert_eq!(talk.pass().totals(), [total, "480"]);
    }
}

#[test]
fn a_count_that_was_asked_for_stays_with_its_option_whatever_words_come_with_it() {
    let mut talk = Talk::pricing(&["Crates", "Get a pallet"]);
    talk.tell("Get a pallet", UpFront, "£500").tell("Crates", Recurring, "£40 per box");
    talk.say("We get through 10 boxes").press("Yes");
    assert_eq!(talk.pass().totals(), ["400", "500"]);
}

#[test]
fn a_loss_counts_by_its_chance() {
    let mut talk = Talk::pricing(&["Insure", "Risk it"]);
    talk.tell("Insure", UpFront, "£120").pass_until(|it| *it == Topic::Missing).press("chance of a loss");
    talk.tell("Risk it", Loss, "£800");
    assert_eq!(talk.leaning(), None);
    assert_eq!(talk.say("10%").pass().totals(), ["120", "80"]);
}

#[test]
fn what_wears_out_is_paid_for_again() {
    let mut talk = Talk::pricing(&["Repair", "Replace"]);
    talk.tell("Repair", UpFront, "£900").tell("Replace", UpFront, "£3,200");
    talk.pass_until(|it| *it == Topic::Missing).press("wear out");
    talk.tell("Repair", Lasts, "The last one held for six weeks.").tell("Replace", Lasts, "12 years");
    // Nine repairs see out 52 weeks.
    assert_eq!(talk.over("1 year").totals(), ["8100", "3200"]);
    assert_eq!(talk.leaning(), Some("Replace"));
}

#[test]
fn a_lifetime_that_is_told_with_the_price_is_asked_of_the_other_option_too() {
    let mut talk = Talk::pricing(&["Felt", "Slate"]);
    talk.tell("Felt", UpFront, "£1,000, and it lasts 4 years").tell("Slate", UpFront, "£2,500");
    assert_eq!(talk.tell("Slate", Lasts, "50 years").over("10 years").totals(), ["3000", "2500"]);
}

#[test]
fn a_loan_towards_a_price_adds_only_its_interest() {
    let mut talk = Talk::pricing(&["Borrow", "Save up"]);
    talk.tell("Borrow", UpFront, "£12,000").tell("Save up", UpFront, "£13,000");
    talk.volunteer("The bank would lend £10,000.").press("For “Borrow”").press("A loan towards");
    talk.say("6%").say("4 years");
    // 48 payments of £234.85.
    assert_eq!(talk.over("5 years").totals(), ["13272.81", "13000"]);
}

#[test]
fn a_loan_and_its_quoted_repayment_count_once_and_another_monthly_cost_is_on_top() {
    for (monthly, total) in [("£235 a month for 4 years", "11272.81"), ("£50 a month for 4 years", "13672.81")] {
        let mut talk = Talk::pricing(&["Borrow", "Save up"]);
        talk.tell("Save up", UpFront, "£13,000").tell("Borrow", Recurring, monthly);
        talk.volunteer("The bank would lend £10,000.").press("For “Borrow”").press("A loan").say("6%").say("4 years");
        assert_eq!(talk.over("5 years").totals(), [total, "13000"]);
    }
}

#[test]
fn a_price_that_is_told_again_for_each_of_something_counts_once() {
    let mut talk = Talk::pricing(&["Crates", "Pallet"]);
    talk.tell("Crates", UpFront, "£40").tell("Pallet", UpFront, "£500");
    talk.tell("Crates", Recurring, "£40 per box").say("10");
    assert_eq!(talk.pass().totals(), ["400", "500"]);
}

#[test]
fn part_of_a_total_counts_once() {
    let mut talk = Talk::pricing(&["Fitter", "Myself"]);
    talk.answer("Fitter", UpFront, "£4,000 in all, of which £1,500 is labour.").press("No, ask");
    talk.press("A one-off cost").press("Part of a total");
    assert_eq!(talk.tell("Myself", UpFront, "£4,500").pass().totals(), ["4000", "4500"]);
}

#[test]
fn what_is_already_paid_is_left_out_or_comes_off_the_price() {
    for (button, total) in [("Already spent", "2000"), ("comes off the price", "1500")] {
        let mut talk = Talk::pricing(&["Barn", "Hall"]);
        talk.tell("Barn", UpFront, "£2,000").tell("Hall", UpFront, "£1,800").pass_until(|it| *it == Topic::Missing);
        talk.say("We have paid them £500.").press("For “Barn”").press(button);
        assert_eq!(talk.pass().totals(), [total, "1800"]);
    }
}

#[test]
fn a_stated_difference_is_on_top_of_the_other_options_figure() {
    let mut talk = Talk::pricing(&["Hybrid", "Petrol"]);
    talk.tell("Hybrid", UpFront, "£1,000").tell("Hybrid", Recurring, "£900 a year");
    talk.answer("Petrol", Recurring, "£400 a year more").press("No, ask").press("over what the others cost");
    assert_eq!(talk.over("5 years").totals(), ["5500", "6500"]);
}

#[test]
fn another_currency_is_counted_at_the_rate_that_is_typed() {
    for rate in ["£1 is €1.25", "€1 = £0.80"] {
        let mut talk = Talk::pricing(&["Leeds", "Lyon"]);
        talk.tell("Leeds", UpFront, "£900 plus £50").tell("Lyon", UpFront, "€1,100");
        assert!(matches!(talk.question().topic, Topic::Rate { .. }));
        assert_eq!(talk.say(rate).pass().totals(), ["950", "880"], "{rate}");
    }
}

#[test]
fn each_options_loss_has_a_chance_of_its_own() {
    let mut talk = Talk::pricing(&["Used", "New"]);
    talk.tell("Used", UpFront, "£500").tell("New", UpFront, "£800");
    talk.pass_until(|it| *it == Topic::Missing).press("chance of a loss");
    talk.tell("Used", Loss, "£1,000, with a 50% chance").tell("New", Loss, "£1,000, with a 5% chance");
    assert_eq!(talk.pass().totals(), ["1000", "850"]);
}

#[test]
fn each_options_count_is_its_own_when_it_is_told_with_the_price() {
    let mut talk = Talk::pricing(&["Hotel", "Cottage"]);
    talk.tell("Hotel", UpFront, "£90 a night for 7 nights").tell("Cottage", UpFront, "£70 a night for 10 nights");
    assert_eq!(talk.pass().totals(), ["630", "700"]);
}

#[test]
fn a_price_can_begin_when_another_ends() {
    let mut talk = Talk::pricing(&["Ashby", "Birch"]);
    talk.tell("Ashby", Recurring, "£40 a month for 24 months").tell("Birch", Recurring, "£30 a month");
    talk.volunteer("Ashby is also £9 a month.").press("For “Ashby”").press("From when the £40 a month");
    assert_eq!(talk.over("3 years").totals(), ["1068", "1080"]);
}

#[test]
fn a_skipped_figure_keeps_back_the_leaning_but_not_the_other_questions() {
    let mut talk = Talk::pricing(&["Ashby", "Birch"]);
    talk.volunteer("There is also £70 somewhere.").press("Skip");
    assert!(talk.question().text.contains("up front"));
    talk.tell("Ashby", UpFront, "£100").tell("Birch", UpFront, "£200").pass();
    assert_eq!(talk.leaning(), None);
}
