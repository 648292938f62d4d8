// The real reader, in its worker. Where its base model could not be fetched, the site has none and these are skipped.

import { expect } from "@playwright/test";
import { test } from "./mock-ollama.js";
import { AIM, Product, QUESTION } from "./pages/product.js";
import { HEATED, inWorkshop } from "./pages/workshop.js";
import { expectAccessible } from "./support/axe.js";
import { HAS_READER, withReader } from "./support/setup.js";

const WIFI = "I work from home. My laptop keeps dropping off the wifi. My husband thinks it's the microwave.";
const WEIGHTS = "**/reader-weights-*";

test("a site without the reader says so, and asks with buttons", async ({ page }) => {
  const product = await Product.guided(page);
  await product.start(WIFI);
  await expect(product.question).toContainText(AIM);
  await expect(page.getByText("The built-in reader could not be loaded")).toBeVisible();
});

test("on a phone, a note that comes late leaves the question in sight", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const refusals: (() => Promise<void>)[] = [];
  await page.route("**/reader-{code,weights}*", (route) => void refusals.push(() => route.abort()));
  const product = await Product.guided(page);
  await product.start("The kiln has cracked. Should we patch it for £300, or buy a used one for £1,100?");
  await expect(product.question).toBeInViewport({ ratio: 1 });
  await expect.poll(() => refusals.length).toBeGreaterThan(0);
  await Promise.all(refusals.map((refuse) => refuse()));
  await expect(page.getByText("The built-in reader could not be loaded")).toBeVisible();
  await expect(product.question).toBeInViewport({ ratio: 1 });
});

test.describe("with the reader", () => {
  test.skip(!HAS_READER, "The site was built without the reader.");

  test("a why is read with no model, and no other host is contacted", async ({ page, context }) => {
    const hosts = new Set<string>();
    context.on("request", (request) => hosts.add(new URL(request.url()).origin));
    const product = await Product.reading(page);
    await product.start(WIFI);
    await expect(product.question).toContainText(QUESTION);
    await expect(product.receipts.filter({ hasText: "The problem" })).toContainText("dropping off the wifi");
    await product.send("I can't think of anything. We did move the router into a cupboard.");
    await expect(product.receipts.filter({ hasText: "Noted" }).last()).toContainText("into a cupboard");
    await expect(product.understanding).not.toContainText("think of anything");
    await expectAccessible(page);
    expect([...hosts]).toEqual([new URL(withReader()).origin]);
  });

  test("an answer is read while the adviser hangs, and the reading can be mended by hand", async ({ page, ollama }) => {
    ollama.chat = () => {};
    const product = await inWorkshop(Product.scripted(page, withReader()));
    await product.send("It has two big radiators.");
    await expect(product.receipts.filter({ hasText: "Taken as a yes" })).toContainText(HEATED);
    await expect(product.button("Cancel")).toBeVisible();
    await product.send("£640 a month.");
    await expect(product.receipts.last()).toContainText("Settled");
    await product.button("File it myself").click();
    await product.sort("£640", "A fact");
    await product.file();
    await expect(product.receipts.filter({ hasText: "Settled" })).toBeHidden();
  });

  test("the first question does not wait for the download, and an answer that must is read after it", async ({
    page,
    context,
  }) => {
    const { promise: hasArrived, resolve: arrive } = withResolvers();
    await context.route(WEIGHTS, (route) => hasArrived.then(() => route.continue()));
    const product = await Product.guided(page, withReader());
    await product.start(WIFI);
    await expect(product.question).toContainText(AIM);
    await product.goHome();
    await inWorkshop(Promise.resolve(product));
    await product.send("No, it is freezing in there.");
    await expect(page.getByText("The reader is still downloading")).toBeVisible();
    arrive();
    await expect(product.receipts.filter({ hasText: "Taken as a no" })).toContainText(HEATED);
  });

  test("danger in an opening brings the notice, with no model", async ({ page }) => {
    const product = await Product.reading(page);
    await product.start("My father has collapsed and is barely breathing. Should we still leave for the airport?");
    await expect(product.alert("get real help first")).toBeVisible();
  });

  test.describe("once it has loaded", () => {
    test.use({ serviceWorkers: "allow" });

    test("it reads offline", async ({ page, context }) => {
      await Product.reading(page);
      await page.evaluate(() => navigator.serviceWorker.ready);
      await context.setOffline(true);
      await page.reload();
      const product = await inWorkshop(Promise.resolve(new Product(page)));
      await product.send("It has two big radiators.");
      await expect(product.receipts.filter({ hasText: "Taken as a yes" })).toContainText(HEATED);
    });
  });
});

function withResolvers(): { promise: Promise<void>; resolve: () => void } {
  let resolve = () => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
