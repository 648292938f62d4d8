// What the browser keeps, what it may not, and the ways back in.

import { expect, type Page, test } from "@playwright/test";
import { GraphPage, VAN } from "./pages/graph.js";
import { Product } from "./pages/product.js";
import { HEATED, inWorkshop, WORKSHOP } from "./pages/workshop.js";
import { expectAccessible } from "./support/axe.js";

const NO_PROMISE = "has not promised to keep it";

async function answerPersist(page: Page, answer: boolean): Promise<void> {
  await page.addInitScript((answer) => {
    StorageManager.prototype.persist = async () => {
      document.documentElement.dataset.asked = "yes";
      return answer;
    };
  }, answer);
}

async function linkTo(product: Product): Promise<string> {
  await product.button("Export").click();
  await product.button("Make a link").click();
  const link = await product.page.getByLabel("Link").inputValue();
  await product.page.keyboard.press("Escape");
  return link;
}

function paste(page: Page, text: string): Promise<void> {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

test.describe(() => {
  // Chromium can hang if the data is cleared under a transaction. The reload ends the writes, but a read may be open.
  test.describe.configure({ retries: 2 });

  test("after the site's data is cleared, the next step stores the whole again", async ({ page, context }) => {
    const product = await inWorkshop(Product.guided(page));
    await product.send("The door is narrow.", "A fact");
    await product.expectStored("narrow");
    const address = page.url();
    await page.reload();
    await expect(product.understanding).toContainText("The door is narrow.");
    const browser = await context.newCDPSession(page);
    await browser.send("Storage.clearDataForOrigin", { origin: new URL(address).origin, storageTypes: "all" });
    expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);
    await product.send("The roof leaks.", "A fact");
    await expect.poll(() => page.evaluate(() => indexedDB.databases())).toHaveLength(1);
    await product.expectStored("roof");
    await expect(product.alert(/./)).toHaveCount(0);
    await page.reload();
    await expect(page).toHaveURL(address);
    await expect(product.understanding).toContainText("The door is narrow.");
    await expect(product.understanding).toContainText("The roof leaks.");
  });
});

test("a browser that will not promise to keep the work is told of once, with a backup", async ({ page }) => {
  await answerPersist(page, false);
  const product = await inWorkshop(Product.guided(page));
  await expect(page.getByText(NO_PROMISE)).toBeVisible();
  await expectAccessible(page);
  expect(await product.download(product.button("Download a backup"))).toContain(HEATED);
  await expect(page.getByText(NO_PROMISE)).toBeHidden();
  await page.reload();
  await product.import(WORKSHOP);
  await expect(page.locator("html")).toHaveAttribute("data-asked");
  await expect(page.getByText(NO_PROMISE)).toBeHidden();
});

test("nothing is said of a browser that does promise", async ({ page }) => {
  await answerPersist(page, true);
  await inWorkshop(Product.guided(page));
  await expect(page.locator("html")).toHaveAttribute("data-asked");
  await expect(page.getByText(NO_PROMISE)).toBeHidden();
});

test("a full backup keeps pinned cards, and the file for sharing has none", async ({ page }) => {
  const [graph, product] = [new GraphPage(page), new Product(page)];
  await graph.open(VAN);
  await graph.drawing.press("Shift+ArrowDown");
  const place = await graph.card("price").getAttribute("style");
  expect(JSON.parse(await product.export())).not.toHaveProperty("pins");
  const backup = await product.export("Full backup");
  const first = page.url();
  await product.import(backup);
  await expect(page).not.toHaveURL(first);
  await expect(graph.card("price")).toHaveAccessibleName(/Pinned/);
  await expect(graph.card("price")).toHaveAttribute("style", String(place));
});

test("pins that make no sense are passed over", async ({ page }) => {
  const [graph, product] = [new GraphPage(page), await Product.guided(page)];
  const open = (pins: unknown) => product.import(JSON.stringify({ ...JSON.parse(WORKSHOP), pins }));
  await open({ u1: [40, 40], u2: [1e300, 0], nowhere: [0, 0] });
  await expect(graph.drawing.locator(".pinned")).toHaveCount(1);
  await open("none");
  await expect(graph.drawing.locator(".pinned")).toHaveCount(0);
  await expect(product.question).toContainText(HEATED);
});

test("a link that is opened twice gives one copy, with what was added to it", async ({ page, context }) => {
  const link = await linkTo(await inWorkshop(Product.guided(page)));
  const first = await Product.guided(await context.newPage(), link);
  await first.send("The door is narrow.", "A fact");
  await first.expectStored("narrow");
  const second = await Product.guided(await context.newPage(), link);
  await expect(second.alert("opened this link before")).toBeVisible();
  await expect(second.understanding).toContainText("The door is narrow.");
  await second.goHome();
  await expect(second.saved).toHaveCount(2);
});

test("a pasted link opens, and a bad one leaves what is open", async ({ page }) => {
  const product = await inWorkshop(Product.guided(page));
  const [link, first] = [await linkTo(product), page.url()];
  await paste(page, link.slice(0, -20));
  await expect(product.alert("link")).toBeVisible();
  await paste(page, first);
  await expect(product.alert("holds no investigation")).toBeVisible();
  await expect(page).toHaveURL(first);
  await paste(page, ` ${link}\n`);
  await expect(page).not.toHaveURL(first);
  await expect(product.question).toContainText(HEATED);
  await expect(product.alert(/./)).toHaveCount(0);
});
