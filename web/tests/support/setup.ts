import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serve } from "./server.js";

export default async function serveDist(): Promise<() => Promise<void>> {
  const dist = fileURLToPath(new URL("../../../dist", import.meta.url));
  if (!existsSync(dist)) throw new Error("There is no dist/. Run ./dev build --debug first.");
  const server = await serve(dist);
  process.env.PLAYWRIGHT_TEST_BASE_URL = server.url;
  return server.close;
}
