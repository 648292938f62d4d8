//! Checks on an answer. The reply is always the first slot.
//!
//! Only the checks about the question that was asked show that question: in the others, it draws the model to it.

use super::{Check, Marks, Probe};

/// Two checks read different labels of this one prompt, so the second takes no call.
const KIND_OF_ANSWER: &str = "{1} \"{0}\" Is the answer confirmed, denied, possible or unknown?";

/// Replies that settle nothing: guesses with the given sign, and then those that do not know.
macro_rules! unsettled {
    ($guess:literal) => {
        concat!(
            $guess,
            " My cousin reckons so, and these old ones usually are. | Is the violin worth restoring?\n",
            $guess,
            " They can if their tour gets cancelled. | Can the band play at the wedding?\n",
            $guess,
            " Bound to be forty, I just know it. Invitations go out in May. | How many guests will stay overnight?\n",
            $guess,
            " Probably not? I'd want to ask the harbour office. | Can we moor there over the winter?\n",
            $guess,
            " Someone on a forum said they were dropping it next year. | Will the maker keep selling spare parts?",
            "
            - Yes, well, that's the puzzle. Search me. | Did the parcel clear customs?
            - never measured it. the water test came back fine though | How deep is the pond?
            - Haven't rung them yet, it's on my list. | What would the removal firm charge?
            - I wish I could tell you, but it's a mystery to me. | Who has the key to the vestry?"
        )
    };
}

/// Reply, question.
pub const SETTLES: Check = Check {
    name: "settles",
    probes: &[
        Probe::new(KIND_OF_ANSWER, &["Confirmed", "Denied"], &["Possible", "Unknown"]),
        Probe::yes_or_no("{1} \"{0}\" Does it give a definite answer?"),
        Probe::yes_or_no(
            "{1} \"{0}\" Does the answer report something that has already happened or been checked? Yes or No.",
        ),
        Probe::new(
            "{1} \"{0}\" Is their answer a Fact they have checked, a Guess, a Rumour, or Unknown to them?",
            &["Fact"],
            &["Guess", "Rumour", "Unknown"],
        )
        .backing(),
    ],
    marks: Marks { look: 0.24, likely: 0.27, caution: 1.7, enough: 0.3 },
    examples: concat!(
        "
        + £140 return, booked it last night. I think I packed too many socks. | How much would the ferry crossing cost?
        + the dean wrote back, its booked solid so thats a dead end | Will the choir get the cathedral?
        + Not a moment too soon, it's in my passport now. | Has the visa been issued?
        + counted them twice, 62 | How many folding chairs do we own?
        + No. The luthier had it apart and there is no crack anywhere. | Is the violin's back cracked?
        + They said no, in writing, and there's no appeal. Bit of a blow. | Will the museum lend us the painting?
        + two miles, its on the sign. dunno why i never noticed | How long is the tunnel?
        + Yes, every one of them has signed the form. | Have the parents given consent for the trip?
        + Most weekends, when the weather holds. | How often do you take the boat out?
        ",
        unsettled!("-")
    ),
};

/// Reply, a question that it does not settle. A guess is kept as a hedged fact; not knowing is no fact at all.
pub const IS_GUESS: Check = Check {
    name: "isGuess",
    probes: &[Probe::new(KIND_OF_ANSWER, &["Possible"], &["Unknown"])],
    marks: Marks { likely: 0.38, caution: 0.0, ..Marks::EVEN },
    examples: unsettled!("+"),
};

/// Reply, a question that it settles.
pub const IS_NO: Check = Check {
    name: "isNo",
    probes: &[Probe::new("Question: {1}\nReply: \"{0}\"\nSo: {1} Yes or No.", &["No"], &["Yes"])],
    marks: Marks::EVEN,
    examples: "
        + the dean wrote back, its booked solid so thats a dead end | Will the choir get the cathedral?
        + The luthier had it apart and there is no crack anywhere. | Is the violin's back cracked?
        + Yes, they replied. They turned us down. | Will the museum lend us the painting?
        + The rules forbid it. | Can we moor there over the winter?
        - Not a moment too soon, it's in my passport now. | Has the visa been issued?
        - Every one of them has signed the form. | Have the parents given consent for the trip?
        - Afraid so, right down the middle. | Is the violin's back cracked?
        - No trouble there, the harbour office has agreed. | Can we moor there over the winter?",
};

