import { expect, type Locator, type Page } from "@playwright/test";
import { Product } from "./product.js";
import { inWorkshop } from "./workshop.js";

/** Words that only a model, or the person, can read. */
export const ANSWER = "The café’s boiler failed, and a repair would cost £900.";

/** The model's status, settings and help, and a turn as far as the model is concerned. */
export class ModelPage {
  readonly status: Locator;
  readonly settings: Locator;
  readonly help: Locator;
  readonly retry: Locator;
  /** The receipt of an answer that was filed. */
  readonly receipt: Locator;

  constructor(readonly page: Page) {
    this.status = page.getByRole("button", { name: /^Model settings:/ });
    this.settings = page.getByRole("dialog", { name: "Model settings" });
    this.help = page.locator(".connection-help");
    this.retry = page.getByRole("button", { name: "Retry" });
    this.receipt = page.locator(".answer ~ .receipt li").first();
  }

  async expectReader(name: string): Promise<void> {
    await expect(this.status).toHaveAccessibleName(`Model settings: ${name}`, { timeout: 30_000 });
  }

  async openHelp(headline: string): Promise<void> {
    await this.help.getByText(headline).click();
  }

  button(name: string): Locator {
    return this.settings.getByRole("button", { name });
  }

  reader(name: string): Locator {
    return this.settings.getByRole("radio", { name });
  }

  async connectTo(address: string): Promise<void> {
    await this.settings.getByLabel("Server address").fill(address);
    await this.button("Connect").click();
  }

  /** Opens an investigation, which calls no model, and types an answer. */
  async type(): Promise<void> {
    const product = await inWorkshop(Promise.resolve(new Product(this.page)));
    await product.answer.fill(ANSWER);
  }

  async send(): Promise<void> {
    await this.page.getByRole("button", { name: "Send", exact: true }).click();
  }

  async start(): Promise<void> {
    await this.type();
    await this.send();
  }

  /** The words are still there, unread, with the cause and all three ways to go on. */
  async expectFailure(message: string | RegExp): Promise<void> {
    await expect(this.page.getByRole("alert").filter({ hasText: message })).toBeVisible();
    await expect(this.page.locator(".said")).toHaveText(ANSWER);
    for (const name of ["Retry", "Choose another model", "File it myself"]) {
      await expect(this.page.getByRole("button", { name })).toBeVisible();
    }
  }

  async expectFiled(timeout = 30_000): Promise<void> {
    const question = this.page.getByRole("region", { name: "Next question" }).locator(".wording");
    await expect(question.or(this.retry).first()).toBeVisible({ timeout });
    await expect(this.page.getByText("have not been read yet")).toBeHidden();
    await expect(this.receipt).toBeVisible();
  }
}
