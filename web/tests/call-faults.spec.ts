// Every way in which a call fails, against the scripted server. Ideas still come, or the cause is named.

import { setTimeout as pause } from "node:timers/promises";
import { expect, type Page } from "@playwright/test";
import {
  CAUSES,
  type Call,
  failWith,
  ideasFor,
  jobOf,
  lastLine,
  line,
  MockOllama,
  reply,
  type Script,
  test,
  usualReply,
} from "./mock-ollama.js";
import { ModelPage } from "./pages/model-page.js";
import { Product } from "./pages/product.js";
import { HAS_READER, withReader } from "./support/setup.js";

test.use({ baseURL: withReader() });
test.skip(!HAS_READER, "The site was built without the reader.");

function writing(body: string | ((json: string, call: Call) => string)): Script {
  return (response, call) => response.end(typeof body === "string" ? body : body(JSON.stringify(ideasFor(call)), call));
}

/** An error, since that is the one text that the page shows just as it was sent. */
const splitInsideACharacter: Script = async (response) => {
  const bytes = Buffer.from('{"error":"déjà vu"}\n');
  const cut = bytes.indexOf("é") + 1;
  response.write(bytes.subarray(0, cut));
  await pause(50);
  response.end(bytes.subarray(cut));
};

async function open(page: Page): Promise<ModelPage> {
  await page.goto("/");
  const model = new ModelPage(page);
  await model.expectAdviser("scripted");
  return model;
}

const FAULTS: [name: string, script: Script, message: string][] = [
  ["a 404", failWith(404, "model 'scripted' not found"), "not installed"],
  ["a 503", failWith(503, "server busy, please try again."), "is busy"],
  ["an error inside a 200", failWith(200, "<b>runner</b> crashed"), "“<b>runner</b> crashed”"],
  ["a stream that is cut", (response) => response.write(line("{"), () => response.end()), "stopped in the middle"],
  ["an error with a character split across chunks", splitInsideACharacter, "“déjà vu”"],
  ["a connection that drops", (response) => response.destroy(), "could not be reached"],
  ["a server that is not Ollama", (response) => response.end("<!doctype html>\n<p>Hello"), "it is not Ollama"],
  ["nothing but thinking", writing(line("<think>Well") + lastLine("length")), "whole reply on thinking"],
  ["prose in place of JSON", writing(line("Sure, here it is.") + lastLine("stop")), "ignores the format"],
];

for (const [name, script, message] of FAULTS) {
  test(`${name} is named, and Retry brings the ideas`, async ({ page, ollama }) => {
    const model = await open(page);
    ollama.on("causes", script);
    await model.start();
    await model.expectFailure(message);
    ollama.mend();
    await model.retry.click();
    await model.expectIdeas();
    await expect(model.help).toHaveCount(0);
  });
}

const fenced = (json: string) => reply(`\`\`\`json\n${json}\n\`\`\``);

const QUIRKS: [name: string, script: Script][] = [
  ["thinking before the answer", writing((json) => reply(`<think>Private</think>${json}`))],
  ["JSON that comes as thinking", writing((json) => line("", { message: { thinking: json } }) + lastLine("stop"))],
  ["JSON in a code block", writing(fenced)],
  ["blanks up to the limit", writing((json) => line(json) + line(" \n").repeat(99) + lastLine("length"))],
  ["one that goes round in a loop", writing((json) => reply(json.replace(CAUSES[1], "Private own own own own")))],
  ["an empty reply to any schema", writing((json, call) => (call.format ? lastLine("stop") : reply(json)))],
];

for (const [name, script] of QUIRKS) {
  test(`ideas come in spite of ${name}`, async ({ page, ollama }) => {
    const model = await open(page);
    ollama.chat = script;
    await model.start();
    await model.expectIdeas();
    await expect(page.locator("body")).not.toContainText("Private");
  });
}

const UNUSABLE: [name: string, script: Script][] = [
  ["hits its length", writing(line(`{"pattern":"","causes":["${CAUSES[0]}`) + lastLine("length"))],
  ["is bad JSON", writing(reply(`{"pattern":"","causes":["${CAUSES[0]}",]}`))],
];

for (const [name, script] of UNUSABLE) {
  test(`a reply that ${name} is not shown, and the next answer brings ideas`, async ({ page, ollama }) => {
    const model = await open(page);
    ollama.on("causes", script);
    await model.start();
    await expect.poll(() => ollama.calls.map(jobOf)).toContain("prose");
    await model.expectDone();
    const label = `"label":"${CAUSES[0]}`;
    expect((await new Product(page).stored()).join()).not.toContain(label);
    ollama.mend();
    await new Product(page).send("The kitchen was repainted.");
    await expect.poll(() => ollama.calls.map(jobOf)).toContain("examine");
    await model.expectIdeas();
    await new Product(page).expectStored(label);
  });
}

