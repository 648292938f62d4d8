//! Has the adviser write the Current Understanding freely, in one call. A sentence stands only if the reader finds that
//! it says no more than what it cites, and only those whose evidence has changed are written again.

use std::collections::HashMap;

use crate::{
    model::{
        Message,
        prompt::{self, inert},
    },
    reading::are_supported,
    source::words::as_sentence,
    task::Task,
    understanding::{Group, Projection, Prose, Sentence},
};

/// It is in the person's voice, as the plain sentences are that stand in for some of it.
const INSTRUCTIONS: &str = "Retell each numbered note as one plain sentence of the writer's own account. Keep \"I\" and \
    \"we\", the writer's words where they serve, every figure and every hedge. Add nothing: no cause, advice or \
    conclusion. Where a note is a question and its answer, state the answer as a fact. Words before a colon only say \
    what the note is about.";

const EXAMPLE: (&str, &str) = (
    "About: Why do our pots crack?\n\
     1: We fire the kiln twice a week. About 30% of pots cracked in May.\n\
     2: Has the kiln been serviced? No, not since 2020.\n\
     3: I reckon the glaze is maybe too thick but i havent measured it (not certain).\n\
     4: What changed: New clay.\n\
     5: “Service the kiln” costs £90 up front.",
    r#"{"1": "We fire the kiln twice a week, and about 30% of pots cracked in May.", "2": "The kiln has not been serviced since 2020.", "3": "I reckon the glaze may be too thick, but have not measured it.", "4": "We changed to new clay.", "5": "Servicing the kiln costs £90 up front."}"#,
);

fn messages(projection: &Projection, groups: &[&Group]) -> Vec<Message> {
    let lines: String = (1..).zip(groups).map(|(number, it)| format!("\n{number}: {}", inert(&it.note()))).collect();
    prompt::shown(INSTRUCTIONS, &[EXAMPLE], format!("About: {}{lines}", inert(&projection.central_statement)))
}

/// The text of every message that the adviser is sent, in order, when there is no earlier prose.
pub fn model_input(projection: &Projection) -> String {
    let messages = messages(projection, &projection.groups().iter().filter(|it| it.is_evidence()).collect::<Vec<_>>());
    messages.into_iter().map(|message| message.content).collect::<Vec<_>>().join("\n\n")
}

pub fn narrate(projection: Projection, earlier: Option<Prose>) -> Task<Prose> {
    Task::new(async move |channel| {
        channel.doing("Writing up the current understanding");
        let groups = projection.groups();
        let kept = |group: &Group| {
            let is_told = earlier.as_ref().is_some_and(|prose| prose.telling(group).is_some());
            (is_told || !group.is_evidence()).then(|| group.as_in(earlier.as_ref()))
        };
        let stale: Vec<_> = groups.iter().filter(|group| kept(group).is_none()).collect();
        // A field for each note. Given a list, a small model loses its place.
        let numbers: Vec<_> = (1..=stale.len()).map(|number| number.to_string()).collect();
        let mut written = HashMap::<String, String>::new();
        if !stale.is_empty() {
            let fields: Vec<_> = numbers.iter().map(|number| (number.as_str(), prompt::text(500))).collect();
            let tokens = stale.iter().map(|it| 30 + it.note().len() as u32 / 2).sum();
            written = channel.write(messages(&projection, &stale), prompt::object(&fields), tokens).await?;
        }
        let retold = |number| as_sentence(written.get(number).map_or("", |it| it));
        let told: Vec<_> = stale.iter().zip(&numbers).map(|(group, number)| (group.note(), retold(number))).collect();
        let mut checked = are_supported(&channel, &told).await?.into_iter().zip(told);
        let sentence = |group: &Group| {
            kept(group).unwrap_or_else(|| match checked.next() {
                Some((true, (_, text))) if group.is_covered_by(&text) => group.told_as(text),
                _ => group.plain(),
            })
        };
        let sentences: Vec<Sentence> = groups.iter().map(sentence).collect();
        Ok(Prose { revision: projection.revision(), sentences })
    })
}
