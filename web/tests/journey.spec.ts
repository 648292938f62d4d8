// An investigation from the first screen to a decision, with no model.

import { expect, type Locator, type Page } from "@playwright/test";
import { OPENING, Product, QUESTION } from "./pages/product.js";
import { test } from "./support/firefox.js";

test("a guided investigation reaches a decision, which is flagged when undercut", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await expect(product.question).toContainText(QUESTION);
  await expect(product.understanding).toContainText("The engineer quoted £900");
  await expect(product.region("Situation graph")).toBeVisible();

  await product.send("It ran out in May. The part may be hard to get.");
  await product.sort("The part", "A guess");
  await product.file("It’s a no");
  await expect(product.receipts.filter({ hasText: "Settled as a no" })).toContainText(QUESTION);
  await expect(page.locator(".beside", { hasText: "Suspected" })).toContainText("hard to get");

  await product.button("What is one thing you could do?").click();
  await product.answer.fill("Repair it");
  await product.answer.press("Enter");
  await product.send("Replace it", "An option");
  await product.button("Choose “Repair it”").click();
  await expect(page.locator(".ending")).toContainText("Repair it");

  await product.button("Take back").nth(1).click();
  await expect(page.locator(".ending")).toContainText("has changed since");
  await product.button("Reopen").click();
  await expect(page.locator(".ending")).toBeHidden();
});

test("a sum with no option leads to the Decision tab, until it is given one", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await expect(product.button("Open the Decision tab")).toBeHidden();
  await product.send("Repair it", "An option");
  await expect(product.question).toContainText("£900 is not counted");
  await product.button("Open the Decision tab").click();
  await product.region("Decision").getByLabel("£900 is").selectOption("a cost of “Repair it”");
  await expect(product.question).not.toContainText("is not counted");
});

test("each fixed name matches one control, whatever the person writes", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin("We export late. Should we undo the import, send it back and start again?");
  for (const name of ["Send", "Undo", "Export"]) await expect(product.button(name)).toHaveCount(1);
  for (const name of ["Next question", "Current Understanding", "Situation graph"]) {
    await expect(product.region(name)).toHaveCount(1);
  }
  await product.goHome();
  await expect(product.saved).toHaveCount(1);
  await expect(product.button("Start")).toHaveCount(1);
  await expect(page.getByLabel("Import")).toHaveCount(1);
});

test("a conflict filed by hand is disputed, and is the next question", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.send("The quote was £1,200.", "Something unasked");
  await product.sort("The quote", "Conflicts with an earlier fact");
  await page.getByLabel("Which fact").selectOption("The engineer quoted £900.");
  await product.file();
  await expect(page.locator(".beside", { hasText: "Disputed" })).toContainText("£900");
  await product.button("It has changed").click();
  await expect(product.understanding).not.toContainText("£900");
});

test("one clause can be filed as two options", async ({ page }) => {
  const product = await Product.guided(page);
  await product.start("Repair or replace");
  await product.sort("Repair", "An option");
  await page.getByLabel("Worded as").fill("Repair");
  await product.button("Also as…").click();
  await page.getByLabel("Worded as").last().fill("Replace");
  await product.file();
  await expect(product.question).toContainText("between “Repair” and “Replace”");
});

test("Undo returns an answer to the box, and Redo takes it out again", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.send("Until June.");
  await product.file();
  await product.answer.fill("More");
  await product.button("Undo").click();
  await expect(product.answer).toHaveValue("Until June.\nMore");
  await expect(product.question).toContainText(QUESTION);
  await product.button("Redo").click();
  await expect(product.answer).toHaveValue("More");
  await expect(product.said).toHaveText([OPENING, "Until June."]);

  await product.answer.clear();
  await product.button("Undo").click();
  await product.answer.clear();
  await product.button("Undo").click();
  await expect(product.situation).toHaveValue(OPENING);
});

test("an earlier answer can be revised", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.send("Until June.");
  await product.file();
  await product.button("Revise").last().click();
  await page.getByLabel("Revised wording").fill("Until July.");
  await product.button("Use this instead").click();
  await product.file();
  await expect(product.understanding).toContainText("Until July");
  await expect(product.understanding).not.toContainText("June");
});

