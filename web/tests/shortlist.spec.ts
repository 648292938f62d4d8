// The search for a cause: open questions, the shortlist, and trials.

import { expect } from "@playwright/test";
import { test } from "./mock-ollama.js";
import { COLD, FLOUR, Why } from "./pages/inquiries.js";
import { LATE_ORDERS, Panels } from "./pages/panels.js";
import { Product, QUESTION } from "./pages/product.js";
import { expectAccessible } from "./support/axe.js";
import { HAS_READER, withReader } from "./support/setup.js";

test("with no model, a why goes through a trial to a confirmed cause", async ({ page }) => {
  const why = await Why.toSuspects(page);
  await why.button("See the shortlist").click();
  await expect(why.shortlist.getByRole("group")).toContainText([FLOUR, COLD, "every loaf"]);
  await expect(why.shortlist).toContainText("Other suspects (1)");
  await expect(why.shortlist).not.toContainText("%");
  await expectAccessible(page);

  await why.choose(COLD);
  await why.choose("No");
  await expect(why.shortlist).toContainText("Ruled out (1)");
  await why.press(why.cause(FLOUR), "Try this one");
  await why.expectTrialOf(FLOUR);
  await why.choose("Yes");
  await expect(page.getByRole("button", { name: /Cause found|Best guess/ })).toHaveCount(0);
  await why.send("The new flour has too little protein");
  await expect(why.cause("too little protein")).toContainText("Confirmed");
  await why.press(why.shortlist, "Cause found: The new flour has too little protein");
  await expect(page.locator(".ending")).toContainText("too little protein");
});

test("the first question is on screen while the model hangs, and does not move when it replies", async ({
  page,
  ollama,
}) => {
  test.skip(!HAS_READER, "The site was built without the reader.");
  const product = await Product.scripted(page, withReader());
  await product.expectReader();
  const held = ollama.hold();
  await product.start("I bake every Sunday. Why is my bread not rising?");
  await held.reached;
  await expect(product.question).toContainText(QUESTION);
  await expect(product.button("Cancel")).toBeVisible();
  const [asked, box] = [await product.question.innerText(), await product.question.boundingBox()];
  held.release();
  await expect(product.button("Cancel")).toBeHidden();
  await expect(product.question).toHaveText(asked, { useInnerText: true });
  expect((await product.question.boundingBox())?.y).toBeCloseTo(box?.y ?? 0, 0);
});

test("a trial that showed nothing either way leaves its suspect on the shortlist", async ({ page }) => {
  const why = await Why.toSuspects(page);
  await why.button("See the shortlist").click();
  await why.choose(FLOUR);
  await why.choose("I couldn’t tell");
  await expect(why.cause(FLOUR)).toContainText("Its trial showed nothing either way.");
  await expect(why.shortlist).not.toContainText("Ruled out");
});

test("a trial that was put off is listed, and comes back", async ({ page }) => {
  const why = await Why.toSuspects(page);
  await why.choose(FLOUR);
  await why.choose("I’ll try it and come back");
  await expect(why.question).not.toContainText(`“${FLOUR}”`);
  await expect(page.locator(".beside", { hasText: "You went to find out" })).toContainText(FLOUR);
  await why.button("I found out").click();
  await why.expectTrialOf(FLOUR);
});

test("how an answer or a trial was taken is changed on its receipt", async ({ page }) => {
  const panels = await Panels.on(page, LATE_ORDERS, "Explanations");
  const parts = panels.region("Explanations").getByRole("group", { name: "Slow suppliers" });
  await panels.choose("Yes");
  await expect(parts).toContainText("Fits");
  await panels.button("Make it a no").click();
  await expect(parts).toContainText("Weakened");

  await panels.press(parts, "Try this one");
  await panels.choose("No");
  await expect(parts).toBeHidden();
  await panels.receipts.filter({ hasText: "rules out" }).getByRole("button", { name: "Make it a yes" }).click();
  await expect(parts).toContainText("Its trial worked.");
});

test("a clue's bearing is corrected, and two causes are compared", async ({ page }) => {
  const panels = await Panels.on(page, LATE_ORDERS, "Explanations");
  const rivals = panels.region("Explanations");
  const staff = rivals.getByRole("group", { name: "too few staff" });
  await expect(staff.locator(".against")).toContainText("The rota is full");
  await expect(staff).toContainText("Weakened");
  await staff.getByText("Correct how the clues bear on it").click();
  const bearing = staff.getByLabel("“The rota is full” and “Far too few staff”");
  await bearing.focus();
  await bearing.selectOption("speaks for");
  await expect(staff.locator(".for")).toContainText("The rota is full");
  await expect(bearing).toBeFocused();
  await rivals.getByText("Compare two").click();
  await expect(rivals).toContainText("The first expects nothing, the second a yes.");
  await expectAccessible(page);

  await expect(staff.locator("mark")).toContainText("Far");
  await panels.press(staff, "That is what I meant");
  await expect(staff.locator("mark")).toHaveCount(0);
  await expect(panels.button("Cause found")).toHaveCount(0);
  await panels.press(staff, "I know this is it");
  await panels.press(rivals, "Cause found: Far too few staff");
  await expect(rivals.getByRole("heading", { name: "Cause found" })).toBeVisible();
});

test("on a phone, causes are added, ruled out, brought back and tried", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const why = await Why.toSuspects(page);
  await why.button("See the shortlist").click();
  await why.press(why.shortlist, "None of these");
  await expect(why.cause(FLOUR)).toBeHidden();
  await page.getByLabel("Another cause").fill("The yeast is");
  await why.expectStored("None of those");
  await page.reload();
  await why.tab("Explanations");
  await expect(page.getByLabel("Another cause")).toHaveValue("The yeast is");
  await why.enter("Another cause", "The yeast is old");
  await why.press(why.cause("The yeast is old"), "Rule it out");
  await why.shortlist.getByText("Ruled out (4)").click();
  await why.press(why.cause(FLOUR), "Bring back");
  await why.press(why.cause(FLOUR), "Try this one");
  await expect(why.question.getByRole("button", { name: "Yes", exact: true })).toBeInViewport();
  await why.choose("End here: not established");
  await expect(page.locator(".ending")).toContainText("Cause not established");
});
