// Escape, Find and printing.

import { expect, test } from "@playwright/test";
import { GraphPage, VAN } from "./pages/graph.js";
import { Product } from "./pages/product.js";
import { inWorkshop } from "./pages/workshop.js";

test("Escape closes a dialog, then a form, then the details, and the keyboard goes back", async ({ page }) => {
  const product = await inWorkshop(Product.guided(page));
  const [link, details] = [product.question.getByRole("link"), product.region("Selected item")];
  await link.press("Enter");
  await product.button("Edit").click();
  await page.getByLabel("Your correction").press("Escape");
  await expect(page.getByLabel("Your correction")).toBeHidden();
  await expect(details).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(details).toBeHidden();
  await expect(link).toBeFocused();

  await link.click();
  await product.button("Export").click();
  await page.getByRole("dialog").press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(details).toBeVisible();
  await new GraphPage(page).drawing.press("Escape");
  await expect(details).toBeHidden();
});

test("Escape gives up Revise and Rename", async ({ page }) => {
  const product = await inWorkshop(Product.guided(page));
  await product.send("The door is narrow.", "A fact");
  await product.button("Revise").last().click();
  await page.getByLabel("Revised wording").press("Escape");
  await expect(page.getByLabel("Revised wording")).toBeHidden();

  await product.goHome();
  const name = page.getByRole("textbox", { name: "Name" });
  await product.button("Rename").click();
  await name.fill("Something else");
  await name.press("Escape");
  await expect(name).toBeHidden();
  await product.button("Rename").click();
  await expect(name).toHaveValue(/workshop/);
});

test("Find and Search pay no heed to accents", async ({ page }) => {
  const [graph, product] = [new GraphPage(page), new Product(page)];
  await graph.open(VAN);
  for (const [typed, id] of [
    ["cafe", "missed"],
    ["CAFE\u0301", "missed"],
    ["châssis", "rust"],
  ] as const) {
    await graph.region.getByRole("searchbox").fill(typed);
    await expect(graph.drawing.locator(".found")).toHaveAttribute("data-node", id);
  }
  await product.goHome();
  await page.getByRole("searchbox").fill("cafes");
  await expect(product.saved).toHaveCount(0);
  await page.getByRole("searchbox").fill("cafe");
  await expect(product.saved).toHaveCount(1);
});

for (const width of [1440, 390]) {
  test(`Find is a few keys from the text box, ${width} wide`, async ({ page }) => {
    await page.setViewportSize({ width, height: 850 });
    const product = await inWorkshop(Product.guided(page));
    const find = page.getByRole("searchbox", { name: "Find in the graph" });
    await expect(product.answer).toBeFocused();
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await expect(find).toBeFocused();
    await product.tab("Inspector");
    await page.keyboard.press("Control+k");
    await expect(find).toBeFocused();
  });

  test(`printing gives the whole conversation and the understanding, ${width} wide`, async ({ page }) => {
    await page.setViewportSize({ width, height: 850 });
    const product = await inWorkshop(Product.guided(page));
    const facts = Array.from({ length: 14 }, (_, place) => `Shelf ${place + 1} is sound.`);
    for (const fact of facts) await product.send(fact, "A fact");
    await expect(product.button("Show earlier steps")).toBeVisible();
    const sheets = (await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g);
    expect(sheets?.length).toBeGreaterThan(1);

    await page.emulateMedia({ media: "print" });
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await expect(product.said).toContainText(facts);
    await expect(product.understanding).toBeVisible();
    await expect(product.answer).toBeHidden();
    const cutOff = await page.locator("body, body *").evaluateAll((all) =>
      all
        .filter((it) => getComputedStyle(it).overflowY !== "visible" && !it.matches(".unseen"))
        .filter((it) => it.scrollHeight > it.clientHeight + 1)
        .map((it) => it.className),
    );
    expect(cutOff).toEqual([]);
  });
}
