// Scripted investigations of any size. Each is a real log, built a step at a time through the validator.

import { clause, seeded } from "./random.mjs";

/** @typedef {{ size: number, text: string, contributions: number, situation: string }} Sample */
/** @typedef {import("./api.mjs").Investigation} Investigation */
/** @typedef {import("./random.mjs").Random} Random */

const OPTIONS = ["Hire a second shift", "Change the courier", "Move to a larger depot"];
const EXPLANATIONS = ["Packing is too slow", "The courier collects too early", "Stock counts are wrong"];

/**
 * @param {import("./api.mjs").Api} Api
 * @param {number} size How many nodes it has.
 * @returns {Sample}
 */
export function generate(Api, size) {
  const [open, random] = [new Api(), seeded(size)];
  /** @type {(text: string, meaning: object) => void} */
  const add = (text, meaning) => open.act({ add: { text, meaning } });
  add("Our orders keep leaving the warehouse late.", { fact: { hedged: false, about: null } });
  for (const label of OPTIONS) add(label, { option: { label } });
  for (const label of EXPLANATIONS) add(label, { explanation: { label, added: [] } });

  const { nodes } = open.state().situationGraph;
  // Otherwise the worksheet would ask for each option's price before any of the questions below.
  const options = nodes.filter((node) => node.kind === "option");
  open.act({ markEmpty: options.map((option) => ({ option: option.id, row: "upFront" })) });

  let contributions = 1 + OPTIONS.length + EXPLANATIONS.length;
  for (let number = nodes.length; number < size; number++, contributions++) {
    const [text, meaning] = statement(random, number, size - number);
    add(text, meaning);
    // Three questions in four get their answer, and a few stay open at the end.
    const question = "doubt" in meaning && size - number > 3 && random.below(4) > 0 ? open.nextQuestion() : null;
    if (question?.kind === "unknown") {
      add("Yes, it did.", { settles: { unknown: question.nodeId, polarity: "yes", sure: true } });
      contributions++;
    }
  }
  const situation = weigh(open, random);
  const text = open.backup();
  open.free();
  return { size, text, contributions, situation };
}

/**
 * A question, a figure or a fact, in the proportions 3 : 2 : 5.
 * @param {Random} random
 * @param {number} number
 * @param {number} left How many nodes are still to come.
 * @returns {[string, object]}
 */
function statement(random, number, left) {
  const [words, sort] = [clause(random, number), left <= 3 ? 0 : random.below(10)];
  if (sort < 3) {
    const question = `Is it true that ${words}?`;
    return [question, { doubt: { question, why: "It could change the choice." } }];
  }
  if (sort >= 5) return [`We found that ${words}.`, { fact: { hedged: sort === 9, about: null } }];
  const sum = String(100 + random.below(900));
  const amount = { low: sum, high: sum, unit: "GBP", per: null, approximate: false, ambiguous: false };
  return [
    `It costs £${sum} because ${words}.`,
    { figure: { amount, role: "cost", option: number % 3, hedged: false } },
  ];
}

/**
 * Links every third fact to an explanation or an option.
 * @param {Investigation} open
 * @param {Random} random
 * @returns {string} The id of the situation.
 */
function weigh(open, random) {
  const { nodes } = open.state().situationGraph;
  /** @type {(kind: string) => string[]} */
  const ids = (kind) => nodes.filter((node) => node.kind === kind).map((node) => node.id);
  const [explanations, options] = [ids("explanation"), ids("option")];
  for (const fromNodeId of ids("observation").filter((_, place) => place % 3 === 0)) {
    const [relationship, targets] = random.below(3) > 0 ? ["fits", explanations] : ["favours", options];
    open.act({ link: { fromNodeId, toNodeId: random.pick(targets), relationship } });
  }
  return String(ids("state")[0]);
}
