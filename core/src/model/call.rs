//! One request to the adviser, put in one way after another until it brings a reply, and what that teaches.

use std::time::Duration;

use serde_json::Value;

use super::{
    ModelError, Profile, Reply, Request, Server,
    profile::{SchemaUse, Way},
};

/// Enough to load a small model and read a short story on a laptop.
const USUAL_START: Duration = Duration::from_secs(60);
const USUAL_PAUSE: Duration = Duration::from_secs(20);

/// Post [`Call::body`] to [`Call::url`] until [`Call::end`] gives an outcome. Then keep [`Call::profile`].
pub struct Call<'a> {
    request: &'a Request,
    /// Its profile has the way that is being tried.
    server: Server,
    /// The last way that brought a reply.
    proven: Way,
    /// What came of the earlier tries.
    earlier: Option<Result<Reply, ModelError>>,
    /// How much this try had written when it last wrote, and when that was.
    last_heard: Option<(usize, Duration)>,
}

impl<'a> Call<'a> {
    /// For a silence longer than [`Call::usual_silence`]. It has to fit beside two buttons on a phone.
    pub const SILENT: &'static str = "Model unusually silent";

    pub fn new(server: &Server, request: &'a Request) -> Self {
        Self { request, server: server.clone(), proven: server.profile.way, earlier: None, last_heard: None }
    }

    pub fn url(&self) -> String {
        self.server.chat_url()
    }

    pub fn body(&self) -> String {
        self.server.body(self.request)
    }

    /// Tell it whenever [`ReplyReader::written`](super::ReplyReader::written) grows.
    pub fn heard(&mut self, written: usize, since_posted: Duration) {
        let pace = &mut self.server.profile.pace;
        match self.last_heard.replace((written, since_posted)) {
            None => pace.slowest_start = pace.slowest_start.max(since_posted),
            Some((before, then)) => {
                pace.tokens += written.saturating_sub(before);
                pace.writing += since_posted.saturating_sub(then);
            }
        }
    }

    /// How long the model may now write nothing before that is worth a mention.
    pub fn usual_silence(&self) -> Duration {
        match self.last_heard {
            None => USUAL_START.max(2 * self.server.profile.pace.slowest_start),
            Some(_) => USUAL_PAUSE,
        }
    }

    /// Takes the result of one try. Gives nothing if the request is to be posted again.
    pub fn end(&mut self, result: Result<Reply, ModelError>) -> Option<Result<Reply, ModelError>> {
        let way = self.server.profile.way;
        let fields = result.as_ref().ok().map(|reply| Fields::of(reply, &self.request.schema));
        let is_unheld = way.schema != SchemaUse::Shown && fields == Some(Fields::Missing);
        let result = match (self.earlier.take(), if is_unheld { Err(ModelError::IgnoresSchema) } else { result }) {
            (Some(Ok(sorted)), _) if fields != Some(Fields::AsAsked) => {
                self.proven.schema = SchemaUse::Sorted;
                return Some(Ok(sorted));
            }
            (Some(Err(first)), Err(ModelError::IgnoresSchema)) if way.schema == SchemaUse::Shown => Err(first),
            (_, result) => result,
        };
        if result.is_ok() {
            self.proven = way;
        }
        let has_thought = self.server.lets_think(self.request);
        let is_unformed = |error: &ModelError| matches!(error, ModelError::IgnoresSchema | ModelError::OnlyThinking);
        self.server.profile.way = match &result {
            Ok(_) if way.schema == SchemaUse::Enforced && fields == Some(Fields::Sorted) => {
                Way { schema: SchemaUse::Listed, ..way }
            }
            Err(error) if has_thought && (is_unformed(error) || *error == ModelError::Length) => {
                Way { thinks: false, ..way }
            }
            Err(error) if is_unformed(error) && way.schema != SchemaUse::Shown => {
                Way { schema: SchemaUse::Shown, ..way }
            }
            _ => return Some(result),
        };
        (self.earlier, self.last_heard) = (Some(result), None);
        None
    }

    /// A way of asking is kept only if it has brought a reply.
    pub fn profile(&self) -> Profile {
        let mut profile = self.server.profile;
        profile.way = self.proven;
        profile
    }
}

/// How a reply's fields stand to its schema's. A model writes them in order, so an early one is thought for a later.
#[derive(Clone, Copy, PartialEq)]
enum Fields {
    AsAsked,
    Sorted,
    Shuffled,
    Missing,
}

impl Fields {
    fn of(reply: &Reply, schema: &Value) -> Self {
        let keys = |object: &Value| Vec::from_iter(object.as_object().into_iter().flat_map(|it| it.keys().cloned()));
        let (asked, given) =
            (keys(&schema["properties"]), keys(&serde_json::from_str(&reply.text).unwrap_or_default()));
        if given == asked {
            Self::AsAsked
        } else if !asked.is_empty() && !asked.iter().any(|key| given.contains(key)) {
            Self::Missing
        } else if given.len() == asked.len() && given.is_sorted() {
            Self::Sorted
        } else {
            Self::Shuffled
        }
    }
}
