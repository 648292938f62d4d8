//! Work that needs a model, written as straight-line `async` code and driven one call at a time.
//!
//! There is no executor and no IO here: a task runs until it needs a reply, and whoever holds it supplies that.

use std::{
    cell::{RefCell, RefMut},
    collections::HashMap,
    future::poll_fn,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use crate::{
    log::Judged,
    model::{ModelError, Reply, Request},
    reading::calibration::Calibration,
};

pub struct Task<T> {
    work: Pin<Box<dyn Future<Output = Result<T, ModelError>>>>,
    line: Line,
}

pub enum Progress<T> {
    Needs(Request),
    Done(Result<T, ModelError>),
}

/// A task's line to the model.
#[derive(Clone, Default)]
pub struct Line(Rc<RefCell<Desk>>);

/// What a task and its holder pass to each other.
#[derive(Default)]
pub struct Desk {
    request: Option<Request>,
    reply: Option<(Result<Reply, ModelError>, u64)>,
    /// What the task is doing, in words for the person.
    pub doing: &'static str,
    pub progress: Option<(usize, usize)>,
    /// What is known of the model. A task adds to it when it needs a check for the first time.
    pub calibration: Calibration,
    /// The language of each text that the model has been asked about. It passes from one task to the next.
    pub languages: HashMap<String, String>,
    /// Every call so far, other than those that calibrate.
    pub record: Vec<Judged>,
}

impl Line {
    /// Sends a request, and gives the reply with the milliseconds that it took.
    pub async fn call(&self, request: Request) -> (Result<Reply, ModelError>, u64) {
        self.desk().request = Some(request);
        poll_fn(|_| self.desk().reply.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub fn desk(&self) -> RefMut<'_, Desk> {
        self.0.borrow_mut()
    }
}

impl<T: 'static> Task<T> {
    pub fn new(work: impl AsyncFnOnce(Line) -> Result<T, ModelError> + 'static) -> Self {
        let line = Line::default();
        let own = line.clone();
        Self { work: Box::pin(async move { work(own).await }), line }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U + 'static) -> Task<U> {
        let work = self.work;
        Task { work: Box::pin(async move { work.await.map(convert) }), line: self.line }
    }

    pub fn desk(&self) -> RefMut<'_, Desk> {
        self.line.desk()
    }

    /// Runs up to the first call.
    pub fn start(&mut self) -> Progress<T> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Progress::Done(result),
            Poll::Pending => Progress::Needs(self.desk().request.take().expect("a task waits only on its line")),
        }
    }

    /// Runs up to the next call.
    pub fn resume(&mut self, reply: Result<Reply, ModelError>, millis: u64) -> Progress<T> {
        self.desk().reply = Some((reply, millis));
        self.start()
    }
}
