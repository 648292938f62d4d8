// The page, in Chromium, with no model and no reader, so that only its own work is timed.

import { fileURLToPath } from "node:url";
import { serve } from "../web/tests/support/server.js";
import { medians } from "./measure.mjs";
import { TURN } from "./turn.mjs";

/** @typedef {import("./measure.mjs").Figures} Figures */
/** @typedef {import("@playwright/test").Page} Page */

const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const CARD = "[data-node]";
/** Long enough for what follows an action, such as saving and painting, to be over. */
const SETTLING = 120;

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {import("./generate.mjs").Sample} sample
 * @returns {Promise<Figures>} Milliseconds, and one figure in megabytes.
 */
export async function measure(browser, sample) {
  const server = await serve(DIST, /^\/reader-/);
  /** @type {<T>(use: (page: Page, opening: Figures) => Promise<T>) => Promise<T>} */
  const visit = async (use) => {
    // Without animation, an action's cost ends with its first frame.
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
    try {
      return await use(page, await open(page, server.url, sample.text));
    } finally {
      await page.close();
    }
  };
  try {
    const opening = await medians(3, () => visit(async (_, opening) => opening));
    return { ...opening, ...(await visit(async (page) => ({ ...(await actions(page)), ...(await memory(page)) }))) };
  } finally {
    await server.close();
  }
}

/**
 * Runs in the page: the time at which something that matches `selector` has first been painted.
 * @param {string} selector
 * @returns {Promise<number>}
 */
async function painted(selector) {
  while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now();
}

/**
 * Clock time to show the first screen, to import a file, and to open the stored investigation on a reload.
 * @param {Page} page
 * @param {string} url
 * @param {string} text
 * @returns {Promise<Figures>}
 */
async function open(page, url, text) {
  await page.addInitScript(() => localStorage.setItem("confidence.model", '{"guided":true}'));
  await page.goto(url, { waitUntil: "commit" });
  const start = await page.evaluate(painted, "textarea");
  const picked = await page.getByLabel("Import", { exact: true }).evaluate((input, text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "investigation.json"));
    /** @type {HTMLInputElement} */ (input).files = transfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
    return performance.now();
  }, text);
  const imported = await page.evaluate(painted, CARD);
  await page.waitForURL(/#open=/);
  await page.waitForTimeout(5 * SETTLING);
  await page.reload({ waitUntil: "commit" });
  return { "Start-up": start, Import: imported - picked, "Start-up and reopen": await page.evaluate(painted, CARD) };
}

/**
 * Processor time on the page's main thread for each action: script, style, layout, paint and saving.
 * @param {Page} page
 * @returns {Promise<Figures>}
 */
async function actions(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    await page.waitForTimeout(SETTLING);
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * Number(metrics.find(({ name }) => name === "TaskDuration")?.value);
  };
  /** @type {(work: () => Promise<unknown>) => Promise<number>} */
  const cost = async (work) => {
    const before = await busy();
    await work();
    return (await busy()) - before;
  };
  // The button is found first, since Playwright searches on the same thread.
  /** @type {(name: string) => Promise<number>} */
  const press = async (name) => {
    const button = await page.locator(`button:visible:text-is("${name}")`).first().elementHandle();
    return cost(async () => button?.evaluate((it) => /** @type {HTMLElement} */ (it).click()));
  };
  return medians(3, async () => {
    await page.locator('textarea[aria-label="Your answer"]').fill(TURN.answer.slice(0, -1));
    /** @type {Figures} */
    const figures = { "A key": await cost(() => page.keyboard.press(".")) };
    figures["Send an answer"] = await press("Send");
    figures["Apply it, and draw"] = await press("File it");
    figures.Undo = await press("Undo");
    figures["Next question"] = await press("Skip");
    await press("Undo");
    figures["Layout and drawing, unfolded"] = await unfolding(page, press);
    await press("Timeline");
    figures.Timeline = await press("Back");
    await press("Return to now");
    figures.Export = (await press("Export")) + (await press("Download the JSON file for sharing"));
    return figures;
  });
}

/**
 * @param {Page} page
 * @param {(name: string) => Promise<number>} press
 * @returns {Promise<number>}
 */
async function unfolding(page, press) {
  const startsFolded = (await page.locator('button:text-is("Fold settled")').getAttribute("aria-pressed")) === "true";
  const [first, second] = [await press("Fold settled"), await press("Fold settled")];
  return startsFolded ? first : second;
}

/**
 * @param {Page} page
 * @returns {Promise<Figures>}
 */
async function memory(page) {
  const session = await page.context().newCDPSession(page);
  // Named in boot.js.
  const wasm = Number(await page.evaluate("firstPart.memory.buffer.byteLength"));
  await page.requestGC();
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  return { "Memory after all of it, MB": (wasm + usedSize) / 1e6 };
}
