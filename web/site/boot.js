// Starts the page. The build puts `FILES` and the wasm-bindgen glue before this script: see globals.d.ts.

/**
 * Fetches a demo, which is kept out of the first download.
 * @param {string} name
 * @returns {Promise<string>}
 */
window.loadDemo = async (name) => {
  const url = FILES.demos.get(name);
  if (!url) throw new Error(`There is no demo called ${name}.`);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The demo could not be fetched (HTTP ${response.status}).`);
  return response.text();
};

/**
 * What the first screen's module exports, which is all that the rest imports.
 * @type {WebAssembly.Exports}
 */
let firstPart;

/**
 * What wasm_split_helpers imports to load the rest of the code. The build has the glue call this: see split.rs.
 * @returns {WebAssembly.ModuleImports}
 */
// biome-ignore lint/correctness/noUnusedVariables: the glue uses it.
function splitImports() {
  return {
    __wasm_split_load_rest: async (/** @type {number} */ callback, /** @type {number} */ data) => {
      const hasArrived = await loadRest();
      /** @type {WebAssembly.Table} */ (firstPart.__indirect_function_table).get(callback)(data, hasArrived);
    },
  };
}

/** @returns {Promise<boolean>} Whether it is now here. */
async function loadRest() {
  try {
    // Not streamed, since that fails on a host that does not know the media type.
    const response = await fetch(/** @type {string} */ (FILES.rest));
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    await WebAssembly.instantiate(await response.arrayBuffer(), { __wasm_split: firstPart });
  } catch (error) {
    console.warn("The rest of the page could not be loaded:", error);
    return false;
  }
  keepForOfflineUse();
  return true;
}

/** The worker downloads the whole site, so it starts only when the page has all that it needs. */
function keepForOfflineUse() {
  if (!FILES.worker) return;
  // Browsers refuse workers on plain HTTP and in some private windows. The page then works while online.
  navigator.serviceWorker?.register(FILES.worker).catch((error) => console.warn("Not kept for offline use:", error));
}

/** @param {string} text */
function showStatus(text) {
  document.getElementById("loading-status")?.replaceChildren(text);
}

/** @returns {Promise<void>} */
async function startPage() {
  if (location.protocol === "file:" && !FILES.wasm.startsWith("data:")) {
    showStatus(
      "This page was opened as a file, so it cannot run. Serve its folder with " +
        "“python3 -m http.server --bind 127.0.0.1”, or open the single-file edition, confidence-engine.html.",
    );
    return;
  }
  showStatus("Loading…");
  try {
    firstPart = await wasm_bindgen({ module_or_path: FILES.wasm });
  } catch (error) {
    showStatus("The page could not start. Check your connection and reload. It needs a browser with WebAssembly.");
    throw error;
  }
  document.getElementById("loading")?.remove();
  if (!FILES.rest) keepForOfflineUse();
}

void startPage();
