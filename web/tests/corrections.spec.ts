// New words keep what the old ones were and whose, and what rested on them is worked out again or flagged.

import { expect, test } from "@playwright/test";
import { Boiler, COLD, FLOUR, REPAIR, REPLACE, Why } from "./pages/inquiries.js";
import { LATE_ORDERS, Panels } from "./pages/panels.js";

const FLAG = "has changed since";

test("the opening is revised, and the later answers stay", async ({ page }) => {
  const why = await Why.toSuspects(page);
  await why.revise("our bread", "Why are our bagels so dense?");
  await expect(why.understanding).toContainText(FLOUR);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Why are our bagels so dense?");
  await expect(why.question).toContainText("most worth testing");
});

test("reversing what ruled out a rival flags the cause", async ({ page }) => {
  const why = await Why.toSuspects(page);
  for (const button of [COLD, "No", FLOUR, "Yes", "That says it all", /^Cause found/]) await why.choose(button);
  await expect(page.locator(".ending")).not.toContainText(FLAG);
  await why.revise(/^No$/, "Yes");
  await expect(page.locator(".ending")).toContainText(FLAG);
});

test("a clue's bearing that brings a rival back flags the cause", async ({ page }) => {
  const panels = await Panels.on(page, LATE_ORDERS, "Explanations");
  const rivals = panels.region("Explanations");
  await panels.press(rivals.getByRole("group", { name: "Slow suppliers" }), "I know this is it");
  await panels.press(rivals, "Cause found: Slow suppliers");
  await expect(page.locator(".ending")).not.toContainText(FLAG);
  const staff = rivals.getByRole("group", { name: "too few staff" });
  await staff.getByText("Correct how the clues bear on it").click();
  await staff.getByLabel("“The rota is full” and “Far too few staff”").selectOption("says nothing");
  await expect(page.locator(".ending")).toContainText(FLAG);
});

test("a cost that is uncounted after deciding flags the decision", async ({ page }) => {
  const boiler = await Boiler.toOptions(page);
  await boiler.tellTheRest();
  await boiler.choose(`Choose “${REPLACE}”`);
  await expect(page.locator(".ending")).not.toContainText(FLAG);
  const line = boiler.receipts.filter({ hasText: /^Figure £1,400/ }).first();
  await boiler.press(line, "Move");
  await boiler.press(line, "Leave it out of the sums");
  await expect(page.locator(".ending")).toContainText(FLAG);
});

test("an answer that is reworded is asked again for its yes or no", async ({ page }) => {
  const panels = await Panels.on(page, LATE_ORDERS, "Explanations");
  const parts = panels.region("Explanations").getByRole("group", { name: "Slow suppliers" });
  await panels.choose("Yes");
  await expect(parts).toContainText("Fits");
  await panels.edit("Taken as a yes", "They have all come on time");
  await expect(panels.question).toContainText("a yes or a no");
  await panels.choose("No");
  await expect(parts).toContainText("Weakened");
});

test("a ruled-out explanation that is reworded into another is a suspect again", async ({ page }) => {
  const why = await Why.toSuspects(page);
  await why.choose(COLD);
  await why.choose("I know it’s not that");
  await why.edit(new RegExp(`Dropped.*${COLD}`), "The yeast is old");
  await why.tab("Explanations");
  await expect(why.cause("The yeast is old")).toContainText("Suggested");
});

test("a small rewording of a clue keeps how it bears", async ({ page }) => {
  const panels = await Panels.on(page, LATE_ORDERS, "Explanations");
  const staff = panels.region("Explanations").getByRole("group", { name: "too few staff" });
  await staff.locator(".against").getByRole("link").click();
  await panels.press(panels.details, "Edit");
  await panels.saveCorrection("The rota is quite full");
  await expect(staff.locator(".against")).toContainText("The rota is quite full");
});

test("a revised limit is still a limit", async ({ page }) => {
  const boiler = await Boiler.toOptions(page);
  await boiler.tellTheRest();
  await boiler.tab("Decision");
  await boiler.enter("A hard limit", "We cannot spend more than £5,000");
  await boiler.choose("The most you can pay up front");
  await boiler.revise("£5,000", "We cannot spend more than £2,000");
  await expect(boiler.option(REPLACE)).toContainText("Ruled out by");
});

test("a revised option keeps its figures", async ({ page }) => {
  await Boiler.guided(page);
  const vans = new Boiler(page);
  await vans.start("I need a van.");
  await vans.choose("Make a choice");
  await vans.send("Ashby or Birch");
  await vans.tab("Decision");
  await vans.type("Up front", "Ashby", "£2,000");
  await vans.revise("Ashby or Birch", "Ashby and Sons or Birch");
  await expect(vans.total("Ashby and Sons")).toContainText("£2,000");
});

test("an edited price is the only one in the Current Understanding", async ({ page }) => {
  const boiler = await Boiler.toOptions(page);
  await boiler.tellTheRest();
  await boiler.edit(/^Figure £1,400/, "£1,500 a year");
  await expect(boiler.understanding).toContainText("£1,500");
  await expect(boiler.understanding).not.toContainText("£1,400");
  await boiler.tab("Decision");
  await expect(boiler.total(REPAIR)).toHaveText("Costs £15,600");
});

test("a fact with hundreds of sums makes a backup that opens again", async ({ page }) => {
  const boiler = await Boiler.toOptions(page);
  const sums = Array.from({ length: 349 }, (_, place) => `part ${place} is £${101 + place}`);
  await boiler.send(sums.join(", "), "A fact");
  await boiler.expectStored("part 348");
  const backup = await boiler.export("Full backup");
  expect(backup.length).toBeLessThan(2_000_000);
  const address = page.url();
  await boiler.import(backup);
  await expect(page).not.toHaveURL(address);
  await expect(boiler.said.last()).toContainText("part 0");
});
