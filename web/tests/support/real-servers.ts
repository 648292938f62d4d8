// Real model servers, each started by one test on a free loopback port. See docs/models.md for the variables.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { test as base, expect } from "@playwright/test";

export class RealServer {
  private child: ChildProcess | undefined;

  constructor(
    readonly url: string,
    private readonly command: [string, ...string[]],
    private readonly env: Record<string, string> = {},
  ) {}

  async start(env: Record<string, string> = {}): Promise<void> {
    const [program, ...args] = this.command;
    // A group of its own, so that `kill` also ends the process in which Ollama runs the model.
    this.child = spawn(program, args, {
      env: { ...process.env, ...this.env, ...env },
      stdio: "ignore",
      detached: true,
    });
    const isUp = () =>
      fetch(`${this.url}/v1/models`).then(
        (response) => response.ok,
        () => false,
      );
    await expect.poll(isUp, { timeout: 60_000 }).toBe(true);
  }

  /** As a crash would: with no time to finish a reply. */
  async kill(): Promise<void> {
    const child = this.child;
    this.child = undefined;
    if (!child?.pid || child.exitCode !== null) return;
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
  }
}

export function required(name: string): string {
  const value = process.env[name];
  base.skip(!value, `Set ${name} to run this test.`);
  return String(value);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Neither fixture is started yet. The Ollama has no model, unless it is started with `OLLAMA_MODELS`. */
export const test = base.extend<{ ollama: RealServer; llama: RealServer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  ollama: async ({}, use, info) => {
    const url = `http://127.0.0.1:${await freePort()}`;
    const server = new RealServer(url, [required("TEST_OLLAMA_BIN"), "serve"], {
      OLLAMA_HOST: url,
      OLLAMA_MODELS: info.outputPath("models"),
      OLLAMA_NO_CLOUD: "1",
      OLLAMA_NOPRUNE: "1",
      OLLAMA_ORIGINS: "",
    });
    await use(server);
    await server.kill();
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  llama: async ({}, use) => {
    const port = String(await freePort());
    const flags = ["--model", required("TEST_GGUF"), "--alias", "tiny", "--port", port, "--ctx-size", "4096"];
    const server = new RealServer(`http://127.0.0.1:${port}`, [required("TEST_LLAMA_SERVER"), ...flags]);
    await use(server);
    await server.kill();
  },
});
