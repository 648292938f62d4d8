// The worksheet of a choice, filled by the conversation and typed into.

import { expect, test } from "@playwright/test";
import { Boiler, REPAIR, REPLACE } from "./pages/inquiries.js";
import { manyOptions, Panels, relocation } from "./pages/panels.js";
import { expectAccessible } from "./support/axe.js";

const READY = "No open question could change the choice";

test("repair or replace, with four figures, takes at most six clicks", async ({ page }) => {
  const clicks: string[] = [];
  await page.exposeFunction("clicked", (label: string) => clicks.push(label));
  await page.addInitScript("addEventListener('click', (event) => clicked(event.target.textContent), true)");
  const boiler = await Boiler.toOptions(page);
  await boiler.tellTheRest({ oldBills: "about £1,400 a year" });
  await boiler.choose(`Choose “${REPLACE}”`);
  const ending = page.locator(".ending");
  await expect(ending).toContainText(/£14,600.*£13,000.*lean towards “Replace/);
  expect(clicks.filter((label) => label !== "Start" && label !== "Send").length).toBeLessThanOrEqual(6);

  await boiler.enter("Your reason", "I want no more call-outs");
  await expect(ending).toContainText("Your reason: “I want no more call-outs”");
  await expect(page.getByLabel("Your reason")).toBeHidden();
});

test("each cell shows its working and its words, and the whole is exported", async ({ page }) => {
  const boiler = await Boiler.toOptions(page);
  await boiler.button("See the worksheet").click();
  await expect(boiler.total(REPAIR)).toHaveText("Costs £600 so far");
  await expect(boiler.worksheet).not.toContainText(READY);
  await boiler.tellTheRest();
  await expect(boiler.total(REPAIR)).toHaveText("Costs £14,600");
  await expect(boiler.total(REPLACE)).toHaveText("Costs £13,000");
  await expect(boiler.option(REPAIR)).toContainText("× 10 (over 10 years): costs £14,000");
  await expect(boiler.option(REPAIR).getByRole("link", { name: "“£1,400 a year”" })).toBeVisible();
  await expect(boiler.option(REPLACE)).toContainText("Ahead");
  await expect(boiler.worksheet).toContainText(READY);
  await expectAccessible(page);

  const saved = page.waitForEvent("download");
  expect(await boiler.download(boiler.button("Download as CSV"))).toMatch(/× 10.*14,?600/s);
  expect((await saved).suggestedFilename()).toMatch(/\.csv$/);
});

for (const width of [1440, 390]) {
  test(`the worksheet is filled in by keyboard, ${width} wide`, async ({ page }) => {
    await page.setViewportSize({ width, height: 844 });
    const boiler = await Boiler.toOptions(page);
    const { keyboard } = page;
    await boiler.button("See the worksheet").press("Enter");
    for (const [row, option, text] of [
      ["Up front", REPAIR, "£700"],
      ["Recurring costs", REPAIR, "£100 a month"],
      ["Money in or back", REPAIR, "none"],
      ["Up front", REPLACE, "none"],
    ] as const) {
      await boiler.reach(boiler.cell(row, option));
      await keyboard.type(`${text}\n`);
      await expect(boiler.button("Save")).toBeHidden();
      await expect(boiler.cell(row, option)).toBeFocused();
    }
    await expect(boiler.total(REPAIR)).toHaveText("Costs £1,900");
    await expect(boiler.total(REPLACE)).toHaveText("Costs £0 so far");

    await keyboard.type("lots\n");
    await expect(boiler.alert("Type a sum")).toBeVisible();
    await expect(boiler.cell("Up front", REPLACE)).toHaveValue("lots");
    await keyboard.press("Escape");
    await expect(boiler.cell("Up front", REPLACE)).toHaveValue("None");

    const [first, second] = await Promise.all([REPAIR, REPLACE].map((it) => boiler.option(it).boundingBox()));
    expect(first?.x === second?.x).toBe(width === 390);
    await expectAccessible(page);
  });
}

test("a row is added, a count is corrected, and a half-typed cell outlasts a reload", async ({ page }) => {
  const boiler = await Boiler.toOptions(page);
  await boiler.tellTheRest();
  await boiler.tab("Decision");
  await boiler.button("Add a row: how long it lasts").click();
  await expect(boiler.cell("How long it lasts", REPAIR)).toBeFocused();
  await boiler.type("How long it lasts", REPAIR, "2 years");
  await expect(boiler.total(REPAIR)).toHaveText("Costs £17,000");
  await boiler.type("How long it lasts", REPLACE, "none");

  await boiler.type("Recurring costs", REPLACE, "£50 a visit");
  await expect(boiler.option(REPLACE)).toContainText("Not counted yet");
  await boiler.send("4 a year");
  await expect(boiler.total(REPLACE)).toHaveText("Costs £5,000");
  await boiler.enter("The number of visits", "6 a year");
  await expect(boiler.total(REPLACE)).toHaveText("Costs £6,000");

  await boiler.cell("Up front", REPAIR).fill("£6");
  await boiler.expectStored("6 a year");
  await page.reload();
  await boiler.tab("Decision");
  await expect(boiler.cell("Up front", REPAIR)).toHaveValue("£6");
});