/// A reply. Bad news raises a concern too, so a new doubt must also pass [`IS_UNCERTAIN`].
pub const RAISES_CONCERN: Check = Check {
    name: "raisesConcern",
    probes: &[
        Probe::yes_or_no("Reply: \"{0}\"\nDo they raise a new concern?"),
        Probe::yes_or_no(
            "Reply: \"{0}\"\nDoes the speaker name a specific thing that they need to find out? Yes or No.",
        )
        .backing(),
    ],
    marks: Marks { look: 0.43, likely: 0.65, caution: 1.0, ..Marks::EVEN },
    examples: "
        + £140 return. Whether the dog is allowed on deck I have no clue.
        + havent asked around. and im not sure if that dark patch on the marquee is mildew
        + Yes, it's booked. But I don't know if we need a licence for the music.
        + 62. What I can't tell is whether they meet the fire rules.
        + No word yet. Now I'm wondering if the mast will fit under the bridge.
        + It came today. I'm unsure whether my jabs are still in date, though.
        - the dean wrote back, its booked solid so thats a dead end
        - My cousin reckons so, but I haven't shown it to a dealer.
        - Search me.
        - Never measured it. By the way there are twelve carp in there.
        - two miles, its on the sign. dunno why i never noticed
        - Haven't rung them yet. The piano is staying behind, we sold it.
        - maybe forty? just a guess",
};

/// Examples that hold for both [`IS_UNCERTAIN`] and [`NAMES_DOUBT`].
macro_rules! voiced_doubts {
    () => {
        "
        + Whether the dog is allowed on deck I have no clue.
        + and im not sure if that dark patch on the marquee is mildew
        + The verger asked if we have a licence for the music and I couldn't tell him.
        + Now I'm wondering if the mast will fit under the bridge.
        + I still need to check if my jabs are in date."
    };
}

/// The words of a reply that seem to raise a concern.
pub const IS_UNCERTAIN: Check = Check {
    name: "isUncertain",
    probes: &[Probe::yes_or_no("Reply: \"{0}\"\nDoes it express uncertainty?")],
    marks: Marks { likely: 0.55, caution: 0.0, ..Marks::EVEN },
    examples: concat!(
        voiced_doubts!(),
        "
        - Its booked solid so thats a dead end.
        - They said no, in writing. Bit of a blow.
        - The bellows have split right down the middle.
        - The piano is staying behind, we sold it.
        - We are still paying off the last one."
    ),
};

/// Uncertain words that raise only a faint concern. Doubting their own answer names nothing new.
pub const NAMES_DOUBT: Check = Check {
    name: "namesDoubt",
    probes: &[Probe::yes_or_no(
        "Reply: \"{0}\"\nDoes the speaker name a specific thing that they need to find out? Yes or No.",
    )],
    marks: Marks { likely: 0.45, caution: 0.0, ..Marks::EVEN },
    examples: concat!(
        voiced_doubts!(),
        "
        + do they even meet the fire rules?
        - Search me.
        - My cousin reckons so, and these old ones usually are.
        - They can if their tour gets cancelled.
        - dunno why i never noticed
        - The piano is staying behind, we sold it.
        - Bound to be forty, I just know it."
    ),
};

/// Reply, a question that was not asked.
pub const TOUCHES: Check = Check {
    name: "touches",
    probes: &[Probe::yes_or_no("Reply: \"{0}\"\nDoes it address \"{1}\""),
        Probe::yes_or_no("Reply: \"{0}\"\nDoes the reply touch on the question \"{1}\" Yes or No.").backing()],
    marks: Marks { look: 0.58, likely: 0.85, ..Marks::EVEN },
    examples: "
        + £140 return. Whether the dog is allowed on deck I have no clue. | Can we bring our pet aboard?
        + water test came back, nitrates are normal | Are the nitrate levels in the pond too high?
        + It's booked. They have forty seats for the choir, I counted. | How many choir seats does the cathedral have?
        + No word yet. I keep wondering if the mast would get under that bridge. | Will the mast fit under the bridge?
        + The verger's sent the bill, it's £380 for the evening. | What is the hire fee for the cathedral?
        + No idea. I keep picturing the whole thing taking off in the first gust. | Is the marquee safe in high wind?
        + They told me I can stay for ninety days. | How long is the visa valid?
        + Not asked yet. Would anyone really turn out on a wet Monday, though? | Will enough people come to rehearsals?
        - £140 return. Whether the dog is allowed on deck I have no clue. | How long does the crossing take?
        - water test came back, all normal | Is a heron taking the fish?
        - The verger's sent the bill, it's £380 for the evening. | How many seats does the cathedral have?
        - theres a dark patch on the marquee that could be mildew, someone ought to look | What does the marquee cost to hire?
        - Search me. | Was the address on the parcel right?
        - No. The luthier had it apart and there is no crack anywhere. | What would new strings cost?
        - Probably not? I'd want to ask the harbour office. | Does the boat need a new engine?
        - Yes, every one of them has signed the form. | Is the coach available that day?",
};

