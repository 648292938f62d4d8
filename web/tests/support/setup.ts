import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serve } from "./server.js";

const DIST = fileURLToPath(new URL("../../../dist", import.meta.url));

export const HAS_READER = existsSync(DIST) && readdirSync(DIST).some((name) => name.startsWith("reader-"));

/** The whole site. At the base address the reader is missing, so that most tests depend on no network's judgement. */
export function withReader(): string {
  return process.env.TEST_WHOLE_SITE ?? "";
}

export default async function serveDist(): Promise<() => Promise<unknown>> {
  if (!existsSync(DIST)) throw new Error("There is no dist/. Run ./dev build --debug first.");
  const [base, whole] = [await serve(DIST, /^\/reader-(code|weights)/), await serve(DIST)];
  process.env.PLAYWRIGHT_TEST_BASE_URL = base.url;
  process.env.TEST_WHOLE_SITE = whole.url;
  return () => Promise.all([base.close(), whole.close()]);
}
