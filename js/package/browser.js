import init from "./core.js";

await init({ module_or_path: new URL("core.wasm", import.meta.url) });

export { Investigation } from "./core.js";
