// A why and a choice, each played from its opening with no model.

import { expect, type Locator, type Page } from "@playwright/test";
import { Panels } from "./panels.js";
import { Product } from "./product.js";

export const FLOUR = "We switched to a new flour supplier last month";
export const COLD = "The kitchen has been colder";

export class Why extends Panels {
  /** Answers the open questions, and stops where the suspects are offered. */
  static async toSuspects(page: Page): Promise<Why> {
    await Product.guided(page);
    const why = new Why(page);
    await why.begin("Why is our bread not rising?");
    await why.send(`${FLOUR}. ${COLD}.`);
    await why.send("It happens with every loaf. It never happens with the rolls.");
    for (let left = 4; left > 0; left--) await why.choose("Nothing that I know of");
    await expect(why.question).toContainText("most worth testing");
    return why;
  }

  async expectTrialOf(cause: string): Promise<void> {
    await expect(this.question).toContainText(`“${cause}”`);
    await expect(this.question.getByRole("button", { name: /^(Yes|No)$/ })).toHaveCount(2);
  }

  get shortlist(): Locator {
    return this.region("Explanations");
  }

  cause(name: string): Locator {
    return this.shortlist.getByRole("group", { name });
  }
}

export const REPAIR = "Repair it";
export const REPLACE = "Replace it with a new one";

export class Boiler extends Panels {
  /** Takes the two options, with their prices, from the opening. */
  static async toOptions(page: Page): Promise<Boiler> {
    await Product.guided(page);
    const boiler = new Boiler(page);
    await boiler.start("We can repair it for £600 or replace it with a new one for £3,000");
    await boiler.choose(/^Choose between/);
    return boiler;
  }

  /** Answers every question from there, as far as whether this is enough. */
  async tellTheRest({ priority = "", oldBills = "£1,400 a year" } = {}): Promise<void> {
    await (priority ? this.send(priority) : this.choose("Nothing, only the money"));
    await this.choose("No hard limit");
    await this.reply(`“${REPAIR}”`, oldBills);
    await this.reply(`“${REPLACE}”`, "£1,000 a year");
    await this.choose("Nothing, for any of them");
    await this.reply("years", "10 years");
    await this.choose("Nothing is missing");
  }

  private async reply(asked: string, text: string): Promise<void> {
    await expect(this.question).toContainText(asked);
    await this.answer.fill(text);
    await this.button("Send").click();
  }

  get worksheet(): Locator {
    return this.region("Decision");
  }

  option(name: string): Locator {
    return this.worksheet.getByRole("group", { name, exact: true });
  }

  cell(row: string, option: string): Locator {
    return this.worksheet.getByRole("textbox", { name: `${row}, for “${option}”` });
  }

  async type(row: string, option: string, text: string): Promise<void> {
    await this.enter(`${row}, for “${option}”`, text);
    await expect(this.option(option).getByRole("button", { name: "Save" })).toBeHidden();
  }

  total(option: string): Locator {
    return this.option(option).locator(".total");
  }
}
