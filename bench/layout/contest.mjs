// Runs in the browser. Every engine gets the same graphs and card sizes, and is judged by the same code.

import { median, medians, time } from "../measure.mjs";
import { clause, seeded } from "../random.mjs";
import { cardSizes, ENGINES } from "./engines.mjs";
import { crossings, linkLength, linksOverCards, moves } from "./quality.mjs";

/** @typedef {import("./engines.mjs").Problem} Problem */

const SEEDS = [1, 2, 3, 4, 5];

/**
 * A random tree with a cross-link for every ten nodes, and the same with one more leaf.
 * @param {number} size
 * @param {number} seed
 * @returns {[Problem, Problem]}
 */
function problems(size, seed) {
  const random = seeded(seed * size);
  const nodes = Array.from({ length: size + 1 }, (_, number) => ({
    id: `n${number}`,
    kind: number === 0 ? "state" : random.pick(["observation", "unknown"]),
    status: "provisional",
    label: clause(random, number),
  }));
  /** @type {Map<string, Problem["edges"][0]>} */
  const edges = new Map();
  /** @type {(from: number, to: number) => unknown} */
  const join = (from, to) => edges.set(`${from} ${to}`, { fromNodeId: `n${from}`, toNodeId: `n${to}` });
  for (let number = 1; number < size; number++) join(random.below(number), number);
  while (edges.size < size - 1 + size / 10) {
    const [from, to] = [random.below(size), random.below(size)];
    if (from < to) join(from, to);
  }
  const before = { nodes: nodes.slice(0, size), edges: [...edges.values()] };
  join(random.below(size), size);
  const after = { nodes, edges: [...edges.values()] };
  const sizes = cardSizes(after);
  return [
    { ...before, sizes },
    { ...after, sizes },
  ];
}

/**
 * @param {number} size
 * @returns {Promise<(string | number)[][]>} A row for each engine: its median time, and the mean of each measure.
 */
export async function contest(size) {
  const pairs = SEEDS.map((seed) => problems(size, seed));
  /** @type {(values: number[]) => number} */
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const rows = [];
  for (const [name, prepare] of Object.entries(ENGINES)) {
    const [times, measures] = /** @type {[number[], number[][]]} */ ([[], []]);
    for (const [problem, grown] of pairs) {
      const layOut = prepare(problem);
      times.push(Number((await medians(3, async () => ({ ms: await time(layOut) }))).ms));
      const [before, after] = [(await layOut())(), (await prepare(grown)())()];
      const moved = moves(before, after);
      measures.push([crossings(before), linksOverCards(before), linkLength(before), mean(moved), Math.max(...moved)]);
    }
    const means = (measures[0] ?? []).map((_, column) => mean(measures.map((row) => Number(row[column]))));
    rows.push([name, median(times), ...means]);
  }
  return rows;
}
