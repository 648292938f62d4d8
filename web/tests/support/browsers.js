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

/** @returns {import("@playwright/test").LaunchOptions} */
export function chromiumLaunchOptions() {
  const executablePath = find(
    "CHROMIUM",
    ["chromium", "google-chrome", "chromium-browser"],
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  );
  if (!executablePath) throw new Error("Install Chromium or Chrome, or set CHROMIUM to its path.");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}
