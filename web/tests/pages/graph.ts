import { expect, type Locator, type Page } from "@playwright/test";
import { Product } from "./product.js";

/** Id, kind, status, label, and the relationship to the node that it hangs from, with that node's id. */
type Row = [string, string, string, string, string?, string?];

/** A scripted situation: a choice, with facts, figures and questions. */
export const VAN: Row[] = [
  ["van", "state", "provisional", "Our delivery van keeps breaking down"],
  ["goal", "goal", "known", "I want the morning round to be reliable", "supports", "van"],
  ["limit", "constraint", "known", "We cannot spend more than £15,000", "supports", "van"],
  ["age", "observation", "known", "It has done 180,000 miles", "supports", "van"],
  ["missed", "observation", "known", "We missed three rounds in March and one café has complained", "supports", "van"],
  ["gearbox", "observation", "provisional", "The mechanic thinks the gearbox may be next", "supports", "van"],
  ["choice", "unknown", "unknown", "Should we repair or replace it?", "depends_on", "van"],
  ["repair", "option", "known", "Repair the van", "contained_in", "choice"],
  ["replace", "option", "known", "Buy a used electric van", "contained_in", "choice"],
  ["quote", "metric", "known", "The garage quoted £2,400", "applies_to", "repair"],
  ["price", "unknown", "unknown", "What would a used electric van cost?", "applies_to", "replace"],
  ["rust", "unknown", "resolved", "Is the chassis sound?", "depends_on", "choice"],
  ["sills", "observation", "known", "It passed its test in May with no rust noted", "supports", "rust"],
  ["charge", "unknown", "unknown", "Can we charge overnight at the bakery?", "depends_on", "choice"],
  ["zone", "unknown", "parked", "Will the clean air zone reach our street?", "depends_on", "choice"],
];

/** The van, with this many more facts. */
export function crowded(count: number): Row[] {
  const fact = (n: number): Row => [`f${n}`, "observation", "known", `Fault number ${n}`, "supports", "van"];
  return [...VAN, ...Array.from({ length: count }, (_, n) => fact(n))];
}

export class GraphPage {
  readonly page: Page;
  readonly region: Locator;
  readonly drawing: Locator;
  readonly cards: Locator;

  constructor(page: Page) {
    this.page = page;
    this.region = page.getByRole("region", { name: "Situation graph" });
    this.drawing = this.region.getByRole("listbox", { name: "Drawing" });
    this.cards = this.drawing.getByRole("option");
  }

  async open(rows: Row[]): Promise<void> {
    const nodes = rows.map(([id, kind, status, label]) => ({ id, kind, status, label }));
    const edges = rows.slice(1).map(([id, , , , relationship, parent]) => {
      const [fromNodeId, toNodeId] = relationship === "depends_on" ? [parent, id] : [id, parent];
      return { fromNodeId, toNodeId, relationship };
    });
    const situationGraph = { centralStatement: rows[0]?.[3], nodes, edges, activeUnknownNodeId: "price" };
    const product = await Product.guided(this.page);
    await product.import(JSON.stringify({ situationGraph, findings: [] }));
    await product.tab("Graph");
    await expect(this.card("price")).toBeInViewport({ ratio: 0.9 });
  }

  card(id: string): Locator {
    return this.drawing.locator(`[data-node="${id}"]`);
  }

  button(name: string): Locator {
    return this.region.getByRole("button", { name, exact: true });
  }

  async box(id: string): Promise<{ x: number; y: number; width: number; height: number }> {
    const box = await this.card(id).locator(".box").boundingBox();
    if (!box) throw new Error(`The card "${id}" is not drawn.`);
    return box;
  }

  async drag(from: { x: number; y: number }, right: number, down: number): Promise<void> {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(from.x + right, from.y + down, { steps: 4 });
    await this.page.mouse.up();
  }
}
