import { expect, test } from "@playwright/test";
import { DEMOS, Demo } from "./pages/demo.js";
import { Product } from "./pages/product.js";
import { expectAccessible } from "./support/axe.js";

for (const name of DEMOS) {
  test(`the ${name} demo plays both ways with the network off, and can be taken over`, async ({ page, context }) => {
    const product = await Product.guided(page);
    const demo = new Demo(page);
    await demo.open(name);
    await context.setOffline(true);
    const opening = await product.region("Conversation").innerText();
    await expect(product.answer).toBeHidden();

    expect(await demo.playToEnd()).toBeGreaterThan(1);
    expect(await product.region("Conversation").innerText()).not.toBe(opening);
    await expectAccessible(page);
    await demo.bar.getByRole("slider").fill("0");
    await expect(product.region("Conversation")).toHaveText(opening, { useInnerText: true });
    expect(await product.stored()).toEqual([]);

    await demo.takeOver();
    await product.send("My sister has done this before.", "A fact");
    await expect(product.understanding).toContainText("My sister has done this before.");
    await product.expectStored("My sister");
  });

  test(`the brief of the ${name} demo prints on two pages or fewer`, async ({ page, context }) => {
    const product = await Product.guided(page);
    const demo = new Demo(page);
    await demo.open(name);
    await demo.playToEnd();
    await demo.takeOver();
    const brief = await context.newPage();
    await brief.setContent(await product.export("Brief as HTML"));
    await expect(brief.locator(".verdict")).toContainText(/Decided|Cause found/);
    for (const format of ["A4", "Letter"]) {
      const pages = (await brief.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g);
      expect(pages?.length).toBeLessThanOrEqual(2);
    }
  });
}

test("a demo that does not exist leads to the first screen, and says so", async ({ page }) => {
  const product = await Product.guided(page, "./#demo=none");
  await expect(product.alert("could not be loaded")).toBeVisible();
  await expect(product.situation).toBeVisible();
});
