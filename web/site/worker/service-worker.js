// Keeps the site for offline use. The build puts `SITE` before this script: see site.d.ts.
// It answers for the site's own files only, so a call to a model never passes through it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const FILES = new Set(SITE.files.map((name) => new URL(name, HOME).href));
// Caches belong to the whole origin, which may host other sites and other copies of this one.
const CACHE_PREFIX = `confidence-engine ${HOME} `;
const CACHE = CACHE_PREFIX + SITE.version;
/** How long a slow network may hold up a page that is already stored. */
const PATIENCE_MS = 3000;

/**
 * All or nothing: if a file cannot be fetched, the previous version stays in charge.
 * @returns {Promise<void>}
 */
async function store() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request(HOME, { cache: "no-cache" }), ...FILES]);
  await worker.skipWaiting();
}

/**
 * Drops old versions except the last, whose demos a tab that is still open may ask for.
 * @returns {Promise<void>}
 */
async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The network comes first, so that one reload shows a new version.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function home(request) {
  const stored = await caches.match(HOME, { cacheName: CACHE, ignoreVary: true });
  const fetched = fetch(request, { cache: "no-cache" });
  if (!stored) return fetched;
  return Promise.race([
    fetched.then((response) => (response.status < 400 ? response : stored)).catch(() => stored),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored)),
  ]);
}

/**
 * A file's name holds the hash of its content, so any stored copy is the right one.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function file(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (event.request.method !== "GET" || !address.startsWith(HOME)) return;
  const name = address.slice(HOME.length);
  if (event.request.mode === "navigate" && (name === "" || name === "index.html")) {
    event.respondWith(home(event.request));
  } else if (/^[^/]+-[0-9a-f]{16}\.\w+$/.test(name)) {
    // Matched by its hashed name, which also covers the files of the previous version.
    event.respondWith(file(event.request));
  }
});
