//! A place for background work of which only the newest matters.

use futures::future::{AbortHandle, abortable};
use leptos::{prelude::*, task::spawn_local};

#[derive(Clone, Copy, Default)]
pub struct Slot(StoredValue<Option<AbortHandle>>);

impl Slot {
    /// Drops whatever ran here before.
    pub fn run(self, work: impl Future<Output = ()> + 'static) {
        self.stop();
        let (work, handle) = abortable(work);
        self.0.set_value(Some(handle));
        spawn_local(async { work.await.unwrap_or_default() });
    }

    pub fn stop(self) {
        if let Some(handle) = self.0.write_value().take() {
            handle.abort();
        }
    }
}
