import { test as base } from "@playwright/test";
import puppeteer, { type Page } from "puppeteer-core";
import { firefoxPath } from "./browsers.js";

/**
 * Adds the fixture `firefox`: a Puppeteer page, open on the site in the installed Firefox.
 * Playwright drives only its own patched Firefox; Puppeteer drives any, over WebDriver BiDi.
 */
export const test = base.extend<{ firefox: Page }>({
  firefox: async ({ baseURL }, use) => {
    const executablePath = firefoxPath();
    base.skip(!executablePath, "Install Firefox, or set FIREFOX to its path.");
    // The machine's own Ollama, if it has one, must look absent.
    const extraPrefsFirefox = { "network.security.ports.banned": "11434" };
    const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, timeout: 60_000 });
    try {
      const page = await browser.newPage();
      await page.setViewport({ width: 1440, height: 900 });
      await page.goto(String(baseURL));
      await use(page);
    } finally {
      await browser.close();
    }
  },
});
