//! Performs the engine's calls, and learns from how they end.

use confidence_core::{
    model::{Call, ModelError, Reply, Request, help::Trouble},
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
            self.send_scope();
        });
    }

    pub fn abort(self, id: RequestId) {
        if self.in_flight.get_value() == Some(id) {
            self.calling.stop();
            set_if_changed(self.is_silent, false);
        }
    }

    /// What to say in place of the work in hand, once the model has been silent for unusually long.
    pub fn silence(self) -> Option<&'static str> {
        self.is_silent.get().then_some(Call::SILENT)
    }

    pub(super) fn send_scope(self) {
        if let Some(active) = self.active.get_untracked() {
            self.app.send(Input::UseScope(active.server.profile.scope()));
        }
    }

    pub(super) async fn ask(self, request: &Request) -> Result<Reply, ModelError> {
        let result = self.chat(request).await;
        set_if_changed(self.is_silent, false);
        self.learn(&result);
        result
    }

    async fn chat(self, request: &Request) -> Result<Reply, ModelError> {
        let mut active = self.active.get_untracked().ok_or(ModelError::NoModel)?;
        let mut call = Call::new(&active.server, request);
        let outcome = loop {
            let result = io::model::chat(&mut call, move |is_silent| set_if_changed(self.is_silent, is_silent)).await;
            if let Some(outcome) = call.end(result) {
                break outcome;
            }
        };
        if self.active.read_untracked().as_ref().is_some_and(|now| now.identity() == active.identity()) {
            active.server.profile = call.profile();
            self.active.set(Some(active));
        }
        outcome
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