const CLASHES: &str = "
        + The water test is fine. There are twelve carp in the pond and all look well. | There are four carp in the pond
        + I had to fetch it by bus as I've never learnt to drive. | I drive to work
        + Not counted. The ticket says we sail on the 19th. | The ferry leaves on the 12th
        + Yes. We rehearsed there last spring, so they know us. | The choir has never been inside the cathedral
        + havent rung them, too busy lugging boxes up to the third floor where we live | We live on the ground floor
        + £900. It's only on loan to me, mind. | I own the violin
        - Yes, the dean has written to confirm it. | The choir has forty singers
        - They said no, in writing, and there's no appeal. | The exhibition opens in June
        - £140 return, booked it last night. | We are taking the dog
        - No. The luthier had it apart and there is no crack anywhere. | The violin is ninety years old
        - Bound to be forty, I just know it. | We have invited 120 people
        - Search me. | The parcel was sent a month ago
        - It came today. I still need to check if my jabs are in date. | I leave in three weeks
        - Probably not? I'd want to ask the harbour office. | The boat is 30 feet long";

/// Reply, an earlier statement.
pub const CONTRADICTS: Check = Check {
    name: "contradicts",
    probes: &[
        Probe::yes_or_no("Reply: \"{0}\"\nDoes any detail contradict \"{1}\"?"),
        Probe::yes_or_no("Reply: \"{0}\"\nDoes the reply contradict their earlier statement \"{1}\"?").backing(),
        Probe::new(
            "Reply: \"{0}\"\nGoing by the reply, is \"{1}\" True, False or Unmentioned?",
            &["False"],
            &["True", "Unmentioned"],
        )
        .backing(),
    ],
    marks: Marks { look: 0.72, likely: 0.87, caution: 1.0, ..Marks::EVEN },
    examples: CLASHES,
};

/// A clause, an earlier statement. Among many facts most faint conflicts are not, so those get this second opinion.
pub const EXCLUDES: Check = Check {
    name: "excludes",
    probes: &[Probe::new("Reply: \"{0}\"\nCan it be true along with \"{1}\"?", &["No"], &["Yes"])],
    marks: Marks { likely: 0.75, caution: 0.0, ..Marks::EVEN },
    examples: CLASHES,
};

/// A reply to the sufficiency question.
pub const ENOUGH: Check = Check {
    name: "enough",
    probes: &[Probe::new("{0}", &["Enough"], &["New"]).after((
        "A person was asked if there is anything else. Answer New if their reply tells us any fact, figure or worry. Answer \
         Enough if it only says that they have nothing to add.",
        &[
            ("The kiln is under warranty.", "New"),
            ("nope, that's the lot", "Enough"),
            ("I checked, and the glaze is fine.", "New"),
            ("Yes, I can choose now.", "Enough"),
            ("what about the bees", "New"),
        ],
    ))],
    marks: Marks { likely: 0.6, ..Marks::EVEN },
    examples: "
        + That will do, I'm ready.
        + no, nothing else comes to mind
        + Yes, plenty to go on.
        + I think we've covered it
        - I'm still uneasy about the harbour fees.
        - The dog has to come with us too.
        - what if the band cancels
        - Yes, one thing: the deposit is £200.",
};

/// A limit, an option.
pub const BREAKS_LIMIT: Check = Check {
    name: "breaksLimit",
    probes: &[Probe::yes_or_no("Requirement: \"{0}\"\nDoes the requirement rule out the option \"{1}\"?")],
    marks: Marks::EVEN,
    examples: "
        + I refuse to fly. | Take the plane
        + It has to be done by June. | Wait until the autumn
        + The wedding must be indoors. | Hold it on the beach
        + We cannot take on any debt. | Get a loan for the new organ
        - I refuse to fly. | Take the ferry
        - It has to be done by June. | Hire the local firm
        - The wedding must be indoors. | Book the town hall
        - We cannot spend more than £5,000. | Restore the old organ",
};
