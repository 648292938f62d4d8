// An investigation from the first screen to a decision, with no model and no reader.

import { expect } from "@playwright/test";
import { AIM, OPENING, Product, QUESTION } from "./pages/product.js";
import { HEATED, inWorkshop } from "./pages/workshop.js";
import { test } from "./support/firefox.js";

test("the opening needs no filing: the first question follows at once", async ({ page }) => {
  const product = await Product.guided(page);
  await product.start();
  await expect(product.question).toContainText(AIM);
  await expect(page.getByRole("group", { name: "File your words" })).toBeHidden();
  await expect(product.understanding).toContainText("The engineer quoted £900");
  await expect(product.region("Situation graph")).toBeVisible();
});

test("an investigation that is filed by hand reaches a decision, which is flagged when undercut", async ({ page }) => {
  const product = await inWorkshop(Product.guided(page));
  await product.send("The boiler was taken out. The roof may leak.");
  await product.sort("The roof", "A guess");
  await product.file("It’s a no");
  await expect(product.receipts.filter({ hasText: "Taken as a no" })).toContainText(HEATED);
  await expect(page.locator(".beside", { hasText: "Suspected" })).toContainText("may leak");

  await product.send("Rent it", "An option");
  await product.send("Stay at home", "An option");
  await product.tab("Decision");
  await product.region("Decision").getByRole("button", { name: "Choose “Rent it”" }).click();
  await expect(page.locator(".ending")).toContainText("Rent it");

  await product.button("Take back").first().click();
  await expect(page.locator(".ending")).toContainText("has changed since");
  await page.locator(".ending").getByRole("button", { name: "Reopen" }).click();
  await expect(page.locator(".ending")).toBeHidden();
});

test("a sum with no option is asked about, with the unlikely answers folded away", async ({ page }) => {
  const product = await Product.guided(page);
  await product.start();
  await product.choose("Make a choice");
  await product.send("Repair it or replace it");
  await expect(product.question).toContainText("Which option is the £900 for?");
  await product.choose("For “Repair it”");
  await expect(product.button("A loan")).toBeHidden();
  await product.choose(/more…$/);
  await expect(product.button("A loan")).toBeVisible();
  await product.choose("A one-off cost");
  await expect(product.receipts.last()).toContainText("£900: a one-off cost, for “Repair it”");
});

test("each fixed name matches one control, whatever the person writes", async ({ page }) => {
  const product = await Product.guided(page);
  await product.start("We export late. Should we undo the import, send it back and start again?");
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
  await product.start();
  await product.choose("Make a choice");
  await product.send("Repair or replace", "Something unasked");
  await product.sort("Repair", "An option");
  await page.getByLabel("Worded as").fill("Repair");
  await product.button("Also as…").click();
  await page.getByLabel("Worded as").last().fill("Replace");
  await product.file();
  await expect(product.question).toContainText("“Repair” or “Replace”");
});

test("Undo returns an answer to the box, and Redo takes it out again", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.send("Until June.");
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
  await product.button("Undo").click();
  await expect(product.situation).toHaveValue(OPENING);
});

test("an earlier answer can be revised", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.send("Until June.");
  await product.button("Revise").last().click();
  await page.getByLabel("Revised wording").fill("Until July.");
  await product.button("Use this instead").click();
  await expect(product.understanding).toContainText("Until July");
  await expect(product.understanding).not.toContainText("June");
});

test("a refused answer stays in the box", async ({ page }) => {
  const product = await Product.guided(page);
  await product.start();
  await product.send("It is ten years old.", "Something unasked");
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
  await product.button("Timeline").click();
  const timeline = page.getByRole("group", { name: "Timeline" });
  await expect(timeline).toContainText("Noted");
  await timeline.getByRole("button", { name: "Back" }).click();
  await expect(timeline).toContainText("search for a cause");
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

test("an investigation can be completed by keyboard alone", async ({ page }) => {
  const product = await Product.guided(page);
  const { keyboard } = page;
  const press = async (name: string, key: string) => {
    await product.reach(product.button(name), key);
    await keyboard.press("Enter");
  };
  await product.reach(product.situation);
  await keyboard.insertText(OPENING);
  await press("Start", "Tab");
  await press("Make a choice", "Shift+Tab");
  await expect(product.answer).toBeFocused();
  await keyboard.type("Repair it or replace it\n");
  for (const answer of [
    "Leave it out of the sums",
    "Nothing, only the money",
    "No hard limit",
    ...Array(3).fill("Nothing, for any of them"),
    "Choose “Replace it”",
  ]) {
    await press(answer, "Shift+Tab");
    await expect(product.answer).toBeFocused();
  }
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
  await press("Find the cause");
  await shown(".question", "What changed");
  await say("A new thermostat.", "Send");
  await shown(".account", "A new thermostat");
  await firefox.select("#purpose", "An option");
  await say("Repair it", "Send");
  await press("See the worksheet");
  await press("Choose");
  await shown(".ending", "Repair it");
  await firefox.click(".brand");
  await shown(".saved", "Decided");
  await firefox.reload();
  await firefox.locator(".saved a").click();
  await shown(".ending", "Repair it");
  expect(await firefox.$$eval(".said", (all) => all.map((it) => it.textContent))).toEqual([
    OPENING,
    "A new thermostat.",
    "Repair it",
  ]);
});
