import { readFileSync } from "node:fs";
import { initSync } from "./core.js";

initSync({ module: readFileSync(new URL("core.wasm", import.meta.url)) });

export { Investigation } from "./core.js";
