// Nothing that the person typed is lost or doubled.

import { expect, type Page } from "@playwright/test";
import { failWith, type MockOllama, test } from "./mock-ollama.js";
import { OPENING, Product, QUESTION } from "./pages/product.js";
import { expectAccessible } from "./support/axe.js";

const ANSWER = "It ran out in May.";

/** Adds words that need reading to an opening, and returns while the model is still reading them. */
async function midCall(page: Page, ollama: MockOllama) {
  const product = await Product.scripted(page);
  await product.start();
  await product.expectStored('"screen"');
  await expect(product.button("Cancel")).toBeHidden();
  const held = ollama.hold((call) => JSON.stringify(call.messages).includes("ran out in May"));
  await page.getByLabel("This is", { exact: true }).selectOption("Something unasked");
  await product.answer.fill(ANSWER);
  await product.button("Send").dblclick();
  await held.reached;
  return { product, release: held.release };
}

test("a double Send gives one answer, and the person can type while it is read", async ({ page, ollama }) => {
  const { product, release } = await midCall(page, ollama);
  await product.answer.fill("And another thing");
  await product.answer.press("Enter");
  release();
  await expect(product.receipts.filter({ hasText: "May" }).first()).toBeVisible();
  await expect(product.said).toHaveText([OPENING, ANSWER]);
  await expect(product.answer).toHaveValue("And another thing");
});

test("a reload mid-call keeps the answer and the draft, and calls no model unasked", async ({ page, ollama }) => {
  const { product, release } = await midCall(page, ollama);
  await product.answer.fill("Half a thought");
  await page.reload();
  release();
  const calls = ollama.calls.length;
  await expect(product.button("Retry")).toBeVisible();
  await expect(product.said).toHaveText([OPENING, ANSWER]);
  await expect(product.answer).toHaveValue("Half a thought");
  await product.answer.pressSequentially(", and more");
  await expect(product.button("Retry")).toBeVisible();
  expect(ollama.calls.length).toBe(calls);
  await product.button("Retry").click();
  await expect(product.receipts.filter({ hasText: "May" }).first()).toBeVisible();
});

test("closing the tab mid-call keeps the answer", async ({ page, context, ollama }) => {
  await midCall(page, ollama);
  await page.close();
  const product = await Product.guided(await context.newPage());
  await product.saved.click();
  await expect(product.said).toHaveText([OPENING, ANSWER]);
  await expect(product.answer).toHaveValue("");
});

test("a reply that comes after Undo changes nothing", async ({ page, ollama }) => {
  const { product, release } = await midCall(page, ollama);
  await product.button("Undo").click();
  release();
  await expect(product.answer).toHaveValue(ANSWER);
  await expect(product.button("Cancel")).toBeHidden();
  await product.expectStored("undone");
  await page.reload();
  await expect(product.said).toHaveText([OPENING]);
  await expect(product.understanding).not.toContainText("May");
  await expect(product.answer).toHaveValue(ANSWER);
});

test("after a failure, the answer can be filed by hand", async ({ page, ollama }) => {
  ollama.chat = failWith(503, "busy");
  const product = await Product.scripted(page);
  await product.start();
  await expect(product.button("Choose another model")).toBeVisible();
  await product.choose("Find the cause");
  await product.send(ANSWER, "Something unasked");
  await product.button("File it myself").click();
  await product.file();
  await expect(product.understanding).toContainText(ANSWER);
  await expect(product.question).toContainText(QUESTION);
});

test("a second tab follows the first", async ({ page, context }) => {
  const first = await Product.guided(page);
  await first.begin();
  const second = await Product.guided(await context.newPage(), page.url());
  await second.answer.fill("A draft of my own");
  await first.send(ANSWER);
  await expect(second.understanding).toContainText(ANSWER);
  await second.page.reload();
  await expect(second.answer).toHaveValue("A draft of my own");

  await first.goHome();
  await first.button("Delete").click();
  await first.button("Delete for good").click();
  await expect(second.alert("deleted in another tab")).toBeVisible();
  expect(await second.stored()).toEqual([]);
});

test("two tabs that answer at once both keep their answer", async ({ page, context }) => {
  // With no news of each other, the tabs are as if they had answered in the same instant.
  await context.addInitScript(() => Object.assign(BroadcastChannel.prototype, { postMessage() {} }));
  const first = await Product.guided(page);
  await first.begin();
  await first.expectStored(QUESTION);
  const second = await Product.guided(await context.newPage(), page.url());
  await expect(second.question).toContainText(QUESTION);
  await first.send("From the first tab.");
  await first.expectStored("From the first tab.");
  await second.send("From the second tab.");
  await expect(second.alert("Both versions are kept")).toBeVisible();
  await first.page.reload();
  await second.page.reload();
  await expect(first.said).toHaveText([OPENING, "From the first tab."]);
  await expect(second.said).toHaveText([OPENING, "From the second tab."]);
});

