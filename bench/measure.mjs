// Timing, and the tables that report it.

/** @typedef {Record<string, number>} Figures A figure for each operation. */

/**
 * @param {number[]} values
 * @returns {number}
 */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/**
 * @param {() => unknown} work
 * @returns {Promise<number>} Milliseconds.
 */
export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Runs `round` once to warm up, then `count` times, and takes the median of each figure.
 * @param {number} count
 * @param {() => Promise<Figures>} round
 * @returns {Promise<Figures>}
 */
export async function medians(count, round) {
  const names = Object.keys(await round());
  /** @type {Figures[]} */
  const rounds = [];
  while (rounds.length < count) rounds.push(await round());
  return Object.fromEntries(names.map((name) => [name, median(rounds.map((it) => it[name] ?? Number.NaN))]));
}

/**
 * Prints a Markdown table.
 * @param {string[]} header
 * @param {(string | number)[][]} rows
 * @returns {void}
 */
export function printTable(header, rows) {
  /** @type {(value: string | number) => string} */
  const cell = (value) => (typeof value === "string" ? value : value.toFixed(value < 1 ? 2 : value < 20 ? 1 : 0));
  const lines = [header, header.map((_, column) => (column ? "--:" : "---")), ...rows];
  console.log(`${lines.map((line) => `|${line.map(cell).join("|")}|`).join("\n")}\n`);
}

/**
 * Prints each operation at each size, and how much it grows between the two largest.
 * @param {string} title
 * @param {Map<number, Figures>} bySize
 * @returns {void}
 */
export function printGrowth(title, bySize) {
  const columns = [...bySize.values()];
  const rows = Object.keys(columns[0] ?? {}).map((name) => {
    const figures = columns.map((column) => column[name] ?? Number.NaN);
    const [smaller = 0, larger = 0] = figures.slice(-2);
    return [name, ...figures, smaller > 0 ? `×${(larger / smaller).toFixed(1)}` : "–"];
  });
  printTable([title, ...[...bySize.keys()].map((size) => `${size} nodes`), "Growth"], rows);
}
