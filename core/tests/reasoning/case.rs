//! Builds investigations as a person does in guided mode: words, then a filing, through the real engine.

use confidence_core::{
    NodeId,
    action::Action,
    derive::{
        cause::{Rivals, Standing},
        decision::Decision,
        question::Question,
    },
    filing::{Item, Meaning},
    format,
    graph::{Edge, Graph, Kind, Line, Node, Polarity, Relationship, Role},
    quantity,
    turn::{Engine, Input, Manner},
    understanding::Projection,
};

pub struct Case(pub Engine);

pub const FACT: Meaning = Meaning::Fact { hedged: false, about: None };
pub const GUESS: Meaning = Meaning::Fact { hedged: true, about: None };

/// The one sum in `words`, as a cost or gain of the option at this place.
pub fn figure(words: &str, role: Role, option: usize) -> (&str, Meaning) {
    let amount = quantity::parse(words).remove(0).amount;
    let option = Some(option).filter(|_| role != Role::Limit);
    (words, Meaning::Figure { amount, role, option, hedged: false, line: Line::default() })
}

impl Case {
    pub fn fixture(name: &str) -> Self {
        let text = std::fs::read_to_string(format!("{}/../fixtures/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
        Self(Engine::new(format::import(&text).unwrap(), Manner::Watching))
    }

    pub fn new() -> Self {
        let mut case = Self(Engine::default());
        case.say(&[("Something is up.", FACT)]);
        case
    }

    /// Relocating is option 0 and staying option 1.
    pub fn costs(relocating: &str, staying: &str) -> Self {
        let mut case = Self::fixture("relocation");
        case.say(&[figure(relocating, Role::Cost, 0), figure(staying, Role::Cost, 1)]);
        case
    }

    /// One answer, made of these parts.
    pub fn say(&mut self, parts: &[(&str, Meaning)]) {
        let (mut text, mut items) = (String::new(), Vec::new());
        for (words, meaning) in parts {
            let start = text.find(words).unwrap_or_else(|| {
                text += &format!("{words} ");
                text.len() - words.len() - 1
            });
            items.push(Item { span: start..start + words.len(), meaning: meaning.clone() });
        }
        // The words are put in the log by hand, since the engine would file some of them at once in its own way.
        let mut investigation = self.0.investigation().clone();
        investigation.say(&text, self.0.assessment().question.as_ref().map(Question::asked), 0);
        self.0.open(investigation);
        self.0.update(Input::File(items), 0).unwrap();
    }

    #[track_caller]
    pub fn act(&mut self, action: Action) {
        self.0.update(Input::Act(action), 0).unwrap();
    }

    pub fn refuses(&mut self, action: Action) -> bool {
        self.0.update(Input::Act(action), 0).is_err()
    }

    /// Adds something unasked, and returns its node.
    pub fn add(&mut self, words: &str, meaning: Meaning) -> NodeId {
        self.act(Action::Add { text: words.into(), meaning });
        self.graph().nodes().next_back().unwrap().id.clone()
    }

    pub fn doubt(&mut self, words: &str) -> NodeId {
        self.add(words, Meaning::Doubt { question: words.into(), why: String::new() })
    }

    pub fn explanation(&mut self, words: &str) -> NodeId {
        self.add(words, Meaning::Explanation { label: words.into(), added: Vec::new() })
    }

    pub fn settle(&mut self, unknown: &NodeId, words: &str, polarity: Polarity) {
        self.say(&[(words, Meaning::Settles { unknown: unknown.clone(), polarity: Some(polarity), sure: true })]);
    }

    pub fn link(&mut self, from: &NodeId, relationship: Relationship, to: &NodeId) {
        self.act(Action::Link(Edge::new(from, relationship, to)));
    }

    pub fn graph(&self) -> &Graph {
        self.0.investigation().graph()
    }

    pub fn node(&self, id: &NodeId) -> &Node {
        self.graph().node(id).unwrap()
    }

    pub fn figure(&self, place: usize) -> NodeId {
        self.graph().of_kind(Kind::Metric).nth(place).unwrap().id.clone()
    }

    pub fn decision(&self) -> &Decision {
        self.0.assessment().decision.as_ref().unwrap()
    }

    pub fn leaning(&self) -> Option<&str> {
        self.decision().leaning.as_ref().map(NodeId::as_str)
    }

    pub fn rivals(&self) -> &Rivals {
        &self.0.assessment().rivals
    }

    pub fn standing(&self, explanation: &NodeId) -> Standing {
        self.rivals().rival(explanation).unwrap().standing
    }

    pub fn question(&self) -> &Question {
        self.0.assessment().question.as_ref().unwrap()
    }

    /// Whether these words are in what the Current Understanding is written from.
    pub fn is_evidence(&self, words: &str) -> bool {
        Projection::of(self.graph()).evidence.iter().any(|item| item.text.contains(words))
    }
}
