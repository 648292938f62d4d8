// Seeded choices, so that every run measures the same inputs.

/** @typedef {{ below: (limit: number) => number, pick: <T>(items: readonly T[]) => T }} Random */

/**
 * @param {number} seed
 * @returns {Random}
 */
export function seeded(seed) {
  let state = seed;
  /** @type {Random["below"]} */
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (items) => /** @type {(typeof items)[0]} */ (items[below(items.length)]) };
}

const SUBJECTS = ["the night shift", "our main supplier", "the packing line", "the new courier", "the stock system"];
const DOINGS = ["fell behind", "changed its hours", "lost two people", "missed the cut-off", "was short of boxes"];
const TAILS = ["", "", " and nobody told the office", ", which held up the orders for the northern depot"];

/**
 * A clause of 8 to 20 words, which `number` makes unique.
 * @param {Random} random
 * @param {number} number
 * @returns {string}
 */
export function clause(random, number) {
  return `${random.pick(SUBJECTS)} ${random.pick(DOINGS)} in week ${number}${random.pick(TAILS)}`;
}
