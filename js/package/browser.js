import init from "./core.js";
import initReader, { Network } from "./reader-glue.js";

await init({ module_or_path: new URL("core.wasm", import.meta.url) });

export { Investigation } from "./core.js";

/** @returns {Promise<Network>} */
export async function loadReader() {
  const response = await fetch(new URL("reader-weights.safetensors", import.meta.url));
  if (!response.ok) throw new Error(`The reader could not be fetched (HTTP ${response.status}).`);
  await initReader({ module_or_path: new URL("reader-code.wasm", import.meta.url) });
  return new Network(new Uint8Array(await response.arrayBuffer()));
}
