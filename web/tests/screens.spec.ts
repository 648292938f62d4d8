// Every screen passes axe-core and fits its window: light and dark, wide and on a phone.

import { expect, type Page } from "@playwright/test";
import { load } from "../../bench/api.mjs";
import { generate } from "../../bench/generate.mjs";
import { failWith, test } from "./mock-ollama.js";
import { Demo } from "./pages/demo.js";
import { Boiler, FLOUR, Why } from "./pages/inquiries.js";
import { LATE_ORDERS, Panels, relocation } from "./pages/panels.js";
import { Product } from "./pages/product.js";
import { expectAccessible } from "./support/axe.js";

/** Set SCREENSHOTS to a folder to keep a picture of each screen. */
async function check(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS;
  for (const colorScheme of folder ? (["light", "dark"] as const) : []) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.screenshot({ path: `${folder}/${name}-${page.viewportSize()?.width}-${colorScheme}.png` });
  }
  await expectAccessible(page);
  const tooWide = (all: Element[]) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.className);
  expect(await page.locator("html, dialog, .home, .transcript, .understanding, .panel").evaluateAll(tooWide)).toEqual(
    [],
  );
}

for (const viewport of [
  { width: 1440, height: 900 },
  { width: 390, height: 844 },
]) {
  test.describe(`at ${viewport.width} pixels`, () => {
    test.use({ viewport });

    test("the screens of an investigation with no model", async ({ page }) => {
      test.slow();
      const product = await Product.guided(page);
      await product.button("Try an example").click();
      await product.button("Start").click();
      await expect(product.question).toBeInViewport({ ratio: 1 });
      await check(page, "question");
      await product.choose(/^Choose between/);
      await product.send("The flue may go next. A new one costs £250.", "Something unasked");
      await check(page, "filing");
      await product.file();
      await product.choose("For “Repair it”");
      await expect(product.question).toBeInViewport({ ratio: 1 });
      await check(page, "placing");
      if (viewport.width < 800) {
        await product.tab("Understanding");
        await check(page, "understanding");
      }
      await product.tab("Decision");
      await product.button("Choose “Repair").click();
      if (viewport.width < 800) await product.tab("Conversation");
      await product.button("Timeline").click();
      await check(page, "ending");
      await product.button("Export").click();
      await product.button("Make a link").click();
      await expect(page.getByRole("textbox", { name: "Link" })).toBeInViewport({ ratio: 1 });
      await check(page, "export");
      await page.keyboard.press("Escape");
      await product.goHome();
      await check(page, "first");
    });

    test("the screens of a why", async ({ page }) => {
      const why = await Why.toSuspects(page);
      await check(page, "suspects");
      await why.choose(FLOUR);
      await check(page, "trial");
      await why.tab("Explanations");
      await check(page, "shortlist");
    });

    test("the worksheet", async ({ page }) => {
      const boiler = await Boiler.toOptions(page);
      await boiler.tellTheRest({ priority: "No builders in the house" });
      await check(page, "trade");
      await boiler.tab("Decision");
      await check(page, "worksheet");
      await boiler.enter("Another option", "Fit a heat pump");
      await boiler.type("Up front", "Fit a heat pump", "£11,000, and £400 for the survey");
      await check(page, "three-options");
      await boiler.worksheet.getByRole("heading", { name: "Your choice" }).scrollIntoViewIfNeeded();
      await check(page, "terms");
    });

    test("the panels of a choice", async ({ page }) => {
      const panels = await Panels.on(page, relocation(), "Decision");
      await panels.completeRelocation();
      await check(page, "decision");
      await panels.region("Decision").getByRole("link", { name: "London rents are higher" }).click();
      await check(page, "selected");
    });

    test("the panels of a cause", async ({ page }) => {
      const panels = await Panels.on(page, LATE_ORDERS, "Explanations");
      await check(page, "explanations");
      await panels.tab("Inspector");
      await check(page, "inspector");
    });

    for (const size of [10, 200]) {
      test(`every tab, with ${size} nodes`, async ({ page }) => {
        test.slow();
        const product = await Product.guided(page);
        await product.import(generate((await load()).Investigation, size).text);
        await expect(product.question).toBeVisible();
        for (const name of await page.getByRole("tab").allInnerTexts()) {
          await product.tab(name);
          await check(page, `${size}-${name.toLowerCase()}`);
        }
        await product.tab("Graph");
        await product.button("Outline").click();
        await check(page, `${size}-outline`);
      });
    }

    test("the first screen, the model settings and a demo", async ({ page, ollama }) => {
      const product = await Product.scripted(page);
      await product.button("Model settings").click();
      await check(page, "settings");
      await ollama.stop();
      await page.reload();
      await page.getByText("How to connect").click();
      await check(page, "help");
      const demo = new Demo(page);
      await demo.open("relocation");
      await demo.playToEnd();
      await check(page, "demo");
    });

    test("the screens of waiting and failure", async ({ page, ollama }) => {
      const product = await Product.scripted(page);
      ollama.hold();
      await product.start();
      await expect(product.button("Cancel")).toBeVisible();
      await check(page, "thinking");
      await product.send("It is ten years old.", "Something unasked");
      await expect(product.question.getByRole("progressbar")).toBeVisible();
      await check(page, "waiting");
      await product.button("Cancel").click();
      ollama.chat = failWith(503, "busy");
      await product.button("Retry").click();
      await expect(page.locator(".stopped.failed")).toBeVisible();
      await check(page, "failure");
    });
  });
}
