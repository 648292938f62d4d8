//! Performs the engine's effects one after another, so that an answer is stored before a model sees it.

use confidence_core::{task::Need, turn::Effect};
use futures::{Stream, StreamExt};

use crate::{app::App, connect::Connection, reader, session::Session};

pub async fn perform(
    mut effects: impl Stream<Item = Effect> + Unpin,
    app: App,
    session: Session,
    connection: Connection,
) {
    while let Some(effect) = effects.next().await {
        match effect {
            Effect::Save => session.save().await,
            Effect::Ask { id, need: Need::Reply(request) } => connection.call(id, request),
            Effect::Ask { id, need: Need::Scores(queries) } => reader::score(app, id, queries),
            Effect::Abort(id) => connection.abort(id),
        }
    }
}
