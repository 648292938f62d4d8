// The first screen works before the rest of the code has arrived, and what needs the rest waits for it.

import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, type Page, type Response } from "@playwright/test";
import { test } from "./mock-ollama.js";
import { DEMOS, Demo } from "./pages/demo.js";
import { OPENING, Product } from "./pages/product.js";
import { expectAccessible } from "./support/axe.js";
import { inCheckout } from "./support/unpacked.js";

const REST = "**/rest-*.wasm";
const WAITING = "Loading the rest of the page";
const FAILED = "could not be loaded";

test.skip(
  !readdirSync(inCheckout("dist")).some((name) => name.startsWith("rest-")),
  "A debug build is all in one file.",
);

/** Keeps the rest from arriving until the returned function is called. */
async function holdRest(page: Page): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(REST, (route) => released.then(() => route.continue()));
  return release;
}

/** Leaves one investigation in the list, and comes back to the first screen with the rest held. */
async function returning(page: Page, product: Product): Promise<() => void> {
  await product.start();
  await product.expectStored("boiler");
  await product.goHome();
  const release = await holdRest(page);
  await page.reload();
  return release;
}

test("the whole first screen works on at most 400 KB", async ({ page, ollama, baseURL }) => {
  const product = await Product.scripted(page);
  await returning(page, product);
  const arrived: Response[] = [];
  page.on("response", (response) => response.url().startsWith(ollama.url) || arrived.push(response));
  await page.reload();

  await expect(page.locator(".demos a")).toHaveCount(DEMOS.length);
  await product.button("Try an example").click();
  await expect(product.situation).toHaveValue(/Our boiler/);
  await product.situation.fill("Half a thought");
  await product.button("Rename").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Heating");
  await product.button("Save").click();
  await page.getByRole("searchbox").fill("heat");
  await expect(product.saved).toHaveText(["Heating"]);
  await product.button("Model settings: scripted").click();
  await expect(product.button("Check this model")).toBeVisible();
  await expect(page.getByText(WAITING)).toBeHidden();

  // These are the files that the build counts, with the icon, which a headless browser may not ask for.
  const names = arrived.map((it) =>
    it
      .url()
      .replace(String(baseURL), "")
      .replace(/#.*|-\w{16}/, ""),
  );
  expect(names.filter((name) => name !== "icon.svg").sort()).toEqual(["", "page.css", "page.js", "page.wasm"]);
  const sizes = await Promise.all(arrived.map(async (it) => gzipSync(await it.body()).length));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(400_000);
});

test("the rest is fetched unasked", async ({ page }) => {
  const fetched = page.waitForResponse(REST);
  await Product.guided(page);
  expect((await fetched).ok()).toBe(true);
});

test("Start waits for the rest, and the words are then filed once", async ({ page, ollama }) => {
  const release = await holdRest(page);
  const product = await Product.scripted(page);
  await product.situation.fill(OPENING);
  await product.button("Start").dblclick();
  await expect(page.getByText(WAITING)).toBeVisible();
  await expect(product.situation).toHaveValue(OPENING);
  await expectAccessible(page);
  release();
  await expect(product.receipts.first()).toBeVisible();
  await expect(product.said).toHaveText([OPENING]);
  await expect(page.locator(".toast .banner")).toHaveCount(0);
  await expect.poll(() => JSON.stringify(ollama.calls)).toContain("boiler");
});

test("the last demo that was picked opens when the rest arrives, and the draft is kept", async ({ page }) => {
  const release = await holdRest(page);
  const product = await Product.guided(page);
  await product.situation.fill("Half a thought");
  await page.getByRole("link", { name: "Relocation" }).click();
  await page.getByRole("link", { name: "Late orders" }).click();
  await expect(page.getByText(WAITING)).toBeVisible();
  release();
  await expect(new Demo(page).bar).toBeVisible();
  await expect(product.said.first()).toContainText("late");
  await product.goHome();
  await expect(product.situation).toHaveValue("Half a thought");
});

test("a copy and an import wait for the rest, and going back gives up a screen", async ({ page }) => {
  const product = await Product.guided(page);
  const release = await returning(page, product);
  await product.saved.click();
  await expect(page.getByText(WAITING)).toBeVisible();
  await page.goBack();
  await expect(page.getByText(WAITING)).toBeHidden();
  await product.button("Duplicate").click();
  await product.import("{}");
  await expect(page.getByText(WAITING)).toBeVisible();
  release();
  await expect(product.saved).toHaveCount(2);
  await expect(product.alert("Could not open “shared.json”")).toBeVisible();
});

test("a failed fetch is explained, loses nothing, and can be tried again", async ({ page }) => {
  await page.route(REST, (route) => route.abort());
  const product = await Product.guided(page);
  await product.situation.fill(OPENING);
  await expect(product.alert(FAILED)).toBeHidden();
  await product.button("Start").click();
  await expect(product.alert(FAILED)).toBeVisible();
  await expectAccessible(page);
  await page.reload();
  await expect(product.situation).toHaveValue(OPENING);
  await product.button("Start").click();
  await expect(product.alert(FAILED)).toBeVisible();
  await page.unroute(REST);
  await product.button("Try again").click();
  await expect(product.said).toHaveText([OPENING]);
  await expect(product.alert(FAILED)).toBeHidden();
});

test("an address that needs the rest says so when the host has lost that file", async ({ page }) => {
  await page.route(REST, (route) => route.fulfill({ status: 404 }));
  const product = await Product.guided(page, "./#demo=household");
  await expect(product.alert(FAILED)).toBeVisible();
  await page.unroute(REST);
  await product.button("Try again").click();
  await expect(new Demo(page).bar).toBeVisible();
});