test("a refused answer stays in the box", async ({ page }) => {
  const product = await Product.guided(page);
  await product.start();
  await product.send("Until June.");
  await expect(product.alert("not yet filed")).toBeVisible();
  await expect(product.answer).toHaveValue("Until June.");
});

test("a sentence shows the words behind it, and selects its node", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.understanding.getByRole("link", { name: "£900" }).focus();
  await expect(page.locator(".behind")).toContainText("The engineer quoted £900");
  await page.keyboard.press("Enter");
  await expect(product.region("Selected item")).toContainText("£900");
});

test("the timeline shows the past, which cannot be changed", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.send("Until June.");
  await product.file();
  await product.button("Timeline").click();
  const timeline = page.getByRole("group", { name: "Timeline" });
  await expect(timeline).toContainText("Settled");
  await timeline.getByRole("button", { name: "Back" }).click();
  await expect(timeline).toContainText("Your question");
  await expect(product.understanding).not.toContainText("June");
  await expect(product.question).toContainText(QUESTION);
  await expect(product.button("Skip")).toBeDisabled();
  await expect(product.button("Undo")).toBeDisabled();
  await product.button("Return to now").click();
  await expect(product.understanding).toContainText("June");
});

test("after a break, the page says what the person went to find out", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.button("I’ll find out").click();
  await product.expectStored("To find out");
  await expect(page.locator(".welcome")).toBeHidden();
  await page.clock.setFixedTime(Date.now() + 24 * 3_600_000);
  await page.reload();
  await expect(page.locator(".welcome")).toContainText(`You went to find out: ${QUESTION}`);
  await product.button("I found out").click();
  await expect(product.question).toContainText(QUESTION);
  await expect(page.locator(".welcome")).toBeHidden();
});

/** Presses `key` until `target` has the keyboard. */
async function reach(page: Page, target: Locator, key = "Tab"): Promise<void> {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 30; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

test("an investigation can be completed by keyboard alone", async ({ page }) => {
  const product = await Product.guided(page);
  const { keyboard } = page;
  const fileIt = async () => {
    await expect(product.button("File it")).toBeFocused();
    await keyboard.press("Enter");
    await expect(product.answer).toBeFocused();
  };
  const press = async (name: string, key: string) => {
    await reach(page, product.button(name), key);
    await keyboard.press("Enter");
  };
  await reach(page, product.situation);
  await keyboard.insertText(OPENING);
  await press("Start", "Tab");
  await fileIt();
  await keyboard.type("Until June.\n");
  await fileIt();
  for (const option of ["Repair it", "Replace it"]) {
    await press("What is one thing you could do?", "Shift+Tab");
    await expect(product.answer).toBeFocused();
    await keyboard.type(`${option}\n`);
  }
  await press("Choose “Replace it”", "Shift+Tab");
  await expect(page.locator(".ending")).toContainText("Replace it");
});

test("the main journey works in Firefox, and survives a reload", async ({ firefox }) => {
  const press = (name: string) => firefox.locator(`button::-p-text(${name})`).click();
  const say = async (text: string, button: string) => {
    await firefox.waitForSelector("#text-box");
    await firefox.type("#text-box", text);
    await press(button);
  };
  const shown = (within: string, text: string) => firefox.waitForSelector(`${within} ::-p-text(${text})`);
  await say(OPENING, "Start");
  await press("File it");
  await shown(".question", "under warranty");
  await say("Until June.", "Send");
  await press("File it");
  await shown(".account", "Until June");
  await firefox.select("#purpose", "An option");
  await say("Repair it", "Send");
  await press("Choose");
  await shown(".ending", "Repair it");
  await firefox.click(".brand");
  await shown(".saved", "Decided");
  await firefox.reload();
  await firefox.locator(".saved a").click();
  await shown(".ending", "Repair it");
  expect(await firefox.$$eval(".said", (all) => all.map((it) => it.textContent))).toEqual([
    OPENING,
    "Until June.",
    "Repair it",
  ]);
});
