//! Checks on how two wordings relate.

use super::{Check, Lesson, Marks, Probe};

const PAIR: &str = "Situation: {2}\nA: {0}\nB: {1}";

const COMPARING: Lesson = (
    "Compare two explanations. Answer Same if they name the same cause or claim in other words, Opposite if one denies what \
     the other claims, Different if they name different causes.",
    &[
        (
            "Situation: The kiln cracks our pots.\nA: The pots crack because the clay is too wet.\nB: The pots crack because the glaze is too thick.",
            "Different",
        ),
        (
            "Situation: Nobody borrows the audiobooks.\nA: People cannot find the shelf.\nB: The section is tucked away out of sight.",
            "Same",
        ),
        (
            "Situation: The rope has to reach the ledge.\nA: The rope is long enough.\nB: It falls short of twenty metres.",
            "Opposite",
        ),
        (
            "Situation: The tram is always late.\nA: The tram is late because the signals are faulty.\nB: The tram is late because the signals are broken.",
            "Same",
        ),
        ("Situation: The bees have left.\nA: A neighbour sprayed pesticide.\nB: The queen died.", "Different"),
        ("Situation: We changed the font.\nA: Reading time went up.\nB: Reading time went down.", "Opposite"),
    ],
);

/// One question.
pub const ASKS_FOR_SUM: Check = Check {
    name: "asksForSum",
    probes: &[Probe::yes_or_no("Question: {0}\nWould the answer to that be a price or a sum of money? Yes or No.")],
    marks: Marks { likely: 0.75, ..Marks::EVEN },
    examples: "
        + What would the ferry cost?
        + How much is the hire fee for the cathedral?
        + What would ticket sales bring in?
        + How much would insurance for the boat be each year?
        - How reliable is the ferry?
        - How many guests will stay overnight?
        - Is the cathedral free in June?
        - Does the organ come with a guarantee?
        - Can you afford the repayments?",
};

/// Two questions.
pub const SAME_QUESTION: Check = Check {
    name: "sameQuestion",
    probes: &[Probe::yes_or_no("A: {0}\nB: {1}\nDo A and B ask for the same information? Yes or No.")],
    marks: Marks::EVEN,
    examples: "
        + Is the dog allowed on board? | Can we bring our pet on the ferry?
        + What is the hire fee for the cathedral? | How much does the cathedral cost for the evening?
        + Will forty guests stay the night? | How many guests will stay overnight?
        + Has the parcel got through customs? | Did the parcel clear customs?
        - Is the dog allowed on board? | How much would the ferry crossing cost?
        - What does the ferry cost? | What does the flight cost?
        - Is the patch on the marquee mildew? | Is the marquee safe in high wind?
        - Did visits fall in 2024? | Did visits fall in 2025?",
};

/// Two interpretations, then what they interpret.
pub const SAME_CLAIM: Check = Check {
    name: "sameClaim",
    probes: &[Probe::new(PAIR, &["Same"], &["Opposite", "Different"]).after(COMPARING),
        Probe::yes_or_no("A: {0}\nB: {1}\nDo A and B mean the same?")],
    marks: Marks { likely: 0.64, ..Marks::EVEN },
    examples: "
        + The water holds too little oxygen. | The fish are suffocating. | The carp keep dying.
        + Singers leave because rehearsals run too late. | Singers leave because rehearsals finish too late. | The choir is shrinking.
        + People find the tickets too dear. | The entry price is putting visitors off. | Museum visits are down.
        + Air is escaping from the bellows. | The bellows leak. | The organ is wheezing.
        + The customs form is filled in wrongly. | There are mistakes in the export paperwork. | Our parcels keep coming back.
        - The fish die because the water is too warm. | The fish die because the water is too acid. | The carp keep dying.
        - Singers leave because of the conductor. | Singers leave because of the parking. | The choir is shrinking.
        - The mast is taller than the bridge. | The mast is shorter than the bridge. | We want to sail upriver.
        - It wheezes because the bellows leak. | It wheezes because the pipes leak. | The organ is wheezing.
        - A rival attraction opened. | The bus route was cut. | Museum visits are down.",
};

/// Two interpretations that differ, then what they interpret.
pub const OPPOSITE: Check = Check {
    name: "opposite",
    probes: &[
        Probe::new(PAIR, &["Opposite"], &["Different"]).after(COMPARING),
        Probe::new(
            "Situation: {2}\nA: {0}\nB: {1}\nDo A and B blame two different causes? Yes or No.",
            &["No"],
            &["Yes"],
        ),
    ],
    marks: Marks::EVEN,
    examples: "
        + The mast is taller than the bridge. | The mast is shorter than the bridge. | We want to sail upriver.
        + The concert covered its costs. | We ended up out of pocket. | Was the concert a success?
        + The pond is deep enough for winter. | It is too shallow. | The carp need a metre of water.
        + Visits rose after the rebrand. | Visits fell after the rebrand. | The museum changed its name.
        - The fish die because the water is too warm. | The fish die because the food is stale. | The carp keep dying.
        - Singers leave because of the conductor. | Singers leave because of the parking. | The choir is shrinking.
        - A rival attraction opened. | The bus route was cut. | Museum visits are down.
        - The bellows leak. | Dust is blocking the pipes. | The organ is wheezing.",
};

/// Two interpretations of which one is hedged and the other is not.
pub const DEGREE: Check = Check {
    name: "degree",
    probes: &[
        Probe::yes_or_no(
            "A: {0}\nB: {1}\nDo A and B name the same cause, with one more certain of it than the other? Yes or No.",
        ),
        Probe::yes_or_no("A: {0}\nB: {1}\nDo A and B mention the same cause?"),
    ],
    marks: Marks::EVEN,
    examples: "
        + The damp is the main cause. | The damp might play some part.
        + The conductor could be a factor, or not. | The conductor is driving singers away.
        + The filter is definitely killing them. | The filter is only one possibility.
        + Perhaps the roadworks matter a little. | The roadworks account for much of the fall.
        - The damp is the main cause. | Mice might have got in.
        - The parking could be a factor. | The conductor is driving singers away.
        - The filter is definitely killing them. | Perhaps the food is stale.
        - The bus route may matter a little. | The roadworks account for much of the fall.",
};

/// A source, and some words of an interpretation of it. The rest of the interpretation would only vouch for them.
pub const ADDED: Check = Check {
    name: "added",
    probes: &[Probe::new("Source: \"{0}\"\nDoes it mention or imply \"{1}\"?", &["No"], &["Yes"])],
    marks: Marks { look: 0.42, likely: 0.75, ..Marks::EVEN },
    examples: "
        + the organ's a bit wheezy | badly
        + Some carp died. | of a parasite
        + The dean said we may get the cathedral. | definitely
        + The parcel came back. | on Friday
        + We changed conductor. Two tenors left. | drove them away
        + The mooring fee went up. | doubled
        - the organ's a bit wheezy | slightly
        - Might be the filter. | potential cause
        - We got the visa. | been issued
        - Two tenors quit. | have resigned
        - the ferry's cheaper | costs less
        - I can't get it tuned. | They are unable",
};
