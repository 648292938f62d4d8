import { expect, test } from "@playwright/test";
import { Panels, relocation } from "./pages/panels.js";
import { expectAccessible } from "./support/axe.js";

test("a value can be tried without storing it, and a choice against the leaning recorded", async ({ page }) => {
  const panels = await Panels.on(page, relocation(), "Decision");
  const decision = panels.region("Decision");
  await panels.completeRelocation();
  await expect(decision.getByRole("img", { name: "pays for itself in 3.6 months" })).toBeVisible();
  await expect(decision).toContainText("The leaning goes if this is over £2,000,000, 233% more.");
  await decision.getByText("The same as a table").click();
  await expect(decision.getByRole("row", { name: "1 year" })).toContainText("costs £2,000,000");

  const before = await panels.stored();
  await panels.enter("Instead of £600,000", "£30m");
  await expect(decision.getByRole("status")).toContainText("lean towards “Stay in London”");
  expect(await panels.stored()).toEqual(before);
  await expectAccessible(page);

  await panels.press(decision, "Choose “Stay in London”");
  await expect(decision).toContainText("The figures leaned towards “Relocate”.");
  await panels.press(decision.getByRole("group", { name: "Stay in London" }), "Drop");
  await expect(decision).toContainText("has changed since");
  await panels.press(decision, "Reopen");
  await expect(decision).toContainText("Your choice");
});

test("a fact is reworded, linked and taken back, and the inspector shows how", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const panels = await Panels.on(page, relocation(), "Decision");
  const { details } = panels;
  await panels.region("Decision").getByRole("link", { name: "London rents are higher" }).click();
  await expect(details).toContainText("Figure · known · raised by you");
  await panels.press(details, "Edit");
  await details.getByLabel("Your correction").fill("Rent is <b>£1m a year</b> more");
  await panels.press(details, "Save");
  await expect(details.locator(".quotation mark")).toHaveText("Rent is <b>£1m a year</b> more");
  await panels.press(details, "Add a link");
  await details.getByLabel("This one").selectOption("rules out “Stay in London”");
  await expectAccessible(page);
  await panels.press(details, "Link them");
  await expect(panels.region("Decision")).toContainText("“Relocate” is the only option left.");
  await panels.press(details, "Take back");
  await expect(details).toBeHidden();

  await panels.tab("Inspector");
  const inspector = panels.region("Inspector");
  await inspector.getByText("2. Rent is").click();
  await inspector.getByText("Proposal", { exact: true }).click();
  await expect(inspector).toContainText("mutationIntent");
  await expectAccessible(page);
});
