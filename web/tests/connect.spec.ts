// Finding, choosing and downloading a model, against the scripted server.

import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { failWith, MockOllama, test } from "./mock-ollama.js";
import { ModelPage } from "./pages/model-page.js";
import { expectAccessible } from "./support/axe.js";

const CLOUD = { name: "large:120b-cloud", remote_host: "https://models.example" };
const FIXTURE = fileURLToPath(new URL("../../fixtures/product-launch.json", import.meta.url));

test("a first visit finds Ollama at its usual address, and picks a recommended local model", async ({ page }) => {
  const models = [CLOUD, { name: "nomic-embed-text" }, { name: "other", size: 2e9 }, { name: "granite3.3:2b" }];
  await page.route("http://127.0.0.1:11434/api/tags", (route) => route.fulfill({ json: { models } }));
  await page.goto("/");
  const model = new ModelPage(page);
  await model.expectReader("granite3.3:2b");
  await expect(model.help).toHaveCount(0);
});

test("with no server, the help is one line, and the page connects by itself later", async ({ page, ollama }) => {
  await ollama.stop();
  await page.goto("/");
  const model = new ModelPage(page);
  await model.expectReader("Guided mode");
  await expect(model.help.getByText(ollama.url)).toBeHidden();
  await model.openHelp("No model server is running");
  await expect(model.help.getByText(ollama.url)).toBeVisible();
  await expectAccessible(page);
  await ollama.start();
  await model.expectReader("scripted");
  await expect(model.help).toHaveCount(0);
});

test("opening a file sends the server nothing but GET requests", async ({ page, ollama }) => {
  await page.goto("/");
  const model = new ModelPage(page);
  await model.expectReader("scripted");
  await page.getByLabel("Import").first().setInputFiles(FIXTURE);
  await expect(page.getByRole("region", { name: "Next question" })).toBeVisible();
  await page.reload();
  await model.expectReader("scripted");
  expect(new Set(ollama.requests)).toEqual(new Set(["GET /api/tags"]));
});

test("a turn makes no request but to the site and the chosen server", async ({ page, ollama, baseURL }) => {
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto("/");
  const model = new ModelPage(page);
  await model.expectReader("scripted");
  await model.start();
  await model.expectFiled();
  await model.status.click();
  await expect(model.settings).toContainText("Connected to Ollama 0.0.0-scripted.");
  expect(origins).toEqual(new Set([new URL(String(baseURL)).origin, ollama.url]));
});

test("a web site at the address is not taken for a model server", async ({ page, ollama, baseURL }) => {
  await page.goto("/");
  const model = new ModelPage(page);
  await model.status.click();
  await model.connectTo(String(baseURL).replace("127.0.0.1", "localhost"));
  await expect(model.settings).toContainText("not as a model server");
  await model.connectTo("my server");
  await expect(model.settings.getByRole("alert")).toContainText("not a server's address");
  await model.connectTo(` ${ollama.url.replace("http://", "")}/v1/ `);
  await expect(model.reader("scripted")).toBeChecked();
  await expect(model.settings.getByLabel("Server address")).toHaveValue(ollama.url);
});

test("a choice of model, or of guided mode, lasts over a reload", async ({ page, ollama }) => {
  ollama.models.push({ name: "second:7b", size: 5e9 });
  await page.goto("/");
  const model = new ModelPage(page);
  await model.status.click();
  await model.reader("second:7b").check();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(model.status).toBeFocused();
  await page.reload();
  await model.expectReader("second:7b");

  await model.status.click();
  await model.reader("guided mode").check();
  const requests: string[] = [];
  await page.reload();
  page.on("request", (request) => requests.push(request.url()));
  await page.reload();
  await model.expectReader("Guided mode");
  await model.start();
  await expect(page.getByRole("group", { name: "File your words" })).toBeVisible();
  expect(requests.filter((url) => url.startsWith(ollama.url))).toEqual([]);
});

test("a chosen model that is gone is not replaced unasked", async ({ page, ollama }) => {
  ollama.models.push({ name: "second" });
  await page.goto("/");
  const model = new ModelPage(page);
  await model.status.click();
  await model.reader("second").check();
  ollama.models.pop();
  await page.reload();
  await expect(model.help).toContainText("no longer installed");
  await model.expectReader("Guided mode");
});

