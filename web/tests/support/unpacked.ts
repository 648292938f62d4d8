import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base } from "@playwright/test";
import { serve } from "./server.js";

export const inCheckout = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

interface Hosted {
  /** The folder that holds the unpacked site, and its address. */
  folder: string;
  url: string;
  /** Takes the server away. Unlike the browser's offline switch, this also cuts off a service worker. */
  stop: () => Promise<void>;
}

/** Fixtures for trying what `./dev package` made, as someone with no checkout would. */
export const test = base.extend<{ outside: string; hosted: Hosted }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  outside: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "confidence package "));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  hosted: async ({ outside }, use) => {
    const parent = join(outside, "some", "path");
    mkdirSync(parent, { recursive: true });
    execFileSync("tar", ["-xzf", inCheckout("packages/confidence-engine-site.tar.gz"), "-C", parent]);
    const server = await serve(outside);
    const url = `${server.url}some/path/confidence-engine/`;
    await use({ folder: join(parent, "confidence-engine"), url, stop: server.close });
    await server.close();
  },
});
