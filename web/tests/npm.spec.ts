import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { serve } from "./support/server.js";
import { HAS_READER } from "./support/setup.js";
import { inCheckout, test } from "./support/unpacked.js";

const PRELUDE = `
  import assert from "node:assert/strict";
  import { readFileSync, readdirSync } from "node:fs";
  import { Investigation } from "confidence-engine";
  const open = (name) => Investigation.import(readFileSync(name, "utf8"));
  const investigation = open("product-launch.json");
  const nodeId = "n_enterprise_customer_signing";
  const answer = "They will not sign.";
  const proposal = {
    answerMeaning: { supportCategory: "negative", resolutionGuidance: "may_resolve" },
    mutationIntent: "resolve_existing",
    updatedNodes: [{ nodeId, previousStatus: "unknown", newStatus: "resolved", newValue: answer }],
    resolvedUnknownNodeIds: [nodeId],
  };
`;

function node(project: string, code: string): string {
  const env = { ...process.env, FORCE_COLOR: "0" };
  return execFileSync("node", ["--input-type=module"], { cwd: project, env, input: code, encoding: "utf8" }).trim();
}

test.beforeEach(({ outside }) => {
  writeFileSync(join(outside, "package.json"), '{ "type": "module" }');
  execFileSync("npm", ["install", "--offline", inCheckout("packages/confidence-engine-npm.tgz")], { cwd: outside });
  cpSync(inCheckout("fixtures"), outside, { recursive: true });
});

test("the manual's example applies a proposal in Node", ({ outside }) => {
  const manual = readFileSync(join(outside, "node_modules/confidence-engine/README.md"), "utf8");
  expect(node(outside, manual.split("```js")[1].split("```")[0])).toBe("true sufficiency");
});

test("validating, a rejection and bad input all leave the investigation as it was", ({ outside }) => {
  const code = `${PRELUDE}
    const before = investigation.backup();
    assert.equal(investigation.validate(answer, proposal).accepted, true);
    const turn = investigation.apply(answer, { ...proposal, resolvedUnknownNodeIds: ["nobody"] });
    assert.equal(turn.accepted, false);
    assert.ok(turn.violations.some((violation) => violation.rule === "references"));

    const cyclic = {};
    cyclic.addedNodes = [cyclic];
    assert.throws(() => investigation.apply(answer, cyclic), /JSON/);
    assert.throws(() => investigation.apply(answer, { addedNodes: [{ id: "a" }] }), /addedNodes/);
    assert.throws(() => investigation.apply(" ", proposal), /write something/);
    assert.throws(() => investigation.apply(undefined, proposal), /string/);
    assert.throws(() => investigation.export("pdf"), /json, md/);
    for (const count of [-1, 0.5, NaN, undefined]) assert.throws(() => investigation.checkpoint(count), /whole number/);
    assert.throws(() => Investigation.import("{"), /cut off/);
    console.log(investigation.backup() === before);`;
  expect(node(outside, code)).toBe("true");
});

test("a turn can be undone, exported, opened again and looked back on", ({ outside }) => {
  const code = `${PRELUDE}
    const before = investigation.state();
    investigation.apply(answer, proposal);
    const after = investigation.state();
    assert.deepEqual(Investigation.import(JSON.parse(investigation.export("json"))).state(), after);
    assert.deepEqual(investigation.checkpoint(0).state(), before);
    assert.ok(investigation.project().evidence.some((item) => item.text === answer));
    assert.match(investigation.export("md"), /They will not sign/);

    assert.deepEqual([investigation.undo(), investigation.undo(), investigation.state()], [true, false, before]);
    assert.deepEqual([investigation.redo(), investigation.state()], [true, after]);
    investigation.undo();
    investigation.act(investigation.nextQuestion().waysOut[0].action);
    console.log(investigation.state().situationGraph.nodes.find((node) => node.id === nodeId).status);`;
  expect(node(outside, code)).toBe("parked");
});

test("an action that is only a name is taken, and a worksheet is filled", ({ outside }) => {
  const code = `${PRELUDE}
    const choice = new Investigation();
    choice.act({ add: { text: "The boiler broke.", meaning: { fact: { hedged: false, about: null } } } });
    choice.act({ add: { text: "Repair it", meaning: { option: { label: "Repair it" } } } });
    choice.act("addIdleOption");
    const options = choice.state().situationGraph.nodes.filter((node) => node.kind === "option");
    for (const [place, text] of ["£600", "none"].entries()) {
      choice.act({ fill: { cell: { option: options[place].id, row: "upFront" }, text } });
    }
    console.log(choice.state().decision.totals.map((total) => total.high).join());`;
  expect(node(outside, code)).toBe("600,0");
});

test("the types describe what the package really returns", ({ outside }) => {
  // As literals, the values fail to compile if they have a field that the types lack, or lack one that they have.
  const literals = node(
    outside,
    `${PRELUDE}
    const print = (type, value) => console.log("(" + JSON.stringify(value) + ") satisfies api." + type + ";");
    print("Proposal", proposal);
    print("Turn", investigation.validate(answer, { ...proposal, resolvedUnknownNodeIds: ["nobody"] }));
    print("Turn", investigation.apply(answer, proposal));
    const why = open("workshop.json");
    why.act({ add: { text: "A leak", meaning: { explanation: { label: "A leak", added: [] } } } });
    why.act({ setAim: "cause" });
    why.act({ try: why.state().explanations[0].nodeId });
    print("State", why.state());
    const frozen = readdirSync("format-v1");
    for (const each of [investigation, open("relocation.json"), ...frozen.map((name) => open("format-v1/" + name))]) {
      print("State", each.state());
      print("Projection", each.project());
      print("Layout", each.layout());
    }`,
  );
  const use = `import * as api from "confidence-engine";
    new api.Investigation().nextQuestion()?.text satisfies string | undefined;
    // @ts-expect-error
    new api.Investigation().export("pdf");`;
  writeFileSync(join(outside, "use.ts"), `${use}\n${literals}`);
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "use.ts"];
  const { stdout, status } = spawnSync(inCheckout("node_modules/.bin/tsc"), options, {
    cwd: outside,
    encoding: "utf8",
  });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

test("the package loads in a browser with no bundler", async ({ outside, page }) => {
  const server = await serve(outside);
  await page.goto(`${server.url}product-launch.json`);
  const question = await page.evaluate(async (module) => {
    const { Investigation } = await import(module);
    return Investigation.import(await (await fetch(location.href)).text()).nextQuestion().text;
  }, "/node_modules/confidence-engine/browser.js");
  await server.close();
  expect(question).toContain("enterprise customer");
});

test("the reader reads an answer in Node", ({ outside }) => {
  test.skip(!HAS_READER, "The package was built without the reader.");
  const code = `${PRELUDE}
    assert.throws(() => investigation.useReader({}), /not a reader/);
    investigation.useReader(await (await import("confidence-engine")).loadReader());
    assert.equal(investigation.say("Their letter rules out signing.").accepted, true);
    console.log(investigation.state().situationGraph.nodes.find((node) => node.id === nodeId).polarity);`;
  expect(node(outside, code)).toBe("no");
});