test("a cloud model is used only after a clear yes", async ({ page, ollama }) => {
  ollama.models = [CLOUD];
  await page.goto("/");
  const model = new ModelPage(page);
  await expect(model.help).toContainText("no local chat model");
  await model.status.click();
  await model.reader(CLOUD.name).click();
  await expectAccessible(page);
  await model.button("No, keep it").click();
  await expect(model.reader("guided mode")).toBeChecked();
  expect(ollama.requests.filter((request) => !request.startsWith("GET"))).toEqual([]);

  await model.reader(CLOUD.name).click();
  await model.button("Yes, send my text to the cloud").click();
  await page.reload();
  await model.expectReader(`${CLOUD.name} (cloud)`);
});

test("a yes that is taken back in one tab holds in another", async ({ page, ollama, context }) => {
  ollama.models.push(CLOUD);
  await page.goto("/");
  const [model, other] = [new ModelPage(page), new ModelPage(await context.newPage())];
  await model.status.click();
  await model.reader(CLOUD.name).click();
  await model.button("Yes, send my text to the cloud").click();
  await other.page.goto("/");
  await other.expectReader(`${CLOUD.name} (cloud)`);
  await model.reader("scripted").check();
  await other.expectReader("scripted");
});

test("a yes for a local model does not pass to a cloud model of the same name", async ({ page, ollama }) => {
  await page.goto("/");
  const model = new ModelPage(page);
  await model.status.click();
  await model.reader("scripted").click();
  ollama.models = [{ ...CLOUD, name: "scripted:latest" }];
  await page.reload();
  await expect(model.help).toContainText("needs your yes");
  await model.expectReader("Guided mode");
});

test("another host gets no request before a clear yes", async ({ page, ollama }) => {
  // The browser resolves this name to loopback, but the page cannot know that.
  const other = await new MockOllama().start();
  const address = other.url.replace("127.0.0.1", "study.localhost");
  await page.goto("/");
  const model = new ModelPage(page);
  await model.status.click();
  await model.connectTo(address);
  await expect(model.settings.getByRole("alert")).toContainText("study.localhost is not this computer");
  await model.button("No, keep it").click();
  await expect(model.settings.getByLabel("Server address")).toHaveValue(ollama.url);
  await model.connectTo(address);
  await page.reload();
  await model.expectReader("scripted");
  expect(other.requests).toEqual([]);

  await model.status.click();
  await model.connectTo(address);
  await model.button("Yes, send my text to study.localhost").click();
  await model.button("Close").click();
  await model.expectReader("scripted on study.localhost");
  await other.stop();
});

test("a download shows its size and progress, can be cancelled, and is then used", async ({ page, ollama }) => {
  ollama.models = [];
  let finish = () => {};
  ollama.routes["/api/pull"] = (response, { model }) => {
    response.write(`${JSON.stringify({ status: "pulling", digest: "a", total: 1.5e9, completed: 6e8 })}\n`);
    finish = () => {
      ollama.models.push({ name: model });
      response.end('{"status":"success"}\n');
    };
  };
  await page.goto("/");
  const model = new ModelPage(page);
  await model.status.click();
  await expect(model.settings).toContainText("About 1.5 GB");
  await model.button("Download granite3.3:2b").click();
  await expect(model.settings.getByText("600 MB of 1.5 GB")).toBeVisible();
  await expectAccessible(page);
  await model.button("Cancel granite3.3:2b").click();
  await expect.poll(() => ollama.aborted).toBe(1);

  await model.button("Download granite3.3:2b").click();
  await model.button("Close").click();
  await model.expectReader("Downloading, 40%");
  finish();
  await model.expectReader("granite3.3:2b");
});

test("a failed download gives the cause", async ({ page, ollama }) => {
  ollama.models = [];
  ollama.routes["/api/pull"] = failWith(200, "no space left on device");
  await page.goto("/");
  const model = new ModelPage(page);
  await model.status.click();
  await model.button("Download granite3.3:2b").click();
  await expect(model.settings.getByRole("alert")).toContainText("no space left on device");
});

test("Check this model shows progress, and its result is kept until the weights change", async ({ page, ollama }) => {
  const held = ollama.hold();
  await page.goto("/");
  const model = new ModelPage(page);
  const result = model.settings.getByRole("status");
  await model.status.click();
  await expect(result).toContainText("Not checked yet");
  await model.button("Check this model").click();
  await expect(model.settings.getByRole("progressbar")).toBeVisible();
  held.release();
  await expect(model.button("Check this model")).toBeVisible();
  await expect(result).not.toContainText("Not checked yet");
  const summary = await result.innerText();

  await page.reload();
  await model.status.click();
  await expect(result).toHaveText(summary);
  ollama.models = [{ name: "scripted:latest", digest: "new weights" }];
  await page.reload();
  await model.status.click();
  await expect(result).toContainText("Not checked yet");
});
