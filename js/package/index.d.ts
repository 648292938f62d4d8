/// <reference lib="esnext.disposable" />
export { Investigation } from "./core.js";
export type * from "./types.js";
