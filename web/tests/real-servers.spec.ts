// The page against a real Ollama and a real llama.cpp. The model is tiny, so only the protocol is judged.

import { createHash } from "node:crypto";
import { chromium, expect, type Page, type Request, type Response } from "@playwright/test";
import { useServer } from "./mock-ollama.js";
import { ModelPage } from "./pages/model-page.js";
import { chromiumLaunchOptions } from "./support/browsers.js";
import { required, test } from "./support/real-servers.js";
import { HAS_READER, withReader } from "./support/setup.js";

test.use({ baseURL: withReader() });
test.skip(!HAS_READER, "The site was built without the reader.");

const TURN = 4 * 60_000;

/** The next request for causes. */
function drafting(page: Page): Promise<Request> {
  return page.waitForRequest((request) => Boolean(request.postData()?.includes('"causes"')), { timeout: TURN });
}

/** A call that fails ends the work, so the one for the account, which is the last, shows that none did. */
async function expectWorkDone(model: ModelPage, begin: () => Promise<void>): Promise<void> {
  const isLast = (response: Response) => Boolean(response.request().postData()?.includes("Retell each"));
  const [account] = await Promise.all([model.page.waitForResponse(isLast, { timeout: TURN }), begin()]);
  expect(account.status()).toBe(200);
  await model.expectDone(TURN);
}

async function open(page: Page, address: string, name?: string, site = "/"): Promise<ModelPage> {
  await useServer(page, address, name);
  await page.goto(site);
  return new ModelPage(page);
}

/** Installs a GGUF file with no weights, whose header says that it is an embedding model. */
async function installEmbedder(url: string, name: string): Promise<void> {
  const word = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
  const long = (value: number) => Buffer.concat([word(value), word(0)]);
  const text = (value: string) => Buffer.concat([long(value.length), Buffer.from(value)]);
  const keys = [text("general.architecture"), word(8), text("llama"), text("llama.pooling_type"), word(4), word(1)];
  const file = Buffer.concat([Buffer.from("GGUF"), word(3), long(0), long(2), ...keys]);
  const digest = `sha256:${createHash("sha256").update(file).digest("hex")}`;
  await fetch(`${url}/api/blobs/${digest}`, { method: "POST", body: file });
  const body = JSON.stringify({ model: name, files: { "model.gguf": digest }, stream: false });
  expect(await (await fetch(`${url}/api/create`, { method: "POST", body })).json()).toEqual({ status: "success" });
}

test("not running, then no model, then a model that cannot chat", async ({ page, ollama }) => {
  const model = await open(page, ollama.url);
  await expect(model.help).toContainText("No model server is running");
  await ollama.start();
  await model.openHelp("no local chat model");
  await expect(model.help).toContainText("ollama pull granite3.3:2b");
  await installEmbedder(ollama.url, "vectors");
  await model.expectAdviser("vectors");
  await model.start();
  await model.expectFailure("cannot hold a conversation");
  await expect(model.help).toContainText("cannot chat");

  await page.reload();
  await model.status.click();
  await model.choice("vectors").click();
  await expect(model.settings).toContainText("cannot chat");
});

test("a refused origin is mended by the very value that the help shows", async ({ page, ollama, baseURL }) => {
  await ollama.start();
  const site = new URL(String(baseURL).replace("127.0.0.1", "app.localhost"));
  const model = await open(page, ollama.url, undefined, site.href);
  await model.openHelp("does not allow this page");
  const [, value = ""] = /OLLAMA_ORIGINS[= ]"?([^"]+)"/.exec(await model.help.innerText()) ?? [];
  expect(value).toBe(site.origin);
  await ollama.kill();
  await ollama.start({ OLLAMA_ORIGINS: value });
  await expect(model.help).toContainText("no local chat model");
});

test("a browser that denies the site access to this machine is named as the cause", async ({ ollama, baseURL }) => {
  await ollama.start();
  const site = new URL(String(baseURL));
  const options = chromiumLaunchOptions();
  const asPublic = [`--ip-address-space-overrides=${site.host}=public`, "--deny-permission-prompts"];
  const browser = await chromium.launch({ ...options, args: [...(options.args ?? []), ...asPublic] });
  try {
    test.skip(Number.parseInt(browser.version(), 10) < 142, "Chromium has this permission from version 142.");
    const page = await browser.newPage();
    await page.context().grantPermissions([]);
    const model = await open(page, ollama.url, undefined, site.href);
    await model.openHelp("Your browser is blocking");
    await expect(model.help).toContainText("Allow access to the local network");
    await page.context().grantPermissions(["local-network-access"]);
    await expect(model.help).toContainText("no local chat model");
  } finally {
    await browser.close();
  }
});

test("one turn on Ollama", async ({ page }) => {
  test.setTimeout(TURN);
  const name = required("TEST_OLLAMA_MODEL");
  const model = await open(page, required("TEST_OLLAMA_URL"), name);
  await model.expectAdviser(name);
  await expectWorkDone(model, () => model.start());
});

test("with Ollama killed in mid-job, the words stay and Retry works", async ({ page, ollama }) => {
  test.setTimeout(TURN);
  const [name, store] = [required("TEST_OLLAMA_MODEL"), { OLLAMA_MODELS: required("OLLAMA_MODELS") }];
  await ollama.start(store);
  const model = await open(page, ollama.url, name);
  await model.expectAdviser(name);
  await Promise.all([drafting(page), model.start()]);
  await ollama.kill();
  await model.expectFailure(/could not be reached|stopped in the middle/);
  await expect(model.help).toContainText("No model server is running");
  await ollama.start(store);
  await expect(model.help).toHaveCount(0);
  await expectWorkDone(model, () => model.retry.click());
});

test("one turn on llama.cpp", async ({ page, llama }) => {
  test.setTimeout(TURN);
  await llama.start();
  await page.goto("/");
  const model = new ModelPage(page);
  await model.status.click();
  await model.connectTo(`${llama.url}/v1`);
  await expect(model.settings).toContainText("Connected to an OpenAI-compatible server");
  await model.button("Close").click();
  await model.expectAdviser("tiny");
  await expectWorkDone(model, () => model.start());
});
