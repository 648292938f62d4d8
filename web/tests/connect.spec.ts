// Finding, choosing and downloading a model, against the scripted server.

import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { failWith, ideasFor, jobOf, lastLine, line, MockOllama, test } from "./mock-ollama.js";
import { ModelPage } from "./pages/model-page.js";
import { Product } from "./pages/product.js";
import { expectAccessible } from "./support/axe.js";
import { HAS_READER, withReader } from "./support/setup.js";

test.use({ baseURL: withReader() });
test.skip(!HAS_READER, "The site was built without the reader.");

const CLOUD = { name: "large:120b-cloud", remote_host: "https://models.example" };
const FIXTURE = fileURLToPath(new URL("../../fixtures/product-launch.json", import.meta.url));

for (const [gigabytes, picked] of [
  [4, "granite3.3:2b"],
  [8, "granite3.3:8b"],
  [32, "larger"],
] as const) {
  test(`a first visit finds Ollama, and picks ${picked} if the browser reports ${gigabytes} GB`, async ({ page }) => {
    const models = [
      CLOUD,
      { name: "nomic-embed-text", size: 8e9 },
      { name: "granite3.3:2b", size: 1.5e9 },
      { name: "granite3.3:8b", size: 4.9e9, digest: "8b" },
      { name: "llamacpp:8b", size: 4.9e9, digest: "8b" },
      { name: "a-copy", size: 4.9e9, digest: "8b" },
      { name: "larger", size: 14e9 },
    ];
    await page.addInitScript((value) => Object.defineProperty(navigator, "deviceMemory", { value }), gigabytes);
    await page.route("http://127.0.0.1:11434/api/*", (route) => route.fulfill({ json: { models } }));
    await page.goto("/");
    const model = new ModelPage(page);
    await model.expectAdviser(picked);
    await expect(model.help).toHaveCount(0);
    await model.status.click();
    await expect(model.choice(picked)).toBeChecked();
    await expect(model.settings).not.toContainText(/llamacpp:|a-copy/);
    await expect(model.settings).toContainText("22 ended right with granite3.3:8b");
  });
}

test("with no server, the help is one line, and the page connects by itself later", async ({ page, ollama }) => {
  await ollama.stop();
  await page.goto("/");
  const model = new ModelPage(page);
  await model.expectAdviser("Built-in reader");
  await expect(model.help).toContainText("Ollama is optional");
  await expect(model.help.getByText(ollama.url)).toBeHidden();
  await model.openHelp("No model server is running");
  await expect(model.help.getByText(ollama.url)).toBeVisible();
  await expectAccessible(page);
  await ollama.start();
  await model.expectAdviser("scripted");
  await expect(model.help).toHaveCount(0);
});

test("opening a file sends the server nothing but GET requests", async ({ page, ollama }) => {
  await page.goto("/");
  const model = new ModelPage(page);
  await model.expectAdviser("scripted");
  await page.getByLabel("Import").first().setInputFiles(FIXTURE);
  await expect(page.getByRole("region", { name: "Next question" })).toBeVisible();
  await page.reload();
  await model.expectAdviser("scripted");
  expect(new Set(ollama.requests)).toEqual(new Set(["GET /api/tags"]));
});

test("a turn makes no request but to the site and the chosen server", async ({ page, ollama, baseURL }) => {
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto("/");
  const model = new ModelPage(page);
  await model.expectAdviser("scripted");
  await model.start();
  await model.expectIdeas();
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
  await expect(model.choice("scripted")).toBeChecked();
  await expect(model.settings.getByLabel("Server address")).toHaveValue(ollama.url);
});

test("a choice of model, or of the reader alone, lasts over a reload", async ({ page, ollama }) => {
  ollama.models.push({ name: "second:1b", size: 7e8 });
  await page.goto("/");
  const model = new ModelPage(page);
  await model.status.click();
  await model.choice("second:1b").check();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(model.status).toBeFocused();
  await page.reload();
  await model.expectAdviser("second:1b");

  await model.status.click();
  await model.choice("Built-in reader alone").check();
  const requests: string[] = [];
  await page.reload();
  page.on("request", (request) => requests.push(request.url()));
  await page.reload();
  await model.expectAdviser("Built-in reader");
  await model.start();
  expect(requests.filter((url) => url.startsWith(ollama.url))).toEqual([]);
});

