import { expect, type Locator, type Page } from "@playwright/test";

export const OPENING = "The café’s boiler failed, and a repair would cost £900.";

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
    this.receipt = page.locator(".receipt li").first();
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

  async start(): Promise<void> {
    await this.page.getByRole("textbox", { name: "Describe your situation" }).fill(OPENING);
    await this.page.getByRole("button", { name: "Start", exact: true }).click();
  }

  /** The words are still there, unread, with the cause and all three ways to go on. */
  async expectFailure(message: string | RegExp): Promise<void> {
    await expect(this.page.getByRole("alert").filter({ hasText: message })).toBeVisible();
    await expect(this.page.locator(".said")).toHaveText(OPENING);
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
