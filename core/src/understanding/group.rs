//! The evidence, a sentence's worth at a time. Left to group it, a small model cites the wrong notes.

use super::{Evidence, Projection, Prose, Sentence};
use crate::{
    fingerprint,
    quantity::numbers,
    source::words::{as_sentence, words},
};

/// Two findings make one sentence only if together they are no longer than this.
const JOINED_BYTES: usize = 150;

pub struct Group<'a>(Vec<&'a Evidence>);

impl Projection {
    /// Short findings of one answer go in twos. A later answer therefore changes no earlier group.
    pub fn groups(&self) -> Vec<Group<'_>> {
        let mut groups: Vec<Group> = Vec::new();
        for item in &self.evidence {
            let joins = |group: &&mut Group| {
                let [first] = group.0[..] else { return false };
                let is_plain = |it: &Evidence| it.answers.is_none() && !it.hedged;
                let is_short = first.text.len() + item.text.len() <= JOINED_BYTES;
                first.said_in == item.said_in && is_plain(first) && is_plain(item) && is_short
            };
            match groups.last_mut().filter(joins) {
                Some(group) => group.0.push(item),
                None => groups.push(Group(vec![item])),
            }
        }
        groups
    }
}

impl Group<'_> {
    /// What is to be retold.
    pub fn note(&self) -> String {
        let texts = self.0.iter().flat_map(|item| item.answers.iter().chain([&item.text]));
        texts.map(|text| as_sentence(text)).collect::<Vec<_>>().join(" ")
    }

    /// Whether a retelling is a statement that keeps every figure, and most of the length, of the person's words.
    pub fn is_covered_by(&self, text: &str) -> bool {
        let (said, told) = (self.0.iter().map(|item| item.text.as_str()).collect::<Vec<_>>().join(" "), numbers(text));
        let is_long_enough = 2 * words(text).count() >= words(&said).count().max(4);
        !text.contains('?') && is_long_enough && numbers(&said).iter().all(|number| told.contains(number))
    }

    pub fn told_as(&self, text: String) -> Sentence {
        Sentence {
            text,
            cites: self.0.iter().map(|item| item.id.clone()).collect(),
            plain: false,
            basis: Some(self.basis()),
        }
    }

    pub fn plain(&self) -> Sentence {
        let text = self.0.iter().map(|item| Sentence::plain(item).text).collect::<Vec<_>>().join(" ");
        Sentence { plain: true, ..self.told_as(text) }
    }

    fn basis(&self) -> String {
        fingerprint(&serde_json::to_vec(&self.0).unwrap_or_default())
    }
}

impl Prose {
    /// The sentence that was written from just this evidence.
    pub fn telling(&self, group: &Group) -> Option<&Sentence> {
        let basis = Some(group.basis());
        self.sentences.iter().find(|sentence| sentence.basis == basis)
    }
}
