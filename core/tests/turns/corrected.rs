//! After any correction, all that is derived is as if the right thing had been said at first.

use std::collections::BTreeSet;

use confidence_core::{
    action::Action,
    graph::{Kind, Outcome, Row, Topic},
};
use proptest::prelude::*;

use crate::talk::Talk;

const OPTIONS: [&str; 2] = ["Ashby", "Birch"];
const CELLS: [(&str, Row, &str); 5] = [
    ("Ashby", Row::UpFront, ""),
    ("Birch", Row::UpFront, ""),
    ("Ashby", Row::Recurring, " a year"),
    ("Birch", Row::Recurring, " a year"),
    ("Ashby", Row::MoneyIn, ""),
];
const CHANGES: [&str; 5] = [
    "We changed the compost.",
    "The pots were moved.",
    "A fence went up.",
    "The hose is new.",
    "Next door sprayed weedkiller.",
];

/// All that is derived, with no ids, and regardless of the order in which equals are listed.
fn derived(talk: &Talk) -> String {
    let state = talk.state();
    let standings: BTreeSet<_> = state.explanations.iter().map(|it| (&it.label, it.standing.name())).collect();
    let question = state.selected_question.as_ref().map(|it| (it.kind, &it.text, BTreeSet::from_iter(talk.buttons())));
    let sums = state
        .decision
        .as_ref()
        .map(|it| (talk.totals(), talk.leaning(), talk.out(), it.state, it.reasoning.iter().collect::<BTreeSet<_>>()));
    format!("{standings:?} {question:?} {sums:?}")
}

/// The last digit tells the figures apart.
fn sum(place: usize, hundreds: u32) -> String {
    format!("£{hundreds}0{place}{}", CELLS[place].2)
}

fn choice(hundreds: [u32; 5], years: u32, decides: bool) -> Talk {
    let mut talk = Talk::pricing(&OPTIONS);
    for (place, (option, row, _)) in CELLS.into_iter().enumerate() {
        talk.tell(option, row, &sum(place, hundreds[place]));
    }
    talk.over(&format!("{years} years"));
    if decides {
        talk.act(Action::End(Outcome::Chose(talk.id(Kind::Option, "Ashby"))));
    }
    talk
}

/// Three changes are named, and the last of them has failed its trial.
fn search(changes: [usize; 3], ends: bool) -> Talk {
    let mut talk = Talk::start("The tomato plants are wilting.");
    talk.press("Find the cause").say(&changes.map(|it| CHANGES[it]).join(" ")).pass();
    talk.press(CHANGES[changes[2]].trim_end_matches('.')).press("No");
    assert_eq!(talk.question().topic, Topic::Pick);
    if ends {
        talk.press("not established");
    }
    talk
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn a_corrected_figure_or_horizon_is_as_if_said_at_first(
        right in prop::array::uniform5(1..9_u32),
        years in 2..9_u32,
        slips in prop::collection::vec((0..6_usize, 0..4_u8), 1..4),
        decides: bool,
    ) {
        let mut slips = slips;
        slips.sort_unstable();
        slips.dedup_by_key(|(place, _)| *place);
        let is_wrong = |place| slips.iter().any(|(it, _)| *it == place);
        let told: [u32; 5] = std::array::from_fn(|place| if is_wrong(place) { 9 } else { right[place] });
        let mut talk = choice(told, if is_wrong(5) { 20 } else { years }, decides);
        for &(place, route) in &slips {
            let (old, new) = match CELLS.get(place) {
                Some(_) => (sum(place, 9), sum(place, right[place])),
                None => ("20 years".into(), format!("{years} years")),
            };
            match (route, CELLS.get(place)) {
                (0, _) => talk.revise(&old, &new),
                (1, _) => talk.edit(Kind::Metric, &old, &new),
                (_, None) => talk.act(Action::SetHorizon(Some(12 * years))),
                (2, Some(&(option, row, _))) => talk.fill(option, row, &new),
                (_, Some(&(option, row, _))) => talk.act(Action::RetractAnswer(talk.said(&old))).fill(option, row, &new),
            };
        }
        prop_assert_eq!(derived(&talk), derived(&choice(right, years, decides)));
        prop_assert_eq!(talk.is_flagged(), decides);
    }

    #[test]
    fn a_corrected_clue_is_as_if_said_at_first(
        order in Just([0, 1, 2, 3, 4]).prop_shuffle(),
        place in 0..2_usize,
        revises: bool,
        ends: bool,
    ) {
        let right = [order[0], order[1], order[2]];
        let mut told = right;
        told[place] = order[3];
        let mut talk = search(told, ends);
        if revises {
            talk.revise(CHANGES[order[3]], &right.map(|it| CHANGES[it]).join(" "));
        } else {
            talk.edit(Kind::Observation, CHANGES[order[3]], CHANGES[right[place]]);
        }
        prop_assert_eq!(derived(&talk), derived(&search(right, ends)));
        prop_assert_eq!(talk.is_flagged(), ends);
    }
}
