// Work that is begun but not sent comes back after a reload, and goes where it was meant to.

import { expect, type Page } from "@playwright/test";
import { type MockOllama, test } from "./mock-ollama.js";
import { Product } from "./pages/product.js";
import { HEATED, inWorkshop } from "./pages/workshop.js";
import { expectAccessible } from "./support/axe.js";

const drafts = (page: Page) =>
  page.evaluate(() => Object.keys({ ...localStorage, ...sessionStorage }).filter((key) => key.includes("draft")));

test("a reload keeps a half-done filing form", async ({ page }) => {
  const product = await inWorkshop(Product.guided(page));
  await product.send("It is £400 a month. I could share it or sublet it.");
  const parts = page.locator(".parts > li");
  await parts.first().getByLabel("Which question").selectOption("What is the monthly rent?");
  await product.sort("share it", "An option");
  await parts.last().getByRole("button", { name: "Also as" }).click();
  await page.getByLabel("Worded as").first().fill("Share it");
  await page.getByLabel("Worded as").last().fill("Sublet it");
  await product.expectStored("£400");
  await page.reload();
  await expect(parts.first().getByLabel("Which question")).toHaveValue("What is the monthly rent?");
  await expect(page.getByLabel("Worded as").first()).toHaveValue("Share it");
  await expect(page.getByLabel("Worded as").last()).toHaveValue("Sublet it");
  await product.file();
  await expect(product.receipts.filter({ hasText: "Sublet it" })).toHaveCount(1);
  await expect.poll(() => drafts(page)).toEqual([]);
});

test("a reload keeps what the words in the box are", async ({ page }) => {
  const product = await inWorkshop(Product.guided(page));
  const purpose = page.getByLabel("This is", { exact: true });
  await purpose.selectOption("A guess");
  await product.answer.fill("The roof leaks.");
  await page.reload();
  await expect(purpose).toHaveValue("A guess");
  await product.button("Send").click();
  await expect(product.said.last()).toHaveText("The roof leaks.");
  await expect.poll(() => drafts(page)).toEqual([]);
});

test("a reload keeps an open Edit and an open Revise, each with its own investigation", async ({ page }) => {
  const product = await inWorkshop(Product.guided(page));
  const [edit, revision] = [page.getByLabel("Your correction"), page.getByLabel("Revised wording")];
  await product.send("The door is narrow.", "A fact");
  await product.button("Revise").last().click();
  await revision.fill("The door is wi");
  await product.question.getByRole("link").click();
  await product.button("Edit").click();
  await edit.fill("Is the workshop insul");
  await product.expectStored("narrow");
  await page.reload();
  await expect(revision).toHaveValue("The door is wi");
  await expect(edit).toHaveValue("Is the workshop insul");

  const first = page.url();
  await inWorkshop(Promise.resolve(product));
  await expect(page).not.toHaveURL(first);
  await expect(edit.or(revision)).toHaveCount(0);
  await page.goBack();
  await edit.fill("Is the workshop insulated?");
  await product.region("Selected item").getByRole("button", { name: "Save" }).click();
  await expect(product.question).toContainText("insulated");
  await revision.fill("The door is wide.");
  await product.button("Use this instead").click();
  await expect(product.said.last()).toHaveText("The door is wide.");
  await expect.poll(() => drafts(page)).toEqual([]);
});

test("a draft that was stored as plain words comes back", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("confidence-engine.draft.new", "Half a thought"));
  await expect((await Product.guided(page)).situation).toHaveValue("Half a thought");
});

test.describe("when another tab moves the question on", () => {
  const WORDS = "Only in winter.";

  async function leftBehind(page: Page): Promise<Product> {
    const product = await inWorkshop(Product.guided(page));
    const other = await Product.guided(await page.context().newPage(), page.url());
    await expect(other.question).toContainText(HEATED);
    await product.answer.fill(WORDS);
    await other.button("Skip").click();
    await expect(product.alert("The question has changed")).toContainText(HEATED);
    return product;
  }

  test("the draft waits, even after a reload, and can go back to its question", async ({ page }) => {
    const product = await leftBehind(page);
    await page.reload();
    await product.answer.press("Enter");
    await expect(product.alert("First say which question")).toBeVisible();
    await expect(product.answer).toHaveValue(WORDS);
    await expectAccessible(page);
    await product.button("Return to that question").click();
    await product.button("Send").click();
    await expect(product.said.last()).toHaveText(WORDS);
    await expect(page.locator(".asked")).toHaveText([HEATED]);
  });

  test("the draft can answer the new question", async ({ page }) => {
    const product = await leftBehind(page);
    const question = await product.question.locator(".wording").innerText();
    await product.button("It answers the new one").click();
    await product.button("Send").click();
    await expect(page.locator(".asked")).toHaveText([question]);
  });

  test("the draft can answer neither", async ({ page }) => {
    const product = await leftBehind(page);
    await product.button("It is something unasked").click();
    await product.button("Send").click();
    await expect(product.said.last()).toHaveText(WORDS);
    await expect(page.locator(".asked")).toHaveCount(0);
  });
});

test.describe("the model's work", () => {
  /** Passes every question, and returns while the model is drafting more. */
  async function drafting(page: Page, ollama: MockOllama) {
    const product = await inWorkshop(Product.scripted(page));
    const held = ollama.hold();
    for (let left = 3; left > 0; left--) await product.button("Skip").click();
    const call = await held.reached;
    await expect(product.button("Cancel")).toBeVisible();
    await expect.poll(async () => (await product.stored()).length).toBe(4);
    return { product, call, release: held.release };
  }

  async function expectNoCallAfterReload(product: Product, ollama: MockOllama) {
    const calls = ollama.calls.length;
    await product.page.reload();
    await expect(product.button("Suggest more questions")).toBeVisible();
    await expect(product.button("Cancel")).toBeHidden();
    expect(ollama.calls.length).toBe(calls);
  }

  test("goes on after a reload", async ({ page, ollama }) => {
    const { product, call, release } = await drafting(page, ollama);
    const calls = ollama.calls.length;
    await page.reload();
    await expect.poll(() => ollama.calls.slice(calls)).toEqual([call]);
    release();
    await product.expectStored("draft");
    await expect.poll(() => drafts(page)).toEqual([]);
  });

  test("stays stopped once it is cancelled", async ({ page, ollama }) => {
    const { product } = await drafting(page, ollama);
    await product.button("Cancel").click();
    await expectNoCallAfterReload(product, ollama);
  });

  test("is not started by a file that leaves some to do", async ({ page, ollama }) => {
    const { product } = await drafting(page, ollama);
    const [first, calls] = [page.url(), ollama.calls.length];
    await product.import(await product.export("Full backup"));
    await expect(page).not.toHaveURL(first);
    await expect.poll(async () => (await product.stored()).length).toBe(8);
    await expectNoCallAfterReload(product, ollama);
    expect(ollama.calls.length).toBe(calls);
  });
});
