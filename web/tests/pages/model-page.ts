import { expect, type Locator, type Page } from "@playwright/test";
import { CAUSES } from "../mock-ollama.js";
import { Product, QUESTION } from "./product.js";

export const WHY = "Why is our bread not rising? We changed the recipe last month.";

/** The model's status, settings and help, and a turn as far as the model is concerned. */
export class ModelPage {
  readonly status: Locator;
  readonly settings: Locator;
  readonly help: Locator;
  readonly retry: Locator;

  constructor(readonly page: Page) {
    this.status = page.getByRole("button", { name: /^Model settings:/ });
    this.settings = page.getByRole("dialog", { name: "Model settings" });
    this.help = page.locator(".connection-help");
    this.retry = page.getByRole("button", { name: "Retry" });
  }

  async expectAdviser(name: string): Promise<void> {
    await expect(this.status).toHaveAccessibleName(`Model settings: ${name}`, { timeout: 30_000 });
  }

  async openHelp(headline: string): Promise<void> {
    await this.help.getByText(headline).click();
  }

  button(name: string): Locator {
    return this.settings.getByRole("button", { name });
  }

  choice(name: string): Locator {
    return this.settings.getByRole("radio", { name });
  }

  async connectTo(address: string): Promise<void> {
    await this.settings.getByLabel("Server address").fill(address);
    await this.button("Connect").click();
  }

  /** Begins a search for a cause, for which the adviser is at once asked for ideas. */
  async start(): Promise<void> {
    // A reader that arrived later would set the work going again, and so repeat a call.
    const product = new Product(this.page);
    await product.expectReader();
    await product.start(WHY);
    const wording = product.question.locator(".wording");
    await expect(wording).toBeVisible();
    // How well the reader tells a why from a choice is not under test here.
    const asWhy = product.question.getByRole("button", { name: /^(Find the cause|This is a why)/ });
    if (await asWhy.isVisible()) await asWhy.click();
    await expect(wording).toContainText(QUESTION.replace("What ", ""));
  }

  /** The cause is named with two ways on, and the words and the question are still there. */
  async expectFailure(message: string | RegExp): Promise<void> {
    await expect(this.page.getByRole("alert").filter({ hasText: message })).toBeVisible();
    await expect(this.page.locator(".said").first()).toHaveText(WHY);
    await expect(new Product(this.page).question.locator(".wording")).toBeVisible();
    for (const name of ["Retry", "Choose another model"]) {
      await expect(this.page.getByRole("button", { name })).toBeVisible();
    }
  }

  /** The adviser's work is over, and nothing failed. */
  async expectDone(timeout = 30_000): Promise<void> {
    await expect(this.page.getByRole("button", { name: "Cancel" })).toBeHidden({ timeout });
    await expect(this.retry).toBeHidden();
  }

  /** The scripted server's ideas are on the shortlist. */
  async expectIdeas(): Promise<void> {
    await this.page.getByRole("button", { name: "See the shortlist" }).click();
    await expect(this.page.getByRole("region", { name: "Explanations" })).toContainText(CAUSES[0]);
    await this.expectDone();
  }
}
