import { expect } from "@playwright/test";
import { test } from "./support/firefox.js";

test("the page starts with no error and no breach of its security policy", async ({ page }) => {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  await page.goto("/");
  await expect(page.getByRole("heading").first()).toBeVisible();
  await expect(page.locator("#loading")).toHaveCount(0);
  expect(faults).toEqual([]);
});

test("the page starts in Firefox", async ({ firefox }) => {
  await firefox.waitForSelector("h1");
  expect(await firefox.$("#loading")).toBeNull();
});

test("a failed download is explained", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("/");
  await expect(page.getByRole("status")).toContainText("could not start");
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the page says what it needs", async ({ page }) => {
    await page.goto("/");
    expect(await page.locator("noscript").innerText()).toContain("needs JavaScript");
  });
});
