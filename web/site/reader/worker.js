// The reader's worker. The build puts the wasm-bindgen glue before this script: see glue.d.ts.

/** @type {Network} */
let network;

/**
 * Fetches the reader's two large files once, and keeps them for offline use. They change far less often than the site,
 * so they have a cache of their own.
 * @param {string[]} urls
 * @returns {Promise<ArrayBuffer[]>}
 */
async function fetchOnce(urls) {
  // There are no caches on plain HTTP, in some private windows, or for the single file.
  const open = async () => caches.open(`confidence-reader ${new URL(".", location.href)}`);
  const cache = await open().catch(() => undefined);
  for (const old of (await cache?.keys()) ?? []) if (!urls.includes(old.url)) await cache?.delete(old);
  return Promise.all(
    urls.map(async (url) => {
      const kept = await cache?.match(url);
      const response = kept ?? (await fetch(url));
      if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
      const bytes = await response.arrayBuffer();
      if (!kept) await cache?.put(url, new Response(bytes)).catch((error) => console.warn("Not kept:", error));
      return bytes;
    }),
  );
}

/**
 * @param {ReaderRequest} request
 * @returns {Promise<string>}
 */
async function answer(request) {
  if ("queries" in request) return network.score(request.queries);
  const [wasm, weights] = await fetchOnce([request.wasm, request.weights]);
  await wasm_bindgen({ module_or_path: wasm });
  network = new wasm_bindgen.Network(new Uint8Array(weights));
  // The browser compiles the code properly only once it has run.
  return network.score(JSON.stringify([{ kind: "role", words: "A first few words, to warm up." }]));
}

self.onmessage = (/** @type {MessageEvent<ReaderRequest>} */ { data }) =>
  answer(data).then(
    (scores) => postMessage({ scores }),
    (error) => postMessage({ error: String(error) }),
  );
