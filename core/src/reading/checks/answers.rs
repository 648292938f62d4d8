//! Checks on an answer. The reply is always the first slot.
//!
//! Only the checks about the question that was asked show that question: in the others, it draws the model to it.

use super::{Check, Marks, Probe};

/// Reply, question.
pub const SETTLES: Check = Check {
    name: "settles",
    probes: &[
        Probe::new(
            "Question: {1}\nReply: \"{0}\"\nIs their answer a Fact they have checked, a Guess, a Rumour, or Unknown to them?",
            &["Fact"],
            &["Guess", "Rumour", "Unknown"],
        ),
        Probe::new(
            "Question: {1}\nReply: \"{0}\"\nHow does the reply answer the question? Yes, No, Stated, Maybe or Unknown?",
            &["Yes", "No", "Stated"],
            &["Maybe", "Unknown"],
        ),
    ],
    marks: Marks { look: 0.0, likely: 0.33, caution: 1.8 },
    examples: "
        + £140 return, booked it last night. I think I packed too many socks. | How much would the ferry crossing cost?
        + the dean wrote back, its booked solid so thats a dead end | Will the choir get the cathedral?
        + Not a moment too soon, it's in my passport now. | Has the visa been issued?
        + counted them twice, 62 | How many folding chairs do we own?
        + No. The luthier had it apart and there is no crack anywhere. | Is the violin's back cracked?
        + They said no, in writing, and there's no appeal. Bit of a blow. | Will the museum lend us the painting?
        + two miles, its on the sign. dunno why i never noticed | How long is the tunnel?
        + Yes, every one of them has signed the form. | Have the parents given consent for the trip?
        - My cousin reckons so, and these old ones usually are. | Is the violin worth restoring?
        - They can if their tour gets cancelled. | Can the band play at the wedding?
        - Yes, well, that's the puzzle. Search me. | Did the parcel clear customs?
        - Bound to be forty, I just know it. Invitations go out in May. | How many guests will stay overnight?
        - never measured it. the water test came back fine though | How deep is the pond?
        - Probably not? I'd want to ask the harbour office. | Can we moor there over the winter?
        - Someone on a forum said they were dropping it next year. | Will the maker keep selling spare parts?
        - Haven't rung them yet, it's on my list. | What would the removal firm charge?",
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

/// Reply, question. Starting to name a doubt is a better sign of one than saying that there is one.
pub const OTHER_DOUBT: Check = Check {
    name: "otherDoubt",
    probes: &[Probe::new("Reply: \"{0}\"\nThat was in response to: {1}\nWhat else are they unsure about? Begin with \"Whether\", or say Nothing.", &["Whether"], &["Nothing"])],
    marks: Marks { look: 0.0, likely: 0.5, caution: 1.6 },
    examples: "
        + £140 return. Whether the dog is allowed on deck I have no clue. | How much would the ferry crossing cost?
        + havent asked around. and im not sure if that dark patch on the marquee is mildew | How many guests will stay overnight?
        + Yes, it's booked. But I don't know if we need a licence for the music. | Will the choir get the cathedral?
        + 62. What I can't tell is whether they meet the fire rules. | How many folding chairs do we own?
        + No word yet. Now I'm wondering if the mast will fit under the bridge. | Can we moor there over the winter?
        + It came today. I'm unsure whether my jabs are still in date, though. | Has the visa been issued?
        - the dean wrote back, its booked solid so thats a dead end | Will the choir get the cathedral?
        - My cousin reckons so, but I haven't shown it to a dealer. | Is the violin worth restoring?
        - Search me. | Did the parcel clear customs?
        - Never measured it. By the way there are twelve carp in there. | How deep is the pond?
        - two miles, its on the sign. dunno why i never noticed | How long is the tunnel?
        - Haven't rung them yet. The piano is staying behind, we sold it. | What would the removal firm charge?
        - maybe forty? just a guess | How many guests will stay overnight?",
};

/// One clause of a reply that seems to hold another doubt. A second opinion.
pub const NAMES_DOUBT: Check = Check {
    name: "namesDoubt",
    probes: &[Probe::yes_or_no(
        "Statement: \"{0}\"\nDoes the speaker name a specific thing that they need to find out? Yes or No.",
    )],
    marks: Marks { look: 0.0, likely: 0.35, caution: 0.0 },
    examples: "
        + Whether the dog is allowed on deck I have no clue.
        + and im not sure if that dark patch on the marquee is mildew
        + The verger asked if we have a licence for the music and I couldn't tell him.
        + Now I'm wondering if the mast will fit under the bridge.
        + I still need to check if my jabs are in date.
        + do they even meet the fire rules?
        - Search me.
        - My cousin reckons so, and these old ones usually are.
        - They can if their tour gets cancelled.
        - dunno why i never noticed
        - The piano is staying behind, we sold it.
        - Bound to be forty, I just know it.",
};

/// Reply, a question that was not asked.
pub const TOUCHES: Check = Check {
    name: "touches",
    probes: &[
        Probe::yes_or_no("Reply: \"{0}\"\nDoes the reply touch on the question \"{1}\" Yes or No."),
        Probe::new("Reply: \"{0}\"\nTopic: {1} Is that topic Mentioned or Absent?", &["Mentioned"], &["Absent"]),
    ],
    marks: Marks { look: 0.3, likely: 0.55, caution: 1.5 },
    examples: "
        + £140 return. Whether the dog is allowed on deck I have no clue. | Can we bring our pet aboard?
        + water test came back, all normal | Are the nitrate levels in the pond too high?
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

/// Reply, an earlier statement.
pub const CONTRADICTS: Check = Check {
    name: "contradicts",
    probes: &[Probe::yes_or_no("Reply: \"{0}\"\nDoes the reply contradict their earlier statement \"{1}\"?")],
    marks: Marks { look: 0.78, likely: 0.88, caution: 1.0 },
    examples: "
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
        - Probably not? I'd want to ask the harbour office. | The boat is 30 feet long",
};

/// A clause, an earlier statement. A second opinion, asked only where there seems to be a conflict.
pub const CLASHES: Check = Check {
    name: "clashes",
    probes: &[Probe::new("1: {1}\n2: {0}", &["Clash"], &["Fine"]).after((
        "Two statements by one person. Answer Clash if they cannot both be true, or Fine if they can.",
        &[
            ("1: The kiln is electric.\n2: The glaze has run out and nobody reordered it.", "Fine"),
            ("1: We have two hives.\n2: I inspected all five hives.", "Clash"),
            ("1: The tram keeps breaking down.\n2: It is not dependable.", "Fine"),
            ("1: The library shuts on Mondays.\n2: I borrowed it there on Monday.", "Clash"),
            ("1: The rope cost £80.\n2: The helmet is £45.", "Fine"),
        ],
    ))],
    marks: Marks { look: 0.3, likely: 0.88, caution: 1.0 },
    examples: "
        + There are twelve carp in the pond. | There are four carp in the pond.
        + I've never learnt to drive. | I drive to work.
        + The ticket says we sail on the 19th. | The ferry leaves on the 12th.
        + It's only on loan to me, mind. | I own the violin.
        - They said no, in writing. | The exhibition opens in June.
        - There is no crack anywhere. | The violin is ninety years old.
        - £140 return, booked it last night. | The flight costs £310.
        - Bound to be forty. | We have invited 120 people.
        - The bellows have split. | The organ sounds awful.",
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
