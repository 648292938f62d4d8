//! The account, a sentence's worth at a time. Left to group it, a small model cites the wrong notes.

use std::collections::HashSet;

use super::{
    Projection, Prose, Sentence,
    part::{Part, Subject, Voice},
    plain,
};
use crate::{
    filing::BARE,
    fingerprint,
    quantity::numbers,
    source::{
        sentences,
        words::{as_sentence, spelling, words},
    },
};

/// Two statements make one group only if together they are no longer than this.
const JOINED_BYTES: usize = 150;

pub struct Group<'a> {
    parts: Vec<&'a Part>,
    /// Whether it is the first on its subject.
    leads: bool,
}

impl Projection {
    /// The problem, and then each subject. Only the options, an option's figures and a trial gather the words of
    /// several answers, so a later answer changes no other earlier group.
    pub fn groups(&self) -> Vec<Group<'_>> {
        let mut parts: Vec<_> = self.parts.iter().collect();
        parts.sort_by_key(|part| &part.subject);
        let mut told = HashSet::new();
        parts.retain(|part| {
            // A few words, such as "Nothing new", say something else under each subject.
            let is_bare = part.voice == Voice::Code || words(&part.text).count() < BARE;
            let key = |span| (spelling(&part.text[span]), &part.question, is_bare.then_some(&part.subject));
            sentences(&part.text).into_iter().filter(|span| told.insert(key(span.clone()))).count() > 0
                || part.text.is_empty()
        });
        let mut groups: Vec<Group> = Vec::new();
        for part in parts {
            match groups.last_mut().filter(|last| last.parts[0].subject == part.subject) {
                Some(last) if last.takes(part) => last.parts.push(part),
                last => {
                    let leads = last.is_none();
                    groups.push(Group { parts: vec![part], leads });
                }
            }
        }
        groups
    }

    /// The sentences of `prose` whose evidence is still the same, and code's wording of the rest.
    pub fn account(&self, prose: Option<&Prose>) -> Vec<Sentence> {
        self.groups().iter().map(|group| group.as_in(prose)).collect()
    }
}

impl Group<'_> {
    fn takes(&self, part: &Part) -> bool {
        let last = self.parts[self.parts.len() - 1];
        if matches!(part.subject, Subject::Options | Subject::Figures(..) | Subject::Trial(..)) {
            return true;
        }
        let is_plain = |it: &Part| !it.hedged && it.voice == Voice::Person;
        let is_short = self.parts.len() == 1 && last.text.len() + part.text.len() <= JOINED_BYTES;
        let is_a_pair = is_short && is_plain(last) && is_plain(part);
        let is_one_answer = part.question.is_some() && part.question == last.question;
        let follows = part.question.is_none() && (plain::runs_on(last, part) || is_a_pair);
        last.said_in == part.said_in && (is_one_answer || follows)
    }

    /// Whether the adviser may retell it. Framing is no evidence, and a question retold as a statement would claim more.
    pub fn is_evidence(&self) -> bool {
        self.parts.iter().all(|it| it.voice != Voice::Framing && !it.text.ends_with('?'))
    }

    /// Whether it is of the person's opening.
    pub fn sets_the_scene(&self) -> bool {
        self.parts[0].subject <= Subject::Background
    }

    /// Whether it holds nothing but names and figures that the worksheet shows.
    pub fn is_in_worksheet(&self) -> bool {
        let is_shown = |it: &&Part| matches!(it.subject, Subject::Options | Subject::Figures(..));
        self.parts.iter().all(|it| it.voice == Voice::Code && is_shown(it))
    }

    /// What is to be retold.
    pub fn note(&self) -> String {
        match &self.parts[0].question {
            Some(question) => format!("{} {}", as_sentence(question), plain::said(&self.parts)),
            // Another group may have had the leading phrase, but each is retold and checked alone.
            None => plain::wording(&self.parts, !matches!(self.parts[0].subject, Subject::Further)),
        }
    }

    /// Whether a retelling is a statement that keeps every figure, and most of the length, of the person's words.
    pub fn is_covered_by(&self, text: &str) -> bool {
        let (said, told) = (self.parts.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" "), numbers(text));
        let is_long_enough = 2 * words(text).count() >= words(&said).count().max(4);
        !text.contains('?') && is_long_enough && numbers(&said).iter().all(|number| told.contains(number))
    }

    pub fn told_as(&self, text: String) -> Sentence {
        Sentence { text, cites: self.cites(), plain: false, basis: Some(self.basis()) }
    }

    pub fn plain(&self) -> Sentence {
        Sentence { plain: true, ..self.told_as(plain::wording(&self.parts, self.leads)) }
    }

    /// The adviser's sentence for it, or else code's.
    pub fn as_in(&self, prose: Option<&Prose>) -> Sentence {
        prose.and_then(|it| it.telling(self)).filter(|it| !it.plain).cloned().unwrap_or_else(|| self.plain())
    }

    fn cites(&self) -> Vec<String> {
        self.parts.iter().map(|part| part.cites.clone()).collect()
    }

    pub(super) fn basis(&self) -> String {
        fingerprint(&serde_json::to_vec(&(self.note(), self.cites())).unwrap_or_default())
    }
}

impl Prose {
    /// The sentence that was written from just this evidence.
    pub fn telling(&self, group: &Group) -> Option<&Sentence> {
        let basis = Some(group.basis());
        self.sentences.iter().find(|sentence| sentence.basis == basis)
    }
}
