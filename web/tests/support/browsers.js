// Finds the browsers that are installed. Plain JavaScript, so that scripts run by Node alone can use it too.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * @param {string} setting The environment variable that can name the program.
 * @param {string[]} names Its names on PATH.
 * @param {string} macPath Where macOS keeps it.
 * @returns {string | undefined}
 */
function find(setting, names, macPath) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[setting] || [...candidates, macPath].find(existsSync);
}

/** @returns {string | undefined} */
export function firefoxPath() {
  return find("FIREFOX", ["firefox", "firefox-esr"], "/Applications/Firefox.app/Contents/MacOS/firefox");
}

/** @returns {string | undefined} */
export function chromiumPath() {
  const names = ["google-chrome", "chromium", "chromium-browser"];
  return find("CHROMIUM", names, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome");
}

/**
 * With no Chromium installed, Playwright uses the one that it downloads.
 * @returns {import("@playwright/test").LaunchOptions}
 */
export function chromiumLaunchOptions() {
  // The page finds the machine's own Ollama by itself. Tests must neither depend on it nor call it.
  const hideOllama = "--host-resolver-rules=MAP 127.0.0.1:11434 ~NOTFOUND";
  return { executablePath: chromiumPath(), args: ["--disable-gpu", "--disable-quic", hideOllama] };
}
