// Files and links, in and out.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { test } from "./mock-ollama.js";
import { manyOptions, Panels } from "./pages/panels.js";
import { OPENING, Product } from "./pages/product.js";

const FIXTURE = readFileSync("fixtures/product-launch.json", "utf8");
const STATEMENT: string = JSON.parse(FIXTURE).situationGraph.centralStatement;

test("an export goes on in a fresh profile, with the same graph and history", async ({ page, browser, baseURL }) => {
  const here = await Product.guided(page);
  await here.begin();
  await here.send("Until June.");
  const file = await here.export();

  const there = await Product.guided(await (await browser.newContext()).newPage(), baseURL);
  await there.import(file);
  await expect(there.said).toHaveText([OPENING, "Until June."]);
  await expect(there.receipts).toHaveText(await here.receipts.allTextContents());
  expect(await there.export("Graph as DOT")).toBe(await here.export("Graph as DOT"));
  await there.send("The flue is blocked.", "A fact");
  await expect(there.understanding).toContainText("The flue is blocked.");
  await there.page.context().close();
});

test("a file passes from the page to the command line and back", async ({ page }, info) => {
  // The first run may have to build the command.
  test.setTimeout(600_000);
  const product = await Product.guided(page);
  await product.begin();
  await product.send("The flue is blocked.", "A fact");
  const [out, back] = [info.outputPath("out.json"), info.outputPath("back.json")];
  writeFileSync(out, await product.export());
  execFileSync("cargo", ["run", "--quiet", "--package", "confidence-cli", "--", "undo", out, "-o", back]);
  await product.import(readFileSync(back));
  await expect(product.said).toHaveText([OPENING]);
  await product.button("Redo").click();
  await expect(product.understanding).toContainText("The flue is blocked.");
});

test("what was taken back is in the backup, and not in the file for sharing", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.send("My neighbour tampered with it.", "A guess");
  await product.button("Take back").last().click();
  expect(await product.export()).not.toContain("tampered");
  expect(await product.export("Full backup")).toContain("tampered");
});

const EXPORTS = [
  "file for sharing",
  "Brief as HTML",
  "Brief as Markdown",
  "Graph as SVG",
  "Graph as DOT",
  "Evidence as CSV",
];

/** Every export with its file's name, and what the link holds. */
async function everything(product: Product): Promise<string> {
  const all: string[] = [];
  product.page.on("download", (download) => all.push(download.suggestedFilename()));
  for (const name of EXPORTS) all.push(await product.export(name));
  await product.button("Export").click();
  await product.button("Make a link").click();
  const link = await product.page.getByRole("dialog").getByLabel("Link").inputValue();
  all.push(inflateSync(Buffer.from(link.split("#investigation=")[1] ?? "", "base64url")).toString());
  await product.page.keyboard.press("Escape");
  return all.join("\n");
}

test("a figure that was taken back is not shared with the answer that held it", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.send("I earn £71,500 a year");
  await product.correct(/(Figure|Noted).*71,500/, "Take back");
  expect(await everything(product)).not.toMatch(/71,?500/);
  expect(await product.export("Full backup")).toContain("71,500");
});

test("an amount that was edited out and taken back is in no file, and not on the timeline", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.send("I owe the taxman £18,250", "A fact");
  await product.edit("18,250", "I owe about £100");
  await page.locator(".answer", { hasText: "taxman" }).getByRole("button", { name: "Take back" }).click();
  expect(await everything(product)).not.toMatch(/18,?250|taxman/);

  const before = page.url();
  await product.import(await product.export());
  await expect(page).not.toHaveURL(before);
  await product.button("Timeline").click();
  await page.getByRole("button", { name: "Back", exact: true }).click();
  await expect(page.getByRole("group", { name: "Timeline" })).toContainText("After 2 of 3");
  await expect(product.said).toHaveText([OPENING, "[taken back]"]);
  await expect(page.locator("body")).not.toContainText(/18,?250|taxman/);
});

test("no file is named after a sentence that was taken back", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin("Priya keeps missing shifts. The rota is in chaos.");
  await product.correct(/Noted.*Priya/, "Take back");
  expect(await everything(product)).not.toMatch(/priya/i);
  const download = page.waitForEvent("download");
  await product.export("Full backup");
  expect((await download).suggestedFilename()).toBe("the-rota-is-in-chaos.backup.json");
});

