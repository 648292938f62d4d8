//! A conversation with the real engine, by typing and by pressing buttons. A test that fails prints its transcript.

use confidence_core::{
    ContributionId, NodeId,
    action::Action,
    derive::{cause::Standing, decision::Decision, question::Question},
    format,
    graph::{Cell, Graph, Kind, Row, Topic},
    history,
    log::Investigation,
    model::Request,
    task::Need,
    turn::{Engine, Input, Manner, Reader},
    view::State,
};

use crate::{adviser::Adviser, reader::Judged, scripted::settle};

pub struct Talk {
    pub engine: Engine,
    pub adviser: Adviser,
    pub script: Vec<Judged>,
    /// All that the adviser has been sent.
    pub requests: Vec<Request>,
    /// How many judgements the reader has made.
    pub queries: usize,
}

impl Talk {
    fn of(investigation: Investigation, manner: Manner) -> Self {
        let engine = Engine::new(investigation, manner);
        Self { engine, adviser: Adviser::default(), script: Vec::new(), requests: Vec::new(), queries: 0 }
    }

    fn reading(mut self, script: &[Judged]) -> Self {
        self.engine.update(Input::UseReader(Reader::Ready), 0).unwrap();
        Self { script: script.into(), ..self }
    }

    /// With a reader and an adviser.
    pub fn with(manner: Manner, script: &[Judged], adviser: Adviser) -> Self {
        let mut talk = Self { adviser, ..Self::of(Investigation::default(), manner) }.reading(script);
        talk.engine.update(Input::UseAdviser(true), 0).unwrap();
        talk
    }

    /// With neither.
    pub fn start(opening: &str) -> Self {
        let mut talk = Self::of(Investigation::default(), Manner::Waiting);
        talk.say(opening);
        talk
    }

    /// With a reader alone.
    pub fn read(opening: &str, script: &[Judged]) -> Self {
        let mut talk = Self::of(Investigation::default(), Manner::Waiting).reading(script);
        talk.say(opening);
        talk
    }

    /// A fixture, with a reader alone.
    pub fn on(fixture: &str, script: &[Judged]) -> Self {
        Self::of(format::import(fixture).unwrap(), Manner::Waiting).reading(script)
    }

    /// A why in the page, with an adviser that has finished before each answer.
    pub fn advised(opening: &str, script: &[Judged], adviser: Adviser) -> Self {
        let mut talk = Self::with(Manner::Watching, &[script, &[("aim", "", "cause", 1.0)]].concat(), adviser);
        talk.say(opening);
        talk
    }

    /// A choice with no model, at the question of what matters most.
    pub fn between(options: &[&str]) -> Self {
        let mut talk = Self::start("I cannot make up my mind.");
        talk.press("Make a choice").say(&options.join("\n"));
        talk
    }

    /// The same with only money at stake and no limit, at the first cell's question.
    pub fn pricing(options: &[&str]) -> Self {
        let mut talk = Self::between(options);
        talk.press("only the money").press("No hard limit");
        talk
    }

    #[track_caller]
    pub fn send(&mut self, input: Input) -> &mut Self {
        for need in settle(&mut self.engine, input, |need| self.adviser.supply(&self.script, need)) {
            match need {
                Need::Reply(request) => self.requests.push(request),
                Need::Scores(queries) => self.queries += queries.len(),
            }
        }
        assert!(self.engine.failure().is_none(), "{:?}", self.engine.failure());
        println!("    {}", self.receipt());
        if let Some(question) = &self.engine.assessment().question {
            println!("? {} {:?}", question.text, self.buttons());
        }
        self
    }

    #[track_caller]
    pub fn say(&mut self, text: &str) -> &mut Self {
        println!("> {text}");
        self.send(Input::Say(text.into()))
    }

    #[track_caller]
    pub fn volunteer(&mut self, text: &str) -> &mut Self {
        println!("> (unasked) {text}");
        self.send(Input::Volunteer(text.into()))
    }

    #[track_caller]
    pub fn act(&mut self, action: Action) -> &mut Self {
        println!("> {action:?}");
        self.send(Input::Act(action))
    }

    /// Revises the latest answer that holds the `old` words.
    #[track_caller]
    pub fn revise(&mut self, old: &str, new: &str) -> &mut Self {
        println!("> (in place of {old:?}) {new}");
        self.send(Input::Revise { contribution: self.said(old), text: new.into() })
    }

    #[track_caller]
    pub fn edit(&mut self, kind: Kind, old: &str, new: &str) -> &mut Self {
        self.act(Action::Edit { node: self.id(kind, old), text: new.into() })
    }

    /// Presses the button with this label or, failing that, the first whose label holds these words.
    #[track_caller]
    pub fn press(&mut self, words: &str) -> &mut Self {
        let question = self.question();
        let buttons = || question.choices.iter().chain(&question.ways_out);
        let button = buttons().find(|it| it.label == words).or_else(|| buttons().find(|it| it.label.contains(words)));
        let Some(button) = button else { panic!("no button says {words:?}") };
        println!("> [{}]", button.label);
        self.send(Input::Act(button.action.clone()))
    }

