//! One thing that a script's person does.

use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::Value;

use super::Stopped;
use crate::{
    action::Action,
    derive::question::Choice,
    refusal::{Refusal, check_text},
    source::words::{listed, quoted},
    turn::{Engine, Input},
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Step {
    /// Answers the question on show.
    Say(String),
    Do(Move),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Move {
    /// Takes one of the question's choices or ways out.
    Choose(Pick),
    Volunteer(String),
    /// Replaces what was typed in this place. The first thing typed, usually the opening, is 0.
    Revise {
        answer: usize,
        text: String,
    },
    Act(Action),
    Undo(bool),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected the start of a choice's label, or its number counted from 0")]
pub enum Pick {
    /// Counted from 0, through the choices and then the ways out.
    Index(usize),
    /// The start of one label, in any case.
    Label(String),
}

/// Written out because an untagged enum would hide what is wrong inside a move.
impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match Value::deserialize(from)? {
            Value::String(text) => Ok(Self::Say(text)),
            other => match Move::deserialize(other).map_err(D::Error::custom)? {
                Move::Undo(false) => Err(D::Error::custom("expected {\"undo\": true}")),
                sound => Ok(Self::Do(sound)),
            },
        }
    }
}

impl Step {
    /// What can be checked before the script is played.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        match self {
            Self::Say(text) | Self::Do(Move::Volunteer(text) | Move::Revise { text, .. }) => check_text(text),
            Self::Do(_) => Ok(()),
        }
    }

    /// What this step means, given where the engine stands.
    pub fn input(&self, engine: &Engine) -> Result<Input, Stopped> {
        Ok(match self {
            Self::Say(text) => Input::Say(text.clone()),
            Self::Do(Move::Choose(pick)) => Input::Act(pick.among(engine)?.action.clone()),
            Self::Do(Move::Volunteer(text)) => Input::Volunteer(text.clone()),
            Self::Do(Move::Revise { answer, text }) => {
                let said = engine.investigation().contributions().nth(*answer);
                let said = said.ok_or_else(|| Stopped::Misfit(format!("There is no answer {answer} to revise.")))?;
                Input::Revise { contribution: said.id.clone(), text: text.clone() }
            }
            Self::Do(Move::Act(action)) => Input::Act(action.clone()),
            Self::Do(Move::Undo(_)) if engine.investigation().can_undo() => Input::Undo,
            Self::Do(Move::Undo(_)) => return Err(Stopped::Misfit("There is nothing to undo.".into())),
        })
    }
}

impl Pick {
    fn among<'a>(&self, engine: &'a Engine) -> Result<&'a Choice, Stopped> {
        let question = engine.assessment().question.as_ref();
        let question =
            question.ok_or_else(|| Stopped::Misfit("There is no question to choose an answer to.".into()))?;
        let offered = || question.choices.iter().chain(&question.ways_out);
        let plain = |label: &str| label.to_lowercase().replace('’', "'");
        let matching: Vec<_> = match self {
            Self::Index(index) => offered().nth(*index).into_iter().collect(),
            Self::Label(label) => match offered().find(|choice| plain(&choice.label) == plain(label)) {
                Some(exact) => vec![exact],
                None => offered().filter(|choice| plain(&choice.label).starts_with(&plain(label))).collect(),
            },
        };
        let [only] = matching[..] else {
            let labels = listed(offered().map(|choice| quoted(&choice.label)), "and");
            let asked = quoted(&question.text);
            return Err(Stopped::Misfit(format!("That does not name exactly one choice. {asked} offers {labels}.")));
        };
        Ok(only)
    }
}
