//! What is known of one adviser, from the server's listing and from ordinary calls, and what follows from that.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{CONTEXT_TOKENS, Kind, catalog::Installed};

/// A model of this many parameters makes use of a longer story, and a machine that holds it has the memory for one.
const LARGE: u64 = 6_000_000_000;
const LARGE_CONTEXT: usize = 2 * CONTEXT_TOKENS;
/// Tokens a second at which a whole budget of thinking takes a minute.
const QUICK: f64 = 25.0;
/// Less writing than this says more about the network than about the model.
const LEAST_TIMED: (usize, Duration) = (16, Duration::from_millis(200));

/// How much an adviser is shown and asked. The default suits a 2B model, and its prompts are the measured ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// In tokens.
    pub context: usize,
    /// How many causes are drafted at once.
    pub ideas: usize,
}

impl Default for Scope {
    fn default() -> Self {
        Self { context: CONTEXT_TOKENS, ideas: 5 }
    }
}

impl Scope {
    pub const WIDEST: Self = Self { context: LARGE_CONTEXT, ideas: 7 };

    /// A limit that suits the least context, grown in step with this one.
    pub fn scaled(self, limit: usize) -> usize {
        limit.saturating_mul(self.context) / CONTEXT_TOKENS
    }

    pub(super) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Profile {
    is_large: bool,
    /// Never learnt from use, since a change of context makes Ollama reload the model.
    has_large_context: bool,
    pub(super) way: Way,
    pub(super) pace: Pace,
}

/// How a request is put.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Way {
    /// Whether the model can think, and has kept within its budget.
    pub thinks: bool,
    pub schema: SchemaUse,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum SchemaUse {
    /// The server holds the reply to it.
    #[default]
    Enforced,
    /// The server sorts a schema's keys, so its fields are sent as a list.
    Listed,
    /// The server sorts them, and a list does not help.
    Sorted,
    /// The server cannot hold the model to it, so it is in the prompt.
    Shown,
}

/// Added up over every call so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pace {
    pub tokens: usize,
    pub writing: Duration,
    /// The longest wait for a first token.
    pub slowest_start: Duration,
}

impl Profile {
    pub(super) fn of(kind: Kind, model: &Installed) -> Self {
        let is_large = model.parameters >= LARGE;
        // Only Ollama can be asked for a context. Any other server has the one that it was started with.
        let has_room = kind == Kind::Ollama || model.context >= LARGE_CONTEXT;
        let way = Way { thinks: model.thinks, ..Way::default() };
        Self { is_large, has_large_context: is_large && has_room, way, pace: Pace::default() }
    }

    pub fn scope(&self) -> Scope {
        let scope_if = |is_wide| if is_wide { Scope::WIDEST } else { Scope::default() };
        Scope {
            context: scope_if(self.has_large_context).context,
            ideas: scope_if(self.is_large && self.is_quick()).ideas,
        }
    }

    fn tokens_a_second(&self) -> Option<f64> {
        let Pace { tokens, writing, .. } = self.pace;
        (tokens >= LEAST_TIMED.0 && writing >= LEAST_TIMED.1).then(|| tokens as f64 / writing.as_secs_f64())
    }

    fn is_quick(&self) -> bool {
        self.tokens_a_second().is_some_and(|speed| speed >= QUICK)
    }

    pub(super) fn may_think(&self) -> bool {
        self.way.thinks && self.is_quick()
    }

    /// In sentences for the person.
    pub fn describe(&self) -> String {
        let Scope { context, ideas } = self.scope();
        let sentences = [
            self.tokens_a_second().map(|speed| format!("It writes about {:.0} tokens a second.", speed.max(1.0))),
            Some(format!("It gets a context of {context} tokens, and is asked for {ideas} causes at a time.")),
            self.may_think().then(|| "It may think before it answers.".into()),
            (self.way.schema == SchemaUse::Shown).then(|| "The server cannot hold it to a format.".into()),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
