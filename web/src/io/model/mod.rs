//! The page's requests to the model server. Dropping any of these futures ends its request.

mod exchange;
mod find;

use std::time::Duration;

use confidence_core::model::{
    Address, Call, ModelError, Reply, ReplyReader,
    catalog::{self, LISTING_WAIT},
    pull::{self, PullReader},
};
use exchange::Exchange;
pub use find::{catalog, memory, visitor};
use gloo_timers::{callback::Timeout, future::sleep};

use crate::app::now;

/// Makes one try at a call, and tells `set_silent` whether the model has been silent for unusually long.
pub async fn chat(call: &mut Call<'_>, set_silent: impl Fn(bool) + Copy + 'static) -> Result<Reply, ModelError> {
    let listen = |call: &Call| {
        set_silent(false);
        Timeout::new(call.usual_silence().min(ReplyReader::FIRST_WAIT).as_millis() as u32, move || set_silent(true))
    };
    let (posted, mut _listening) = (now(), listen(call));
    let mut stall = sleep(ReplyReader::FIRST_WAIT);
    let mut exchange = Exchange::open(&call.url(), Some(call.body()), &mut stall).await?;
    let mut reader = ReplyReader::new(exchange.status);
    while let Some(piece) = exchange.next(&mut stall).await? {
        let written = reader.written();
        reader.push(&piece)?;
        if reader.written() > written {
            call.heard(reader.written(), Duration::from_millis(now().saturating_sub(posted)));
            (stall, _listening) = (sleep(reader.patience()), listen(call));
        }
    }
    reader.finish()
}

/// Has Ollama download a model, and reports bytes done and bytes in all.
pub async fn download(address: &Address, model: &str, on_progress: impl Fn((u64, u64))) -> Result<(), ModelError> {
    // Ollama is silent while it verifies what it has downloaded, which takes minutes on a slow disk.
    let stall = || sleep(ReplyReader::FIRST_WAIT);
    let mut exchange = Exchange::open(&address.join(pull::PATH), Some(pull::body(model)), &mut stall()).await?;
    let mut reader = PullReader::new(exchange.status);
    while let Some(piece) = exchange.next(&mut stall()).await? {
        reader.push(&piece)?;
        on_progress(reader.progress());
    }
    reader.finish()
}

/// Whether Ollama says that a model can chat. Asking does not load it.
pub async fn can_chat(address: &Address, model: &str) -> Option<bool> {
    let (_, body) = Exchange::whole(&address.join("/api/show"), Some(pull::body(model)), LISTING_WAIT).await.ok()?;
    catalog::parse_show(&body)
}

pub async fn version(address: &Address) -> Option<String> {
    let (_, body) = Exchange::whole(&address.join("/api/version"), None, LISTING_WAIT).await.ok()?;
    catalog::parse_version(&body)
}