test("when storage is full, the page says so, offers a backup, and catches up later", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.expectStored(QUESTION);
  const put = await page.evaluateHandle(() => IDBObjectStore.prototype.put);
  await put.evaluate((put) => {
    // The entry is written and then the card is refused, so a save that is not atomic would show.
    IDBObjectStore.prototype.put = function (...values) {
      if (this.name === "cards") throw new DOMException("Full", "QuotaExceededError");
      return put.apply(this, values);
    };
  });
  await product.send(ANSWER);
  await expect(product.alert("Not saved")).toBeVisible();
  expect(await product.download(product.button("Download a backup"))).toContain(ANSWER);
  expect((await product.stored()).join()).not.toContain(ANSWER);

  await put.evaluate((put) => void Object.assign(IDBObjectStore.prototype, { put }));
  await product.button("Try saving again").click();
  await expect(product.alert("Not saved")).toBeHidden();
  await page.reload();
  await expect(product.said).toHaveText([OPENING, ANSWER]);
});

test("without IndexedDB, work lasts as long as the tab", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  const product = await Product.guided(page);
  await product.begin();
  await expect(product.alert("Not saved")).toBeVisible();
  await product.goHome();
  await product.saved.click();
  await expect(product.question).toContainText(QUESTION);
});

test("saving a turn writes only that turn", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.expectStored(QUESTION);
  const written = await page.evaluateHandle(() => {
    const { put } = IDBObjectStore.prototype;
    const stores: string[] = [];
    IDBObjectStore.prototype.put = function (...values) {
      stores.push(this.name);
      return put.apply(this, values);
    };
    return stores;
  });
  await product.send(ANSWER, "Something unasked");
  await product.expectStored(ANSWER);
  expect(await written.jsonValue()).toEqual(["entries", "cards"]);
});

test("saved investigations can be searched, renamed, duplicated and deleted", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.answer.fill("An unsent secret");
  await product.goHome();
  await product.button("Rename").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Heating");
  await product.button("Save").click();
  await product.button("Duplicate").click();
  await expect(product.saved).toHaveText(["Heating (copy)", "Heating"]);
  await page.getByRole("searchbox").fill("ENGINEER copy");
  await expect(product.saved).toHaveText(["Heating (copy)"]);
  await page.getByRole("searchbox").clear();
  for (const left of [1, 0]) {
    await product.button("Delete").first().click();
    await product.button("Delete for good").click();
    await expect(product.saved).toHaveCount(left);
  }
  expect(await product.stored()).toEqual([]);
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toMatch(/secret|boiler/);
});

test("a search finds a word with either kind of apostrophe", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin("The boiler won’t light.");
  await product.goHome();
  await page.getByRole("searchbox").fill("kettle");
  await expect(product.saved).toHaveCount(0);
  await page.getByRole("searchbox").fill("won't");
  await expect(product.saved).toHaveCount(1);
});

test("a damaged record does not hide the other investigations", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        const opening = indexedDB.open("confidence-engine");
        opening.onsuccess = () => {
          const writing = opening.result.transaction("cards", "readwrite");
          writing.objectStore("cards").put('{"id":', "damaged");
          writing.oncomplete = () => resolve(null);
        };
      }),
  );
  await product.goHome();
  await expect(product.saved).toHaveCount(1);
});

test("Back gets past an investigation that was deleted", async ({ page }) => {
  const product = await Product.guided(page, "./#earlier");
  await product.begin();
  await product.goHome();
  await product.button("Delete").click();
  await product.button("Delete for good").click();
  await expect(product.saved).toHaveCount(0);
  await page.goBack();
  await expect(product.alert("may have been deleted")).toBeVisible();
  await page.goBack();
  await expect(page).toHaveURL(/#earlier$/);
});

test("a panic leaves a way to export", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.answer.fill("Half a thought");
  await page.evaluate(() => {
    const create = document.createElement.bind(document);
    document.createElement = (tag: string) => create(tag === "dialog" ? "not a name" : tag);
  });
  await product.button("Export").click();
  await expect(page.getByText("You were typing: Half a thought")).toBeVisible();
  await expectAccessible(page);
  expect(await product.download(page.getByRole("link", { name: "Export" }))).toContain(OPENING);
});
