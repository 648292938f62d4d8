//! One fetch, read piece by piece against a timer.

use std::{pin::pin, time::Duration};

use confidence_core::model::ModelError;
use futures::{
    StreamExt,
    future::{Either, select},
};
use gloo_net::http::{Request, RequestBuilder};
use gloo_timers::future::{TimeoutFuture, sleep};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_streams::{ReadableStream, readable::IntoStream};
use web_sys::{AbortController, ReferrerPolicy, RequestCache, RequestCredentials, RequestMode, RequestRedirect};

/// Far above any list of models.
const MAX_WHOLE_BYTES: usize = 10 << 20;

pub struct Exchange {
    pub status: u16,
    body: Option<IntoStream<'static>>,
    _abort: AbortOnDrop,
}

/// Closing the connection is what makes a server stop generating.
struct AbortOnDrop(AbortController);

impl AbortOnDrop {
    fn guard(request: RequestBuilder) -> (RequestBuilder, Self) {
        let controller = AbortController::new().expect("a browser with WebAssembly has AbortController");
        let request = request.credentials(RequestCredentials::Omit).referrer_policy(ReferrerPolicy::NoReferrer);
        (request.cache(RequestCache::NoStore).abort_signal(Some(&controller.signal())), Self(controller))
    }
}

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Exchange {
    /// Posts the JSON or, given none, gets the URL.
    pub async fn open(url: &str, json: Option<String>, stall: &mut TimeoutFuture) -> Result<Self, ModelError> {
        let (request, abort) = AbortOnDrop::guard(if json.is_some() { Request::post(url) } else { Request::get(url) });
        // Following a redirect would take the person's words to a host that they did not choose.
        let request = request.redirect(RequestRedirect::Manual);
        let request = match json {
            Some(json) => request.header("Content-Type", "application/json").body(json),
            None => request.build(),
        };
        let request = request.map_err(|_| ModelError::Unreachable)?;
        let response = before(stall, request.send()).await?.map_err(|_| ModelError::Unreachable)?;
        let body = response.body().map(|body| ReadableStream::from_raw(body.unchecked_into()).into_stream());
        Ok(Self { status: response.status(), body, _abort: abort })
    }

    /// A broken connection just ends the body: its reader knows whether that was too soon.
    pub async fn next(&mut self, stall: &mut TimeoutFuture) -> Result<Option<Vec<u8>>, ModelError> {
        let Some(body) = &mut self.body else { return Ok(None) };
        let piece = before(stall, body.next()).await?.and_then(Result::ok);
        Ok(piece.map(|piece| piece.unchecked_into::<Uint8Array>().to_vec()))
    }

    /// The status and all of the body.
    pub async fn whole(url: &str, json: Option<String>, wait: Duration) -> Result<(u16, Vec<u8>), ModelError> {
        let mut stall = sleep(wait);
        let mut exchange = Self::open(url, json, &mut stall).await?;
        let mut body = Vec::new();
        while let Some(piece) = exchange.next(&mut stall).await? {
            body.extend(piece);
            if body.len() > MAX_WHOLE_BYTES {
                return Err(ModelError::NotAModelServer);
            }
        }
        Ok((exchange.status, body))
    }
}

/// Whether anything answers at all. Such a request needs no leave from the server, since its response cannot be read.
pub async fn is_listening(url: &str, wait: Duration) -> bool {
    let (request, _abort) = AbortOnDrop::guard(Request::get(url).mode(RequestMode::NoCors));
    matches!(before(&mut sleep(wait), request.send()).await, Ok(Ok(_)))
}

async fn before<T>(stall: &mut TimeoutFuture, work: impl Future<Output = T>) -> Result<T, ModelError> {
    match select(pin!(work), stall).await {
        Either::Left((value, _)) => Ok(value),
        Either::Right(_) => Err(ModelError::Stalled),
    }
}
