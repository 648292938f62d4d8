//! How large the backup would be. A log stops growing before that is more than an import may be.
//!
//! New words stop first, which leaves room to file the last of them, to correct, and to undo.

use std::io::{self, Write};

use serde::Serialize;

use super::Investigation;
use crate::limits::FILE_BYTES;

const FOR_WORDS: usize = FILE_BYTES - 5_000_000;
pub(super) const FOR_CHANGES: usize = FILE_BYTES - 1_000_000;
/// The rest is for what a file holds beside its log.
pub(super) const FOR_UNDO: usize = FILE_BYTES - 750_000;

impl Investigation {
    /// Whether it can take no more of the person's words, or of the model's.
    pub fn is_full(&self) -> bool {
        self.bytes() > FOR_WORDS
    }

    /// The size of the name and the log as JSON. The log is measured when first needed, and then entry by entry.
    pub(crate) fn bytes(&self) -> usize {
        json_bytes(&self.name) + self.log_bytes.get_or_init(|| json_bytes(&self.log))
    }
}

pub(crate) fn json_bytes(value: &impl Serialize) -> usize {
    let mut counter = Counter(0);
    serde_json::to_writer(&mut counter, value).expect("every key of the format is text");
    counter.0
}

struct Counter(usize);

impl Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