test("a slow start is mentioned but waited for, and a stream that then stalls is ended", async ({ page, ollama }) => {
  await page.clock.install();
  const model = await open(page);
  const mention = page.getByRole("status").filter({ hasText: "unusually silent" });
  let write = (_: string) => {};
  ollama.on("causes", (response) => {
    write = (text) => void response.write(text);
  });
  await model.start();
  await expect.poll(() => ollama.callsFor("causes")).toHaveLength(1);
  await expect(page.getByRole("status").filter({ hasText: "Thinking of causes" })).toBeVisible();
  await page.clock.fastForward("10:00");
  await expect(mention).toBeVisible();
  await expect(page.getByRole("button", { name: "Cancel" })).toBeVisible();
  const aborted = ollama.aborted;
  write(line("{"));
  await expect(mention).toBeHidden();
  await page.clock.fastForward("00:21");
  await expect(mention).toBeVisible();
  await page.clock.fastForward("01:40");
  await model.expectFailure("gone quiet");
  await expect.poll(() => ollama.aborted).toBe(aborted + 1);
  ollama.mend();
  await model.retry.click();
  await model.expectIdeas();
});

test("a server with no structured output is sent the schema in the prompt, from then on", async ({ page, ollama }) => {
  const model = await open(page);
  const [refuse, write] = [failWith(500, "structured output is unavailable"), writing(fenced)];
  ollama.chat = (response, call) => (call.format ? refuse : write)(response, call);
  await model.start();
  await model.expectIdeas();
  expect(ollama.calls.filter((call) => call.format)).toHaveLength(1);
});

test("a server that sorts keys is sent the fields as a list, from then on", async ({ page, ollama }) => {
  const model = await open(page);
  const sorted = (call: Call) => JSON.stringify(Object.fromEntries(Object.entries(ideasFor(call)).sort()));
  ollama.chat = writing((json, call) => reply(call.format?.allOf ? json : sorted(call)));
  await model.start();
  await model.expectIdeas();
  await expect.poll(() => ollama.calls.map(jobOf)).toContain("examine");
  const listed = (call?: Call) => call?.format?.allOf?.flatMap((part) => Object.keys(part.properties ?? {}));
  expect(ollama.callsFor("causes").map(listed)).toEqual([undefined, ["pattern", "causes"]]);
  expect(listed(ollama.callsFor("examine")[0])).toEqual(["for", "against", "trial"]);
});

test("a redirect is not followed", async ({ page, ollama }) => {
  const elsewhere = await new MockOllama().start();
  const model = await open(page);
  ollama.chat = (response) => response.writeHead(307, { Location: `${elsewhere.url}/api/chat` }).end();
  await model.start();
  await model.expectFailure("it is not Ollama");
  expect(elsewhere.requests).toEqual([]);
  await elsewhere.stop();
});

test("after a model ignores schemas, the help says so and another model has the ideas", async ({ page, ollama }) => {
  ollama.models.push({ name: "second" });
  const model = await open(page);
  const ignore = writing(line("Sure!") + lastLine("stop"));
  ollama.chat = (response, call) => (call.model === "second" ? response.end(usualReply(call)) : ignore(response, call));
  await model.start();
  await expect(model.help).toContainText("ignores the format");
  await page.getByRole("button", { name: "Choose another model" }).click();
  await model.choice("second").check();
  await model.button("Close").click();
  await model.retry.click();
  await model.expectIdeas();
  await model.expectAdviser("second");
});

test("after a failure, a reload takes the work up again", async ({ page, ollama }) => {
  const model = await open(page);
  ollama.chat = failWith(503, "busy");
  await model.start();
  await model.expectFailure("is busy");
  ollama.mend();
  await page.reload();
  await expect.poll(() => ollama.calls.map(jobOf), { timeout: 60_000 }).toContain("examine");
  await model.expectIdeas();
});

test("Cancel hangs up on the model, and the next answer brings ideas", async ({ page, ollama }) => {
  const model = await open(page);
  const held = ollama.hold((call) => jobOf(call) === "causes");
  await model.start();
  await held.reached;
  const aborted = ollama.aborted;
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect.poll(() => ollama.aborted).toBe(aborted + 1);
  held.release();
  await new Product(page).send("The kitchen was repainted.");
  await model.expectIdeas();
});
