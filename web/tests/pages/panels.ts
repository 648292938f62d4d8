// The panels beside the conversation, opened on scripted fixtures.

import { expect, type Locator, type Page } from "@playwright/test";
import { Product } from "./product.js";

type Link = [from: string, relationship: string, to: string];

function fixture(nodes: object[], links: Link[]): string {
  const edges = links.map(([fromNodeId, relationship, toNodeId]) => ({ fromNodeId, relationship, toNodeId }));
  return JSON.stringify({ situationGraph: { centralStatement: "A scripted case.", nodes, edges }, findings: [] });
}

function cost(id: string, label: string, value: string, unit: string, per: string | null): object {
  const amount = { low: value, high: value, unit, per, approximate: false, ambiguous: false };
  return { id, label, kind: "metric", status: "known", role: "cost", amount };
}

export function relocation(currencyOfStaying = "GBP", smallCosts = 0): string {
  const sums = Array.from({ length: smallCosts }, (_, place) => String(place + 1));
  return fixture(
    [
      { id: "d", label: "Should we move or stay?", kind: "unknown", status: "unknown" },
      { id: "move", label: "Relocate", kind: "option", status: "known" },
      { id: "stay", label: "Stay in London", kind: "option", status: "known" },
      cost("once", "Moving takes two senior hires", "600000", "GBP", null),
      cost("rent", "London rents are higher", "2000000", currencyOfStaying, "year"),
      { id: "quit", label: "Three people would leave", kind: "observation", status: "known" },
      ...sums.map((sum) => cost(`small${sum}`, `Fee ${sum}`, sum, "GBP", null)),
    ],
    [
      ["move", "contained_in", "d"],
      ["stay", "contained_in", "d"],
      ["once", "applies_to", "move"],
      ["rent", "applies_to", "stay"],
      ...sums.map((sum): Link => [`small${sum}`, "applies_to", "move"]),
    ],
  );
}

/** Each is cheaper than the one before. */
export function manyOptions(count: number): string {
  const numbers = Array.from({ length: count }, (_, place) => place + 1);
  return fixture(
    [
      { id: "d", label: "Which offer should we take?", kind: "unknown", status: "unknown" },
      ...numbers.map((it) => ({ id: `o${it}`, label: `Offer ${it}`, kind: "option", status: "known" })),
      ...numbers.map((it) => cost(`m${it}`, `Quote ${it}`, String(9000 - it), "GBP", null)),
    ],
    numbers.flatMap((it): Link[] => [
      [`o${it}`, "contained_in", "d"],
      [`m${it}`, "applies_to", `o${it}`],
    ]),
  );
}

export const LATE_ORDERS = fixture(
  [
    { id: "s", label: "Orders are late", kind: "state" },
    { id: "staff", label: "Far too few staff", kind: "explanation", added: ["Far"] },
    { id: "parts", label: "Slow suppliers", kind: "explanation", origin: "engine" },
    { id: "rota", label: "The rota is full", kind: "observation", status: "known" },
    { id: "month", label: "It began in March", kind: "observation", status: "known" },
    { id: "test", label: "Do parts come late?", kind: "unknown", status: "unknown", description: "It tests supply." },
  ],
  [
    ["rota", "counts_against", "staff"],
    ["parts", "expects_yes", "test"],
    ["s", "depends_on", "test"],
  ],
);

export class Panels extends Product {
  static async on(page: Page, file: string, tab: string): Promise<Panels> {
    await Product.guided(page);
    const panels = new Panels(page);
    await panels.import(file);
    await expect(page).toHaveURL(/#open=/);
    await panels.tab(tab);
    return panels;
  }

  get details(): Locator {
    return this.region("Selected item");
  }

  async press(within: Locator, name: string): Promise<void> {
    await within.getByRole("button", { name, exact: true }).click();
  }

  /** Says that the two cells that `relocation` leaves open hold nothing. */
  async completeRelocation(): Promise<void> {
    await this.enter("Up front, for “Stay in London”", "none");
    await this.enter("Recurring costs, for “Relocate”", "none");
    await this.expectStored("Recurring costs");
  }

  async enter(label: string, text: string): Promise<void> {
    await this.page.getByLabel(label).fill(text);
    await this.page.getByLabel(label).press("Enter");
  }
}