    /// Says of each cell that it is empty and of each open question that there is nothing to say, up to a question
    /// that is `wanted` or is of another sort.
    #[track_caller]
    pub fn pass_until(&mut self, wanted: impl Fn(&Topic) -> bool) -> &mut Self {
        while !wanted(&self.question().topic) {
            let question = self.question();
            let is_open = self.graph().node(&question.node_id).is_some_and(|node| node.asks_for_clues());
            if !is_open && !matches!(question.topic, Topic::Cell(_) | Topic::Blank(_) | Topic::Missing) {
                break;
            }
            self.press(&question.choices[0].label.clone());
        }
        self
    }

    #[track_caller]
    pub fn pass(&mut self) -> &mut Self {
        self.pass_until(|_| false)
    }

    /// Goes on to a cell's question and answers it.
    #[track_caller]
    pub fn answer(&mut self, option: &str, row: Row, words: &str) -> &mut Self {
        let topic = Topic::Cell(self.cell(option, row));
        self.pass_until(|it| *it == topic);
        assert_eq!(self.question().topic, topic);
        self.say(words)
    }

    /// Answers a cell's question, and agrees to the reading if asked.
    #[track_caller]
    pub fn tell(&mut self, option: &str, row: Row, words: &str) -> &mut Self {
        self.answer(option, row, words).agree()
    }

    #[track_caller]
    pub fn agree(&mut self) -> &mut Self {
        if matches!(self.question().topic, Topic::Guess(_)) { self.press("Yes, that’s right") } else { self }
    }

    /// Types into a cell of the worksheet.
    #[track_caller]
    pub fn fill(&mut self, option: &str, row: Row, text: &str) -> &mut Self {
        self.act(Action::Fill { cell: self.cell(option, row), text: text.into() })
    }

    /// Leaves the other cells empty, types the horizon, and says that nothing is missing.
    #[track_caller]
    pub fn over(&mut self, horizon: &str) -> &mut Self {
        assert_eq!(self.pass().question().topic, Topic::Horizon);
        self.say(horizon).agree().pass()
    }

    pub fn graph(&self) -> &Graph {
        self.engine.investigation().graph()
    }

    #[track_caller]
    pub fn question(&self) -> &Question {
        self.engine.assessment().question.as_ref().expect("a question is on show")
    }

    pub fn buttons(&self) -> Vec<&str> {
        self.question().choices.iter().chain(&self.question().ways_out).map(|it| it.label.as_str()).collect()
    }

    pub fn offers(&self, words: &str) -> bool {
        self.buttons().iter().any(|label| label.contains(words))
    }

    pub fn receipt(&self) -> String {
        let lines = history::last_step(self.engine.investigation()).map(|step| step.receipt(self.graph()));
        let lines: Vec<_> = lines.iter().flatten().map(|line| format!("{}: {}", line.verb, line.text)).collect();
        lines.join(" | ")
    }

    pub fn state(&self) -> State {
        State::of(self.engine.investigation(), None)
    }

    /// The newest live node of this kind whose label holds `words`.
    #[track_caller]
    pub fn id(&self, kind: Kind, words: &str) -> NodeId {
        let Some(node) = self.graph().of_kind(kind).rfind(|node| node.label.contains(words)) else {
            panic!("no {kind:?} says {words:?} among {:?}", self.labels(kind))
        };
        node.id.clone()
    }

    /// The latest contribution that holds `words`.
    #[track_caller]
    pub fn said(&self, words: &str) -> ContributionId {
        self.engine.investigation().contributions().rfind(|said| said.text.contains(words)).unwrap().id.clone()
    }

    pub fn labels(&self, kind: Kind) -> Vec<&str> {
        self.graph().of_kind(kind).map(|node| node.label.as_str()).collect()
    }

    pub fn has_finding(&self, words: &str) -> bool {
        self.graph().findings().any(|finding| finding.text.contains(words))
    }

    #[track_caller]
    pub fn standing(&self, words: &str) -> Standing {
        self.engine.assessment().rivals.rival(&self.id(Kind::Explanation, words)).unwrap().standing
    }

    #[track_caller]
    pub fn cell(&self, option: &str, row: Row) -> Cell {
        Cell::new(&self.id(Kind::Option, option), row)
    }

    pub fn decision(&self) -> &Decision {
        self.engine.assessment().decision.as_ref().unwrap()
    }

    /// Whether a recorded ending is flagged, because what it rested on has changed.
    pub fn is_flagged(&self) -> bool {
        let assessment = self.engine.assessment();
        assessment.rivals.undercut || assessment.decision.as_ref().is_some_and(|it| it.undercut)
    }

    pub fn leaning(&self) -> Option<&str> {
        self.decision().leaning.as_ref().map(|id| self.graph().label(id))
    }

    /// The options that are out of the running.
    pub fn out(&self) -> Vec<&str> {
        self.decision().options.iter().filter(|it| it.is_out).map(|it| self.graph().label(&it.id)).collect()
    }

    /// Each priced option's net cost, as the command line prints it.
    pub fn totals(&self) -> Vec<String> {
        let totals = self.state().decision.unwrap().totals.into_iter().flatten();
        totals
            .map(|it| if it.low == it.high { it.low.to_string() } else { format!("{} to {}", it.low, it.high) })
            .collect()
    }
}
