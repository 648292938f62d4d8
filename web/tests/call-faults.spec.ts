// Every way in which a call fails, against the scripted server. The answer is kept, and there is a way on.

import { setTimeout as pause } from "node:timers/promises";
import { expect, type Page } from "@playwright/test";
import { failWith, instanceOf, lastLine, line, MockOllama, type Script, test, usualReply } from "./mock-ollama.js";
import { ModelPage } from "./pages/model-page.js";

/** With no log probabilities in one-token replies, reading the answer itself takes JSON calls. */
const BARE_TOKEN = line("No") + lastLine("length");

function whenWriting(body: string): Script {
  return (response, call) => response.end(call.format ? body : BARE_TOKEN);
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
  await model.expectReader("scripted");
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
  ["a reply that hits its length", whenWriting(line('{"a":"b') + lastLine("length")), "past the length"],
  ["bad JSON", whenWriting(line('{"a": }') + lastLine("stop")), "could not be understood"],
  ["nothing but thinking", whenWriting(line("<think>Well") + lastLine("length")), "whole reply on thinking"],
  ["prose in place of JSON", whenWriting(line("Sure, here it is.") + lastLine("stop")), "ignores the format"],
];

for (const [name, script, message] of FAULTS) {
  test(`${name} keeps the answer, and Retry reads it`, async ({ page, ollama }) => {
    const model = await open(page);
    ollama.chat = script;
    await model.start();
    await model.expectFailure(message);
    ollama.mend();
    await model.retry.click();
    await model.expectFiled();
    await expect(model.help).toHaveCount(0);
  });
}

test("a slow start is waited for, and a stream that then stalls is ended", async ({ page, ollama }) => {
  await page.clock.install();
  const model = await open(page);
  await model.type();
  let write = (_: string) => {};
  ollama.chat = (response, call) => {
    if (call.format) write = (text) => void response.write(text);
    else response.end(BARE_TOKEN);
  };
  await model.send();
  await expect.poll(() => ollama.calls.at(-1)?.format).toBeDefined();
  await page.clock.fastForward("10:00");
  await expect(page.getByRole("button", { name: "Cancel" })).toBeVisible();
  const aborted = ollama.aborted;
  await Promise.all([page.waitForResponse("**/api/chat"), write(line("{"))]);
  await pause(500);
  await page.clock.fastForward("02:01");
  await model.expectFailure("gone quiet");
  await expect.poll(() => ollama.aborted).toBe(aborted + 1);
  ollama.mend();
  await model.retry.click();
  await model.expectFiled();
});

test("thinking before an answer is passed over", async ({ page, ollama }) => {
  const model = await open(page);
  ollama.chat = (response, call) => response.end(line("<think>Private</think>") + usualReply(call));
  await model.start();
  await model.expectFiled();
  await expect(page.locator("body")).not.toContainText("Private");
});

test("a server that rejects log probabilities still reads the answer", async ({ page, ollama }) => {
  const model = await open(page);
  const reject = failWith(400, "logprobs are not supported");
  ollama.chat = (response, call) => (call.logprobs ? reject(response, call) : response.end(usualReply(call)));
  await model.start();
  await model.expectFiled();
  expect(ollama.calls.filter((call) => call.logprobs)).toHaveLength(1);
});

test("a server with no structured output is sent the schema in the prompt, from then on", async ({ page, ollama }) => {
  const model = await open(page);
  ollama.chat = (response, call) => {
    if (call.format) return failWith(500, "structured output is unavailable")(response, call);
    const schema = call.messages.at(-1)?.content.split("fits this schema: ")[1];
    const fenced = schema && `\`\`\`json\n${JSON.stringify(instanceOf(JSON.parse(schema)))}\n\`\`\``;
    return response.end(fenced ? line(fenced) + lastLine("stop") : BARE_TOKEN);
  };
  await model.start();
  await model.expectFiled();
  expect(ollama.calls.filter((call) => call.format)).toHaveLength(1);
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

test("after a model ignores schemas, the help says so and another model reads the answer", async ({ page, ollama }) => {
  ollama.models.push({ name: "second", size: 9e9 });
  const model = await open(page);
  const ignore = whenWriting(line("Sure!") + lastLine("stop"));
  ollama.chat = (response, call) => (call.model === "second" ? response.end(usualReply(call)) : ignore(response, call));
  await model.start();
  await expect(model.help).toContainText("ignores the format");
  await page.getByRole("button", { name: "Choose another model" }).click();
  await model.reader("second").check();
  await model.button("Close").click();
  await model.retry.click();
  await model.expectFiled();
  await model.expectReader("second");
});

test("after a failure, the answer survives a reload and can be filed by hand", async ({ page, ollama }) => {
  const model = await open(page);
  ollama.chat = failWith(503, "busy");
  await model.start();
  await model.expectFailure("is busy");
  await page.reload();
  await model.expectReader("scripted");
  await page.getByRole("button", { name: "File it myself" }).click();
  await page.getByRole("group", { name: "File your words" }).locator("button.primary").click();
  await model.expectFiled();
});

test("Cancel hangs up on the model", async ({ page, ollama }) => {
  const model = await open(page);
  const held = ollama.hold((call) => call.messages.some(({ content }) => content.includes("£900")));
  await model.start();
  await held.reached;
  const aborted = ollama.aborted;
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect.poll(() => ollama.aborted).toBe(aborted + 1);
  held.release();
  await model.retry.click();
  await model.expectFiled();
});
