//! Moves bytes between the core and a model server, over one connection that is kept open.

use std::{
    io::Read,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use confidence_core::model::{
    Address, Call, ModelError, Reply, ReplyReader,
    catalog::{Catalog, LISTING_WAIT, LISTINGS},
};
use ureq::{Agent, Timeout};

use crate::print::note;

pub struct Http {
    agent: Agent,
    /// Replaces the core's limits on silence.
    timeout: Option<Duration>,
}

impl Http {
    pub fn new(address: &Address, timeout: Option<Duration>) -> Self {
        // A redirect or a proxy would take the person's words to a host that they did not choose.
        let config = Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let config = if address.is_local() { config.proxy(None) } else { config };
        Self { agent: config.timeout_connect(Some(LISTING_WAIT)).build().into(), timeout }
    }

    pub fn catalog(&self, address: &Address) -> Result<Catalog, ModelError> {
        let [first, second] = LISTINGS;
        match self.listing(address, first) {
            Err(ModelError::NotAModelServer) => self.listing(address, second),
            result => result,
        }
    }

    fn listing(&self, address: &Address, path: &str) -> Result<Catalog, ModelError> {
        let request = self.agent.get(address.join(path)).config().timeout_global(self.timeout.or(Some(LISTING_WAIT)));
        let mut response = request.build().call().map_err(failure)?;
        let body = response.body_mut().read_to_vec().map_err(failure)?;
        Catalog::parse(address, response.status().as_u16(), &body)
    }

    /// Makes one try at a call.
    pub fn chat(&self, call: &mut Call) -> Result<Reply, ModelError> {
        let usual = |call: &Call| call.usual_silence().min(self.timeout.map_or(Duration::MAX, |limit| limit / 2));
        let (posted, signs) = (Instant::now(), mention_silence(usual(call)));
        let post = self.agent.post(call.url()).content_type("application/json");
        let post = post.config().timeout_recv_response(self.timeout.or(Some(ReplyReader::FIRST_WAIT))).build();
        let response = post.send(call.body()).map_err(failure)?;
        let mut reader = ReplyReader::new(response.status().as_u16());
        let pieces = pieces_of(response.into_body().into_reader());
        let mut last_sign = Instant::now();
        loop {
            let written = reader.written();
            let left = self.timeout.unwrap_or(reader.patience()).checked_sub(last_sign.elapsed());
            match pieces.recv_timeout(left.ok_or(ModelError::Stalled)?) {
                Ok(piece) => reader.push(&piece)?,
                Err(RecvTimeoutError::Timeout) => return Err(ModelError::Stalled),
                Err(RecvTimeoutError::Disconnected) => return reader.finish(),
            }
            if reader.written() > written {
                last_sign = Instant::now();
                call.heard(reader.written(), posted.elapsed());
                _ = signs.send(usual(call));
            }
        }
    }
}

/// Says so, once, if nothing is sent to it within `wait`. What is sent is the next wait.
fn mention_silence(mut wait: Duration) -> Sender<Duration> {
    let (sender, signs) = mpsc::channel();
    thread::spawn(move || {
        loop {
            match signs.recv_timeout(wait) {
                Ok(next) => wait = next,
                Err(RecvTimeoutError::Timeout) => {
                    break note(&format!("{}. Still waiting; Ctrl-C stops.", Call::SILENT));
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    sender
}

/// Reads on a thread of its own, because the time to wait changes in mid-reply and a socket's timeout cannot.
fn pieces_of(mut body: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = body.read(&mut buffer)
            && sender.send(buffer[..count].to_vec()).is_ok()
        {}
    });
    receiver
}

fn failure(error: ureq::Error) -> ModelError {
    match error {
        ureq::Error::Timeout(Timeout::RecvResponse) => ModelError::Stalled,
        ureq::Error::Protocol(_) | ureq::Error::BodyExceedsLimit(_) => ModelError::NotAModelServer,
        _ => ModelError::Unreachable,
    }
}
