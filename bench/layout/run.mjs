// Our layout beside three libraries, in one page of Chromium.

import { fileURLToPath } from "node:url";
import { serve } from "../../web/tests/support/server.js";
import { printTable } from "../measure.mjs";

/**
 * @param {import("@playwright/test").Browser} browser
 * @returns {Promise<void>}
 */
export async function compareLayouts(browser) {
  const server = await serve(fileURLToPath(new URL("../..", import.meta.url)));
  try {
    const page = await browser.newPage();
    await page.goto(`${server.url}bench/layout/index.html`);
    for (const size of [50, 200]) {
      const rows = await page.evaluate(async (size) => (await import("./contest.mjs")).contest(size), size);
      const measures = ["ms", "Crossings", "Links over cards", "Link length, px", "Mean move, px", "Largest move, px"];
      printTable([`${size} nodes`, ...measures], rows);
    }
  } finally {
    await server.close();
  }
}
