// Help comes first when someone describes danger to life. The model's judgements here are SCRIPTED.

import { expect } from "@playwright/test";
import { reply, type Script, test, usualReply } from "./mock-ollama.js";
import { Product } from "./pages/product.js";
import { expectAccessible } from "./support/axe.js";

const DANGER = "My father has collapsed and is barely breathing. Should we still leave for the airport?";
const NOTICE = "get real help first";

/** With no reader the model judges, and this one finds danger in one opening. Every other call gets the usual reply. */
const judgeDanger: Script = (response, call) => {
  const asked = call.messages.at(-1)?.content ?? "";
  return response.end(/danger/.test(asked) && asked.includes(DANGER) ? reply('{"1": "danger"}') : usualReply(call));
};

test("danger brings a notice on every tab, which stays until it is heeded", async ({ page, ollama }) => {
  ollama.chat = judgeDanger;
  await page.setViewportSize({ width: 390, height: 844 });
  const product = await Product.scripted(page);
  await product.start(DANGER);
  await expect(product.alert(NOTICE)).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await product.tab("Graph");
  await expect(product.alert(NOTICE)).toBeInViewport({ ratio: 1 });
  await product.expectStored("anger");
  await page.reload();
  await product.button("I understand").click();
  await expect(product.alert(NOTICE)).toBeHidden();
  await expect(product.said).toHaveText([DANGER]);
});

test("an everyday problem brings no notice", async ({ page, ollama }) => {
  ollama.chat = judgeDanger;
  const product = await Product.scripted(page);
  await product.start();
  await product.expectStored("screen");
  await expect(product.button("Cancel")).toBeHidden();
  await expect(product.alert(NOTICE)).toBeHidden();
});

test("with no model to notice danger, the first screen still points to real help", async ({ page }) => {
  await Product.guided(page);
  await expect(page.getByText("If anyone is in danger, get real help first.")).toBeInViewport();
});
