// Runs the reader in a worker, so that typing never waits for it. The build puts `FILES` before this script.

/** @type {Worker | undefined} */
let readerWorker;

/**
 * Those who await a reply, in order: the worker answers one message at a time.
 * @type {{ resolve(reply: string): void, reject(error: Error): void }[]}
 */
const awaitingReader = [];

/**
 * @param {ReaderRequest} request
 * @returns {Promise<string>}
 */
function sendToReader(request) {
  return new Promise((resolve, reject) => {
    if (!readerWorker) throw new Error("The reader is not running.");
    awaitingReader.push({ resolve, reject });
    readerWorker.postMessage(request);
  });
}

/** @param {string} cause */
function dropReader(cause) {
  console.warn("The reader stopped:", cause);
  readerWorker?.terminate();
  readerWorker = undefined;
  for (const { reject } of awaitingReader.splice(0)) reject(new Error(cause));
}

window.loadReader = async () => {
  if (!FILES.reader) throw new Error("This site was built without the reader.");
  const [wasm, weights] = [FILES.reader.wasm, FILES.reader.weights].map((name) => new URL(name, location.href).href);
  readerWorker = new Worker(FILES.reader.script);
  readerWorker.onerror = (event) => dropReader(event.message);
  readerWorker.onmessage = (/** @type {MessageEvent<ReaderReply>} */ { data }) =>
    "error" in data ? dropReader(data.error) : awaitingReader.shift()?.resolve(data.scores);
  await sendToReader({ wasm, weights });
};

window.askReader = (queries) => sendToReader({ queries });
