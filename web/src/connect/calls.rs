//! Performs the engine's calls, and learns from how they end.

use confidence_core::{
    model::{ModelError, Reply, Request, help::Trouble},
    task::Supply,
    turn::{Input, RequestId},
};
use leptos::prelude::*;

use super::Connection;
use crate::{app::set_if_changed, io};

impl Connection {
    /// Answers through `Input::Supply`. The engine has one call in flight at most.
    pub fn call(self, id: RequestId, request: Request) {
        self.in_flight.set_value(Some(id));
        self.calling.run(async move {
            let supply = Supply::Reply(self.ask(&request).await);
            self.app.send(Input::Supply { id, supply });
        });
    }

    pub fn abort(self, id: RequestId) {
        if self.in_flight.get_value() == Some(id) {
            self.calling.stop();
        }
    }

    pub(super) async fn ask(self, request: &Request) -> Result<Reply, ModelError> {
        let result = self.chat(request).await;
        self.learn(&result);
        result
    }

    async fn chat(self, request: &Request) -> Result<Reply, ModelError> {
        let mut active = self.active.get_untracked().ok_or(ModelError::NoModel)?;
        let error = match io::model::chat(&active.server, request).await {
            Ok(reply) => return Ok(reply),
            Err(error) => error,
        };
        let Some(other) = active.server.adapted(&error) else { return Err(error) };
        let reply = io::model::chat(&other, request).await.map_err(|later| error.or_later(later))?;
        if self.active.read_untracked().as_ref().is_some_and(|now| now.server == active.server) {
            active.server = other;
            self.active.set(Some(active));
        }
        Ok(reply)
    }

    fn learn(self, result: &Result<Reply, ModelError>) {
        match result {
            Ok(_) => {
                set_if_changed(self.trouble, None);
                set_if_changed(self.unfit, None);
            }
            Err(ModelError::CannotChat) => set_if_changed(self.unfit, Some(Trouble::CannotChat)),
            Err(ModelError::IgnoresSchema) => set_if_changed(self.unfit, Some(Trouble::IgnoresSchema)),
            Err(_) => self.watch(),
        }
    }
}
