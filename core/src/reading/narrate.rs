//! Has the model join the evidence into prose, in one call, and lets through only the sentences that are faithful.

use super::{
    judge::Judge,
    prompt::{self, inert},
    shortlist::closest,
};
use crate::{
    model::{Expect, Message},
    source::words::as_sentence,
    turn::Task,
    understanding::{Evidence, Projection, Prose, Sentence, is_faithful},
};

const INSTRUCTIONS: &str = "Write each numbered line as one sentence, speaking to the person as \"you\". Copy its words, \
    figures and hedges exactly. Join the two halves of a line with \"and\" or \"but\". Add nothing else.";

const EXAMPLE: (&str, &str) = (
    "About: Why do our pots crack?\n\
     1. We fire the kiln twice a week. + About 30% of pots cracked in May.\n\
     2. (Has the kiln been serviced?) No, not since 2020. Sorry, slow typist.\n\
     3. My clay comes from Stoke. + The glaze might be too thick.\n\
     4. (What does a service cost?) £90, I rang them\n\
     5. One option is “Patch the kiln”. + One option is “Buy a used one”.",
    r#"{"account": ["You fire the kiln twice a week, and about 30% of pots cracked in May.", "The kiln has not been serviced since 2020.", "Your clay comes from Stoke, and the glaze might be too thick.", "A service costs £90, and you rang them.", "One option is “Patch the kiln”, and one option is “Buy a used one”."]}"#,
);

/// The evidence, a sentence's worth at a time: each short item with the closest later one. Left to choose for itself,
/// a small model cites the wrong notes and draws conclusions.
fn groups(projection: &Projection) -> Vec<Vec<&Evidence>> {
    let can_join = |item: &Evidence| item.answers.is_none() && item.text.len() < 120;
    let mut left: Vec<_> = projection.evidence.iter().rev().collect();
    let mut groups = Vec::new();
    while let Some(first) = left.pop() {
        let partners: Vec<_> = (0..left.len()).filter(|&place| can_join(first) && can_join(left[place])).collect();
        let partner = closest(&first.text, &partners, |place| left[place].text.clone(), 1).pop();
        groups.push([first].into_iter().chain(partner.map(|place| left.remove(place))).collect());
    }
    groups
}

fn messages(projection: &Projection) -> Vec<Message> {
    let note = |item: &&Evidence| {
        let question = item.answers.as_ref().map(|question| format!("({}) ", inert(question))).unwrap_or_default();
        question + &inert(&item.text)
    };
    let line = |(place, group): (usize, &Vec<&Evidence>)| {
        format!("\n{}. {}", place + 1, group.iter().map(note).collect::<Vec<_>>().join(" + "))
    };
    let lines: String = groups(projection).iter().enumerate().map(line).collect();
    prompt::shown(INSTRUCTIONS, &[EXAMPLE], format!("About: {}{lines}", inert(&projection.central_statement)))
}

/// The text of every message that the model is sent, in order.
pub fn model_input(projection: &Projection) -> String {
    messages(projection).into_iter().map(|message| message.content).collect::<Vec<_>>().join("\n\n")
}

pub fn narrate(projection: Projection) -> Task<Prose> {
    Task::new(async move |line| {
        let count = groups(&projection).len();
        let mut sentences = Vec::new();
        if count > 0 {
            let judge = Judge::new(line);
            judge.doing("Writing up the current understanding");
            let schema = prompt::object(&[("account", prompt::list(prompt::text(500), count, count))]);
            let reply = judge.call(messages(&projection), Expect::Json { schema, max_tokens: 1600 }).await?;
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
    let mut rest = reply.split_once('[').map_or("", |(_, list)| list);
    let written = std::iter::from_fn(|| {
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let sentence = stream.next()?.ok()?;
        rest = rest[stream.byte_offset()..].trim_start().trim_start_matches(',');
        Some(sentence)
    });
    let checked = |(written, group): (String, Vec<&Evidence>)| {
        if is_faithful(&written, &group) {
            vec![Sentence {
                text: as_sentence(&written),
                cites: group.iter().map(|item| item.id.clone()).collect(),
                plain: false,
            }]
        } else {
            group.into_iter().map(Sentence::plain).collect()
        }
    };
    written.zip(groups(projection)).flat_map(checked).collect()
}
