import { appendFileSync, copyFileSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { DEMOS, Demo } from "./pages/demo.js";
import { Product } from "./pages/product.js";
import { HAS_READER } from "./support/setup.js";
import { inCheckout, test } from "./support/unpacked.js";

test.use({ serviceWorkers: "allow" });

async function expectStarted(page: Page): Promise<void> {
  await expect(page.getByRole("textbox", { name: "Describe your situation" })).toBeVisible();
  await expect(page.locator("body")).toHaveCSS("margin", "0px");
}

async function playEveryDemo(page: Page, url: string): Promise<void> {
  const demo = new Demo(page);
  for (const name of DEMOS) {
    await page.goto(url);
    await demo.open(name);
    expect(await demo.playToEnd()).toBeGreaterThan(1);
  }
}

async function visit(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expectStarted(page);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

/** Changes the hosted site as a new release would: a file under a new name, and a new version for the worker. */
function release(folder: string, digit: number): string {
  const old = readdirSync(folder).find((name) => name.endsWith(".css")) as string;
  const renamed = `page-${String(digit).repeat(16)}.css`;
  renameSync(join(folder, old), join(folder, renamed));
  appendFileSync(join(folder, renamed), `body { --release: ${digit}; }`);
  for (const name of ["index.html", "service-worker.js"]) {
    const text = readFileSync(join(folder, name), "utf8");
    writeFileSync(join(folder, name), text.replace(old, renamed).replace(/version: "\w+"/, `version: "${digit}"`));
  }
  return renamed;
}

/** Looks for a new worker, and gives the state that it ends in. */
function update(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (worker && worker.state !== "activated" && worker.state !== "redundant") {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
    return String(worker?.state);
  });
}

test("the archive runs under a sub-path, and its first screen fetches no demo", async ({ page, hosted }) => {
  const fetched: string[] = [];
  page.on("response", (response) => fetched.push(`${response.status()} ${response.url()}`));
  await visit(page, hosted.url);
  expect(fetched.filter((line) => !line.startsWith(`200 ${hosted.url}`) || line.includes("demo-"))).toEqual([]);
});

test("after one visit the site loads offline, and plays every demo", async ({ page, hosted }) => {
  await visit(page, hosted.url);
  await hosted.stop();
  for (const address of [hosted.url, `${hosted.url}index.html?from=mail#top`]) {
    await page.goto(address);
    await expectStarted(page);
  }
  await playEveryDemo(page, hosted.url);
});

test("one reload shows a new release, which then works offline, and old ones are dropped", async ({ page, hosted }) => {
  await visit(page, hosted.url);
  await page.evaluate(() => caches.open("another site on this host"));
  for (const digit of [1, 2]) {
    release(hosted.folder, digit);
    await page.reload();
    await expect(page.locator("body")).toHaveCSS("--release", String(digit));
    expect(await update(page)).toBe("activated");
  }
  await hosted.stop();
  await page.reload();
  await expectStarted(page);
  await expect(page.locator("body")).toHaveCSS("--release", "2");
  // The reader's own cache outlives releases.
  const kept = (await page.evaluate(() => caches.keys())).filter((name) => !name.startsWith("confidence-reader"));
  expect(kept.map((name) => name.split(" ").at(-1))).toEqual(["host", "1", "2"]);
});

test("a release that is only half uploaded leaves the stored site working", async ({ page, hosted }) => {
  await visit(page, hosted.url);
  rmSync(join(hosted.folder, release(hosted.folder, 1)));
  expect(await update(page)).toBe("redundant");
  await hosted.stop();
  await page.reload();
  await expectStarted(page);
});

test("the worker leaves alone a model server, even one at the site's own address", async ({ page, hosted }) => {
  await visit(page, hosted.url);
  for (const method of ["GET", "POST"]) {
    const response = page.waitForResponse("**/api/tags");
    await page.evaluate((method) => fetch("api/tags", { method }), method);
    expect((await response).fromServiceWorker()).toBe(false);
  }
});

test("the site's index, opened as a file, says what to do", async ({ page, hosted }) => {
  await page.goto(pathToFileURL(join(hosted.folder, "index.html")).href);
  await expect(page.getByRole("status")).toContainText("opened as a file");
});

test("the single file opens by itself with no network, and plays every demo", async ({ page, context, outside }) => {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  const file = join(outside, "engine.html");
  copyFileSync(inCheckout("packages/confidence-engine.html"), file);
  await context.setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await expectStarted(page);
  await expect(page.locator(".connection-help")).toContainText("opened as a file");
  if (HAS_READER) await new Product(page).expectReader();
  await playEveryDemo(page, pathToFileURL(file).href);
  expect(faults).toEqual([]);
});
