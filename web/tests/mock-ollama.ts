// A SCRIPTED stand-in for Ollama, on loopback. It speaks the protocol, and no model is behind it: its ideas are fixed.

import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { test as base, type Page } from "@playwright/test";

export type Schema = {
  type?: string;
  enum?: unknown[];
  allOf?: Schema[];
  properties?: Record<string, Schema>;
  items?: Schema;
  minItems?: number;
};
export type Call = {
  model: string;
  messages: { role: string; content: string }[];
  format?: Schema;
  think?: boolean;
  options?: { num_ctx: number; num_predict: number };
};
export type Script = (response: ServerResponse, call: Call) => unknown;
export type Listed = { name: string; size?: number; digest?: string; remote_host?: string; capabilities?: string[] };
/** "reading" is what the adviser does in the reader's place. */
export type Job = "causes" | "examine" | "followUp" | "questions" | "prose" | "reading";

export const CAUSES = [
  "Stale yeast",
  "A cold kitchen",
  "Weak flour",
  "Too much salt",
  "Short proving",
  "Hard water",
  "An oven fault",
] as const;
export const FOLLOW_UP = "Where does the dough stand overnight?";
export const QUESTIONS = [
  "Who else is affected?",
  "When is the deadline?",
  "Which part matters most?",
  "How was it handled before?",
] as const;

/** The fields that a call asks for, whether as its format or in its prompt. */
function fieldsOf(call: Call): Record<string, Schema> {
  const schema: Schema =
    call.format ?? JSON.parse(call.messages.at(-1)?.content.split("fits this schema: ")[1] ?? "{}");
  return Object.assign({}, ...(schema.allOf ?? [schema]).map((part) => part.properties));
}

export function jobOf(call: Call): Job {
  const fields = fieldsOf(call);
  if (fields.causes) return "causes";
  if (fields.trial) return "examine";
  if (fields.question) return "followUp";
  if (fields.questions) return "questions";
  return fields["1"] && !fields["1"].enum ? "prose" : "reading";
}

/** What the mock writes: the fixed ideas, the first label of any judgement, and "Scripted text" for the rest. */
export function ideasFor(call: Call): Record<string, unknown> {
  const value = (name: string, { type, minItems, enum: labels }: Schema) => {
    if (name === "causes") return CAUSES.slice(0, minItems);
    if (name === "question") return FOLLOW_UP;
    if (name === "questions") return QUESTIONS.slice(0, minItems).map((ask) => ({ ask, why: "It is scripted." }));
    return type === "array" ? [] : (labels?.[0] ?? "Scripted text");
  };
  return Object.fromEntries(Object.entries(fieldsOf(call)).map(([name, schema]) => [name, value(name, schema)]));
}

/** One line of a streamed reply. */
export function line(content: string, rest: object = {}): string {
  return `${JSON.stringify({ message: { role: "assistant", content }, done: false, ...rest })}\n`;
}

export function lastLine(reason: "stop" | "length"): string {
  return line("", { done: true, done_reason: reason });
}

/** A whole reply with this text. */
export function reply(text: string): string {
  return line(text) + lastLine("stop");
}

export function usualReply(call: Call): string {
  return reply(JSON.stringify(ideasFor(call)));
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

  /** Scripts one job. The others get the usual reply. */
  on(job: Job, script: Script): void {
    this.chat = (response, call) => (jobOf(call) === job ? script : this.usual)(response, call);
  }

  callsFor(job: Job): Call[] {
    return this.calls.filter((call) => jobOf(call) === job);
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
      for (const answer of waiting.splice(0)) answer();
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
