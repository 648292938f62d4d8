//! The reader on the command line. It is fetched and loaded only when a command first needs it.

use std::cell::OnceCell;

use confidence_reader::{Chances, Query, Reader, install};

use crate::print::note;

#[derive(Default)]
pub struct LazyReader(OnceCell<Option<Reader>>);

impl LazyReader {
    pub fn is_available(&self) -> bool {
        self.get().is_some()
    }

    /// Without the reader there are no scores, and the core goes on without them.
    pub fn score(&self, queries: &[Query]) -> Vec<Chances> {
        self.get().map(|reader| reader.score(queries)).unwrap_or_default()
    }

    fn get(&self) -> Option<&Reader> {
        let load = || Ok::<_, install::Unavailable>(Reader::load(&install::file(&mut |it| note(&format!("{it}…")))?)?);
        self.0
            .get_or_init(|| load().inspect_err(|why| note(&format!("{why} Going on without the reader."))).ok())
            .as_ref()
    }
}
