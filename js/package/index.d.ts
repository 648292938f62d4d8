/// <reference lib="esnext.disposable" />
import type { Reader } from "./types.js";

export { Investigation } from "./core.js";
export type * from "./types.js";

/** Loads the built-in reader, which takes about half a second and 200 MB. One serves any number of investigations. */
export function loadReader(): Promise<Reader>;
