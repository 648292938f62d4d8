// The JavaScript API, in Node.

import { readFileSync } from "node:fs";
import { medians, time } from "./measure.mjs";
import { TURN } from "./turn.mjs";

/**
 * The part of the API that is measured. The package's own types exist only once it is built.
 * @typedef {object} Investigation
 * @property {(action: unknown) => void} act
 * @property {(answer: string, proposal: object) => { accepted: boolean }} apply
 * @property {() => import("../js/package/types.js").Question | null} nextQuestion
 * @property {() => import("../js/package/types.js").State} state
 * @property {() => import("../js/package/types.js").Layout} layout
 * @property {() => boolean} undo
 * @property {(format: string) => string} export
 * @property {() => string} backup
 * @property {(contributions: number) => Investigation} checkpoint
 * @property {() => void} free
 */
/** @typedef {{ new (): Investigation, import: (file: string | object) => Investigation }} Api */

const PACKAGE = new URL("../packages/npm/", import.meta.url);
let loaded = 0;

/**
 * A copy of the module with a memory of its own.
 * @returns {Promise<{ Investigation: Api, memory: WebAssembly.Memory }>}
 */
export async function load() {
  const core = await import(`${PACKAGE}core.js?copy=${loaded++}`);
  const { memory } = core.initSync({ module: readFileSync(new URL("core.wasm", PACKAGE)) });
  return { Investigation: core.Investigation, memory };
}

/**
 * @param {import("./generate.mjs").Sample} sample
 * @returns {Record<string, (open: Investigation) => unknown>} What is done to an open investigation, in order.
 */
function operations(sample) {
  return {
    Apply: (open) => {
      if (!open.apply(TURN.answer, TURN.proposal(sample)).accepted) throw new Error("The proposal was rejected.");
    },
    // A question is worked out when a step is taken, so this puts one aside and asks for the next.
    "Next question": (open) => {
      open.act(open.nextQuestion()?.waysOut[0]?.action);
      return open.nextQuestion();
    },
    Undo: (open) => open.undo(),
    Layout: (open) => open.layout(),
    "Drawing (SVG)": (open) => open.export("svg"),
    "Export (JSON)": (open) => open.export("json"),
    "Export (HTML)": (open) => open.export("html"),
    Timeline: (open) => open.checkpoint(sample.contributions - 1).free(),
  };
}

/**
 * @param {import("./generate.mjs").Sample} sample
 * @returns {Promise<import("./measure.mjs").Figures>} Milliseconds.
 */
export async function times(sample) {
  const { Investigation } = await load();
  const start = await medians(5, async () => ({ "Start-up": await time(load) }));
  const rest = await medians(15, async () => {
    const began = performance.now();
    const open = Investigation.import(sample.text);
    /** @type {import("./measure.mjs").Figures} */
    const figures = { Import: performance.now() - began };
    for (const [name, work] of Object.entries(operations(sample))) figures[name] = await time(() => work(open));
    open.free();
    return figures;
  });
  return { ...start, ...rest };
}

/**
 * WebAssembly's memory never shrinks, so its growth in a fresh module is the most that was in use.
 * @param {import("./generate.mjs").Sample} sample
 * @returns {Promise<import("./measure.mjs").Figures>} Megabytes to import the file and then do each operation.
 */
export async function memory(sample) {
  /** @type {import("./measure.mjs").Figures} */
  const figures = {};
  /** @type {ReturnType<typeof operations>} */
  const all = { Import: () => {}, ...operations(sample) };
  for (const [name, work] of Object.entries(all)) {
    const { Investigation, memory } = await load();
    const before = memory.buffer.byteLength;
    work(Investigation.import(sample.text));
    figures[name] = (memory.buffer.byteLength - before) / 1e6;
  }
  return figures;
}
