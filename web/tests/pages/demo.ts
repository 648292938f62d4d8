// A demo, from the first screen to its last turn.

import { expect, type Locator, type Page } from "@playwright/test";

export const DEMOS = ["relocation", "product-launch", "late-orders", "household"];

export class Demo {
  constructor(readonly page: Page) {}

  get bar(): Locator {
    return this.page.getByRole("group", { name: "Demo" });
  }

  /** Call it on the first screen. */
  async open(name: string): Promise<void> {
    await this.page.locator(`a[href="#demo=${name}"]`).click();
    await expect(this.bar).toContainText("This is a recording");
  }

  /** Returns how many turns there were. */
  async playToEnd(): Promise<number> {
    const turns = Number(await this.bar.getByRole("slider").getAttribute("max")) + 1;
    for (let turn = 2; turn <= turns; turn++) {
      await this.bar.getByRole("button", { name: "Forward" }).click();
      await expect(this.bar).toContainText(`Turn ${turn} of ${turns}`);
    }
    return turns;
  }

  async takeOver(): Promise<void> {
    await this.bar.getByRole("button", { name: "Take over" }).click();
    await expect(this.bar).toBeHidden();
  }
}
