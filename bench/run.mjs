// Prints the tables of docs/speed.md. Usage: node bench/run.mjs [reader] [turns] [layout] [page] [api] [cli]

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { chromiumLaunchOptions } from "../web/tests/support/browsers.js";
import * as api from "./api.mjs";
import * as cli from "./cli.mjs";
import { generate } from "./generate.mjs";
import { compareLayouts } from "./layout/run.mjs";
import { printGrowth } from "./measure.mjs";
import * as page from "./page.mjs";
import { comparePeer } from "./reader/peer.mjs";
import { timeTurns } from "./reader/turns.mjs";

const SIZES = [20, 200, 2000];

/** @type {import("./generate.mjs").Sample[]} */
let samples = [];

/**
 * @param {string} title
 * @param {(sample: import("./generate.mjs").Sample) => Promise<import("./measure.mjs").Figures>} measure
 * @returns {Promise<void>}
 */
async function atEachSize(title, measure) {
  if (samples.length === 0) {
    const { Investigation } = await api.load();
    samples = SIZES.map((size) => generate(Investigation, size));
    console.log(`${samples.map((it) => `${it.contributions} answers in ${it.text.length} bytes`).join(", ")}\n`);
  }
  const bySize = new Map();
  for (const sample of samples) bySize.set(sample.size, await measure(sample));
  printGrowth(title, bySize);
}

/**
 * @param {(browser: import("@playwright/test").Browser) => Promise<void>} use
 * @returns {Promise<void>}
 */
async function inChromium(use) {
  const browser = await chromium.launch(chromiumLaunchOptions());
  console.log(`Chromium ${browser.version()}\n`);
  await use(browser).finally(() => browser.close());
}

/** @type {Record<string, () => Promise<void>>} */
const PARTS = {
  reader: comparePeer,
  turns: () => inChromium(timeTurns),
  layout: () => inChromium(compareLayouts),
  page: () => inChromium((browser) => atEachSize("Page, ms", (sample) => page.measure(browser, sample))),
  api: async () => {
    await atEachSize("JavaScript API, ms", api.times);
    await atEachSize("JavaScript API, MB", api.memory);
  },
  cli: async () => {
    await atEachSize("Command line, ms", cli.times);
    if (cli.canMeasureMemory) await atEachSize("Command line, MB", cli.memory);
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!wanted.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}\n`);
for (const name of wanted) await PARTS[name]?.();
