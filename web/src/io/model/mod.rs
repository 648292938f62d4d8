//! The page's requests to the model server. Dropping any of these futures ends its request.

mod exchange;
mod find;

use confidence_core::model::{
    Address, ModelError, Reply, ReplyReader, Request, Server,
    catalog::{self, LISTING_WAIT},
    pull::{self, PullReader},
};
use exchange::Exchange;
pub use find::{catalog, visitor};
use gloo_timers::future::sleep;

pub async fn chat(server: &Server, request: &Request) -> Result<Reply, ModelError> {
    let mut stall = sleep(ReplyReader::FIRST_WAIT);
    let mut exchange = Exchange::open(&server.chat_url(), Some(server.body(request)), &mut stall).await?;
    let mut reader = ReplyReader::new(exchange.status);
    while let Some(piece) = exchange.next(&mut stall).await? {
        let written = reader.written();
        reader.push(&piece)?;
        if reader.written() > written {
            stall = sleep(reader.patience());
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
