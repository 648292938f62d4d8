/** What the page asks of the reader's worker: first to load, and then to score queries, as JSON. */
type ReaderRequest = { wasm: string; weights: string } | { queries: string };
type ReaderReply = { scores: string } | { error: string };
