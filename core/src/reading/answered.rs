//! Whether some words settle a question, and if so whether as a yes or a no.

use super::{
    calibration::Verdict,
    checks::{IS_NO, SETTLES},
    judge::{Checked, Judge},
};
use crate::{NodeId, filing::Meaning, graph::Polarity, model::ModelError};

#[derive(Clone)]
pub(super) struct Answered {
    pub settles: Checked,
    polarity: Option<Polarity>,
}

impl Answered {
    pub async fn of(judge: &Judge, words: &str, question: &str) -> Result<Self, ModelError> {
        let settles = judge.check(&SETTLES, &[words, question]).await?;
        let [yes, no, stated] = ["Yes", "No", "Stated"].map(|label| settles.chance(label));
        // That check's "Yes" often means only "yes, it answers". Explanations are ruled out on this, so it is asked outright.
        let polarity = match settles.verdict {
            Verdict::No => None,
            _ if stated > 4.0 * (yes + no) => None,
            _ if no < yes / 1000.0 => Some(Polarity::Yes),
            _ => match judge.check(&IS_NO, &[words, question]).await?.verdict {
                Verdict::Yes => Some(Polarity::No),
                Verdict::Unsure => None,
                Verdict::No => Some(Polarity::Yes).filter(|_| yes > no),
            },
        };
        Ok(Self { settles, polarity })
    }

    pub fn meaning(&self, unknown: &NodeId) -> Meaning {
        let unknown = unknown.clone();
        match self.settles.verdict {
            Verdict::No if self.settles.chance("Unknown") > 0.5 => Meaning::SameDoubt { unknown },
            Verdict::No => Meaning::Fact { hedged: true, about: Some(unknown) },
            verdict => Meaning::Settles { unknown, polarity: self.polarity, sure: verdict == Verdict::Yes },
        }
    }
}
