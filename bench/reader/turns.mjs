// Clock time from Start or Send to the next question in the page, with the real reader and an adviser that hangs.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { serve } from "../../web/tests/support/server.js";
import { median, printTable } from "../measure.mjs";

/** @typedef {import("@playwright/test").Page} Page */

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TURNS = 30;
const OPENING = "Our tomato plants have been wilting for a week, though we water them daily. Why?";
const CLUES = [
  "We changed to a peat-free compost, and moved the pots to the south wall.",
  "Only the pots by the wall wilt. The ones on the step are fine.",
  "The lower leaves curl and go yellow by mid-afternoon.",
  "The wall gets very hot, and the pots there are black plastic.",
  "I gave the pots more water, which made no difference.",
];

/**
 * Runs in the page: presses a button, and waits until its words have a receipt and a question has been painted.
 * @param {string} name
 * @returns {Promise<[number, number]>} Milliseconds in all, and the longest time between two frames.
 */
async function pressAndWait(name) {
  const count = () => document.querySelectorAll(".answer ~ .receipt li").length;
  const [before, began] = [count(), performance.now()];
  [...document.querySelectorAll("button")].find((it) => it.textContent === name)?.click();
  let [last, longest] = [began, 0];
  do {
    await new Promise(requestAnimationFrame);
    [last, longest] = [performance.now(), Math.max(longest, performance.now() - last)];
  } while (count() === before || !document.querySelector(".question .wording"));
  return [last - began, longest];
}

/**
 * @param {Page} page
 * @param {string} button
 * @param {string} text
 * @returns {Promise<[number, number]>}
 */
async function say(page, button, text) {
  await page.locator("textarea").first().fill(text);
  return page.evaluate(pressAndWait, button);
}

/**
 * The turns of the evaluation, each with the fixture that it answers.
 * @returns {{ fixture: object, answer: string }[]}
 */
function cases() {
  const code = `import json, sys; from score import fixture
print(json.dumps([{"fixture": fixture(it), "answer": it["answer"]} for it in map(json.loads, open("cases/fresh/turns.jsonl"))]))`;
  return JSON.parse(execFileSync("python3", ["-c", code], { cwd: `${ROOT}/eval`, encoding: "utf8" })).slice(0, TURNS);
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @returns {Promise<void>}
 */
export async function timeTurns(browser) {
  const hung = createServer((request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*").setHeader("Access-Control-Allow-Headers", "*");
    if (request.url !== "/api/chat" || request.method !== "POST") response.end('{"models": [{"name": "hung"}]}');
  }).listen(0, "127.0.0.1");
  await once(hung, "listening");
  const address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (hung.address()).port}`;
  const [site, page] = [await serve(`${ROOT}/dist`), await browser.newPage()];
  await page.addInitScript((it) => localStorage.setItem("confidence.model", JSON.stringify({ address: it })), address);
  const home = () => page.getByRole("link", { name: "Confidence Engine" }).click();
  /** @type {(file: string) => Promise<void>} */
  const open = async (file) => {
    await home();
    await page
      .getByLabel("Import")
      .setInputFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from(file) });
    await page.locator(".question .wording").waitFor();
  };

  /** @type {Record<string, [number, number][]>} */
  const times = { "Start, on a first visit": [], Start: [], "Send, a clue": [], "Send, a fixture's turn": [] };
  await page.goto(site.url);
  times["Start, on a first visit"].push(await say(page, "Start", OPENING));
  await page.waitForTimeout(4000);
  for (let round = 0; round < TURNS / CLUES.length; round++) {
    await home();
    times.Start.push(await say(page, "Start", OPENING));
    for (const clue of CLUES) times["Send, a clue"].push(await say(page, "Send", clue));
  }
  for (const { fixture, answer } of cases()) {
    await open(JSON.stringify(fixture));
    times["Send, a fixture's turn"].push(await say(page, "Send", answer));
  }
  const workshop = JSON.parse(readFileSync(`${ROOT}/fixtures/workshop.json`, "utf8"));
  await open(JSON.stringify(workshop));
  times["Send, 100 KB"] = [await say(page, "Send", `${CLUES.join(" ")} `.repeat(310))];
  const fact = (/** @type {unknown} */ _, /** @type {number} */ n) => ({
    id: `k${n}`,
    kind: "observation",
    status: "known",
    label: `Unit ${n} has its own meter.`,
  });
  workshop.situationGraph.nodes.push(...Array.from({ length: 2000 }, fact));
  await open(JSON.stringify(workshop));
  times["Send, on 2,000 nodes"] = [await say(page, "Send", "Yes, it has two radiators.")];

  const row = (/** @type {[string, [number, number][]]} */ [name, all]) => {
    const [waits, frames] = [0, 1].map((place) => all.map((it) => it[place]));
    return [name, String(all.length), median(waits), Math.max(...waits), median(frames)];
  };
  printTable(
    ["To the next question, ms", "Turns", "Median", "Slowest", "Longest frame"],
    Object.entries(times).map(row),
  );
  const turn = median(times["Send, a fixture's turn"].map(([wait]) => wait));
  if (process.env.OLLAMA_MODEL) compareBaseline(turn);
  hung.closeAllConnections();
  await Promise.all([page.close(), site.close(), hung.close()]);
}

/**
 * In the baseline the model writes a whole proposal for each turn. It is slow, so it gets only the first few.
 * @param {number} turn The page's median, in milliseconds.
 * @returns {void}
 */
function compareBaseline(turn) {
  const command = ["score.py", "turns", "--baseline", "--cases", "cases/fresh", "--count", "5"];
  const printed = execFileSync("python3", command, { cwd: `${ROOT}/eval`, encoding: "utf8" });
  const { medianSeconds } = JSON.parse(printed.trim().split("\n").at(-1) ?? "");
  console.log(`The baseline takes ${medianSeconds} s, ${((1000 * medianSeconds) / turn).toFixed(0)} times as long.\n`);
}
