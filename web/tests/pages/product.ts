// The page as a person uses it: the first screen, the conversation and what stands beside it.

import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import { withReader } from "../support/setup.js";

export const OPENING = "Our boiler broke down on Monday. The engineer quoted £900. Is it still under warranty?";
/** The first question after any opening. */
export const AIM = "find the cause of something, or to make a choice?";
/** The first question of a search for a cause. */
export const QUESTION = "What changed around the time it started?";

export class Product {
  constructor(readonly page: Page) {}

  /** Opens the page with no model. It then looks for no model server either. */
  static async guided(page: Page, address = "./"): Promise<Product> {
    await page.addInitScript(() => localStorage.setItem("confidence.model", '{"guided":true}'));
    await page.goto(address);
    return new Product(page);
  }

  /** The same with the reader, once that has loaded. */
  static async reading(page: Page): Promise<Product> {
    const product = await Product.guided(page, withReader());
    await product.expectReader();
    return product;
  }

  /** On the first screen, waits until the reader has loaded. */
  async expectReader(): Promise<void> {
    await expect(this.page.locator("[data-reader=ready]")).toBeAttached({ timeout: 60_000 });
  }

  /** Opens a page that has been pointed at the mock server, and waits until that is found. */
  static async scripted(page: Page, address = "./"): Promise<Product> {
    await page.goto(address);
    const product = new Product(page);
    await expect(product.button("Model settings: scripted")).toBeVisible();
    return product;
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name });
  }

  region(name: string): Locator {
    return this.page.getByRole("region", { name });
  }

  get situation(): Locator {
    return this.page.getByRole("textbox", { name: "Describe your situation" });
  }

  get answer(): Locator {
    return this.page.getByRole("textbox", { name: "Your answer" });
  }

  get question(): Locator {
    return this.region("Next question");
  }

  get understanding(): Locator {
    return this.region("Current Understanding");
  }

  /** What the person has said, oldest first. */
  get said(): Locator {
    return this.page.locator(".said");
  }

  get receipts(): Locator {
    return this.page.locator(".receipt li");
  }

  /** The links to the saved investigations, on the first screen. */
  get saved(): Locator {
    return this.region("Your investigations").getByRole("link");
  }

  alert(text: string | RegExp): Locator {
    return this.page.getByRole("alert").filter({ hasText: text });
  }

  async start(text = OPENING): Promise<void> {
    await this.situation.fill(text);
    await this.button("Start").click();
    await expect(this.page).toHaveURL(/#open=/);
  }

  /** Starts a search for a cause. */
  async begin(text = OPENING): Promise<void> {
    await this.start(text);
    await this.choose("Find the cause");
  }

  /** Presses one of the next question's buttons. */
  async choose(name: string | RegExp): Promise<void> {
    await this.question.getByRole("button", { name, exact: true }).click();
  }

  /** Presses `key` until `target` has the keyboard. */
  async reach(target: Locator, key = "Tab"): Promise<void> {
    await expect(target).toBeVisible();
    for (let presses = 0; presses < 30; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await this.page.keyboard.press(key);
    }
    await expect(target).toBeFocused();
  }

  async send(text: string, as = "An answer"): Promise<void> {
    await this.page.getByLabel("This is", { exact: true }).selectOption(as);
    await this.answer.fill(text);
    await this.page.getByRole("button", { name: "Send", exact: true }).click();
  }

  /** In the filing form, says what the clause that holds `words` is. */
  async sort(words: string, as: string): Promise<void> {
    const part = this.page.locator(".parts > li", { has: this.page.locator("q", { hasText: words }) });
    await part.getByLabel("What this part is").selectOption(as);
  }

  async file(how = "File it"): Promise<void> {
    await this.page.getByRole("button", { name: how, exact: true }).click();
    await expect(this.page.getByRole("group", { name: "File your words" })).toBeHidden();
  }

  /** Selects the item of the last line of a receipt that matches, and presses one of its buttons. */
  async correct(line: string | RegExp, button: string | RegExp): Promise<void> {
    await this.receipts.filter({ hasText: line }).last().getByRole("link").click();
    await this.region("Selected item").getByRole("button", { name: button, exact: true }).click();
  }

  async edit(line: string | RegExp, text: string): Promise<void> {
    await this.correct(line, /^Edit/);
    await this.saveCorrection(text);
  }

  async saveCorrection(text: string): Promise<void> {
    await this.page.getByLabel("Your correction").fill(text);
    await this.region("Selected item").getByRole("button", { name: "Save", exact: true }).click();
  }

  /** Revises the last answer that holds `words`. */
  async revise(words: string | RegExp, text: string): Promise<void> {
    const answer = this.page.locator(".answer", { has: this.said.filter({ hasText: words }) }).last();
    await answer.getByRole("button", { name: "Revise" }).click();
    await this.page.getByLabel("Revised wording").fill(text);
    await this.button("Use this instead").click();
  }

  async goHome(): Promise<void> {
    await this.page.getByRole("link", { name: "Confidence Engine" }).click();
    await expect(this.page.getByText("Or watch a recorded one")).toBeVisible();
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  async import(content: string | Buffer): Promise<void> {
    const file = { name: "shared.json", mimeType: "application/json", buffer: Buffer.from(content) };
    await this.page.getByLabel("Import").setInputFiles(file);
  }

  /** The text of the file that `click` saves. */
  async download(click: Locator): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), click.click()]);
    return readFile(await download.path(), "utf8");
  }

  async export(as = "file for sharing"): Promise<string> {
    await this.button("Export").click();
    return this.download(this.button(as));
  }

  /** Every log entry in IndexedDB, as stored. */
  stored(): Promise<string[]> {
    return this.page.evaluate(
      () =>
        new Promise<string[]>((resolve) => {
          const opening = indexedDB.open("confidence-engine");
          opening.onsuccess = () => {
            const reading = opening.result.transaction("entries").objectStore("entries").getAll();
            reading.onsuccess = () => resolve(reading.result);
            opening.result.close();
          };
        }),
    );
  }

  async expectStored(words: string): Promise<void> {
    await expect.poll(async () => (await this.stored()).join()).toContain(words);
  }
}
