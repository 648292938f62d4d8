//! Has the model join the evidence into prose, in one call, and lets through only the sentences that are faithful.

use serde::Deserialize;
use serde_json::json;

use super::{
    judge::Judge,
    prompt::{self, inert},
};
use crate::{
    model::{Expect, Message},
    turn::Task,
    understanding::{Evidence, Projection, Prose, Sentence, is_faithful},
};

const INSTRUCTIONS: &str = "Join the numbered notes into a short account, in a sensible order, speaking to the person as \"you\". \
    Each sentence joins one or two related notes. Use every note. Keep each note's own words, figures and hedges. \
    Add no words but \"and\" or \"while\": no cause, advice or question.";

const EXAMPLE: (&str, &str) = (
    "About: Why do our pots crack?\n1. We fire the kiln twice a week.\n2. The glaze might be too thick.\n3. About 30% of pots cracked in May.\n\
     4. (Has the kiln been serviced?) No, not since 2020. Sorry, slow typist.\n5. One option: Patch the kiln\n6. One option: Buy a used one",
    r#"{"account": [{"notes": [1, 3], "text": "You fire the kiln twice a week, and about 30% of pots cracked in May."}, {"notes": [4], "text": "The kiln has not been serviced since 2020."}, {"notes": [2], "text": "The glaze might be too thick."}, {"notes": [5, 6], "text": "One option is to patch the kiln, and one is to buy a used one."}]}"#,
);

#[derive(Deserialize)]
struct Written {
    notes: Vec<usize>,
    text: String,
}

fn messages(projection: &Projection) -> Vec<Message> {
    let note = |(place, item): (usize, &Evidence)| {
        let question = item.answers.as_ref().map(|question| format!("({}) ", inert(question))).unwrap_or_default();
        format!("\n{}. {question}{}", place + 1, inert(&item.text))
    };
    let notes: String = projection.evidence.iter().enumerate().map(note).collect();
    prompt::shown(INSTRUCTIONS, &[EXAMPLE], format!("About: {}{notes}", inert(&projection.central_statement)))
}

/// The text of every message that the model is sent, in order.
pub fn model_input(projection: &Projection) -> String {
    messages(projection).into_iter().map(|message| message.content).collect::<Vec<_>>().join("\n\n")
}

pub fn narrate(projection: Projection) -> Task<Prose> {
    Task::new(async move |line| {
        let count = projection.evidence.len();
        let mut sentences = Vec::new();
        if count > 0 {
            let judge = Judge::new(line);
            judge.doing("Writing up the current understanding");
            let notes = prompt::list(json!({"type": "integer", "minimum": 1, "maximum": count}), 1, 3);
            let sentence = prompt::object(&[("notes", notes), ("text", prompt::text(500))]);
            let schema = prompt::object(&[("account", prompt::list(sentence, 1, count))]);
            let reply = judge.call(messages(&projection), Expect::Json { schema, max_tokens: 1600 }).await?;
            sentences = sentences_so_far(&projection, &reply.text);
        }
        // Nothing that the person said drops out of the account because the model passed over it.
        let passed_over =
            projection.evidence.iter().filter(|item| sentences.iter().all(|it| !it.cites.contains(&item.id)));
        sentences.extend(passed_over.map(Sentence::plain).collect::<Vec<_>>());
        Ok(Prose { revision: projection.revision(), sentences })
    })
}

/// The sentences of a reply that may not have finished. Where one is not faithful, the plain wording stands in.
pub fn sentences_so_far(projection: &Projection, reply: &str) -> Vec<Sentence> {
    let mut sentences: Vec<Sentence> = Vec::new();
    let mut rest = reply.split_once('[').map_or("", |(_, list)| list);
    loop {
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<Written>();
        let Some(Ok(Written { mut notes, text })) = stream.next() else { return sentences };
        rest = rest[stream.byte_offset()..].trim_start().trim_start_matches(',');
        notes.sort_unstable();
        notes.dedup();
        let cited: Vec<_> = notes.iter().filter_map(|note| projection.evidence.get(note.checked_sub(1)?)).collect();
        let untold: Vec<_> =
            cited.iter().filter(|item| sentences.iter().all(|it| !it.cites.contains(&item.id))).collect();
        if !untold.is_empty() && is_faithful(&text, &cited) {
            let cites = cited.iter().map(|item| item.id.clone()).collect();
            sentences.push(Sentence { text: crate::source::words::as_sentence(&text), cites, plain: false });
        } else {
            sentences.extend(untold.into_iter().map(|item| Sentence::plain(item)));
        }
    }
}
