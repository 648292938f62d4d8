//! Whatever a server sends, the outcome does not depend on how the network cuts it into chunks.

#![no_main]

use confidence_core::model::{ModelError, Reply, ReplyReader, pull::PullReader};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let (whole, small) = (body.len().max(1), body.len() % 7 + 1);
    for status in [200, 500] {
        assert_eq!(reply(status, body, whole), reply(status, body, small));
        assert_eq!(download(status, body, whole), download(status, body, small));
    }
});

fn reply(status: u16, body: &[u8], chunk_size: usize) -> Result<Reply, ModelError> {
    let mut reader = ReplyReader::new(status);
    body.chunks(chunk_size).try_for_each(|chunk| reader.push(chunk))?;
    reader.finish()
}

fn download(status: u16, body: &[u8], chunk_size: usize) -> Result<(u64, u64), ModelError> {
    let mut reader = PullReader::new(status);
    body.chunks(chunk_size).try_for_each(|chunk| reader.push(chunk))?;
    let progress = reader.progress();
    reader.finish().map(|()| progress)
}
