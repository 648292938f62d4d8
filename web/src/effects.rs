//! Performs the engine's effects one after another, so that an answer is stored before a model sees it.

use confidence_core::turn::Effect;
use futures::{Stream, StreamExt};

use crate::{connect::Connection, session::Session};

pub async fn perform(mut effects: impl Stream<Item = Effect> + Unpin, session: Session, connection: Connection) {
    while let Some(effect) = effects.next().await {
        match effect {
            Effect::Save => session.save().await,
            Effect::Call { id, request } => connection.call(id, request),
            Effect::Abort(id) => connection.abort(id),
            Effect::Calibrated(calibration) => connection.keep(calibration),
        }
    }
}
