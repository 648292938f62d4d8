//! Compares two interpretations of one source. It names no winner and gives no score.
//!
//! The evidence that each needs is listed before anything is said about what to learn next: two causes that share a
//! goal do not share their evidence.

use serde::{Deserialize, Serialize};

use super::{
    checks::{DEGREE, OPPOSITE, SAME_CLAIM, TENTATIVE},
    judge::Judge,
    prompt,
};
use crate::{
    model::ModelError,
    source::words::{as_sentence, quoted, spelling},
    turn::Task,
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
struct Described {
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
    Task::new(async move |line| {
        let judge = Judge::new(line);
        let texts = [a.as_str(), &b, &source];
        let input = prompt::fill("Situation: {2}\nA: {0}\nB: {1}", &texts);
        let schema = prompt::object(&["shared", "a_needs", "b_needs"].map(|field| (field, prompt::text(160))));
        let Described { shared, a_needs, b_needs } =
            judge.write_like(&texts.join(" "), prompt::shown(INSTRUCTIONS, &[EXAMPLE], input), schema, 250).await?;
        let (a_needs, b_needs) = (as_sentence(&a_needs), as_sentence(&b_needs));
        let (quoted_a, quoted_b) = (quoted(&a), quoted(&b));
        let relation = relation(&judge, &texts).await?;
        let how_much =
            matches!(relation, Relation::Degree).then(|| "How much of the effect this cause accounts for.".to_owned());
        let (disagreement, same_evidence, reason) = match relation {
            Relation::Same => {
                (None, true, "They make one claim in different words, so the same evidence serves both.".to_owned())
            }
            Relation::Opposite => (
                Some(format!("They make opposite claims about one thing: {quoted_a} against {quoted_b}.")),
                true,
                "One measurement settles both, so there is nothing different to learn for either.".to_owned(),
            ),
            Relation::Degree => (
                Some(format!("They share the cause, and differ over its strength: {quoted_a} against {quoted_b}.")),
                false,
                "The cause is common ground, so the thing to learn next is how much it matters.".to_owned(),
            ),
            Relation::Different => (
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

enum Relation {
    Same,
    Opposite,
    /// One cause, held with different strength.
    Degree,
    Different,
}

async fn relation(judge: &Judge, texts: &[&str; 3]) -> Result<Relation, ModelError> {
    if spelling(texts[0]) == spelling(texts[1]) {
        return Ok(Relation::Same);
    }
    let one_is_surer = judge.holds_more(&TENTATIVE, texts[0], texts[1]).await?
        || judge.holds_more(&TENTATIVE, texts[1], texts[0]).await?;
    Ok(if one_is_surer && judge.holds(&DEGREE, &texts[..2]).await? {
        Relation::Degree
    } else if judge.holds(&SAME_CLAIM, texts).await? {
        Relation::Same
    } else if judge.holds(&OPPOSITE, texts).await? {
        Relation::Opposite
    } else {
        Relation::Different
    })
}
