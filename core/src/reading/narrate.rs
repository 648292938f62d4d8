//! Has the model join the evidence into prose, in one call, and lets through only the sentences that are faithful.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{
    judge::Judge,
    prompt::{self, inert},
    retelling,
    shortlist::closest,
};
use crate::{
    model::{Expect, Message},
    source::{
        sentences,
        words::{as_sentence, seems_english},
    },
    turn::Task,
    understanding::{Evidence, Projection, Prose, Sentence, is_faithful},
};

const INSTRUCTIONS: &str = "Say each numbered note back to the person as one statement. Change I and we to you. Keep every \
    other word, figure and hedge exactly as it is, and add none. Where a note is a question and its answer, state the \
    answer in the question's words.";

const EXAMPLES: &[(&str, &str)] = &[
    (
        "About: Why do our pots crack?\n\
         1: We fire the kiln twice a week. About 30% of pots cracked in May.\n\
         2: Has the kiln been serviced? No, not since 2020.\n\
         3: i reckon the glaze is maybe too thick but i havent measured it\n\
         4: What does a service cost? £90, the bloke quoted me that.\n\
         5: My clay comes from Stoke. The clay is not stored indoors.",
        r#"{"1": "You fire the kiln twice a week, and about 30% of pots cracked in May.", "2": "The kiln has not been serviced since 2020.", "3": "You reckon the glaze is maybe too thick, but you haven't measured it.", "4": "A service costs £90; the bloke quoted you that.", "5": "Your clay comes from Stoke, and it is not stored indoors."}"#,
    ),
    (
        "About: Should we keep the bees?\n\
         1: One option is “Sell the hives”. One option is “Move them”.\n\
         2: How many hives survived? 4\n\
         3: Is the orchard free? Yes, I rang the owner and shes happy.\n\
         4: Honey sales are up. We got stung 6 times.",
        r#"{"1": "One option is “Sell the hives”, and another is “Move them”.", "2": "4 hives survived.", "3": "The orchard is free: you rang the owner, and she's happy.", "4": "Honey sales are up, but you got stung 6 times."}"#,
    ),
];

/// The evidence, a sentence's worth at a time: each short item with the closest later one. Left to choose for itself,
/// a small model cites the wrong notes and draws conclusions.
fn groups(projection: &Projection) -> Vec<Vec<&Evidence>> {
    let can_join = |item: &Evidence| {
        item.answers.is_none() && !item.hedged && item.text.len() < 90 && sentences(&item.text).len() == 1
    };
    let mut left: Vec<_> = projection.evidence.iter().rev().collect();
    let mut groups = Vec::new();
    while let Some(first) = left.pop() {
        let partners: Vec<_> = (0..left.len()).filter(|&place| can_join(first) && can_join(left[place])).collect();
        let partner = closest(&first.text, &partners, |place| left[place].text.clone(), 1).pop();
        groups.push([first].into_iter().chain(partner.map(|place| left.remove(place))).collect());
    }
    groups
}

fn note(group: &[&Evidence]) -> String {
    let texts = group.iter().flat_map(|item| item.answers.iter().chain([&item.text]));
    texts.map(|text| inert(&as_sentence(text))).collect::<Vec<_>>().join(" ")
}

fn messages(projection: &Projection) -> Vec<Message> {
    let line = |(place, group): (usize, &Vec<&Evidence>)| format!("\n{}: {}", place + 1, note(group));
    let lines: String = groups(projection).iter().enumerate().map(line).collect();
    prompt::shown(INSTRUCTIONS, EXAMPLES, format!("About: {}{lines}", inert(&projection.central_statement)))
}

/// A field for each note, under its number. Given a list, a small model loses its place.
fn schema(projection: &Projection) -> Value {
    let groups = groups(projection);
    let findings = projection.evidence.iter().filter(|item| item.is_finding).map(|item| &item.text);
    let is_english = findings.chain([&projection.central_statement]).any(|text| seems_english(text));
    let numbers: Vec<_> = (1..=groups.len()).map(|number| number.to_string()).collect();
    let text = |group: &[&Evidence]| json!({"type": "string", "pattern": retelling::pattern(group, is_english)});
    prompt::object(
        &numbers.iter().zip(&groups).map(|(number, group)| (number.as_str(), text(group))).collect::<Vec<_>>(),
    )
}

/// The text of every message that the model is sent, in order.
pub fn model_input(projection: &Projection) -> String {
    messages(projection).into_iter().map(|message| message.content).collect::<Vec<_>>().join("\n\n")
}

pub fn narrate(projection: Projection) -> Task<Prose> {
    Task::new(async move |line| {
        let mut sentences = Vec::new();
        if !projection.evidence.is_empty() {
            let judge = Judge::new(line);
            judge.doing("Writing up the current understanding");
            let reply = judge
                .call(messages(&projection), Expect::Json { schema: schema(&projection), max_tokens: 1600 })
                .await?;
            sentences = sentences_so_far(&projection, &reply.text);
        }
        // Nothing that the person said drops out of the account because a server let the model stop early.
        let untold = projection.evidence.iter().filter(|item| sentences.iter().all(|it| !it.cites.contains(&item.id)));
        sentences.extend(untold.map(Sentence::plain).collect::<Vec<_>>());
        Ok(Prose { revision: projection.revision(), sentences })
    })
}

/// The sentences of a reply that may not have finished. Where one is not faithful, the plain wording stands in.
pub fn sentences_so_far(projection: &Projection, reply: &str) -> Vec<Sentence> {
    let mut rest = reply.split_once('{').map_or("", |(_, fields)| fields);
    let mut strings = std::iter::from_fn(|| {
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let string = stream.next()?.ok()?;
        rest = rest[stream.byte_offset()..].trim_start().trim_start_matches([',', ':']);
        Some(string)
    });
    // Some servers put the fields in alphabetical order, so that 10 comes before 2.
    let fields = std::iter::from_fn(|| Some((strings.next()?, strings.next()?)));
    let written: BTreeMap<usize, _> = fields.filter_map(|(number, text)| Some((number.parse().ok()?, text))).collect();
    let checked = |(written, group): (&String, Vec<&Evidence>)| {
        if is_faithful(written, &group) {
            vec![Sentence {
                text: as_sentence(written),
                cites: group.iter().map(|item| item.id.clone()).collect(),
                plain: false,
            }]
        } else {
            group.into_iter().map(Sentence::plain).collect()
        }
    };
    (1..)
        .zip(groups(projection))
        .filter_map(|(number, group)| Some((written.get(&number)?, group)))
        .flat_map(checked)
        .collect()
}
