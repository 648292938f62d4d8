//! The JavaScript API. It converts values and calls the core. The doc comments here end up in the package's types.

mod convert;
mod layout;
mod shell;

use confidence_core::{
    export::{self, Format},
    format,
    layout::{Lens, Pins, Scene},
    proposal::Proposal,
    proposed,
    script::drive,
    turn::{self, Engine, Input, Manner},
    understanding::Projection,
    view::{State, TurnView},
};
use convert::{count, from_js, json_text, now, text, to_js};
use layout::Layout;
use shell::{Caller, Reader};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type { Action, ExportFormat, Layout, Projection, Proposal, Question, Reader, State, Turn } from "./types.js";"#;

/// An open investigation. A method that throws leaves it as it was.
#[wasm_bindgen]
pub struct Investigation(Engine, Caller);

impl Default for Investigation {
    fn default() -> Self {
        Self::of(Default::default())
    }
}

#[wasm_bindgen]
impl Investigation {
    /// An empty investigation. The first text applied to it describes the situation.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens an exported investigation or a plain fixture, given as JSON text or as the parsed object.
    pub fn import(#[wasm_bindgen(unchecked_param_type = "string | object")] file: &JsValue) -> Result<Self, JsError> {
        Ok(Self::of(format::import(&json_text(file)?)?))
    }

    /// A document for other people or programs. It holds nothing that was undone or taken back.
    pub fn export(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ExportFormat")] format: &JsValue,
    ) -> Result<String, JsError> {
        let unknown = || JsError::new(&format!("The formats are {}.", Format::ALL.map(Format::extension).join(", ")));
        Ok(export::render(self.0.investigation(), Format::from_extension(&text(format)?).ok_or_else(unknown)?))
    }

    /// The whole log as JSON text, including what was undone or taken back.
    pub fn backup(&self) -> String {
        format::backup(self.0.investigation())
    }

    /// The graph, the findings, the next question, the explanations and the decision.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn state(&self) -> Result<JsValue, JsError> {
        to_js(&State::of(self.0.investigation(), None))
    }

    /// The question most worth answering, with the reason, or null if there is none.
    #[wasm_bindgen(js_name = nextQuestion, unchecked_return_type = "Question | null")]
    pub fn next_question(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.assessment().question)
    }

    /// The evidence and nothing else: all that a model may see when it writes the Current Understanding.
    #[wasm_bindgen(unchecked_return_type = "Projection")]
    pub fn project(&self) -> Result<JsValue, JsError> {
        to_js(&Projection::of(self.0.investigation().graph()))
    }

    /// Where to draw each node and edge.
    #[wasm_bindgen(unchecked_return_type = "Layout")]
    pub fn layout(&self) -> Result<JsValue, JsError> {
        let scene = Scene::of(self.0.investigation().graph(), self.0.assessment(), &Lens::default(), &Pins::new());
        to_js(&Layout::of(&scene))
    }

    /// The turn that `apply` would make. It changes nothing.
    #[wasm_bindgen(unchecked_return_type = "Turn")]
    pub fn validate(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] answer: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Proposal")] proposal: &JsValue,
    ) -> Result<JsValue, JsError> {
        to_js(&self.try_out(answer, proposal)?.1)
    }

    /// Takes `answer` as the reply to the next question, and applies all of `proposal` or none of it.
    /// A rejection is a result: `accepted` is false, and nothing has changed.
    #[wasm_bindgen(unchecked_return_type = "Turn")]
    pub fn apply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] answer: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Proposal")] proposal: &JsValue,
    ) -> Result<JsValue, JsError> {
        let (after, turn) = self.try_out(answer, proposal)?;
        self.0.open(after);
        to_js(&turn)
    }

    /// Has this reader, from `loadReader`, read what is said from now on. With none, words are filed by their form.
    #[wasm_bindgen(js_name = useReader)]
    pub fn use_reader(&mut self, reader: Reader) -> Result<(), JsError> {
        if !reader.works() {
            return Err(JsError::new("That is not a reader. Await `loadReader()` for one."));
        }
        self.1.reader = Some(reader);
        self.send(Input::UseReader(turn::Reader::Ready)).map(drop)
    }

    /// Describes the situation, or answers the next question, in the person's own words.
    #[wasm_bindgen(unchecked_return_type = "Turn")]
    pub fn say(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] words: &JsValue,
    ) -> Result<JsValue, JsError> {
        to_js(&self.send(Input::Say(text(words)?))?)
    }

    /// Adds something that was not asked for.
    #[wasm_bindgen(unchecked_return_type = "Turn")]
    pub fn volunteer(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] words: &JsValue,
    ) -> Result<JsValue, JsError> {
        to_js(&self.send(Input::Volunteer(text(words)?))?)
    }

    /// Does what a control does, such as the `action` of one of a question's `choices` or `waysOut`.
    pub fn act(&mut self, #[wasm_bindgen(unchecked_param_type = "Action")] action: &JsValue) -> Result<(), JsError> {
        self.send(Input::Act(convert::action(action)?)).map(drop)
    }

    /// Takes back the last step. Returns whether there was one.
    pub fn undo(&mut self) -> Result<bool, JsError> {
        let possible = self.0.investigation().can_undo();
        self.send(Input::Undo).map(|_| possible)
    }

    /// Brings back the step that was last undone. Returns whether there was one.
    pub fn redo(&mut self) -> Result<bool, JsError> {
        let possible = self.0.investigation().can_redo();
        self.send(Input::Redo).map(|_| possible)
    }

    /// A separate investigation: this one as it was after that many of the person's contributions.
    pub fn checkpoint(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] contributions: &JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self::of(self.0.investigation().after_contributions(count(contributions)?)))
    }
}

impl Investigation {
    fn of(investigation: confidence_core::log::Investigation) -> Self {
        Self(Engine::new(investigation, Manner::Waiting), Caller::default())
    }

    fn send(&mut self, input: Input) -> Result<Option<TurnView>, JsError> {
        Ok(drive(&mut self.0, input, &mut self.1)?)
    }

    fn try_out(
        &self,
        answer: &JsValue,
        proposal: &JsValue,
    ) -> Result<(confidence_core::log::Investigation, TurnView), JsError> {
        let proposal: Proposal = from_js(proposal)?;
        Ok(proposed::turn(self.0.investigation(), &text(answer)?, proposal, now())?)
    }
}
