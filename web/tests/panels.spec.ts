import { expect, test } from "@playwright/test";
import { LATE_ORDERS, Panels, relocation } from "./pages/panels.js";
import { expectAccessible } from "./support/axe.js";

test("a value can be tried without storing it, and a choice against the leaning recorded", async ({ page }) => {
  const panels = await Panels.on(page, relocation(), "Decision");
  const decision = panels.region("Decision");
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

test("a rate is asked for, a figure is reassigned, and no figures is not free", async ({ page }) => {
  const panels = await Panels.on(page, relocation("EUR"), "Decision");
  const decision = panels.region("Decision");
  await panels.enter("is how much in", "1.2");
  await expect(decision).toContainText("lean towards “Relocate”");
  const figure = decision.getByLabel("€2,000,000 a year is");
  await figure.focus();
  await figure.selectOption("already spent");
  await expect(figure).toBeFocused();
  await expect(decision).toContainText("No figures: unknown, not free.");
  await panels.press(decision, "It costs nothing extra");
  await expect(decision).toContainText("lean towards “Stay in London”");
  await panels.enter("Another option", "Work remotely");
  await expect(decision.getByRole("group", { name: "Work remotely" })).toBeVisible();
});

test("a long list of figures is folded, and stays open while one in it is corrected", async ({ page }) => {
  const panels = await Panels.on(page, relocation("GBP", 5), "Decision");
  const option = panels.region("Decision").getByRole("group", { name: "Relocate" });
  const last = option.getByLabel("£5 is");
  await expect(last).toBeHidden();
  await option.getByText("3 more").click();
  await last.focus();
  await last.selectOption("a gain of “Relocate”");
  await expect(option).toContainText("£600,005");
  await expect(last).toBeFocused();
});

test("correcting a cell brings back what it ruled out", async ({ page }) => {
  const panels = await Panels.on(page, LATE_ORDERS, "Explanations");
  const rivals = panels.region("Explanations");
  const staff = rivals.getByRole("group", { name: "too few staff" });
  await expect(staff).toContainText("That hangs on this one item.");
  await expect(staff.locator("mark")).toContainText("Far");
  await expect(rivals.getByRole("row", { name: "It began in March" })).toContainText("Separates nothing");
  await expect(rivals).toContainText("The first expects nothing, the second a yes.");
  await expectAccessible(page);
  await rivals.getByLabel("“The rota is full” and “Far too few staff”").selectOption("fits");
  await expect(staff).toContainText("still standing");
  await panels.press(staff, "That is what I meant");
  await expect(staff.locator("mark")).toHaveCount(0);
  await panels.press(rivals, "Cause found: Far too few staff");
  await expect(rivals.getByRole("heading", { name: "Cause found" })).toBeVisible();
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
