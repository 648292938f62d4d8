//! Work that needs the reader or the adviser, written as straight-line `async` code and driven one request at a time.
//!
//! There is no executor and no IO here: a task runs until it needs something, and whoever holds it supplies that.

use std::{
    cell::{RefCell, RefMut},
    collections::HashMap,
    future::poll_fn,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

pub use confidence_reader::{Chances, Query};

use crate::{
    log::Judged,
    model::{ModelError, Reply, Request, Scope},
};

pub struct Task<T> {
    work: Pin<Box<dyn Future<Output = Result<T, ModelError>>>>,
    channel: Channel,
}

pub enum Progress<T> {
    Needs(Need),
    Done(Result<T, ModelError>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    /// From the adviser.
    Reply(Request),
    /// From the reader.
    Scores(Vec<Query>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Supply {
    Reply(Result<Reply, ModelError>),
    /// The chances for each query, in order.
    Scores(Vec<Chances>),
}

/// Who there is to ask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Means {
    pub reader: bool,
    pub adviser: bool,
}

/// A task's way to whoever holds it.
#[derive(Clone, Default)]
pub struct Channel(Rc<RefCell<Shared>>);

/// What a task and its holder pass to each other.
#[derive(Default)]
pub struct Shared {
    need: Option<Need>,
    supply: Option<(Supply, u64)>,
    pub means: Means,
    pub scope: Scope,
    /// What the task is doing, in words for the person.
    pub doing: &'static str,
    /// The language of each text that the adviser has been asked about. It passes from one task to the next.
    pub languages: HashMap<String, String>,
    /// What has been asked and answered, for the inspector.
    pub record: Vec<Judged>,
    /// How many calls the adviser has had.
    pub calls: u32,
}

impl Channel {
    /// Gives what was supplied, and the milliseconds that it took.
    pub async fn ask(&self, need: Need) -> (Supply, u64) {
        self.shared().need = Some(need);
        poll_fn(|_| self.shared().supply.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub fn shared(&self) -> RefMut<'_, Shared> {
        self.0.borrow_mut()
    }

    pub fn means(&self) -> Means {
        self.shared().means
    }

    pub fn scope(&self) -> Scope {
        self.shared().scope
    }

    /// Tells the person what is going on.
    pub fn doing(&self, words: &'static str) {
        self.shared().doing = words;
    }
}

impl<T: 'static> Task<T> {
    pub fn new(work: impl AsyncFnOnce(Channel) -> Result<T, ModelError> + 'static) -> Self {
        let channel = Channel::default();
        let own = channel.clone();
        Self { work: Box::pin(async move { work(own).await }), channel }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U + 'static) -> Task<U> {
        let work = self.work;
        Task { work: Box::pin(async move { work.await.map(convert) }), channel: self.channel }
    }

    pub fn shared(&self) -> RefMut<'_, Shared> {
        self.channel.shared()
    }

    /// Runs up to the first request.
    pub fn start(&mut self, means: Means) -> Progress<T> {
        self.shared().means = means;
        self.run()
    }

    /// Runs up to the next request.
    pub fn resume(&mut self, supply: Supply, millis: u64) -> Progress<T> {
        self.shared().supply = Some((supply, millis));
        self.run()
    }

    fn run(&mut self) -> Progress<T> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Progress::Done(result),
            Poll::Pending => Progress::Needs(self.shared().need.take().expect("a task waits only on its channel")),
        }
    }
}
