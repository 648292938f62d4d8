// An imported investigation with three plain questions, as a place to start from.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import type { Product } from "./product.js";

export const WORKSHOP = readFileSync("fixtures/workshop.json", "utf8");
export const HEATED = "Is the workshop heated?";

export async function inWorkshop(opening: Promise<Product>): Promise<Product> {
  const product = await opening;
  await product.import(WORKSHOP);
  await expect(product.question).toContainText(HEATED);
  await product.expectStored(HEATED);
  return product;
}