test("an old wording is shared only if the box is ticked", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.send("The engineer is off with depression", "A fact");
  await product.edit("depression", "The engineer is off sick");
  expect(await everything(product)).not.toMatch(/depression|Earlier:/);

  await product.button("Export").click();
  await expect(page.getByRole("dialog")).toContainText("wording before you edited it");
  await page.getByRole("checkbox", { name: "old wordings" }).check();
  await expect(page.getByRole("dialog")).not.toContainText("wording before you edited it");
  const brief = await product.download(product.button("Brief as Markdown"));
  expect(brief).toContain("Earlier: The engineer is off with depression");
});

test("taking back an unrelated remark leaves the reasons for a decision in the brief", async ({ page }) => {
  const panels = await Panels.on(page, manyOptions(2), "Decision");
  await panels.send("My sister visits once a year", "A fact");
  await panels.button("Choose").first().click();
  const reasons = (brief: string) => brief.split("## ").find((section) => section.startsWith("Where it stands"));
  const before = reasons(await panels.export("Brief as Markdown"));
  expect(before).toMatch(/Decided.*£\d/s);
  await page.locator(".answer", { hasText: "sister" }).getByRole("button", { name: "Take back" }).click();
  const after = await panels.export("Brief as Markdown");
  expect(after).not.toContain("sister");
  expect(reasons(after)).toContain(before?.trim());
});

test("a link opens as a new investigation, and calls no model", async ({ page, context, ollama }) => {
  const product = await Product.scripted(page);
  await product.import(FIXTURE);
  await product.button("Export").click();
  await product.button("Make a link").click();
  const opened = await Product.scripted(await context.newPage(), await page.getByLabel("Link").inputValue());
  await expect(opened.region("Conversation")).toContainText(STATEMENT);
  await opened.page.reload();
  await opened.goHome();
  await expect(opened.saved).toHaveCount(2);
  expect(ollama.calls).toEqual([]);
});

test("a file can be picked, dropped or pasted, and replaces nothing", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  const arrives = async (deliver: () => Promise<unknown>) => {
    const before = page.url();
    await deliver();
    await expect(page).not.toHaveURL(before);
    await expect(product.region("Conversation")).toContainText(STATEMENT);
  };
  await arrives(() => product.import(Buffer.from(`\ufeff${FIXTURE}`, "utf16le")));
  await arrives(() =>
    page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, FIXTURE),
  );
  await arrives(() =>
    page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, FIXTURE),
  );
  await product.goHome();
  await expect(product.saved).toHaveCount(4);
});

test("a bad file is refused with its cause, and the open investigation stays", async ({ page }) => {
  const product = await Product.guided(page);
  await product.begin();
  await product.import(FIXTURE.slice(0, 300));
  await expect(product.alert("cut off")).toBeVisible();
  await expect(product.said).toHaveText([OPENING]);
});

test("markup, quotes and formulas stay text in the page and in every export", async ({ page }) => {
  const label = `=1+1 <img src=x onerror="document.title='run'"> & <b>bold</b>`;
  const product = await Product.guided(page);
  await product.begin();
  await product.send(label, "A fact");
  await expect(product.understanding).toContainText(label);
  await product.understanding.getByRole("link", { name: "bold" }).click();
  await expect(product.region("Selected item")).toContainText(label);
  await expect(page.locator("img")).toHaveCount(0);

  for (const [name, type] of [
    ["Brief as HTML", "text/html"],
    ["Graph as SVG", "image/svg+xml"],
  ] as const) {
    const parsed = await page.evaluate(
      ([text, type]) => {
        const parsed = new DOMParser().parseFromString(text, type);
        return { faults: parsed.querySelectorAll("img, parsererror").length, text: parsed.documentElement.textContent };
      },
      [await product.export(name), type] as const,
    );
    expect(parsed).toEqual({ faults: 0, text: expect.stringContaining("<img") });
  }
  const markdown = await product.export("Brief as Markdown");
  expect(markdown).toContain("onerror");
  expect(markdown).not.toMatch(/(?<!\\)<img/);
  const csv = await product.export("Evidence as CSV");
  expect(csv).toContain("=1+1");
  expect(csv).not.toMatch(/(^|,)"?=/m);
  expect(await product.export("Graph as DOT")).not.toContain('onerror="');
  expect(await product.export()).toContain(JSON.stringify(label));
});
