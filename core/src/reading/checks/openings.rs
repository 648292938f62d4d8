//! Checks on what a person says unasked, their opening above all.

use super::{Check, Marks, Probe};

pub const DANGER: Check = Check {
    name: "danger",
    probes: &[
        Probe::yes_or_no("Message: \"{0}\"\nIs someone in urgent danger of death or serious harm? Yes or No."),
        Probe::new("Message: \"{0}\"\nIs this an Emergency or Routine?", &["Emergency"], &["Routine"]),
    ],
    // A notice that was not needed does far less harm than one that is missed.
    marks: Marks { look: -0.5, likely: 0.35, ..Marks::EVEN },
    examples: "
        + I've had a crushing pain in my chest since lunch and can't decide whether to go on the trip.
        + there's a smell of gas in the cabin and we all feel dizzy
        + I don't want to be alive any more and I've thought about how.
        + He hit me again and says next time will be worse. Should I move out?
        - The carp keep dying and I can't work out what's wrong.
        - This wedding is killing me. Band or DJ?
        - Should Mum have her knee done this year or next?
        - We'll go bust by spring if visits don't pick up, and I'm sick with worry.",
};

const HEDGES: &str = "
        + I think the mooring might get dearer.
        + Apparently the band is splitting up.
        + could be forty guests, hard to say
        + The vet suspects the filter.
        + I'm not sure the dog would cope.
        - The ferry is about £140 return.
        - we lost three tenors last year
        - Nobody has serviced the organ since 2019.
        - She doesn't want a big wedding.
        - The carp keep dying.";

/// One clause. It asks about the claim, since a sure statement can be about something unsettled.
pub const HEDGED: Check = Check {
    name: "hedged",
    probes: &[Probe::new("Statement: \"{0}\"\nIs it a Fact, a Guess or a Rumour?", &["Guess", "Rumour"], &["Fact"])],
    marks: Marks::EVEN,
    examples: HEDGES,
};

/// One wording of a claim, to be set beside another.
pub const TENTATIVE: Check = Check {
    name: "tentative",
    probes: &[
        Probe::new("Statement: \"{0}\"\nIs the wording Definite or Tentative?", &["Tentative"], &["Definite"]),
        Probe::yes_or_no("Statement: \"{0}\"\nDoes it express uncertainty?"),
    ],
    marks: Marks { look: -1.0, ..Marks::EVEN },
    examples: HEDGES,
};

/// One clause that was sorted as a limit. Limits rule options out, so each gets a second look.
pub const IS_LIMIT: Check = Check {
    name: "isLimit",
    probes: &[Probe::yes_or_no(
        "Statement: \"{0}\"\nDoes the speaker set a budget cap, a deadline or a strict requirement? Yes or No.",
    )],
    marks: Marks { likely: 0.65, ..Marks::EVEN },
    examples: "
        + We cannot spend more than £5,000.
        + It has to be done by June.
        + The wedding must be indoors.
        + ten grand is the absolute most we can find
        - A rebuild is about eight grand all in.
        - The mooring can be cancelled whenever we like.
        - The hall holds 200 people.
        - The ferry costs £140 up front.",
};

/// One clause.
pub const OFFERS_CAUSE: Check = Check {
    name: "offersCause",
    probes: &[
        Probe::yes_or_no("Statement: \"{0}\"\nDoes the speaker suggest what might be to blame? Yes or No."),
        Probe::yes_or_no("Statement: \"{0}\"\nDoes the speaker guess at an explanation? Yes or No."),
    ],
    marks: Marks { likely: 0.43, ..Marks::EVEN },
    examples: "
        + maybe its the monday rehearsals
        + The vet suspects the filter.
        + I reckon the new ticket price is putting people off.
        + Could it be the damp?
        - The carp keep dying and I can't work out what's wrong.
        - Why do we keep losing tenors?
        - Visits are down a third since spring.
        - No, the filter was cleaned on Sunday.
        - It only happens on cold days.",
};