test("a figure is moved from its receipt, and from its cell", async ({ page }) => {
  const boiler = await Boiler.toOptions(page);
  await boiler.tellTheRest();
  await boiler.tab("Decision");
  const line = boiler.receipts.filter({ hasText: /^Figure £1,000/ }).first();
  await boiler.press(line, "Move");
  await boiler.press(line, "Money in or saved");
  await expect(boiler.cell("Money in or back", REPLACE)).toHaveValue("£1,000 a year");

  await boiler.press(boiler.worksheet, "Move £600");
  await boiler.press(boiler.details, "Leave it out of the sums");
  await expect(boiler.worksheet.locator(".term", { hasText: "Not in the sums" })).toContainText("£600");
  await expect(boiler.total(REPAIR)).toHaveText("Costs £14,000 so far");
});

test("what matters most is weighed at its price, and a limit is shown as understood", async ({ page }) => {
  const boiler = await Boiler.toOptions(page);
  await boiler.tellTheRest({ priority: "No builders in the house" });
  await boiler.tab("Decision");
  await expect(boiler.worksheet.locator(".term", { hasText: "What matters most" })).toContainText("No builders");
  await expect(boiler.option(REPLACE)).toContainText("Best on money");
  await expect(boiler.option(REPAIR)).toContainText("£1,600 more over 10 years");
  await boiler.press(boiler.option(REPAIR), "It is worth that");
  await expect(boiler.option(REPAIR)).toContainText("Ahead");

  await boiler.enter("A hard limit", "We cannot spend more than £2,000");
  await boiler.choose("The most you can pay up front");
  await expect(boiler.worksheet).toContainText("£2,000: the most you can pay up front");
  await expect(boiler.option(REPLACE)).toContainText("Ruled out by");
});

test("an option is renamed, added and dropped, and pay is drawn as a gain", async ({ page }) => {
  const boiler = await Boiler.toOptions(page);
  await boiler.tab("Decision");
  await boiler.press(boiler.option(REPLACE), "Rename");
  await boiler.enter("The option’s name", "New boiler");
  await boiler.enter("Another option", "Heat pump");
  await expect(boiler.option("Heat pump")).toContainText("No figures: unknown, not free.");
  await boiler.press(boiler.option("Heat pump"), "Drop");
  await expect(boiler.option("Heat pump")).toContainText("Dropped");
  for (const option of [REPAIR, "New boiler"]) await boiler.type("Money in or back", option, "£5,000 a year");
  await expect(boiler.worksheet.getByRole("heading", { name: "Gained so far" })).toBeVisible();
});

test("a rate is asked for", async ({ page }) => {
  const panels = await Panels.on(page, relocation("EUR"), "Decision");
  await panels.enter("is how much in", "1.2");
  await expect(panels.region("Decision")).toContainText("cannot be compared like for like");
  await panels.completeRelocation();
  await expect(panels.region("Decision")).toContainText("lean towards “Relocate”");
});

test("a long list of figures in one cell is folded, and stays open while one in it is moved", async ({ page }) => {
  const panels = await Panels.on(page, relocation("GBP", 5), "Decision");
  const option = panels.region("Decision").getByRole("group", { name: "Relocate" });
  await expect(option.getByText("Fee 5")).toBeHidden();
  await option.getByText("3 more").click();
  await panels.press(option, "Move £4");
  await panels.press(panels.details, "One-off money in, on top of the rest");
  await expect(option.locator(".total")).toContainText("£600,007");
  await expect(option.getByText("Fee 5")).toBeVisible();
});

test("of 200 options, the first few and the best are drawn", async ({ page }) => {
  const panels = await Panels.on(page, manyOptions(200), "Decision");
  const decision = panels.region("Decision");
  await expect(decision.getByRole("group", { name: "Offer 200" })).toContainText("Ahead", { timeout: 3000 });
  await expect(decision.locator(".column")).toHaveCount(13);
  await panels.button("Show more options").click();
  await expect(decision.locator(".column")).toHaveCount(25);
});