test("a chosen model that is gone is not replaced unasked", async ({ page, ollama }) => {
  ollama.models.push({ name: "second" });
  await page.goto("/");
  const model = new ModelPage(page);
  await model.status.click();
  await model.choice("second").check();
  ollama.models.pop();
  await page.reload();
  await expect(model.help).toContainText("no longer installed");
  await model.expectAdviser("Built-in reader");
});

test("a cloud model is used only after a clear yes", async ({ page, ollama }) => {
  ollama.models = [CLOUD];
  await page.goto("/");
  const model = new ModelPage(page);
  await expect(model.help).toContainText("no local chat model");
  await model.status.click();
  await model.choice(CLOUD.name).click();
  await expectAccessible(page);
  await model.button("No, keep it").click();
  await expect(model.choice("Built-in reader alone")).toBeChecked();
  expect(ollama.requests.filter((request) => !request.startsWith("GET"))).toEqual([]);

  await model.choice(CLOUD.name).click();
  await model.button("Yes, send my text to the cloud").click();
  await page.reload();
  await model.expectAdviser(`${CLOUD.name} (cloud)`);
});

test("a yes that is taken back in one tab holds in another", async ({ page, ollama, context }) => {
  ollama.models.push(CLOUD);
  await page.goto("/");
  const [model, other] = [new ModelPage(page), new ModelPage(await context.newPage())];
  await model.status.click();
  await model.choice(CLOUD.name).click();
  await model.button("Yes, send my text to the cloud").click();
  await other.page.goto("/");
  await other.expectAdviser(`${CLOUD.name} (cloud)`);
  await model.choice("scripted").check();
  await other.expectAdviser("scripted");
});

test("a yes for a local model does not pass to a cloud model of the same name", async ({ page, ollama }) => {
  await page.goto("/");
  const model = new ModelPage(page);
  await model.status.click();
  await model.choice("scripted").click();
  ollama.models = [{ ...CLOUD, name: "scripted:latest" }];
  await page.reload();
  await expect(model.help).toContainText("needs your yes");
  await model.expectAdviser("Built-in reader");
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
  await model.expectAdviser("scripted");
  expect(other.requests).toEqual([]);

  await model.status.click();
  await model.connectTo(address);
  await model.button("Yes, send my text to study.localhost").click();
  await model.button("Close").click();
  await model.expectAdviser("scripted on study.localhost");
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
  await model.expectAdviser("Downloading, 40%");
  finish();
  await model.expectAdviser("granite3.3:2b");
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

test("Check this model tries each kind of job, and its result goes with the model", async ({ page, ollama }) => {
  ollama.models.push({ name: "second" });
  const held = ollama.hold();
  await page.goto("/");
  const model = new ModelPage(page);
  const result = model.settings.getByRole("status");
  await model.status.click();
  await model.button("Check this model").click();
  await expect(model.settings.getByRole("progressbar")).toBeVisible();
  await held.reached;
  held.release();
  await expect(result).toContainText("of 5 short jobs worked");
  await expect(model.settings.getByRole("listitem").first()).toContainText("Thinking of causes: worked");
  expect(ollama.calls.map(jobOf)).toEqual(["causes", "examine", "followUp", "questions", "prose"]);
  await expectAccessible(page);

  await model.choice("second").check();
  await expect(result).toHaveText("");
  ollama.chat = failWith(500, "out of memory");
  await model.button("Check this model").click();
  await expect(result).toContainText("out of memory");
});

test("a large model that proves quick is given more context, room to think and more to do", async ({
  page,
  ollama,
}) => {
  ollama.models = [{ name: "scripted", size: 5e9, capabilities: ["completion", "thinking"] }];
  ollama.chat = async (response, call) => {
    for (const letter of JSON.stringify(ideasFor(call))) {
      response.write(line(letter));
      await pause(5);
    }
    response.end(lastLine("stop"));
  };
  await page.goto("/");
  const model = new ModelPage(page);
  await model.expectAdviser("scripted");
  await model.start();
  await model.expectIdeas();
  await new Product(page).send("The kitchen was repainted.");
  await expect.poll(() => ollama.callsFor("causes").length).toBe(2);
  const asked = ollama.callsFor("causes").map((call) => [call.think, call.format?.properties?.causes?.minItems]);
  expect(asked).toEqual([
    [false, 5],
    [true, 7],
  ]);
  expect(new Set(ollama.calls.map((call) => call.options?.num_ctx))).toEqual(new Set([8192]));
});
