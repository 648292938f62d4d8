import { defineConfig } from "@playwright/test";
import { chromiumLaunchOptions } from "./web/tests/support/browsers.js";

export default defineConfig({
  testDir: "web/tests",
  // Serves dist/ on a free port, and makes that the base address of every test.
  globalSetup: "./web/tests/support/setup.ts",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    launchOptions: chromiumLaunchOptions(),
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    // A worker would hide requests from `page.route`. The tests of offline use allow it.
    serviceWorkers: "block",
  },
});
