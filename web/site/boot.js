// Starts the page. The build puts `FILES` and the wasm-bindgen glue before this script: see globals.d.ts.

/**
 * Fetches a demo's recording, which is kept out of the first download.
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
    await wasm_bindgen({ module_or_path: FILES.wasm });
  } catch (error) {
    showStatus("The page could not start. Check your connection and reload. It needs a browser with WebAssembly.");
    throw error;
  }
  document.getElementById("loading")?.remove();
  if (FILES.worker) {
    // Browsers refuse workers on plain HTTP and in some private windows. The page then works while online.
    navigator.serviceWorker?.register(FILES.worker).catch((error) => console.warn("Not kept for offline use:", error));
  }
}

void startPage();
