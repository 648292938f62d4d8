//! Performs the engine's calls, and learns from how they end.

use confidence_core::{
    model::{Expect, Kind, ModelError, Reply, Request, Server, help::Trouble},
    reading::calibration::Calibration,
    turn::{Input, RequestId},
};
use leptos::prelude::*;

use super::Connection;
use crate::{app::set_if_changed, io};

impl Connection {
    /// Answers through `Input::Partial` and `Input::Reply`. The engine has one call in flight at most.
    pub fn call(self, id: RequestId, request: Request) {
        self.in_flight.set_value(Some(id));
        self.calling.run(async move {
            let result = self.ask(id, &request).await;
            self.learn(&request, &result);
            self.app.send(Input::Reply { id, result });
        });
    }

    pub fn abort(self, id: RequestId) {
        if self.in_flight.get_value() == Some(id) {
            self.calling.stop();
        }
    }

    async fn ask(self, id: RequestId, request: &Request) -> Result<Reply, ModelError> {
        let mut active = self.active.get_untracked().ok_or(ModelError::NoModel)?;
        self.run_up(&active.server, request).await;
        let on_text = |text: &str| {
            if request.expect != Expect::Token {
                self.app.send(Input::Partial { id, text: text.to_owned() });
            }
        };
        let error = match io::model::chat(&active.server, request, on_text).await {
            Ok(reply) => return Ok(reply),
            Err(error) => error,
        };
        let Some(other) = active.server.adapted(&error) else { return Err(error) };
        let reply = io::model::chat(&other, request, on_text).await.map_err(|later| error.or_later(later))?;
        if self.active.read_untracked().as_ref().is_some_and(|now| now.server == active.server) {
            active.server = other;
            self.active.set(Some(active));
        }
        Ok(reply)
    }

    /// Sends work that nobody waits for in steps, so that an answer never queues behind the whole of it.
    async fn run_up(self, server: &Server, request: &Request) {
        let is_at_leisure = self.app.activity.read_untracked().as_ref().is_some_and(|it| !it.blocking);
        let is_slow = self.calibration.read_untracked().as_ref().is_some_and(Calibration::is_slow);
        let previous = self.last_sent.get_value();
        self.last_sent.set_value(request.messages.clone());
        if is_at_leisure && is_slow && server.kind == Kind::Ollama {
            for step in request.run_up(&previous) {
                // The request itself will meet the same fault, and report it.
                if io::model::chat(server, &step, |_| ()).await.is_err() {
                    break;
                }
            }
        }
    }

    fn learn(self, request: &Request, result: &Result<Reply, ModelError>) {
        match result {
            Ok(_) => {
                set_if_changed(self.trouble, None);
                // One token says nothing about whether a model keeps to a schema.
                if request.expect != Expect::Token || self.unfit.get_untracked() == Some(Trouble::CannotChat) {
                    set_if_changed(self.unfit, None);
                }
            }
            Err(ModelError::CannotChat) => set_if_changed(self.unfit, Some(Trouble::CannotChat)),
            Err(ModelError::IgnoresSchema) => set_if_changed(self.unfit, Some(Trouble::IgnoresSchema)),
            Err(_) => self.watch(),
        }
    }
}
