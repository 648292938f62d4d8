// A SCRIPTED stand-in for Ollama, on loopback. It speaks the protocol, and no model is behind it: its judgements are
// noise, so the engine treats it as a weak reader.

import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { test as base, type Page } from "@playwright/test";

export type Schema = {
  type?: string;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  items?: Schema;
  prefixItems?: Schema[];
  minItems?: number;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
};
export type Call = {
  model: string;
  messages: { role: string; content: string }[];
  format?: Schema;
  logprobs?: boolean;
};
export type Script = (response: ServerResponse, call: Call) => unknown;
export type Listed = { name: string; size?: number; digest?: string; remote_host?: string };

/** The least that fits a schema. */
export function instanceOf(schema: Schema): unknown {
  if ("const" in schema) return schema.const;
  if (schema.enum) return schema.enum[0];
  if (schema.anyOf?.[0]) return instanceOf(schema.anyOf[0]);
  if (schema.prefixItems) return schema.prefixItems.map(instanceOf);
  switch (schema.type) {
    case "array":
      return Array.from({ length: schema.minItems ?? 0 }, () => instanceOf(schema.items ?? {}));
    case "string":
      return "Scripted text".padEnd(schema.minLength ?? 0, ".").slice(0, schema.maxLength);
    case "integer":
    case "number":
      return schema.minimum ?? 0;
    case "boolean":
      return false;
    default:
      return Object.fromEntries(Object.entries(schema.properties ?? {}).map(([key, it]) => [key, instanceOf(it)]));
  }
}

/** One line of a streamed reply. */
export function line(content: string, rest: object = {}): string {
  return `${JSON.stringify({ message: { role: "assistant", content }, done: false, ...rest })}\n`;
}

export function lastLine(reason: "stop" | "length"): string {
  return line("", { done: true, done_reason: reason });
}

/** A whole, well-formed reply: the least JSON that fits, or a hesitant "No". */
export function usualReply(call: Call): string {
  if (call.format) return line(JSON.stringify(instanceOf(call.format))) + lastLine("stop");
  const tokens = ["No", "Yes", "A", "B", "C", "D"].map((token, rank) => ({ token, logprob: -0.9 - rank / 2 }));
  return line("No", call.logprobs ? { logprobs: [{ ...tokens[0], top_logprobs: tokens }] } : {}) + lastLine("length");
}

export function failWith(status: number, error: string): Script {
  return (response) => response.writeHead(status).end(JSON.stringify({ error }));
}

export class MockOllama {
  models: Listed[] = [{ name: "scripted:latest", size: 1_500_000_000, digest: "scripted" }];
  /** Every request, as "GET /api/tags". */
  readonly requests: string[] = [];
  /** The body of every chat request. */
  readonly calls: Call[] = [];
  /** How many replies the page hung up on. */
  aborted = 0;
  /** Answers chat requests. Replace it to script a fault, and call `mend` to end that. */
  chat: Script = (response, call) => response.end(usualReply(call));
  /** Further endpoints by path, which come before the usual ones. */
  readonly routes: Record<string, Script> = {};

  private readonly usual = this.chat;
  private readonly server: Server = createServer((request, response) => void this.answer(request, response));
  private port = 0;

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** After `stop`, it comes back on the same port. */
  async start(): Promise<this> {
    await once(this.server.listen(this.port, "127.0.0.1"), "listening");
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  async stop(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  /** Points the page at this server. Call it before `page.goto`. */
  async use(page: Page): Promise<void> {
    await useServer(page, this.url);
  }

  mend(): void {
    this.chat = this.usual;
  }

  /** Keeps matching calls waiting until `release`. `reached` resolves when the first one arrives. */
  hold(matches: (call: Call) => boolean = () => true): { reached: Promise<Call>; release: () => void } {
    const waiting: (() => void)[] = [];
    const reached = new Promise<Call>((resolve) => {
      this.chat = (response, call) => {
        if (!matches(call)) return this.usual(response, call);
        waiting.push(() => this.usual(response, call));
        return resolve(call);
      };
    });
    const release = () => {
      this.mend();
      for (const reply of waiting.splice(0)) reply();
    };
    return { reached, release };
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const path = request.url ?? "";
    this.requests.push(`${request.method} ${path}`);
    response.setHeader("Access-Control-Allow-Origin", request.headers.origin ?? "*");
    response.setHeader("Access-Control-Allow-Headers", "Content-Type");
    if (request.method === "OPTIONS") return response.writeHead(204).end();
    response.on("close", () => (this.aborted += Number(!response.writableEnded)));
    const call: Call = JSON.parse((await text(request).catch(() => "")) || "{}");
    const route = this.routes[path];
    if (route) return route(response, call);
    switch (path) {
      case "/api/tags":
        return response.end(JSON.stringify({ models: this.models }));
      case "/api/version":
        return response.end(JSON.stringify({ version: "0.0.0-scripted" }));
      case "/api/show":
        return response.end(JSON.stringify({ capabilities: ["completion"] }));
      case "/api/chat":
        if (!call.messages) return response.end();
        this.calls.push(call);
        return this.chat(response, call);
      default:
        return response.writeHead(404).end("404 page not found");
    }
  }
}

/** Gives the page these model settings, as if saved on an earlier visit. Changes made in the test then last. */
export async function useServer(page: Page, address: string, model?: string): Promise<void> {
  await page.addInitScript((settings) => {
    if (!localStorage.getItem("confidence.model")) localStorage.setItem("confidence.model", settings);
  }, JSON.stringify({ address, model }));
}

/** Adds the fixture `ollama`: a running mock that the page is set to use. */
export const test = base.extend<{ ollama: MockOllama }>({
  ollama: async ({ page }, use) => {
    const ollama = await new MockOllama().start();
    await ollama.use(page);
    await use(ollama);
    await ollama.stop();
  },
});
