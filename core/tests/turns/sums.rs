//! However the figures are told, each counts once, and none is passed over.

use confidence_core::{
    action::Action,
    graph::{Kind, Row, Topic},
};
use proptest::prelude::*;

use crate::talk::Talk;

const OPTIONS: [&str; 2] = ["Ashby", "Birch"];
/// How a figure is worded, the button that says what it is, and how many times it counts in three years.
const FORMS: [(&str, &str, i32); 5] = [
    ("", "A one-off cost", 1),
    (" a month", "A cost", 36),
    (" a year", "Money in or saved", -3),
    (" a month for 6 months", "A cost", 6),
    ("", "Money back at the end", -1),
];

/// An option, a form and a number of pounds.
type Figure = (usize, usize, i32);

/// No two have the same number of pounds.
fn figures() -> impl Strategy<Value = Vec<Figure>> {
    prop::collection::vec((0..2_usize, 0..FORMS.len(), 1..9_i32), 2..6).prop_map(|all| {
        all.into_iter().zip(0..).map(|((option, form, size), n)| (option, form, size * 100 + n)).collect()
    })
}

fn words((_, form, pounds): Figure) -> String {
    format!("It is £{pounds}{}.", FORMS[form].0)
}

fn ready() -> Talk {
    let mut talk = Talk::pricing(&OPTIONS);
    talk.tell("Ashby", Row::UpFront, "£1").tell("Birch", Row::UpFront, "£2").act(Action::SetHorizon(Some(36))).pass();
    talk
}

fn place(talk: &mut Talk, (option, form, _): Figure) {
    assert!(talk.leaning().is_none() && matches!(talk.question().topic, Topic::Place(_)));
    talk.press(&format!("For “{}”", OPTIONS[option]));
    assert!(talk.leaning().is_none());
    talk.press(FORMS[form].1);
}

fn told(figures: &[Figure]) -> Talk {
    let mut talk = ready();
    figures.iter().for_each(|&figure| place(talk.volunteer(&words(figure)), figure));
    talk
}

fn by_hand(figures: &[Figure]) -> [String; 2] {
    let of = |option| figures.iter().filter(|it| it.0 == option).map(|it| FORMS[it.1].2 * it.2).sum::<i32>();
    [1 + of(0), 2 + of(1)].map(|total| total.to_string())
}

proptest! {
    #![proptest_config(crate::seeded(32))]

    #[test]
    fn the_order_of_telling_never_changes_the_totals(
        (figures, shuffled) in figures().prop_flat_map(|it| (Just(it.clone()), Just(it).prop_shuffle())),
    ) {
        prop_assert_eq!(told(&figures).totals(), by_hand(&figures));
        prop_assert_eq!(told(&shuffled).totals(), by_hand(&figures));
    }

    #[test]
    fn a_figure_that_is_told_twice_counts_once(figures in figures(), again: prop::sample::Index) {
        let (mut talk, figure) = (told(&figures), *again.get(&figures));
        talk.volunteer(&words(figure)).press(&format!("For “{}”", OPTIONS[figure.0]));
        talk.press(&format!("the £{}", figure.2));
        prop_assert_eq!(talk.totals(), by_hand(&figures));
    }

    #[test]
    fn a_figure_that_is_corrected_by_any_route_counts_once(
        mut figures in figures(),
        wrong: prop::sample::Index,
        route in 0..5_u8,
    ) {
        let mut talk = told(&figures);
        let figure = wrong.get_mut(&mut figures);
        let (old, was) = (words(*figure), format!("In place of the £{}", figure.2));
        figure.2 += 50;
        let new = words(*figure);
        match route {
            0 => drop(talk.revise(&old, &new)),
            1 => drop(talk.edit(Kind::Metric, &old, &new)),
            2 => place(talk.act(Action::RetractAnswer(talk.said(&old))).volunteer(&new), *figure),
            3 => place(talk.act(Action::Retract(talk.id(Kind::Metric, &old))).volunteer(&new), *figure),
            _ => drop(talk.volunteer(&new).press(&format!("For “{}”", OPTIONS[figure.0])).press(&was)),
        }
        prop_assert_eq!(talk.totals(), by_hand(&figures));
    }

    #[test]
    fn there_is_no_leaning_until_the_last_stated_sum_is_placed(figures in figures()) {
        let mut talk = ready();
        prop_assert_eq!(talk.leaning(), Some("Ashby"));
        talk.volunteer(&figures.iter().map(|&it| words(it)).collect::<Vec<_>>().join(" "));
        figures.iter().for_each(|&figure| place(&mut talk, figure));
        prop_assert_eq!(talk.pass().totals(), by_hand(&figures));
        prop_assert!(talk.leaning().is_some());
    }
}
