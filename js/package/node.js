import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { initSync } from "./core.js";
import initReader, { Network } from "./reader-glue.js";

initSync({ module: readFileSync(new URL("core.wasm", import.meta.url)) });

export { Investigation } from "./core.js";

/** @returns {Promise<Network>} */
export async function loadReader() {
  await initReader({ module_or_path: await readFile(new URL("reader-code.wasm", import.meta.url)) });
  return new Network(await readFile(new URL("reader-weights.safetensors", import.meta.url)));
}
