// The reader beside onnxruntime-web, on the same weights: WebAssembly with SIMD, one thread, in Node.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as ort from "onnxruntime-web";
import { medians, printTable, time } from "../measure.mjs";

/** @type {(path: string) => string} */
const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const WEIGHTS = inCheckout("packages/npm/reader-weights.safetensors");
const ONNX = inCheckout(".tools/onnx");

/** With its view and its marks, each pair is this many word pieces: one for each word. */
const PIECES = 42;
/** @type {(count: number) => string} */
const pairs = (count) =>
  JSON.stringify(
    Array.from({ length: count }, (_, n) => ({ kind: "claims", words: `${"tap ".repeat(PIECES - 6)}${n}` })),
  );

/** @returns {Promise<void>} */
export async function comparePeer() {
  if (!existsSync(`${ONNX}/10-int8.onnx`)) {
    mkdirSync(ONNX, { recursive: true });
    const script = [inCheckout("bench/reader/export.py"), WEIGHTS, ONNX, String(PIECES)];
    execFileSync(inCheckout(".tools/training/bin/python"), script, { stdio: "ignore" });
  }
  const glue = await import(inCheckout("packages/npm/reader-glue.js"));
  const { memory } = glue.initSync({ module: readFileSync(inCheckout("packages/npm/reader-code.wasm")) });
  const reader = new glue.Network(readFileSync(WEIGHTS));
  ort.env.wasm.numThreads = 1;

  const rows = [];
  for (const count of [1, 10]) {
    const pieces = new ort.Tensor("int64", new BigInt64Array(count * PIECES).fill(500n), [count, PIECES]);
    /** @type {(precision: string) => Promise<ort.InferenceSession>} */
    const open = (precision) => ort.InferenceSession.create(readFileSync(`${ONNX}/${count}-${precision}.onnx`));
    const [narrow, wide] = [await open("int8"), await open("float32")];
    const { ours, int8, float32 } = await medians(15, async () => ({
      ours: await time(() => reader.score(pairs(count))),
      int8: await time(() => narrow.run({ pieces })),
      float32: await time(() => wide.run({ pieces })),
    }));
    rows.push([String(count), ours, int8, float32, `×${(ours / Math.min(int8, float32)).toFixed(2)}`]);
    await Promise.all([narrow.release(), wide.release()]);
  }
  printTable(["Pairs", "The reader, ms", "Peer, 8-bit", "Peer, 32-bit", "Against the faster"], rows);
  console.log(`The reader's memory: ${(memory.buffer.byteLength / 1e6).toFixed(0)} MB\n`);
}
