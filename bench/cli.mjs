// The command line. Each figure is a whole process: start, read the file, work, print.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { medians, time } from "./measure.mjs";
import { TURN } from "./turn.mjs";

/** @typedef {import("./measure.mjs").Figures} Figures */

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../target", import.meta.url));
const BINARY = resolve(TARGET, "release/confidence");
const GNU_TIME = "/usr/bin/time";

export const canMeasureMemory = process.platform === "linux" && existsSync(GNU_TIME);

/**
 * @param {import("./generate.mjs").Sample} sample
 * @param {(run: (wrapper: string[]) => string) => Promise<number>} measure `run` returns the standard error.
 * @param {number} rounds
 * @returns {Promise<Figures>}
 */
async function eachCommand(sample, measure, rounds) {
  const cwd = mkdtempSync(join(tmpdir(), "confidence-bench-"));
  writeFileSync(join(cwd, "in.json"), sample.text);
  writeFileSync(join(cwd, "proposal.json"), JSON.stringify(TURN.proposal(sample)));
  const commands = {
    "Start-up": ["--version"],
    "Import and next question": ["show", "in.json", "--json"],
    Apply: ["apply", "in.json", "--text", TURN.answer, "--proposal", "proposal.json", "--json", "-o", "out.json"],
    Undo: ["undo", "in.json", "--json", "-o", "out.json"],
    "Layout and drawing (SVG)": ["export", "in.json", "--as", "svg"],
    "Export (JSON)": ["export", "in.json", "--as", "json"],
    Timeline: ["understanding", "--file", "in.json", "--checkpoint", String(sample.contributions - 1), "--json"],
  };
  /** @type {(command: string[]) => string} */
  const run = ([program = "", ...rest]) => {
    const { status, stderr } = spawnSync(program, rest, { cwd, stdio: ["ignore", "ignore", "pipe"], encoding: "utf8" });
    if (status !== 0) throw new Error(`${program} ${rest.join(" ")} failed: ${stderr}`);
    return stderr;
  };
  try {
    return await medians(rounds, async () => {
      /** @type {Figures} */
      const figures = {};
      for (const [name, command] of Object.entries(commands)) {
        figures[name] = await measure((wrapper) => run([...wrapper, BINARY, ...command]));
      }
      return figures;
    });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/**
 * @param {import("./generate.mjs").Sample} sample
 * @returns {Promise<Figures>} Milliseconds.
 */
export function times(sample) {
  return eachCommand(sample, (run) => time(() => run([])), 7);
}

/**
 * @param {import("./generate.mjs").Sample} sample
 * @returns {Promise<Figures>} Peak resident megabytes.
 */
export function memory(sample) {
  return eachCommand(sample, async (run) => Number(run([GNU_TIME, "-f", "%M"]).trim().split("\n").at(-1)) / 1000, 1);
}
