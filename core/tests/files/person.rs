//! A scripted person who works in guided mode, so that tests get real logs with no model.

use confidence_core::{
    NodeId,
    action::Action,
    filing::{Item, Meaning},
    graph::{Change, Graph, Line, Role},
    log::{Batch, Cause, Investigation, Timestamp},
    quantity,
    refusal::Refusal,
    turn::{Engine, Input, Manner},
    understanding::{Projection, Prose},
};

pub const FACT: Meaning = Meaning::Fact { hedged: false, about: None };

pub struct Person {
    pub engine: Engine,
    now: Timestamp,
}

impl Person {
    pub fn new(investigation: Investigation) -> Self {
        Self { engine: Engine::new(investigation, Manner::Watching), now: 1_800_000_000_000 }
    }

    pub fn opening(parts: &[(&str, Meaning)]) -> Self {
        let mut person = Self::new(Investigation::default());
        person.say(parts);
        person
    }

    pub fn investigation(&self) -> &Investigation {
        self.engine.investigation()
    }

    pub fn graph(&self) -> &Graph {
        self.investigation().graph()
    }

    /// The newest node, other than the situation, whose label holds `words`.
    pub fn id(&self, words: &str) -> NodeId {
        let found = self.graph().nodes().rfind(|node| node.label.contains(words));
        found.unwrap_or_else(|| panic!("no node says {words:?}")).id.clone()
    }

    pub fn try_send(&mut self, input: Input) -> Result<(), Refusal> {
        self.now += 60_000;
        self.engine.update(input, self.now).map(drop)
    }

    pub fn send(&mut self, input: Input) {
        self.try_send(input).unwrap();
    }

    pub fn act(&mut self, action: Action) {
        self.send(Input::Act(action));
    }

    /// Types the parts as one answer, and files each by hand, even where code would. A refused filing is undone.
    pub fn try_say(&mut self, parts: &[(&str, Meaning)]) -> Result<(), Refusal> {
        let (text, items) = filing(parts);
        self.try_file(&text, items)
    }

    pub fn try_file(&mut self, text: &str, items: Vec<Item>) -> Result<(), Refusal> {
        let mut investigation = self.investigation().clone();
        self.now += 60_000;
        investigation.say(text, self.engine.assessment().question.as_ref().map(|it| it.asked()), self.now);
        self.engine.open(investigation);
        self.try_send(Input::File(items)).inspect_err(|_| self.send(Input::Undo))
    }

    pub fn say(&mut self, parts: &[(&str, Meaning)]) {
        self.try_say(parts).unwrap();
    }

    /// Answers the questions in turn. Words in square brackets press the first button whose label holds them.
    pub fn converse(&mut self, answers: &[&str]) {
        for answer in answers {
            let Some(words) = answer.strip_prefix('[').and_then(|it| it.strip_suffix(']')) else {
                self.send(Input::Say((*answer).into()));
                continue;
            };
            let question = self.engine.assessment().question.as_ref().unwrap();
            let button = question.choices.iter().chain(&question.ways_out).find(|it| it.label.contains(words));
            self.act(button.unwrap_or_else(|| panic!("no button says {words:?} under {question:?}")).action.clone());
        }
    }

    /// Stands in for the work that follows a turn.
    pub fn suggest(&mut self, changes: Vec<Change>) {
        let mut investigation = self.investigation().clone();
        investigation.commit(Batch { cause: Cause::Suggested, changes, report: None }, self.now).unwrap();
        self.engine.open(investigation);
    }

    /// Stands in for the adviser's prose: it repeats each note.
    pub fn narrate(&mut self) {
        self.narrate_as(|note| note);
    }

    pub fn narrate_as(&mut self, retell: impl Fn(String) -> String) {
        let mut investigation = self.investigation().clone();
        let projection = Projection::of(investigation.graph());
        let sentences = projection.groups().iter().map(|it| it.told_as(retell(it.note()))).collect();
        investigation.narrate(Prose { revision: projection.revision(), sentences }, self.now);
        self.engine.open(investigation);
    }
}

/// The parts as one text, and what each of them is.
pub fn filing(parts: &[(&str, Meaning)]) -> (String, Vec<Item>) {
    let (mut text, mut items) = (String::new(), Vec::new());
    for (words, meaning) in parts {
        items.push(Item { span: text.len()..text.len() + words.len(), meaning: meaning.clone() });
        text.extend([words, " "]);
    }
    (text, items)
}

pub fn option(label: &str) -> Meaning {
    Meaning::Option { label: label.into(), added: Vec::new() }
}

pub fn doubt(question: &str) -> (&str, Meaning) {
    (question, Meaning::Doubt { question: question.into(), why: "It could change the outcome.".into() })
}

pub fn explanation(label: &str) -> (&str, Meaning) {
    (label, Meaning::Explanation { label: label.into(), added: Vec::new() })
}

/// A cost of the option in this place.
pub fn cost(words: &str, option: usize) -> (&str, Meaning) {
    let amount = quantity::parse(words).pop().expect("the words hold a sum").amount;
    (words, Meaning::Figure { amount, role: Role::Cost, option: Some(option), hedged: false, line: Line::default() })
}
