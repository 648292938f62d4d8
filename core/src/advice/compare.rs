//! Compares two interpretations of one source. It names no winner and gives no score.
//!
//! The evidence that each needs is listed before anything is said about what to learn next: two causes that share a
//! goal do not share their evidence.

use serde::{Deserialize, Serialize};

use crate::{
    model::{ModelError, prompt},
    reading::{Kind, Label, judge},
    source::words::{as_sentence, quoted, spelling},
    task::{Channel, Task},
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub shared_meaning: Vec<String>,
    pub disagreement: Vec<String>,
    pub evidence_for_a: Vec<String>,
    pub evidence_for_b: Vec<String>,
    pub same_evidence_needed: bool,
    pub changes_information_needed_next: bool,
    pub reason: String,
}

#[derive(Deserialize)]
pub(super) struct Described {
    shared: String,
    a_needs: String,
    b_needs: String,
}

const INSTRUCTIONS: &str = "Say in one short sentence what A and B both claim. Then name the evidence that would show each to \
    be true, in under twelve words. Take no side.";

const EXAMPLE: (&str, &str) = (
    "Situation: Our pots keep cracking.\nA: They crack because the clay is too wet.\nB: The kiln heats up too fast.",
    r#"{"shared": "The pots are cracking for some reason.", "a_needs": "How damp the pots are when they go in", "b_needs": "The kiln's temperature log"}"#,
);

pub fn compare(source: String, a: String, b: String) -> Task<Comparison> {
    Task::new(async move |channel| {
        channel.doing("Comparing them");
        let Described { shared, a_needs, b_needs } = describe(&channel, &source, &a, &b).await?;
        let (a_needs, b_needs) = (as_sentence(&a_needs), as_sentence(&b_needs));
        let (quoted_a, quoted_b) = (quoted(&a), quoted(&b));
        let relation = relation(&channel, &a, &b).await?;
        let how_much =
            (relation == Label::Degree).then(|| "How much of the effect this cause accounts for.".to_owned());
        let (disagreement, same_evidence, reason) = match relation {
            Label::Same => {
                (None, true, "They make one claim in different words, so the same evidence serves both.".to_owned())
            }
            Label::Opposite => (
                Some(format!("They make opposite claims about one thing: {quoted_a} against {quoted_b}.")),
                true,
                "One measurement settles both, so there is nothing different to learn for either.".to_owned(),
            ),
            Label::Degree => (
                Some(format!("They share the cause, and differ over its strength: {quoted_a} against {quoted_b}.")),
                false,
                "The cause is common ground, so the thing to learn next is how much it matters.".to_owned(),
            ),
            _ => (
                Some(format!("They name different causes: {quoted_a} against {quoted_b}.")),
                false,
                format!("Each needs its own evidence. For the first: {a_needs} For the second: {b_needs}"),
            ),
        };
        Ok(Comparison {
            shared_meaning: vec![as_sentence(&shared)],
            disagreement: disagreement.into_iter().collect(),
            evidence_for_b: vec![if same_evidence { a_needs.clone() } else { b_needs }],
            evidence_for_a: how_much.into_iter().chain([a_needs]).collect(),
            same_evidence_needed: same_evidence,
            changes_information_needed_next: !same_evidence,
            reason,
        })
    })
}

/// With no adviser, each needs only to be checked.
pub(super) async fn describe(channel: &Channel, source: &str, a: &str, b: &str) -> Result<Described, ModelError> {
    if !channel.means().adviser {
        let [a_needs, b_needs] = [a, b].map(|claim| format!("Whether it is so that {}", quoted(claim)));
        return Ok(Described { shared: format!("Both speak of {}", quoted(source)), a_needs, b_needs });
    }
    let input = prompt::fill("Situation: {0}\nA: {1}\nB: {2}", &[source, a, b]);
    let schema = prompt::object(&["shared", "a_needs", "b_needs"].map(|field| (field, prompt::text(160))));
    channel.write_like(&[source, a, b].join(" "), prompt::shown(INSTRUCTIONS, &[EXAMPLE], input), schema, 250).await
}

/// The two are judged in both orders, so that swapping them changes nothing.
async fn relation(channel: &Channel, a: &str, b: &str) -> Result<Label, ModelError> {
    if spelling(a) == spelling(b) {
        return Ok(Label::Same);
    }
    let odds = judge(channel, vec![Kind::Claims.query(&[a], b), Kind::Claims.query(&[b], a)], true).await?;
    let chance = |label: Label| odds.iter().map(|it| it.of(&[label])).sum::<f32>();
    let labels = [Label::Same, Label::Opposite, Label::Degree, Label::Different];
    labels
        .into_iter()
        .filter(|it| chance(*it) > 0.0)
        .max_by(|a, b| chance(*a).total_cmp(&chance(*b)))
        .ok_or(ModelError::NoModel)
}
